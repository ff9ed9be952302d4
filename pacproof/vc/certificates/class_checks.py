"""Statements about classes, as finite checks."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from pacproof.kernel import require
from pacproof.logic.term import Term, eq
from pacproof.theories.finite.checks import Check, Quantity, Witness
from pacproof.theories.finite.extent import Extent
from pacproof.vc.certificates.all_classes import decide_on
from pacproof.vc.certificates.class_claims import ClassClaim, ClassCounterexample
from pacproof.vc.certificates.extents import Labelings, SmallClasses
from pacproof.vc.certificates.formula_classes import (
    ClassShattering,
    Parametric,
    Proposal,
    Question,
    confirm_answer,
    read_class,
    shown,
)

Search: TypeAlias = Callable[[Parametric, Question], Proposal]

NAMED: Mapping[str, tuple[str, str, str]] = {
    "thresholds": ("x >= t", "x", "t"),
    "intervals": ("a <= x <= b", "x", "a, b"),
    "half_planes": ("w1*x1 + w2*x2 + b >= 0", "x1, x2", "w1, w2, b"),
}
"""The definitions of the classes whose dimension has a readable name."""


def dimension_of(family: Parametric) -> Quantity:
    """A quantity is known by its name alone, so no two classes may share one."""
    parts = (family.member, family.allowed, *family.point, None, *family.parameters)
    digest = hashlib.sha256(repr([x if x is None else _tree(x) for x in parts]).encode())
    names = (name for name, definition in NAMED.items() if read_class(*definition) == family)
    return Quantity(
        f"VC_{next(names, digest.hexdigest()[:16])}", (), f"the VC dimension of {family}"
    )


def _tree(term: Term) -> tuple[Any, ...]:
    return term.op, str(term.value), *map(_tree, term.args)


@dataclass(frozen=True)
class AllClasses(Check):
    """A claim holds for all nonempty classes on at most so many points."""

    formula: ClassClaim
    points: int

    @property
    def statement(self) -> str:
        return f"for all classes {', '.join(self.formula.classes)}: {self.formula.syntax}"

    @property
    def extent(self) -> Extent:
        return SmallClasses(self.points, tuple(self.formula.counts))

    def cases(self) -> Iterator[int | Witness]:
        formula = self.formula
        for n in range(1, self.points + 1):
            if found := decide_on(formula, n):
                # A witness says that the claim is false, and this one has no truth value.
                require(not found.undefined, f"the claim is undefined at\n{found}")
                yield _classes_witness(found)
                return
            yield ((1 << (1 << n)) - 1) ** len(formula.classes) * (n + 1) ** len(formula.counts)


def _classes_witness(found: ClassCounterexample) -> Witness:
    members = {
        name: [[x for x in h.points if x in member] for member in h]
        for name, h in found.classes.items()
    }
    return Witness(str(found), {**members, **found.values})


@dataclass(frozen=True)
class Shatters(Check):
    """A class shatters these points, or some of this number; or it does not."""

    family: Parametric
    question: Question
    expected: bool
    search: Search

    @property
    def statement(self) -> str:
        if isinstance(self.question, int):
            which = f"{'some' if self.expected else 'no'} set of size {self.question}"
            return f"{self.family} shatters {which}"
        verb = "shatters" if self.expected else "does not shatter"
        return f"{self.family} {verb} {{{', '.join(map(shown, self.question))}}}"

    @property
    def extent(self) -> Extent:
        everywhere = isinstance(self.question, int) and not self.expected
        return Labelings(every=self._size) if everywhere else Labelings(one=self._size)

    @property
    def claim(self) -> Term:
        dimension = dimension_of(self.family)()
        if self.expected:
            return dimension >= self._size
        return dimension < self._size if isinstance(self.question, int) else super().claim

    @property
    def _size(self) -> int:
        return self.question if isinstance(self.question, int) else len(self.question)

    def cases(self) -> Iterator[int | Witness]:
        answer = confirm_answer(self.family, self.question, self.search(self.family, self.question))
        require(answer.shattered is not None, f"not decided whether {self.statement}")
        yield 1 << self._size if answer.shattered == self.expected else self._witness(answer)

    def _witness(self, answer: ClassShattering) -> Witness:
        data: dict[str, Any] = {"size": self._size, "shattered": answer.shattered}
        data["points"] = [list(map(str, point)) for point in answer.points]
        if answer.labeling is not None:
            data["labeling"] = list(answer.labeling)
        if answer.shattered:
            data["parameters"] = {
                "".join(map(str, y)): list(map(str, w)) for y, w in answer.parameters.items()
            }
        anywhere = not answer.shattered and answer.labeling is None
        return Witness(
            f"no set of size {self._size} is shattered" if anywhere else str(answer), data
        )


@dataclass(frozen=True)
class HasDimension(Check):
    """A class shatters some d points and no d + 1, and so no more than that."""

    family: Parametric
    d: int
    search: Search

    @property
    def statement(self) -> str:
        return f"{self.family} has VC dimension {self.d}"

    @property
    def extent(self) -> Extent:
        return Labelings(one=self.d, every=self.d + 1)

    @property
    def claim(self) -> Term:
        return eq(dimension_of(self.family)(), self.d)

    def cases(self) -> Iterator[int | Witness]:
        yield from Shatters(self.family, self.d, True, self.search).cases()
        yield from Shatters(self.family, self.d + 1, False, self.search).cases()
