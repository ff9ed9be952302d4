"""Finite checks: statements that the kernel decides by going through their cases itself.

To add one, subclass `Check` in a module of `pacproof.vc.certificates` (`run` refuses any other),
and give it:

``statement``
    What is claimed, in words. A `Witness` must refute exactly this, so a check of a construction
    says that *this construction* works, and not that one exists.
``extent``
    Where it is claimed, as data that prints as its ``range``, such as ``3 <= N <= 8``. Nothing is
    said of the rest.
``cases()``
    A generator that enumerates the range. It yields a count for each batch of cases that passed,
    or a `Witness` for one that did not, which ends the run. It raises `Refused` if it cannot tell.
``claim`` (optional)
    A closed formula about a `Quantity` that follows if every case passes. It becomes a fact.

The constructor only stores its arguments, and raises `ValueError` on bad ones: all work belongs in
``cases()``, which runs under the timeout in a forked process. A check may hold a user's function.
That only proposes, and ``cases()`` verifies whatever it returns.

In a theorem, a check is a step (``t.verify(check)``, ``t.conclude(check)``), an erratum
(``t.erratum(check, where=..., fix=...)``), or ``evidence=`` for an assumed step. Its quantities
are declared by ``t.quantity(...)``.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from pacproof.kernel.fact import Assumption, Fact, mint, postulate, require
from pacproof.logic.term import TRUE, Operand, Term, lift, unspecified
from pacproof.theories.finite.extent import Extent

OWNER = "kernel"
"""Of every `Quantity`. No theorem can declare a name with it: their owners end in a number."""


@dataclass(frozen=True)
class Quantity:
    """An integer function with a fixed meaning, which is the same in every theorem."""

    name: str
    parameters: tuple[str, ...]
    meaning: str

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})" if self.parameters else self.name

    def __call__(self, *values: Operand) -> Term:
        require(len(values) == len(self.parameters), f"write {self.signature}")
        return unspecified(self.name, OWNER, map(lift, values), "int")


@dataclass(frozen=True)
class Witness:
    """A case that fails."""

    text: str
    """For people. It may have several lines."""
    data: Mapping[str, Any]
    """The same for programs, as JSON: a labeling as a list, a class as its members."""


class Check(ABC):
    """A statement about finitely many cases."""

    @property
    @abstractmethod
    def statement(self) -> str: ...

    @property
    @abstractmethod
    def extent(self) -> Extent: ...

    @property
    def range(self) -> str:
        return str(self.extent)

    @abstractmethod
    def cases(self) -> Iterator[int | Witness]: ...

    @property
    def claim(self) -> Term:
        return TRUE


@dataclass(frozen=True)
class Tally:
    """A `Finding` as plain data, to send from a worker."""

    asked: tuple[str, str, Term]
    cases: int
    witness: Witness | None


class Finding:
    """The result of a check: a fact and a number of cases, or a witness. Only `run` makes one."""

    __slots__ = ("cases", "fact", "tally", "witness")

    cases: int
    fact: Fact | None
    witness: Witness | None
    tally: Tally

    def __init__(self) -> None:
        raise TypeError("only the kernel makes a Finding")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Finding is immutable")

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Finding crosses processes as its tally, and re-enters through readmit")


def run(check: Check) -> Finding:
    """Go through the cases, up to the first that fails."""
    asked, count = _asked(check), 0
    for found in check.cases():
        if isinstance(found, Witness):
            return readmit(Tally(asked, count, found), check)
        count += found
    return readmit(Tally(asked, count, None), check)


def readmit(tally: Tally, check: Check) -> Finding:
    """The finding that a worker reports, if it answers the check that was asked."""
    require(tally.asked == _asked(check), "the result answers another check")
    require(tally.cases > 0 or tally.witness is not None, "the range has no case in it")
    finding = object.__new__(Finding)
    fact = _enumerated(check) if tally.witness is None else None
    fields = {"cases": tally.cases, "fact": fact, "witness": tally.witness, "tally": tally}
    for name, value in fields.items():
        object.__setattr__(finding, name, value)
    return finding


def _enumerated(check: Check) -> Fact:
    """A derivation cannot hold a user's functions, so whoever replays this fact assumes it."""
    fact = mint(check.claim)
    words = f"{check.statement}, for {check.range}"
    assumption = Assumption("finite check", words, "checked case by case, which cannot be replayed")
    object.__setattr__(fact, "origin", (postulate, (check.claim, (), assumption), {}))
    return fact


def is_genuine(check: object) -> bool:
    """Whether the kernel defines it. A subclass from elsewhere could yield anything."""
    return isinstance(check, Check) and type(check).__module__.startswith(
        "pacproof.vc.certificates."
    )


def _asked(check: Check) -> tuple[str, str, Term]:
    require(is_genuine(check), "only the kernel defines finite checks")
    require(not check.claim.free and not check.claim.random, "a check speaks only of its range")
    return check.statement, check.range, check.claim
