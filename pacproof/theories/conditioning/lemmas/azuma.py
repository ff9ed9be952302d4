"""A sum of bounded martingale differences is seldom large.

F(k) stands for all that is known before step k, such as the earlier differences. That it determines
those is said by a conditional mean.
"""

from pacproof import Theorem, induction
from pacproof.lemmas import hoeffding_lemma_conditional

t = Theorem("Azuma's inequality")
t.let("D(k: int)", "random")
t.let("F(k: int)", "random")
t.let("a(k: int)", "real")
t.let("b(k: int)", "real")
t.let(m="int", n="int", t="real", v="real")
t.given("forall(a(k) <= D(k) <= b(k), (k, m, n))", "forall(Mean(D(k) | F(k)) <= 0, (k, m, n))")
t.given("forall(forall(Mean(D(j) | F(k)) == D(j), (j, m, k - 1)), (k, m, n))")
t.given("Sum((b(k) - a(k))^2, (k, m, n)) <= v", "v > 0", "t >= 0")
t.define("S(k: int)", "Sum(D(j), (j, m, k))")
t.define("V(k: int)", "Sum((b(j) - a(j))^2, (j, m, k))")
with t.fix("s", "s >= 0", kind="real"):
    with t.fix("k", "m <= k <= n"):
        t.define(c="exp(s^2*(b(k) - a(k))^2/8)")
        t.have(
            "Mean(exp(s*D(k)) | F(k)) <= c",
            by=hoeffding_lemma_conditional("D(k)", "F(k)", "a(k)", "b(k)", "s"),
        )
        t.calc(
            "Mean(exp(s*S(k)))",
            "== Mean(exp(s*S(k - 1) + s*D(k)))",
            "== Mean(exp(s*S(k - 1))*Mean(exp(s*D(k)) | F(k)))",
            "<= c*Mean(exp(s*S(k - 1)))",
        )
        t.have("Mean(exp(s*S(k)))/exp(s^2*V(k)/8) <= Mean(exp(s*S(k - 1)))/exp(s^2*V(k - 1)/8)")
    t.have("Mean(exp(s*S(n)))/exp(s^2*V(n)/8) <= 1", by=induction("n"))
    t.calc("P(S(n) >= t)", "<= Mean(exp(s*S(n)))*exp(-s*t)", "<= exp(s^2*v/8 - s*t)")
t.have("P(S(n) >= t) <= exp((4*t/v)^2*v/8 - (4*t/v)*t)")
t.conclude("P(Sum(D(k), (k, m, n)) >= t) <= exp(-2*t^2/v)")
