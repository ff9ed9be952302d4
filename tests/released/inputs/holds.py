from pacproof import Theorem
from pacproof.checks import FormsForest, metric_vc
from pacproof.classes import for_all_classes

t = Theorem("Holds", source="A draft")
t.let(x="real", n="int")
t.given("x >= 1", "n >= 1")
t.quantity(metric_vc)
t.unspecified("f(n)")

t.erratum("x^2 >= x", given=["x > 0"], where="Lemma 2", fix="Assume x >= 1.", affects="statement")
t.verify(FormsForest(lambda n: [(0, 1, j) for j in range(2, n)], N=[3, 4]))
t.verify(for_all_classes("VC(H) <= n", points=2))
t.cite("f <= 1/n", source="A book")
with t.case("x >= 2"):
    t.have("x^2 >= 2*x")
t.conclude("f <= x")
t.conclude("n + 1 == O(n)")
