"""PAC learning a class of VC dimension d takes more than (d - 1)/(64*eps) examples.

One of d shattered points is heavy, and the other d - 1 share a weight of 16*eps. A small sample
misses most of the light points, where a random target leaves the learner to guess.

It assumes only what "shattered" and "a learner" mean. The term log(1/delta)/eps of the lecture's
Theorem 1.1 is in pac_confidence_bound.
"""

from pacproof import Theorem, load, step
from pacproof.lemmas import markov
from pacproof.samples import drawn, light_points, over_samples, shattered

random_target = load("random_target")
KINDS = "2*L + 3"

t = Theorem("The PAC lower bound", source="Haghtalab 2020, PAC Sample Complexity Lower Bound")
t.let(d="int", m="int", eps="real", delta="real")
t.given("d >= 2", "0 < eps <= 1/16", "0 < delta <= 1/15", "m >= 0")
t.define(w="16*eps/(d - 1)", m0="(d - 1)/(64*eps)")
t.let(M="Binomial(m, 16*eps)")  # draws of light points: at least as many as are seen
t.unspecified(
    "least(m, d, eps)",
    about="the mean error on the light points of the best learner, for its worst target",
)
t.unspecified("median(d)")

t.note(
    "This is the lecture's Theorem 1.2. Err is its err'(h), the error on the light points, for any "
    "learner and that learner's worst target."
)
t.let(Err="random")
t.given("0 <= Err <= 16*eps", "Mean(Err) >= least")
t.have("1 - 16*eps >= 0 and w > 0 and (1 - 16*eps) + (d - 1)*w == 1", name="distribution")

t.note("The L light points are numbered from 1.")
t.unspecified("targets(d)", "labeling(d, c, j)", "neighbour(d, c, j)", kind="int")
t.unspecified("answer(m, d, eps, s, j)", about="the probability that the learner labels j with 1")
t.unspecified("shown(d, eps, c, x)", about="the probability of the example x under target c")
t.unspecified("likelihood(d, eps, c, k, s)", about="that of the sample s")
t.define(n="m", L="d - 1", T="targets(d)")
t.define("label(c: int, j: int)", "labeling(d, c, j)")
t.define("other(c: int, j: int)", "neighbour(d, c, j)")
t.define("law(c: int, x: int)", "shown(d, eps, c, x)")
t.define("chance(c: int, k: int, s: int)", "likelihood(d, eps, c, k, s)")
t.define("says(s: int, j: int)", "answer(m, d, eps, s, j)")
t.define(
    "error(c: int)", over_samples(KINDS, "c", "w*Sum(abs(says(s, j) - label(c, j)), (j, 1, L))")
)
t.define(all_labelings=shattered(), weighted=light_points("0"), sampled=drawn(KINDS))

with t.suppose("m <= m0"):
    t.note("B(S), that fewer than half of the light points are seen, is likely.")
    t.calc("Mean(M)", "== 16*eps*m", "<= (d - 1)/4")
    t.calc(
        "P(M >= (d - 1)/2)",
        step("<= Mean(M)/((d - 1)/2)", by=markov("M", "(d - 1)/2")),
        "<= 1/2",
    )
    t.have("P(M < (d - 1)/2) == 1 - P(M >= (d - 1)/2)")
    likely = t.have("P(M < (d - 1)/2) >= 1/2")

    t.note("Point by point, the same argument gives 6*eps where the lecture has 2*eps.")
    model = t.argued(
        "all_labelings and weighted",
        why='The meaning of "shattered": the class gives the d points every labeling. The examples '
        "then have the law of this distribution.",
        name="shattered",
    )
    learner = t.argued(
        "sampled and forall(forall(0 <= says(s, j) <= 1, s: int), (j, 1, L))"
        " and forall(error(c) <= least, (c, 1, T))",
        why='The meaning of "a learner": any function from a sample of m independent examples to '
        "labels for the points.",
        name="learner",
    )
    t.have(
        "least >= L*w*(1 - m*w)/2",
        by=random_target(
            "m", "L", "T", "w", "0", "least", "law", "chance", "says", "label", "other"
        ),
        using=[model, learner],
        name="guessing",
    )
    t.have("L*w*(1 - m*w)/2 >= 6*eps")
    large = t.calc("Mean(Err)", ">= least", step(">= 6*eps", using="guessing"), "> 2*eps")

    t.note("A bounded error with a large mean is often large. The mean is now over S alone.")
    split = t.have("Mean(Err) <= 16*eps*P(Err > eps) + eps*(1 - P(Err > eps))")
    t.have("P(Err > eps) > 1/15", using=[large, split])

fails = t.conclude("m <= m0 implies P(Err > eps) > 1/15", name="every_learner_fails")
size = t.conclude(
    "P(Err > eps) <= delta implies m > (d - 1)/(64*eps)",
    asymptotic="Omega(d/eps)",
    name="sample_size",
)

t.erratum(
    "1 - 16*eps >= 0",
    given=["0 < eps < 1"],
    error="The distribution has a negative weight if eps > 1/16",
    rank="edge case",
    where="Theorem 1.2, and the distribution in its proof",
    printed="p(x₁) = 1 − 16ε",
    construction="A weight cannot be negative, and the theorem puts no bound on eps.",
    fix="Assume eps <= 1/16.",
    fixed=size,
    affects="statement",
    name="negative_weight",
)
t.erratum(
    "ceil((d - 1)/4) < (d - 1)/2",
    given=["d >= 2"],
    error="The median does not give (2) for d = 2 or 3",
    rank="edge case",
    where="the proof of Theorem 1.2, in the reason for (2)",
    printed='"the median of this distribution is ⌊(d − 1)/4⌋ or ⌈(d − 1)/4⌉"',
    construction="That gives (2) only if both candidates are small enough for the event B(S).",
    fix="Use Markov's inequality for the number M of draws of light points.",
    fixed=likely,
    name="by_the_median",
)
with t.fix("p", "0 <= p <= 1", "2*eps < 16*eps*p + (1 - p)*eps", kind="real"):
    greater = t.have("p > 1/15")
    t.erratum(
        "p < 1/15",
        given=["0 < eps <= 1/16", "0 <= p <= 1", "2*eps < 16*eps*p + (1 - p)*eps"],
        error="The last inequality is reversed",
        rank="typo",
        where="the last line of the proof of Theorem 1.2",
        fix="The display shows that p > 1/15, which is what the theorem needs.",
        fixed=greater,
        name="reversed",
    )
