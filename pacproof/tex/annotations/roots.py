"""A root of what is plainly not negative needs no sign, and is easier to prove things of."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from pacproof.logic import ops
from pacproof.logic.term import MIRRORED, Term, conjuncts
from pacproof.syntax.tree import CONSTANTS, Syntax


def as_powers(syntax: Syntax, hypotheses: Iterable[Term]) -> Syntax:
    """`syntax`, less the mark on each root whose form, or a bound on a letter, settles its sign."""
    if all(node.text != "root" for node in syntax.walk()):
        return syntax
    known = set(CONSTANTS)
    for bound in (part for h in hypotheses for part in conjuncts(h) if part.op is ops.REL):
        (x, limit), symbol = bound.args, bound.value
        if x.op is ops.NUM:
            x, limit, symbol = limit, x, MIRRORED[symbol]
        if x.op is ops.VAR and limit.op is ops.NUM and limit.value >= 0 and symbol[0] in ">=":
            known.add(x.name)
    return _unmarked(syntax, frozenset(known))


def _unmarked(node: Syntax, known: frozenset[str]) -> Syntax:
    args = [_unmarked(arg, known) for arg in node.args]
    if node.kind in ("sum", "integral"):
        body, index, *limits = node.args
        above = all(_is_unsigned(end, known) for end in limits[: 1 if node.kind == "sum" else 2])
        args[0] = _unmarked(body, known | {index.text} if above else known - {index.text})
    plain = node.kind == "pow" and _is_unsigned(node.args[0], known)
    return replace(node, text="" if plain else node.text, args=tuple(args))


def _is_unsigned(node: Syntax, known: frozenset[str]) -> bool:
    if node.kind in ("add", "mul"):
        return "-" not in node.operators and all(_is_unsigned(arg, known) for arg in node.args)
    if node.kind == "pow":
        return _is_unsigned(node.args[0], known) or node.args[1].text in ("2", "4")
    if node.kind == "call":
        return node.text in ("exp", "abs", "sqrt", "factorial")
    return node.kind == "number" or (node.kind == "name" and node.text in known)
