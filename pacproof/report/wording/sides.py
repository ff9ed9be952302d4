"""Which comparison fails at a counterexample, and its two sides. No verdict depends on this."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from flint import arb, ctx, fmpq

from pacproof.kernel import Counterexample, Refused
from pacproof.kernel.counterexample import as_constants
from pacproof.kernel.enclosure import PRECISIONS, precisely
from pacproof.kernel.oracles.interval import Undefined, Unsure, Value
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.term import Term
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.symbols import SUM


class Failure(NamedTuple):
    failed: Term | None = None
    """The comparison that is false, if one can be singled out."""
    sides: tuple[str, str] | None = None
    """The values of its two sides: exact if short, else decimals that end in ``...``."""


@lru_cache(maxsize=1000)
def failure(point: Counterexample) -> Failure:
    if point.term is not None:
        return Failure()
    site, claim = point.site, point.goal.claim
    with suppress(Refused, Unsure, Undefined, StopIteration):
        while claim.op in (ops.AND, ops.IMPLIES):
            candidates = claim.args if claim.op is ops.AND else claim.args[1:]
            claim = next(arg for arg in candidates if site.status(arg) is False)
        if claim.op is ops.REL:
            last, plain = PRECISIONS[-1], as_constants(claim, site.model.constants)
            return Failure(
                claim, precisely(lambda: both_sides(site.point(), plain, ctx.prec < last))
            )
    return Failure()


def both_sides(point: Point, comparison: Term, insist: bool) -> tuple[str, str]:
    """Both values, with enough digits to tell them apart, as far as those are certain."""
    left, right = (point.number(side) for side in comparison.args)
    gap = arb(left - right)
    if gap.contains(0):
        if insist and not gap.is_zero() and not comparison.ops & {INTEGRAL, SUM, MEAN}:
            raise Unsure("more digits may tell them apart")
        digits = 6
    else:
        spread = (abs(arb(left)) + abs(arb(right))) / abs(gap)
        digits = max(6, 3 + int(float(spread.log()) / 2.3)) if spread > 0 else 6
    return _shown(left, digits), _shown(right, digits)


def _shown(value: Value, digits: int) -> str:
    if not isinstance(value, arb) and value.height_bits() <= 40:
        return str(value)
    with ctx.workprec(4 * digits + 64):
        ball = arb(value)
        if ball.contains(0) and abs(ball) < fmpq(1, 1000):
            return "0.000..."
        # The enclosure of a slow series may be wide, and its midpoint far from the truth.
        digits = min(digits, (ball.rel_accuracy_bits() - 1) * 3 // 10)
        if digits < 1:
            raise Unsure("no digit is certain")
        text = ball.mid().str(digits, radius=False, more=True)
    mantissa, marker, exponent = text.partition("e")
    return f"{mantissa}...{marker}{exponent}"
