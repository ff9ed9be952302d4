"""The axioms of exp, log, powers, absolute values and rounding, which are in any analysis text."""

from __future__ import annotations

from pacproof.kernel.axioms import axioms, both, either, same_order, small_order
from pacproof.kernel.integers import floor
from pacproof.logic.domain import integer
from pacproof.logic.term import TRUE, eq, ne
from pacproof.theories.elementary.symbols import absolute, exp, log, maximum, minimum

axioms(
    exp_positive=lambda x: (TRUE, exp(x) > 0),
    exp_sum=lambda x, y: (TRUE, eq(exp(x + y), exp(x) * exp(y))),
    exp_power=lambda x, y: (TRUE, eq(exp(x * y), exp(x) ** y)),
    exp_order=lambda x, y: (TRUE, same_order(x, y, exp(x), exp(y))),
    exp_tangent=lambda x, c: (TRUE, exp(x) >= exp(c) * (1 + x - c)),
    log_exp=lambda x: (TRUE, eq(log(exp(x)), x)),
    log_product=lambda x, y: (both(x > 0, y > 0), eq(log(x * y), log(x) + log(y))),
    log_power=lambda x, y: (x > 0, eq(log(x**y), y * log(x))),
    log_order=lambda x, y: (both(x > 0, y > 0), same_order(x, y, log(x), log(y))),
    log_tangent=lambda x, c: (
        both(x > 0, c > 0),
        both(log(x) <= log(c) + x / c - 1, either(eq(x, c), log(x) < log(c) + x / c - 1)),
    ),
    power_exp=lambda a, b: (a > 0, eq(a**b, exp(b * log(a)))),
    power_of_zero=lambda a, b: (both(eq(a, 0), b > 0), eq(a**b, 0)),
    power_sign=lambda a, b: (both(a >= 0, either(a > 0, b >= 0)), a**b >= 0),
    power_of_product=lambda a, b, c: (
        either(both(a > 0, b > 0), both(a >= 0, b >= 0, c > 0)),
        eq((a * b) ** c, a**c * b**c),
    ),
    power_of_power=lambda a, b, c: (
        either(a > 0, both(a >= 0, b > 0, c > 0)),
        eq((a**b) ** c, a ** (b * c)),
    ),
    power_sum=lambda a, m, n: (
        both(integer(m), integer(n), either(ne(a, 0), both(m >= 0, n >= 0))),
        eq(a ** (m + n), a**m * a**n),
    ),
    root=lambda a, k: (a >= 0, both(a ** (1 / k) >= 0, eq((a ** (1 / k)) ** small_order(k), a))),
    abs=lambda x: (
        TRUE,
        either(both(x >= 0, eq(absolute(x), x)), both(x < 0, eq(absolute(x), -x))),
    ),
    max=lambda x, y: (
        TRUE,
        either(both(x >= y, eq(maximum(x, y), x)), both(x < y, eq(maximum(x, y), y))),
    ),
    min=lambda x, y: (
        TRUE,
        either(both(x <= y, eq(minimum(x, y), x)), both(x > y, eq(minimum(x, y), y))),
    ),
    floor=lambda x: (TRUE, both(floor(x) <= x, x < floor(x) + 1)),
    integer_gap=lambda m, n: (both(integer(m), integer(n)), either(m <= n, m >= n + 1)),
)
