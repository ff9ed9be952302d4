"""No distances rise all the way round a cycle, whatever its length."""

from pacproof import Theorem, induction

t = Theorem("No cycle of rising distances")
t.let(n="int")
t.let("r(i: int)", "real")
t.given("n >= 1", "forall(r(i) < r(i + 1), (i, 1, n))")
t.conclude("r(1) < r(n + 1)", by=induction("n"))
