"""The distance between u and v is sqrt(2)-Lipschitz in the pair (u, v), in every dimension.

A vector is a random variable: its coordinate at an index drawn uniformly. Its norm is then
sqrt(Mean(X^2)), up to a factor that is the same on both sides of each step. For vectors as such,
see vector_distance.
"""

from pacproof import Theorem, step
from pacproof.lemmas import reverse_triangle_inequality, triangle_inequality

t = Theorem("The distance is Lipschitz", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(D="random", X="random", Y="random")  # D is u - v; then u moves by X, and v by Y
t.given("integrable(D^2)", "integrable(X^2)", "integrable(Y^2)")
t.define(a="sqrt(Mean(X^2))", b="sqrt(Mean(Y^2))")
t.define(change="abs(sqrt(Mean((D + X - Y)^2)) - sqrt(Mean(D^2)))")

squares = t.have("Mean(X^2) >= 0 and Mean(Y^2) >= 0")
together = t.have("a + b <= sqrt(2)*sqrt(Mean(X^2) + Mean(Y^2))", using=squares)
t.have("integrable((X - Y)^2)")
t.have("integrable((D + X - Y)^2)")
t.have("Mean(D^2) >= 0 and Mean((X - Y)^2) >= 0 and Mean((D + X - Y)^2) >= 0")
moved = t.calc(
    "change",
    step("<= sqrt(Mean((X - Y)^2))", by=reverse_triangle_inequality("D + X - Y", "D")),
    step("<= a + b", by=triangle_inequality("X", "-Y")),
)
t.conclude("change <= a + b", name="each_move")
t.conclude(
    "change <= sqrt(2)*sqrt(Mean(X^2) + Mean(Y^2))", using=[moved, together], name="lipschitz"
)
