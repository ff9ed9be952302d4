"""A class of VC dimension d labels m >= d points in at most (e*m/d)^d ways.

The induction is proved. It assumes one textbook fact about sets, the counting step, and what the
growth function means where there is no point or the dimension is 0.
"""

from itertools import combinations

from pacproof import Theorem, induction
from pacproof.classes import for_all_classes


def growth(m: int, d: int) -> int:
    """By trying the classes on m points. A member is the set of points in the bits of a number."""
    members = sorted(range(2**m), key=int.bit_count)
    too_large = [points for points in members if points.bit_count() == d + 1]

    def is_possible(size: int) -> bool:
        return any(
            all(len({h & points for h in H}) < 2 ** (d + 1) for points in too_large)
            for H in combinations(members, size)
        )

    return next(size for size in range(1, 2**m + 1) if not is_possible(size + 1))


t = Theorem("Sauer's lemma", source="Sorrell, lecture notes on VC Dimension and PAC Learnability")
t.let(m="int", d="int")
t.given("m >= 0", "d >= 0")
t.unspecified(
    "growth(m, d)",
    kind="int",
    about="the most labelings of m points by a class of VC dimension at most d",
)
t.define("subsets(m, d)", "Sum(binomial(m, i), (i, 0, d))")
t.define("bounded(k: int)", "forall(growth(k, j) <= subsets(k, j), (j, 0, d))")

t.note("The closed form, which the lecture states without proof.")
with t.suppose("1 <= d <= m"):
    t.have("subsets(m, d) <= (m/d)^d*(1 + d/m)^m")
    t.have("(1 + d/m)^m <= exp(d)")
    closed = t.have("subsets(m, d) <= (E*m/d)^d")

t.note("The lemma itself, on every class of at most four points.")
t.verify(
    for_all_classes("growth(H, m) <= Sum(binomial(m, i), (i, 0, VC(H)))", points=4),
    name="small_classes",
)

with t.fix("k", "k >= 0"):
    single = t.argued(
        "growth(0, k) <= 1 and growth(k, 0) <= 1",
        why='The meaning of "growth": no points have one labeling, and a class of VC dimension 0 '
        "has one member.",
        evidence={"k": range(5), "growth": growth},
        name="one_labeling",
    )
with t.fix("j", "j >= 0"):
    t.have("subsets(0, j) >= 1")
    t.have("growth(0, j) <= 1", using=single)
    empty = t.have("growth(0, j) <= subsets(0, j)")
first = t.have("bounded(0)", using=empty)

t.note(
    "The growth function obeys Pascal's identity as an inequality, and the bound obeys it exactly."
)
with t.fix("k", "k >= 0"):
    with t.fix("j", "j >= 1"):
        counted = t.argued(
            "growth(k + 1, j) <= growth(k, j) + growth(k, j - 1)",
            why="A textbook fact: drop the last point. The labelings that extend to it in both "
            "ways form a class whose VC dimension is smaller by 1 or more.",
            evidence={"k": range(4), "j": range(1, 4), "growth": growth},
            name="counting_step",
        )
        pascal = t.calc(
            "subsets(k, j) + subsets(k, j - 1)",
            "== subsets(k, j) + Sum(binomial(k, i - 1), (i, 1, j))",
            "== 1 + Sum(binomial(k, i), (i, 1, j)) + Sum(binomial(k, i - 1), (i, 1, j))",
            "== 1 + Sum(binomial(k, i) + binomial(k, i - 1), (i, 1, j))",
            "== 1 + Sum(binomial(k + 1, i), (i, 1, j))",
            "== subsets(k + 1, j)",
        )
    one = t.have("subsets(k + 1, 0) == 1")
    with t.suppose("bounded(k)"), t.fix("j", "0 <= j <= d"):
        with t.case("j == 0"):
            t.have("growth(k + 1, 0) <= 1", using=single)
            t.have("growth(k + 1, j) <= subsets(k + 1, j)", using=one)
        with t.otherwise():
            t.have("growth(k + 1, j) <= growth(k, j) + growth(k, j - 1)", using=counted)
            t.have("growth(k, j) <= subsets(k, j) and growth(k, j - 1) <= subsets(k, j - 1)")
            t.have("subsets(k, j) + subsets(k, j - 1) == subsets(k + 1, j)", using=pascal)
            t.have("growth(k + 1, j) <= subsets(k + 1, j)")
        later = t.have("growth(k + 1, j) <= subsets(k + 1, j)")
every = t.have("bounded(m)", by=induction("m"), using=[first, later])
bound = t.conclude("growth <= subsets(m, d)", using=every, name="binomial_sum")
t.conclude("1 <= d <= m implies growth <= (E*m/d)^d", using=[closed, bound], name="closed_form")
t.erratum(
    "subsets(m, d) <= (E*m/d)^d",
    given=["m >= d", "d >= 0"],
    error="The closed form has no value at d = 0",
    rank="edge case",
    where="Lemma 0.6",
    fix="Assume d >= 1.",
    fixed=closed,
    affects="statement",
    name="dimension_zero",
)
