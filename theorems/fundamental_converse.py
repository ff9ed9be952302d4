"""A class of infinite VC dimension is not PAC learnable.

This is the converse in Theorem 0.4, which the lecture states without proof. Whatever the number m
of examples, the class shatters 4*m + 2 points, and on those the PAC lower bound defeats every
learner. It assumes what that bound does: what "shattered" and "a learner" mean.
"""

from pacproof import Theorem, load

pac_lower_bound = load("pac_lower_bound")

t = Theorem(
    "Theorem 0.4, the converse",
    source="Sorrell, lecture notes on VC Dimension and PAC Learnability",
)
t.let(m="int", Err="random")
t.share(pac_lower_bound, "least")
t.define(d="4*m + 2")
t.note("Err is the error on the light points of any learner, for that learner's worst target.")
t.given("m >= 0", "0 <= Err <= 1", "Mean(Err) >= least(m, d, 1/16)")

t.conclude(
    "P(Err > 1/16) > 1/15",
    by=pac_lower_bound(Err="Err", d="d", m="m", eps="1/16", delta="1/15"),
    name="not_learnable",
)
