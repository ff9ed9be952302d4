"""Learning to accuracy 2*eta + Delta under nasty noise takes Omega(eta/Delta^2) examples.

Two hypotheses agree on a common query and differ on a rare one, which has weight eps. The adversary
flips the rare query's label with probability eta/eps, so the learner sees it right only slightly
more often than wrong.
"""

from pacproof import Theorem, load, pointwise, step
from pacproof.adversary import Adversary
from pacproof.lemmas import chernoff_upper, markov

claim_2_5 = load("claim_2_5")
adversary = Adversary({"common": "1 - eps", "rare": "eps"}, flips={"rare": "p"})
h1, h2 = {"common", "rare"}, {"common"}
law = adversary.law(h1)


def no_small_learner_beats_majority() -> bool:
    experiment = adversary.experiment([h1, h2], eps="27/52", p="13/27")
    return all(min(experiment.failures(n)) == experiment.majority_failure(n) for n in range(3))


t = Theorem("Theorem 2.4", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(eta="real", Delta="real", delta="real", n="int")
t.define(eps="2*eta + Delta", p="eta/eps", n0="17*eta*(1 - eta)/(37*Delta^2)")
t.define(L="37*eps^2/(eta*(eta + Delta))", U="36*eta*(eta + Delta)/(37*Delta^2)")
t.given("0 < Delta < eta/12", "0 < delta < 1/342", "n >= 0")
t.given("eps < 1")  # Definition 1.2

t.let(M="Binomial(n, eps)")  # how often the rare query is drawn
t.let("B(k)", "Binomial(k, p)")  # how many of k such draws are flipped
t.define("g(k)", "P(B(k) > k/2) + P(B(k) == k/2)/2")  # majority vote errs; a coin breaks ties
t.define("bad(k)", "P(B(k) >= ceil(k/2) + 1)")  # the paper's BAD1, given M = k
t.unspecified("failure(n, eta, Delta)")

t.note("The corrupted examples: common, rare with the right label, and rare with the wrong one.")
t.have("0 < eps < 1 and 0 < p < 1/2")
t.have(adversary.valid)
t.calc(law["rare", 1], "== eps - eta", "== eta + Delta")
t.have(f"{adversary.rate} == eta")  # the corruption rate, and the law of the wrong label

t.note("A learner fails if its error is at least eps, for the worse of the two targets.")
t.argued(
    "failure >= Mean(g(M))",
    why="Majority vote is the best learner: with either target equally likely it is the Bayes "
    "rule, and a wrong label on the rare query costs eps.",
    evidence=no_small_learner_beats_majority,
    name="majority_vote",
)

t.note("Majority vote is often wrong when the rare query is drawn at most U times.")
t.have("148 < L < 149")
with t.fix("k", "0 <= k <= U"):
    with t.case("k >= L"):
        t.have("g(k) >= bad(k)")
        t.define(s="sqrt(k*p*(1 - p) - 1)")
        t.have("s/2 >= 3")
        t.have("s/2 >= k*Delta/(2*eps)")
        t.have("k*p + s >= k/2 + 3")
        rounded = t.have("floor(k*p) + floor(s) >= ceil(k/2) + 1")
        t.calc(
            "bad(k)",
            step(">= P(B(k) >= floor(k*p) + floor(s))", using=rounded),
            step("> 1/19", by=claim_2_5("B(k)")),
        )
        t.calc("g(k)", ">= bad(k)", "> 1/19")
    with t.otherwise():
        t.let("C(k)", "Binomial(k, 12/25)")
        t.have("k <= 148 and p > 12/25")
        t.calc("g(k)", ">= P(C(k) > k/2) + P(C(k) == k/2)/2", "> 1/19")
    often_wrong = t.have("g(k) > 1/19", name="often_wrong")

with t.fix("k", "1 <= k <= U - 1"):
    t.erratum(
        "bad(k) >= bad(k + 1)",
        where='the proof of Theorem 2.4: "with lower M, the probability ... becomes higher"',
        fix="Count ties as half an error, and compute the tails below L exactly.",
        name="lower_M",
    )

t.note("The range of n in which the paper applies Chernoff's bound is not empty.")
t.have("51/eps < n0")

with t.suppose("n < n0"):
    t.note("BAD2, that the rare query is drawn at most U times, is likely enough.")
    with t.case("n >= 51/eps"):
        t.calc(
            "P(M <= U)",
            ">= P(M <= 18*eta*eps/(37*Delta^2))",
            ">= P(M <= 18/17*n*eps)",
            "== P(M/Mean(M) - 1 <= 1/17)",
            step(">= 1 - exp(-n*eps/(3*17^2))", by=chernoff_upper("M", t="1/17")),
            ">= 1 - exp(-1/17)",
        )
        t.calc("P(M <= U)/19", ">= (1 - exp(-1/17))/19", "> 1/342")
    with t.otherwise():
        t.calc("P(M <= U)", step(">= 1 - n*eps/U", by=markov("M", "U")), "> 1/18")
        t.have("P(M <= U)/19 > 1/342")

    t.calc(
        "failure",
        ">= Mean(g(M))",
        step(">= P(M <= U)/19", by=pointwise(often_wrong)),
        "> 1/342",
    )

    with t.suppose("n >= 1"):
        t.erratum(
            "Mean(bad(M)) > 1/342",
            where="the last line of the proof of Theorem 2.4: Pr[BAD1] > 1/342",
            fix="Bound the failure probability of majority vote, which counts ties, instead.",
            name="bad1_for_every_n",
        )
        t.let(W="Bernoulli(Mean(g(M)))")  # whether majority vote is wrong: its error is eps*W
        t.erratum(
            "P(eps*W > eps) >= Mean(bad(M))",
            where="the last line of the proof of Theorem 2.4: Pr[err > eps] >= Pr[BAD1]",
            fix="The error is 0 or exactly eps. Write err >= eps, as Definition 1.1 does.",
            name="error_above_eps",
        )

t.conclude("n < n0 implies failure > 1/342", name="every_learner_fails")
with t.suppose("failure <= delta"):
    t.calc("n", ">= n0", ">= 17/74*eta/Delta^2")
t.conclude(
    "failure <= delta implies n >= 17/74*eta/Delta^2",
    asymptotic="Omega(eta/Delta^2)",
    name="sample_size",
)
