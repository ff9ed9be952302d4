"""Candidate counterexamples from solvers. They are only proposals: z3 sees exp as an unknown."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from flint import fmpq, fmpz, fmpz_mat

from pacproof.kernel import Fact, Refused, suppose
from pacproof.kernel.arithmetic import NotEntailed, arithmetic
from pacproof.kernel.oracles.solver import Engine
from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.term import TRUE, ZERO, Term, conjunction, implies, is_integer, num
from pacproof.search import budgets
from pacproof.search.algebra import all_atoms, coefficients, constant, gap, simplest_between
from pacproof.search.prove.strategies.direct import check_size, with_instances
from pacproof.search.refute.finite_models import Flat
from pacproof.search.session import Session
from pacproof.theories.elementary.symbols import sqrt


def candidates(flat: Flat, session: Session) -> Iterator[dict[Term, Term]]:
    defined = domain(flat.claim)
    facts = [suppose(claim) for claim in flat.constraints]
    for claim in [flat.claim] if defined is TRUE else [defined, implies(defined, flat.claim)]:
        yield from models(claim, facts, flat.variables, session)
    with suppress(Refused):
        yield from _pell(flat)


def models(
    claim: Term, facts: list[Fact], variables: list[Term], session: Session
) -> Iterator[dict[Term, Term]]:
    """Points at which, for all z3 knows, the facts hold and `claim` does not."""
    engines: list[Engine] = ["nlsat"]
    engines += (
        ["integers"]
        if any(map(is_integer, all_atoms(conjunction(claim, *(f.claim for f in facts)))))
        else []
    )
    for engine in engines:
        session.tick()
        try:
            premises = with_instances(claim, facts, rich=False)
            check_size(claim, premises, budgets.MODEL_DEGREE)
            arithmetic(claim, premises, engine=engine, effort=budgets.FOR_A_MODEL, model=True)
        except NotEntailed as failure:
            if failure.answer == "sat":
                yield point_of(failure.model, variables)
        except Refused:
            return


def point_of(model: Mapping[Term, fmpq], variables: Sequence[Term]) -> dict[Term, Term]:
    return {x: _recognised(model.get(x), is_integer(x)) for x in variables}


def _recognised(value: fmpq | None, whole: bool) -> Term:
    """The rational or quadratic irrational of which `value` gives 45 decimals."""
    if value is None:
        return ZERO
    if whole:
        return num(value.floor())
    error = fmpq(1, 10**44)
    simple = simplest_between(value - error, value + error)
    if simple.q < 10**18:
        return num(simple)
    rows = [[int(i == j) for j in range(3)] + [(value**i * 10**40).floor()] for i in range(3)]
    c, b, a, _ = fmpz_mat(rows).lll().tolist()[0]
    if a != 0 and max(abs(a), abs(b), abs(c)) < 10**9 and b * b - 4 * a * c > 0:
        centre = fmpq(-b, 2 * a)
        return centre + (1 if value > centre else -1) * sqrt(num(centre**2 - fmpq(c, a)))
    return num(simple)


def _pell(flat: Flat) -> Iterator[dict[Term, Term]]:
    """Solutions of ``a*x^2 + b*y^2 == c`` can be huge, but are convergents of a square root."""
    claim = flat.claim
    if (
        claim.op is not ops.REL
        or len(flat.variables) != 2
        or not all(map(is_integer, flat.variables))
    ):
        return
    squares = [constant((coefficients(gap(claim), x) or {}).get(2, ZERO)) for x in flat.variables]
    if squares[0] is None or squares[1] is None or squares[0] * squares[1] >= 0:
        return
    ratio, scale = -squares[1] / squares[0], fmpz(10) ** 120
    rest = fmpq((ratio * scale**2).floor().isqrt(), scale)
    (p, q), (p_before, q_before) = (fmpz(1), fmpz(0)), (fmpz(0), fmpz(1))
    while q < 10**50 and rest != 0:
        whole = rest.floor()
        (p, q), (p_before, q_before) = (whole * p + p_before, whole * q + q_before), (p, q)
        yield dict(zip(flat.variables, (num(p), num(q)), strict=True))
        rest = 1 / (rest - whole) if rest != whole else fmpq(0)
