"""Means exceed sample means by at most 2*R_S(G)/n + 3*sqrt(log(4/delta)/(2*n)), for G into [0, 1].

The paper quotes this lemma without proof, and it is assumed. Take the largest amount by which a
mean in G exceeds its sample mean, less 2*R_S(G)/n. Here excess(n, delta) is the least number that
this stays within with probability 1 - delta/2, whatever the class and the distribution.
"""

from pacproof import Theorem, step
from pacproof.lemmas import hoeffding_lower

t = Theorem("Lemma 4.3", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(n="int", delta="real")
t.given("n >= 1", "0 < delta < 1")
t.define(margin="3*sqrt(log(4/delta)/(2*n))")
t.unspecified("excess(n, delta)", about="the least last term for which Lemma 4.3 holds")

t.note("The paper's g(z_i) should read g(z_j). It allows any delta > 0, and uses only delta < 1.")
t.note("For one function with values 0 and 1, R_S(G) is 0 and the lemma is Hoeffding's bound.")
with t.fix("p", "0 <= p <= 1", kind="real"):
    t.let(S="Binomial(n, p)")
    t.calc(
        "P(S <= (p - margin)*n)",
        step("<= exp(-2*n*margin^2)", by=hoeffding_lower("S", t="margin")),
        "== exp(-9*log(4/delta))",
        "<= delta/2",
    )

t.cite(
    "excess <= margin",
    source="A quoted result: the Rademacher bound, which Zhao 2025 states without proof as Lemma "
    "4.3",
    name="rademacher_bound",
)
t.conclude("excess(n, delta) <= 3*sqrt(log(4/delta)/(2*n))")
