"""The sample complexity of PAC learning is the VC dimension over eps, up to logarithms.

Classes of one dimension differ, so the lemma is about two quantities: among the classes of VC
dimension D, most(D, eps, delta) is the greatest sample complexity and fewest(D, eps, delta) the
least. B is whatever bound on D another theorem has proved.
"""

from pacproof import Theorem

t = Theorem("Lemma 1.11", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(D="int", B="real", eps="real", delta="real")
t.given("0 < eps < 1", "0 < delta < 1")
t.unspecified("most(D, eps, delta)", "fewest(D, eps, delta)", "C", "c")
t.define(polylog="1 + log(1/eps) + log(1/delta)")

t.note(
    "The paper writes |S| for the number of labels. It uses only the case of two labels, stated "
    "here, in which the Natarajan dimension is the VC dimension."
)
upper = t.cite(
    "C > 0 and most <= C*max(D, 1)/eps*polylog",
    source="Zhao 2025, Lemma 1.11, which is stated there without proof: the upper bound",
    name="upper",
)
t.note(
    "In the lower bound the polylog must be read as a constant, and D = 1 left out: one example "
    "tells a hypothesis from its negation. Nor can eps or delta be near 1."
)
lower = t.cite(
    "c > 0 and (D >= 2 and eps <= 1/8 and delta <= 1/100 implies fewest >= c*D/eps)",
    source="Zhao 2025, Lemma 1.11, which is stated there without proof: the lower bound",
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
t.conclude(
    "1 < B <= D and eps <= 1/8 and delta <= 1/100 implies fewest >= c*B/eps",
    using=lower,
    asymptotic="Omega(B/eps)",
    name="needed",
)
