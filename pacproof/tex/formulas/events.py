"""Whether the form of an argument shows that it is an event. Only then is a range evident."""

from __future__ import annotations

import re

from pacproof.tex.formulas.context import FormulaContext
from pacproof.tex.formulas.items import ACCENTS, Item, Items, has, has_relation, key, split
from pacproof.tex.formulas.tokens import commands, words

GIVEN = ("|", r"\mid")

_OF_SETS = commands("cap cup bigcap bigcup setminus land lor neg bigwedge bigvee implies iff")
_COMPLEMENTS = ("c", r"\complement", r"\mathrm { c }", r"\mathsf { c }")
_EVENTS = words(r"A B E \Omega")
_DIMENSIONS = words("D K L M N T")


def is_event(context: FormulaContext, items: Items, named: bool = True) -> bool:
    """A relation or an operation on sets; with `named`, also words or a customary letter.

    What follows a bar is a condition, which a mean or a density may have too.
    """
    items = split(unbracketed(items), GIVEN)[0][0]
    if has(items, ";"):
        items = split(items, ";")[0][0]
    if has_relation(items) or has(items, _OF_SETS):
        return True
    pieces = split(items, ",")[0]
    return all(_is_named_event(context, unbracketed(piece), named) for piece in pieces)


def is_indicated(context: FormulaContext, items: Items) -> bool:
    """Whether an indicator can take this. An information has two arguments, or a condition."""
    items = unbracketed(items)
    if has(items, (*GIVEN, ";", r"\|", r"\to")):
        return False
    return has_relation(items) or (not has(items, ",") and is_event(context, items))


def is_set(context: FormulaContext, items: Items) -> bool:
    """Whether this subscript is a capital, and not the size of a vector or a matrix."""
    if len(items) != 1 or items[0].kind != "letter" or _is_number(context, items[0]):
        return False
    return bool(re.match(r"\\?[A-Z]", items[0].text)) and items[0].text not in _DIMENSIONS


def unbracketed(items: Items) -> Items:
    lone = len(items) == 1 and items[0].is_bracket and not items[0].scripted
    return items[0].inside if lone else items


def _is_named_event(context: FormulaContext, items: Items, named: bool) -> bool:
    if named and any(item.kind == "text" for item in items):
        return not has(items, ("+", "-", "/"))
    if len(items) != 1:
        return has_relation(items)
    [item] = items
    if key(item.sup or ()) in _COMPLEMENTS:
        return True
    if item.sup is not None and (key(item.sup).isdigit() or item.kind == "fence"):
        return False
    if item.text in ACCENTS:
        return _is_named_event(context, item.inside, named)
    if item.text in (r"\mathcal", r"\mathscr"):
        return named
    customary = item.kind == "word" or item.text in _EVENTS
    return named and customary and not _is_number(context, item)


def _is_number(context: FormulaContext, item: Item) -> bool:
    names = context.names
    if known := names.declared.get(item.key):
        return "event" not in known.roles
    return names.usage is not None and names.usage.is_number(item)
