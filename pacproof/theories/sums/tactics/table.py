"""What the search knows of sums and integrals, before it bounds them."""

from __future__ import annotations

from pacproof.kernel import Fact, parts
from pacproof.logic.term import Term
from pacproof.search.context import Context
from pacproof.search.prove.subjects import AtomTactics, Table
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics.series import as_a_mean, related, trivial


def _tail(context: Context, total: Term) -> Fact:
    return parts(as_a_mean(context, total))[-1]


TACTICS: Table = {
    SUM: AtomTactics(rewrites=(trivial, _tail), related=related, family="sum"),
    INTEGRAL: AtomTactics(rewrites=(trivial, _tail)),
}
