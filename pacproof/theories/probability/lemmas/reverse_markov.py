"""A variable that is bounded above is often not far below its mean."""

from pacproof import Theorem

t = Theorem("The reverse Markov inequality")
t.let(X="random", a="real", b="real")
t.given("X <= b", "integrable(X)", "a < b")
t.conclude("P(X > a) >= (Mean(X) - a)/(b - a)")
