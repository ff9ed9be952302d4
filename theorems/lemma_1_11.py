"""The sample complexity of PAC learning is the VC dimension over eps, up to logarithms.

Classes of one dimension differ, so the lemma is about the greatest and the least sample complexity
among the classes of VC dimension D. B is whatever bound on D another theorem has proved. Both
bounds are assumed, as the paper only quotes them.
"""

from pacproof import Theorem

t = Theorem("Lemma 1.11", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(D="int", B="real", eps="real", delta="real")
t.given("0 < eps < 1", "0 < delta < 1")
t.unspecified("most(D, eps, delta)", about="the most examples that a class of dimension D needs")
t.unspecified(
    "fewest(D, eps, delta)", about="the fewest examples that a class of dimension D needs"
)
t.unspecified("C", "c", about="universal")
t.define(polylog="1 + log(1/eps) + log(1/delta)")

t.note(
    "The paper writes |S| for the number of labels. It uses only the case of two labels, stated "
    "here, in which the Natarajan dimension is the VC dimension."
)
upper = t.cite(
    "C > 0 and most <= C*max(D, 1)/eps*polylog",
    source="A quoted result: the upper bound of Blumer, Ehrenfeucht, Haussler and Warmuth, "
    "Learnability and the Vapnik-Chervonenkis dimension (1989)",
    name="upper",
)
t.note(
    "The paper states the lower bound with a polylog and with no conditions. The known one has no "
    "polylog, leaves out D = 1, and needs eps and delta to be small."
)
lower = t.cite(
    "c > 0 and (D >= 2 and eps <= 1/8 and delta <= 1/100 implies fewest >= c*D/eps)",
    source="A quoted result: the lower bound of Ehrenfeucht, Haussler, Kearns and Valiant, A "
    "general lower bound on the number of examples needed for learning (1989)",
    name="lower",
)

t.conclude("C > 0 and c > 0", using=[upper, lower], name="constants")
t.have("log(1/eps) > 0 and log(1/delta) > 0")
t.conclude(
    "max(D, 1) <= B implies most <= C*B/eps*polylog",
    using=upper,
    asymptotic="O(B/eps*polylog(1/eps, 1/delta))",
    name="enough",
)
needed = t.conclude(
    "1 < B <= D and eps <= 1/8 and delta <= 1/100 implies fewest >= c*B/eps",
    using=lower,
    asymptotic="Omega(B/eps)",
    name="needed",
)
t.erratum(
    "(D + log(1/delta))/eps = Omega(D/eps*log(1/delta))",
    given=["D >= 2", "0 < eps <= 1/8", "0 < delta <= 1/100"],
    error="The lower bounds cannot have a polylog that grows",
    rank="typo",
    where="Lemma 1.11, and so Theorems 2.1 and 2.2",
    printed="n(ε, δ) = Ω(Ndim(H)/ε · polylog(1/ε, 1/δ))",
    construction="Some learner needs only O((D + log(1/delta))/eps) examples, where D is the VC "
    "dimension (Hanneke, The optimal sample complexity of PAC learning, 2016). The lower bound "
    "cannot exceed that. We take log(1/delta) for the polylog.",
    fix="Leave the polylog out of each Ω, or say that it may be a constant.",
    fixed=needed,
    affects="statement",
    name="polylog",
)
