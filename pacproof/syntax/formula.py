"""The public face of a formula."""

from __future__ import annotations

import sys
from fractions import Fraction
from typing import Any

from flint import fmpq, fmpz

from pacproof.logic.signature import IllSorted
from pacproof.logic.term import Term, num
from pacproof.syntax.bridges.foreign import Imported, already_evaluated, inexact, restated
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.text import to_text
from pacproof.syntax.scope import Scope
from pacproof.syntax.tree import Syntax


class Formula:
    """A formula, from text, an exact number, a sympy expression or a z3 expression.

    >>> print(Formula("0 < δ ≤ 1/2"))
    0 < delta <= 1/2
    >>> import sympy
    >>> n = sympy.Symbol("n", integer=True, positive=True)
    >>> formula = Formula(n**2 >= n)
    >>> print(formula, *formula.hypotheses, formula.kinds, sep="; ")
    n^2 >= n; n > 0; {'n': 'int'}
    """

    __slots__ = ("_imported",)

    def __init__(self, source: object) -> None:
        self._imported: Imported = (
            source._imported if isinstance(source, Formula) else _read(source)
        )

    @property
    def syntax(self) -> Syntax:
        return self._imported.syntax

    @property
    def hypotheses(self) -> tuple[Syntax, ...]:
        """What the assumptions of its sympy symbols say."""
        return self._imported.hypotheses

    @property
    def kinds(self) -> dict[str, str]:
        """The declarations that its symbols bring: each integer, and a variable named ``e``."""
        return dict(self._imported.kinds)

    @property
    def functions(self) -> dict[str, str]:
        """The declarations that its uninterpreted functions bring, by signature."""
        return dict(self._imported.functions)

    def __str__(self) -> str:
        return to_text(self.syntax)

    def __repr__(self) -> str:
        return f"Formula({str(self)!r})"

    def _repr_latex_(self) -> str:
        from pacproof.syntax.printers.latex import to_latex

        return rf"$\displaystyle {to_latex(self.syntax)}$"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self._imported == other._imported

    def __hash__(self) -> int:
        return hash(self.syntax)

    def to_sympy(self) -> Any:
        """An unevaluated sympy expression, without the `hypotheses`.

        Names are variables of the `kinds`, or real.
        """
        from pacproof.syntax.bridges.sympy_bridge import term_to_sympy

        return term_to_sympy(self._term())

    def to_z3(self) -> Any:
        """As `to_sympy`, for z3. A proposition becomes "it is defined, and true"."""
        from pacproof.syntax.bridges.z3_bridge import term_to_z3

        return term_to_z3(self._term())

    def _term(self) -> Term:
        scope = Scope(implicit=True)
        scope.declare_all(self.kinds | self.functions)
        return scope.term(self.syntax)


def _read(source: object) -> Imported:
    if isinstance(source, bool):
        raise already_evaluated(source)
    if isinstance(source, float):
        raise inexact(source)
    if isinstance(source, str):
        source = parse(source)
    elif isinstance(source, int | Fraction | fmpz | fmpq):
        source = restated(num(source.numerator, source.denominator))
    if isinstance(source, Syntax):
        return Imported(source, (), {})
    try:
        # Whoever holds such an expression has imported its library. Nobody else should wait for it.
        if "sympy" in sys.modules and isinstance(source, sys.modules["sympy"].Basic):
            from pacproof.syntax.bridges.sympy_bridge import from_sympy

            return from_sympy(source)
        if "z3" in sys.modules and isinstance(source, sys.modules["z3"].ExprRef):
            from pacproof.syntax.bridges.z3_bridge import from_z3

            return from_z3(source)
    except RecursionError:
        raise FormulaError("this expression is nested too deeply: write it as text") from None
    except IllSorted:
        cause = "this expression puts a comparison, or infinity, where a number belongs"
        raise FormulaError(cause) from None
    raise FormulaError(
        f"a formula is text, a sympy expression or a z3 expression, not {type(source).__name__}"
    )
