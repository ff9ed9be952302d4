"""Under nasty noise of rate eta, no sample is large enough to learn to an error below 2*eta.

Two hypotheses agree on a common query and differ on a rare one, which has weight 2*eta. The
adversary flips the rare query's label half the time, and so hides the target completely.

It assumes only what "a learner" means: any function of a sample of independent examples.
"""

from pacproof import Theorem, load
from pacproof.adversary import Adversary
from pacproof.samples import drawn, errors

adversary = Adversary({"common": "1 - 2*eta", "rare": "2*eta"}, flips={"rare": "1/2"})
h1, h2 = {"common", "rare"}, {"common"}

t = Theorem("Theorem 2.3", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(eta="real", eps="real", delta="real", n="int")
t.given("0 < eps < 2*eta", "0 < delta < 1/2", "n >= 0")
t.given("eta <= 1/2")
t.define(rate=adversary.rate, gap=adversary.error(h1, h2), TV=adversary.distance(h1, h2))
t.unspecified(
    "failure(n, eta, eps)",
    about="the probability that the best learner errs by eps or more, on the worse of two targets",
)

t.note(
    'The paper does not define "non-trivial". Its proof needs two hypotheses that agree on one '
    "query and differ on another, which a hypothesis and its negation do not."
)
valid = t.have(adversary.valid)

t.note("The adversary corrupts each example with probability eta, as Definition 1.2 asks.")
t.have("rate == eta")

t.note("With either target the learner sees the law (1 - 2*eta, eta, eta).")
for target in (h1, h2):
    law = adversary.law(target)
    t.have(f"{law['common', 1]} == 1 - 2*eta and {law['rare', 1]} == eta == {law['rare', 0]}")
t.have("TV == 0")

t.note("A wrong label on the rare query is a failure, and the learner can only guess that label.")
t.have("gap > eps")
t.unspecified("likelihood(eta, c, k, s)", about="the probability of the sample s under target c")
t.unspecified("answer(n, eta, eps, s)", about="the chance that the learner then follows target 2")
t.define("law(c: int, x: int)", "Ind(x == 0)*(1 - 2*eta) + Ind(x == c)*eta + Ind(x == 3 - c)*eta")
t.define("chance(c: int, k: int, s: int)", "likelihood(eta, c, k, s)")
t.define("says(s: int)", "answer(n, eta, eps, s)")
t.define(sampled=drawn("3"), **errors("3", "1", "2"))
learner = t.argued(
    "sampled and forall(0 <= says(s) <= 1, s: int)"
    " and failure >= first_error and failure >= second_error",
    why='The meaning of "a learner": any function of a sample of n independent examples. It fails '
    "if it gives the rare query the label of the other target.",
    name="learner",
)
t.have(
    "first_error + second_error >= 1",
    by=load("no_evidence")("3", "n", "1", "2", "1", "law", "chance", "says"),
    using=learner,
)
t.have("failure >= 1/2", using=learner)
fails = t.conclude("failure >= 1/2 > delta", name="every_learner_fails")

t.erratum(
    "1 - 2*eta >= 0",
    given=["0 <= eta <= 1", "0 < eps < 1", "eps < 2*eta", "0 < delta < 1/2"],
    error="The distribution has a negative weight if eta > 1/2",
    rank="edge case",
    where="the proof of Theorem 2.3",
    printed="D(x₁, y₁, z₁) = 1 − 2η",
    construction="A weight cannot be negative, and the theorem puts no bound on eta.",
    fix="Assume eta <= 1/2.",
    fixed=fails,
    name="negative_weight",
)
