"""Under nasty noise, O((VC + log(1/delta))/Delta^2) examples give accuracy 2*eta + Delta.

The learner picks a hypothesis with the fewest errors on the corrupted sample. It fails only if the
adversary changes unusually many examples, or if the clean sample misrepresents the distribution.
"""

from pacproof import Theorem, load, step
from pacproof.lemmas import hoeffding_upper

theorem_1_9 = load("theorem_1_9")

t = Theorem("Theorem 3.5", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(n="int", v="int", eta="real", Delta="real", delta="real")
t.define(eps="2*eta + Delta", budget="n*(eta + Delta/4)", alpha="Delta/4")
t.given("n >= 1", "v >= 1", "0 <= eta < 1/2", "Delta > 0")
t.given("eps < 1", "0 < delta < 1")  # Definition 1.2
t.let(M="Binomial(n, eta)")  # how many examples the adversary changes
t.share(theorem_1_9, "c", "skewed")
t.unspecified("failure(n, v, eta, Delta)")
t.define(worst="2*budget/n + alpha")

t.note(
    "failure is the probability that the learner's error is at least eps, for the worst adversary, "
    "distribution and class of VC dimension at most v. The paper writes d for v, and cites "
    "Theorem 1.9 as 2.9."
)
t.note("Twice the budget, and the sampling error alpha, must together stay below eps.")
t.calc("worst", "== 2*eta + 3*Delta/4", "< eps", name="accurate")
with t.fix("wrong", "0 <= wrong <= 2*budget"), t.fix("err", "0 <= err <= 1", kind="real"):
    t.have("abs(err - wrong/n) <= alpha implies err <= worst")
    t.erratum(
        "abs(err - wrong/n) <= Delta/2 implies err <= 2*eta + Delta/2",
        where="the last display of the proof of Theorem 3.5, which drops the Delta/2 of the "
        "Delta/2-sample",
        fix="Take a Delta/4-sample. The error is then at most 2*eta + 3*Delta/4.",
        name="lost_half_Delta",
    )
t.argued(
    "worst < eps implies failure <= P(M >= budget) + skewed(n, v, alpha)",
    why="The target errs on at most M corrupted examples, so the learner's choice does too, and it "
    "errs on at most 2*M clean ones. Its error is then at most worst, unless M reaches the budget "
    "or the clean sample is no alpha-sample for the symmetric differences with the target, a class "
    "of the same VC dimension.",
    name="fewest_errors",
)
split = t.have("failure <= P(M >= budget) + skewed(n, v, alpha)", using="accurate")

constant = t.have("c >= 1", by=theorem_1_9("n", "v", "alpha", "delta"))
with t.suppose("n >= 32*c/Delta^2*(v + log(1/delta))"):
    t.have("0 < log(2/delta) and v + log(2/delta) <= 2*(v + log(1/delta))")
    enough = t.have("n >= c/alpha^2*(v + log(2/delta))", using=constant)

    t.note("The adversary stays below the budget.")
    t.have("n >= 8/Delta^2*log(2/delta)", using=constant)
    t.have("2*n*Delta^2/16 >= log(2/delta)")
    few_changes = t.calc(
        "P(M >= budget)",
        step("<= exp(-2*n*Delta^2/16)", by=hoeffding_upper("M", t="Delta/4")),
        "<= delta/2",
    )

    t.note("The clean sample is an alpha-sample.")
    faithful = t.have(
        "skewed(n, v, alpha) <= delta/2",
        by=theorem_1_9("n", "v", "alpha", "delta/2"),
        using=enough,
    )
    t.have("failure <= delta", using=[split, few_changes, faithful])

t.conclude(
    "c >= 1 and (n >= 32*c/Delta^2*(v + log(1/delta)) implies failure <= delta)",
    asymptotic="O((v + log(1/delta))/Delta^2)",
    using=constant,
    name="sample_size",
)
