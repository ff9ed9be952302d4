"""Sampled curves as inline SVG. The style sheet gives the colours."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby, pairwise

from pacproof.logic.term import is_integer
from pacproof.report.site.curves import Curves, CurveSample

_WIDTH, _HEIGHT = 420, 240
_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 402, 10, 216


@dataclass(frozen=True)
class _Axis:
    low: float
    high: float
    start: float
    end: float
    logarithmic: bool = False

    def __call__(self, value: float) -> float:
        value = math.log10(value) if self.logarithmic else value
        share = min(50.0, max(-50.0, (value - self.low) / (self.high - self.low)))
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self, whole: bool = False) -> Iterator[tuple[float, str]]:
        rough = (self.high - self.low) / 6
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * k for k in (1, 2, 5, 10, 20) if unit * k >= rough)
        step = max(step, 1) if whole or self.logarithmic else step
        for k in range(math.ceil(self.low / step), math.floor(self.high / step) + 1):
            value = 10.0 ** (k * step) if self.logarithmic else k * step
            yield self(value), f"{value:.6g}".replace("e+", "e").replace("-", "−")


def is_logarithmic(curves: Curves) -> bool:
    heights = _heights(curves)
    return min(heights) > 0 and max(heights) > 300 * min(heights)


def chart(curves: Curves, label: str) -> str:
    body = _lines(curves) if curves.variable is not None else _number_line(curves)
    height = _HEIGHT if curves.variable is not None else 64
    return (
        f'<svg class="chart" viewBox="0 0 {_WIDTH} {height}" role="img" '
        f'aria-label="{escape(label)}">{"".join(body)}</svg>'
    )


def _heights(curves: Curves) -> list[float]:
    """What the scale must fit. Values at excluded points may run off it."""
    samples = [s for s in curves.samples if s.allowed]
    samples = samples if len(samples) > 2 else [*curves.samples, *filter(None, [curves.through])]
    return [y for s in samples for y in (s.left, s.right) if y is not None]


def _padded(values: Sequence[float], share: float) -> tuple[float, float]:
    low, high = min(values), max(values)
    pad = max((high - low) * share, max(abs(low), abs(high)) * 1e-4) or 1.0
    return low - pad, high + pad


def _lines(curves: Curves) -> Iterator[str]:
    samples, logarithmic = curves.samples, is_logarithmic(curves)
    whole = curves.variable is not None and is_integer(curves.variable)
    heights = [math.log10(y) if logarithmic else y for y in _heights(curves)]
    x = _Axis(*_padded([s.x for s in samples], 0.015), _LEFT, _RIGHT)
    y = _Axis(*_padded(heights, 0.08), _BOTTOM, _TOP, logarithmic)
    yield from _bands(samples, x, "excluded", lambda s: not s.allowed)
    yield from _bands(samples, x, "failing", lambda s: s.fails)
    for at, text in y.ticks():
        yield f'<path class="grid" d="M{_LEFT} {at}H{_RIGHT}"/>'
        yield f'<text x="{_LEFT - 6}" y="{at + 4}" text-anchor="end">{text}</text>'
    yield from _abscissa(x, _BOTTOM, whole)
    # An inner svg clips what leaves the frame.
    frame = f"0 {_TOP} {_WIDTH} {_BOTTOM - _TOP}"
    yield f'<svg y="{_TOP}" width="{_WIDTH}" height="{_BOTTOM - _TOP}" viewBox="{frame}">'
    for side in ("left", "right"):
        path, pen = "", "M"
        for sample in samples:
            height = getattr(sample, side)
            if height is None or (logarithmic and height <= 0):
                pen = "M"
                continue
            path, pen = f"{path}{pen}{x(sample.x)} {y(height)}", "L"
            if whole and len(samples) <= 40:
                yield f'<circle class="dot {side}" cx="{x(sample.x)}" cy="{y(height)}" r="2.2"/>'
        yield f'<path class="curve {side}" d="{path}"/>'
    yield "</svg>"
    if (through := curves.through) and through.left is not None and through.right is not None:
        yield f'<path class="through" d="M{x(through.x)} {_TOP}V{_BOTTOM}"/>'
        yield _mark("right", x(through.x), y(through.right))
        yield _mark("left", x(through.x), y(through.left))


def _number_line(curves: Curves) -> Iterator[str]:
    left, right = _heights(curves)
    x = _Axis(*_padded([left, right], 0.6), 24, _RIGHT)
    yield from _abscissa(x, 30, whole=False)
    yield _mark("right", x(right), 30)
    yield _mark("left", x(left), 30)


def _mark(side: str, x: float, y: float) -> str:
    # Of two sizes, so that both show where they coincide.
    return f'<circle class="mark {side}" cx="{x}" cy="{y}" r="{4.5 if side == "left" else 6.5}"/>'


def _abscissa(x: _Axis, level: float, whole: bool) -> Iterator[str]:
    yield f'<path class="axis" d="M{x.start} {level}H{x.end}"/>'
    for at, text in x.ticks(whole):
        yield f'<path class="axis" d="M{at} {level}v4"/>'
        yield f'<text x="{at}" y="{level + 19}" text-anchor="middle">{text}</text>'


def _bands(
    samples: Sequence[CurveSample], x: _Axis, kind: str, inside: Callable[[CurveSample], bool]
) -> Iterator[str]:
    at = [x(sample.x) for sample in samples]
    edges = [x.start, *((a + b) / 2 for a, b in pairwise(at)), x.end]
    for wanted, run in groupby(range(len(samples)), lambda n: inside(samples[n])):
        if wanted:
            numbers = list(run)
            start, end = edges[numbers[0]], edges[numbers[-1] + 1]
            yield f'<path class="{kind}" d="M{start:.1f} {_TOP}H{end:.1f}V{_BOTTOM}H{start:.1f}z"/>'
