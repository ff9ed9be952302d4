"""Lists of random terms, as in ``independent(Y, X(i), (i, 1, n))`` and after a bar."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pacproof.logic.term import Term
from pacproof.syntax import vectors
from pacproof.syntax.binders import Binder, fixed_range
from pacproof.syntax.entries import RandomFamily, Shape
from pacproof.syntax.errors import refusal
from pacproof.syntax.tree import FUNCTIONS, UNRESERVED, Syntax, free_names
from pacproof.theories.independence.symbols import each, iid, independent

if TYPE_CHECKING:
    from pacproof.syntax.meaning import Reader


class Item(NamedTuple):
    term: Term
    member: Term
    """The number, vector or event, without its ranges."""
    written: Syntax
    """The member, as it was written."""


def related(reader: Reader, node: Syntax) -> Term:
    """``independent(...)`` or ``iid(...)``."""
    word, found = node.text, items(reader, node.args)
    if len(found) == 1 and node.args[0].kind != "each":
        forms = f"{word}(X, Y), or {word}(X(i), (i, 1, n))"
        raise refusal(f"{word} is said of several terms: write {forms}", node)
    if not any(item.member.random for item in found):
        raise refusal(_not_random(found[0].written), found[0].written)
    if word == "independent":
        return independent(*(item.term for item in found))
    if any(item.member.sort == "vector" for item in found):
        for item in found:
            if item.member.sort != "vector":
                cause = f"{item.written} is not a vector, so it cannot have the law of one"
                raise refusal(cause, item.written)
        vectors.alike([item.member for item in found], [item.written for item in found])
    return iid(*(item.term for item in found))


def items(reader: Reader, nodes: Sequence[Syntax]) -> list[Item]:
    _check_bracketed(reader, nodes)
    for node in nodes:
        _check_reach(reader, node, nodes)
    return [_item(reader, node) for node in nodes]


def _item(reader: Reader, node: Syntax) -> Item:
    if node.kind != "each":
        term = meant_random(reader, member(reader, node), node)
        return Item(term, term, node)
    name, *limits = node.args[1].args
    binder = Binder(reader, name, Shape("int"))
    inner = _item(binder.reader, node.args[0])
    if binder.index not in binder.checked(inner.term).free:
        cause = f"{inner.written} does not depend on {name}: a range binds only the item before it"
        raise refusal(cause, name)
    ends = fixed_range(reader, "a family", limits)
    return inner._replace(term=each(binder.index, inner.term, *ends))


def member(reader: Reader, node: Syntax) -> Term:
    if node.kind == "range":
        raise refusal("a range follows the item that it binds, as in X(i), (i, 1, n)", node)
    entry = reader.entry(node.text) if node.kind == "name" else None
    if isinstance(entry, RandomFamily) and entry.parameters:
        ranges = "".join(f", ({index}, 1, n)" for index in entry.parameters)
        general = f"{node}({', '.join(entry.parameters)})"
        raise refusal(f"{node} is a family: say which members, as in {general}{ranges}", node)
    return reader.read(node)


def meant_random(reader: Reader, term: Term, node: Syntax) -> Term:
    # A constant has a meaning here. But a name that nobody declared was meant to be random, and
    # so was a parameter, which a random argument would enter one outcome at a time.
    doubtful = (*reader.local.values(), *(reader.invented or {}).values())
    if not term.random and any(not term.free.isdisjoint(value.free) for value in doubtful):
        raise refusal(_not_random(node), node)
    return term


def _not_random(node: Syntax) -> str:
    is_own = node.kind == "name" or (
        node.kind == "call" and node.text not in (*FUNCTIONS, *UNRESERVED)
    )
    advice = f": declare {node.text} random" if is_own else ""
    return f"a random term is needed here, and {node} is not one{advice}"


def _check_bracketed(reader: Reader, nodes: Sequence[Syntax]) -> None:
    """``X(i), i, 1, n`` lacks its brackets, and as four items it would get a verdict."""
    for item, index, low, high in zip(nodes, nodes[1:], nodes[2:], nodes[3:], strict=False):
        calls = (part for part in item.walk() if part.kind == "call")
        if index.kind == "name" and any(index.text in free_names(call) for call in calls):
            entry = reader.entry(index.text)
            if entry is None or (isinstance(entry, Term) and not entry.random):
                cause = f"a range has brackets: write {item}, ({index}, {low}, {high})"
                raise refusal(cause, index)


def _indices(node: Syntax) -> Iterator[Syntax]:
    while node.kind == "each":
        yield node.args[1].args[0]
        node = node.args[0]


def _check_reach(reader: Reader, node: Syntax, nodes: Sequence[Syntax]) -> None:
    """An index that strays from its item would quietly be another variable, declared or not."""
    for index in _indices(node):
        if index.text in free_names(node) and not reader.is_declared(index.text):
            cause = f"{index} is used outside its range: a range binds only what stands before it"
            raise refusal(cause, index)
        for other in nodes:
            if other is not node and index.text in free_names(other):
                cause = f"a range binds only the item before it: give {other} a range of its own"
                raise refusal(cause, other)
