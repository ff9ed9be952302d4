"""What the annotations of one scope say that its symbols are."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Literal

from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.place import Place
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.latex_names import name_to_latex
from pacproof.syntax.tree import Syntax, free_names, name
from pacproof.tex.annotations import heads, subjects
from pacproof.tex.document import Directive
from pacproof.tex.formulas import Notation
from pacproof.tex.formulas.usage import CONSTANTS

AVERAGES = ("P", "Mean", "Var")
_WITH_FORMULAS = ("assume", "let", "symbol", "integer")
LETTER = re.compile(r"\\[A-Za-z]+|[A-Za-z]")


@dataclass(frozen=True)
class Let:
    head: Syntax
    body: Syntax
    is_law: bool
    directive: Directive

    @property
    def uses(self) -> set[str]:
        bodies = self.body.args if self.is_law else [self.body]
        return {n for body in bodies for n in free_names(body)} - {p.text for p in self.head.args}


class Glossary:
    """`formulas` are all that will be read later: how an index reads depends on each of them.

    `given` declares further names, as ``--var`` does.
    """

    def __init__(
        self, directives: Sequence[Directive], formulas: Iterable[str], given: Mapping[str, str]
    ) -> None:
        self.notation = Notation(log_base(directives))
        self.lets: dict[str, Let] = {}
        self.kinds: dict[str, str] = {}
        self.declared: set[str] = set()
        """The names that an annotation is about."""
        self.places: dict[str, Place] = {}
        """Of the ``symbol`` and ``integer`` lines."""
        self.doubts: dict[str, str] = {}
        """The constants that were read as variables, each with the cause."""
        self.assumptions = _assumptions(directives)
        """The ``let`` lines that define no name. Each says that its equation holds."""
        self._directives = directives
        self._defined: set[str] = set()
        for signature, kind in given.items():
            self._declare_given(signature, kind)
        for directive in sorted(directives, key=lambda found: found.word != "function"):
            with blamed_on(directive):
                self._declare(directive)
        formulas = list(formulas)
        self._declare_applied()
        self._settle_usage(formulas)
        self._declare_unreadable()
        self.indices = self._survey(formulas)
        self._collect_lets()

    def conditions(self, directive: Directive) -> list[Syntax]:
        if directive.word == "assume":
            return self.notation.read_list(directive.text)
        if directive in self.assumptions:
            head, _, body = subjects.definition(directive.text)
            return [self.notation.read(f"{head} = {body}")]
        if directive.word in ("symbol", "integer") and (
            text := subjects.conditions(directive.text)
        ):
            return self.notation.read_list(text)
        return []

    def _declare_given(self, signature: str, kind: str) -> None:
        plain = kind in ("real", "int", "integer")
        role: Literal["number", "random", "event"] = (
            "number" if plain else "event" if kind == "event" else "random"
        )
        latex = signature if "\\" in signature else _spelled(signature)
        self.kinds[self.notation.declare(latex, role)] = kind

    def _declare(self, directive: Directive) -> None:
        """Tell the notation what each symbol is, before anything is read with it."""
        declare, text = self.notation.declare, directive.text
        if directive.word == "function":
            for item in subjects.items(text):
                self.declared.add(declare(subjects.called(item)[0], "function"))
        elif directive.word in ("symbol", "integer"):
            if not (found := subjects.subjects(text)):
                raise FormulaError(rf"name what is meant, as in {directive.word} n \ge 1", text)
            for subject in found:
                if directive.word == "integer":
                    self._check_single(subject)
                letter = declare(subject, "number")
                self.declared.add(letter)
                self.places.setdefault(letter, directive.place)
                if directive.word == "integer":
                    self.kinds[letter] = "int"
        elif directive.word == "assume":
            for item in subjects.items(text):
                named = [side for side in subjects.sides(item) if not subjects.is_numeral(side)]
                # In "n \ge e" the e is Euler's number, and in "0 < e < 1" it cannot be.
                if len(named) == 1 and named[0] in CONSTANTS:
                    declare(named[0], "number")
        elif directive.word == "let" and directive not in self.assumptions:
            self._declare_head(*subjects.definition(text))

    def _declare_applied(self) -> None:
        """The f of ``let f(x + y) = f(x) + f(y)`` is a function, unless it is said to be more."""
        for directive in self.assumptions:
            head, _, body = subjects.definition(directive.text)
            function = subjects.called(head)[0]
            known = function in self.notation.spellings.values()
            if not known and heads.is_application(head) and heads.applies(function, body):
                with blamed_on(directive):
                    self.notation.declare(function, "function")
                    self.notation.declare(function, "overloaded")

    def _settle_usage(self, formulas: Sequence[str]) -> None:
        notation = self.notation
        annotations = (d.text for d in self._directives if d.word in _WITH_FORMULAS)
        usage = notation.survey(formulas, annotations, {*self.kinds, *self._defined})
        for latex in usage.variable_constants:
            if latex not in notation.spellings.values():
                cause = f"{latex} is used like a variable here: if it is one, write symbol {latex}"
                self.doubts[notation.declare(latex, "number")] = cause

    def _declare_unreadable(self) -> None:
        """The left side of an assumed equation is one quantity, if it can be read as no more."""
        for directive in self.assumptions:
            head = subjects.definition(directive.text)[0]
            try:
                self.notation.read(head)
            except FormulaError:
                with blamed_on(directive):
                    self.places[self.notation.declare(head, "number")] = directive.place

    def _check_single(self, subject: str) -> None:
        """Declaring n^2 would cut it loose from n. Only ``symbol`` may do that."""
        symbols = (subjects.subjects(d.text) for d in self._directives if d.word == "symbol")
        try:
            blank = Notation()
            found = blank.read(subject)
        except FormulaError:
            return
        single = found.kind == "name" or found.text in ("abs", *blank.opaque)
        if not single and not any(subject in named for named in symbols):
            cause = f"{subject} is a formula: use assume for a condition, or symbol for one name"
            raise FormulaError(cause)

    def _declare_head(self, head: str, is_law: bool, body: str) -> None:
        function, parameters = subjects.called(head)
        letters = set(LETTER.findall(body))
        if is_law:
            self.notation.declare(head, "random")
        elif parameters and letters.issuperset(parameters):
            self.notation.declare(function, "function")
        elif not indexed_by(head, letters):
            self._defined.add(self.notation.declare(head, "number"))

    def _survey(self, formulas: Iterable[str]) -> set[str]:
        """Read all once, to learn sequences and numbers. Returns the letters summed over."""
        notation = self.notation
        lets: list[Let] = []
        for directive in self._directives:
            with suppress(FormulaError):
                if directive.word == "let" and directive not in self.assumptions:
                    lets.append(self._let(directive))
            for item in subjects.subjects(directive.text) if directive.word == "assume" else ():
                with suppress(FormulaError):
                    found = notation.read(item)
                    if found.kind == "name" and self._is_letter(found.text):
                        self.declared.add(found.text)
            with suppress(FormulaError):
                self.conditions(directive)
        self._spread_randomness(lets)
        self._declare_assumed(subscripted=False)
        indices: set[str] = set()
        for latex in formulas:
            with suppress(FormulaError):
                indices.update(
                    n.args[1].text for n in notation.read(latex).walk() if n.kind == "sum"
                )
        self._declare_assumed(subscripted=True)
        return indices

    def _declare_assumed(self, subscripted: bool) -> None:
        """What is assumed of is a number. An a_1 must wait: it may prove to be in a sequence."""
        notation = self.notation
        for letter in sorted(self.declared & notation.spellings.keys() - self.places.keys()):
            spelling = notation.spellings[letter]
            with suppress(FormulaError):
                if ("_" in spelling) == subscripted and notation.read(spelling) == name(letter):
                    notation.declare(spelling, "number", letter)

    def _spread_randomness(self, lets: Sequence[Let]) -> None:
        """What is defined by a random variable is one too, so that its law is computed."""
        random = {let.head.text for let in lets if let.is_law}
        while new := [x for x in lets if x.head.text not in random and _varies(x.body, random)]:
            for let in new:
                random.add(let.head.text)
                if not let.head.args:
                    self.notation.declare(subjects.definition(let.directive.text)[0], "random")

    def _is_letter(self, text: str) -> bool:
        return text in self.notation.spellings and text not in self.notation.opaque

    def _let(self, directive: Directive) -> Let:
        latex, is_law, body = subjects.definition(directive.text)
        notation = self.notation
        head = notation.read(latex)
        bound = [notation.spellings.get(arg.text, arg.text) for arg in head.args if not arg.args]
        meaning = notation.law(body) if is_law else notation.read(body, bound)
        return Let(head, meaning, is_law, directive)

    def _collect_lets(self) -> None:
        for directive in self._directives:
            if directive.word != "let" or directive in self.assumptions:
                continue
            with blamed_on(directive):
                let = self._let(directive)
                head = subjects.definition(directive.text)[0]
                if earlier := self.lets.get(let.head.text):
                    raise FormulaError(f"{head} is defined already, at {earlier.directive.place}")
                if let.head.text in self.kinds:
                    raise FormulaError(
                        f"{head} is declared an integer, so it cannot be defined too"
                    )
                self.lets[let.head.text] = let


def _assumptions(directives: Sequence[Directive]) -> list[Directive]:
    equations = {}
    for directive in (found for found in directives if found.word == "let"):
        with blamed_on(directive):
            head, is_law, body = subjects.definition(directive.text)
        if not is_law:
            equations[directive] = head, body
    defining = heads.definitions(list(equations.values()))
    return [directive for directive, ok in zip(equations, defining, strict=True) if not ok]


def log_base(directives: Sequence[Directive]) -> Syntax | None:
    base = None
    for directive in (found for found in directives if found.word == "log"):
        with blamed_on(directive):
            base = Notation().read(directive.text)
            if base != name("E") and (base.kind != "number" or float(base.text) <= 1):
                raise FormulaError("the base of log is e, or a number above 1", directive.text)
    return None if base == name("E") else base


def indexed_by(symbol: str, letters: set[str], anywhere: bool = False) -> bool:
    """Whether the subscript is made of `letters`; or `anywhere`, whether one occurs at all."""
    symbol = re.sub(r"\\(text|mathrm|operatorname|mathsf)\s*\{[^{}]*\}", "", symbol)
    if anywhere:
        return not letters.isdisjoint(LETTER.findall(symbol))
    below = LETTER.findall(symbol.partition("_")[2])
    return bool(below) and letters.issuperset(below)


@contextmanager
def blamed_on(directive: Directive) -> Iterator[None]:
    try:
        yield
    except FormulaError as error:
        if not directive.place.file:
            raise
        excerpt = error.caret() if error.text else f"{directive.word} {directive.text}"
        raise TheoremError(error.cause, directive.place, excerpt) from None


def _varies(node: Syntax, random: set[str]) -> bool:
    if node.kind == "call" and node.text in AVERAGES:
        return False
    return node.text in random or any(_varies(arg, random) for arg in node.args)


def _spelled(signature: str) -> str:
    return name_to_latex(parse(signature).text)
