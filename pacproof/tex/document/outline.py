"""Sections, statements and proofs as they are met, and the scopes that they make in the end."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from pacproof.proofs.model.place import Place
from pacproof.tex.document.chains import DisplayEnd
from pacproof.tex.document.parts import Directive, DisplayLink, DraftScope, Part

_REFERENCE = re.compile(r"\\(?:[a-zA-Z]*ref\*? *\{([^}]*)\}|hyperref\[([^\]]*)\])")
_MEANS = re.compile(r"\b(using|via|by|from|assuming|given|with|based)\b.*", re.IGNORECASE)
_NAMED = re.compile(r"\b(theorem|lemma|proposition|corollary|claim) ([A-Z]?[0-9.]*[0-9])", re.I)
_KINDS = re.compile(r"(?i)theorem|lemma|proposition|corollary|claim")
_BY_KIND = re.compile(r"(?i)\bof (?:the |our )?(?:main )?(theorem|proposition)\b")
_ASIDES = ("remark", "definition", "example", "note", "notation", "assumption")


@dataclass(eq=False)
class Division:
    kind: str  # section, statement or proof
    title: str
    place: Place
    around: list[Division]
    environment: str = ""
    level: int = 0
    number: int = 0  # its place among all of them
    label: str = ""
    labels: list[str] = field(default_factory=list)
    directives: list[Directive] = field(default_factory=list)
    links: list[DisplayLink] = field(default_factory=list)
    tail: DisplayEnd | None = None  # what a display that begins with a relation would carry on
    heading: str = ""  # of a proof, as LaTeX
    before: list[Division] = field(default_factory=list)  # of a proof: the last few statements
    proofs: list[Division] = field(default_factory=list)


def outline(blocks: list[Division]) -> tuple[tuple[Part, ...], list[DraftScope]]:
    statements = [block for block in blocks if block.kind == "statement"]
    named = {block.title.split(" (")[0].lower(): block for block in statements}
    named |= {label: block for block in statements for label in (*block.labels, block.label)}
    named.pop("", None)
    owners: dict[Division, Division] = {}
    for block in blocks:
        if block.kind == "proof" and (owner := _owner(block, named)):
            owner.proofs.append(block)
            owners[block] = owner
    parts = (
        Part(b.kind, b.title, b.level, (b.label, *b.labels), owners.get(b, b).number)
        for b in blocks
    )
    return tuple(parts), [_scope(block, owners) for block in blocks if block not in owners]


def _owner(proof: Division, named: dict[str, Division]) -> Division | None:
    heading = _MEANS.sub("", proof.heading.replace("~", " "))
    if reference := _REFERENCE.search(heading):
        return named.get((reference[1] or reference[2] or "").strip())
    if name := _NAMED.search(heading):
        return named.get(name[0].lower())
    if heading in named:
        return named[heading]
    if kind := _BY_KIND.search(heading):
        kinds = [_KINDS.match(statement.title) for statement in proof.before]
        if kinds and kinds[-1] and kinds[-1][0].lower() != kind[1].lower():
            return next(
                (x for x in reversed(proof.before) if x.title.lower().startswith(kind[1].lower())),
                None,
            )
    # A remark between a theorem and its proof does not take the proof.
    for statement in reversed(proof.before):
        if statement.proofs:
            break
        if not statement.title.lower().startswith(_ASIDES):
            return statement
    return next((last for last in proof.before[-1:] if not last.proofs), None)


def _scope(block: Division, owners: dict[Division, Division]) -> DraftScope:
    own = [block, *block.proofs]
    around = dict.fromkeys(owners.get(outer, outer) for part in own for outer in part.around)
    outer = [part for each in around if each is not block for part in (each, *each.proofs)]
    stating = block.kind == "statement"
    return DraftScope(
        block.title,
        "section" if block.kind == "section" else "statement",
        (block.label, *(label for part in own for label in part.labels)),
        block.place,
        tuple(note for part in own for note in part.directives),
        tuple(note for part in outer for note in part.directives),
        tuple(block.links) if stating else (),
        tuple(link for part in own[stating:] for link in part.links),
        block.number,
    )
