"""Half-planes have VC dimension 3: any triangle is shattered, and no four points are."""

from pacproof import Theorem
from pacproof.classes import half_planes

t = Theorem("Half-planes", source="Sorrell, lecture notes on VC Dimension and PAC Learnability")
t.let(x1="real", y1="real", x2="real", y2="real", x3="real", y3="real")
t.let(s1="real", s2="real", s3="real")  # the labels, as signs
t.quantity(half_planes.dimension)
t.define(D="(x2 - x1)*(y3 - y1) - (x3 - x1)*(y2 - y1)")  # 0 just for collinear points
t.define(w1="((s2 - s1)*(y3 - y1) - (s3 - s1)*(y2 - y1))/D")
t.define(w2="((s3 - s1)*(x2 - x1) - (s2 - s1)*(x3 - x1))/D")
t.define("f(x, y)", "w1*(x - x1) + w2*(y - y1) + s1")

t.note("On three points that are not collinear, an affine function f takes any three values.")
with t.suppose("D != 0"):
    t.have("f(x1, y1) == s1")
    t.have("f(x2, y2) == s2")
    t.have("f(x3, y3) == s3")
three = t.verify(half_planes.does_shatter([(0, 0), (1, 0), (0, 1)]), name="three_points")

t.note("The lecture states the dimension d + 1 without proof. In the plane it is decided here.")
four = t.verify(half_planes.does_not_shatter(4), name="no_four_points")

t.conclude("VC_half_planes == 3", using=[three, four], name="vc")
