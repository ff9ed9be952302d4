"""The axioms of trigonometry. With the derivatives, they give all that `tactics` proves."""

from __future__ import annotations

from pacproof.kernel.axioms import axioms, both
from pacproof.logic.term import TRUE, eq, ne
from pacproof.theories.elementary.symbols import PI
from pacproof.theories.trigonometry.symbols import cos, sin, tan

axioms(
    cos_difference=lambda x, y: (TRUE, eq(cos(x - y), cos(x) * cos(y) + sin(x) * sin(y))),
    right_angle=lambda: (TRUE, both(eq(sin(PI / 2), 1), eq(cos(PI / 2), 0))),
    sin_positive=lambda x: (both(x > 0, x < PI), sin(x) > 0),
    tan_quotient=lambda x: (ne(cos(x), 0), eq(tan(x), sin(x) / cos(x))),
)
