"""The table of axioms. Each row takes any terms, and gives its domain and its statement.

The elementary ones are in any analysis text. Stirling's bounds: H. Robbins, "A remark on Stirling's
formula", American Mathematical Monthly 62 (1955).
"""

from __future__ import annotations

from collections.abc import Callable
from math import factorial as numeric_factorial

from pacproof.kernel.fact import Fact, mint, require
from pacproof.kernel.wellformed import is_number, is_statement
from pacproof.logic.binding import fresh, summation
from pacproof.logic.domain import integer, natural
from pacproof.logic.term import (
    INF,
    PI,
    TRUE,
    Operand,
    Phi,
    Term,
    absolute,
    add,
    binomial,
    conjunction,
    converges,
    disjunction,
    eq,
    exp,
    factorial,
    floor,
    implies,
    indicator,
    lift,
    log,
    maximum,
    minimum,
    ne,
    negation,
    num,
    sqrt,
)

Row = tuple[Term, Term]
both, either = conjunction, disjunction


def _same_order(a: Term, b: Term, fa: Term, fb: Term) -> Term:
    return either(both(a < b, fa < fb), both(eq(a, b), eq(fa, fb)), both(a > b, fa > fb))


def _order(k: Term) -> int:
    require(k.op == "num" and k.value.q == 1 and 1 <= k.value <= 64, "the order is 1 to 64")
    return int(k.value.p)


def _exp_taylor(x: Term, k: Term) -> Row:
    """The remainder after degree k has the sign of x**(k + 1)."""
    polynomial = add(1, *(x**j / numeric_factorial(j) for j in range(1, _order(k) + 1)))
    return TRUE, _same_order(x ** (k + 1), num(0), exp(x), polynomial)


def _series(body: Callable[[Term], Term], start: int, value: Term, *args: Term) -> Term:
    i = fresh("int", args)
    total = summation(i, body(i), start, INF)
    return both(converges(total), eq(total, value))


def _binomial_theorem(a: Term, b: Term, n: Term) -> Row:
    i = fresh("int", a, b, n)
    return natural(n), eq(summation(i, binomial(n, i) * a**i * b ** (n - i), 0, n), (a + b) ** n)


def _log_stirling(n: Term) -> Term:
    return (n + num(1, 2)) * log(n) - n + log(2 * PI) / 2


def density(x: Term) -> Term:
    """Of the standard normal distribution."""
    return exp(-(x**2) / 2) / sqrt(2 * PI)


