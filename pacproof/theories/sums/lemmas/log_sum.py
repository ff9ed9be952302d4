"""Merging outcomes can only lower a divergence."""

from pacproof import Theorem

t = Theorem("The log-sum inequality")
t.let("a(i: int)", "real")
t.let("b(i: int)", "real")
t.let(m="int", n="int")
t.given("m <= n", "forall(a(i) > 0 and b(i) > 0, (i, m, n))")
t.define(A="Sum(a(i), (i, m, n))", B="Sum(b(i), (i, m, n))")
t.have("Sum(a(i)*log(a(i)/b(i)), (i, m, n)) >= Sum(a(i)*log(A/B) + a(i) - b(i)*A/B, (i, m, n))")
t.conclude("Sum(a(i)*log(a(i)/b(i)), (i, m, n)) >= A*log(A/B)")
