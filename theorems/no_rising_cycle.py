"""No distances rise all the way round a cycle, whatever its length."""

from pacproof import Theorem, induction

t = Theorem("No cycle of rising distances")
t.let(n="int")
t.let("r(i: int)", "real")
t.define(rising="forall(r(i) < r(i + 1), (i, 1, n))")
with t.suppose("n >= 1", "rising"):
    t.have("r(1) < r(n + 1)", by=induction("n"))
t.conclude("not (n >= 1 and r(n + 1) == r(1) and rising)")
