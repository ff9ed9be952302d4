"""Independent variables with normal generating functions have a sum with a normal tail."""

from pacproof import Theorem
from pacproof.lemmas import chernoff_method_sum

t = Theorem("The tail of a sub-Gaussian sum")
t.let("X(i: int)", "random")
t.let("sigma(i: int)", "real")
t.let(m="int", n="int", t="real", v="real")
t.given("independent(X(i), (i, m, n))", "forall(forall(integrable(exp(s*X(i))), s), (i, m, n))")
t.given("forall(forall(Mean(exp(s*X(i))) <= exp(s^2*sigma(i)^2/2), s), (i, m, n))")
t.given("Sum(sigma(i)^2, (i, m, n)) <= v", "v > 0", "t >= 0")
t.define("c(i: int)", "(t/v)^2*sigma(i)^2/2")
t.have(
    "P(Sum(X(i), (i, m, n)) >= t) <= exp(Sum(c(i), (i, m, n)) - t/v*t)",
    by=chernoff_method_sum(X="X", c="c", m="m", n="n", s="t/v", t="t"),
)
t.have("Sum(c(i), (i, m, n)) - t/v*t <= -t^2/(2*v)")
t.conclude("P(Sum(X(i), (i, m, n)) >= t) <= exp(-t^2/(2*v))")
