"""What a sentence says, as entries that hold for a while, and the links in it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Literal, TypeAlias

from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Role
from pacproof.tex.document.parts import DisplayLink
from pacproof.tex.formulas.items import key, split
from pacproof.tex.posing.question import SIGNS
from pacproof.tex.terms.habits import Trait
from pacproof.tex.terms.stems import items_of, mentioned

Span: TypeAlias = Literal["sentence", "part", "document"]


@dataclass(eq=False)
class Link:
    """A link of a display, or of a chain in the running text."""

    written: DisplayLink
    part: int
    role: Role = "step"
    number: int = field(default_factory=count().__next__)
    """It grows through the text."""
    inline: bool = False
    asserted: bool = True
    """False if the text may only wish it, deny it, or say it under a condition that is not read."""
    announced: bool = False
    """It is yet to be shown, or leads to a contradiction, so nothing may follow from it."""
    is_clouded: bool = False
    """Words that are not read may be why it holds."""
    is_obscure: bool = False
    """It may define a name, or speak of other things than real numbers."""
    is_in_a_chain: bool = False
    is_against_its_chain: bool = False
    is_reason: bool = False
    """It follows "since" or "because", so that what stands before it may use it."""
    is_hazy: bool = False
    """It may be meant roughly, or stands in a proof by contradiction."""
    trouble: str = ""
    """Why it is not read, where the cause is in the text before it."""


@dataclass(eq=False)
class Entry:
    """A hypothesis, a definition or a result; or, with no `latex`, only words about a symbol."""

    latex: str
    role: Literal["definition", "hypothesis", "result"]
    place: Place
    subject: str = ""
    """The stem of what it gives, bounds or defines."""
    anew: bool = False
    """It gives its subject anew, so that what was said of that before is over."""
    span: Span = "part"
    is_case: bool = False
    """It follows an "if", or may be one of several things that are supposed in turn."""
    firm: bool = True
    sure: bool = True
    general: tuple[str, ...] = ()
    guards: tuple[str, ...] = ()
    ranges: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()
    unquantified: frozenset[str] = frozenset()
    """Those of its general letters for which its sentence has no "for all" and no range."""
    is_fixed: bool = False
    """Its subject is one value from here on, as after "fix a round t"."""
    is_claimed: bool = False
    """It is claimed and not supposed, so the argument for it may not use it."""
    is_example: bool = False
    after_link: int = -1
    """It stands in a later clause than the link of this number, and does not reach back to that."""
    is_supposed: bool = False
    """It is assumed or taken as an example, so that the text may go on without it."""
    naming: Literal["", "text", "statement"] = ""
    """Of a definition that may be the paper's notation: where it stands."""
    is_renamed: bool = False
    """Whether later words may have given its subject another meaning."""
    is_optimum: bool = False
    has_dummies: bool = False
    """Its general letters are not the text's, as the two points of "convex" are not."""
    is_likely: bool = False
    """It holds only on some event."""
    witnesses: frozenset[str] = frozenset()
    """The letters of which its sentence says that they exist."""
    traits: frozenset[Trait] = frozenset()
    links: tuple[Link, ...] = ()
    """Of a result: those that claim it."""
    conditions: tuple[Entry, ...] = field(default=(), repr=False)
    """Of a result: the hypotheses about its letters that held where it stands."""
    annotated: bool = False
    beside: tuple[DisplayLink, ...] = field(default=(), repr=False)
    """Of a side condition: the links of its display."""
    label: str = ""
    statement: str = ""
    source: str = ""
    """These three name the assumption that a ``let`` of no name is."""
    sentence: int = -1
    branches: frozenset[int] = frozenset()
    """The undecided branches of TeX's conditionals, in which alone it holds."""
    assumption: int = -1
    """The part, if it stands in a numbered assumption."""

    @cached_property
    def stems(self) -> frozenset[str]:
        return mentioned(self.latex) | {self.subject} - {""}

    @cached_property
    def sides(self) -> tuple[str, str]:
        """Of a definition: the keys of what it names, and of its meaning."""
        left, *rest = split(items_of(self.latex), "=")[0]
        return key(left), " = ".join(map(key, rest))


@dataclass
class Segment:
    """A sentence has several if it goes through cases: "if A then B, and if C then D"."""

    entries: list[Entry] = field(default_factory=list)
    chains: list[list[Link]] = field(default_factory=list)
    stating: list[Link] = field(default_factory=list)
    """The links that are definitions or hypotheses."""


def latex_of(chain: Sequence[Link]) -> str:
    signs = (
        f"{SIGNS.get(x.written.relation, x.written.relation)} {x.written.right}" for x in chain
    )
    return " ".join([chain[0].written.left, *signs])
