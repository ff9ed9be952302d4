"""A formula at a few random points, in floating point. It spares the prover what is plainly false.

No verdict rests on it. Vectors have one coordinate, a mean goes through three outcomes, and a
function takes a value at random wherever it is first asked for one.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Hashable, Iterator, Sequence, Set
from contextlib import suppress
from functools import partial
from itertools import count, pairwise
from typing import TypeAlias

from pacproof.syntax.tree import Syntax, compare, joined
from pacproof.tex.posing.abstraction import is_compound
from pacproof.tex.posing.conventions import positive_parts
from pacproof.tex.posing.sharing import is_shared
from pacproof.tex.terms.habits import COEFFICIENTS, COUNTS, INDICES, PARAMETERS, Habits
from pacproof.tex.terms.stems import is_capital, letter_of
from pacproof.tex.terms.symbols import (
    free,
    index_of,
    is_binder,
    is_measure,
    is_symbol,
    kind_of,
    limits_of,
    placed,
    rebuilt,
    stem_in,
)

_POINTS, _PATIENCE, _OUTCOMES, _MOST_TERMS = 12, 6, 3, 12
_CLOSE = 1e-9

_FUNCTIONS: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in ("exp", "sqrt", "log", "log2", "floor", "ceil")},
    **{name: getattr(math, name) for name in ("sin", "cos", "tan", "atan", "cosh", "sinh", "tanh")},
    "ln": math.log,
    "abs": abs,
    "min": min,
    "max": max,
    "Ind": float,
    "norm": lambda x, *_: abs(x),
    "dot": lambda x, y: x * y,
    "factorial": lambda n: math.gamma(n + 1),
    "binomial": lambda n, k: math.comb(round(n), round(k)),
}
_FOLDS: dict[str, Callable[..., float]] = {
    "": math.fsum,
    "Prod": math.prod,
    "max": max,
    "min": min,
    "forall": all,
    "exists": any,
}
_Demand: TypeAlias = tuple[Syntax, dict[str, float], int]
_NO_VALUE = (ArithmeticError, ValueError, TypeError)


class _Beyond(Exception):
    """It has a part that is not evaluated here."""


class Screen:
    """Points at which some hypotheses hold. With `coarse`, a mean or a sum is any number."""

    def __init__(
        self, claim: Syntax, given: Sequence[Syntax], habits: Habits, coarse: bool, places: Set[str]
    ) -> None:
        """`places` are the symbols that stand for a place in a set."""
        self.claim, self._given, self.places = claim, given, places
        self._points: list[_Point] = []
        self._draws: Iterator[_Point] = (_Point(seed, self, coarse) for seed in count())
        self._misses, self._coarse, self._is_loose = 0, coarse, False
        nodes = (claim, *given)
        limits = (
            x for node in nodes for part in node.walk() if is_binder(part) for x in limits_of(part)
        )
        self.counts = {x.text for limit in limits for x in free(limit)}
        self.habits = habits
        self.positive = {part.text for part, _ in positive_parts(claim, stem_in)}
        spots = [pair for node in nodes for pair in placed(node) if is_symbol(pair[0])]
        fixed = {part.text for part, around in spots if not any(map(is_measure, around))}
        self.random = {
            part.text
            for part, _ in spots
            if part.text not in fixed | self.counts
            and kind_of(part) in ("plain", "event", "unread")
            and (part.args or stem_in(part) not in PARAMETERS | COUNTS | INDICES)
            and not (
                habits.has(stem_in(part), "fixed")
                and not habits.has(stem_in(part), "averaged", "random")
            )
        }
        stems = {part.text: stem_in(part) for part, _ in spots if part.text in self.random}
        if any(map(is_capital, stems.values())):
            self.random -= {text for text, stem in stems.items() if stem in COEFFICIENTS}

    def truth(self, claim: Syntax | None = None) -> bool | None:
        """False if it fails at a point, True if it holds at all, None if there is no telling."""
        seen, claim = 0, claim or self.claim
        try:
            for number in range(_POINTS):
                if number == len(self._points) and not self._draw():
                    break
                try:
                    point = self._points[number]
                    if not all(point.value(claim, {}, w) for w in point.outcomes(claim)):
                        return False
                    seen += 1
                except _NO_VALUE:
                    continue
        except _Beyond:
            return None
        return True if seen else None

    def loosened(self) -> Screen | None:
        """If no point was found: one whose points meet as much as they can."""
        if self._points or self._is_loose:
            return None
        other = Screen(self.claim, self._given, self.habits, self._coarse, self.places)
        other._is_loose = True
        return other

    def under(self, laws: Sequence[Syntax]) -> Screen:
        """With more hypotheses, which are met first."""
        return Screen(self.claim, (*laws, *self._given), self.habits, self._coarse, self.places)

    def slack(self, claim: Syntax) -> float:
        """How far apart the sides of a claim that holds are, where they are closest."""
        gaps = []
        for point in self._points if claim.kind == "chain" else ():
            with suppress(*_NO_VALUE):
                left, right = (point.value(side, {}, None) for side in claim.args)
                gaps.append(abs(left - right) / (abs(left) + abs(right) + _CLOSE))
        return 0 if max(gaps, default=1) < _CLOSE else min(gaps, default=1) + sum(gaps, 0.01) / 100

    def has_equal_gaps(self, claim: Syntax) -> bool:
        """Whether an equation still holds with ``a - b`` for each event ``a > b`` in it.

        At a few points, many events are equal by chance.
        """
        plain = rebuilt(claim, _as_gap) if claim.operators == ("==",) else claim
        return plain == claim or bool(self.truth(plain))

    def _draw(self) -> bool:
        for point in self._draws:
            if self._is_loose:
                for given in reversed(self._given):
                    with suppress(_Beyond, *_NO_VALUE):
                        outcomes = point.outcomes(given)
                        all(point.meets(d) for w in outcomes for d in point.demands(given, {}, w))
                self._points.append(point.fixed())
                return True
            with suppress(*_NO_VALUE):
                demands = [
                    d
                    for x in self._given
                    for w in point.outcomes(x)
                    for d in point.demands(x, {}, w)
                ]
                if all(map(point.meets, demands)) and all(
                    point.value(*demand) for demand in demands
                ):
                    self._points.append(point.fixed())
                    return True
            self._misses += 1
            if self._misses > _PATIENCE + 2 * len(self._points):
                break
        self._draws = iter(())
        return False


class _Point:
    def __init__(self, seed: int, screen: Screen, coarse: bool) -> None:
        self._seed, self._screen, self._coarse = seed, screen, coarse
        self._chance = random.Random(seed)
        self._values: dict[Hashable, float] = {}
        self._touched: dict[Hashable, None] = {}
        self._settled: set[Hashable] = set()
        self._known: dict[Hashable, float] | None = None

    def demands(self, node: Syntax, bound: dict[str, float], outcome: int) -> Iterator[_Demand]:
        """A hypothesis, taken apart as far as its comparisons."""
        if node.kind == "and":
            for part in node.args:
                yield from self.demands(part, bound, outcome)
        elif node.kind == "chain":
            for sign, (left, right) in zip(node.operators, pairwise(node.args), strict=True):
                yield compare(left, sign, right), bound, outcome
        elif node.text == "forall":
            for inner in self._indices(node, bound, outcome):
                yield from self.demands(node.args[0], inner, outcome)
        else:
            yield node, bound, outcome

    def meets(self, demand: _Demand) -> bool:
        """Moves one value until a comparison just holds, if need be. Unused ones go first."""
        node, bound, outcome = demand
        self._touched = {}
        holds = bool(self.value(*demand))
        keys, settled = list(reversed(self._touched)), set(self._settled)
        self._settled.update(keys)
        if node.kind != "chain":
            return holds
        if holds:  # a bound that is never reached would let nearly any edit pass
            is_bound = node.depth > 2 and node.operators[0] in ("<=", ">=") and self._seed % 3
            keys = [key for key in keys if is_bound and key not in settled][:2]
        margin = {"<": -0.1, ">": 0.1}.get(node.operators[0], 0)

        def gap(key: Hashable, value: float) -> float:
            self._values[key] = value
            left, right = (self.value(side, bound, outcome) for side in node.args)
            return left - right - margin

        for key in sorted(keys, key=settled.__contains__)[:3]:
            start = self._values[key]
            with suppress(*_NO_VALUE):
                found = _root(partial(gap, key), start)
                if (
                    found > 0 or (key, "signed") in self._values or node.operators == ("==",)
                ) and not gap(key, found) ** 2 > _CLOSE**2 / 4:
                    return True
            self._values[key] = start
        return holds

    def outcomes(self, node: Syntax) -> range:
        return range(_OUTCOMES if self._screen.random and self._is_random(node) else 1)

    def _is_random(self, node: Syntax) -> bool:
        if is_measure(node):
            return False
        return node.text in self._screen.random or any(map(self._is_random, node.args))

    def fixed(self) -> _Point:
        """No value moves from now on, so the terms that many edits share are evaluated once."""
        self._known = {}
        return self

    def value(self, node: Syntax, bound: dict[str, float], outcome: int | None) -> float:
        if self._known is None or node.depth < 3:
            return self._value(node, bound, outcome)
        key = node, None if is_measure(node) else outcome, *bound.items()
        if key not in self._known:
            self._known[key] = self._value(node, bound, outcome)
        return self._known[key]

    def _value(self, node: Syntax, bound: dict[str, float], outcome: int | None) -> float:
        kind = node.kind
        if kind == "number":
            return float(node.text)
        if node.text in bound:
            return bound[node.text]
        if self._coarse and is_compound(node):
            drawn = self._drawn(
                node, (), signed=node.text not in ("P", "Var", "norm") and self._seed % 2 == 1
            )
            return (
                abs(drawn) / (1 + abs(drawn))
                if node.text == "P"
                else abs(drawn)
                if node.text in ("Var", "norm")
                else drawn
            )
        if is_measure(node):
            return self._averaged(node, bound)
        if is_binder(node):
            return self._folded(node, bound, outcome)
        if kind == "implies":
            return not self.value(node.args[0], bound, outcome) or self.value(
                node.args[1], bound, outcome
            )
        args = [self.value(arg, bound, outcome) for arg in node.args]
        if is_symbol(node):
            at = (
                *(round(arg, 9) for arg in args),
                outcome or 0 if node.text in self._screen.random or is_shared(node) else 0,
            )
            return self._of_symbol(node, at)
        return _computed(node, args)

    def _of_symbol(self, node: Syntax, at: tuple[float, ...]) -> float:
        kind, stem, habits = kind_of(node), stem_in(node), self._screen.habits
        if (node.text, at) not in self._values:
            chance = self._chance
            whole = (
                node.text in self._screen.counts or kind == "count" or habits.has(stem, "integer")
            )
            if kind == "event":
                value: float = chance.random() < 0.5
            elif node.text in self._screen.places:
                value = chance.choice((1, 2))
            elif whole or (not node.args and stem in COUNTS | {"k"}):
                value = chance.choice((2, 2, 4, 4, 6))
            else:
                is_free = kind == "plain" and node.text not in self._screen.positive
                signed = habits.is_vector(stem) or (self._seed % 2 and is_free and bool(node.args))
                value = self._drawn(node.text, at, bool(signed))
                value = (
                    value / (1 + value) if letter_of(stem) == r"\delta" and not signed else value
                )
            self._values[node.text, at] = value
        if isinstance(self._values[node.text, at], float):
            self._touched[node.text, at] = None
        return self._values[node.text, at]

    def _drawn(self, key: Hashable, at: tuple[float, ...], signed: bool) -> float:
        if (key, at) not in self._values:
            chance = self._chance
            size = chance.uniform(0.03, 0.97) if chance.random() < 0.75 else chance.uniform(1, 4)
            self._values[key, at] = size * (chance.choice((-1, 1)) if signed else 1)
            if signed:
                self._values[(key, at), "signed"] = 1
        self._touched[key, at] = None
        return self._values[key, at]

    def _averaged(self, node: Syntax, bound: dict[str, float]) -> float:
        rows = [[self.value(arg, bound, w) for w in range(_OUTCOMES)] for arg in node.args[:-1]]
        means = [math.fsum(row) / _OUTCOMES for row in rows]
        if node.text in ("P", "Mean"):
            return means[0]
        return (
            math.fsum(x * y for x, y in zip(rows[0], rows[-1], strict=True)) / _OUTCOMES
            - means[0] * means[-1]
        )

    def _folded(self, node: Syntax, bound: dict[str, float], outcome: int | None) -> float:
        terms = [
            self.value(node.args[0], inner, outcome)
            for inner in self._indices(node, bound, outcome)
        ]
        return _FOLDS[node.text](terms)

    def _indices(
        self, binder: Syntax, bound: dict[str, float], outcome: int | None
    ) -> list[dict[str, float]]:
        limits = limits_of(binder)
        if not limits or any(part.text == "oo" for limit in limits for part in limit.walk()):
            raise _Beyond
        low, high = (self.value(limit, bound, outcome) for limit in limits)
        if low % 1 or high % 1 or high - low > _MOST_TERMS:
            raise ValueError("not a short range of integers")
        return [{**bound, index_of(binder).text: i} for i in range(int(low), int(high) + 1)]


def _as_gap(node: Syntax) -> Syntax:
    if node.text not in ("P", "Ind") or len(node.args[0].operators) != 1:
        return node
    event = node.args[0]
    if event.kind != "chain":
        return node
    gap = joined("add", "-", event.args[::-1] if event.operators[0][0] == "<" else event.args)
    return gap if node.text == "Ind" else Syntax("call", "Mean", (gap, *node.args[1:]))


def _root(function: Callable[[float], float], start: float) -> float:
    """By secants."""
    a, b = start, start * 1.1
    above, below = function(a), function(b)
    for _ in range(8):
        if abs(below) < _CLOSE / 10:
            break
        a, b, above = b, b - below * (b - a) / (below - above), below
        below = function(b)
    return b


def _computed(node: Syntax, args: list[float]) -> float:
    match node.kind:
        case "name" if node.text in ("E", "pi", "oo"):
            return {"E": math.e, "pi": math.pi, "oo": math.inf}[node.text]
        case "neg":
            return -args[0]
        case "add":
            return math.fsum(
                -x if sign == "-" else x
                for sign, x in zip("+" + "".join(node.operators), args, strict=True)
            )
        case "mul":
            return math.prod(
                1 / x if sign == "/" else x
                for sign, x in zip("*" + "".join(node.operators), args, strict=True)
            )
        case "pow":
            return math.pow(*args)
        case "chain":
            return all(map(_compares, node.operators, pairwise(args)))
        case "and" | "or":
            return all(args) if node.kind == "and" else any(args)
        case "not":
            return not args[0]
        case "call" if node.text in _FUNCTIONS:
            return _FUNCTIONS[node.text](*args)
    raise _Beyond


def _compares(sign: str, pair: tuple[float, float]) -> bool:
    left, right = pair
    if math.isclose(left, right, rel_tol=_CLOSE, abs_tol=_CLOSE):
        return sign in ("==", "<=", ">=")
    return sign == "!=" or (sign[0] == "<" and left < right) or (sign[0] == ">" and left > right)
