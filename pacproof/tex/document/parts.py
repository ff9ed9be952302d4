"""What a document is read into."""

from __future__ import annotations

from dataclasses import dataclass

from pacproof.proofs.model.place import Place


@dataclass(frozen=True)
class Directive:
    """A `% pacproof:` comment. Macros in `text` are expanded, except for `use` and `cite`."""

    word: str
    text: str
    place: Place


@dataclass(frozen=True)
class DisplayLink:
    """Two neighbours in a displayed chain, at the place of the sign between them."""

    left: str
    relation: str  # < <= == != >= > := implies iff, or the sign as written with `trouble` set
    right: str
    place: Place
    first: bool  # False if `left` is the previous link's `right`
    directive: Directive | None = None  # the cite or skip at the end of its row
    trouble: str = ""  # why it cannot be taken as a claim; then the sides may be rough


@dataclass(frozen=True)
class DraftScope:
    """A statement with its proof, or the running text of a section."""

    title: str
    kind: str  # "statement" or "section"
    labels: tuple[str, ...]  # its own ("" if it has none), then those of its equations
    place: Place
    directives: tuple[Directive, ...]
    outer: tuple[Directive, ...]  # of what is around it, outermost first; not the preamble's
    stated: tuple[DisplayLink, ...]
    links: tuple[DisplayLink, ...]


@dataclass(frozen=True)
class Document:
    directives: tuple[Directive, ...]  # the preamble's
    scopes: tuple[DraftScope, ...]
    files: tuple[str, ...]
    warnings: tuple[tuple[Place, str], ...]
    chapters: tuple[str, ...] = ()  # the files that were read as text, and not only for macros
    unread: tuple[
        DisplayLink, ...
    ] = ()  # one for each file, or rest of a file, with the cause as trouble