AXIOMS: dict[str, Callable[..., Row]] = {
    "exp_positive": lambda x: (TRUE, exp(x) > 0),
    "exp_sum": lambda x, y: (TRUE, eq(exp(x + y), exp(x) * exp(y))),
    "exp_power": lambda x, y: (TRUE, eq(exp(x * y), exp(x) ** y)),
    "exp_order": lambda x, y: (TRUE, _same_order(x, y, exp(x), exp(y))),
    "exp_tangent": lambda x, c: (TRUE, exp(x) >= exp(c) * (1 + x - c)),
    "exp_secant": lambda x, a, b: (
        both(a <= x, x <= b),
        (b - a) * exp(x) <= (b - x) * exp(a) + (x - a) * exp(b),
    ),
    "exp_taylor": _exp_taylor,
    "exp_log": lambda x: (x > 0, eq(exp(log(x)), x)),
    "log_exp": lambda x: (TRUE, eq(log(exp(x)), x)),
    "log_product": lambda x, y: (both(x > 0, y > 0), eq(log(x * y), log(x) + log(y))),
    "log_power": lambda x, y: (x > 0, eq(log(x**y), y * log(x))),
    "log_order": lambda x, y: (both(x > 0, y > 0), _same_order(x, y, log(x), log(y))),
    "log_tangent": lambda x, c: (
        both(x > 0, c > 0),
        both(log(x) <= log(c) + x / c - 1, either(eq(x, c), log(x) < log(c) + x / c - 1)),
    ),
    "log_pade": lambda x: (x > 0, _same_order(x, num(1), log(x), 2 * (x - 1) / (x + 1))),
    "log_pade_upper": lambda x: (x > 0, log(x) <= (x - 1) * (x + 5) / (4 * x + 2)),
    "log_root": lambda x: (x > 0, _same_order(x, num(1), (x - 1) / sqrt(x), log(x))),
    "power_exp": lambda a, b: (a > 0, eq(a**b, exp(b * log(a)))),
    "power_of_zero": lambda a, b: (both(eq(a, 0), b > 0), eq(a**b, 0)),
    "power_sign": lambda a, b: (both(a >= 0, either(a > 0, b >= 0)), a**b >= 0),
    "power_of_product": lambda a, b, c: (
        either(both(a > 0, b > 0), both(a >= 0, b >= 0, c > 0)),
        eq((a * b) ** c, a**c * b**c),
    ),
    "power_of_power": lambda a, b, c: (
        either(a > 0, both(a >= 0, b > 0, c > 0)),
        eq((a**b) ** c, a ** (b * c)),
    ),
    "power_sum": lambda a, m, n: (
        both(integer(m), integer(n), either(ne(a, 0), both(m >= 0, n >= 0))),
        eq(a ** (m + n), a**m * a**n),
    ),
    "power_product": lambda a, b, n: (
        both(integer(n), either(ne(a * b, 0), n >= 0)),
        eq((a * b) ** n, a**n * b**n),
    ),
    "power_size": lambda a, n: (
        both(integer(n), either(ne(a, 0), n >= 0)),
        eq(absolute(a**n), absolute(a) ** n),
    ),
    "power_parity": lambda n: (integer(n), eq((-1) ** n, 1 - 2 * (n - 2 * floor(n / 2)))),
    "root": lambda a, k: (a >= 0, both(a ** (1 / k) >= 0, eq((a ** (1 / k)) ** _order(k), a))),
    "abs": lambda x: (
        TRUE,
        either(both(x >= 0, eq(absolute(x), x)), both(x < 0, eq(absolute(x), -x))),
    ),
    "max": lambda x, y: (
        TRUE,
        either(both(x >= y, eq(maximum(x, y), x)), both(x < y, eq(maximum(x, y), y))),
    ),
    "min": lambda x, y: (
        TRUE,
        either(both(x <= y, eq(minimum(x, y), x)), both(x > y, eq(minimum(x, y), y))),
    ),
    "floor": lambda x: (TRUE, both(floor(x) <= x, x < floor(x) + 1)),
    "integer_gap": lambda m, n: (both(integer(m), integer(n)), either(m <= n, m >= n + 1)),
    "integer_power": lambda a, n: (both(integer(a), natural(n)), eq(a**n, floor(a**n))),
    "factorial_positive": lambda n: (natural(n), factorial(n) >= 1),
    "factorial_step": lambda n: (natural(n), eq(factorial(n + 1), (n + 1) * factorial(n))),
    "factorial_order": lambda m, n: (
        both(natural(m), integer(n), m <= n),
        both(
            factorial(m) * (m + 1) ** (n - m) <= factorial(n),
            factorial(n) <= factorial(m) * n ** (n - m),
        ),
    ),
    "stirling": lambda n: (
        both(integer(n), n >= 1),
        both(
            log(factorial(n)) > _log_stirling(n) + 1 / (12 * n + 1),
            log(factorial(n)) < _log_stirling(n) + 1 / (12 * n),
        ),
    ),
    "binomial_inside": lambda n, k: (
        both(natural(k), integer(n), k <= n),
        eq(binomial(n, k), factorial(n) / (factorial(k) * factorial(n - k))),
    ),
    "binomial_outside": lambda n, k: (
        both(natural(n), integer(k), either(k < 0, k > n)),
        eq(binomial(n, k), 0),
    ),
    "binomial_sign": lambda n, k: (
        both(natural(n), integer(k)),
        both(binomial(n, k) >= 0, either(k < 0, k > n, binomial(n, k) >= 1)),
    ),
    "binomial_theorem": _binomial_theorem,
    "geometric_series": lambda x: (both(x > -1, x < 1), _series(lambda i: x**i, 0, 1 / (1 - x), x)),
    "exp_series": lambda x: (TRUE, _series(lambda i: x**i / factorial(i), 0, exp(x), x)),
    "basel": lambda: (TRUE, _series(lambda i: 1 / i**2, 1, PI**2 / 6)),
    "Phi_range": lambda x: (TRUE, both(Phi(x) > 0, Phi(x) < 1)),
    "Phi_symmetry": lambda x: (TRUE, eq(Phi(x), 1 - Phi(-x))),
    "Phi_order": lambda x, y: (TRUE, _same_order(x, y, Phi(x), Phi(y))),
    "Phi_tail": lambda x: (x <= 0, Phi(x) <= exp(-(x**2) / 2) / 2),
    "Phi_mills": lambda x: (
        x < 0,
        both(Phi(x) < density(x) / -x, Phi(x) > density(x) * -x / (1 + x**2)),
    ),
}


def axiom(name: str, *args: Operand) -> Fact:
    """``domain implies statement`` for one row of the table."""
    terms = [lift(arg) for arg in args]
    require(name in AXIOMS, f"there is no axiom {name}")
    require(all(map(is_number, terms)), "an axiom is about numbers")
    return mint(implies(*AXIOMS[name](*terms)))


def indicator_axiom(event: Term) -> Fact:
    """The indicator of `event` is 1 where it holds, and 0 elsewhere."""
    require(is_statement(event), "an event is a proposition")
    value = indicator(event)
    return mint(either(both(event, eq(value, 1)), both(negation(event), eq(value, 0))))
