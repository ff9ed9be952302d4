"""A name for each large part that a step leaves as it is. What holds of any name holds of that."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pacproof.syntax.tree import Syntax
from pacproof.tex.posing.abstraction import is_compound
from pacproof.tex.terms.habits import Habits
from pacproof.tex.terms.symbols import (
    free,
    free_texts,
    index_of,
    is_binder,
    is_measure,
    is_symbol,
    rebuilt,
    shape_of,
    stem_in,
    symbol,
)

_LARGE = 7
"""Nodes."""
_ANY_TIME = symbol("plain", "any time")
_OPERATIONS = ("add", "mul", "pow")


def shared_parts(claim: Syntax) -> dict[Syntax, Syntax]:
    """Each with its name, which is a function of the indices in it."""
    if claim.kind != "chain" or len(claim.args) != 2:
        return {}
    left, right = claim.args
    indices = {index_of(part).text for part in claim.walk() if is_binder(part)}
    names = _telescoped(claim)
    for part in _largest(left, {*right.walk()}) if not names else ():
        args = dict.fromkeys(x for x in free(part) if x.text in indices)
        is_signed = part.text in ("P", "Var", "norm")
        names[part] = symbol("size" if is_signed else "unread", f"shared {part}", list(args))
    return names


def _telescoped(claim: Syntax) -> dict[Syntax, Syntax]:
    """A sum with ``|x_t - u|`` and ``|x_{t+1} - u|`` is one of ``d(t)`` and ``d(t + 1)``."""
    families: defaultdict[Syntax, dict[Syntax, Syntax]] = defaultdict(dict)
    indices = {index_of(part).text for part in claim.walk() if part.kind == "sum"}
    for part in (part for part in claim.walk() if part.text == "norm"):
        members = {x for x in part.walk() if is_symbol(x) and shape_of(x) == "_"}
        times = {x.args[0] for x in members}
        if len(times) == 1 and not any(map(is_binder, part.walk())):
            form = _at_any_time(part, members)
            if indices.isdisjoint(free_texts(form)):
                families[form][part] = times.pop()
    return {
        part: symbol("size", f"shared {form}", [time])
        for form, family in families.items()
        if sum(not indices.isdisjoint(free_texts(time)) for time in family.values()) > 1
        for part, time in family.items()
    }


def _at_any_time(node: Syntax, members: set[Syntax]) -> Syntax:
    return rebuilt(node, lambda x: x.of([_ANY_TIME]) if x in members else x)


def gathered(claim: Syntax, habits: Habits) -> Syntax:
    """With the mean of a finite sum for the sum of the means, if the other side has that sum."""
    if claim.kind != "chain" or len(claim.args) != 2:
        return claim

    def beside(side: Syntax, other: Syntax) -> Syntax:
        means = (x.args[0] for x in other.walk() if x.text == "Mean")
        averaged = {x for mean in means for x in mean.walk() if x.kind == "sum" and x != mean}

        def outermost(node: Syntax) -> Syntax:
            if node.kind == "sum" and node.args[0].text == "Mean":
                body, law = node.args[0].args
                total = node.of((body, *node.args[1:]))
                is_fixed = not any(
                    x.text == "oo" or habits.has(stem_in(x), "random", "averaged", "derived")
                    for limit in node.args[2:]
                    for x in limit.walk()
                )
                if total in averaged and is_fixed and node.args[1].text not in free_texts(law):
                    return node.args[0].of((total, law))
            return node if is_measure(node) else node.of(map(outermost, node.args))

        return outermost(side)

    left, right = claim.args
    return claim.of((beside(left, right), beside(right, left)))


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
