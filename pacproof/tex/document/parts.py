"""What a document is read into."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from pacproof.proofs.model.place import Place
from pacproof.tex.document.lexer import SourceToken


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
    qualified: bool = False  # its only trouble is a side condition, or a sign such as \lesssim
    # For its span in the source: the tokens of what stands before its sign, the sign and the rest.
    pieces: Sequence[Sequence[SourceToken]] = field(default=(), compare=False, repr=False)
    # In running text it has none, but those of the whole formula.
    formula: Sequence[SourceToken] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class Aside:
    """What stands in a row of a display and in none of its chains."""

    latex: str
    place: Place
    is_remark: bool  # a reason in the margin, as opposed to a side condition
    links: tuple[int, ...] = ()  # the places of those that it is a condition of, unless of all


@dataclass(frozen=True)
class Passage:
    """A stretch of the document, in the order in which it is read.

    `open` and `close` are of the part; `list` and `unlist` are of a list, in which is an `item`.
    A `break` at the edge of an environment has the command as its text.
    A `loose` formula stands in a table, a figure, an algorithm or a footnote.
    """

    kind: Literal[
        "words", "inline", "loose", "display", "break", "item", "list", "unlist", "open", "close"
    ]
    text: str
    place: Place
    part: int  # an index into the document's parts
    links: tuple[DisplayLink, ...] = ()
    asides: tuple[Aside, ...] = ()
    silenced: bool = False  # an inline formula on a line that ends in a skip or a cite
    tokens: Sequence[SourceToken] = field(default=(), compare=False, repr=False)  # of a formula
    branches: frozenset[int] = frozenset()  # of the undecided conditionals around a formula
    is_in_a_note: bool = False  # a display in a footnote, or in text that is struck out
    is_struck: bool = False


@dataclass(frozen=True)
class Part:
    """A section, a statement or a proof."""

    kind: str
    title: str
    level: int  # of a section
    labels: tuple[str, ...]  # its own ("" if it has none), then those of its equations
    owner: int  # the statement of a proof, or else the part itself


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
    part: int = -1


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
    parts: tuple[Part, ...] = ()
    passages: tuple[Passage, ...] = ()
    other_scopes: tuple[DraftScope, ...] = ()  # with no display and no annotation
    notes: tuple[str, ...] = ()  # the text of its footnotes, with their formulas
