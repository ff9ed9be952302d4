"""Near 0, the generating function of a variable that is bounded above is set by its variance."""

from pacproof import Theorem, pointwise

t = Theorem("Bernstein's bound on a generating function")
t.let(X="random", b="real", s="real")
t.given("integrable(X^2)", "X - Mean(X) <= b", "b >= 0", "s >= 0", "s*b < 3")
t.define(D="X - Mean(X)", c="s^2/(2*(1 - s*b/3))")
with t.fix("y", "y <= s*b", kind="real"):
    t.have("exp(y) <= 1 + y + y^2/(2*(1 - y/3))")
    bound = t.have("exp(y) <= 1 + y + y^2/(2*(1 - s*b/3))")
t.have("exp(s*D) <= 1 + s*D + c*D^2", by=pointwise(bound))
t.have("integrable(exp(s*D))")
t.calc("Mean(exp(s*D))", "<= Mean(1 + s*D + c*D^2)", "== 1 + c*Var(X)", "<= exp(c*Var(X))")
t.conclude("Mean(exp(s*(X - Mean(X)))) <= exp(s^2*Var(X)/(2*(1 - s*b/3)))")
