"""No test tells two close distributions apart: its two errors add up to 1 less their distance.

On seeing i, the test answers q with probability test(i), and otherwise p.
"""

from pacproof import Theorem

t = Theorem("Le Cam's two-point bound")
t.let("p(i: int)", "real")
t.let("q(i: int)", "real")
t.let("test(i: int)", "real")
t.let(m="int", n="int")
t.given("forall(0 <= test(i) <= 1, (i, m, n))")
t.given("Sum(p(i), (i, m, n)) == 1", "Sum(q(i), (i, m, n)) == 1")
t.define(errors="Sum(p(i)*test(i), (i, m, n)) + Sum(q(i)*(1 - test(i)), (i, m, n))")
t.have("errors >= Sum(p(i) + q(i) - abs(p(i) - q(i)), (i, m, n))/2")
t.conclude("errors >= 1 - Sum(abs(p(i) - q(i)), (i, m, n))/2")
