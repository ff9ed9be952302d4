"""What each subject tells the search about its functions and laws.

A subject's `tactics/table.py` has a dictionary `TACTICS`, from its records to these. Nothing in it
is trusted, and whatever it leaves out is not tried.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from pacproof.kernel import Fact, discharge, suppose
from pacproof.logic import ops
from pacproof.logic.signature import Law, Op
from pacproof.logic.term import Term
from pacproof.search.explanation import Parts
from pacproof.theories import SUBJECTS

if TYPE_CHECKING:
    from pacproof.search.context import Context

Rewrite: TypeAlias = Callable[["Context", Term], Fact | None]
"""From an atom, an equation with that atom on its left."""
Relating: TypeAlias = Callable[["Context", Term, Sequence[Term]], Iterable[Fact]]
"""From a term and all its atoms, equations for some of them."""


class Bound(NamedTuple):
    """An atom is at least `value` if `side` is 1, and at most if it is -1, by these rules."""

    side: int
    value: Term
    rules: tuple[Fact, ...]


def bound(side: int, value: Term, *rules: Fact) -> Bound:
    return Bound(side, value, rules)


def given(condition: Term) -> Fact:
    """A condition as a rule, to be proved along with the others if the bound is wanted."""
    return discharge(suppose(condition), condition)


def _nothing(*args: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True)
class AtomTactics:
    """For the atoms that have one op at their top."""

    defining: Callable[[Term], Iterable[Fact]] = _nothing
    """What z3 is always told of it: what pins it down, or at least gives its sign."""
    tangents: Callable[[Term], Iterable[Fact]] = _nothing
    """The bounds that z3 is told next, if that was not enough."""
    tangents_said: Callable[[Term], Parts] = lambda atom: ("those on ", atom)
    """Those bounds, for a reader."""
    compared: Callable[[Term, Term], Iterable[Fact]] = _nothing
    """What z3 is told of two such atoms, such as their order."""
    rewrites: tuple[Rewrite, ...] = ()
    """The ways to bring it into standard form, of which the first that applies is taken."""
    related: Relating = _nothing
    """The last step to standard form: those of a term's atoms that can be put through others."""
    bounds: Callable[[Context, Term, Term], Iterable[Bound]] = _nothing
    """What may be put for the atom where it occurs in a term, simplest first."""
    preimages: Callable[[Term, Term, Term], Iterable[Term]] = _nothing
    """From the atom, a value and a variable in it, guesses at where it takes that value."""
    pivot: int | None = None
    """The argument at which its bounds change sides, and so where to split into cases."""
    called: str = ""
    """In the method ``bounds on ...``, if not by its name."""
    family: str = ""
    """A fact in standard form is of use to a claim only if both have atoms of one family."""


@dataclass(frozen=True, kw_only=True)
class LawTactics:
    """For the random variables that have one law."""

    mean: Callable[[Context, Term, Term], Fact]
    """From the variable and a function of it, that its mean exists and what it is."""
    lower_tails: bool
    """Whether the standard form of a probability is ``P(X < t)``, and not ``P(t < X)``."""
    support: Callable[[Term], Fact] | None = None
    """The rule that bounds the variable at every outcome."""
    compared: Callable[[Term, Term], Iterable[Fact]] = _nothing
    """What z3 is told of the probabilities of two tails."""
    bounds: Callable[[Context, Term], Iterable[Bound]] = _nothing
    """What may be put for the mean of a function of the variable."""
    integrable: Callable[[Term, int], Iterable[Term]] = _nothing
    """Functions of the variable that have a mean, and may bound a polynomial of some degree."""
    written_out: Callable[[Term, Term], Fact] | None = None
    """From the variable and a function of it, the rule that makes its mean a sum or an integral."""


Table: TypeAlias = Mapping[Op | Law, AtomTactics | LawTactics]
_NONE = AtomTactics()


@cache
def tables() -> Table:
    names = (f"pacproof.theories.{subject}.tactics.table" for subject in SUBJECTS)
    modules = (import_module(name) for name in names if find_spec(name))
    return {record: found for module in modules for record, found in module.TACTICS.items()}


@cache
def relations() -> tuple[Relating, ...]:
    found = (entry.related for entry in tables().values() if isinstance(entry, AtomTactics))
    return tuple(dict.fromkeys(relate for relate in found if relate is not _nothing))


def for_atom(atom: Term) -> AtomTactics:
    found = tables().get(atom.op)
    return found if isinstance(found, AtomTactics) else _NONE


def for_law(variable: Term) -> LawTactics | None:
    found = tables().get(variable.value[1]) if variable.op is ops.RANDOM else None
    return found if isinstance(found, LawTactics) else None
