"""Formulas about sin, cos, tan and atan: true ones at other terms, and near misses of those."""

from random import Random

from tests.differential.generator import declared, varied, written

_TRUTHS = """
|- sin(x)^2 + cos(x)^2 == 1
|- sin(2*x) == 2*sin(x)*cos(x)
|- cos(x + y) == cos(x)*cos(y) - sin(x)*sin(y)
|- sin(x + pi) == -sin(x)
|- cos(pi/2 - x) == sin(x)
|- sin(n*pi) == 0
|- cos(2*n*pi + x) == cos(x)
|- abs(sin(x)) <= abs(x) @ x == 0
|- abs(sin(x) - sin(y)) <= abs(x - y) @ x == y
|- sin(x) + cos(x) <= sqrt(2) @ x == pi/4
|- cos(x) >= 1 - x^2/2 @ x == 0
x >= 0 |- sin(x) >= x - x^3/6
0 < x < pi |- sin(x) > 0
0 <= x <= pi/2 |- sin(x) >= 2*x/pi
0 <= x < y <= pi |- cos(y) < cos(x)
0 < x < pi/2 |- tan(x) > x
cos(x) != 0 |- 1 + tan(x)^2 == 1/cos(x)^2
cos(x) != 0 |- tan(x + pi) == tan(x)
|- tan(pi/4) == 1
|- tan(atan(x)) == x
-pi/2 < x < pi/2 |- atan(tan(x)) == x
|- abs(atan(x)) < pi/2
x > 0 |- atan(x) + atan(1/x) == pi/2
x >= 0 |- atan(x) <= x
x < y |- atan(x) < atan(y)
"""
TRUTHS = [*map(written, _TRUTHS.strip().splitlines())]


def generate(seed, index):
    rng = Random(f"angles/{seed}/{index}")
    return declared(varied(rng, rng.choice(TRUTHS), is_spoiled=rng.random() < 0.6))
