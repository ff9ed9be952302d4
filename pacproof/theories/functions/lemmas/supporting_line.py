"""At each point, a convex function has a line that touches it there and is nowhere above it.

The steepest chord that ends at the point gives the slope.
"""

from pacproof import Theorem

t = Theorem("The supporting line")
t.let("f(x)", "real")
t.let(c="real")
t.given("convex(f)")
t.define("chord(a, b)", "(f(b) - f(a))/(b - a)")
t.define(slope="Sup(chord(a, c), a, a < c)")
with t.fix("b", "b > c", kind="real"), t.fix("a", "a < c", kind="real"):
    t.have("chord(a, c) <= chord(c, b)")
t.have("forall(a < c implies chord(a, c) <= chord(c, c + 1), a)")
t.have("forall(a < c implies chord(a, c) <= slope, a)")
t.have("forall(b > c implies slope <= chord(c, b), b)")
t.have("forall(f(x) >= f(c) + slope*(x - c), x)")
t.conclude("exists(forall(f(x) >= f(c) + g*(x - c), x), g)")
