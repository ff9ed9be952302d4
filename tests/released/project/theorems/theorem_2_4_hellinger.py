"""With fewer examples than Theorem 2.4 asks for, every learner fails with probability above 0.26.

The adversary is that of Theorem 2.4, whose bound is 1/342. The Hellinger affinity of the two laws
that the learner may see is so near 1 that n examples hardly tell them apart. This needs neither
Claim 2.5 nor Delta < eta/12.
"""

from fractions import Fraction

from pacproof import Theorem, step
from pacproof.adversary import Adversary
from pacproof.lemmas import bernoulli_inequality

adversary = Adversary({"common": "1 - eps", "rare": "eps"}, flips={"rare": "eta/eps"})
h1, h2 = {"common", "rare"}, {"common"}


def small_samples_obey_le_cam() -> bool:
    """At these values rho is 99/100, and the best learner fails with probability (1 - TV)/2."""
    experiment = adversary.experiment([h1, h2], eta="1/4", eps="61/100")
    distances = {n: 1 - 2 * experiment.majority_failure(n) for n in range(12)}
    return all(tv**2 <= 1 - Fraction(99, 100) ** (2 * n) for n, tv in distances.items())


t = Theorem(
    "Theorem 2.4, by Hellinger affinity", source="Zhao 2025, Contrastive Learning with Nasty Noise"
)
t.let(eta="real", Delta="real", n="int")
t.define(eps="2*eta + Delta", n0="17*eta*(1 - eta)/(37*Delta^2)")
t.given("eta > 0", "Delta > 0", "eps < 1", "0 <= n < n0")
t.define(rho="1 - eps + 2*sqrt(eta*(eta + Delta))", x="Delta^2/(4*eta)")
t.unspecified("failure(n, eta, Delta)")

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

t.note(
    "A wrong label on the rare query costs eps, so a learner is a test between the two laws. "
    "For one of the targets it fails with probability at least (1 - TV)/2, where TV is their "
    "total variation, and TV^2 <= 1 - rho^(2*n)."
)
t.have("rho^(2*n) <= 1")
t.cite(
    "failure >= (1 - sqrt(1 - rho^(2*n)))/2",
    source="Le Cam's two-point bound, in terms of the Hellinger affinity",
    evidence=small_samples_obey_le_cam,
    name="le_cam",
)
t.calc("failure", ">= (1 - sqrt(1 - rho^(2*n)))/2", "> (1 - sqrt(17/74))/2", "> 0.26")
t.conclude("failure > 0.26", name="every_learner_fails")

t.note("Little is lost. This is the exact failure at eta = 1/4, Delta = 1/52 and n = 232.")
t.let(M="Binomial(232, 27/52)")
t.let("B(k)", "Binomial(k, 13/27)")
t.define("g(k)", "P(B(k) > k/2) + P(B(k) == k/2)/2")
t.have("0.3422225 < Mean(g(M)) < 0.3422235", name="exact_failure")
