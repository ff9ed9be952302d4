"""A variable is seldom many standard deviations from its mean."""

from pacproof import Theorem

t = Theorem("Chebyshev's inequality")
t.let(X="random", a="real")
t.given("integrable(X^2)", "a > 0")
t.conclude("P(abs(X - Mean(X)) >= a) <= Var(X)/a^2")
