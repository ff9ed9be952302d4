"""Finding the indices at which a general statement speaks of a given term."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product

from pacproof.kernel import Refused
from pacproof.kernel.normal_form import tidy_arguments
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, substitute
from pacproof.logic.signature import ENCLOSING, NUMBERS, accepts
from pacproof.logic.term import ONE, ZERO, Term, is_integer, is_number, mul, subterms
from pacproof.search import budgets
from pacproof.search.algebra import canonical, roots
from pacproof.theories.vectors.symbols import SIZED

Values = dict[Term, Term]


@lru_cache(maxsize=50_000)
def tidy(term: Term) -> Term:
    """Terms that arithmetic takes to be the same have one such form."""
    with suppress(Refused):
        return canonical(term) if term.sort in NUMBERS else tidy_arguments(term)[0]
    return term


@lru_cache(maxsize=20_000)
def families(term: Term) -> frozenset[Hashable]:
    """One key for each random variable or family in it, inside its means too."""
    return frozenset(part.value for part in subterms(term) if part.op is ops.RANDOM)


def indices_of(member: Term) -> tuple[Term, ...]:
    return member.args[len(member.value[1].parameters) :]


@lru_cache(maxsize=20_000)
def _places(term: Term) -> Mapping[tuple[Hashable, int], tuple[Term, ...]]:
    """The whole terms that stand at each index of each family, and at each argument."""
    found: dict[tuple[Hashable, int], dict[Term, None]] = {}
    for part in subterms(term):
        if part.op is ops.RANDOM or part.op is APPLY:
            head = part.args[0] if part.op is APPLY else part.value
            for place, arg in enumerate(part.args[1:] if part.op is APPLY else indices_of(part)):
                if not arg.loose:
                    found.setdefault((head, place), {})[arg] = None
    return {place: tuple(args) for place, args in found.items()}


def _solved(pattern: Term, hole: Term, term: Term) -> Sequence[Term]:
    if pattern is hole or (pattern.op is SIZED and pattern.args[0] is hole):
        return [term]
    return roots(pattern - term, hole, False) if is_number(pattern) and is_number(term) else ()


def options(pattern: Term, hole: Term, holes: Sequence[Term], term: Term) -> list[Term]:
    """The values of `hole` at which an index or an argument in `pattern` is one in `term`."""
    theirs, others = _places(term), {*holes} - {hole}
    found = (
        value
        for place, args in _places(pattern).items()
        for arg in args
        if hole in arg.free and others.isdisjoint(arg.free)
        for other in theirs.get(place, ())
        for value in _solved(arg, hole, other)
    )
    return [value for value in dict.fromkeys(found) if accepts(hole.sort, value.sort)]


def _fixed_parts(term: Term) -> Iterator[Term]:
    if term.op is ops.MUL and term.random:
        yield from filter(is_number, [mul(*(arg for arg in term.args if not arg.random))])
    for arg in term.args if term.op is not ops.RANDOM else ():
        if is_number(arg) and not arg.random:
            yield from (arg, *([canonical(arg + 1), canonical(arg - 1)] * is_integer(arg)))
        yield from _fixed_parts(arg)


def guesses(pattern: Term, holes: Sequence[Term], term: Term) -> Iterator[Values]:
    """Values that are not random, for all the holes."""
    choices = []
    for hole in holes:
        indexes = any(
            hole in arg.free
            for place, args in _places(pattern).items()
            if place in _places(term) or not isinstance(place[0], Term)
            for arg in args
            if {*holes} & arg.free == {hole}
        )
        found = (
            options(pattern, hole, holes, term)
            if indexes
            else dict.fromkeys([*_fixed_parts(tidy(term)), *_fixed_parts(term), ONE, ZERO])
        )
        if hole.sort == "vector":
            fixed = (part for part in subterms(term) if part.sort == "vector" and not part.loose)
            found = dict.fromkeys([*(found if indexes else ()), *fixed])
        choices.append([v for v in found if not v.random and accepts(hole.sort, v.sort)])
    for values in islice(product(*choices), budgets.INDEX_GUESSES):
        yield dict(zip(holes, values, strict=True))


def match(pattern: Term, holes: Sequence[Term], term: Term) -> Values | None:
    """Values at which `pattern` is `term`, as arithmetic sees them."""
    if families(pattern) == families(term):
        for values in guesses(pattern, holes, term):
            if tidy(substitute(pattern, values)) is tidy(term):
                return values
    return None


def replaced(term: Term, change: Callable[[Term], Term | None]) -> Term:
    """`term` with the outermost random parts changed that can be. Its means keep their own."""
    if not term.random:
        return term
    if not term.loose and (new := change(term)) is not None:
        return new
    if term.op in ENCLOSING:
        return term
    return term.rebuilt(replaced(arg, change) for arg in term.args)


def put(term: Term, old: Term, new: Term) -> Term:
    """`term` at an outcome at which its random part `old` has the value of `new`."""
    return replaced(term, lambda part: new if tidy(part) is tidy(old) else None)


def random_parts(term: Term) -> list[Term]:
    """Those whole parts that depend on the outcome, outermost first."""
    return [part for part in subterms(term, stop=ENCLOSING) if part.random and not part.loose]
