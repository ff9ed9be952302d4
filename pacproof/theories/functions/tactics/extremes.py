"""What is gathered about a maximum: it is above each term, and is one of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pacproof.theories.functions.symbols import MAX
from pacproof.theories.functions.tactics import folds
from pacproof.theories.sums.tactics.linearity import is_finite

if TYPE_CHECKING:
    from pacproof.search.prove.structured.ground import Ground


def bounds(ground: Ground) -> None:
    for total in ground.atoms(MAX):
        if is_finite(total) and ground.once("extreme", total):
            ground.add(folds.above_each(total), folds.attained(total), given=True)
