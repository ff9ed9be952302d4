"""The standard form of a structured term: a polynomial in atoms that cannot be taken apart.

Inner products are multiplied out, sums are split into sums of monomials, short ranges are written
out, and arguments are in normal form. Two terms that differ only in such ways get the same atoms.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from pacproof.kernel import Fact, Refused
from pacproof.kernel.arithmetic import rewrite, ring
from pacproof.kernel.normal_form import tidy_arguments
from pacproof.logic import ops
from pacproof.logic.binding import APPLY
from pacproof.logic.term import Term, conjuncts, is_fixed, is_integer, subterms
from pacproof.search.algebra import canonical
from pacproof.search.context import Context
from pacproof.theories.functions.symbols import MAX, PROD, SUP
from pacproof.theories.functions.tactics import folds
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics import linearity
from pacproof.theories.vectors.symbols import DOT, NORM, TWO, UNIT, VECTOR_SUM, dimension
from pacproof.theories.vectors.tactics import bilinearity

ATOMS = frozenset({APPLY, DOT, NORM, SUM, PROD, MAX, SUP})
_INDEXED = ATOMS | {UNIT, VECTOR_SUM}
_INDICES = frozenset({ops.NUM, ops.VAR, ops.ADD, ops.MUL})


@lru_cache(maxsize=20_000)
def outer_atoms(term: Term) -> tuple[Term, ...]:
    if ATOMS.isdisjoint(term.ops):
        return ()
    if (term.op in ATOMS or bilinearity.is_power_of_norm(term)) and is_fixed(term):
        return (term,)
    return _inner_atoms(term)


def _inner_atoms(term: Term) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(atom for arg in term.args for atom in outer_atoms(arg)))


@lru_cache(maxsize=20_000)
def dimensions_in_coordinates(term: Term) -> frozenset[Term]:
    """Those in which `term` takes a coordinate, or another norm than the Euclidean."""
    parts = subterms(term) if term.ops & {UNIT, NORM} else ()
    units = (p if p.op is UNIT else p.args[0] for p in parts if p.op is UNIT or _is_other_norm(p))
    return frozenset(size for size in map(dimension, units) if size is not None)


def _is_other_norm(term: Term) -> bool:
    return term.op is NORM and term.args[1] is not TWO


def result_of(step: Fact) -> Term:
    """Of a `rewrite`, on a number or on a proposition."""
    claim = step.claim
    return claim.args[1] if claim.op is ops.REL else conjuncts(claim)[0].args[0]


def _with_plain_indices(atom: Term) -> Fact | None:
    """It comes first, since unlike the rest it has no conditions that might fail."""
    holders = (part for part in subterms(atom) if part.op in _INDEXED)
    args = (arg for part in holders for arg in part.args[part.op.binds :] if arg.args)
    plain = (arg for arg in args if is_integer(arg) and not arg.loose and arg.ops <= _INDICES)
    equations = [ring(k, canonical(k)) for k in dict.fromkeys(plain) if canonical(k) is not k]
    return rewrite(atom, equations) if equations else None


class Expander:
    """In `dimensions`, inner products are written as sums over the coordinates."""

    def __init__(self, context: Context, dimensions: frozenset[Term] = frozenset()) -> None:
        self.context, self.dimensions = context, dimensions
        self._here: dict[Term, Fact | None] = context.memo(("expanded", dimensions), dict)

    def within(self, context: Context) -> Expander:
        return Expander(context, self.dimensions)

    def equation(self, term: Term) -> Fact | None:
        """That `term` is its standard form, or None if it is in that form already."""
        return self._rewritten(term, outer_atoms(term))

    def value(self, term: Term) -> Term:
        equation = self.equation(term)
        return term if equation is None else result_of(equation)

    def _rewritten(self, term: Term, atoms: Iterable[Term]) -> Fact | None:
        equations = list(filter(None, map(self._atom, atoms)))
        return rewrite(term, equations) if equations else None

    def _atom(self, atom: Term) -> Fact | None:
        context = self.context
        if atom in self._here:
            return self._here[atom]
        known = context.session.shared.setdefault(("expanded", self.dimensions, atom), [])
        for found in known:
            if found is None or found.hypotheses <= context.hypotheses:
                return self._here.setdefault(atom, found)
        self._here[atom] = None  # its side conditions may speak of it
        with suppress(Refused):
            if (step := self._step(atom)) and (rest := self.equation(step.claim.args[1])):
                step = context.chain(step, rest)
            self._here[atom] = step
            known.append(step)
        return self._here[atom]

    def _step(self, atom: Term) -> Fact | None:
        self.context.session.tick()
        if step := _with_plain_indices(atom) or bilinearity.multiplied_out(self, atom):
            return step
        if atom.op is SUM and (step := linearity.split_up(self, atom)):
            return step
        if atom.op in (PROD, MAX) and (step := folds.written_out(self.context, atom)):
            return step
        step = self._rewritten(atom, _inner_atoms(atom))
        if step := step or bilinearity.with_plain_vectors(self, atom):
            return step
        tidy = tidy_arguments(atom)[0]
        return None if tidy is atom else self.context.equal(atom, tidy)
