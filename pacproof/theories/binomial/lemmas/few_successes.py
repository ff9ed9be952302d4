"""The lower binomial tail with an exponent that is linear in the threshold."""

from pacproof import Theorem, step
from pacproof.lemmas import chernoff_method_lower

t = Theorem("Chernoff's bound")
t.let(n="int", p="real", S="Binomial(n, p)", a="real")
t.given("n >= 0", "0 <= p <= 1")
t.calc(
    "P(S <= a)",
    step("<= (1 - p + p*exp(-1))^n*exp(a)", by=chernoff_method_lower("S", "n", "p", "a", "-1")),
    "<= exp(a - (1 - 1/E)*n*p)",
)
t.conclude("P(S <= a) <= exp(a - (1 - 1/E)*n*p)")
