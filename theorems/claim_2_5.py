"""A binomial variable lies a standard deviation beyond its mean with probability above 1/19.

The paper only quotes it. It is proved here from the Berry-Esseen theorem, which is assumed.
"""

from pacproof import Theorem, step
from pacproof.lemmas import berry_esseen

t = Theorem("Claim 2.5", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(N="int", p="real", S="Binomial(N, p)")
t.define(q="1 - p", sigma="sqrt(N*p*q)", s="sqrt(N*p*q - 1)")
t.define(error="0.4748*(p^2 + q^2)/sigma")
t.given("0 < p < 1", "N > 37/(p*q)")

t.note("The paper gives no proof. The variance is above 37, so S is nearly normal.")
t.have("Phi(-1) - error > 1/19")

t.note("Rounding down only widens the upper tail.")
t.have("floor(N*p) + floor(s) <= N*p + sigma")
t.calc(
    "P(S >= floor(N*p) + floor(s))",
    step(">= Phi(-1) - error", by=berry_esseen("S", x="N*p + sigma")),
    "> 1/19",
)

t.note("S is an integer, so the lower tail holds every value below N*p - sigma.")
t.have("ceil(N*p) - ceil(s) + 1 > N*p - sigma")
t.calc(
    "P(S <= ceil(N*p) - ceil(s))",
    step(">= Phi(-1) - error", by=berry_esseen("S", x="N*p - sigma")),
    "> 1/19",
)

t.conclude("P(S >= floor(N*p) + floor(s)) > 1/19 and P(S <= ceil(N*p) - ceil(s)) > 1/19")
