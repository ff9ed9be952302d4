"""A convex function of a bounded variable has a mean, since it is bounded on an interval."""

from pacproof import Theorem, pointwise

t = Theorem("A convex function of a bounded variable")
t.let("f(x)", "real")
t.let(X="random", c="real")
t.given("convex(f)", "abs(X) <= c")
t.define(size="abs(f(c)) + abs(f(-c)) + 2*abs(f(0))")
with t.fix("y", "abs(y) <= c", kind="real"):
    t.have("f(y) <= max(f(c), f(-c))")
    t.have("f(-y) <= max(f(c), f(-c))")
    t.have("2*f(0) <= f(y) + f(-y)")
    bounded = t.have("abs(f(y)) <= size")
t.have("abs(f(X)) <= size", by=pointwise(bounded))
t.conclude("integrable(f(X))")
