"""If a point's label is hidden too, some target makes a learner fail with probability 1/7.

The setting is that of random_target, with a sample that is too small to show more than a quarter of
the L points. Point 0 has the weight 2*eta and the true label y, which the sample does not depend
on. The learner fails if it errs by eps, as it does if it mislabels that point and an eighth of the
L.
"""

from pacproof import Theorem, load
from pacproof.samples import drawn, light_points, over_samples, shattered

KINDS = "2*L + 3"

t = Theorem("The random-target argument with a hidden label")
t.let(n="int", L="int", T="int", w="real", eta="real", eps="real", R="real")
for name in ("law(c: int, x: int)", "chance(c: int, k: int, s: int)"):
    t.let(name, "real")
for name in ("says(s: int, j: int)", "label(c: int, j: int)", "other(c: int, j: int)"):
    t.let(name, "int")
t.define("light(c: int, s: int)", "w*Sum(abs(says(s, j) - label(c, j)), (j, 1, L))")
t.define("fails(c: int, y, s: int)", "Ind(light(c, s) + 2*eta*abs(says(s, 0) - y) >= eps)")
t.define("failure(c: int, y)", over_samples(KINDS, "c", "fails(c, y, s)"))
t.define("total(c: int)", over_samples(KINDS, "c", "1"))
t.given("n >= 0", "L >= 0", "0 <= w <= 1", "n*w <= 1/4", "eta >= 0", "eps <= 2*eta + L*w/8")
t.given(shattered(), light_points("eta"), drawn(KINDS), "forall(total(c) == 1, (c, 1, T))")
t.given("forall(forall(0 <= says(s, j) <= 1, s: int), (j, 0, L))")
t.given("forall(failure(c, 0) <= R and failure(c, 1) <= R, (c, 1, T))")
t.define("error(c: int)", over_samples(KINDS, "c", "light(c, s)"))

t.note("One of the two values of y is guessed wrongly, so the error on the L is seldom large.")
with t.fix("c", "1 <= c <= T"):
    with t.fix("s"):
        with t.fix("j", "1 <= j <= L"):
            t.have("0 <= says(s, j) <= 1 and (label(c, j) == 0 or label(c, j) == 1)")
            one = t.have("w*abs(says(s, j) - label(c, j)) <= w")
        t.have("light(c, s) <= L*w", using=one)
        t.have("0 <= says(s, 0) <= 1")
        t.have("says(s, 0) == 0 or says(s, 0) == 1")
        t.define(bound="L*w*(1 + 7*fails(c, 0, s) + 7*fails(c, 1, s))/8")
        t.have("light(c, s) <= bound")
        t.have("chance(c, n, s) >= 0")
        t.have("chance(c, n, s)*light(c, s) <= chance(c, n, s)*bound")
    t.have("error(c) <= L*w*(total(c) + 7*failure(c, 0) + 7*failure(c, 1))/8")
    t.have("total(c) == 1 and failure(c, 0) <= R and failure(c, 1) <= R")
    small = t.have("error(c) <= L*w*(1 + 14*R)/8")
t.have(
    "L*w*(1 + 14*R)/8 >= L*w*(1 - n*w)/2",
    by=load("random_target")(
        "n", "L", "T", "w", "eta", "L*w*(1 + 14*R)/8", "law", "chance", "says", "label", "other"
    ),
    using=small,
)
t.conclude("L*w > 0 implies R >= 1/7")
