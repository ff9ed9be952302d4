"""Chebyshev's inequality for one side only: below the mean."""

from pacproof import Theorem

t = Theorem("Cantelli's inequality")
t.let(X="random", a="real")
t.given("integrable(X^2)", "a > 0")
t.define(D="Mean(X) - X", u="Var(X)/a")
t.have("Var(X) >= 0")
t.calc("P(D >= a)", "<= Mean((D + u)^2)/(a + u)^2", "== Var(X)/(Var(X) + a^2)")
t.conclude("P(D >= a) <= Var(X)/(Var(X) + a^2)")
