"""What a term speaks of, and so which terms have something to do with each other."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import lru_cache

from pacproof.logic import ops
from pacproof.logic.signature import AVERAGES, ENCLOSING
from pacproof.logic.term import Term, subterms

NAMED = frozenset({ops.VAR, ops.RANDOM, ops.UNSPECIFIED})


def symbol(term: Term) -> Hashable:
    """One key for a variable, for all of a random family, or for all values of a quantity."""
    return term.op, term.value


def mentioned(*terms: Term) -> frozenset[Hashable]:
    return frozenset().union(*map(_mentioned, terms))


@lru_cache(maxsize=20_000)
def _mentioned(term: Term) -> frozenset[Hashable]:
    return frozenset(symbol(part) for part in subterms(term) if part.op in NAMED)


def chosen(*terms: Term) -> frozenset[Hashable]:
    """What values for the variables leave open: quantities, and laws that nobody has declared."""
    return frozenset().union(*map(_chosen, terms))


@lru_cache(maxsize=20_000)
def _chosen(term: Term) -> frozenset[Hashable]:
    found = []
    for part in subterms(term):
        if part.op is ops.UNSPECIFIED:
            found.append(part)
        elif part.op in AVERAGES:
            group = [x for x in subterms(*part.args, stop=AVERAGES) if x.op is ops.RANDOM]
            found += [x for x in group if len(group) > 1 or x.loose or x.value[1].is_arbitrary]
    return frozenset(map(symbol, found))


def linked(terms: Iterable[Term], seeds: Iterable[Term]) -> tuple[Term, ...]:
    """Those of `terms` that share a symbol with `seeds`, at any remove, or that have none."""
    terms, reached, size = tuple(terms), mentioned(*seeds), -1
    while size < (size := len(reached)):
        reached |= mentioned(*(t for t in terms if not reached.isdisjoint(_mentioned(t))))
    return tuple(term for term in terms if _mentioned(term) <= reached)


def random_variables(term: Term) -> list[Term]:
    """Those of whose values at an outcome `term` is a function. A conditional mean is one."""
    return list(_random_variables(term))


@lru_cache(maxsize=20_000)
def _random_variables(term: Term) -> tuple[Term, ...]:
    parts = (part for part in subterms(term, stop=ENCLOSING) if part.random)
    return tuple(part for part in parts if part.op is ops.RANDOM or part.op.conditional)
