"""The axioms of factorials and binomial coefficients.

Stirling's bounds: H. Robbins, "A remark on Stirling's formula", American Mathematical Monthly 62
(1955).
"""

from __future__ import annotations

from pacproof.kernel.axioms import axioms, both, either
from pacproof.logic.domain import integer, natural
from pacproof.logic.term import Term, eq, num
from pacproof.theories.counting.symbols import binomial, factorial
from pacproof.theories.elementary.symbols import PI, log


def _log_stirling(n: Term) -> Term:
    return (n + num(1, 2)) * log(n) - n + log(2 * PI) / 2


axioms(
    factorial_step=lambda n: (natural(n), eq(factorial(n + 1), (n + 1) * factorial(n))),
    stirling=lambda n: (
        both(integer(n), n >= 1),
        both(
            log(factorial(n)) > _log_stirling(n) + 1 / (12 * n + 1),
            log(factorial(n)) < _log_stirling(n) + 1 / (12 * n),
        ),
    ),
    binomial_inside=lambda n, k: (
        both(natural(k), integer(n), k <= n),
        eq(binomial(n, k), factorial(n) / (factorial(k) * factorial(n - k))),
    ),
    binomial_outside=lambda n, k: (
        both(natural(n), integer(k), either(k < 0, k > n)),
        eq(binomial(n, k), 0),
    ),
)
