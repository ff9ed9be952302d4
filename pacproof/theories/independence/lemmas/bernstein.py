"""A sum of independent variables that are bounded above is concentrated as its variance allows."""

from pacproof import Theorem
from pacproof.lemmas import bernstein_generating, chernoff_method_sum

t = Theorem("Bernstein's inequality")
t.let("X(i: int)", "random")
t.let(m="int", n="int", b="real", v="real", t="real")
t.given("independent(X(i), (i, m, n))", "forall(integrable(X(i)^2), (i, m, n))")
t.given("forall(X(i) - Mean(X(i)) <= b, (i, m, n))", "Sum(Var(X(i)), (i, m, n)) <= v")
t.given("b > 0", "v >= 0", "t > 0")
t.define("D(i: int)", "X(i) - Mean(X(i))")
t.define(S="Sum(D(i), (i, m, n))", s="t/(v + b*t/3)")
t.define(V="Sum(Var(X(i)), (i, m, n))")
with t.case("v > 0"):
    t.define("c(i: int)", "s^2*Var(X(i))/(2*(1 - s*b/3))")
    with t.fix("k", "m <= k <= n"):
        t.have("integrable(exp(s*D(k)))")
        t.have("Mean(exp(s*D(k))) <= exp(c(k))", by=bernstein_generating("X(k)", "b", "s"))
    t.have(
        "P(S >= t) <= exp(Sum(c(i), (i, m, n)) - s*t)",
        by=chernoff_method_sum(X="D", c="c", m="m", n="n", s="s", t="t"),
    )
    t.have("Sum(c(i), (i, m, n)) - s*t <= -t^2/(2*(v + b*t/3))")
    t.have("P(S >= t) <= exp(-t^2/(2*(v + b*t/3)))")
with t.otherwise():
    t.calc("P(S >= t)", "<= Mean(S^2)/t^2", "== V/t^2", "<= exp(-t^2/(2*(v + b*t/3)))")
t.conclude("P(Sum(X(i) - Mean(X(i)), (i, m, n)) >= t) <= exp(-t^2/(2*(v + b*t/3)))")
