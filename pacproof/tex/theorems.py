"""A document as proofs: one for each scope, with a step for each link."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pacproof.logic.term import unspecified
from pacproof.proofs.authoring.chains import compose
from pacproof.proofs.model.errors import TheoremError, suggestion
from pacproof.proofs.model.place import Place, without_folders
from pacproof.proofs.model.proof import Draft, Proof, Skip, Statement, Step, Trust
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.formula import Formula
from pacproof.syntax.printers.latex_names import check_symbol
from pacproof.syntax.tree import Syntax, compare, free_names
from pacproof.tex.annotations import heads
from pacproof.tex.annotations.glossary import log_base
from pacproof.tex.annotations.setting import Setting
from pacproof.tex.document import Directive, DisplayLink, Document, DraftScope
from pacproof.tex.document.directives import SILENCING
from pacproof.tex.prose.entries import Link
from pacproof.tex.readings import Annotations, Readings

_DEEPEST_USE = 50
_ORDER = re.compile(r"\s*(O|\\Omega|\\Theta|\\math\w+\s*\{?\s*O\s*\}?)\s*(\\[A-Za-z]+\s*)?\(")
_SIGNS = {
    "==": "=",
    "<=": r"\le",
    ">=": r"\ge",
    "!=": r"\ne",
    "implies": r"\implies",
    "iff": r"\iff",
}


def proofs_of(document: Document, path: str) -> list[Proof]:
    """A scope with no link has nothing to check, and is left out."""
    scopes = Scopes(document, path)
    proofs = {part: scopes.proof(part) for part in scopes.by_part}
    return [proof for _, proof in sorted(proofs.items()) if proof]


class Scopes:
    """Those of a document. Each is made a proof when it is first asked for."""

    def __init__(self, document: Document, path: str) -> None:
        self.document, self._path = document, os.path.abspath(path)
        self.readings = Readings(document)
        self._labelled = {
            label: scope for scope in reversed(document.scopes) for label in scope.labels if label
        }
        # A scope with only running text comes last, so that it takes no other's key.
        others = filter(self.readings.inline, document.other_scopes)
        self.by_part = {scope.part: scope for scope in (*document.scopes, *others)}
        self._keys = dict(zip(self.by_part, _keys(self.by_part.values()), strict=True))
        self._proofs: dict[int, Proof | None] = {}

    def proof(self, part: int) -> Proof | None:
        if part not in self._proofs:
            self._proofs[part] = self._proof(self.by_part[part], self._keys[part])
        return self._proofs[part]

    def _proof(self, scope: DraftScope, key: str) -> Proof | None:
        document, path, readings, labelled = (
            self.document,
            self._path,
            self.readings,
            self._labelled,
        )
        name = f"{os.path.splitext(os.path.basename(path))[0]}:{key}"
        used = _used(scope, labelled)
        own = _reaching(scope, labelled)
        directives = _in_force([*document.directives, *own])
        for found in used:
            theirs = [*document.directives, *_reaching(found, labelled)]
            if found.links + found.stated and log_base(theirs) != log_base(directives):
                cause = f"{scope.title} uses {found.title}, in which log has another base"
                raise TheoremError(cause, scope.place)
        links = [*scope.links, *scope.stated]
        borrowed = [link for found in used for link in (*found.links, *found.stated)]
        is_marked = any(link.directive and link.directive.word != "ignore" for link in links)
        is_read = bool(directives) or is_marked
        formulas = dict.fromkeys(
            side for x in (*borrowed, *links) * is_read for side in (x.left, x.right)
        )
        setting = Setting(f"{without_folders(path)}#{key}", directives, formulas)
        notes = Annotations(directives, setting)
        steps = _Steps(setting, readings, name, notes, is_read)
        steps.add_inline(readings.inline(scope), annotated=bool(own))
        steps.add(borrowed, annotated=True, borrowed=True)
        steps.add(links, annotated=bool(own) or is_marked)
        if not (links or readings.inline(scope)):
            return None
        draft = Draft(path, key, setting.signs, len(scope.stated))
        return proof_of(name, scope.title, scope.place, setting, draft)


def _keys(scopes: Iterable[DraftScope]) -> Iterator[str]:
    taken: Counter[str] = Counter()
    for scope in scopes:
        key = next(iter(scope.labels), "") or "_".join(re.findall(r"[^\W_]+", scope.title.lower()))
        taken[key] += 1
        yield key + f"-{taken[key]}" * (taken[key] > 1)


def proof_of(name: str, title: str, place: Place, setting: Setting, draft: Draft) -> Proof:
    recording, notation = setting.recording, setting.notation
    spellings = {**notation.spellings, **{n: found.latex for n, found in notation.opaque.items()}}
    whole = (n for n in spellings if n not in notation.opaque or not notation.opaque[n].arity)
    draft = replace(draft, spellings=spellings, warnings=tuple(dict.fromkeys(notation.warnings)))
    return Proof(
        name,
        title,
        os.path.basename(draft.file),
        place,
        recording.scope.names,
        tuple(recording.hypotheses),
        tuple(recording.entries),
        {n: symbol for n in whole if (symbol := _symbol(spellings[n]))},
        draft,
    )


def _symbol(latex: str) -> str:
    """The author's LaTeX, if it can be typeset safely and reads as one factor. Else nothing."""
    latex = re.sub(r"\\(left|right|[bB]igg?[lr]?)(?![A-Za-z])", "", latex)
    latex = re.sub(
        r"\\text\{([\w ]+)\}", lambda m: r"\mathrm{" + m[1].replace(" ", r"\;") + "}", latex
    )
    try:
        check_symbol(latex)
    except FormulaError:
        return ""
    return "" if re.match(r"\\(sup|inf|max|min)", latex) else latex


