"""Ground terms evaluated like a spreadsheet: when an unknown changes, only what uses it is redone.

The value of a term is a column, with an entry for each outcome of the sources that it depends on.
A proposition is `YES` or `NO`, and what has no value is `NAN`. Sides that are too close to call
count as equal, so this is only a guide.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache, partial, reduce
from itertools import pairwise
from math import prod
from typing import Any, TypeAlias

from flint import arb, fmpq

from pacproof.kernel import require
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point, World
from pacproof.logic import ops
from pacproof.logic.domain import own_condition
from pacproof.logic.operators import Function
from pacproof.logic.term import SIGNS, TRUE, Term, ordered, subterms, variable
from pacproof.search import budgets
from pacproof.search.refute.stochastic.layouts import Draw, Layout, Steps
from pacproof.search.sampling import WORK, rational
from pacproof.theories.conditioning.symbols import CONDITIONAL
from pacproof.theories.elementary.symbols import absolute, exp, maximum, minimum
from pacproof.theories.independence.symbols import ALIKE, DETERMINED, IID, INDEPENDENT
from pacproof.theories.probability.symbols import MEAN, SURELY

Column: TypeAlias = list[Any]
Sources: TypeAlias = tuple[int, ...]

YES, NO, NAN = fmpq(1), fmpq(0), arb.nan()
_OVERHEAD, _BY_THE_KERNEL = 8, 60
"""The work of one column beyond that of its entries, and of an entry that the kernel evaluates."""


class Node:
    __slots__ = ("cells", "column", "make", "sources")

    def __init__(
        self, make: Callable[[], Column], sources: Sources, cells: frozenset[Term]
    ) -> None:
        self.make, self.sources, self.cells = make, sources, cells
        self.column: Column | None = None


class Sheet:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.values: dict[Term, fmpq] = {}
        """Of the *cells*: the unknown numbers that have no formula."""
        self.work = 0
        self._users: dict[Term, list[Node]] = {}
        self._nodes: dict[Hashable, Node] = {}
        self._draws: dict[int, list[Draw]] = {}
        for steps in layout.steps.values():
            for draw, _ in steps.branches:
                self._draws.setdefault(draw.source, []).append(draw)
        self._levels = {
            source: 1 + len({(c, *d[2:]) for d in draws for c in d.cuts})
            for source, draws in self._draws.items()
        }

    def get(self, node: Node) -> Column:
        if node.column is None:
            node.column = node.make()
            self.work += len(node.column) + _OVERHEAD
        return node.column

    def set(self, cell: Term, value: fmpq) -> None:
        self.values[cell] = value
        for node in self._users[cell]:
            node.column = None

    def trying(self, cell: Term, value: fmpq, look: Callable[[], Any]) -> Any:
        """What `look` finds with that value. Afterwards all is as it was."""
        users, old = self._users[cell], self.values[cell]
        columns = [node.column for node in users]
        self.work += len(users) // 4 + _OVERHEAD
        self.set(cell, value)
        try:
            return look()
        finally:
            self.values[cell] = old
            for node, column in zip(users, columns, strict=True):
                node.column = column

    def node(self, term: Term) -> Node:
        if term not in self._nodes:
            self._nodes[term] = self._compiled(term)
        return self._nodes[term]

    def has(self, term: Term) -> bool:
        """Whether it has a column of its own, as what stands inside an integral has not."""
        return term in self._nodes

    def outcomes(self, atoms: Sequence[Term]) -> list[tuple[fmpq, tuple[Any, ...]]]:
        """The joint law of some random numbers, with a row for each outcome of their sources."""
        nodes = [self.node(atom) for atom in atoms]
        sources = _union(nodes)
        rows = zip(*(self._spread(node, sources) for node in nodes), strict=True)
        return list(zip(self.get(self._weights(sources)), rows, strict=False))

    def _new(self, make: Callable[[], Column], *used: Node, sources: Sources | None = None) -> Node:
        cells = frozenset[Term]().union(*(node.cells for node in used))
        node = Node(make, _union(used) if sources is None else sources, cells)
        size = prod(min(self._levels[source], 3) for source in node.sources)
        require(size <= budgets.OUTCOMES, "too many outcomes")
        self.work += 4 * _OVERHEAD
        for cell in cells:
            self._users[cell].append(node)
        return node

    def _compiled(self, term: Term) -> Node:
        op, args = term.op, term.args
        if term in self.layout.formulas:
            return self.node(self.layout.formulas[term])
        if term in self.layout.steps:
            return self._member(term, self.layout.steps[term])
        if op is ops.VAR or (op is ops.UNSPECIFIED and not term.random):
            cell = Node(lambda: [self.values[term]], (), frozenset({term}))
            self.values[term], self._users[term] = fmpq(0), [cell]
            return cell
        if op in (ops.NUM, ops.TRUE, ops.FALSE):
            return self._new(lambda: [term.value if op is ops.NUM else YES if term is TRUE else NO])
        if op is ops.IND:
            return self.node(args[0])
        if op is ops.CONVERGES:
            return self._mapped(lambda x: YES if is_finite(x) else NAN, self.node(args[0]))
        if op in _FOLDS:
            nodes = [self.node(arg) for arg in args]
            nodes = sorted(nodes, key=lambda n: n.sources) if op in (ops.ADD, ops.MUL) else nodes
            return reduce(partial(self._mapped, _FOLDS[op]), nodes)
        if op is ops.REL:
            return self._mapped(partial(_compared, SIGNS[term.value]), self.gap(term))
        if op is ops.POW and args[1].op is ops.NUM and args[1].value.q == 1:
            return self._mapped(partial(_power, int(args[1].value.p)), self.node(args[0]))
        if op in _QUICK:
            return self._mapped(_QUICK[op], self.node(args[0]))
        if op in (ops.POW, ops.ISINT) or (isinstance(op, Function) and args):
            return self._mapped(partial(self._applied, term), *map(self.node, args))
        if op in _OVER_OUTCOMES and all(map(self.has_steps, _atoms(term))):
            return self._over_outcomes(term)
        return self._by_the_kernel(term)

    def gap(self, comparison: Term) -> Node:
        """Its left side minus its right."""
        if (key := ("gap", *comparison.args)) not in self._nodes:
            self._nodes[key] = self._mapped(operator.sub, *map(self.node, comparison.args))
        return self._nodes[key]

    def has_steps(self, atom: Term) -> bool:
        formula = self.layout.formulas.get(atom)
        return (
            atom in self.layout.steps
            if formula is None
            else all(map(self.has_steps, _atoms(formula)))
        )

    def _mapped(self, function: Callable[..., Any], *nodes: Node) -> Node:
        sources = _union(nodes)
        return self._new(
            lambda: [*map(function, *[self._spread(n, sources) for n in nodes])], *nodes
        )

    def _spread(self, node: Node, sources: Sources) -> Column:
        column = self.get(node)
        if node.sources == sources:
            return column
        sizes = tuple([len(self.get(self._source(source))) for source in sources])
        require(prod(sizes) <= 2 * budgets.OUTCOMES, "too many outcomes")
        return [column[place] for place in _places(node.sources, sources, sizes)]

    def _source(self, source: int) -> Node:
        """The stretches of it on which no draw changes: each with its length and its middle."""
        if (key := ("source", source)) not in self._nodes:
            draws = dict.fromkeys(self._draws[source])
            cuts = [(draw, self.node(cut)) for draw in draws for cut in draw.cuts]

            def stretches() -> Column:
                self.work += _OVERHEAD * len(cuts)
                ends = [_wrapped(-d.sign * d.shift) for d in draws if d.shift]
                ends += [_wrapped(d.sign * (self._cut(cut) - d.shift)) for d, cut in cuts]
                pairs = pairwise(sorted([NO, *ends, YES]))
                return [(high - low, (high + low) / 2) for low, high in pairs if low < high]

            self._nodes[key] = self._new(stretches, *(cut for _, cut in cuts), sources=(source,))
        return self._nodes[key]

    def _cut(self, node: Node) -> fmpq:
        [value] = self.get(node)
        return min(max(rational(value), NO), YES) if is_finite(value) else NO

    def _level(self, draw: Draw) -> Node:
        if draw not in self._nodes:
            source, nodes = self._source(draw.source), [self.node(cut) for cut in draw.cuts]

            def levels() -> Column:
                cuts = [self._cut(node) for node in nodes]
                places = (_wrapped(draw.sign * u + draw.shift) for _, u in self.get(source))
                return [sum(cut < place for cut in cuts) for place in places]

            self._nodes[draw] = self._new(levels, source)
        return self._nodes[draw]

    def _member(self, atom: Term, steps: Steps) -> Node:
        def branch(draw: Draw, values: Iterable[Term]) -> Node:
            level, nodes = self._level(draw), [self.node(value) for value in values]
            return self._new(
                lambda: [self.get(nodes[k])[0] for k in self.get(level)], level, *nodes
            )

        node, *others = (branch(*pair) for pair in steps.branches)
        if steps.parent:
            node = self._mapped(lambda k, *xs: xs[k], self._level(steps.parent), node, *others)
        if (valid := own_condition(atom)) is not TRUE:
            node = self._mapped(lambda on, x: x if on is YES else NAN, self.node(valid), node)
        return node

    def _weights(self, sources: Sources) -> Node:
        if (key := ("weights", sources)) not in self._nodes:
            if sources:
                rest, last = self._weights(sources[:-1]), self._source(sources[-1])
                self._nodes[key] = self._new(
                    lambda: [p * q for p in self.get(rest) for q, _ in self.get(last)], rest, last
                )
            else:
                self._nodes[key] = self._new(lambda: [YES])
        return self._nodes[key]

    def _over_outcomes(self, term: Term) -> Node:
        nodes = [self.node(arg) for arg in term.args]
        disjoint = sum(len(node.sources) for node in nodes) == len(_union(nodes))
        if term.op in (INDEPENDENT, IID) and disjoint:
            defined = [self._summary(_all_defined, node) for node in nodes]
            pairs = pairwise(term.args) if term.op is IID else ()
            alike = [self.node(Term(ALIKE, pair)) for pair in pairs]
            return reduce(partial(self._mapped, _both), [self.node(TRUE), *defined, *alike])
        return self._summary(_OVER_OUTCOMES[term.op], *nodes, random=term.op.conditional)

    def _summary(self, function: Callable[..., Column], *nodes: Node, random: bool = False) -> Node:
        sources = _union(nodes)
        weights = self._weights(sources)

        def make() -> Column:
            columns = [self._spread(node, sources) for node in nodes]
            self.work += len(columns[0]) * (1 if len(nodes) == 1 else 5 * len(nodes))
            return function(self.get(weights), *columns)

        return self._new(make, weights, *nodes, sources=sources if random else ())

    def _applied(self, term: Term, *values: Any) -> Any:
        self.work += _BY_THE_KERNEL
        if not all(map(is_finite, values)):
            return NAN
        letters, formula = _in_letters(term.op, len(values))
        try:
            return _evaluated(Point(dict(zip(letters, values, strict=True))), formula)
        except Unsure:
            return NAN

    def _by_the_kernel(self, term: Term) -> Node:
        """An integral, a series, or a mean under a law that no finite space has."""
        names = ordered(term.free)
        atoms = [atom for atom in _atoms(term) if self.has_steps(atom)]
        cells, members = [self.node(x) for x in names], [self.node(atom) for atom in atoms]
        weights = self._weights(_union(members))

        def make() -> Column:
            self.work += budgets.OPAQUE_WORK
            values = {x: self.get(cell)[0] for x, cell in zip(names, cells, strict=True)}
            rows = self.outcomes(atoms) if atoms else []
            if not all(map(is_finite, [*values.values(), *(x for _, row in rows for x in row)])):
                return [NAN] * (len(rows) if term.random else 1)
            keys = [Point(values).key(atom) for atom in atoms]
            space = tuple((p, dict(zip(keys, row, strict=True))) for p, row in rows)
            point = Point(values, World({}, space, self.layout.ground.coupling.apart), 10 * WORK)
            require(bool(space) or not term.random, "it has no finite law")
            points = [point.given(row) for _, row in space] if term.random else [point]
            try:
                return [_evaluated(at, term) for at in points]
            finally:
                self.work += budgets.KERNEL_WORK * (10 * WORK - point.work)

        return self._new(make, weights, *cells, *members, sources=None if term.random else ())


@lru_cache(maxsize=5000)
def _atoms(term: Term) -> tuple[Term, ...]:
    return tuple(part for part in subterms(term) if part.op is ops.RANDOM)


def _union(nodes: Iterable[Node]) -> Sources:
    return tuple(sorted({source for node in nodes for source in node.sources}))


@lru_cache(maxsize=2000)
def _places(own: Sources, sources: Sources, sizes: tuple[int, ...]) -> list[int]:
    """For each outcome of `sources`, the place in a column over `own` of the one that it is in."""
    places = [0]
    for source, size in zip(sources, sizes, strict=True):
        on = source in own
        places = [place * size + k if on else place for place in places for k in range(size)]
    return places


@lru_cache(maxsize=100)
def _in_letters(op: Any, count: int) -> tuple[tuple[Term, ...], Term]:
    letters = tuple(variable(f"x{place}'") for place in range(count))
    return letters, Term(op, letters)


def _evaluated(point: Point, term: Term) -> Any:
    try:
        return (YES if point.truth(term) else NO) if term.is_proposition else point.number(term)
    except Undefined:
        return NAN


def _wrapped(x: fmpq) -> fmpq:
    return x - x.floor()


def is_finite(x: Any) -> bool:
    return type(x) is fmpq or bool(x.is_finite())


def _compared(signs: frozenset[int], gap: Any) -> Any:
    if gap > NO:
        return YES if 1 in signs else NO
    if gap < NO:
        return YES if -1 in signs else NO
    return NAN if not is_finite(gap) else YES if 0 in signs else NO


def _power(k: int, x: Any) -> Any:
    if type(x) is fmpq:
        return NAN if k < 0 and x == NO else (x if abs(k) <= 64 else arb(x)) ** k
    return x * x if k == 2 else x**k if k or not x.is_finite() else YES


def _both(a: Any, b: Any) -> Any:
    return b if a is YES else a


def _label(x: Any) -> Hashable:
    return (int(x.p), int(x.q)) if type(x) is fmpq else f"{float(x):.12g}"


def _masses(weights: Column, labels: Iterable[Hashable]) -> dict[Any, fmpq]:
    masses: dict[Hashable, fmpq] = {}
    for weight, label in zip(weights, labels, strict=True):
        masses[label] = masses.get(label, NO) + weight
    return masses


def _all_defined(weights: Column, *columns: Column) -> Column:
    return [YES if all(is_finite(x) for column in columns for x in column) else NAN]


def _of_labels(test: Callable[..., bool]) -> Callable[..., Column]:
    def truth(weights: Column, *columns: Column) -> Column:
        if _all_defined(weights, *columns)[0] is NAN:
            return [NAN]
        return [YES if test(weights, *([*map(_label, c)] for c in columns)) else NO]

    return truth


def _independent(weights: Column, *columns: Column) -> bool:
    laws = [_masses(weights, column) for column in columns]
    joint = _masses(weights, zip(*columns, strict=True))
    return all(p == prod(map(operator.getitem, laws, labels)) for labels, p in joint.items())


def _alike(weights: Column, first: Column, *columns: Column) -> bool:
    return all(_masses(weights, first) == _masses(weights, column) for column in columns)


def _conditional(weights: Column, body: Column, given: Column) -> Column:
    if _all_defined(weights, body, given)[0] is NAN:
        return [NAN] * len(body)
    labels = [*map(_label, given)]
    masses, totals = _masses(weights, labels), _masses([*map(operator.mul, weights, body)], labels)
    return [totals[label] / masses[label] for label in labels]


def _surely(weights: Column, column: Column) -> Column:
    if all(x is YES for x in column):
        return [YES]
    return [NAN if any(x is NAN for x in column) else NO]


_FOLDS: Mapping[Any, Callable[[Any, Any], Any]] = {
    ops.ADD: operator.add,
    ops.MUL: operator.mul,
    maximum: lambda a, b: maximum.ball(a, b) if is_finite(a) and is_finite(b) else NAN,
    minimum: lambda a, b: minimum.ball(a, b) if is_finite(a) and is_finite(b) else NAN,
    ops.AND: _both,
    ops.OR: lambda a, b: b if a is NO else a,
    ops.IMPLIES: lambda a, b: b if a is YES else YES if a is NO else a,
}
_QUICK: Mapping[Any, Callable[[Any], Any]] = {
    ops.NOT: lambda a: NO if a is YES else YES if a is NO else a,
    exp: lambda x: YES if x == NO else arb(x).exp(),
    absolute: abs,
}
_OVER_OUTCOMES: Mapping[Any, Callable[..., Column]] = {
    MEAN: lambda weights, column: [sum(map(operator.mul, weights, column), NO)],
    SURELY: _surely,
    CONDITIONAL: _conditional,
    INDEPENDENT: _of_labels(_independent),
    IID: _of_labels(lambda *columns: _independent(*columns) and _alike(*columns)),
    ALIKE: _of_labels(_alike),
    DETERMINED: _of_labels(
        lambda _, item, given: len({*zip(item, given, strict=True)}) == len({*given})
    ),
}
