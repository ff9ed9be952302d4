"""A name for each large part that a step leaves as it is. What holds of any name holds of that."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pacproof.syntax.tree import Syntax
from pacproof.tex.posing.abstraction import is_compound
from pacproof.tex.terms.symbols import (
    free,
    index_of,
    is_binder,
    is_measure,
    is_symbol,
    stem_in,
    symbol,
)

_LARGE = 9
"""Nodes."""
_OPERATIONS = ("add", "mul", "pow")


def shared_parts(claim: Syntax) -> dict[Syntax, Syntax]:
    """Each with its name, which is a function of the indices in it."""
    if claim.kind != "chain" or len(claim.args) != 2:
        return {}
    left, right = claim.args
    indices = {index_of(part).text for part in claim.walk() if is_binder(part)}
    names = {}
    for part in _largest(left, {*right.walk()}):
        args = dict.fromkeys(x for x in free(part) if x.text in indices)
        is_signed = part.text in ("P", "Var", "norm")
        names[part] = symbol("size" if is_signed else "unread", f"shared {part}", list(args))
    return names


def is_shared(node: Syntax) -> bool:
    return stem_in(node).startswith("shared ")


def named(nodes: Sequence[Syntax], names: dict[Syntax, Syntax]) -> list[Syntax]:
    def within(node: Syntax) -> Syntax:
        return names.get(node) or node.of(map(within, node.args))

    return list(map(within, nodes))


def _largest(node: Syntax, others: set[Syntax]) -> Iterator[Syntax]:
    """The prover needs to see an exponential or a root for its sign, and not what that is of."""
    is_plain = node.kind in _OPERATIONS or node.text in ("min", "max")
    is_large = is_plain and len([*node.walk()]) >= _LARGE and any(free(node))
    if node in others and (is_compound(node) or is_large):
        yield node
    elif not is_symbol(node) and node.kind not in ("list", "range", "given"):
        parts = node.args[:1] if is_binder(node) or is_measure(node) else node.args
        yield from (found for part in parts for found in _largest(part, others))
