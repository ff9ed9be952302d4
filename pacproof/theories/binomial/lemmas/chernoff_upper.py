"""The usual short form of Chernoff's bound on the upper tail."""

from pacproof import Theorem, step
from pacproof.lemmas import chernoff_method_upper

t = Theorem("Chernoff's bound")
t.let(n="int", p="real", S="Binomial(n, p)", t="real")
t.given("n >= 0", "0 <= p <= 1", "0 <= t <= 1")
t.define(a="(1 + t)*n*p", s="2*t/3")
t.have("exp(s) - 1 - s*(1 + t) <= -t^2/3")
t.calc(
    "P(S >= a)",
    step("<= (1 - p + p*exp(s))^n*exp(-s*a)", by=chernoff_method_upper("S", "n", "p", "a", "s")),
    "<= exp(n*p*(exp(s) - 1) - s*a)",
    "<= exp(-t^2*n*p/3)",
)
t.conclude("P(S >= (1 + t)*n*p) <= exp(-t^2*n*p/3)")
