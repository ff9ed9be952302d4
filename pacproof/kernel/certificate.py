"""Reads a certificate, and replays its derivations. docs/publishing.md gives the format.

Nothing in the file is believed. What it proves is read off the facts that the rules make.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from flint import fmpq, fmpz

from pacproof.kernel.derivation import Inference, Made, Premise, infer
from pacproof.kernel.fact import Assumption, Fact, alongside, require
from pacproof.logic.domain import domain
from pacproof.logic.signature import LAWS, OPS, Refused
from pacproof.logic.term import Term, is_statement, ordered

HEADER, FORMAT = "pacproof certificate", 1
MAX_FILE_BYTES = 50_000_000
MAX_DEPTH = 400
MAX_SIZE = 10_000_000
"""Of one term, written out in full."""

_RATIONAL = re.compile(r"(-?[0-9]{1,1000000})/([1-9][0-9]{0,1000000})")


class Unreadable(Exception):
    """It is not a whole certificate of this format."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause, line)
        self.cause, self.line = cause, line


class Invalid(Unreadable):
    """It can be read, and is no proof."""


class ReplayedClaim(NamedTuple):
    name: str
    is_conclusion: bool
    term: Term
    conditions: tuple[Term, ...]
    """The hypotheses that its proof needs, beyond those of the theorem."""


@dataclass(frozen=True)
class Replayed:
    name: str
    title: str
    given: tuple[Term, ...]
    claims: tuple[ReplayedClaim, ...]
    """Each is defined and true wherever `given` and its conditions hold, if all `assumed` is."""
    assumed: tuple[tuple[Assumption, Term, tuple[Term, ...]], ...]
    """Each assumption, with what it says, and under which hypotheses."""
    inferences: int


def checksum(lines: Iterable[str]) -> str:
    """The last line. It tells of an accident or an edit, and no proof depends on it."""
    text = "".join(line + "\n" for line in lines)
    return f"sha256 {sha256(text.encode(errors='backslashreplace')).hexdigest()}"


def replay_certificate(text: str) -> Replayed:
    """What a certificate proves, or `Unreadable`."""
    numbered = enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1)
    lines = {number: line for number, line in numbered if line} or {1: ""}
    first, (end, last) = lines[min(lines)], lines.popitem()
    if not first.startswith(HEADER):
        raise Unreadable(f"this is not a certificate: one begins with `{HEADER} {FORMAT}`", 1)
    if first != f"{HEADER} {FORMAT}":
        raise Unreadable(f"this version of pacproof reads only certificates of format {FORMAT}", 1)
    if not re.fullmatch("sha256 [0-9a-f]{64}", last):
        cause = "its last line is no checksum: it is cut short, or text was added at its end"
        raise Unreadable(cause, end)
    if last != checksum(lines.values()):
        raise Unreadable("it was changed after it was written: its checksum does not match")
    reader = _CertificateReader()
    for number, line in list(lines.items())[1:]:
        try:
            if line[0] != "#":
                keyword, _, rest = line.partition(" ")
                reader.read(keyword, json.loads(rest))
        except Refused as refusal:
            raise Invalid(f"the kernel refuses this line: {refusal}", number) from None
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
            raise Unreadable("this line is malformed", number) from None
    return reader.result()


class _CertificateReader:
    def __init__(self) -> None:
        self.terms: list[Term] = []
        self.facts: list[Fact] = []
        self.head: tuple[str, str, tuple[Term, ...]] | None = None
        self.claims: list[ReplayedClaim] = []
        self.rests_on: set[Assumption] = set()
        self.postulated: list[tuple[Assumption, Term, tuple[Term, ...]]] = []

    def read(self, keyword: str, parts: Any) -> None:
        match keyword, parts:
            case "term", [str(op), value, *args]:
                term = Term(OPS[op], tuple(_at(self.terms, n) for n in args), self.value(value))
                require(term.depth <= MAX_DEPTH and term.size <= MAX_SIZE, "the term is too large")
                self.terms.append(term)
            case "infer", [str(name), list(arguments), dict(options)]:
                pairs = tuple((key, self.value(value)) for key, value in options.items())
                fact = infer(Inference(name, self.value(arguments), pairs), self.facts)
                self.facts.append(fact)
                if name == "postulate":
                    [assumption] = fact.rests_on
                    claim, *given = _stated([fact.claim, *ordered(fact.hypotheses)])
                    self.postulated.append((assumption, claim, tuple(given)))
            case "theorem", [str(name), str(title), list(numbers)] if self.head is None:
                self.head = name, title, _stated([_at(self.terms, n) for n in numbers])
            case "conclusion" | "step", [str(name), holds, defined] if self.head:
                fact, domain_fact = _at(self.facts, holds), _at(self.facts, defined)
                require(domain_fact.claim is domain(fact.claim), "it is not shown to be defined")
                whole = alongside(fact, domain_fact)
                claim, *more = _stated([fact.claim, *ordered(whole.hypotheses - {*self.head[2]})])
                self.claims.append(ReplayedClaim(name, keyword == "conclusion", claim, tuple(more)))
                self.rests_on |= whole.rests_on
            case _:
                raise ValueError(keyword)

    def value(self, data: Any) -> Any:
        match data:
            case None | bool() | int() | str():
                return data
            case list():
                return tuple(map(self.value, data))
            case {"term": number}:
                return _at(self.terms, number)
            case {"fact": int(number)}:
                return Premise(number)
            case {"law": str(name)}:
                return LAWS[name]
            case {"rational": str(text)} if found := _RATIONAL.fullmatch(text):
                return fmpq(fmpz(found[1]), fmpz(found[2]))
            case {"make": str(kind), "of": list(parts)}:
                return Made(kind, self.value(parts))
        raise ValueError(data)

    def result(self) -> Replayed:
        if self.head is None or not self.claims:
            raise Unreadable("it claims nothing")
        assumed = dict.fromkeys(each for each in self.postulated if each[0] in self.rests_on)
        return Replayed(*self.head, tuple(self.claims), tuple(assumed), len(self.facts))


def _stated(terms: Sequence[Term]) -> tuple[Term, ...]:
    """A random hypothesis would speak of one outcome, and be read as holding almost surely."""
    require(all(map(is_statement, terms)), "a statement is made of whole propositions")
    require(not any(term.random for term in terms), "a statement must not depend on the outcome")
    return tuple(terms)


_T = TypeVar("_T")


def _at(items: Sequence[_T], number: object) -> _T:
    if type(number) is not int or number < 0:
        raise ValueError(number)
    return items[number]
