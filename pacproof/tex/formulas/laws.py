"""The name of a law, with its parameters."""

from __future__ import annotations

from pacproof.logic.signature import LAWS
from pacproof.syntax.tree import Syntax
from pacproof.tex.formulas.context import FormulaContext
from pacproof.tex.formulas.items import Items, key, split
from pacproof.tex.formulas.names import suggested

_LAWS = {
    word: (name, law)
    for law in LAWS.values()
    for name in law.latex
    for word in law.latex[name].words
}


def law(context: FormulaContext, items: Items) -> Syntax:
    bare = _LAWS.get(suggested(key(items)).replace("_", "").lower())
    if bare and not bare[1].parameters:
        return context.call(bare[0], items[0])
    *head, bracket = items
    found = _LAWS.get(suggested(key(head)).replace("_", "").lower())
    if not found or not bracket.is_bracket or bracket.scripted:
        *others, last = (form.example for each in LAWS.values() for form in each.latex.values())
        raise context.error(f"a law is {', '.join(others)} or {last}", items[0])
    name, record = found
    if bracket.text == r"\{ \}":
        raise context.error("a law on a set is not read", bracket)
    count = len(record.parameters) - (name in record.special_cases)
    args = [context.number(piece) for piece in split(bracket.inside, ",")[0]]
    if len(args) != count:
        raise context.error(f"{name} takes {count} parameter{'s' * (count > 1)}", bracket)
    if (squared := record.latex[name].squared) is not None:
        args[squared] = context.call("sqrt", bracket, args[squared])
    return context.call(name, items[0], *args)
