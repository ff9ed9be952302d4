"""Chernoff's bound on the upper tail of a Poisson variable."""

from pacproof import Theorem

t = Theorem("Chernoff's bound for a Poisson variable")
t.let(m="real", N="Poisson(m)", a="real")
t.given("0 < m <= a")
t.define(s="log(a/m)")
t.have("s >= 0")
t.calc("P(N >= a)", "<= Mean(exp(s*(N - a)))", "== exp(a - m - a*log(a/m))")
t.conclude("P(N >= a) <= exp(a - m - a*log(a/m))")
