"""PAC learning a class of VC dimension d takes more than (d - 1)/(64*eps) examples.

One of d shattered points is heavy, and the other d - 1 share a weight of 16*eps. A small sample
misses half of the light points, where a random target leaves the learner to guess.
"""

from pacproof import Theorem, step
from pacproof.lemmas import markov

t = Theorem("The PAC lower bound", source="Haghtalab 2020, PAC Sample Complexity Lower Bound")
t.let(d="int", m="int", eps="real", delta="real")
t.given("d >= 2", "0 < eps <= 1/16", "0 < delta <= 1/15", "m >= 0")
t.define(w="16*eps/(d - 1)", m0="(d - 1)/(64*eps)")
t.let(M="Binomial(m, 16*eps)")  # draws of light points: at least as many as are seen
t.unspecified("least(m, d, eps)", "median(d)")

t.note(
    "This is the lecture's Theorem 1.2. Err is its err'(h), the error on the light points, for any "
    "learner and that learner's worst target; least is the smallest mean that a learner attains."
)
t.let(Err="random")
t.given("0 <= Err <= 16*eps", "Mean(Err) >= least")

printed = ["d >= 2", "0 < eps < 1", "0 < delta <= 1/15"]
t.erratum(
    "1 - 16*eps >= 0",
    given=printed,
    where="Theorem 1.2 puts no bound on eps, and its proof gives x_1 the weight 1 - 16*eps",
    fix="Assume eps <= 1/16.",
    affects="statement",
    name="negative_weight",
)
t.have("1 - 16*eps >= 0 and w > 0 and (1 - 16*eps) + (d - 1)*w == 1", name="distribution")

t.erratum(
    "median < (d - 1)/2",
    given=[*printed, "median == floor((d - 1)/4) or median == ceil((d - 1)/4)"],
    where="the reason for (2): the median is the floor or the ceiling of (d - 1)/4",
    fix="For d = 2 and 3 the ceiling is outside B(S). Use Markov's inequality.",
    name="by_the_median",
)
with t.fix("p", "0 <= p <= 1", kind="real"):
    t.erratum(
        "p < 1/15",
        given=[*printed, "eps <= 1/16", "0 <= p <= 1", "2*eps < 16*eps*p + (1 - p)*eps"],
        where='the last line of the proof of Theorem 1.2: "which shows that p < 1/15"',
        fix="It shows that p > 1/15.",
        name="reversed",
    )

with t.suppose("m <= m0"):
    t.note("B(S), that fewer than half of the light points are seen, is likely.")
    t.calc("Mean(M)", "== 16*eps*m", "<= (d - 1)/4")
    t.calc(
        "P(M >= (d - 1)/2)",
        step("<= Mean(M)/((d - 1)/2)", by=markov("M", "(d - 1)/2")),
        "<= 1/2",
    )
    likely = t.calc("P(M < (d - 1)/2)", "== 1 - P(M >= (d - 1)/2)", ">= 1/2")

    guessing = t.argued(
        "least > P(M < (d - 1)/2)*((d - 1)/2*(1/2)*w)",
        why="Given B(S), more than (d - 1)/2 light points are unseen, and under a uniformly random "
        "target each is misclassified with probability 1/2. Some target is at least as hard.",
        name="guessing",
    )
    large = t.calc(
        "Mean(Err)",
        ">= least",
        step("> P(M < (d - 1)/2)*4*eps", using=guessing),
        step(">= 2*eps", using=likely),
    )

    t.note("A bounded error with a large mean is often large. The mean is now over S alone.")
    split = t.have("Mean(Err) <= 16*eps*P(Err > eps) + eps*(1 - P(Err > eps))")
    t.have("P(Err > eps) > 1/15", using=[large, split])

t.conclude("m <= m0 implies P(Err > eps) > 1/15", name="every_learner_fails")
t.conclude(
    "P(Err > eps) <= delta implies m > (d - 1)/(64*eps)",
    asymptotic="Omega(d/eps)",
    name="sample_size",
)
t.note(
    "The lecture leaves the term log(1/delta)/eps of its Theorem 1.1 as an exercise. That term "
    "needs three concepts: one example tells a concept from its negation."
)
