"""Claims about all finite classes, such as ``VC(negation(H)) == VC(H)``, and their truth at one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Protocol, Self, TypeVar

from flint import ctx, fmpq

from pacproof.kernel import Refused, require
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.term import Term, num, variable
from pacproof.syntax.errors import refusal
from pacproof.syntax.meaning import Reader
from pacproof.syntax.parser import parse
from pacproof.syntax.tree import RESERVED, Syntax
from pacproof.theories.elementary.symbols import log
from pacproof.vc.certificates.set_systems import SetSystem

POINTS = "n"
"""The name of the number of points."""

_QUANTITIES = {"VC": "VC(H)", "size": "size(H)", "growth": "growth(H, m)"}
_OPERATIONS = {"negation": 1, "dual": 1, "union": 2, "intersection": 2}
_CLASSES = "a class is a name, negation(H), dual(H), union(H, F) or intersection(H, F)"


class Class(Protocol):
    def negation(self) -> Self: ...
    def dual(self) -> Self: ...
    def union(self, other: Self) -> Self: ...
    def intersection(self, other: Self) -> Self: ...


_C = TypeVar("_C", bound=Class)


class ClassClaim:
    """A claim about all classes on n points, and all m from 0 to n in a ``growth(H, m)``."""

    def __init__(self, text: str) -> None:
        self.syntax = parse(text)
        self.classes: list[str] = []
        self.counts: list[str] = []
        self.quantities: dict[str, Syntax] = {}
        plain = self._named(self.syntax)
        if not self.quantities:
            raise refusal("this says nothing of a class: use VC, size or growth", self.syntax)
        numbers = [POINTS, *self.counts, *self.quantities]
        for node in self.syntax.walk():
            if node.kind == "name" and node.text in self.classes and node.text in numbers:
                raise refusal(f"{node.text} is a number, and cannot also name a class", node)
            if node.kind in ("sum", "integral") and node.args[1].text in numbers + self.classes:
                raise refusal("this index needs a name of its own", node.args[1])
        self.term = Reader({name: variable(name, "int") for name in numbers}).claim(plain)

    def truth(self, values: Mapping[str, int]) -> bool:
        """The claim at these values of its numbers. May raise `Undefined` or `Unsure`."""
        numerals = {variable(name, "int"): num(value) for name, value in values.items()}
        with ctx.workprec(128):
            return Point({}).truth(_exact_logarithms(substitute(self.term, numerals)))

    def _named(self, node: Syntax) -> Syntax:
        """`node`, with a variable for each quantity, named as the quantity is written."""
        if node.kind != "call" or node.text not in _QUANTITIES:
            if node.kind == "call" and node.text in _OPERATIONS:
                raise refusal("this is a class: take its VC, size or growth", node)
            return replace(node, args=tuple(map(self._named, node.args)))
        if len(node.args) != 1 + (node.text == "growth"):
            raise refusal(f"write {_QUANTITIES[node.text]}", node)
        self._points_of(node.args[0])
        for count in node.args[1:]:
            if count.kind == "name" and count.text not in RESERVED:
                if count.text not in (POINTS, *self.counts):
                    self.counts.append(count.text)
            elif count.kind != "number" or not count.text.isdecimal():
                raise refusal("the number of points here is a name or a whole number", count)
        self.quantities[str(node)] = node
        return replace(node, kind="name", text=str(node), args=())

    def _points_of(self, node: Syntax) -> Syntax | None:
        """The class whose members are the points of this one, if it is a dual."""
        if node.kind == "name":
            if node.text not in self.classes:
                self.classes.append(node.text)
            return None
        if node.kind != "call" or _OPERATIONS.get(node.text) != len(node.args):
            raise refusal(_CLASSES, node)
        points = {self._points_of(arg) for arg in node.args}
        if len(points) > 1:
            raise refusal("these two classes do not have the same points", node)
        return node.args[0] if node.text == "dual" else points.pop()


def built(node: Syntax, classes: Mapping[str, _C]) -> _C:
    """The class that an expression such as ``dual(union(H, F))`` stands for."""
    if node.kind == "name":
        return classes[node.text]
    first, *rest = (built(arg, classes) for arg in node.args)
    result: _C = getattr(first, node.text)(*rest)
    return result


def growth_argument(quantity: Syntax, numbers: Mapping[str, int]) -> int:
    count = quantity.args[1]
    return numbers[count.text] if count.kind == "name" else int(count.text)


@dataclass(frozen=True)
class ClassCounterexample:
    """Classes at which a claim is false, or has an `undefined` term, and its numbers there."""

    classes: Mapping[str, SetSystem]
    values: Mapping[str, int]
    undefined: bool

    def __str__(self) -> str:
        return "\n".join(f"{k} = {v}" for k, v in {**self.classes, **self.values}.items())


def refute(
    claim: ClassClaim, classes: Mapping[str, SetSystem], counts: Mapping[str, int]
) -> ClassCounterexample:
    """Confirm, by counting in the classes themselves, that `claim` fails at them."""
    require(classes.keys() == set(claim.classes), "not the classes of the claim")
    require(counts.keys() == set(claim.counts), "not the numbers of the claim")
    require(all(type(h) is SetSystem for h in classes.values()), "not a set system")
    domains = {frozenset(h.points) for h in classes.values()}
    require(len(domains) == 1, "the classes have different points")
    values = {POINTS: len(domains.pop()), **counts}
    require(all(0 <= m <= values[POINTS] for m in counts.values()), "not a number of points")
    for name, node in claim.quantities.items():
        h = built(node.args[0], classes)
        if node.text == "growth":
            values[name] = h.growth(growth_argument(node, values))
        else:
            values[name] = h.vc_dimension() if node.text == "VC" else len(h)
    try:
        require(not claim.truth(values), "the claim holds at these classes")
    except Undefined:
        return ClassCounterexample(dict(classes), values, undefined=True)
    except Unsure as error:
        raise Refused(f"the claim cannot be evaluated at {values}: {error}") from None
    return ClassCounterexample(dict(classes), values, undefined=False)


def _exact_logarithms(term: Term) -> Term:
    """Puts k for ``log(b^k)/log(b)``: no ball around that would settle its floor."""
    term = term.rebuilt(map(_exact_logarithms, term.args))
    if term.op is not ops.MUL or len(term.args) != 2:
        return term
    top, bottom = term.args
    if top.op is not log or bottom.op is not ops.POW or bottom.args[1] is not num(-1):
        return term
    if bottom.args[0].op is not log or top.loose or bottom.loose:
        return term
    try:
        value, base = Point({}).exact(top.args[0]), Point({}).exact(bottom.args[0].args[0])
    except (Undefined, Unsure):
        return term
    if base <= 1:
        return term
    return next((num(k) for k in range(-64, 65) if fmpq(base) ** k == value), term)
