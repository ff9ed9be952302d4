"""A variable that is never negative is seldom far above its mean."""

from pacproof import Theorem

t = Theorem("Markov's inequality")
t.let(X="random", a="real")
t.given("X >= 0", "integrable(X)", "a > 0")
t.conclude("P(X >= a) <= Mean(X)/a")
