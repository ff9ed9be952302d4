"""A binomial variable with a mean above 1 reaches it more often than one time in four."""

from pacproof import Theorem

t = Theorem("The Greenberg-Mohri bound")
t.let(n="int", p="real", S="Binomial(n, p)")
t.given("n >= 1", "n*p > 1", "p <= 1")
often = "P(S >= n*p) > 1/4"
t.cite(
    often,
    source="A quoted result: Greenberg and Mohri, Tight lower bound on the probability of a "
    "binomial exceeding its expectation, Statistics and Probability Letters 86 (2014)",
    name="binomial_above_mean",
)
t.conclude(often)
