"""A convex function of a mean is at most the mean of its values."""

from pacproof import Theorem
from pacproof.lemmas import supporting_line

t = Theorem("Jensen's inequality")
t.let("f(x)", "real")
t.let(X="random")
t.given("convex(f)", "integrable(X)", "integrable(f(X))")
t.define(c="Mean(X)")
t.define("supports(g)", "forall(f(x) >= f(c) + g*(x - c), x)")
with t.fix("g", "supports(g)", kind="real"):
    t.calc("Mean(f(X))", ">= Mean(f(c) + g*(X - c))", "== f(c)")
    t.have("f(c) <= Mean(f(X))")
t.have("exists(supports(g), g)", by=supporting_line(f="f", c="c"))
t.conclude("f(Mean(X)) <= Mean(f(X))")
