"""Under nasty noise, O((N^2 + log(1/delta))/Delta^2) examples suffice for any distance.

It assumes what Theorems 3.1 and 3.5 do: the meanings of their words, that a graph with as many
edges as vertices has a cycle, and Theorem 1.9, which the paper only quotes.
"""

from pacproof import Theorem, load
from pacproof.checks import metric_vc

theorem_3_1, theorem_3_5 = load("theorem_3_1"), load("theorem_3_5")

t = Theorem("Theorem 3.6", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(n="int", N="int", eta="real", Delta="real", delta="real")
t.given("n >= 1", "N >= 3", "eta > 0", "Delta > 0")
t.given("2*eta + Delta < 1", "0 < delta < 1")  # Definition 1.2
t.let(M="Binomial(n, eta)")
t.quantity(metric_vc)
t.share(theorem_3_5, "c", "failure")
t.define("enough(v)", "32*c/Delta^2*(v + log(1/delta))")
t.define(learns="failure(n, VC, eta, Delta) <= delta")

t.note("The paper gives no proof. Put the VC dimension of Theorem 3.1 into Theorem 3.5.")
t.have("VC == N*(N - 1)/2 - 1", by=theorem_3_1)
dimension = t.have("1 <= VC <= N^2/2")
general = t.have(
    "c >= 1 and (n >= enough(VC) implies learns)",
    by=theorem_3_5("M", "n", "VC", "eta", "Delta", "delta"),
)
t.have("enough(VC) <= enough(N^2/2)", using=[dimension, general])
t.conclude(
    "n >= 32*c/Delta^2*(N^2/2 + log(1/delta)) implies learns",
    asymptotic="O((N^2 + log(1/delta))/Delta^2)",
    name="sample_size",
)
