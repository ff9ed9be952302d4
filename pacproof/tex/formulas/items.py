"""The items of a formula as TeX sets them: each a nucleus with its scripts, none yet a meaning."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

import pacproof.theories  # noqa: F401
from pacproof.logic.operators import Function
from pacproof.logic.signature import OPS
from pacproof.tex.formulas.tokens import BLANK, commands, words

Items: TypeAlias = tuple["Item", ...]
ItemKind: TypeAlias = Literal[
    "number", "letter", "word", "text", "marked", "operator", "sign", "fence", "group", "built"
]

RELATIONS = {"<": "<", "<=": "<=", "=": "==", "!=": "!=", ">=": ">=", ">": ">"}
OTHER_RELATIONS = commands(
    """in notin sim approx simeq asymp lesssim gtrsim ll gg propto equiv subset subseteq supset
    supseteq preceq succeq prec succ to exists forall not nleq ngeq nless ngtr"""
)
DIVIDERS = (
    frozenset(RELATIONS)
    | OTHER_RELATIONS
    | words(", ; :")
    | commands("mid implies impliedby iff land lor")
)
"""Signs at which every term ends."""
LARGE = commands("sum prod int sup inf lim limsup liminf max min")
LOGARITHMS = commands("log ln lg")
SPELLED = {op.latex: name for name, op in OPS.items() if isinstance(op, Function) and op.latex}
"""The commands of the signature's functions, each with its name."""
COMPUTED = LOGARITHMS | commands("cosh sinh tanh") | SPELLED.keys()
UNCOMPUTED = commands("sin cos tan cot sec csc arcsin arccos arctan coth det dim deg gcd")
"""Unless the signature has them."""
OPERATORS = LARGE | COMPUTED | UNCOMPUTED | commands("Pr Var")
ACCENTS = commands("hat tilde bar overline underline check breve mathring acute grave")
VECTORS = commands("mathbf boldsymbol vec overrightarrow")
ORNATE = commands("mathcal mathscr mathfrak mathbb")
UPRIGHT = commands("mathrm operatorname mathsf mathtt mathit textsc")
MARKS = ACCENTS | VECTORS | ORNATE | UPRIGHT | commands("dot ddot")


@dataclass(unsafe_hash=True)
class Item:
    """A `marked` item is a font or an accent; a `built` one a fraction, a binomial or a root.

    No item is ever changed. The class is not frozen, as that makes one five times as slow to build.
    """

    kind: ItemKind
    text: str
    """The command or the characters. Of a fence: both delimiters, with a blank between."""
    start: int
    end: int
    gap: int = BLANK
    parts: tuple[Items, ...] = ()
    sub: Items | None = None
    sup: Items | None = None
    primes: int = 0
    raised: tuple[int, int] | None = None
    """Where the superscript is written."""

    @cached_property
    def key(self) -> str:
        """Tokens between blanks, which are equal for items that are set alike."""
        if not (self.parts or self.scripted):
            return self.text
        found = [self.text, *(f"{{ {key(part)} }}" for part in self.parts), *"'" * self.primes]
        for sign, script in (("_", self.sub), ("^", self.sup)):
            if script is not None:
                found.append(f"{sign} {{ {key(script)} }}")
        return " ".join(found)

    @property
    def inside(self) -> Items:
        return self.parts[0]

    @property
    def scripted(self) -> bool:
        return self.sub is not None or self.sup is not None or self.primes > 0

    def with_scripts(self, sub: Items | None, sup: Items | None, primes: int) -> Item:
        own = self.kind, self.text, self.start, self.end, self.gap, self.parts
        return Item(*own, sub, sup, primes, self.raised)

    @property
    def unraised(self) -> Item:
        return self if self.sup is None else self.with_scripts(self.sub, None, self.primes)

    @property
    def nucleus(self) -> Item:
        return self.with_scripts(None, None, 0) if self.scripted else self

    @property
    def is_bracket(self) -> bool:
        return self.kind == "fence" and self.text in ("( )", "[ ]", r"\{ \}")

    @property
    def is_symbol(self) -> bool:
        return self.kind in ("letter", "word", "marked")

    @property
    def is_large(self) -> bool:
        """Whether it binds an index in what follows."""
        plain = self.text in (r"\max", r"\min") and self.sub is None
        return self.kind == "operator" and self.text in LARGE and not plain


def key(items: Sequence[Item]) -> str:
    return " ".join([item.key for item in items])


def has(items: Sequence[Item], signs: Collection[str]) -> bool:
    return any(item.text in signs for item in items if item.kind == "sign")


def has_relation(items: Sequence[Item]) -> bool:
    return has(items, RELATIONS) or has(items, OTHER_RELATIONS)


def is_sum(items: Items) -> bool:
    """Whether this is a sum or a difference, and no list or relation."""
    return has(items[1:], ("+", "-")) and not has(items, DIVIDERS | {"|"})


def split(items: Items, signs: Collection[str]) -> tuple[list[Items], list[Item]]:
    """The pieces between these signs, and the signs."""
    pieces, found, start = [], [], 0
    for place, item in enumerate(items):
        if item.kind == "sign" and item.text in signs and not item.scripted:
            pieces.append(items[start:place])
            found.append(item)
            start = place + 1
    pieces.append(items[start:])
    return pieces, found
