"""Bounds on the generating functions of independent variables bound the tail of their sum."""

from pacproof import Theorem

t = Theorem("Chernoff's method")
t.let("X(i: int)", "random")
t.let("c(i: int)", "real")
t.let(m="int", n="int", s="real", t="real")
t.given("independent(X(i), (i, m, n))", "s >= 0", "forall(integrable(exp(s*X(i))), (i, m, n))")
t.given("forall(Mean(exp(s*X(i))) <= exp(c(i)), (i, m, n))")
t.define(S="Sum(X(i), (i, m, n))", C="Sum(c(i), (i, m, n))")
t.calc(
    "Mean(exp(s*S))",
    "== Prod(Mean(exp(s*X(i))), (i, m, n))",
    "<= Prod(exp(c(i)), (i, m, n))",
    "== exp(C)",
)
t.calc("P(S >= t)", "<= Mean(exp(s*S))*exp(-s*t)", "<= exp(C - s*t)")
t.conclude("P(Sum(X(i), (i, m, n)) >= t) <= exp(Sum(c(i), (i, m, n)) - s*t)")
