"""Whether the vectors of some terms can be declared as a formula declares them.

To the kernel, a vector is a sequence that ends in zeros, and a declared one is cut off at its
dimension wherever it is used. A certificate need not keep to that: it may cut one vector in two
places, or not at all. To print it without its cuts would then be to print another statement.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count

from pacproof.logic import ops
from pacproof.logic.binding import APPLY, body_at
from pacproof.logic.mentions import mentioned, symbol
from pacproof.logic.term import Term, random_variable, subterms, variable
from pacproof.syntax.printers.idioms import chosen_member, written_out
from pacproof.theories.vectors.symbols import DOT, PLUS, SIZED, UNIT, UNNAMED, dimension

Slot = tuple[Term, int | None]
"""A variable, and the place of one of its parameters, or None for its value."""


def slot_of(member: Term) -> Slot:
    """The one that all of a family of random vectors share."""
    return random_variable(member.name, ops.ANY_VECTOR), None


class Irregular(Exception):
    """The cuts say more than declarations can."""


def dimensions(terms: Iterable[Term]) -> dict[Slot, Term] | None:
    """Those of the vectors, and of functions' values and parameters. None unless they say all."""
    survey = _Survey()
    try:
        for term in terms:
            if any(part.sort == "vector" or part is UNNAMED for part in subterms(term)):
                survey.visit(term)
    except Irregular:
        return None
    return survey.sizes


class _Survey:
    def __init__(self) -> None:
        self.sizes: dict[Slot, Term] = {}
        self._born: dict[Term, int] = {}
        """The indices, in the order in which their binders were opened."""
        self._numbers = count(1)
        self._seen: set[Term] = set()

    def visit(self, term: Term) -> None:
        if term in self._seen:
            return
        self._seen.add(term)
        for part in self._parts(term):
            self.visit(part)

    def _parts(self, term: Term) -> Iterable[Term]:
        if term.op is SIZED:
            vector, size = term.args
            if vector.law or chosen_member(vector) is not None:
                return [*self._random(vector, size), *([] if size is UNNAMED else [size])]
            name, *args = vector.args if vector.op is APPLY else (vector,)
            self._declare((name, None), size)
            return [*self._arguments(name, args), *([] if size is UNNAMED else [size])]
        if term.op is APPLY and term.sort != "vector":
            return self._arguments(term.args[0], term.args[1:])
        if term.op in (DOT, PLUS) and len({*map(dimension, term.args)} - {None}) > 1:
            raise Irregular
        if term.op.binds:
            return self._opened(term), *term.args[1:]
        if term.sort == "vector" and (coordinates := written_out(term)):
            return coordinates
        if term.op is DOT and any(arg.op is UNIT for arg in term.args):
            vector, place = term.args if term.args[1].op is UNIT else term.args[::-1]
            if dimension(vector) is place.args[1]:
                return vector, *place.args
        is_uncut = term.sort == "vector" and term.op in (ops.VAR, ops.RANDOM, APPLY, UNIT)
        if is_uncut or term is UNNAMED:
            raise Irregular
        return term.args

    def _opened(self, binder: Term) -> Term:
        number = next(self._numbers)
        index = variable(f"#{number}", binder.value)
        while index in binder.free:
            index = variable(f"{index.name}'", binder.value)
        self._born[index] = number
        return body_at(binder, index)

    def _random(self, vector: Term, size: Term) -> Sequence[Term]:
        """The indices of a random vector, which may be random too."""
        if vector.op is ops.AT:
            return vector.args[1], *self._random(self._opened(vector), size)
        self._declare(slot_of(vector), size)
        return vector.args

    def _arguments(self, function: Term, args: Sequence[Term]) -> Sequence[Term]:
        for place, arg in enumerate(args):
            if (size := dimension(arg)) is not None:
                self._declare((function, place), size)
        return args

    def _declare(self, slot: Slot, size: Term) -> None:
        name = slot[0]
        later = [x for x in size.free if self._born.get(x, 0) > self._born.get(name, 0)]
        circular = symbol(name) in mentioned(size)
        if name.op not in (ops.VAR, ops.RANDOM) or circular or size.loose or size.random or later:
            raise Irregular
        if self.sizes.setdefault(slot, size) is not size:
            raise Irregular
