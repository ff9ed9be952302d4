"""The triangle inequality for the p-norms of two sequences."""

from pacproof import Theorem
from pacproof.lemmas import holder_weighted

t = Theorem("Minkowski's inequality")
t.let("a(i: int)", "real")
t.let("b(i: int)", "real")
t.let(p="real", m="int", n="int")
t.given("p >= 1")
t.define("u(i: int)", "abs(a(i))^p")
t.define("v(i: int)", "abs(b(i))^p")
t.define("w(i: int)", "abs(a(i) + b(i))^p")
t.define(U="Sum(u(i), (i, m, n))", V="Sum(v(i), (i, m, n))", W="Sum(w(i), (i, m, n))", s="1 - 1/p")
t.define(F="Sum(u(i)^(1/p)*w(i)^s, (i, m, n))", G="Sum(v(i)^(1/p)*w(i)^s, (i, m, n))")
claim = "W^(1/p) <= U^(1/p) + V^(1/p)"
with t.case("p > 1"):
    t.have("forall(w(i) <= u(i)^(1/p)*w(i)^s + v(i)^(1/p)*w(i)^s, (i, m, n))")
    t.have("W <= F + G")
    t.have("F <= U^(1/p)*W^s", by=holder_weighted(u="u", v="w", r="1/p", s="s"))
    t.have("G <= V^(1/p)*W^s", by=holder_weighted(u="v", v="w", r="1/p", s="s"))
    t.calc("W^(1/p)*W^s", "== W", "<= (U^(1/p) + V^(1/p))*W^s")
    t.have(claim)
with t.case("p == 1"):
    t.have("forall(w(i) <= u(i) + v(i), (i, m, n))")
    t.have("W <= U + V")
    t.have(claim)
t.conclude(claim)
