"""Under nasty noise, O((VC + log(1/delta))/Delta^2) examples give accuracy 2*eta + Delta.

The learner picks a hypothesis with the fewest errors on the corrupted sample. It fails only if the
adversary changes unusually many examples, or if the clean sample misrepresents the distribution.

It assumes what its learner is, the textbook fact that differences from a target keep the VC
dimension, and Theorem 1.9, which the paper only quotes.
"""

from pacproof import Theorem, load, step
from pacproof.lemmas import hoeffding_upper

theorem_1_9, fewest_errors = load("theorem_1_9"), load("fewest_errors")

t = Theorem("Theorem 3.5", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(n="int", v="int", eta="real", Delta="real", delta="real")
t.define(eps="2*eta + Delta", budget="n*(eta + Delta/4)", alpha="Delta/4")
t.given("n >= 1", "v >= 1", "0 <= eta < 1/2", "Delta > 0")
t.given("eps < 1", "0 < delta < 1")  # Definition 1.2
t.let(M="Binomial(n, eta)")  # how many examples the adversary changes
t.share(theorem_1_9, "c", "skewed")
t.unspecified(
    "failure(n, v, eta, Delta)",
    about="the probability that the learner errs by eps or more, for the worst adversary, "
    "distribution and class of VC dimension at most v",
)
t.define(worst="2*budget/n + alpha")

t.note("The paper writes d for v, and cites Theorem 1.9 as 2.9.")
t.note("Twice the budget, and the sampling error alpha, must together stay below eps.")
accurate = t.calc("worst", "== 2*eta + 3*Delta/4", "< eps", name="accurate")
with t.fix("wrong", "0 <= wrong <= 2*budget"), t.fix("err", "0 <= err <= 1", kind="real"):
    within = t.have("abs(err - wrong/n) <= Delta/4 implies err <= 2*eta + 3*Delta/4")
    t.erratum(
        "err <= 2*eta + Delta/2",
        given=[
            "eta == 1/10",
            "Delta == 1/5",
            "n == 20",
            "wrong == 2*budget",
            "err == wrong/n + Delta/2",
        ],
        error="The error of the Delta/2-sample is left out",
        where="the last display of the proof of Theorem 3.5",
        printed="Pr_D[h Δ h*] ≤ 2η + Δ/2",
        construction="Let h differ from the target with probability err, and on 6 of the 20 "
        "examples, which a Delta/2-sample allows. The adversary flips 3 of those, which is its "
        "budget. Then h fits as well as the target, and the learner may choose it.",
        fix="Take a Delta/4-sample. The error is then at most 2*eta + 3*Delta/4.",
        fixed=within,
        name="lost_half_Delta",
    )

t.note(
    "Count the errors in the worst run, which a uniform seed U decides. Each example is changed or "
    "not. The target errs on it if it is noisy, and the learner's choice as it is shown or clean."
)
t.unspecified("mark(n, v, eta, Delta, k, i, u)", about="1 or 0, for each of these four")
t.unspecified("true_error(n, v, eta, Delta, u)", about="that of the learner's choice")
with t.suppose("worst < eps"):
    t.let(U="Uniform(0, 1)")
    for number, name in enumerate(("changed", "noisy", "shown", "clean")):
        t.define(f"{name}(i: int)", f"mark(n, v, eta, Delta, {number}, i, U)")
    t.define(err="true_error(n, v, eta, Delta, U)", changes="Sum(changed(i), (i, 1, n))")
    t.define(off="abs(err - Sum(clean(i), (i, 1, n))/n) > alpha")
    learner = t.argued(
        "Sum(shown(i), (i, 1, n)) <= Sum(noisy(i), (i, 1, n))"
        " and forall(noisy(i) <= changed(i) and abs(clean(i) - shown(i)) <= changed(i), (i, 1, n))",
        why='The meaning of "the learner": its choice fits the sample no worse than the target '
        "does, and an example that is not changed is shown as it was drawn.",
        name="learner",
    )
    run = t.argued(
        "failure <= P(err >= eps) and P(changes >= budget) <= P(M >= budget)",
        why='The meaning of "failure", and of the noise rate.',
        name="worst_run",
    )
    differences = t.argued(
        "P(off) <= skewed(n, v, alpha)",
        why="A textbook fact: the sets on which a hypothesis differs from the target have the VC "
        "dimension of the class. So the clean sample is an alpha-sample for them as often.",
        name="differences",
    )
    t.have(
        "P(err >= eps) <= P(changes >= budget) + P(off)",
        by=fewest_errors(
            "err", "n", "budget", "alpha", "eps", "changed", "noisy", "shown", "clean"
        ),
        using=learner,
        name="fewest_errors",
    )
    union = t.have("failure <= P(M >= budget) + skewed(n, v, alpha)", using=[run, differences])
split = t.have("failure <= P(M >= budget) + skewed(n, v, alpha)", using=[accurate, union])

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
