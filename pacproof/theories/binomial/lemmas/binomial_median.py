"""The median of a binomial variable lies between the two integers next to its mean."""

from pacproof import Theorem

t = Theorem("The median of a binomial distribution")
t.let(n="int", p="real", S="Binomial(n, p)")
t.given("n >= 0", "0 <= p <= 1")
halves = "P(S >= floor(n*p)) >= 1/2 and P(S <= ceil(n*p)) >= 1/2"
t.cite(
    halves,
    source="A quoted result: Kaas and Buhrman, Mean, median and mode in binomial distributions, "
    "Statistica Neerlandica 34 (1980)",
    name="binomial_median",
)
t.conclude(halves)
