"""On L shattered points of weight w, some target makes a learner err by L*w*(1 - n*w)/2 on average.

The learner is any function of its sample: says(s, j) is its label for point j on seeing the sample
s, or the probability that this label is 1. A point is missing from the n examples with probability
at least 1 - n*w, and then its label is a guess. B is at least the mean error on every target.
"""

from pacproof import Theorem, load
from pacproof.lemmas import bernoulli_inequality
from pacproof.samples import drawn, light_points, over_samples, shattered

no_evidence, one_light_point = load("no_evidence"), load("one_light_point")
paired_targets = load("paired_targets")
KINDS = "2*L + 3"

t = Theorem("The random-target argument")
t.let(n="int", L="int", T="int", w="real", eta="real", B="real")
for name in ("law(c: int, x: int)", "chance(c: int, k: int, s: int)", "says(s: int, j: int)"):
    t.let(name, "real")
for name in ("label(c: int, j: int)", "other(c: int, j: int)"):
    t.let(name, "int")
t.define("miss(c: int, s: int, j: int)", "abs(says(s, j) - label(c, j))")
t.define("error(c: int)", over_samples(KINDS, "c", "w*Sum(miss(c, s, j), (j, 1, L))"))
t.given("n >= 0", "L >= 0", "0 <= w <= 1", shattered(), light_points("eta"), drawn(KINDS))
t.given(
    "forall(forall(0 <= says(s, j) <= 1, s: int), (j, 1, L))", "forall(error(c) <= B, (c, 1, T))"
)
t.define("wrong(c: int, j: int)", over_samples(KINDS, "c", "miss(c, s, j)"))

with t.case("w < 1"):
    t.have("(1 - w)^n >= 1 - n*w", by=bernoulli_inequality(r="1 - w", m="n"))
with t.otherwise():
    t.have("(1 - w)^n >= 1 - n*w")
unseen = t.have("(1 - w)^n >= 1 - n*w")
with t.fix("c", "1 <= c <= T"):
    with t.fix("j", "1 <= j <= L"):
        t.note("Target c and the one that differs from it at j are seldom told apart.")
        t.define(b="other(c, j)")
        pair = t.have("1 <= b <= T")
        with t.fix("i", "1 <= i <= L"):
            t.have("abs(label(b, i) - label(c, i)) == Ind(i == j)")
            t.have("law(c, 2*i) == w*(1 - label(c, i)) and law(c, 2*i + 1) == w*label(c, i)")
            t.have(
                "law(b, 2*i) == w*(1 - label(b, i)) and law(b, 2*i + 1) == w*label(b, i)",
                using=pair,
            )
            alike = t.have(
                "law(c, 2*i) + law(c, 2*i + 1) == w and (i == j or (law(c, 2*i) == law(b, 2*i) and "
                "law(c, 2*i + 1) == law(b, 2*i + 1)))"
            )
        t.have("law(c, 0) == eta and law(c, 1) == eta and law(c, 2*L + 2) == 1 - 2*eta - L*w")
        t.have(
            "law(b, 0) == eta and law(b, 1) == eta and law(b, 2*L + 2) == 1 - 2*eta - L*w",
            using=pair,
        )
        silent = t.have(
            "Sum(law(c, x)*Ind(law(c, x) <= law(b, x)), (x, 0, 2*L + 2)) >= 1 - w",
            by=one_light_point("L", "j", "w", "eta", "x -> law(c, x)", "x -> law(b, x)"),
            using=alike,
        )
        t.have("label(c, j) == 0 or label(c, j) == 1")
        t.have("label(b, j) == 0 or label(b, j) == 1", using=pair)
        t.have("abs(label(b, j) - label(c, j)) == Ind(j == j)")
        t.have("label(b, j) == 1 - label(c, j)")
        with t.fix("s"):
            t.have("0 <= says(s, j) <= 1")
            opposite = t.have("0 <= miss(c, s, j) <= 1 and miss(b, s, j) == 1 - miss(c, s, j)")
            t.have("chance(b, n, s)*miss(b, s, j) == chance(b, n, s)*(1 - miss(c, s, j))")
        t.have(f"wrong(b, j) == {over_samples(KINDS, 'b', '1 - miss(c, s, j)')}")
        t.have(
            "wrong(c, j) + wrong(b, j) >= (1 - w)^n",
            by=no_evidence(KINDS, "n", "c", "b", "1 - w", "law", "chance", "s -> miss(c, s, j)"),
            using=[pair, silent, opposite],
        )
        both = t.have("w*wrong(c, j) + w*wrong(b, j) >= w*(1 - n*w)", using=unseen)
    t.define("cell(s: int, j: int)", "w*chance(c, n, s)*miss(c, s, j)")
    t.define(last="floor((2*L + 3)^n) - 1")
    each = t.calc(
        "Sum(w*wrong(c, j), (j, 1, L))",
        "== Sum(Sum(cell(s, j), (s, 0, last)), (j, 1, L))",
        "== Sum(Sum(cell(s, j), (j, 1, L)), (s, 0, last))",
        "== error(c)",
        "<= B",
    )
t.conclude(
    "B >= L*w*(1 - n*w)/2",
    by=paired_targets("T", "L", "w*(1 - n*w)", "B", "other", "(c, j) -> w*wrong(c, j)"),
    using=[both, each],
)
