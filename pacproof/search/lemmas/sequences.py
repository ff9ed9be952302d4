"""Values for a lemma's sequences and functions under which its sums are those of a goal.

Two bodies count as the same if they are proportional for one generic choice of all the functions.
That is cheap, and sees through any rearrangement. It only ranks guesses, and proves nothing.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from flint import arb, fmpq

from pacproof.kernel import Goal, Refused
from pacproof.kernel.integers import floor
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, body_at, substitute
from pacproof.logic.domain import span
from pacproof.logic.signature import accepts
from pacproof.logic.term import (
    ONE,
    ZERO,
    Term,
    add,
    conjuncts,
    is_fixed,
    is_integer,
    negation,
    num,
    ordered,
    subterms,
    variable,
)
from pacproof.search import budgets
from pacproof.search.algebra import canonical, constant, roots
from pacproof.search.lemmas.library import Lemma
from pacproof.search.sampling import holds, value_at
from pacproof.search.structure import has_structure
from pacproof.theories.functions.symbols import MAX, PROD, function_of
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.vectors.symbols import (
    DOT,
    NORM,
    SIZED,
    UNIT,
    UNNAMED,
    VECTOR_SUM,
    dimension,
    dot,
    listed,
)

Values = dict[Term, Term]
_RANGED = (SUM, VECTOR_SUM, PROD, MAX)
_INDEX, _POINT = variable("index'", "int"), "point'"


def _generic(*key: object) -> Term:
    """A number between 0 and 1."""
    return num(20 + zlib.crc32(repr(key).encode()) % 61, 101)


@lru_cache(maxsize=1000)
def _generic_value(x: Term, seed: int) -> Term:
    """With a `seed` that is not 0, functions come in very different sizes."""
    *sorts, result = x.sort.split("->")
    scale = num(30) ** (zlib.crc32(f"{x.name}{seed}".encode()) // 7 % 3 - 1) if seed and sorts else ONE
    parameters = [variable(f"x{place}'", sort) for place, sort in enumerate(sorts)]

    def number(k: int) -> Term:
        direction = listed([_generic(x.name, k, "along"), _generic(x.name, k, "across")])
        parts = (
            dot(y, direction) if y.sort == "vector" else y * _generic(x.name, k, y.name)
            for y in parameters
        )
        u = add(*parts) - _generic(x.name, k, "shift")
        return scale * (_generic(x.name, k) + u**2 * _generic(x.name, k, "far")) / (1 + u**2)

    if result == "int":
        return function_of(parameters, add(3, *(y**2 for y in parameters if is_integer(y))))
    return function_of(
        parameters, listed([number(0), number(1)]) if result == "vector" else number(0)
    )


def _at_generic_point(term: Term, index: int = 1, seed: int = 0) -> Point:
    values = {x: Point({}).number(_generic_value(x, seed)) for x in term.free}
    return Point({**values, _INDEX: fmpq(index)})


@lru_cache(maxsize=20_000)
def _profile(body: Term) -> str | None:
    """The same for all multiples of a body. One that does not vary has that of 1."""
    if body.sort == "vector":
        body = dot(body, listed([_generic(1), _generic(2)]))
    first, second = (value_at(_at_generic_point(body, k), body) for k in (1, 2))
    if first is None or second is None or not abs(arb(first)) > 0:
        return None
    return f"{float(arb(second) / arb(first)):.9g}"


def instances(
    lemma: Lemma, goal: Sequence[Term], known: Sequence[Term] = (), given: Mapping[Term, Term] = {}, strict: bool = False
) -> list[Values]:
    """The likeliest first. The `goal` is a claim in several forms, and the others are `known`.

    If `strict`, an instance is left out unless its hypotheses seem to hold of any positive terms.
    """
    names = ordered({x for claim in (lemma.claim, *lemma.hypotheses) for x in claim.free})
    holes = {x: variable(f"?{x.name}", x.sort) for x in names}
    claim, *hypotheses = (substitute(c, holes) for c in (lemma.claim, *lemma.hypotheses))
    start = {holes[x]: value for x, value in given.items() if x in holes}
    matcher = _Matcher(claim, hypotheses, goal, known, strict)
    found = islice(matcher.choices(start), budgets.CHOICES)
    scored = [(score, values) for values in found if (score := matcher.score(values))]
    scored.sort(key=lambda pair: pair[0], reverse=True)
    distinct: dict[Term, Values] = {}
    for _, values in scored:
        distinct.setdefault(substitute(claim, values), values)
    return [{x: values[hole] for x, hole in holes.items()} for values in distinct.values()]


def completed(lemma: Lemma, given: Values, goal: Goal) -> Values | None:
    """An author's instance, with the rest from the goal's sums, and else from the names."""
    needed = {x for claim in (lemma.claim, *lemma.hypotheses) for x in claim.free}
    named = {x.name: x for x in (*goal.unknowns, UNNAMED)}
    by_name = {
        x: named[x.name] for x in needed if x.name in named and accepts(x.sort, named[x.name].sort)
    }
    values = dict(given)
    for part in subterms(lemma.claim, *lemma.hypotheses):
        if part.op is SIZED and part.args[1].op is ops.VAR:
            owner = part.args[0].args[0] if part.args[0].op is APPLY else part.args[0]
            inside = subterms(given[owner]) if owner in given else ()
            sizes = (p.args[1] for p in inside if p.op in (SIZED, UNIT) and not p.args[1].loose)
            values |= {
                part.args[1]: size for size in islice(sizes, 1) if part.args[1] not in values
            }
    if not needed <= {*values}:
        found = instances(lemma, [goal.claim], [*goal.given, *goal.premises], values)
        fitting = (by_name | values) if needed <= {*by_name, *values} else None
        if fitting is not None and substitute(lemma.claim, fitting) is goal.claim:
            return fitting
        return {**values, **found[0]} if found else fitting
    return values


class _Matcher:
    def __init__(
        self, claim: Term, hypotheses: list[Term], goal: Sequence[Term], known: Sequence[Term], strict: bool
    ) -> None:
        self._strict = strict
        self._claim, self._hypotheses, self._goal = claim, hypotheses, goal
        self._parts = [p for p in subterms(*goal, *known) if not p.loose and not p.random]
        self._totals = [part for part in self._parts if part.op in _RANGED and has_structure(part)]
        self._own = {_key(t) for t in subterms(*goal) if t in self._totals}
        self._keys = set(map(_key, self._totals))
        self._patterns = [
            p for p in subterms(claim, *hypotheses) if p.op in _RANGED and not p.loose
        ]
        self._holes = ordered(claim.free.union(*(h.free for h in hypotheses)))
        self._work = budgets.LEMMA_MATCHES

    def choices(self, values: Values) -> Iterator[Values]:
        left = [hole for hole in self._holes if hole not in values]
        if not left:
            yield values
            return
        hole = min(left, key=lambda hole: self._rank(hole, values))
        for value in dict.fromkeys(self._candidates(hole, values)):
            self._work -= 1
            if self._work > 0 and accepts(hole.sort, value.sort):
                more = {**values, hole: value}
                with suppress(Refused):
                    if self._misses(more) <= (len(self._patterns) > 2):
                        yield from self.choices(more)

    def _rank(self, hole: Term, values: Values) -> tuple[bool, bool, int]:
        """The limits first, and the dimension last. Then whatever completes a pattern soonest."""
        is_limit = any(hole in end.free for pattern in self._patterns for end in pattern.args[1:])
        open_ = [len(p.free - {*values} - self._sizes) for p in self._patterns if hole in p.free]
        return not is_limit, hole in self._sizes and not is_limit, min(open_, default=99)

    @property
    def _sizes(self) -> set[Term]:
        return {x for p in subterms(self._claim) if p.op is SIZED for x in p.args[1].free}

    def _instances(self, values: Values) -> Iterator[Term]:
        wide = dict.fromkeys(self._sizes, UNNAMED) | values
        return (substitute(p, wide) for p in self._patterns if p.free <= {*wide})

    def _misses(self, values: Values) -> int:
        keys = [_key(total) for total in self._instances(values)]
        return sum(key not in self._keys and key[-1] != "1" for key in keys)

    def score(self, values: Values) -> tuple[int, ...] | None:
        claim = substitute(self._claim, values)
        keys = {_key(p) for p in subterms(claim) if p.op in _RANGED and not p.loose}
        shared = len(keys & self._own)
        sequences = [values[hole] for hole in self._holes if "->" in hole.sort]
        spoken = frozenset().union(*(term.free for term in self._goal))
        functions = {x for value in values.values() for x in value.free if not is_integer(x)}
        if self._patterns and not (shared or (functions and functions <= spoken)):
            return None
        hypotheses = [substitute(h, values) for h in self._hypotheses]
        doubts = sum(map(_is_doubtful, hypotheses))
        if doubts and self._strict:
            return None
        repeated = len(sequences) - len(set(sequences))
        if repeated and self._strict:
            return None
        common = len({*subterms(claim)}.intersection(self._parts))
        size = sum(value.size for value in values.values())
        return (
            -doubts,
            -repeated,
            shared,
            -self._misses(values),
            len(keys & self._keys),
            -size,
            common,
        )

    def _candidates(self, hole: Term, values: Values) -> Iterator[Term]:
        *parameters, result = hole.sort.split("->")
        for pattern in self._patterns:
            for place in (1, 2):
                if hole in pattern.args[place].free:
                    for total in self._in_range(values):
                        yield from roots(pattern.args[place] - total.args[place], hole, False)
                    return
        if hole in self._sizes:
            sizes = (
                p.args[1]
                for v in (*values.values(), *self._goal)
                for p in subterms(v)
                if p.op is SIZED
            )
            yield from islice(sizes, 1)
        elif not parameters:
            yield from self._values(hole)
        elif self._is_sequence(hole):
            index = _INDEX if parameters == ["int"] else floor(variable(_POINT))
            for body in self._sequences(result, values):
                yield function_of(ordered(index.free), substitute(body, {_INDEX: index}))
        else:
            yield from self._functions(hole, values)

    def _is_sequence(self, hole: Term) -> bool:
        uses = [p for p in subterms(*self._patterns) if p.op is APPLY and p.args[0] is hole]
        return bool(uses) and all(len(p.args) == 2 and p.args[1].op is ops.BOUND for p in uses)

    def _in_range(self, values: Values) -> list[Term]:
        """The totals whose limits agree with those that have been chosen."""
        limits = enumerate(self._patterns[0].args[1:], 1) if self._patterns else ()
        fixed = [(k, substitute(end, values)) for k, end in limits if end.free <= {*values}]
        return [t for t in self._totals if all(constant(t.args[k] - end) == 0 for k, end in fixed)]

    def _values(self, hole: Term) -> Iterator[Term]:
        """For an exponent, the exponents; else the arguments of functions, and the variables."""
        parts = list(subterms(*self._goal))
        if any(p.op is ops.POW and hole in p.args[1].free for p in subterms(self._claim)):
            exponents = (p.args[1] for p in parts if p.op is ops.POW and is_fixed(p.args[1]))
            yield from (
                e
                for e in exponents
                if constant(e) is None
                or e.op is ops.NUM
                and e.value > 1
                or e.op is not ops.NUM
                and (constant(e) or 0) > 1
            )
            return
        holders = (p for p in parts if p.op in (APPLY, NORM, DOT))
        yield from (arg for part in holders for arg in part.args if not arg.loose)
        yield from (
            p
            for p in self._parts
            if p.op is SIZED or p.op is ops.VAR and p.sort != "vector" and "'" not in p.name
        )

    def _pieces(self, values: Values) -> list[Term]:
        bodies = (body_at(total, _INDEX) for total in self._in_range(values))
        return [
            p
            for p in subterms(*bodies)
            if _INDEX in p.free and not p.loose and not p.is_proposition
        ]

    def _sequences(self, sort: str, values: Values) -> Iterator[Term]:
        pieces, totals = self._pieces(values), self._in_range(values)
        if sort == "vector":
            yield from (
                p
                for p in pieces
                if p.sort == "vector" and dimension(p) is not None and p.op is not UNIT
            )
            return
        sums = [total for total in totals if total.op is SUM]
        bodies = [body_at(total, _INDEX) for total in totals if total.sort != "vector"]
        numbers = [p for p in pieces if p.sort in ("int", "real") and has_structure(p)]
        yield from (*bodies, *sorted(numbers, key=lambda p: p.size)[: budgets.INSTANCES[1]], ONE)
        yield from (1 / canonical(total.args[2] - total.args[1] + 1) for total in totals[:1])
        yield from (body_at(total, _INDEX) / total for total in sums if total.args[0].op is APPLY)

    def _functions(self, hole: Term, values: Values) -> Iterator[Term]:
        """Those of the goal, and what a body does to one of its parts; and their negatives."""
        *parameters, result = hole.sort.split("->")
        found = [
            x
            for term in self._goal
            for x in ordered(term.free)
            if x.sort == hole.sort and result == "vector"
        ]
        found += [
            x for term in self._goal for x in ordered(term.free) if accepts(hole.sort, x.sort)
        ]
        if len(parameters) != 1 or result != "real":
            yield from found
            return
        x = variable(_POINT, parameters[0])
        formulas = [Term(APPLY, (f, x)) for f in found]
        pieces = self._pieces(values)
        for outer in (p for p in pieces if p.sort == "real"):
            for inner in (p for p in subterms(outer) if p in pieces and p is not outer):
                with suppress(Refused):
                    formula = (
                        substitute(outer, {inner: x})
                        if accepts(x.sort, inner.sort)
                        and has_structure(inner)
                        and inner.op is not APPLY
                        or (inner.op is APPLY and x.sort == inner.sort == "real")
                        else _INDEX
                    )
                    if _INDEX not in formula.free and _bends(formula):
                        formulas.append(formula)
        for formula in dict.fromkeys(formulas):
            yield from (function_of([x], formula), function_of([x], -formula))


@lru_cache(maxsize=5000)
def _is_doubtful(hypothesis: Term) -> bool:
    """Whether it ties some sequences together in a way that generic positive ones do not obey."""
    if hypothesis.op is not ops.FORALL or not span(hypothesis):
        return False
    body = body_at(hypothesis, _INDEX).args[1]
    ties = [part for part in conjuncts(body) if part.op is ops.REL and ZERO not in part.args]
    points = (_at_generic_point(body, 1 + seed % 2, seed) for seed in range(7))
    return any(holds(point, negation(tie)) for point in points for tie in ties)


def _bends(formula: Term) -> bool:
    return not formula.ops <= {ops.NUM, ops.VAR, ops.ADD, ops.MUL, DOT, SIZED}


@lru_cache(maxsize=20_000)
def _key(total: Term) -> tuple[object, ...]:
    limits = tuple(map(canonical, total.args[1:]))
    return total.op, limits, _profile(body_at(total, _INDEX))
