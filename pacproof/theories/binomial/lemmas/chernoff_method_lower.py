"""Markov's inequality for exp(s*S): the source of every bound on the lower binomial tail."""

from pacproof import Theorem

t = Theorem("Chernoff's method")
t.let(n="int", p="real", S="Binomial(n, p)", a="real", s="real")
t.given("n >= 0", "0 <= p <= 1", "s <= 0")
t.calc("P(S <= a)", "<= Mean(exp(s*(S - a)))", "== (1 - p + p*exp(s))^n*exp(-s*a)")
t.conclude("P(S <= a) <= (1 - p + p*exp(s))^n*exp(-s*a)")
