r"""How a scope uses its letters, which settles what the form of one formula cannot.

``q(s + 1)`` is a product or a value, ``\Delta u`` a product or one name, and ``\pi`` a constant or
a weight. The evidence is taken from the items, so what is refused or left unread gives some too.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from pacproof.tex.formulas.items import ACCENTS, DIVIDERS, VECTORS, Item, Items, has, key, split
from pacproof.tex.formulas.tokens import BLANK, commands

CONSTANTS = ("e", r"\pi")

_INCREMENTS = commands("Delta delta")
_NOT_ARITHMETIC = DIVIDERS | commands("cap cup setminus circ neg") | {"|"}
_OF_VECTORS = (r"\lVert \rVert", r"\langle \rangle")


@dataclass
class Usage:
    applied: set[str] = field(default_factory=set)
    """The keys of the letters seen as in f(x), which nobody writes for a product."""
    _numbers: set[str] = field(default_factory=set)
    _displayed: set[str] = field(default_factory=set)
    _complemented: set[str] = field(default_factory=set)
    _raised: set[str] = field(default_factory=set)

    def note(self, items: Items, displayed: bool) -> None:
        """Take in the whole of a display's side, or of an annotation."""
        numbers: set[str] = set()
        self._note_row(items, numbers, whole=True)
        self._numbers |= numbers
        self._displayed |= numbers if displayed else set()

    def is_number(self, item: Item, displayed: bool = False) -> bool:
        """Whether this letter stands somewhere as only a number can."""
        return _stem(item) in (self._displayed if displayed else self._numbers)

    @property
    def variable_constants(self) -> list[str]:
        r"""Those of e and \pi that are used like a weight or a distribution."""
        found = self._complemented | (self.applied - {"e"})
        return [c for c in CONSTANTS if c in found and not (c == "e" and c in self._raised)]

    def _note_row(self, items: Items, numbers: set[str], whole: bool) -> None:
        """Unless the row is `whole`, a letter by itself is an argument, and may be anything."""
        for piece in split(items, _NOT_ARITHMETIC)[0]:
            for place, item in enumerate(piece):
                after = piece[place + 1 :]
                if item.is_symbol and after and after[0].is_bracket:
                    if is_applied(item, after):
                        self.applied |= {item.key, item.unraised.key}
                elif item.is_symbol and not is_increment(item, after):
                    computed = whole or len(piece) > 1 or key(item.sup or ()).isdigit()
                    numbers |= {_stem(item)} if computed else set()
                if item.sup is not None:
                    self._raised.add(item.unraised.key)
                if key(piece[max(place - 2, 0) : place]) == "1 -" and (
                    not after or after[0].text in ("+", "-")
                ):
                    self._complemented.add(item.key)
                self._note_parts(item, numbers)

    def _note_parts(self, item: Item, numbers: set[str]) -> None:
        for part in item.parts if item.kind != "marked" else ():
            into = set() if item.text in _OF_VECTORS else numbers
            self._note_row(part, into, whole=item.kind == "built")
        self._note_row(item.sub or (), set(), whole=False)
        self._note_row(item.sup or (), numbers, whole=item.is_large or item.kind == "fence")


def is_applied(letter: Item, after: Items) -> bool:
    """Whether `after` starts with a bracket that a product with `letter` would do without."""
    bracket, inside = after[0], after[0].inside
    if bracket.gap > BLANK or is_root(letter) or (letter.text == "e" and letter.sup):
        return False
    if has(inside, DIVIDERS | {"|", r"\|"}):
        return True
    if len(inside) == 1 and inside[0].is_symbol and inside[0].sup is None:
        return True
    if bracket.sup is not None or has(after[1:2], "!") or has(inside, ("+", "-", "/")):
        return False
    return not any(item.kind == "operator" or item.text == r"\frac" for item in inside)


def is_root(letter: Item) -> bool:
    """Nobody writes a root of a function as in ``T^{1/3}(x)``."""
    return any(part.text in ("/", r"\frac") for part in letter.sup or ())


def is_increment(item: Item, after: Items) -> bool:
    r"""Whether this may be the start of one name, as in ``\Delta u``."""
    if item.key not in _INCREMENTS or not after or after[0].gap > BLANK or after[0].text == "e":
        return False
    return after[0].kind == "letter" or after[0].text in ACCENTS | VECTORS


def _stem(item: Item) -> str:
    """What one member of a sequence shows holds of the others."""
    return item.nucleus.key + "'" * item.primes + "_" * (item.sub is not None)
