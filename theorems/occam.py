"""A finite class is learnable from a sample of the order of the logarithm of its size.

The hypotheses are numbered 1 to N, and L(h, i) is the loss of hypothesis h on example i. The
examples are drawn independently, but the losses of two hypotheses may depend on each other in any
way. The learner returns H, which may depend on the whole sample.

In the realizable case the learner makes no error on the sample. In the agnostic case it makes no
more than `best`, which is any hypothesis of the class: one that minimizes the error does so.
"""

from pacproof import Theorem, load, step

t = Theorem(
    "Occam's razor",
    source="Blumer, Ehrenfeucht, Haussler and Warmuth, Occam's razor (1987); Haussler, Decision "
    "theoretic generalizations of the PAC model (1992)",
)
t.let(N="int", n="int", best="int", eps="real", delta="real", H="random int")
t.let("L(h: int, i: int)", "random")
t.given("n >= 1", "eps > 0", "delta > 0", "1 <= best <= N", "1 <= H <= N")
t.given("forall(forall(0 <= L(h, i) <= 1, (i, 1, n)), (h, 1, N))")
t.given("forall(iid(L(h, i), (i, 1, n)), (h, 1, N))")
t.define("risk(h: int)", "Mean(L(h, 1))")
t.define("error(h: int)", "Sum(L(h, i), (i, 1, n))/n")

t.note("Realizable: a hypothesis whose risk is above eps seldom makes no error.")
t.define("lucky(h: int)", "error(h) == 0 and risk(h) > eps")
with t.fix("h", "1 <= h <= N"):
    t.have("P(L(h, 1) == 0) <= 1 - risk(h)")
    t.calc("P(error(h) == 0)", "== P(L(h, 1) == 0)^n", "<= exp(-risk(h))^n", "== exp(-n*risk(h))")
    t.have("P(lucky(h)) <= exp(-n*eps)")
t.calc("P(lucky(H))", "<= Sum(P(lucky(h)), (h, 1, N))", "<= N*exp(-n*eps)")
with t.suppose("n >= log(N/delta)/eps"):
    enough = t.have("N*exp(-n*eps) <= delta")
t.conclude("n >= log(N/delta)/eps implies P(lucky(H)) <= delta", using=enough, name="realizable")

t.note("Agnostic: the error of each hypothesis is seldom eps/2 away from its risk.")
t.define("high(h: int)", "error(h) >= risk(h) + eps/2")
t.define("low(h: int)", "error(h) <= risk(h) - eps/2")
t.define(misled="error(H) <= error(best) and risk(H) > risk(best) + eps", p="exp(-n*eps^2/2)")
with t.fix("h", "1 <= h <= N"):
    t.have("forall(Mean(L(h, i)) == risk(h), (i, 1, n))")
    tails = t.have(
        "P(high(h)) <= p and P(low(h)) <= p",
        by=load("sample_mean")(X="i -> L(h, i)", n="n", mu="risk(h)", eps="eps/2"),
    )
t.calc("P(low(H))", "<= Sum(P(low(h)), (h, 1, N))", "<= N*p")
t.calc("P(misled)", "<= P(low(H)) + P(high(best))", step("<= (N + 1)*p", using=tails))
with t.suppose("n >= 2*log((N + 1)/delta)/eps^2"):
    enough = t.have("(N + 1)*p <= delta")
t.conclude(
    "n >= 2*log((N + 1)/delta)/eps^2 implies P(misled) <= delta", using=enough, name="agnostic"
)
