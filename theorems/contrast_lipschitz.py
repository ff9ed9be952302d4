"""The contrast |u - v| - |u - w| is sqrt(6)-Lipschitz in (u, v, w), in every dimension.

Vectors are random variables, as in distance_lipschitz. For vectors as such, see vector_contrast.
"""

from pacproof import Theorem, load

distance_lipschitz = load("distance_lipschitz")
contrast_constant = load("contrast_constant")

t = Theorem("The contrast is Lipschitz", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(D="random", F="random")  # u - v and u - w
t.let(X="random", Y="random", Z="random")  # (u, v, w) moves by (X, Y, Z)
t.given("integrable(D^2)", "integrable(F^2)")
t.given("integrable(X^2)", "integrable(Y^2)", "integrable(Z^2)")
t.define(a="sqrt(Mean(X^2))", b="sqrt(Mean(Y^2))", c="sqrt(Mean(Z^2))")
t.define(near="sqrt(Mean((D + X - Y)^2)) - sqrt(Mean(D^2))")
t.define(far="sqrt(Mean((F + X - Z)^2)) - sqrt(Mean(F^2))")

signs = [
    t.have(f"Mean(({vector})^2) >= 0")
    for vector in ("D", "F", "X", "Y", "Z", "D + X - Y", "F + X - Z")
]
t.note("Each of the two distances changes by at most the moves of its ends.")
first = t.have("abs(near) <= a + b", by=distance_lipschitz("D", "X", "Y"), using=signs)
second = t.have("abs(far) <= a + c", by=distance_lipschitz("F", "X", "Z"), using=signs)
t.conclude(
    "abs(near - far) <= sqrt(6)*sqrt(a^2 + b^2 + c^2)",
    by=contrast_constant("near", "far", "a", "b", "c"),
    using=[first, second, *signs],
)
