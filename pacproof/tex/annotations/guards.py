"""Refusals of formulas that would not mean, among the annotations, what they seem to."""

from __future__ import annotations

import re
from itertools import pairwise

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax, free_names, name
from pacproof.tex.annotations.glossary import LETTER, Glossary, indexed_by
from pacproof.tex.formulas.names import may_be_random
from pacproof.tex.formulas.usage import CONSTANTS

_BINDER = r"\\(?:max|min|sup|inf|sum|prod|lim)\w*?(?:\\limits)?\s*_[^}]*?"


def check_determined(glossary: Glossary, average: Syntax) -> None:
    """What may be random is not taken for a constant behind a definition, either."""
    waiting, seen = list(free_names(average)), set()
    while waiting:
        let = glossary.lets.get(waiting.pop())
        if let is None or let.is_law or let.head.text in seen:
            continue
        seen.add(let.head.text)
        waiting += let.uses
        for used in sorted(
            let.uses - glossary.declared - glossary.lets.keys() - glossary.kinds.keys()
        ):
            if used in glossary.notation.spellings and may_be_random(used):
                latex = glossary.notation.spellings[used]
                raise FormulaError(f"{latex} may be random: give its law, or write symbol {latex}")


def check_unhidden(glossary: Glossary, ranged: Syntax) -> None:
    """No name in the body of a sum or an integral hides its index."""
    body, index = ranged.args[:2]
    spellings = glossary.notation.spellings
    letter = spellings.get(index.text, index.text)
    direct = list(dict.fromkeys(free_names(body)))
    waiting, seen = list(direct), {index.text}
    while waiting:
        if (found := waiting.pop()) in seen:
            continue
        seen.add(found)
        let = glossary.lets.get(found)
        plain = found in glossary.places or (let is not None and not let.head.args)
        inside = plain and indexed_by(spellings.get(found, ""), {letter}, anywhere=True)
        if opaque := glossary.notation.opaque.get(found):
            letters = set(LETTER.findall(opaque.latex))
            waiting += [n for n in glossary.lets if spellings.get(n) in letters]
            # One in the body takes the index as an argument. One in a definition has not.
            bound = re.search(_BINDER + re.escape(letter), opaque.latex)
            fixed = found not in direct and not opaque.arity and not bound
            inside = fixed and indexed_by(opaque.latex, {letter}, anywhere=True)
        if inside or (let is not None and index.text in let.uses):
            cause = (
                f"{spellings.get(found, found)} is declared as one quantity, "
                f"and here it seems to vary with {letter}"
            )
            raise FormulaError(cause)
        waiting += sorted(let.uses) if let else ()


def check_constants(condition: Syntax) -> None:
    """Nobody assumes 0 < e of Euler's number, so in "0 < e < n" it may be a variable."""
    for pair in pairwise(condition.args) if condition.kind == "chain" else ():
        for constant, latex in zip(("E", "pi"), CONSTANTS, strict=True):
            if name(constant) in pair and any(side.kind == "number" for side in pair):
                raise FormulaError(f"if {latex} is a variable here, write symbol {latex} first")


def check_attached(glossary: Glossary, syntax: Syntax) -> None:
    r"""With ``let \sigma^2 = v`` the power is one name, and nothing ties \sigma to it."""
    spellings = glossary.notation.spellings
    used = {spellings.get(found) for found in free_names(syntax)}
    for whole in (spellings.get(found, "") for found in (*glossary.lets, *glossary.places)):
        power = re.fullmatch(r"(.+?)\s*\^\s*\{?\s*-?\d+\s*\}?", whole)
        if power and power[1] in used:
            raise FormulaError(
                f"{whole} is declared as one quantity: define {power[1]} in its place"
            )
