"""The square of a sum against the sum of the squares."""

from __future__ import annotations

from functools import cache
from itertools import permutations
from typing import TYPE_CHECKING

from pacproof.kernel import Fact, detach
from pacproof.kernel.axioms import axiom
from pacproof.logic.binding import LAMBDA, body_at
from pacproof.logic.term import HALF, Term, conjunction, variable
from pacproof.search.prove.structured.quantifiers import inside
from pacproof.theories.functions.symbols import applied
from pacproof.theories.functions.tactics.folds import up_to_last
from pacproof.theories.sums.rules import short_sum
from pacproof.theories.sums.symbols import SUM, summation
from pacproof.theories.sums.tactics.linearity import (
    FIRST,
    INDEX,
    TERM,
    instance_for,
    is_finite,
    peeled,
)

if TYPE_CHECKING:
    from pacproof.search.prove.structured.ground import Ground

_TERM = applied(TERM, INDEX)
_SQUARES = variable("square'", "int->real")
_SQUARE = applied(_SQUARES, INDEX)


def _sum(body: Term, end: Term) -> Term:
    return summation(INDEX, body, FIRST, end)


def _steps(*totals: Term) -> list[Fact]:
    return [fact for total in totals for fact in (peeled(total), short_sum(total))]


@cache
def _against_ones() -> Fact:
    def claim(end: Term) -> Term:
        bound = _sum(_TERM, end) ** 2 <= (end - FIRST + 1) * _sum(_SQUARE, end)
        return conjunction(_sum(_SQUARE, end) >= 0, bound)

    def facts(end: Term) -> list[Fact]:
        return _steps(_sum(_TERM, end), _sum(_SQUARE, end))

    return up_to_last(_TERM**2 <= _SQUARE, claim, FIRST - 1, facts)


def against_ones(total: Term, squares: Term) -> Fact:
    """Cauchy-Schwarz with one factor 1, if each term of `squares` is at least a square."""
    return instance_for(total, _against_ones(), {_SQUARES: Term(LAMBDA, squares.args[:1], "int")})


def roots(ground: Ground) -> None:
    """Compare a sum of square roots with the sum of what is under them."""
    totals = [total for total in ground.atoms(SUM) if is_finite(total)]
    for total, squares in permutations(totals, 2):
        body = total.args[0]
        if body.args != (squares.args[0], HALF) or total.args[1:] != squares.args[1:]:
            continue
        if ground.once("roots", total):
            at = inside(ground.context, total)
            under = body_at(squares, at.index)
            if sign := at.context.entering("aside").attempt(under >= 0):
                each = at.context.conclude(at.body**2 <= under, sign, axiom("root", under, 2))
                ground.add(detach(against_ones(total, squares), at.everywhere(each)), quiet=True)
