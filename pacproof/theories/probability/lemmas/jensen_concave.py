"""A concave function of a mean is at least the mean of its values."""

from pacproof import Theorem
from pacproof.lemmas import jensen

t = Theorem("Jensen's inequality")
t.let("f(x)", "real")
t.let(X="random")
t.given("concave(f)", "integrable(X)", "integrable(f(X))")
t.conclude("Mean(f(X)) <= f(Mean(X))", by=jensen(f="x -> -f(x)", X="X"))
