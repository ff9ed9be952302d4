"""A sum of weighted geometric means is at most the weighted geometric mean of the sums."""

from pacproof import Theorem

t = Theorem("Hölder's inequality")
t.let("u(i: int)", "real")
t.let("v(i: int)", "real")
t.let(r="real", s="real", m="int", n="int")
t.given("r > 0", "s > 0", "r + s == 1", "forall(u(i) >= 0 and v(i) >= 0, (i, m, n))")
t.define(A="Sum(u(i), (i, m, n))", B="Sum(v(i), (i, m, n))", S="Sum(u(i)^r*v(i)^s, (i, m, n))")
with t.case("A > 0", "B > 0"):
    t.calc("S", "<= Sum(A^r*B^s*(r*u(i)/A + s*v(i)/B), (i, m, n))", "== A^r*B^s")
    t.have("S <= A^r*B^s")
with t.otherwise():
    t.have("forall(u(i) == 0 or v(i) == 0, (i, m, n))")
    t.have("S == 0")
    t.have("S <= A^r*B^s")
t.conclude("S <= A^r*B^s")
