"""Puts the meaning of a defined name in its place."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax, scoping
from pacproof.tex.posing.extents import keeps_to
from pacproof.tex.posing.known import Known
from pacproof.tex.terms.stems import INDEXED
from pacproof.tex.terms.symbols import (
    bound_in,
    free,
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
    ranges: tuple[Syntax | None, ...]


@lru_cache(maxsize=1024)
def rule_of(known: Known) -> Rule | None:
    """If it is an equation with a name on its left, and under no condition."""
    syntax = known.syntax
    if syntax.kind != "chain" or syntax.operators != ("==",) or known.guards or known.sets:
        return None
    head, body = syntax.args
    if kind_of(head) not in ("plain", "size") or any(node == head for node in body.walk()):
        return None
    again = [node for node in body.walk() if node.text == head.text]
    parameters = {
        _shifted(arg)[0].text
        for place, arg in enumerate(head.args)
        # A recursion is taken only where its step is written.
        if _shifted(arg)[1] or all(node.args[place] == arg for node in again)
    } & {*known.general}
    if set(known.general) & free_texts(body) - free_texts(head):
        return None  # as in mu = E[X_i], for every i: that is a hypothesis on the X_i too
    general = frozenset(known.general)
    return Rule(known.number, head, body, frozenset(parameters), general, known.ranges)


def _shifted(node: Syntax) -> tuple[Syntax, int]:
    """``t + 1`` as t and 1."""
    if node.kind == "add" and len(node.args) == 2 and node.args[1].text.isdigit():
        return node.args[0], int(node.operators[0] + node.args[1].text)
    return node, 0


class _Expansion:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._heads = {rule.head.text for rule in rules}
        self.used: dict[int, None] = {}
        """The numbers of the rules that were applied."""

    def of(self, node: Syntax) -> Syntax:
        for _ in range(_DEEPEST if self._rules else 0):
            before = dict(self.used)
            expanded = self._once(node, frozenset(), ())
            if expanded == node or sum(1 for _ in expanded.walk()) > _LARGEST:
                self.used = before
                break
            node = expanded
        return node

    def _once(self, node: Syntax, bound: frozenset[str], around: tuple[Syntax, ...]) -> Syntax:
        # What a mean is conditional on stays as it is written.
        if node.kind == "list" or self._heads.isdisjoint(free_texts(node)):
            return node
        for rule in self._rules if node.text not in bound else ():
            if (values := _matched(rule, node, bound)) is not None:
                try:
                    if rule.ranges and not keeps_to(rule.ranges, _own(rule, node) | values, around):
                        continue
                    body = substituted(rule.body, values)
                except FormulaError:
                    continue
                self.used[rule.number] = None
                return body
        if binds := scoping(node)[0]:
            bound, around = bound | binds, (*around, node)
        return node.of(self._once(arg, bound, around) for arg in node.args)


def _matched(rule: Rule, node: Syntax, bound: frozenset[str]) -> dict[str, Syntax] | None:
    if node.text != rule.head.text:
        return None
    values: dict[str, Syntax] = {}
    for pattern, arg in zip(rule.head.args, node.args, strict=True):
        (letter, step), (value, written) = _shifted(pattern), _shifted(arg)
        if letter.text in rule.parameters and (not step or step == written):
            arg = value if step else arg
            pattern = values.setdefault(letter.text, arg)
        if pattern != arg:
            return None
    fixed = (free_texts(rule.head) | free_texts(rule.body)) - rule.general
    return None if fixed & bound and not is_measure(rule.body) else values


def _own(rule: Rule, node: Syntax) -> dict[str, Syntax]:
    """The general letters that stand for themselves, as the step of a recursion does."""
    return {x.text: x for x in free(node) if x.text in rule.general}


def hides_an_index(claim: Syntax, known: Sequence[Known]) -> bool:
    """As the sum of z over i does, after ``z = i^2``: z may vary with i, or may not."""
    rules = [r for each in known if each.said.role == "definition" and (r := rule_of(each))]
    hidden = {r.head.text: free_texts(r.body) - free_texts(r.head) for r in rules}
    for _ in range(_DEEPEST):
        hidden = {
            name: texts.union(*(hidden.get(x, ()) for x in texts)) for name, texts in hidden.items()
        }
    return any(
        part.text not in bound_in(around)
        and hidden.get(part.text, set()) & bound_in(around) - free_texts(part)
        for part, around in placed(claim)
    )


@lru_cache(maxsize=4096)
def expanded(node: Syntax, rules: tuple[Rule, ...]) -> tuple[Syntax, tuple[int, ...]]:
    """With the numbers of the rules that were applied."""
    expansion = _Expansion(rules)
    return as_written(expansion.of(node)), tuple(expansion.used)


def as_written(node: Syntax, bound: frozenset[str] = frozenset()) -> Syntax:
    """Once a parameter ``h`` is some free ``g``, its ``h(x)`` is the text's own ``g(x)``."""
    if not node.args:
        return node
    args = tuple(as_written(arg, bound | scoping(node)[0]) for arg in node.args)
    first, shape = args[0], shape_of(node)
    if kind_of(node) != "value" or kind_of(first) != "plain" or first.text in bound:
        return node.of(args)
    if "(" in shape_of(first) or (first.args and shape.startswith("_")):
        return node.of(args)
    stem = stem_in(first) + INDEXED * shape.startswith("_")
    return symbol("plain", stem, (*first.args, *args[1:]), shape_of(first) + shape)
