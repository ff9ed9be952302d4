"""Learning to accuracy 2*eta + Delta under nasty noise takes Omega(eta/Delta^2) examples.

Two hypotheses agree on a common query and differ on a rare one, which has weight eps. The adversary
flips the rare query's label with probability eta/eps, so the learner sees it right only slightly
more often than wrong.

It assumes what "a learner" means, and through Claim 2.5 the Berry-Esseen theorem.
"""

from pacproof import Theorem, load, pointwise, step
from pacproof.adversary import Adversary
from pacproof.lemmas import chernoff_upper, markov
from pacproof.samples import drawn, errors

claim_2_5, majority_vote = load("claim_2_5"), load("majority_vote")
adversary = Adversary({"common": "1 - eps", "rare": "eps"}, flips={"rare": "p"})
seen = adversary.law({"common", "rare"})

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
t.unspecified(
    "failure(n, eta, Delta)",
    about="the probability that the best learner errs by eps or more, on the worse of two targets",
)

t.note("The corrupted examples: common, rare with the right label, and rare with the wrong one.")
ranges = t.have("0 < eps < 1 and 0 < p < 1/2")
t.have(adversary.valid)
t.calc(seen["rare", 1], "== eps - eta", "== eta + Delta")
t.have(f"{adversary.rate} == eta")  # the corruption rate, and the law of the wrong label

t.note("A wrong label on the rare query is a failure. No learner fails less than majority vote.")
t.unspecified(
    "likelihood(eta, Delta, c, k, s)", about="the probability of the sample s under target c"
)
t.unspecified("answer(n, eta, Delta, s)", about="the chance that the learner then follows target 2")
t.define(
    "law(c: int, x: int)",
    "Ind(x == 2*c - 2)*(eta + Delta) + Ind(x == 1)*(1 - eps) + Ind(x == 4 - 2*c)*eta",
)
t.define("chance(c: int, k: int, s: int)", "likelihood(eta, Delta, c, k, s)")
t.define("says(s: int)", "answer(n, eta, Delta, s)")
t.define(sampled=drawn("3"), **errors("3", "1", "2"))
learner = t.argued(
    "sampled and forall(0 <= says(s) <= 1, s: int)"
    " and failure >= first_error and failure >= second_error",
    why='The meaning of "a learner": any function of a sample of n independent examples. It fails '
    "if it gives the rare query the label of the other target.",
    name="learner",
)
t.have(
    "first_error + second_error >= 2*Mean(g(M))",
    by=majority_vote("M", "n", "eps", "p", "law", "chance", "says", B="B"),
    using=[learner, ranges],
)
bayes = t.have("failure >= Mean(g(M))", using=learner, name="majority_vote")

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
        error="The probability of BAD1 does not rise as M falls",
        where="the proof of Theorem 2.4",
        printed='"with lower M, the probability that m will be at least ⌈M/2⌉ + 1 becomes higher"',
        construction="We write bad(k) for that probability when M is k.",
        fix="Count a tie as half an error. The failure probability of majority vote is then above "
        "1/19 for every M up to the bound of BAD2, by exact computation where Claim 2.5 does not "
        "apply.",
        fixed=often_wrong,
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
        step(">= Mean(g(M))", using=bayes),
        step(">= P(M <= U)/19", by=pointwise(often_wrong)),
        "> 1/342",
    )

fails = t.conclude("n < n0 implies failure > 1/342", name="every_learner_fails")
with t.suppose("failure <= delta"):
    t.calc("n", ">= n0", ">= 17/74*eta/Delta^2")
size = t.conclude(
    "failure <= delta implies n >= 17/74*eta/Delta^2",
    asymptotic="Omega(eta/Delta^2)",
    name="sample_size",
)

t.erratum(
    "eta + 2*Delta == eps",
    given=["0 < Delta < eta/12", "eps < 1"],
    error="The accuracy is 2*eta + Delta",
    rank="typo",
    where="the proof of Theorem 2.4, where the lower bound on n is removed",
    printed='"can learn the class H with accuracy η + 2Δ"',
    construction="The theorem is about the accuracy eps.",
    fix="Write 2*eta + Delta. The paragraph can also go, as Markov's inequality covers small n.",
    fixed=size,
    name="swapped_factor",
)
with t.suppose("n < n0"):
    t.let(W="Bernoulli(Mean(g(M)))")
    t.erratum(
        "P(eps*W > eps) >= Mean(bad(M))",
        given=["eta == 1/4", "Delta == 1/52", "n == 10"],
        error="The error of the Bayes strategy never exceeds eps",
        where="the last line of the proof of Theorem 2.4",
        printed="Pr[err_B(n) > ε] ≥ Pr[BAD1]",
        construction="Let W be 1 if majority vote is wrong and 0 if not, so that its error is "
        "eps*W. The right side is the probability of BAD1.",
        fix="Write err >= eps. By Definition 1.1 that is already a failure.",
        fixed=fails,
        name="error_above_eps",
    )
