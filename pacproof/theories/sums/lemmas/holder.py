"""A sum of products is at most the product of the norms, for conjugate exponents."""

from pacproof import Theorem, step
from pacproof.lemmas import holder_weighted

t = Theorem("Hölder's inequality")
t.let("a(i: int)", "real")
t.let("b(i: int)", "real")
t.let(p="real", q="real", m="int", n="int")
t.given("p > 1", "q > 1", "1/p + 1/q == 1")
t.define("u(i: int)", "abs(a(i))^p")
t.define("v(i: int)", "abs(b(i))^q")
t.define(S="Sum(abs(a(i)*b(i)), (i, m, n))")
t.define(N="Sum(u(i), (i, m, n))^(1/p)*Sum(v(i), (i, m, n))^(1/q)")
t.have("forall(u(i)^(1/p) == abs(a(i)) and v(i)^(1/q) == abs(b(i)), (i, m, n))")
t.calc(
    "S",
    "== Sum(u(i)^(1/p)*v(i)^(1/q), (i, m, n))",
    step("<= N", by=holder_weighted(u="u", v="v", r="1/p", s="1/q")),
)
t.conclude("abs(Sum(a(i)*b(i), (i, m, n))) <= S <= N")
