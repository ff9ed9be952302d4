"""Vector contraction: L-Lipschitz maps multiply a Rademacher average by at most sqrt(2)*L.

The paper quotes this lemma without proof, and it is assumed. Here composed(L, A) is the supremum of
the Rademacher average of the values h_i(f(x_i)), over all L-Lipschitz maps h_i and all classes
whose average with one sign for each coordinate of each f(x_i) is A.
"""

from pacproof import Theorem
from pacproof.rademacher import rademacher_average

t = Theorem("Lemma 4.2", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(L="real", A="real")
t.given("L >= 0", "A >= 0")
t.unspecified(
    "composed(L, A)",
    about="the largest Rademacher average of L-Lipschitz images of a class whose average is at "
    "most A",
)

t.note(
    "The smallest case, exactly: one point, and two functions with the values (0, 0) and (a, b), "
    "which h sends to 0 and c."
)
with (
    t.fix("a", kind="real"),
    t.fix("b", kind="real"),
    t.fix("c", "abs(c) <= L*sqrt(a^2 + b^2)", kind="real"),
):
    t.define(images=rademacher_average([0], ["c"]))
    t.define(coordinates=rademacher_average([0, 0], ["a", "b"]))
    t.have("coordinates == max(abs(a), abs(b))/2")
    t.have("sqrt(a^2 + b^2) <= sqrt(2)*max(abs(a), abs(b))")
    t.calc(
        "images", "== abs(c)/2", "<= sqrt(2)*L*max(abs(a), abs(b))/2", "== sqrt(2)*L*coordinates"
    )

t.note("No smaller constant will do: take a = b = 1, and L times the norm for h.")
t.define(norms=rademacher_average([0], ["sqrt(2)"]), diagonal=rademacher_average([0, 0], [1, 1]))
t.have("L*norms == sqrt(2)*L*diagonal")

t.cite(
    "composed <= sqrt(2)*L*A",
    source="A quoted result: Maurer 2016, A vector-contraction inequality for Rademacher "
    "complexities",
    name="vector_contraction",
)
t.conclude("composed(L, A) <= sqrt(2)*L*A")
