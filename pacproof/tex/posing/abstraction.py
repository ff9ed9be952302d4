"""Plainer formulas that say no less: a variable for each term that need not be looked into."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from math import prod
from zlib import crc32

from pacproof.syntax.tree import Syntax
from pacproof.tex.terms.symbols import (
    bound_in,
    free_texts,
    index_of,
    is_binder,
    is_measure,
    is_symbol,
    kind_of,
    placed,
    rebuilt,
    symbol,
)

_PRIME = 2**61 - 1
_QUANTIFIERS = ("forall", "exists", "independent", "iid", "convex", "concave")


def is_compound(node: Syntax) -> bool:
    """Whether it is a mean, a sum, an extreme, a norm or an inner product."""
    if node.text in _QUANTIFIERS:
        return False
    return is_measure(node) or is_binder(node) or node.text in ("norm", "dot")


def is_analytic(claim: Syntax) -> bool:
    """Whether it is an equation with no cases in it, so that no range of values can excuse it."""
    has_cases = any(x.text in ("max", "min") and not is_binder(x) for x in claim.walk())
    return claim.operators == ("==",) and not has_cases


def compounds(node: Syntax) -> set[Syntax]:
    """The outermost ones."""
    return {node} if is_compound(node) else set().union(*map(compounds, node.args))


def atoms(node: Syntax) -> set[Syntax]:
    """Its quantities: each name and value of a function, or the function if an index varies."""
    found = set()
    for part, around in placed(node):
        bound = bound_in(around)
        if not is_symbol(part) or part.text in bound or kind_of(part) in ("measure", "member"):
            continue
        varies = part.args and not bound.isdisjoint(free_texts(part))
        found.add(Syntax("name", part.text) if varies else part)
    arguments = {
        x
        for part in node.walk()
        if is_symbol(part) or part.kind == "list"
        for arg in part.args
        for x in arg.walk()
    }
    return {atom for atom in found if atom not in arguments or atom in _outermost(node)}


def _outermost(node: Syntax) -> set[Syntax]:
    return (
        {node}
        if is_symbol(node)
        else set().union(*(_outermost(x) for x in node.args if x.kind != "list"))
    )


def unbalanced(claim: Syntax) -> set[Syntax]:
    """The quantities of one side that the other has nowhere, not even as an argument."""
    sides = claim.args[0].args if claim.kind == "and" else claim.args
    found: set[Syntax] = set()
    for side, other in ((sides[0], sides[-1]), (sides[-1], sides[0])):
        parts = {part for part in other.walk() if is_symbol(part)}
        texts, summed = {part.text for part in parts}, {x.text for x in atoms(other) if not x.args}
        found |= {
            x for x in atoms(side) if x not in parts and x.text not in (summed if x.args else texts)
        }
    return found


def whole(node: Syntax, wholes: dict[str, Syntax]) -> Syntax:
    """One name for `node`, which `wholes` then leads back to."""
    signed = node.text in ("P", "Var", "norm") or kind_of(node) == "size"
    kind = "size" if signed else kind_of(node) or "unread"
    name = symbol(kind, f"whole {node}")  # type: ignore[arg-type]
    wholes[name.text] = node
    return name


def coarse(node: Syntax, wholes: dict[str, Syntax]) -> Syntax:
    if is_compound(node):
        return whole(node, wholes)
    return node.of(coarse(arg, wholes) for arg in node.args)


def scalarised(
    nodes: Sequence[Syntax], wholes: dict[str, Syntax], kept: Collection[str], exact: bool
) -> list[Syntax]:
    """A name for each value of a function that is only taken at a few points, plainly distinct.

    The symbols that are `kept` stay, with all that is applied to them. If it is to be `exact`, no
    two values are named whose arguments a counterexample could make equal.
    """
    uses: defaultdict[str, set[Syntax]] = defaultdict(set)
    open_ = set(kept)
    for part, around in (pair for node in nodes for pair in placed(node)):
        if is_symbol(part) and part.args and kind_of(part) != "measure":
            uses[part.text].add(part)
            if free_texts(part) & (bound_in(around) | {*kept}):
                open_.add(part.text)
    shown = set().union(*map(outside_arguments, nodes))
    equations = (x for node in nodes[1:] for x in node.walk() if "==" in x.operators)
    equated = set().union(*map(outside_arguments, equations))
    for text, found in uses.items():
        args = [arg for part in found for arg in part.args]
        visible = exact and any(free_texts(arg) & shown for arg in args) and not _are_shifts(found)
        is_computed = not all(map(_is_simple, args)) and (exact or _may_meet(found, equated))
        if len(found) > 1 and (visible or is_computed):
            open_.add(text)

    def named(node: Syntax) -> Syntax:
        if node.text in uses and node.text not in open_:
            return whole(node, wholes)
        if node.kind == "list" and not node.args[1:]:
            return node
        return node.of(map(named, node.args))

    return list(map(named, nodes))


def outside_arguments(node: Syntax) -> set[str]:
    return {node.text} if is_symbol(node) else set().union(*map(outside_arguments, node.args))


def _is_simple(arg: Syntax) -> bool:
    if arg.kind == "add":
        return len(arg.args) == 2 and arg.args[0].kind == "name" and arg.args[1].kind == "number"
    return arg.kind == "number" or (is_symbol(arg) and all(map(_is_simple, arg.args)))


def _may_meet(found: set[Syntax], equated: set[str]) -> bool:
    """Whether two values of a function may be at one point, by algebra or by an equation."""
    if any(free_texts(arg) & equated for part in found for arg in part.args):
        return True
    try:
        return len(set(map(_fingerprint, found))) < len(found)
    except ValueError:
        return True


def _fingerprint(node: Syntax) -> int:
    """Its value modulo a prime, with some value for each symbol. Raises `ValueError`."""
    args = list(map(_fingerprint, node.args))
    if is_symbol(node):
        return crc32(f"{node.text} {args}".encode())
    if node.kind == "number":
        return int(node.text)
    if node.kind == "pow" and node.args[1].kind == "number":
        return pow(args[0], args[1], _PRIME)
    signed = zip(["", *node.operators], args, strict=False)
    if node.kind in ("add", "neg"):
        return sum(-x if sign == "-" or node.kind == "neg" else x for sign, x in signed) % _PRIME
    if node.kind == "mul":
        return prod(pow(x, -1, _PRIME) if sign == "/" else x for sign, x in signed) % _PRIME
    raise ValueError("it is no rational function")


def _are_shifts(found: set[Syntax]) -> bool:
    """As x(t) and x(t + 1) are."""
    return len({tuple(frozenset(free_texts(arg)) for arg in part.args) for part in found}) == 1


def unlisted(nodes: Sequence[Syntax]) -> list[Syntax]:
    """If one set is all that some functions are taken over, its members may as well be 1, 2, ..."""
    parts = [part for node in nodes for part in node.walk()]
    members = {part.text for part in parts if kind_of(part) == "member"}
    if len(members) != 1 or any(len(p.args) > 1 for p in parts if p.text in members):
        return list(nodes)
    holders = [(p, n) for p in parts for n, arg in enumerate(p.args) if arg.text in members]
    places = {(part.text, place) for part, place in holders}
    indices = {index_of(part).text for part in parts if is_binder(part)}
    others = (a for p in parts for n, a in enumerate(p.args) if (p.text, n) in places)
    apart = all(a.text in members or (a.kind == "name" and a.text not in indices) for a in others)
    if not apart or not all(is_symbol(part) for part, _ in holders):
        return list(nodes)
    return [rebuilt(node, lambda x: x.args[0] if x.text in members else x) for node in nodes]
