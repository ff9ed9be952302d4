"""With fewer examples than Theorem 2.4 asks for, every learner fails with probability above 0.26.

The adversary is that of Theorem 2.4, whose bound is 1/342. The Hellinger affinity of the two laws
that the learner may see is so near 1 that n examples hardly tell them apart. This needs neither
Claim 2.5 nor Delta < eta/12, and assumes only what "a learner" means.
"""

from pacproof import Theorem, load, step
from pacproof.adversary import Adversary
from pacproof.lemmas import bernoulli_inequality
from pacproof.samples import drawn, errors

adversary = Adversary({"common": "1 - eps", "rare": "eps"}, flips={"rare": "eta/eps"})
h1, h2 = {"common", "rare"}, {"common"}

t = Theorem(
    "Theorem 2.4, by Hellinger affinity", source="Zhao 2025, Contrastive Learning with Nasty Noise"
)
t.let(eta="real", Delta="real", n="int")
t.define(eps="2*eta + Delta", n0="17*eta*(1 - eta)/(37*Delta^2)")
t.given("eta > 0", "Delta > 0", "eps < 1", "0 <= n < n0")
t.define(rho="1 - eps + 2*sqrt(eta*(eta + Delta))", x="Delta^2/(4*eta)")
t.unspecified(
    "failure(n, eta, Delta)",
    about="the probability that the best learner errs by eps or more, on the worse of two targets",
)

t.note("The adversary corrupts at rate eta, and one example has affinity rho, which is near 1.")
t.have(adversary.valid)
t.have(f"{adversary.rate} == eta")
t.have(f"{adversary.affinity(h1, h2)} == rho")
t.have("0 < rho <= 1")
t.have("rho >= 1 - x")

t.note("Affinities multiply over independent examples. Bernoulli's inequality bounds the product.")
t.have("n*x < 17/148")
t.calc(
    "rho^(2*n)",
    step(">= 1 - 2*n*(1 - rho)", by=bernoulli_inequality(r="rho", m="2*n")),
    ">= 1 - 2*n*x",
    "> 57/74",
)
t.have("rho^(2*n) == (rho^n)^2 and rho^n > 0")
near = t.have("rho^n > 0.8776")

t.note("A wrong label on the rare query is a failure, so a learner is a test between the two laws.")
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
    "first_error + second_error >= 15/8*rho^n - 9/8",
    by=load("affinity_bound")("n", "eta + Delta", "eta", "rho", "law", "chance", "says"),
    using=learner,
    name="le_cam",
)
t.conclude("failure > 0.26", using=[learner, near], name="every_learner_fails")

t.note("Little is lost. This is the exact failure at eta = 1/4, Delta = 1/52 and n = 232.")
t.let(M="Binomial(232, 27/52)")
t.let("B(k)", "Binomial(k, 13/27)")
t.define("g(k)", "P(B(k) > k/2) + P(B(k) == k/2)/2")
t.have("0.3422225 < Mean(g(M)) < 0.3422235", name="exact_failure")
