"""The normal law, and the distribution function of the standard one."""

from __future__ import annotations

from typing import Any

from flint import arb, fmpq

from pacproof.logic.domain import settled
from pacproof.logic.operators import Function, everywhere, of_numbers
from pacproof.logic.signature import Law, Written
from pacproof.logic.term import ONE, ZERO
from pacproof.theories.elementary.symbols import sqrt
from pacproof.theories.gaussian.evaluation import NormalDistribution, density, normal_cdf


def _as_erf(sympy: Any, x: Any) -> Any:
    scaled = sympy.Mul(x, 1 / sympy.sqrt(2), evaluate=False)
    twice = sympy.Add(1, sympy.erf(scaled, evaluate=False), evaluate=False)
    return sympy.Mul(sympy.S.Half, twice, evaluate=False)


Phi: Function = Function(
    name="Phi",
    sort=of_numbers(1),
    domain=everywhere,
    exact=lambda x, bits: fmpq(1, 2) if x == 0 else None,
    ball=normal_cdf,
    interval=lambda x: x.increasing(normal_cdf, fmpq(0), fmpq(1)),
    analytic=lambda z, analytic: (-z / arb(2).sqrt()).erfc() / 2,
    continuous=everywhere,
    smooth=everywhere,
    derivative=density,
    at_infinity=(ZERO, ONE),
    to_sympy=_as_erf,
    from_sympy={"erf": lambda x: 2 * Phi(sqrt(2) * x) - 1, "erfc": lambda x: 2 * Phi(-sqrt(2) * x)},
)

NORMAL = Law(
    name="Normal",
    parameters=("mean", "sd"),
    sort="real",
    domain=lambda centre, deviation: settled(deviation > 0),
    distribution=NormalDistribution,
    latex={"Normal": Written(r"\mathcal{N}(\mu, \sigma^2)", ("n", "normal", "gaussian"), 1)},
)
