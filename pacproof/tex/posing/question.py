"""All that the verdict on one link depends on. Plain data, which goes to a worker and the cache."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from pacproof.tex.terms.habits import Habits


@dataclass(frozen=True)
class Said:
    """One thing that the text says, as LaTeX. A `result` is what an earlier link claims."""

    latex: str
    role: Literal["definition", "hypothesis", "result"]
    guards: tuple[str, ...] = ()
    """The conditions under which it is said."""
    general: tuple[str, ...] = ()
    """The letters for all of whose values it is said."""
    firm: bool = True
    """False if it may have lapsed, or may not be meant. It then proves nothing, and may excuse."""
    sure: bool = True
    """False if it may hold only at some outcomes, as a case or a good event does."""
    cited: bool = False
    is_derived: bool = False
    """It is what a chain of several links says of its two ends."""
    is_optimum: bool = False
    """It compares a point with the others of a set, and the paper may have points outside that."""
    is_notation: bool = False
    """It has outlasted its section. The text may have moved on, so it accuses no link."""
    ranges: tuple[str, ...] = ()
    """Of its general indices. A free index is taken to be in its range, and a bound one is not."""
    is_recalled: bool = False
    """It is not firm, but gives a name in an equation its last meaning. A proof may rest on it."""
    sets: tuple[str, ...] = ()
    """The memberships for which it is said, other than its `guards`."""


@dataclass(frozen=True)
class Question:
    left: str
    relation: str
    right: str
    said: tuple[Said, ...] = ()
    habits: Habits = field(default_factory=Habits)
    asserted: bool = True
    """False if the text may only wish it, deny it, or say it under a condition that is not read."""
    annotated: bool = False
    is_in_a_chain: bool = False
    is_inline: bool = False
    is_hazy: bool = False
    """Words nearby may be why it holds, though hardly why it is one slip from an identity."""
    is_clouded: bool = False
    """They may also be why a sign, an exponent or a letter makes no difference."""
    is_against_its_chain: bool = False
    """Another link of its chain has the other direction."""

    @property
    def latex(self) -> str:
        return f"{self.left} {SIGNS.get(self.relation, self.relation)} {self.right}"


SIGNS = {
    "==": "=",
    "<=": r"\le",
    ">=": r"\ge",
    "!=": r"\ne",
    "implies": r"\implies",
    "iff": r"\iff",
}