def _used(scope: DraftScope, labelled: Mapping[str, DraftScope]) -> list[DraftScope]:
    """The scopes that its ``use`` lines name, each after those that it uses in turn."""
    done: dict[int, DraftScope] = {}

    def visit(users: tuple[DraftScope, ...]) -> None:
        for directive, found in _named(users[-1], labelled):
            if any(found is user for user in users):
                chain = " -> ".join(user.title for user in (*users, found))
                raise TheoremError(f"these use each other in a circle: {chain}", directive.place)
            if len(users) > _DEEPEST_USE:
                raise TheoremError(f"use is nested more than {_DEEPEST_USE} deep", directive.place)
            if id(found) not in done:
                visit((*users, found))
                done[id(found)] = found

    visit((scope,))
    return list(done.values())


def _named(
    scope: DraftScope, labelled: Mapping[str, DraftScope]
) -> Iterator[tuple[Directive, DraftScope]]:
    for directive in (d for d in (*scope.outer, *scope.directives) if d.word == "use"):
        for label in map(str.strip, directive.text.split(",")):
            if label not in labelled:
                cause = f"no annotated or displayed part has the label {label}"
                raise TheoremError(cause + suggestion(label, labelled), directive.place)
            if labelled[label] is not scope:
                yield directive, labelled[label]


def _reaching(scope: DraftScope, labelled: Mapping[str, DraftScope]) -> list[Directive]:
    """Its annotations, less the preamble's."""
    scopes = (*_used(scope, labelled), scope)
    return [directive for found in scopes for directive in (*found.outer, *found.directives)]


def _in_force(directives: Sequence[Directive]) -> list[Directive]:
    """Each once: a section's may come in through several scopes, and two may say the same."""
    first: dict[tuple[str, str], Directive] = {}
    for directive in directives:
        key = directive.word, "".join(directive.text.split())
        if directive.word == "log":
            first.pop(key, None)  # the last one holds
        first.setdefault(key, directive)
    return list(first.values())


