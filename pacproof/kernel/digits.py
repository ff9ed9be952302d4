"""The two sides of a comparison, for the reader. No verdict depends on this."""

from __future__ import annotations

from flint import arb, ctx, fmpq

from pacproof.kernel.oracles.interval import Unsure, Value
from pacproof.kernel.oracles.point import Point
from pacproof.logic.term import Term


def both_sides(point: Point, comparison: Term, insist: bool) -> tuple[str, str]:
    """Both values, with enough digits to tell them apart, as far as those are certain."""
    left, right = (point.number(side) for side in comparison.args)
    gap = arb(left - right)
    if gap.contains(0):
        if insist and not gap.is_zero() and not comparison.ops & {"integral", "sum", "mean"}:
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
