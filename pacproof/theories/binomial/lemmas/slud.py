"""Above its mean, a binomial tail is at least the normal one with its mean and variance."""

from pacproof import Theorem

t = Theorem("Slud's inequality")
t.let(n="int", p="real", S="Binomial(n, p)", x="real")
t.given("n >= 1", "0 < p <= 1/2", "n*p <= ceil(x) <= n*(1 - p)")
heavier = "P(S >= x) >= 1 - Phi((ceil(x) - n*p)/sqrt(n*p*(1 - p)))"
t.cite(
    heavier,
    source="A quoted result: Slud, Distribution inequalities for the binomial law, "
    "Annals of Probability 5 (1977), Theorem 2.1",
    name="slud",
)
t.conclude(heavier)
