"""A sum of independent bounded variables is seldom far above its mean.

For the lower tail, take -X(i).
"""

from pacproof import Theorem
from pacproof.lemmas import chernoff_method_sum, hoeffding_lemma

t = Theorem("Hoeffding's inequality")
t.let("X(i: int)", "random")
t.let("a(i: int)", "real")
t.let("b(i: int)", "real")
t.let(m="int", n="int", t="real", v="real")
t.given("independent(X(i), (i, m, n))", "forall(a(i) <= X(i) <= b(i), (i, m, n))")
t.given("Sum((b(i) - a(i))^2, (i, m, n)) <= v", "v > 0", "t >= 0")
t.define("D(i: int)", "X(i) - Mean(X(i))")
t.define("c(i: int)", "(4*t/v)^2*(b(i) - a(i))^2/8")
t.define(s="4*t/v")
with t.fix("k", "m <= k <= n"):
    t.have("Mean(exp(s*D(k))) <= exp(c(k))", by=hoeffding_lemma("X(k)", "a(k)", "b(k)", "s"))
t.have(
    "P(Sum(D(i), (i, m, n)) >= t) <= exp(Sum(c(i), (i, m, n)) - s*t)",
    by=chernoff_method_sum(X="D", c="c", m="m", n="n", s="s", t="t"),
)
t.have("Sum(c(i), (i, m, n)) - s*t <= -2*t^2/v")
t.conclude("P(Sum(X(i) - Mean(X(i)), (i, m, n)) >= t) <= exp(-2*t^2/v)")
