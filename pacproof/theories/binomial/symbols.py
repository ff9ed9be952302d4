"""The binomial law, of which Bernoulli's is the case of one trial."""

from __future__ import annotations

from pacproof.logic.domain import natural, settled
from pacproof.logic.signature import Law, Written
from pacproof.logic.term import conjunction, eq
from pacproof.theories.binomial.evaluation import BinomialDistribution
from pacproof.theories.probability.symbols import probability

BINOMIAL = Law(
    name="Binomial",
    parameters=("n", "p"),
    sort="int",
    domain=lambda n, p: conjunction(natural(n), settled(p >= 0), settled(p <= 1)),
    distribution=BinomialDistribution,
    mass=lambda variable, value: probability(eq(variable, value)),
    special_cases={"Bernoulli": "1"},
    latex={
        "Binomial": Written(r"\mathrm{Bin}(n, p)", ("b", "bin", "binom", "binomial")),
        "Bernoulli": Written(r"\mathrm{Ber}(p)", ("be", "ber", "bern", "bernoulli")),
    },
)
