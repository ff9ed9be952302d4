"""The geometric mean is at most the arithmetic mean."""

from pacproof import Theorem

t = Theorem("The AM-GM inequality")
t.let("a(i: int)", "real")
t.let(m="int", n="int")
t.given("m <= n", "forall(a(i) >= 0, (i, m, n))")
t.define(M="Sum(a(i), (i, m, n))/(n - m + 1)")
with t.case("M > 0"):
    t.have("forall(a(i) <= M*exp(a(i)/M - 1), (i, m, n))")
    t.have("Sum(a(i)/M - 1, (i, m, n)) == 0")
    t.have("Prod(exp(a(i)/M - 1), (i, m, n)) == 1")
    t.calc(
        "Prod(a(i), (i, m, n))",
        "<= Prod(M*exp(a(i)/M - 1), (i, m, n))",
        "== Prod(M, (i, m, n))*Prod(exp(a(i)/M - 1), (i, m, n))",
        "== Prod(M, (i, m, n))",
        "== M^(n - m + 1)",
    )
with t.otherwise():
    t.have("a(n) == 0 and M == 0")
    t.calc("Prod(a(i), (i, m, n))", "== a(n)*Prod(a(i), (i, m, n - 1))", "== 0")
    t.have("Prod(a(i), (i, m, n)) <= M^(n - m + 1)")
t.conclude("Prod(a(i), (i, m, n)) <= M^(n - m + 1)")
