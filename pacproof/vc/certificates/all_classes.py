"""Deciding a claim for every class on n points at once.

There are 2^(2^n) classes, too many to list in pairs even at n = 4. So each possible member gets a
Boolean variable, each quantity a circuit, and z3 must answer ``unsat`` for all the values of the
quantities at which the claim is not certainly true.
"""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import comb, prod

from pacproof.kernel import Refused, require
from pacproof.kernel.oracles import solver
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.syntax.tree import Syntax
from pacproof.vc.certificates.class_claims import (
    POINTS,
    ClassClaim,
    ClassCounterexample,
    built,
    growth_argument,
    refute,
)
from pacproof.vc.certificates.set_systems import SetSystem

MAX_POINTS = 8
EFFORT = 100_000_000
_MAX_SPLITS = 4
_MAX_WORK = 500_000
_TOO_LARGE = "too many cases"


def decide_on(claim: ClassClaim, n: int) -> ClassCounterexample | None:
    """A confirmed counterexample on `n` points, or None if there is none. Else `Refused`."""
    require(1 <= n <= MAX_POINTS, f"classes are searched on 1 to {MAX_POINTS} points")
    doubt = None
    for counts in product(range(n + 1), repeat=len(claim.counts)):
        numbers = dict(zip(claim.counts, counts, strict=True))
        circuit = _Circuit()
        classes = {name: circuit.any_class(n) for name in claim.classes}
        members = [x for h in classes.values() for x in h.members.values()]
        wanted = tuple(f"(ite {x} 1 0)" for x in members)
        waiting = [(x, 0) for x in _failures(claim, {POINTS: n, **numbers}, classes, circuit)]
        script = "".join(circuit.lines)
        # The largest values come off first: that is where a bound tends to fail.
        while waiting:
            failure, splits = waiting.pop()
            answer, bits = solver.check(f"{script}(assert {failure})", "integers", EFFORT, wanted)
            if answer == "unsat":
                continue
            if answer != "sat" and splits < min(_MAX_SPLITS, len(members)):
                x = members[splits]
                waiting += [(f"(and {failure} {side})", splits + 1) for side in (_not(x), x)]
                continue
            try:
                require(answer == "sat" and len(bits) == len(wanted), "z3 ran out of its budget")
                found = {
                    name: _set_system(n, [h for h in range(1 << n) if bits[(i << n) + h] == 1])
                    for i, name in enumerate(classes)
                }
                return refute(claim, found, numbers)
            except Refused as error:
                doubt = error
    if doubt:
        raise doubt
    return None


def _set_system(n: int, masks: Iterable[int]) -> SetSystem:
    return SetSystem(range(1, n + 1), ([i + 1 for i in range(n) if h >> i & 1] for h in masks))


def _failures(
    claim: ClassClaim,
    numbers: Mapping[str, int],
    classes: Mapping[str, _UnknownClass],
    circuit: _Circuit,
) -> Iterator[str]:
    """Conditions, one of which holds at any classes where the claim is not certainly true."""
    ladders = [[*_ladder(node, classes, numbers), "false"] for node in claim.quantities.values()]
    require(prod(map(len, ladders)) <= _MAX_WORK, _TOO_LARGE)
    exactly = [
        {k: circuit.all([steps[k], _not(steps[k + 1])]) for k in range(len(steps) - 1)}
        for steps in ladders
    ]
    # One query for each value of the first quantity keeps them few, and each one small.
    for first in exactly[0]:
        cases = []
        for rest in product(*exactly[1:]):
            values = (first, *rest)
            if not _certain(claim, {**numbers, **dict(zip(claim.quantities, values, strict=True))}):
                cases.append(circuit.all(q[k] for q, k in zip(exactly, values, strict=True)))
        if (failure := circuit.any(cases)) != "false":
            yield failure


def _certain(claim: ClassClaim, values: Mapping[str, int]) -> bool:
    try:
        return claim.truth(values)
    except (Undefined, Unsure):
        return False


def _ladder(
    node: Syntax, classes: Mapping[str, _UnknownClass], numbers: Mapping[str, int]
) -> list[str]:
    """At k, the condition that the quantity is at least k, up to the most that it can be."""
    h = built(node.args[0], classes)
    if node.text == "VC":
        return h.vc_dimension()
    return h.growth(growth_argument(node, numbers) if node.text == "growth" else len(h.points))


def _not(gate: str) -> str:
    return {"true": "false", "false": "true"}.get(gate, f"(not {gate})")


