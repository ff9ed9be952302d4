"""Learning any metric on N points under nasty noise takes Omega(eta/Delta^2 + N^2/Delta) examples.

The paper gives no proof. It is Corollary 2.8 at the dimension of Theorem 2.1, and so needs the
corollary's hypotheses, which the printed statement drops. Its hypothesis on N only leaves out
the few smallest cases, as an Omega may.

It assumes what "shattered" and "a learner" mean, and the Berry-Esseen theorem.
"""

from pacproof import Theorem, load
from pacproof.checks import metric_vc

theorem_2_1, corollary_2_8 = load("theorem_2_1"), load("corollary_2_8")

t = Theorem("Theorem 2.9", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(N="int", eta="real", Delta="real", delta="real", n="int")
t.define(eps="2*eta + Delta")
t.given("N >= 4", "eta > 0", "Delta > 0", "eps <= 1/8", "0 < delta < 1/342", "n >= 0")
t.quantity(metric_vc)
t.share(corollary_2_8, "risk")
t.define(learns="risk(n, VC, eta, Delta) <= delta")

vc = t.have("VC >= (N - 1)*(N - 2)/2 and VC >= N^2/9", by=theorem_2_1("N"))
t.have("VC >= 3")

t.have(
    "learns implies n >= (eta/Delta^2 + VC/Delta)/480",
    by=corollary_2_8("VC", "eta", "Delta", "delta", "n"),
    name="corollary",
)
t.have("eta/Delta^2 + VC/Delta >= (eta/Delta^2 + N^2/Delta)/9", using=vc)
bound = t.conclude(
    "learns implies n >= (eta/Delta^2 + N^2/Delta)/4320",
    using="corollary",
    asymptotic="Omega(eta/Delta^2 + N^2/Delta)",
    name="sample_size",
)
t.erratum(
    "eps <= 1/8 and delta < 1/342",
    given=["eta > 0", "Delta > 0", "eps < 1", "0 < delta < 1"],
    error="The hypotheses of Corollary 2.8 are dropped",
    rank="gap",
    where="Theorem 2.9",
    printed='"any noise rate η > 0"',
    construction="The theorem puts no condition on ε or δ. It has no proof but Corollary 2.8, "
    "which has these hypotheses.",
    fix="Assume 2*eta + Delta <= 1/8 and delta < 1/342.",
    fixed=bound,
    affects="statement",
    name="any_noise_rate",
)
