"""Poisson's law, and that of the number of trials up to and including the first success."""

from __future__ import annotations

from pacproof.logic.domain import settled
from pacproof.logic.signature import Law, Written
from pacproof.logic.term import conjunction
from pacproof.theories.counts.evaluation import GeometricDistribution, PoissonDistribution

POISSON = Law(
    name="Poisson",
    parameters=("mean",),
    sort="int",
    domain=lambda rate: settled(rate > 0),
    distribution=PoissonDistribution,
    latex={"Poisson": Written(r"\mathrm{Poi}(\lambda)", ("po", "poi", "pois", "poisson"))},
)

GEOMETRIC = Law(
    name="Geometric",
    parameters=("p",),
    sort="int",
    domain=lambda p: conjunction(settled(p > 0), settled(p <= 1)),
    distribution=GeometricDistribution,
    latex={"Geometric": Written(r"\mathrm{Geom}(p)", ("geo", "geom", "geometric"))},
)
