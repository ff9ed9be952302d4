"""The largest of n variables with normal generating functions is about sqrt(2*log(n)) deviations.

They need not be independent.
"""

from pacproof import Theorem
from pacproof.lemmas import best_rate

t = Theorem("The maximum of sub-Gaussian variables")
t.let("X(i: int)", "random")
t.let(n="int", sigma="real")
t.given("n >= 1", "sigma >= 0")
t.given("forall(forall(integrable(exp(s*X(i))), s), (i, 1, n))")
t.given("forall(forall(Mean(exp(s*X(i))) <= exp(s^2*sigma^2/2), s), (i, 1, n))")
t.define(M="Max(X(i), (i, 1, n))")
t.define(m="Mean(M)")
with t.fix("s", "s > 0", kind="real"):
    t.calc(
        "exp(s*m)",
        "<= Mean(exp(s*M))",
        "<= Sum(Mean(exp(s*X(i))), (i, 1, n))",
        "<= n*exp(s^2*sigma^2/2)",
    )
    t.have("m <= log(n)/s + s*sigma^2/2")
t.conclude(
    "Mean(Max(X(i), (i, 1, n))) <= sigma*sqrt(2*log(n))",
    by=best_rate(x="m", a="log(n)", c="sigma"),
)
