"""LaTeX formulas into `Syntax`. Every token is consumed, or the formula is refused.

A form with two readings is settled by the other formulas of its scope. If they do not settle it, it
is read so as to allow both: a link that is proved then holds under either.

What cannot be computed is a fixed, unknown number with its evident range, and equal LaTeX is the
same number. Inside a sum or an integral, one that mentions the index depends on it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import MAX_DEPTH
from pacproof.syntax.tree import Syntax
from pacproof.tex.formulas.arithmetic import product
from pacproof.tex.formulas.context import Ambiguous, FormulaContext
from pacproof.tex.formulas.items import DIVIDERS, Items, has, key
from pacproof.tex.formulas.laws import law
from pacproof.tex.formulas.layout import TOO_DEEP, layout
from pacproof.tex.formulas.names import Names, Opaque, Role, suggested
from pacproof.tex.formulas.propositions import formula, listed
from pacproof.tex.formulas.usage import Usage

__all__ = ["Ambiguous", "Notation", "Opaque"]

_EPSILONS = re.compile(r"\\(?:var)?epsilon(?![A-Za-z])")
_TWO_EPSILONS = r"both \epsilon and \varepsilon are used here, and are read as the same letter"


class Notation:
    r"""The notation of one scope: what is declared, and the name of everything met so far.

    >>> print(Notation().read(r"np(1-p) \le \frac{n}{4}"))
    n*p*(1 - p) <= n/4
    """

    def __init__(self, log_base: Syntax | None = None) -> None:
        self.log_base = log_base
        self._names = Names()
        self._readings: dict[tuple[object, ...], Syntax] = {}
        self._epsilons: set[str] = set()
        self.opaque: dict[str, Opaque] = self._names.opaque
        self.spellings: dict[str, str] = self._names.spellings
        """The LaTeX of each name, as it was first written."""
        self.sequences: set[str] = self._names.sequences
        """The stems that have had a letter as an index, so that a_1 is a member too."""
        self.warnings: list[str] = []

    def declare(self, latex: str, role: Role, name: str | None = None) -> str:
        """From now on `latex` is one name, and not opaque. The roles of one symbol add up."""
        items = layout(latex)
        if (
            not items
            or has(items, DIVIDERS | {"+", "-", "/", r"\cdot"})
            or items[0].key[0].isdigit()
        ):
            raise FormulaError(r"expected one symbol, such as n, \hat{p} or |\mathcal{H}|", latex)
        self._note_epsilons(latex)
        self._readings.clear()
        return self._names.declare(items, latex.strip(), role, name)

    def survey(
        self, displays: Iterable[str], annotations: Iterable[str], whole: Iterable[str]
    ) -> Usage:
        """Read from now on as in a scope with these formulas, whose integers are among `whole`."""
        usage = self._names.usage = Usage(self._names.applied)
        self._names.whole = set(whole)
        for formulas, displayed in ((displays, True), (annotations, False)):
            for latex in formulas:
                with suppress(FormulaError, RecursionError):
                    usage.note(layout(latex), displayed)
        self._readings.clear()
        return usage

    def read(self, latex: str, parameters: Sequence[str] = ()) -> Syntax:
        """A number, a chain of relations or a proposition.

        The `parameters` are the letters that a definition binds: an opaque quantity that mentions
        one takes it as an argument.
        """
        # A reading stands until more is known about some letter.
        asked = (latex, *parameters, len(self.sequences), len(self._names.applied))
        if asked not in self._readings:
            [self._readings[asked]] = self._read(latex, lambda c, x: [formula(c, x)], parameters)
        return self._readings[asked]

    def read_list(self, latex: str) -> list[Syntax]:
        """The formulas between commas. ``a, b > 0`` gives ``a > 0`` and ``b > 0``."""
        return self._read(latex, listed)

    def law(self, latex: str) -> Syntax:
        """A law of the signature. The normal one is written with its variance."""
        return self._read(latex, lambda c, x: [law(c, x)])[0]

    def _read(
        self,
        latex: str,
        read: Callable[[FormulaContext, Items], list[Syntax]],
        parameters: Sequence[str] = (),
    ) -> list[Syntax]:
        names = self._names
        try:
            items = layout(latex)
            if not items:
                raise FormulaError("the formula is empty", latex)
            context = FormulaContext(latex, names, self.log_base, formula, product)
            for parameter in parameters:
                spelled = layout(parameter)
                name = names.name(key(spelled), parameter, suggested(key(spelled)))
                context.bound += [(item, name) for item in spelled[:1]]
            with names.tentatively():
                mark, known = names.mark(), (len(names.sequences), len(names.applied))
                found = read(context, items)
                if known != (len(names.sequences), len(names.applied)):
                    # What a later part showed about a letter holds for the earlier parts too.
                    names.forget(mark)
                    found = read(context, items)
                if any(node.depth > MAX_DEPTH for node in found):
                    raise FormulaError(TOO_DEEP, latex)
        except RecursionError:
            raise FormulaError(TOO_DEEP, latex) from None
        self._note_epsilons(latex)
        return found

    def _note_epsilons(self, latex: str) -> None:
        self._epsilons.update(_EPSILONS.findall(latex))
        if len(self._epsilons) > 1 and _TWO_EPSILONS not in self.warnings:
            self.warnings.append(_TWO_EPSILONS)
