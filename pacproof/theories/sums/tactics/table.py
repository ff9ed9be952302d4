"""What the search knows of sums and integrals, before it bounds them."""

from __future__ import annotations

from pacproof.search.prove.subjects import AtomTactics, Table
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics.series import trivial

TACTICS: Table = {
    SUM: AtomTactics(rewrites=(trivial,), family="sum"),
    INTEGRAL: AtomTactics(rewrites=(trivial,)),
}
