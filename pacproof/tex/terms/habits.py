"""What a paper's notation shows of its letters, which the form of one formula cannot."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias

from pacproof.tex.formulas.tokens import commands, words
from pacproof.tex.terms.stems import letter_of

Trait: TypeAlias = Literal[
    "function",  # it is applied, as in f(x)
    "factor",  # it stands where no function does, as in 2n
    "bare",  # it does so in the link itself, though it is also applied
    "scalar",  # it stands where only a number can
    "divisor",  # it is divided by, as no matrix and no set is
    "inverted",  # it is a capital with the exponent -1
    "event",  # in the link itself, its probability is taken
    "squared",  # it has an index and the exponent 2, as a vector seldom has
    "integer",
    "vector",
    "matrix",
    "set",
    "random",  # the text says so
    "averaged",  # its mean is taken
    "fixed",  # it stands beside a mean or a probability, and not in it
    "variable",  # of e and \pi: it is no constant
    "bounded",  # the text says something of its range, so no convention does
    "placed",  # the text puts it in a set, or outside one
    "complex",
    "special",  # words that are not read give it laws of its own, as "unit" does
    "derived",  # it is made from something random
    "worded",  # the text says in words what it is
]
SORTS: tuple[Trait, ...] = ("matrix", "set", "vector", "scalar")
"""Where a letter seems to have two, the first counts."""

Style: TypeAlias = Literal[
    "bracketed sums",  # a sum of several terms under a \sum has its bracket
    "square means",  # the argument of a mean is in square brackets, or in none
    "other norms",  # a norm without a subscript need not be Euclid's
    "other products",  # the text says what its inner product is
]

COUNTS = words("n m N T K d")
PARAMETERS = commands("epsilon delta lambda eta gamma alpha beta rho tau kappa") | words(
    "t k c C L"
)
COEFFICIENTS = words(r"a b \mu")
"""Beside a random capital, these are constants."""
FUNCTIONS = words("f g h F") | commands("phi varphi psi ell Phi")
INDICES = words("i j k l n m s t")


@dataclass(frozen=True)
class Habits:
    traits: tuple[tuple[str, tuple[Trait, ...]], ...] = ()
    styles: tuple[Style, ...] = ()
    log_base: str = ""
    """As a numeral, unless ``\\log`` is natural."""

    @cached_property
    def _by_stem(self) -> dict[str, tuple[Trait, ...]]:
        return dict(self.traits)

    def has(self, stem: str, *traits: Trait) -> bool:
        """Whether it has any of them."""
        return any(trait in self._by_stem.get(stem, ()) for trait in traits)

    def giving(self, stems: Collection[str], trait: Trait) -> Habits:
        more = {stem: tuple(sorted({*self._by_stem.get(stem, ()), trait})) for stem in stems}
        return replace(self, traits=tuple(sorted((self._by_stem | more).items()))) if more else self

    def any_has(self, stems: Iterable[str], trait: Trait) -> bool:
        return any(self.has(stem, trait) for stem in stems)

    def is_vector(self, stem: str) -> bool:
        bold = stem.startswith((r"\mathbf", r"\boldsymbol", r"\vec")) and "1" not in stem
        return self.has(stem, "vector") or (bold and not self.has(stem, "scalar", "function"))

    def is_number(self, stem: str) -> bool:
        """Whether a factor of a vector is a number. A capital may be a matrix."""
        letter = letter_of(stem)
        return self.has(stem, "scalar", "integer") or letter in PARAMETERS - {"C"} | COUNTS
