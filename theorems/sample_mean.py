"""The average of independent variables in [0, 1] is seldom far from their common mean."""

from pacproof import Theorem
from pacproof.lemmas import hoeffding

t = Theorem(
    "Hoeffding's inequality for an average",
    source="Hoeffding, Probability inequalities for sums of bounded random variables (1963)",
)
t.let("X(i: int)", "random")
t.let(n="int", mu="real", eps="real")
t.given("n >= 1", "eps >= 0", "independent(X(i), (i, 1, n))")
t.given("forall(0 <= X(i) <= 1, (i, 1, n))", "forall(Mean(X(i)) == mu, (i, 1, n))")
t.define(average="Sum(X(i), (i, 1, n))/n")
t.conclude(
    "P(average >= mu + eps) <= exp(-2*n*eps^2)",
    by=hoeffding(X="X", a="i -> 0", b="i -> 1", m="1", n="n", t="n*eps", v="n"),
    name="above",
)
t.conclude(
    "P(average <= mu - eps) <= exp(-2*n*eps^2)",
    by=hoeffding(X="i -> -X(i)", a="i -> -1", b="i -> 0", m="1", n="n", t="n*eps", v="n"),
    name="below",
)
