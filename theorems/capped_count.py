"""A count that passes u only in a bad event is, on average, little more than u."""

from pacproof import Theorem, induction

t = Theorem("A count that seldom passes a cap")
t.let(T="int", u="int", bad="event")
t.let("N(s: int)", "random int")
t.let("counted(s: int)", "event")
t.given("T >= 1", "u >= 0", "N(0) == 0", "forall(N(s) == N(s - 1) + Ind(counted(s)), (s, 1, T))")
t.given("forall(counted(s) and N(s - 1) == u implies bad, (s, 1, T))")
with t.fix("s", "0 <= s <= T"):
    t.have("0 <= N(s) <= s", by=induction("s"))
    t.have("bad or N(s) <= u", by=induction("s"))
few = t.have("0 <= N(T) <= T")
t.have("N(T) <= u + T*Ind(bad)")
t.conclude("integrable(N(T))", using=few)
t.conclude("Mean(N(T)) <= u + T*P(bad)", using=few)