class _Steps:
    def __init__(
        self, setting: Setting, readings: Readings, name: str, notes: Annotations, is_read: bool
    ) -> None:
        self._readings, self._name, self._notes, self._is_read = readings, name, notes, is_read
        self.setting, self._recording = setting, setting.recording
        self._chain: list[Step] = []
        self._overall = "=="
        self._undeclared: dict[str, DisplayLink] = {}
        """Letters that a display defines, and no annotation does."""

    def add_inline(self, links: Sequence[Link], annotated: bool) -> None:
        for number, link in enumerate(links, 1):
            details = {"tentative": True, "is_annotated": annotated, "skip": Skip("")}
            self._added(
                "link", self._unread(link.written), link.written, link, f"inline-{number}", details
            )

    def _added(
        self,
        kind: Any,
        statement: Statement,
        written: DisplayLink,
        link: Link | None,
        name: str | None,
        details: dict[str, Any],
    ) -> Step:
        annotated = not details["tentative"] or details.get("is_annotated", False)
        reading = link and self._readings.reading(link, self._name, self._notes, annotated)
        step = self._recording.add(
            kind,
            statement,
            name,
            written.place,
            reading=reading,
            written=_written(written),
            **details,
        )
        if reading:
            reading.step = step
        return step

    def add(self, links: Sequence[DisplayLink], annotated: bool, borrowed: bool = False) -> None:
        for link in links if self._is_read else ():
            if link.relation == ":=" and not (link.directive or link.trouble):
                self._note_definition(link)
        for link in links:
            if link.first:
                self._join(borrowed)
            step = self._step(link, annotated, borrowed)
            plain = step.link and not (step.skip or step.tentative or step.statement.asymptotic)
            overall = compose(self._overall, step.link[1]) if plain and step.link else None
            if overall is None:
                self._join(borrowed)
                overall = step.link[1] if step.link else None
            if plain and overall:
                self._chain.append(step)
                self._overall = overall
        self._join(borrowed)

    def _note_definition(self, link: DisplayLink) -> None:
        try:
            head = self.setting.notation.read(link.left)
        except FormulaError:
            return
        if head.kind in ("name", "call") and not self.setting.is_given(head):
            self._undeclared.setdefault(head.text, link)

    def _join(self, borrowed: bool) -> None:
        """What a chain says of its ends, for later links to use."""
        links, self._chain = self._chain, []
        overall, self._overall = self._overall, "=="
        if len(links) > 1:
            first, last = (step.statement.formula.syntax for step in (links[0], links[-1]))
            ends = self.setting.claim(compare(first.args[0], overall, last.args[1]))
            self._recording.add(
                "chain", ends, place=links[0].place, using=tuple(links), borrowed=borrowed
            )

    def _step(self, link: DisplayLink, annotated: bool, borrowed: bool) -> Step:
        word = link.directive.word if link.directive else ""
        details: dict[str, Any] = {"borrowed": borrowed, "tentative": not annotated}
        try:
            syntax = self._read(link)
            statement = self.setting.claim(syntax)
        except FormulaError as error:
            statement = self._unread(link)
            details["skip"] = Skip(error.cause)
        else:
            details["tentative"] = not (annotated or self.setting.speaks_of(syntax))
            details["doubt"] = self.setting.doubt(statement)
            if syntax.kind == "chain":
                details["link"] = (str(syntax.args[0]), syntax.operators[0], str(syntax.args[1]))
                details["first_link"] = link.first
            letters = free_names(syntax)
            defined = next((self._undeclared[n] for n in letters if n in self._undeclared), None)
            if defined and not details["tentative"]:
                cause = f"line {defined.place.line} defines {defined.left}, and no annotation does"
                details["skip"] = _with_let(defined, cause, ": add")
        if link.relation == ":=" and not link.trouble and details.get("skip", not annotated):
            details["skip"] = _with_let(link, "this is a definition", "; to use it, add")
        if link.directive and word == "cite":
            details |= {"skip": None, "trust": Trust("cited", link.directive.text)}
        elif word in SILENCING:
            details["skip"] = Skip("as its annotation asks", deliberate=True)
        if details.get("skip"):
            # No later step is to be offered what it says.
            statement = replace(statement, term=self._unread(link).term, asymptotic=None)
        kind: Any = "assumption" if word == "cite" else "link"
        return self._added(
            kind, statement, link, None if borrowed else self._readings.link_of(link), None, details
        )

    def _read(self, link: DisplayLink) -> Syntax:
        if link.trouble or not self._is_read:
            raise FormulaError(link.trouble)
        if link.relation == "==" and _ORDER.match(link.right):
            return self.setting.notation.read(f"{link.left} = {link.right}")
        left, right = map(self.setting.notation.read, (link.left, link.right))
        if link.relation == "implies":
            return Syntax("implies", "", (left, right))
        if link.relation == "iff":
            ways = (Syntax("implies", "", pair) for pair in ((left, right), (right, left)))
            return Syntax("and", "", tuple(ways))
        return compare(left, "==" if link.relation == ":=" else link.relation, right)

    def _unread(self, link: DisplayLink) -> Statement:
        """It stands for a claim of which nothing is known, so assuming it gives nothing away."""
        text = " ".join(_written(link)).strip()
        number = len(self._recording.entries)
        unknown = unspecified(f"link'{number}", self._recording.scope.owner)
        return Statement(text, Formula("0 == 0"), unknown > 0, unread=True)


def _with_let(definition: DisplayLink, cause: str, advice: str) -> Skip:
    """A ``let`` is suggested only where it would define a name, and so assume nothing."""
    left, _, right = _written(definition)
    if not heads.definitions([(left, right)])[0]:
        return Skip(cause)
    return Skip(cause + advice, suggestion=f"let {left} = {right}")


def _written(link: DisplayLink) -> tuple[str, str, str]:
    left, right = (" ".join(side.split()) for side in (link.left, link.right))
    return left, _SIGNS.get(link.relation, link.relation), right
