"""Random signs correlate little with each of N vectors of length at most r."""

from pacproof import Theorem
from pacproof.lemmas import hoeffding_lemma, subgaussian_maximum

t = Theorem("Massart's lemma")
t.let("s(i: int)", "Rademacher")
t.let("a(h: int, i: int)", "real")
t.let(m="int", n="int", N="int", r="real")
t.given("N >= 1", "r >= 0", "independent(s(i), (i, m, n))")
t.given("forall(Sum(a(h, i)^2, (i, m, n)) <= r^2, (h, 1, N))")
t.define("S(h: int)", "Sum(s(i)*a(h, i), (i, m, n))")
with t.fix("h", "1 <= h <= N"), t.fix("u", kind="real"):
    with t.fix("k", "m <= k <= n"):
        t.have(
            "Mean(exp(u*s(k)*a(h, k))) <= exp(u^2*a(h, k)^2/2)",
            by=hoeffding_lemma("s(k)", "-1", "1", "u*a(h, k)"),
        )
    t.calc(
        "Mean(exp(u*S(h)))",
        "== Prod(Mean(exp(u*s(i)*a(h, i))), (i, m, n))",
        "<= Prod(exp(u^2*a(h, i)^2/2), (i, m, n))",
        "<= exp(u^2*r^2/2)",
    )
t.conclude(
    "Mean(Max(Sum(s(i)*a(h, i), (i, m, n)), (h, 1, N))) <= r*sqrt(2*log(N))",
    by=subgaussian_maximum(X="h -> S(h)", n="N", sigma="r"),
)