class _Circuit:
    """An SMT-LIB script under construction. A gate is the text that stands for it."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._gates: dict[str, str] = {}

    def any_class(self, n: int) -> _UnknownClass:
        members = {h: f"m{len(self.lines)}_{h}" for h in range(1 << n)}
        self.lines += [f"(declare-const {name} Bool)" for name in members.values()]
        self.lines.append(f"(assert (or {' '.join(members.values())}))")
        return _UnknownClass(self, ["true"] * n, members)

    def all(self, inputs: Iterable[str]) -> str:
        return self._gate("and", "true", inputs)

    def any(self, inputs: Iterable[str]) -> str:
        return self._gate("or", "false", inputs)

    def count(self, inputs: Iterable[str]) -> list[str]:
        """At k, that at least k of the inputs hold."""
        steps = ["true"]
        for x in inputs:
            pairs = zip(steps, [*steps[1:], "false"], strict=True)
            steps = ["true", *(self.any([had, self.all([fewer, x])]) for fewer, had in pairs)]
        return steps

    def _gate(self, op: str, unit: str, inputs: Iterable[str]) -> str:
        parts = sorted(set(inputs) - {unit})
        if _not(unit) in parts:
            return _not(unit)
        if len(parts) < 2:
            return parts[0] if parts else unit
        text = f"({op} {' '.join(parts)})"
        if text not in self._gates:
            require(len(self._gates) < _MAX_WORK, _TOO_LARGE)
            name = self._gates[text] = f"g{len(self._gates)}"
            self.lines.append(f"(declare-const {name} Bool)(assert (= {name} {text}))")
        return self._gates[text]


@dataclass(frozen=True)
class _UnknownClass:
    """An unknown class: when each point is there, and when each set, as a mask, is a member.

    A dual may list a point twice, or two members that differ only at absent points. Neither
    changes which labelings there are of the points that are there.
    """

    circuit: _Circuit
    points: Sequence[str]
    members: Mapping[int, str]

    def negation(self) -> _UnknownClass:
        everything = (1 << len(self.points)) - 1
        return self._with((everything ^ h, there) for h, there in self.members.items())

    def union(self, other: _UnknownClass) -> _UnknownClass:
        return self._pairwise(other, operator.or_)

    def intersection(self, other: _UnknownClass) -> _UnknownClass:
        return self._pairwise(other, operator.and_)

    def dual(self) -> _UnknownClass:
        masks = sorted(self.members)
        return _UnknownClass(self.circuit, [self.members[h] for h in masks], {})._with(
            (sum((h >> x & 1) << i for i, h in enumerate(masks)), there)
            for x, there in enumerate(self.points)
        )

    def vc_dimension(self) -> list[str]:
        return [
            self.circuit.any(self._shatters(chosen) for chosen in self._subsets(k))
            for k in range(min(len(self.points), len(self.members).bit_length() - 1) + 1)
        ]

    def growth(self, m: int) -> list[str]:
        counts = [self._labelings(chosen) for chosen in self._subsets(min(m, len(self.points)))]
        return [
            self.circuit.any(steps[k] for steps in counts if k < len(steps))
            for k in range(max(map(len, counts)))
        ]

    def _subsets(self, k: int) -> Iterable[tuple[int, ...]]:
        require(comb(len(self.points), k) <= _MAX_WORK, _TOO_LARGE)
        return combinations(range(len(self.points)), k)

    def _traces(self, chosen: Sequence[int]) -> Mapping[int, str]:
        mask = sum(1 << x for x in chosen)
        return self._with((h & mask, there) for h, there in self.members.items()).members

    def _shatters(self, chosen: Sequence[int]) -> str:
        traces = self._traces(chosen)
        if len(traces) < 1 << len(chosen):
            return "false"
        return self.circuit.all([*traces.values(), *(self.points[x] for x in chosen)])

    def _labelings(self, chosen: Sequence[int]) -> list[str]:
        """Counts the traces that differ from each earlier one at a point that is there."""
        circuit, traces = self.circuit, list(self._traces(chosen).items())

        def differ(h: int, f: int) -> str:
            return circuit.any(self.points[x] for x in chosen if (h ^ f) >> x & 1)

        return circuit.count(
            circuit.all([there, *(circuit.any([_not(too), differ(h, f)]) for f, too in traces[:i])])
            for i, (h, there) in enumerate(traces)
        )

    def _pairwise(self, other: _UnknownClass, combine: Callable[[int, int], int]) -> _UnknownClass:
        require(len(self.members) * len(other.members) <= _MAX_WORK, _TOO_LARGE)
        pairs = product(self.members.items(), other.members.items())
        return self._with((combine(h, f), self.circuit.all([a, b])) for (h, a), (f, b) in pairs)

    def _with(self, members: Iterable[tuple[int, str]]) -> _UnknownClass:
        ways = defaultdict(list)
        for h, there in members:
            ways[h].append(there)
        return _UnknownClass(
            self.circuit, self.points, {h: self.circuit.any(ways[h]) for h in ways}
        )
