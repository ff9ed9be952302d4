"""``f = O(g)``, ``Omega`` and ``Theta``: a bound with one constant for all allowed values."""

from __future__ import annotations

from dataclasses import dataclass

from pacproof.logic import ops
from pacproof.logic.term import Term, conjunction, disjunction, eq, ne
from pacproof.theories.elementary.symbols import absolute

ORDERS = ("O", "Omega", "Theta")


@dataclass(frozen=True)
class Constants:
    """What makes an asymptotic claim explicit."""

    lower: Term | None = None
    upper: Term | None = None
    signs: tuple[int, int] = (0, 0)
    """Of f and of g. With 0, the absolute value is taken."""


@dataclass(frozen=True)
class Asymptotic:
    """``|f| <= C*|g|`` for O, ``|f| >= c*|g|`` with c > 0 for Omega, and both for Theta."""

    f: Term
    order: str
    g: Term

    def __post_init__(self) -> None:
        if self.order not in ORDERS:
            raise ValueError(f"an order is one of {', '.join(ORDERS)}")
        if any(side.random or side.loose or side.is_proposition for side in (self.f, self.g)):
            raise ValueError("both sides must be numbers that are not random")

    @property
    def halves(self) -> list[Asymptotic]:
        """Theta as Omega and O; any other claim as itself."""
        orders = ("Omega", "O") if self.order == "Theta" else (self.order,)
        return [Asymptotic(self.f, order, self.g) for order in orders]

    @property
    def ratios(self) -> list[tuple[Term, Term]]:
        """The numerator and denominator of each ratio that it says is bounded."""
        return [(self.f, self.g) if h.order == "O" else (self.g, self.f) for h in self.halves]

    @property
    def zeros_agree(self) -> Term:
        """What follows whatever the constant: where a denominator is 0, so is its numerator."""
        return conjunction(
            *(disjunction(ne(below, 0), eq(above, 0)) for above, below in self.ratios)
        )

    def explicit(self, constants: Constants) -> Term:
        """An inequality that implies this claim. A sign that it relies on is a part of it."""
        f, g = (
            absolute(side) if sign == 0 else side if sign > 0 else -side
            for side, sign in zip((self.f, self.g), constants.signs, strict=True)
        )
        parts = []
        for half in self.halves:
            c = constants.upper if half.order == "O" else constants.lower
            if c is None or c.free or c.loose or c.is_proposition or ops.RANDOM in c.ops:
                raise ValueError("a constant must depend on nothing")
            if c.op is not ops.NUM or c.value <= 0:
                parts.append(c > 0)
            # Only the smaller side needs its sign: the larger is at most its absolute value.
            smaller, bound = (f, f <= c * g) if half.order == "O" else (g, f >= c * g)
            parts += [bound] if smaller.op is absolute else [smaller >= 0, bound]
        return conjunction(*parts)
