"""Learning lp distances under nasty noise takes Omega(eta/Delta^2 + min(N*d, N^2)/Delta) examples.

The paper gives no proof. It is Corollary 2.8 at the dimension of Theorem 2.2, as repaired, and so
needs the corollary's hypotheses, which the printed statement drops.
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

bound = "learns implies n >= (eta/Delta^2 + VCp/Delta)/480"
by_2_8 = corollary_2_8("VCp", "eta", "Delta", "delta", "n")
t.have(bound, by=by_2_8, name="corollary")

t.note("Each hypothesis that the paper drops is needed for this step, even given the other two.")
printed = ["N >= 3", "d >= 1", "p > 0"]
printed += ["eta > 0", "Delta > 0", "eps < 1", "0 < delta < 1", "n >= 0"]
printed.append("size/9 <= VCp <= N*(N - 1)/2 - 1")  # Theorems 2.2 and 3.1
t.erratum(
    bound,
    by=by_2_8,
    given=[*printed, "delta < 1/342", "size > 18"],
    where='Theorem 2.10: "any noise rate eta > 0"',
    fix="Assume 2*eta + Delta <= 1/8, as Corollary 2.8 does.",
    affects="statement",
    name="any_noise_rate",
)
t.erratum(
    bound,
    by=by_2_8,
    given=[*printed, "eps <= 1/8", "size > 18"],
    where="Theorem 2.10, which puts no condition on delta",
    fix="Assume delta < 1/342, as Corollary 2.8 does.",
    affects="statement",
    name="any_confidence",
)
t.erratum(
    bound,
    by=by_2_8,
    given=[*printed, "eps <= 1/8", "delta < 1/342"],
    where="Theorem 2.10, which puts no condition on N",
    fix="Assume N*min(d, N) > 18, so that Theorem 2.2 gives the dimension 3 of Corollary 2.8.",
    affects="statement",
    name="any_size",
)

t.have("eta/Delta^2 + VCp/Delta >= (eta/Delta^2 + size/Delta)/9", using=vc)
t.conclude(
    "learns implies n >= (eta/Delta^2 + size/Delta)/4320",
    using="corollary",
    asymptotic="Omega(eta/Delta^2 + min(N*d, N^2)/Delta)",
    name="sample_size",
)
