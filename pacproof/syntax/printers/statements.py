"""Terms that come with no scope, as text in which nothing can pass for something else.

A certificate chooses its own names. It could call a variable ``pi``, or two variables ``x``.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, count

from pacproof.logic import ops
from pacproof.logic.binding import APPLY
from pacproof.logic.mentions import NAMED, symbol
from pacproof.logic.term import ZERO, Term, is_integer, subterms, variable
from pacproof.syntax.printers.dimensions import dimensions, slot_of
from pacproof.syntax.printers.quoting import describe
from pacproof.syntax.tree import ALIASES, ALSO_VARIABLES, FUNCTIONS, RESERVED, UNRESERVED
from pacproof.theories.vectors.symbols import SIZED, UNIT, UNNAMED

_SORTS = {"int": "integer", "real": "real", "vector": "vector"}
_EXPLICIT = {
    SIZED: variable("first", "vector->int->vector"),
    UNIT: variable("unit", "real->int->vector"),
}
_EXPLAINED = (
    "a vector is any sequence of reals that ends in zeros",
    "first(v, d), for d >= 1, is v with zeros after place d",
    "unit(i, d), for 1 <= i <= d, is 1 at place i and 0 elsewhere",
)


class PlainNames:
    """Gives each variable, random variable and quantity of some terms a plain name of its own."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self._names: dict[Hashable, str] = {}
        self._taken = {*RESERVED, *FUNCTIONS, *ALIASES, "true", "false"}
        parts = [part for part in subterms(*terms) if part.op in NAMED]
        calls = {*ALSO_VARIABLES, *UNRESERVED, "Vector", *(f.name for f in _EXPLICIT.values())}
        # A name without a bracket cannot be taken for one of these functions.
        self._taken -= calls
        self._taken |= calls & {p.name for p in parts if p.args or "->" in p.sort}
        for part in sorted(parts, key=lambda part: part is UNNAMED):
            if _identity(part) not in self._names:
                stem = "dim" if part is UNNAMED else part.name
                stem = stem if re.fullmatch(r"[A-Za-z]\w{0,99}", stem, re.ASCII) else "x"
                self._taken.add(name := next(self.unused([stem])))
                self._names[_identity(part)] = name

    def __getitem__(self, term: Term) -> str:
        return self._names[_identity(term)]

    def unused(self, stems: Sequence[str]) -> Iterator[str]:
        names = chain(stems, (f"{stems[0]}_{number}" for number in count(2)))
        return (name for name in names if name not in self._taken)


class PlainStatement:
    """Terms that are read together, under one list of declarations.

    To the kernel, a random variable is a function of its law's parameters: two of one name are
    equal where those are. So a parameter that a declaration cannot fix is written as an argument.
    """

    def __init__(self, terms: Iterable[Term], names: PlainNames) -> None:
        self._names = names
        terms = list(terms)
        parts = list(subterms(*terms))
        self._dimensions = dimensions(terms)
        self._uses: dict[Hashable, list[Term]] = {}
        for part in parts:
            if part.op in NAMED and not self._is_unsaid(part):
                self._uses.setdefault(_identity(part), []).append(part)
        self._written = {key: _written(uses) for key, uses in self._uses.items() if uses[0].law}
        # An event's variable takes any value, and as a number it would pass for an indicator.
        self._numbers = {
            _identity(arg)
            for part in parts
            for arg in part.args
            if arg.law is ops.EVENT and not _is_event(part)
        }
        self._renamed = cache(self._rename)

    def text(self, term: Term) -> str:
        return describe(self._renamed(term))

    def declarations(self) -> list[str]:
        """The names by kind, as in ``x, y: real`` and ``S: Binomial(n, p)``."""
        kinds: dict[str, list[str]] = {}
        for name, kind in map(self._declaration, self._uses.values()):
            kinds.setdefault(kind, []).append(name)
        declared = [f"{', '.join(names)}: {kind}" for kind, names in kinds.items()]
        return declared + list(_EXPLAINED if self._dimensions is None else ())

    def _is_unsaid(self, term: Term) -> bool:
        """The dimension that all of the kind vector share, unless more is said of it."""
        return term is UNNAMED and self._dimensions is not None

    def _rename(self, term: Term) -> Term:
        args = tuple(map(self._renamed, term.args))
        if self._dimensions is None and term.op in _EXPLICIT:
            return Term(APPLY, (_EXPLICIT[term.op], *args))
        if term.op not in NAMED or self._is_unsaid(term):
            return term.rebuilt(args)
        if term.law is None:
            return Term(term.op, args, (self._names[term], *term.value[1:]))
        law = ops.ANY if _identity(term) in self._numbers else term.law
        written = (args[position] for position in self._written[_identity(term)])
        return Term(term.op, (*args[: len(law.parameters)], *written), (self._names[term], law))

    def _declaration(self, uses: Sequence[Term]) -> tuple[str, str]:
        """A name and its kind."""
        term = self._renamed(uses[0])
        number = "integer" if is_integer(term) else "real"
        if term.op is ops.UNSPECIFIED:
            return term.name, f"unspecified {number}{' function' * bool(term.args)}"
        if (law := term.law) is None:
            return self._signature(uses[0]), self._kind(uses[0], None)
        if law is ops.ANY_VECTOR:
            return term.name, f"random {self._kind(*slot_of(uses[0]))}"
        if law.is_arbitrary:
            return term.name, law.name
        positions = self._written[_identity(uses[0])]
        letters = dict(zip(positions, map(variable, self._names.unused("kjl")), strict=False))
        parameters = [
            next((letters[at] for at in positions if _agree(uses, at, position)), parameter)
            for position, parameter in enumerate(term.args[: len(law.parameters)])
        ]
        member = term.rebuilt([*parameters, *letters.values()])
        return describe(member), f"{law.name}({', '.join(map(describe, parameters))})"

    def _signature(self, name: Term) -> str:
        """With a parameter for each argument, if it is a function."""
        kinds = [self._kind(name, place) for place in range(name.sort.count("->"))]
        letters = zip(self._names.unused("xyz"), kinds, strict=False)
        marked = [x if kind == "real" else f"{x}: {kind}" for x, kind in letters]
        return f"{self._names[name]}({', '.join(marked)})" if marked else self._names[name]

    def _kind(self, name: Term, place: int | None) -> str:
        """Of a function's parameter; or with None, of its values or of a variable."""
        size = (self._dimensions or {}).get((name, place), UNNAMED)
        if size is not UNNAMED:
            return f"Vector({self.text(size)})"
        return _SORTS[name.sort.split("->")[-1 if place is None else place]]


def _identity(term: Term) -> Hashable:
    return symbol(term), len(term.args)


def _written(uses: Sequence[Term]) -> list[int]:
    """Which arguments of a random variable to write: its indices, and what those leave open."""
    first = uses[0]
    parameters = range(len(first.value[1].parameters))
    written = list(range(len(parameters), len(first.args)))
    for position in parameters:
        fixed = len({use.args[position] for use in uses}) == 1 and not first.args[position].loose
        if not fixed and not any(_agree(uses, at, position) for at in written):
            written.append(position)
    return written


def _agree(uses: Sequence[Term], first: int, second: int) -> bool:
    return all(use.args[first] is use.args[second] for use in uses)


def _is_event(term: Term) -> bool:
    """Whether it is written as the name of an event, or as its negation."""
    return term.op is ops.REL and term.value in (">", "<=") and term.args[1] is ZERO
