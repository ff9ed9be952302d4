"""Learning under nasty noise takes Omega(eta/Delta^2 + VCdim/Delta) examples.

The paper gives no proof. Theorems 2.4 and 2.6 bound one term each, but the first needs
Delta < eta/12. Elsewhere its term is at most four times the other.

It assumes what "shattered" and "a learner" mean, and the Berry-Esseen theorem.
"""

from pacproof import Theorem, load

theorem_2_4, theorem_2_6 = load("theorem_2_4"), load("theorem_2_6")

t = Theorem("Corollary 2.8", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(d="int", eta="real", Delta="real", delta="real", n="int")
t.define(eps="2*eta + Delta", both="eta/Delta^2 + d/Delta")
hypotheses = ["d >= 3", "0 < Delta < eps <= 1/8", "0 < delta < 1/342", "n >= 0"]
t.given(*hypotheses)
t.share(theorem_2_4, "failure")
t.share(theorem_2_6, "risk")

harder = t.argued(
    "risk >= failure",
    why='The meaning of "shattered": such a class has two hypotheses that agree on one query and '
    "differ on another, so its learner also faces the adversary of Theorem 2.4.",
    name="two_hypotheses",
)

dimension = t.have("risk <= delta implies n > d/(96*Delta)", by=theorem_2_6, name="dimension")

with t.case("Delta < eta/12"):
    t.let(M="Binomial(n, eps)")  # as in Theorem 2.4
    first_term = "failure <= delta implies n >= 17/74*eta/Delta^2"
    noise = t.have(first_term, by=theorem_2_4("M"), name="noise")
    t.have("risk <= delta implies both <= 480*n", using=[harder, noise, dimension])
with t.otherwise():
    t.note("The case that Theorem 2.4 does not cover.")
    smaller = t.calc("eta/Delta^2", "<= 12/Delta", "<= 4*d/Delta")
    t.have("risk <= delta implies both <= 480*n", using=[smaller, dimension])

size = t.conclude(
    "risk <= delta implies n >= (eta/Delta^2 + d/Delta)/480",
    asymptotic="Omega(eta/Delta^2 + VCdim/Delta)",
    name="sample_size",
)
t.erratum(
    "Delta < eta/12",
    given=["0 < Delta < eps <= 1/8"],
    error="Theorem 2.4 does not cover the whole range of the corollary",
    rank="gap",
    where="Corollary 2.8",
    printed='"any 0 < ε ≤ 1/8, 0 < δ < 1/342 and 0 < Δ < ε … is Ω(η/Δ² + VCdim/Δ)"',
    construction="The first term can only come from Theorem 2.4, which has this hypothesis.",
    fix="For Delta >= eta/12, eta/Delta^2 is at most 4*d/Delta, where d is the VC dimension. So "
    "Theorem 2.6 is enough there.",
    fixed=size,
    name="uncovered_case",
)
