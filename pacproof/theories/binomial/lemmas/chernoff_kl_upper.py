"""The sharpest form of Chernoff's bound on the upper tail, with the relative entropy."""

from pacproof import Theorem, step
from pacproof.lemmas import chernoff_method_upper

t = Theorem("Chernoff's bound in KL form")
t.let(n="int", p="real", S="Binomial(n, p)", q="real")
t.given("n >= 0", "0 < p <= q < 1")
t.define(KL="q*log(q/p) + (1 - q)*log((1 - q)/(1 - p))", s="log(q*(1 - p)/(p*(1 - q)))")
t.calc(
    "P(S >= q*n)",
    step(
        "<= (1 - p + p*exp(s))^n*exp(-s*q*n)", by=chernoff_method_upper("S", "n", "p", "q*n", "s")
    ),
    "== exp(-n*KL)",
)
t.conclude("P(S >= q*n) <= exp(-n*KL)")
