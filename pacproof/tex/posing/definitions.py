"""Puts the meaning of a defined name in its place."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax, scoping
from pacproof.tex.posing.known import Known
from pacproof.tex.terms.stems import INDEXED
from pacproof.tex.terms.symbols import (
    bound_in,
    free_texts,
    is_measure,
    kind_of,
    placed,
    shape_of,
    stem_in,
    substituted,
    symbol,
)

_DEEPEST = 4
_LARGEST = 600
"""Nodes in a formula, beyond which no more is written out."""


@dataclass(frozen=True)
class Rule:
    number: int
    head: Syntax
    body: Syntax
    parameters: frozenset[str]
    general: frozenset[str]

    @property
    def is_recursion(self) -> bool:
        return self.head.text in free_texts(self.body)


def rule_of(known: Known) -> Rule | None:
    """If it is an equation with a name on its left, and under no condition."""
    syntax = known.syntax
    if syntax.kind != "chain" or syntax.operators != ("==",) or known.guards:
        return None
    head, body = syntax.args
    if kind_of(head) not in ("plain", "size") or any(node == head for node in body.walk()):
        return None
    parameters = {arg.text for arg in head.args if arg.text in known.general}
    if set(known.general) & free_texts(body) - free_texts(head):
        return None  # as in mu = E[X_i], for every i: that is a hypothesis on the X_i too
    rule = Rule(known.number, head, body, frozenset(parameters), frozenset(known.general))
    return replace(rule, parameters=frozenset()) if rule.is_recursion else rule


class Expansion:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules
        self.used: dict[int, None] = {}
        """The numbers of the rules that were applied."""

    def of(self, node: Syntax) -> Syntax:
        for _ in range(_DEEPEST if self._rules else 0):
            before = dict(self.used)
            expanded = self._once(node, frozenset())
            if expanded == node or sum(1 for _ in expanded.walk()) > _LARGEST:
                self.used = before
                break
            node = expanded
        return node

    def _once(self, node: Syntax, bound: frozenset[str]) -> Syntax:
        if node.kind == "list":  # what a mean is conditional on stays as it is written
            return node
        for rule in self._rules if node.text not in bound else ():
            if (values := _matched(rule, node, bound)) is not None:
                try:
                    body = substituted(rule.body, values)
                except FormulaError:
                    continue
                self.used[rule.number] = None
                return body
        inner = bound | scoping(node)[0]
        return (
            replace(node, args=tuple(self._once(arg, inner) for arg in node.args))
            if node.args
            else node
        )


def _matched(rule: Rule, node: Syntax, bound: frozenset[str]) -> dict[str, Syntax] | None:
    if node.text != rule.head.text:
        return None
    values: dict[str, Syntax] = {}
    for pattern, arg in zip(rule.head.args, node.args, strict=True):
        wanted = (
            values.setdefault(pattern.text, arg) if pattern.text in rule.parameters else pattern
        )
        if wanted != arg:
            return None
    fixed = (free_texts(rule.head) | free_texts(rule.body)) - rule.general
    return None if fixed & bound and not is_measure(rule.body) else values


def hides_an_index(claim: Syntax, known: Sequence[Known]) -> bool:
    """As the sum of z over i does, after ``z = i^2``: z may vary with i, or may not."""
    rules = [r for each in known if each.said.role == "definition" and (r := rule_of(each))]
    hidden = {r.head.text: free_texts(r.body) - free_texts(r.head) for r in rules}
    for _ in range(_DEEPEST):
        hidden = {
            name: texts.union(*(hidden.get(x, ()) for x in texts)) for name, texts in hidden.items()
        }
    return any(
        part.text not in bound_in(around) and hidden.get(part.text, set()) & {*bound_in(around)}
        for part, around in placed(claim)
    )


def as_written(node: Syntax, bound: frozenset[str] = frozenset()) -> Syntax:
    """Once a parameter ``h`` is some free ``g``, its ``h(x)`` is the text's own ``g(x)``."""
    if not node.args:
        return node
    args = tuple(as_written(arg, bound | scoping(node)[0]) for arg in node.args)
    first, shape = args[0], shape_of(node)
    if kind_of(node) != "value" or kind_of(first) != "plain" or first.text in bound:
        return replace(node, args=args)
    if "(" in shape_of(first) or (first.args and shape.startswith("_")):
        return replace(node, args=args)
    stem = stem_in(first) + INDEXED * shape.startswith("_")
    return symbol("plain", stem, (*first.args, *args[1:]), shape_of(first) + shape)
