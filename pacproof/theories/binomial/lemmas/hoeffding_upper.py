"""The upper tail of a binomial variable, whatever its p."""

from pacproof import Theorem, step
from pacproof.lemmas import chernoff_method_upper

t = Theorem("Hoeffding's inequality")
t.let(n="int", p="real", S="Binomial(n, p)", t="real")
t.given("n >= 0", "0 <= p <= 1", "t >= 0")
t.define(a="(p + t)*n", s="4*t")
t.have("log(1 - p + p*exp(s)) <= p*s + s^2/8")
t.calc(
    "P(S >= a)",
    step("<= (1 - p + p*exp(s))^n*exp(-s*a)", by=chernoff_method_upper("S", "n", "p", "a", "s")),
    "<= exp(-2*n*t^2)",
)
t.conclude("P(S >= (p + t)*n) <= exp(-2*n*t^2)")
