"""A paper's symbols in a `Syntax`, before they have names, and the ways to go through such a tree.

The text of a symbol's node is ``$KIND STEM#SHAPE``. Its shape has a mark for each argument, so
that ``h``, ``h(x)`` and ``h(x, y)`` are three symbols.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal, TypeAlias

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax, scoping, unmarked

Kind: TypeAlias = Literal[
    "plain",
    "event",
    "unread",  # some quantity, whose stem is all of its LaTeX
    "size",  # one that is not negative
    "count",  # the number of members of a set
    "member",  # the k-th member of a set
    "value",  # its first argument is a function or a sequence, and is taken at the others
    "measure",  # what a probability or a mean is with respect to
]
MEASURES = ("P", "Mean", "Var", "Cov")
"""The last argument of each is its `measure`, whose own are the indices and the conditions."""


def symbol(kind: Kind, stem: str, args: Sequence[Syntax] = (), shape: str = "") -> Syntax:
    text = f"${kind} {stem}#{shape or ',' * len(args)}"
    return Syntax("call" if args else "name", text, tuple(args))


def is_symbol(node: Syntax) -> bool:
    return node.text[:1] == "$"


def kind_of(node: Syntax) -> str:
    return node.text[1:].partition(" ")[0] if is_symbol(node) else ""


def stem_in(node: Syntax) -> str:
    return node.text.partition(" ")[2].rpartition("#")[0]


def shape_of(node: Syntax) -> str:
    return node.text.rpartition("#")[2]


def is_measure(node: Syntax) -> bool:
    return node.kind == "call" and node.text in MEASURES


def is_binder(node: Syntax) -> bool:
    return bool(scoping(node)[0])


def index_of(binder: Syntax) -> Syntax:
    return unmarked(binder.args[1])


def limits_of(binder: Syntax) -> tuple[Syntax, ...]:
    """Of one over a range of integers. Else nothing."""
    if binder.kind == "sum":
        return binder.args[2:]
    return binder.args[1].args[1:] if binder.args[1].kind == "range" else ()


def rebuilt(node: Syntax, change: Callable[[Syntax], Syntax]) -> Syntax:
    """With each node changed, after its arguments."""
    return change(node.of(rebuilt(arg, change) for arg in node.args))


def placed(root: Syntax) -> Iterator[tuple[Syntax, tuple[Syntax, ...]]]:
    """Each node, with the binders and measures that it stands under, outermost first."""
    stack: list[tuple[Syntax, tuple[Syntax, ...]]] = [(root, ())]
    while stack:
        node, around = pair = stack.pop()
        yield pair
        if node.args:
            bound, inner, outer = scoping(node)
            enclosing = (*around, node) if is_measure(node) and not bound else around
            stack += [(arg, enclosing) for arg in reversed(outer)]
            stack += [(arg, (*around, node)) for arg in reversed(inner)] if inner else ()


def bound_in(around: Sequence[Syntax]) -> set[str]:
    return {index_of(each).text for each in around if not is_measure(each)}


def free(node: Syntax) -> Iterator[Syntax]:
    """Its symbols, each with its arguments, other than indices that are bound. May repeat."""
    for found, around in placed(node):
        if is_symbol(found) and not (around and found.text in bound_in(around)):
            yield found


def free_texts(node: Syntax) -> set[str]:
    return set(_free_texts(node))


@lru_cache(maxsize=8192)
def _free_texts(node: Syntax) -> frozenset[str]:
    bound, inner, outer = scoping(node)
    within = frozenset().union(*map(_free_texts, inner)) - bound
    return within.union([node.text] if is_symbol(node) else (), *map(_free_texts, outer))


def substituted(node: Syntax, values: Mapping[str, Syntax]) -> Syntax:
    """With values for some names, all at once. No index may capture one."""
    if node.kind == "name":
        return values.get(node.text, node)
    if not values or not node.args:
        return node
    bound, inner, _ = scoping(node)
    within = {text: value for text, value in values.items() if text not in bound}
    if bound:
        used = {text for arg in inner for text in free_texts(arg)}
        if any(bound & free_texts(value) for text, value in within.items() if text in used):
            raise FormulaError("an index would capture a letter")
    args = []
    for place, arg in enumerate(node.args):
        if bound and place == 1:
            arg = (
                replace(arg, args=(arg.args[0], *(substituted(a, values) for a in arg.args[1:])))
                if arg.args
                else arg
            )
        else:
            arg = substituted(arg, within if any(arg is each for each in inner) else values)
        args.append(arg)
    return node.of(args)


def number(value: int) -> Syntax:
    return Syntax("number", str(value))


def over(function: str, body: Syntax, index: Syntax, low: Syntax, high: Syntax) -> Syntax:
    """A sum, a product, an extreme or a quantifier over the integers from `low` to `high`."""
    if function == "Sum":
        return Syntax("sum", "", (body, index, low, high))
    return Syntax("call", function, (body, Syntax("range", "", (index, low, high))))


def all_of(parts: Sequence[Syntax]) -> Syntax:
    return parts[0] if len(parts) == 1 else Syntax("and", "", tuple(parts))
