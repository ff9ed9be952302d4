"""What a claim in the lock speaks of and implies, from its text and its declarations alone.

The theorem as it was locked is gone, so nothing else is known of it.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias

from pacproof.logic.term import MIRRORED, SIGNS
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import parse
from pacproof.syntax.tree import (
    CONSTANTS,
    FUNCTIONS,
    UNRESERVED,
    Syntax,
    name,
    parameters_of,
    scoping,
)
from pacproof.theories.asymptotics.symbols import ORDERS

Declarations: TypeAlias = Mapping[str, str]
"""From a signature, such as ``g(k)``, to a kind or to ``=`` and a body."""

_Comparison: TypeAlias = tuple[str, str, str]
_GENERAL = re.compile(r"for every \w+ (\S+), (.*)")
_NUMERAL = re.compile(r"-?\d{1,50}(\.\d{1,50}|/[1-9]\d{0,50})?")
_CUT_SHORT = 31
"""A name of this length that was made from LaTeX may have lost some of its letters."""


def by_name(declarations: Declarations) -> dict[str, tuple[str, str]]:
    return {head.partition("(")[0]: (head, body) for head, body in declarations.items()}


def names_behind(texts: Iterable[str], declarations: Declarations) -> list[str]:
    """The names that a declaration could give a meaning to: those written, then those in them.

    >>> names_behind(["exp(g(n)) == O(n)"], {"g(k)": "= k + a", "n": "int", "b": "real"})
    ['g', 'n', 'O', 'a']
    """
    declared = by_name(declarations)
    found = list(dict.fromkeys(use for text in texts for use in _uses(_read(text), declared)))
    for letter, called in found:
        if letter not in declared:
            continue
        head, body = declared[letter]
        signature = _read(head) or name(head)
        parameters = parameters_of(signature)
        marked = (parameter for parameter in signature.args if parameter.kind == "marked")
        inside = [use for parameter in marked for use in _uses(parameter, declared)]
        if body.startswith(("unspecified ", "quantity ")):
            inside = [] if called else [(parameter, False) for parameter in parameters]
        elif node := _read(body.removeprefix("= ")):
            for part in [node] if body.startswith("=") or node.kind == "random" else node.args:
                inside += _uses(part, declared, frozenset(parameters))
        found += [use for use in dict.fromkeys(inside) if use not in found]
    return list(dict.fromkeys(letter for letter, _ in found))


def bearing_on(
    texts: Iterable[str], hypotheses: Iterable[str], declarations: Declarations
) -> list[str]:
    """The hypotheses that share a quantity with `texts`, directly or through other hypotheses.

    >>> bearing_on(["f(n) > 0"], ["m > 9", "n > m", "y > 0"], {"m": "int", "n": "int", "y": "int"})
    ['m > 9', 'n > m']
    """
    apart = {text: _quantities([text], declarations) for text in hypotheses}
    reached, found = _quantities(texts, declarations), []
    while linked := [text for text, own in apart.items() if own & reached]:
        reached.update(*map(apart.pop, linked))
        found += linked
    return sorted(found)


def follows(condition: str, known: Iterable[str]) -> bool:
    """Whether each part of it is among those `known`, or a looser bound. In doubt, it does not.

    >>> follows("0 < n and x <= 1", ["n >= 9", "0 < x < 1/2"]), follows("n > 9", ["n >= 9"])
    (True, False)
    """
    have = [part for text in known for part in _parts(text)]
    return all(any(_implies(other, part) for other in have) for part in _parts(condition))


def _read(text: str) -> Syntax | None:
    """None for prose, such as the statement of a finite check."""
    if general := _GENERAL.fullmatch(text):
        body = _read(general[2])
        return body and Syntax("forall", "", (body, name(general[1])))
    try:
        return parse(text)
    except FormulaError:
        return None


def _uses(
    node: Syntax | None, declared: Container[str], bound: frozenset[str] = frozenset()
) -> Iterator[tuple[str, bool]]:
    """Each free name, and whether it has arguments. ``P(A)`` is no use of a variable P."""
    if node is None:
        return
    if node.kind == "name" and node.text not in bound | CONSTANTS:
        yield node.text, False
    elif node.kind == "call" and node.text not in FUNCTIONS:
        yield node.text, True
    indices, inner, outer = scoping(node, declared)
    for part in inner:
        yield from _uses(part, declared, bound | indices)
    for part in outer:
        yield from _uses(part, declared, bound)


def _quantities(texts: Iterable[str], declarations: Declarations) -> set[str]:
    """A defined name is none: two claims that share only ``half`` have nothing in common."""
    declared = by_name(declarations)
    found = set(names_behind(texts, declarations))
    # A draft's Pr_E_n is declared nowhere, and depends at least on the letters written in it.
    for opaque in found - declared.keys():
        letters = set(opaque.split("_"))
        inside = (
            letter
            for letter in declared
            if letters.issuperset(letter.rstrip("_").split("_")) or len(opaque) >= _CUT_SHORT
        )
        found.update(names_behind(inside, declarations))
    defined = {letter for letter, (_, body) in declared.items() if body.startswith("=")}
    return found - defined - ({*ORDERS, *UNRESERVED} - declared.keys())


def _parts(text: str) -> Iterator[_Comparison]:
    """What is no comparison stands whole, on the left."""
    node = _read(text)
    if node and node.kind == "and":
        yield from (part for arg in node.args for part in _parts(str(arg)))
    elif node and node.kind == "chain":
        for relation, (a, b) in zip(node.operators, pairwise(map(str, node.args)), strict=True):
            # A number goes on the right, and any other two sides in a fixed order.
            swap = (bool(_NUMERAL.fullmatch(a)), a) > (bool(_NUMERAL.fullmatch(b)), b)
            yield (b, MIRRORED[relation], a) if swap else (a, relation, b)
    else:
        yield text, "", ""


def _implies(known: _Comparison, wanted: _Comparison) -> bool:
    (side, relation, limit), (wanted_side, wanted_relation, wanted_limit) = known, wanted
    if known == wanted or side != wanted_side:
        return known == wanted
    if limit == wanted_limit:
        return SIGNS[relation] <= SIGNS[wanted_relation]
    if not (_NUMERAL.fullmatch(limit) and _NUMERAL.fullmatch(wanted_limit)):
        return False
    gap = Fraction(limit) - Fraction(wanted_limit)
    sign = ">" if gap > 0 else "<"
    return bool(gap) and relation[0] in (sign, "=") and wanted_relation[0] in (sign, "!")
