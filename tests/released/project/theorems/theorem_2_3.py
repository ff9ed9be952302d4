"""Under nasty noise of rate eta, no sample is large enough to learn to an error below 2*eta.

Two hypotheses agree on a common query and differ on a rare one, which has weight 2*eta. The
adversary flips the rare query's label half the time, and so hides the target completely.
"""

from fractions import Fraction

from pacproof import Theorem
from pacproof.adversary import Adversary

adversary = Adversary({"common": "1 - 2*eta", "rare": "2*eta"}, flips={"rare": "1/2"})
h1, h2 = {"common", "rare"}, {"common"}


def every_small_learner_guesses() -> bool:
    experiment = adversary.experiment([h1, h2], eta="1/10")
    return all(set(experiment.failures(n)) == {Fraction(1, 2)} for n in range(3))


t = Theorem("Theorem 2.3", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(eta="real", eps="real", delta="real", n="int")
t.given("0 < eps < 2*eta", "0 < delta < 1/2", "n >= 0")
t.given("eta <= 1/2")
t.define(rate=adversary.rate, gap=adversary.error(h1, h2), TV=adversary.distance(h1, h2))
t.unspecified("failure(n, eta, eps)")

t.note(
    'The paper does not define "non-trivial". Its proof needs two hypotheses that agree on one '
    "query and differ on another, which a hypothesis and its negation do not."
)
t.have(adversary.valid)
t.erratum(
    "1 - 2*eta >= 0",
    given=["eta >= 0", "eta <= 1", "0 < eps < 1", "eps < 2*eta", "0 < delta < 1/2"],
    where="the proof of Theorem 2.3: the weight D(x1, y1, z1) = 1 - 2*eta",
    fix="Assume eta <= 1/2. An adversary with a higher rate can imitate the one for 1/2.",
    name="negative_weight",
)

t.note("The adversary corrupts each example with probability eta, as Definition 1.2 asks.")
t.have("rate == eta")

t.note("With either target the learner sees the law (1 - 2*eta, eta, eta).")
for target in (h1, h2):
    law = adversary.law(target)
    t.have(f"{law['common', 1]} == 1 - 2*eta and {law['rare', 1]} == eta == {law['rare', 0]}")
same_law = t.have("TV == 0")

t.note("A learner fails if its error is at least eps, for the worse of the two targets.")
costly = t.have("gap > eps")
t.argued(
    "rate == eta and gap >= eps and TV == 0 implies failure >= 1/2",
    why="The sample has the same law under both targets, and so has the learner's label for the "
    "rare query. That label is wrong for one of them at least half the time.",
    evidence=every_small_learner_guesses,
    name="guessing",
)
t.have("failure >= 1/2", using=[same_law, costly])
t.conclude("failure >= 1/2 > delta", name="every_learner_fails")
