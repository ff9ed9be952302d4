"""A class of VC dimension d labels m >= d points in at most (e*m/d)^d ways.

Here growth(m, d) is the most labelings of m points by a class of VC dimension at most d.
"""

from pacproof import Theorem
from pacproof.classes import for_all_classes

t = Theorem("Sauer's lemma", source="Sorrell, lecture notes on VC Dimension and PAC Learnability")
t.let(m="int", d="int")
t.given("m >= 0", "d >= 0")
t.unspecified("growth(m, d)", kind="int")
t.define("subsets(m, d)", "Sum(binomial(m, i), (i, 0, d))")

t.note("The closed form, which the lecture states without proof.")
t.erratum(
    "subsets(m, d) <= (E*m/d)^d",
    given=["m >= d", "d >= 0"],
    where="Lemma 0.6: the closed form, for m >= d",
    fix="Assume d >= 1, or read the right side as 1 at d = 0.",
    affects="statement",
    name="dimension_zero",
)
with t.suppose("1 <= d <= m"):
    closed = t.have("subsets(m, d) <= (E*m/d)^d")

t.note("The bound is 1 in the base cases, and Pascal's identity gives its recurrence.")
t.define(starts="subsets(0, d) >= 1 and subsets(m, 0) == 1")
t.define(recurs="m == 0 or d == 0 or subsets(m - 1, d) + subsets(m - 1, d - 1) == subsets(m, d)")
base = t.have("starts")
with t.suppose("m >= 1 and d >= 1"):
    pascal = t.calc(
        "subsets(m - 1, d) + subsets(m - 1, d - 1)",
        "== subsets(m - 1, d) + Sum(binomial(m - 1, i - 1), (i, 1, d))",
        "== 1 + Sum(binomial(m - 1, i), (i, 1, d)) + Sum(binomial(m - 1, i - 1), (i, 1, d))",
        "== 1 + Sum(binomial(m - 1, i) + binomial(m - 1, i - 1), (i, 1, d))",
        "== 1 + Sum(binomial(m, i), (i, 1, d))",
        "== subsets(m, d)",
    )
recurrence = t.have("recurs", using=pascal)

t.note("The growth function obeys the same recurrence, as an inequality.")
small = for_all_classes("growth(H, m) <= Sum(binomial(m, i), (i, 0, VC(H)))", points=4)
with t.suppose("starts and recurs"):
    counted = t.argued(
        "growth <= subsets(m, d)",
        why="Drop the last point. The labelings that extend to it in both ways form a class of VC "
        "dimension at most d - 1, so growth(m, d) <= growth(m - 1, d) + growth(m - 1, d - 1). With "
        "no points, or with d = 0, there is one labeling. Induct on m + d, over all classes.",
        evidence=small,
        name="induction_over_classes",
    )
bound = t.conclude(
    "growth <= subsets(m, d)", using=[counted, base, recurrence], name="binomial_sum"
)
t.conclude("1 <= d <= m implies growth <= (E*m/d)^d", using=[closed, bound], name="closed_form")
