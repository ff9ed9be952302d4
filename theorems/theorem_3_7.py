"""Under nasty noise, lp needs O((B + log(1/delta))/Delta^2) examples, with B from Theorem 3.2.

It assumes what Theorems 3.2 and 3.5 do: the meanings of their words, textbook facts, and the
results that the paper only quotes.
"""

from pacproof import Theorem, load
from pacproof.checks import lp_vc

theorem_3_2, theorem_3_5 = load("theorem_3_2"), load("theorem_3_5")

t = Theorem("Theorem 3.7", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(n="int", N="int", d="int", p="int", B="real", eta="real", Delta="real", delta="real")
t.define(eps="2*eta + Delta", even="p == 2*floor(p/2)")
t.given("n >= 1", "N >= 3", "d >= 1", "p >= 1", "eta > 0", "Delta > 0")
t.given("eps < 1", "0 < delta < 1")  # Definition 1.2
t.let(M="Binomial(n, eta)")
t.quantity(lp_vc)
t.share(theorem_3_5, "c", "failure")
t.define(v="max(VCp, 1)", learns="failure(n, v, eta, Delta) <= delta")
t.define("enough(b)", "32*c/Delta^2*(b + log(1/delta))")
t.given(
    "B >= N^2"
    " or (even and B >= 5/4*N*d*log2(32*p))"
    " or B >= 5/4*N*d*log2(32*p*N)"
    " or B >= 5/4*N*d*(2*d + log2(32*p))"
)

t.note(
    "The paper gives no proof. Put any bound B of Theorem 3.2, even the least, into Theorem 3.5. "
    "As there, p is a positive integer, and the constants depend on p, and in the last case on d."
)
general = t.have(
    "c >= 1 and (n >= enough(v) implies learns)",
    by=theorem_3_5("M", "n", "v", "eta", "Delta", "delta"),
)
t.have("v <= B", by=theorem_3_2("N", "d", "p", "B", "eps", "delta"))
t.have("enough(v) <= enough(B)", using=general)
t.conclude(
    "n >= 32*c/Delta^2*(B + log(1/delta)) implies learns",
    using=general,
    asymptotic="O((B + log(1/delta))/Delta^2)",
    name="sample_size",
)
