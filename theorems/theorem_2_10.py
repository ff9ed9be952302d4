"""Learning lp distances under nasty noise takes Omega(eta/Delta^2 + min(N*d, N^2)/Delta) examples.

The paper gives no proof. It is Corollary 2.8 at the dimension of Theorem 2.2, as repaired, and so
needs the corollary's hypotheses, which the printed statement drops. Its hypothesis on N only leaves
out the few smallest cases, as an Omega may.

It assumes what "shattered" and "a learner" mean, and the Berry-Esseen theorem.
"""

from pacproof import Theorem, load
from pacproof.checks import lp_vc

theorem_2_2, corollary_2_8 = load("theorem_2_2"), load("corollary_2_8")

t = Theorem("Theorem 2.10", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(N="int", d="int", p="real", eta="real", Delta="real", delta="real", n="int")
t.define(eps="2*eta + Delta", size="N*min(d, N)")
t.given("N >= 3", "d >= 1", "p > 0", "size > 18")
t.given("eta > 0", "Delta > 0", "eps <= 1/8", "0 < delta < 1/342", "n >= 0")
t.quantity(lp_vc)
t.share(corollary_2_8, "risk")
t.define(learns="risk(n, VCp, eta, Delta) <= delta")

vc = t.have("VCp >= size/9", by=theorem_2_2("N", "d", "p"))
t.have("VCp >= 3")

t.have(
    "learns implies n >= (eta/Delta^2 + VCp/Delta)/480",
    by=corollary_2_8("VCp", "eta", "Delta", "delta", "n"),
    name="corollary",
)
t.have("eta/Delta^2 + VCp/Delta >= (eta/Delta^2 + size/Delta)/9", using=vc)
bound = t.conclude(
    "learns implies n >= (eta/Delta^2 + size/Delta)/4320",
    using="corollary",
    asymptotic="Omega(eta/Delta^2 + min(N*d, N^2)/Delta)",
    name="sample_size",
)
t.erratum(
    "eps <= 1/8 and delta < 1/342",
    given=["eta > 0", "Delta > 0", "eps < 1", "0 < delta < 1"],
    error="The hypotheses of Corollary 2.8 are dropped",
    rank="gap",
    where="Theorem 2.10",
    printed='"any noise rate η > 0"',
    construction="The theorem puts no condition on ε or δ. It has no proof but Corollary 2.8, "
    "which has these hypotheses.",
    fix="Assume 2*eta + Delta <= 1/8 and delta < 1/342.",
    fixed=bound,
    affects="statement",
    name="any_noise_rate",
)
