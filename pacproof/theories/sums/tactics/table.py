"""What the search knows of sums and integrals, before it bounds them."""

from __future__ import annotations

from pacproof.search.prove.subjects import AtomTactics, Table
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics.series import related, trivial

TACTICS: Table = {
    SUM: AtomTactics(rewrites=(trivial,), related=related, family="sum"),
    INTEGRAL: AtomTactics(rewrites=(trivial,)),
}
