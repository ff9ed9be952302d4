"""A loss over pairs of classes is the chance tau that they collide, plus a loss over the others.

Two classes are drawn independently from rho. The loss `low` is 1 when they are the same, and `high`
is at least `low`.
"""

from pacproof import Theorem

t = Theorem("Class collisions")
t.let(K="int")
t.let("rho(c: int)", "real")
t.let("low(a: int, b: int)", "real")
t.let("high(a: int, b: int)", "real")
t.define(tau="Sum(rho(c)^2, (c, 1, K))")
t.given("forall(rho(c) >= 0, (c, 1, K))", "tau < 1", "forall(low(a, a) == 1, (a, 1, K))")
t.given("forall(forall(low(a, b) <= high(a, b), (b, 1, K)), (a, 1, K))")
t.define("w(a: int, b: int)", "Ind(a != b)*rho(a)*rho(b)")
t.define(
    whole="Sum(Sum(rho(a)*rho(b)*high(a, b), (b, 1, K)), (a, 1, K))",
    apart="Sum(Sum(w(a, b)*low(a, b), (b, 1, K)), (a, 1, K))",
    both_ways="Sum(Sum(w(a, b)*(low(a, b) + low(b, a))/2, (b, 1, K)), (a, 1, K))",
)
t.note("Two classes are as likely to be drawn in one order as in the other.")
t.define(back="Sum(Sum(w(b, a)*low(b, a), (b, 1, K)), (a, 1, K))")
t.have("back == apart")
t.have("Sum(Sum(w(a, b)*low(b, a), (b, 1, K)), (a, 1, K)) == back")
t.have("both_ways == apart")
t.note("The pairs of equal classes give tau.")
with t.fix("a", "1 <= a <= K"):
    t.have("Sum(rho(a)*rho(b)*high(a, b) - w(a, b)*low(a, b), (b, 1, K)) >= rho(a)^2")
t.have("whole >= tau + apart")
t.conclude("both_ways/(1 - tau) <= (whole - tau)/(1 - tau)")
