"""Thresholds on the real line have VC dimension 1."""

from pacproof import Theorem
from pacproof.classes import thresholds

t = Theorem("Thresholds", source="Sorrell, lecture notes on VC Dimension and PAC Learnability")
t.let(x1="real", x2="real", s="real")
t.quantity(thresholds.dimension)
t.define("h(x, s)", "Ind(x >= s)")

t.note("Any one point is shattered: put the threshold at it, or above it.")
t.have("h(x1, x1) == 1 and h(x1, x1 + 1) == 0")
one = t.verify(thresholds.does_shatter(1), name="one_point")

t.note("No two points are, since no threshold labels them (1, 0) from left to right.")
t.have("x1 < x2 implies not (h(x1, s) == 1 and h(x2, s) == 0)")
two = t.verify(thresholds.does_not_shatter(2), name="no_two_points")

t.conclude("VC_thresholds == 1", using=[one, two], name="vc")
