"""The geometry of a plot of sampled curves."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from pacproof.logic.term import is_integer
from pacproof.proofs.model.results import StepResult
from pacproof.report.site.curves import Curves, CurveSample, curves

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


class _Trace(NamedTuple):
    """One side of the comparison."""

    side: str
    path: str
    dots: list[tuple[float, float]]


@dataclass(frozen=True)
class Plot:
    """In the coordinates of its SVG. With nothing to vary, it has only an abscissa and marks."""

    curves: Curves
    x: _Axis
    level: float
    """The height of the abscissa."""
    marks: Sequence[tuple[str, float, float]]
    """Each side at the counterexample."""
    y: _Axis | None = None
    whole: bool = False
    """Whether the variable is an integer."""
    bands: Sequence[tuple[str, float, float]] = ()
    traces: Sequence[_Trace] = ()


def plot(result: StepResult) -> Plot | None:
    """None unless the step is refuted at a comparison that can be drawn."""
    if (found := curves(result)) is None:
        return None
    return _number_line(found) if found.variable is None else _lines(found)


def _heights(curves: Curves) -> list[float]:
    """What the scale must fit. Values at excluded points may run off it."""
    samples = [s for s in curves.samples if s.allowed]
    samples = samples if len(samples) > 2 else [*curves.samples, *filter(None, [curves.through])]
    return [y for s in samples for y in (s.left, s.right) if y is not None]


def _padded(values: Sequence[float], share: float) -> tuple[float, float]:
    low, high = min(values), max(values)
    pad = max((high - low) * share, max(abs(low), abs(high)) * 1e-4) or 1.0
    return low - pad, high + pad


def _lines(curves: Curves) -> Plot:
    samples, heights = curves.samples, _heights(curves)
    logarithmic = min(heights) > 0 and max(heights) > 300 * min(heights)
    whole = curves.variable is not None and is_integer(curves.variable)
    heights = [math.log10(y) if logarithmic else y for y in heights]
    x = _Axis(*_padded([s.x for s in samples], 0.015), _LEFT, _RIGHT)
    y = _Axis(*_padded(heights, 0.08), _BOTTOM, _TOP, logarithmic)
    bands = [
        *_bands(samples, x, "excluded", lambda s: not s.allowed),
        *_bands(samples, x, "failing", lambda s: s.fails),
    ]
    dotted = whole and len(samples) <= 40
    traces = [_trace(samples, side, x, y, dotted) for side in ("left", "right")]
    marks = []
    if (at := curves.through) and at.left is not None and at.right is not None:
        marks = [("right", x(at.x), y(at.right)), ("left", x(at.x), y(at.left))]
    return Plot(curves, x, _BOTTOM, marks, y, whole, bands, traces)


def _trace(samples: Sequence[CurveSample], side: str, x: _Axis, y: _Axis, dotted: bool) -> _Trace:
    path, pen, dots = "", "M", []
    for sample in samples:
        height = getattr(sample, side)
        if height is None or (y.logarithmic and height <= 0):
            pen = "M"
            continue
        path, pen = f"{path}{pen}{x(sample.x)} {y(height)}", "L"
        dots.append((x(sample.x), y(height)))
    return _Trace(side, path, dots if dotted else [])


def _number_line(curves: Curves) -> Plot:
    left, right = _heights(curves)
    x = _Axis(*_padded([left, right], 0.6), 24, _RIGHT)
    return Plot(curves, x, 30, [("right", x(right), 30), ("left", x(left), 30)])


def _bands(
    samples: Sequence[CurveSample], x: _Axis, kind: str, inside: Callable[[CurveSample], bool]
) -> Iterator[tuple[str, float, float]]:
    at = [x(sample.x) for sample in samples]
    edges = [x.start, *((a + b) / 2 for a, b in pairwise(at)), x.end]
    for wanted, run in groupby(range(len(samples)), lambda n: inside(samples[n])):
        if wanted:
            numbers = list(run)
            yield kind, round(edges[numbers[0]], 1), round(edges[numbers[-1] + 1], 1)
