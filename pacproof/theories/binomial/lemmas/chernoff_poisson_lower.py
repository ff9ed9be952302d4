"""The lower tail of a binomial variable, at a multiple of its mean."""

from pacproof import Theorem, step
from pacproof.lemmas import chernoff_method_lower

t = Theorem("Chernoff's bound")
t.let(n="int", p="real", S="Binomial(n, p)", t="real")
t.given("n >= 0", "0 <= p <= 1", "0 <= t < 1")
t.define(s="log(1 - t)", a="(1 - t)*n*p")
t.calc(
    "P(S <= a)",
    step("<= (1 - p + p*exp(s))^n*exp(-s*a)", by=chernoff_method_lower("S", "n", "p", "a", "s")),
    "<= exp(-n*p*t - s*a)",
)
t.conclude("P(S <= (1 - t)*n*p) <= exp(-n*p*t - s*a)")
