"""Values for a lemma's variables under which the parts of its conclusion are parts of a goal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import TypeAlias

from pacproof.kernel import Refused
from pacproof.kernel.normal_form import normal
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.term import Term, is_integer, is_number, ordered, subterms
from pacproof.search.algebra import all_atoms, roots, top_atoms
from pacproof.search.lemmas.library import Lemma

_Values: TypeAlias = dict[Term, Term]
_MOST_LEFT_OPEN = 3
"""Variables that no function of the conclusion has inside it, and that are tried in every way."""


def instances(lemma: Lemma, f: Term) -> Iterator[_Values]:
    """Guesses, the likeliest first. One need not be of any use, nor meet the hypotheses."""
    holes = _holes(lemma, f)
    claim = substitute(lemma.claim, holes)
    patterns = sorted((a for a in all_atoms(claim) if a.args), key=lambda a: -a.size)
    matcher = _Matcher(frozenset(holes.values()))
    for values in matcher.some(patterns, all_atoms(f), {}):
        left = [hole for hole in holes.values() if hole not in values]
        if (values or not patterns) and len(left) <= _MOST_LEFT_OPEN:
            spare = dict.fromkeys([*ordered(f.free), *(a for a in top_atoms(f) if a.free)])
            for rest in permutations([a for a in spare if a not in values.values()], len(left)):
                if all(map(_fits, left, rest)):
                    whole = values | dict(zip(left, rest, strict=True))
                    yield {name: whole[hole] for name, hole in holes.items()}


def of_whole(lemma: Lemma, f: Term, atoms: Sequence[Term]) -> Iterator[_Values]:
    """Those in which all the conclusion's atoms of these kinds are among `atoms`."""
    holes = _holes(lemma, f)
    kinds = {atom.op for atom in atoms}
    patterns = [a for a in top_atoms(substitute(lemma.claim, holes)) if a.op in kinds]
    for values in _Matcher(frozenset(holes.values())).some(patterns, atoms, {}):
        if len(values) == len(holes) and len({substitute(p, values) for p in patterns}) == len(
            patterns
        ):
            yield {name: values[hole] for name, hole in holes.items()}


def _holes(lemma: Lemma, f: Term) -> _Values:
    """For each name in its statement, one like it that the goal does not have."""
    holes: _Values = {}
    for name in lemma.needed:
        if name.op is ops.VAR:
            holes[name] = fresh(name.value[1], f, holes.values(), stem=name.name)
    for name in (name for name in lemma.needed if name.random):
        args = tuple(substitute(arg, holes) for arg in name.args)
        holes[name] = Term(ops.RANDOM, args, (f"{name.name}'", name.law))
    return holes


def _fits(hole: Term, value: Term) -> bool:
    if not is_number(value):
        return False
    if hole.law:
        return hole.law.is_arbitrary or value.law is hole.law
    return not value.random and (is_integer(value) or not is_integer(hole))


class _Matcher:
    def __init__(self, holes: frozenset[Term]) -> None:
        self._holes = holes

    def some(
        self, patterns: Sequence[Term], atoms: Sequence[Term], values: _Values
    ) -> Iterator[_Values]:
        """Each pattern is one of the atoms or, failing that, is passed over."""
        if not patterns:
            yield values
            return
        first, *rest = patterns
        for atom in atoms if self._open(first, values) else ():
            if atom.op is first.op and (found := self._one(first, atom, values)) is not None:
                yield from self.some(rest, atoms, found)
        yield from self.some(rest, atoms, values)

    def _open(self, pattern: Term, values: _Values) -> list[Term]:
        return [part for part in subterms(pattern) if part in self._holes and part not in values]

    def _one(self, pattern: Term, term: Term, values: _Values) -> _Values | None:
        if not (left := self._open(pattern, values)):
            return values if _same(substitute(pattern, values), term) else None
        if pattern in left:
            found = values | {pattern: term} if _fits(pattern, term) else None
            return found and self._all(pattern.args, term.args[: len(pattern.args)], found)
        if (pattern.op, pattern.value, len(pattern.args)) == (term.op, term.value, len(term.args)):
            for args in (term.args, term.args[::-1])[: 1 + (term.op in (ops.ADD, ops.MUL))]:
                if (found := self._all(pattern.args, args, values)) is not None:
                    return found
        if len(left) == 1 and is_number(pattern) and is_number(term) and left[0].op is ops.VAR:
            for root in roots(substitute(pattern, values) - term, left[0], False)[:1]:
                return values | {left[0]: root} if _fits(left[0], root) else None
        return None

    def _all(
        self, patterns: Sequence[Term], terms: Sequence[Term], values: _Values
    ) -> _Values | None:
        found: _Values | None = values
        for pattern, term in zip(patterns, terms, strict=True):
            found = None if found is None else self._one(pattern, term, found)
        return found


def _same(a: Term, b: Term) -> bool:
    try:
        return a is b or (is_number(a) and is_number(b) and normal(a - b).is_zero)
    except Refused:
        return False
