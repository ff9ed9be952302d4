"""A tail of at most 2*b*exp(-s^2/a^2) gives a mean of at most a*(2 + sqrt(log(b))).

The lecture has b > e; the proof allows b = e too. It is in tail_integral, for any random variable.
This file assumes only what the worst such variable is.
"""

from pacproof import Theorem, load

t = Theorem("Lemma 2", source="Yaffee 2024, Comp 585 scribe notes on uniform convergence")
t.let(a="real", b="real")
t.given("a > 0", "b >= E")
t.unspecified("deviation(a, b)", about="the largest mean of |X - x'| for any X with such a tail")
t.unspecified("quantile(a, b, level)", about="the quantile function of the worst |X - x'|")
t.define(u="sqrt(log(b))")

with t.suppose("a > 0"):
    t.let(U="Uniform(0, 1)")
    t.define(X="abs(quantile(a, b, U))")
    worst = t.argued(
        "forall(s > 0 implies P(X > s) <= 2*b*exp(-s^2/a^2), s)"
        " and (integrable(X) implies deviation <= Mean(X))",
        why='The meaning of "deviation": it is the mean of the variable that has the largest tail '
        "which the hypothesis allows.",
        name="worst_tail",
    )
    bound = t.have(
        "deviation <= a*(1 + sqrt(log(b)))",
        by=load("tail_integral")("X", "a", "b"),
        using=worst,
        name="integral_of_the_tail",
    )
sharper = t.conclude("deviation <= a*(1 + sqrt(log(b)))", using=bound, name="sharper")
t.conclude("deviation <= a*(2 + sqrt(log(b)))", name="mean")

t.note(
    "The lecture's sum has slips: a term at index -1, i = i as a limit, and the sign of "
    "t_i^2/a^2. Later, y - exp(-y^2) is a product, and a factor 4ab is dropped for one line."
)
t.erratum(
    "(1 + u)*exp(-u^2) <= Integral(x*exp(-(x - 1)^2), (x, 1 + u, oo))",
    given=["b > E"],
    error="The sum is larger than the integral",
    where="the proof of Lemma 2",
    printed="Σᵢ (i + √log b)·exp(−(i − 1)) ≤ ∫ x·exp(−(x − 1)²) dx",
    construction="The integral is printed as starting at i + √log b. "
    "We read the exponent as −(i − 1 + u)², which makes the sum smaller, and the "
    "lower limit as 1 + u. The left side is then the first of the positive terms of the sum.",
    fix="Use no sum. Bound the tail by 1 up to a*sqrt(log(b)), and integrate it from there.",
    fixed=sharper,
    name="sum_below_integral",
)
