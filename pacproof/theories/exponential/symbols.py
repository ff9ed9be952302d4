"""The exponential law by its rate, and Laplace's by its mean and its scale."""

from __future__ import annotations

from pacproof.logic.domain import settled
from pacproof.logic.signature import Law, Written
from pacproof.theories.exponential.evaluation import ExponentialDistribution, LaplaceDistribution

EXPONENTIAL = Law(
    name="Exponential",
    parameters=("rate",),
    sort="real",
    domain=lambda rate: settled(rate > 0),
    distribution=ExponentialDistribution,
    latex={"Exponential": Written(r"\mathrm{Exp}(\lambda)", ("exp", "expo", "exponential"))},
)

LAPLACE = Law(
    name="Laplace",
    parameters=("mean", "scale"),
    sort="real",
    domain=lambda centre, scale: settled(scale > 0),
    distribution=LaplaceDistribution,
    latex={"Laplace": Written(r"\mathrm{Lap}(\mu, b)", ("lap", "laplace"))},
)
