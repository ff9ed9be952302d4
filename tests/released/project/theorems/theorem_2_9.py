"""Learning any metric on N points under nasty noise takes Omega(eta/Delta^2 + N^2/Delta) examples.

The paper gives no proof. It is Corollary 2.8 at the dimension of Theorem 2.1, and so needs the
corollary's hypotheses, which the printed statement drops.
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

bound = "learns implies n >= (eta/Delta^2 + VC/Delta)/480"
by_2_8 = corollary_2_8("VC", "eta", "Delta", "delta", "n")
t.have(bound, by=by_2_8, name="corollary")

t.note("Each hypothesis that the paper drops is needed for this step, even given the other two.")
printed = ["N >= 3", "eta > 0", "Delta > 0", "eps < 1", "0 < delta < 1", "n >= 0"]
printed.append("VC == N*(N - 1)/2 - 1")  # Theorem 3.1
t.erratum(
    bound,
    by=by_2_8,
    given=[*printed, "delta < 1/342", "N >= 4"],
    where='Theorem 2.9: "any noise rate eta > 0"',
    fix="Assume 2*eta + Delta <= 1/8, as Corollary 2.8 does.",
    affects="statement",
    name="any_noise_rate",
)
t.erratum(
    bound,
    by=by_2_8,
    given=[*printed, "eps <= 1/8", "N >= 4"],
    where="Theorem 2.9, which puts no condition on delta",
    fix="Assume delta < 1/342, as Corollary 2.8 does.",
    affects="statement",
    name="any_confidence",
)
t.erratum(
    bound,
    by=by_2_8,
    given=[*printed, "eps <= 1/8", "delta < 1/342"],
    where="Theorem 2.9, which puts no condition on N",
    fix="Assume N >= 4. Three points have VC dimension 2, and Corollary 2.8 needs 3.",
    affects="statement",
    name="any_size",
)

t.have("eta/Delta^2 + VC/Delta >= (eta/Delta^2 + N^2/Delta)/9", using=vc)
t.conclude(
    "learns implies n >= (eta/Delta^2 + N^2/Delta)/4320",
    using="corollary",
    asymptotic="Omega(eta/Delta^2 + N^2/Delta)",
    name="sample_size",
)
