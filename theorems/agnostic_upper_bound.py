"""Minimising the empirical risk takes O((d + log(1/delta))/eps^2) examples in the agnostic case.

The lecture states this part of Theorem 0.4 without proof. It follows from uniform convergence at
that rate for the sets on which the hypotheses err, which have the VC dimension d of the class. That
is Theorem 1.9, a quoted result, and nothing else is assumed.
"""

from pacproof import Theorem, load

theorem_1_9 = load("theorem_1_9")

t = Theorem(
    "Theorem 0.4, agnostic case",
    source="Sorrell, lecture notes on VC Dimension and PAC Learnability",
)
t.let(m="int", d="int", eps="real", delta="real", best="real")
t.let(risk="random", fit="random", rival="random")
t.share(theorem_1_9, "c", "skewed")
t.note(
    "The learner's choice has the true error risk and the empirical error fit. Any other "
    "hypothesis has best and rival. Both pairs are within eps/2 unless the sample is no "
    "eps/2-sample."
)
t.define(off="abs(risk - fit) > eps/2 or abs(best - rival) > eps/2")
t.given("m >= 1", "d >= 1", "eps > 0", "0 < delta < 1", "fit <= rival")
t.given("P(off) <= skewed(m, d, eps/2)")

t.have("risk > best + eps implies off")
excess = t.have("P(risk > best + eps) <= P(off)")
with t.suppose("m >= 4*c/eps^2*(d + log(1/delta))"):
    t.have("skewed(m, d, eps/2) <= delta", by=theorem_1_9("m", "d", "eps/2", "delta"))
    t.have("P(risk > best + eps) <= delta", using=excess)
t.conclude(
    "m >= 4*c/eps^2*(d + log(1/delta)) implies P(risk > best + eps) <= delta",
    asymptotic="O((d + log(1/delta))/eps^2)",
    name="sample_size",
)
