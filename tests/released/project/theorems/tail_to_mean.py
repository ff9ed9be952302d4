"""A tail of at most 2*b*exp(-s^2/a^2) gives a mean of at most a*(2 + sqrt(log(b))).

Here deviation(a, b) is the supremum of the mean of |X - x'| over all X with such a tail. The
lecture has b > e; the proof allows b = e too.
"""

from pacproof import Theorem

t = Theorem("Lemma 2", source="Yaffee 2024, Comp 585 scribe notes on uniform convergence")
t.let(a="real", b="real")
t.given("a > 0", "b >= E")
t.unspecified("deviation(a, b)")
t.define(u="sqrt(log(b))")

t.note(
    "The lecture's sum has slips: a term at index -1, i = i as a limit, and the sign of "
    "t_i^2/a^2. Its exponent is read here as -(i - 1 + u)^2, and the integral as from 1 + u. "
    "Later, y - exp(-y^2) is a product, and a factor 4ab is dropped for one line."
)
t.erratum(
    "(1 + u)*exp(-u^2) <= Integral(x*exp(-(x - 1)^2), (x, 1 + u, oo))",
    given=["b > E"],
    where="the proof of Lemma 2: the sum over i is at most the integral",
    fix="The first of its positive terms, shown here, is already too large. Split the integral "
    "of the tail at a*sqrt(log(b)), with no sum.",
    name="sum_below_integral",
)

t.note("Measure the deviation in units of a, and bound its tail by 1 up to u.")
t.have("log(b) >= 1")
t.have("u >= 1")
layers = t.argued(
    "deviation <= a*(u + 2*b*Integral(exp(-y^2), (y, u, oo)))",
    why="The mean of |X - x'|/a is the integral of its tail, which is at most 1 everywhere and, "
    "by the hypothesis, at most 2*b*exp(-y^2) at every y.",
    name="integral_of_the_tail",
)
rest = t.calc(
    "Integral(exp(-y^2), (y, u, oo))",
    "<= Integral(y*exp(-y^2), (y, u, oo))",
    "== exp(-u^2)/2",
    "== 1/(2*b)",
)
t.conclude("deviation <= a*(1 + sqrt(log(b)))", using=[layers, rest], name="sharper")
t.conclude("deviation <= a*(2 + sqrt(log(b)))", name="mean")
