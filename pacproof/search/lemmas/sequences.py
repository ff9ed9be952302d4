"""Values for a lemma's sequences, functions and vectors that make its sums those of a goal."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypeAlias

from pacproof.kernel import Goal, Refused
from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, body_at, substitute
from pacproof.logic.signature import NUMBERS, accepts
from pacproof.logic.term import ONE, Term, is_fixed, is_integer, ordered, subterms, variable
from pacproof.search import budgets
from pacproof.search.algebra import canonical, constant, roots
from pacproof.search.lemmas.library import Lemma
from pacproof.search.lemmas.profiles import CONSTANT, INDEX, Span, profile
from pacproof.search.structure import RANGED, has_structure
from pacproof.theories.functions.symbols import applied, function_of
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.vectors.symbols import DOT, NORM, SIZED, UNIT, UNNAMED, dimension

Values: TypeAlias = dict[Term, Term]


class Guess(NamedTuple):
    values: Values
    sums: frozenset[object]
    """Two guesses with the same say the same."""
    is_close: bool
    """Its sums differ from each other, and most of them are there as they stand."""


def guesses(
    lemma: Lemma, goal: Sequence[Term], known: Sequence[Term], given: Values
) -> list[Guess]:
    """The likeliest first. The `goal` is a claim in one or more forms."""
    holes = {x: variable(f"?{x.name}", x.sort) for x in _needed(lemma)}
    claim, *hypotheses = (substitute(c, holes) for c in (lemma.claim, *lemma.hypotheses))
    matcher = _Matcher(claim, hypotheses, _Material(goal, known))
    start = {holes[x]: value for x, value in given.items() if x in holes}
    scored = filter(None, map(matcher.scored, matcher.choices(start)))
    best = (guess for _, guess in sorted(scored, key=lambda pair: pair[0], reverse=True))
    return [g._replace(values={x: g.values[hole] for x, hole in holes.items()}) for g in best]


def _needed(lemma: Lemma) -> list[Term]:
    return ordered({x for claim in (lemma.claim, *lemma.hypotheses) for x in claim.free})


def completed(lemma: Lemma, given: Values, goal: Goal) -> Values | None:
    """An author's instance, with the rest from the goal's sums, and else from the names."""
    needed, values = set(_needed(lemma)), _dimensions(lemma, given) | given
    if needed <= {*values}:
        return values
    named = {x.name: x for x in (*goal.unknowns, UNNAMED)}
    alike = {x: named[x.name] for x in needed if x.name in named}
    by_name = {x: y for x, y in alike.items() if accepts(x.sort, y.sort)} | values
    if needed <= {*by_name} and substitute(lemma.claim, by_name) is goal.claim:
        return by_name
    for guess in guesses(lemma, [goal.claim], [*goal.given, *goal.premises], values)[:1]:
        return values | guess.values
    return by_name if needed <= {*by_name} else None


def _dimensions(lemma: Lemma, given: Values) -> Values:
    """A vector, or a function with such values, fixes the dimension that the lemma gives it."""
    found = {}
    for part in subterms(lemma.claim, *lemma.hypotheses):
        if part.op is SIZED and part.args[1].op is ops.VAR:
            owner = part.args[0].args[0] if part.args[0].op is APPLY else part.args[0]
            for size in islice(_sizes([given[owner]] if owner in given else []), 1):
                found[part.args[1]] = size
    return found


def _sizes(terms: Sequence[Term]) -> Iterator[Term]:
    return (p.args[1] for p in subterms(*terms) if p.op in (SIZED, UNIT) and not p.args[1].loose)


def _key(total: Term) -> tuple[object, ...]:
    return total.op, tuple(map(canonical, total.args[1:])), profile(total) or total


def _exactly(total: Term) -> object:
    """Unlike its key, it tells a sum from its multiples."""
    body = body_at(total, INDEX)
    return total.op, canonical(body) if body.sort in NUMBERS and body.size < 40 else body


class _Material:
    """What a goal, and what is known beside it, offer to fill a lemma with."""

    def __init__(self, goal: Sequence[Term], known: Sequence[Term]) -> None:
        self.goal = goal
        self.parts = [p for p in subterms(*goal, *known) if not p.loose and not p.random]
        self.totals = [part for part in self.parts if part.op in RANGED and has_structure(part)]
        self.keys = set(map(_key, self.totals))
        self.own = {_key(part) for part in subterms(*goal) if part in self.totals}
        self.signed = {profile(total, signed=True) for total in self.totals}
        self.exact = set(map(_exactly, self.totals))
        self.span = Span(profile(total) for total in self.totals if total.op is SUM)

    def exponents(self) -> Iterator[Term]:
        powers = (p for p in subterms(*self.goal) if p.op is ops.POW and is_fixed(p.args[1]))
        for exponent in (
            p.args[1] for p in powers if not is_integer(p.args[1]) or p.args[1].op is ops.NUM
        ):
            yield from [exponent, canonical(1 - exponent)] * ((constant(exponent) or 1) > 0)

    def arguments(self) -> Iterator[Term]:
        holders = (p for p in subterms(*self.goal) if p.op in (APPLY, NORM, DOT))
        yield from (arg for part in holders for arg in part.args if not arg.loose)
        variables = (p for p in self.parts if p.op is ops.VAR and "'" not in p.name)
        yield from (x for x in variables if x.sort != "vector")
        yield from (part for part in self.parts if part.op is SIZED)
        yield from (p for p in subterms(*self.goal) if p.op is APPLY and not p.loose)


def _pieces(totals: Sequence[Term]) -> list[Term]:
    parts = subterms(*(body_at(total, INDEX) for total in totals))
    return [
        p
        for p in parts
        if INDEX in p.free and not p.loose and has_structure(p) and RANGED.isdisjoint(p.ops)
    ]


def _sequences(sort: str, totals: Sequence[Term]) -> Iterator[Term]:
    """Bodies and their parts; and weights: equal ones, and a body as a share of its sum."""
    if sort == "vector":
        vectors = (p for p in _pieces(totals) if p.sort == "vector" and p.op is not UNIT)
        yield from (vector for vector in vectors if dimension(vector) is not None)
        return
    numbers = sorted((p for p in _pieces(totals) if p.sort in NUMBERS), key=lambda p: p.size)
    flat = [t for t in totals if t.sort != "vector" and RANGED.isdisjoint(t.args[0].ops)]
    yield from (body_at(total, INDEX) for total in flat)
    yield from (*numbers[: budgets.INSTANCES[1]], ONE)
    products = (body for total in flat if (body := body_at(total, INDEX)).op is ops.MUL)
    yield from (w for p in products for w in p.args if INDEX in w.free and not has_structure(w))
    yield from (1 / canonical(total.args[2] - total.args[1] + 1) for total in totals[:1])
    yield from (body_at(total, INDEX) / total for total in flat if total.op is SUM)


def _values_of(body: Term) -> object:
    """The same for two ways of writing one number."""
    return (
        canonical(body)
        if body.sort in NUMBERS and body.size < 40 and ops.POW not in body.ops
        else body
    )


def _formulas(x: Term, pieces: Sequence[Term]) -> Iterator[Term]:
    """What one of the `pieces` does to another inside it, if that is not linear."""
    for outer in (p for p in pieces if p.sort == "real" and p.op not in _LINEAR):
        for inner in (p for p in subterms(outer) if p is not outer and p in pieces):
            if inner.sort == x.sort and (inner.sort != "vector" or inner.op is not APPLY):
                formula = substitute(outer, {inner: x})
                if INDEX not in formula.free and RANGED.isdisjoint(formula.ops):
                    yield formula


_LINEAR = frozenset({ops.NUM, ops.VAR, ops.ADD, ops.MUL, DOT, SIZED})


class _Matcher:
    def __init__(self, claim: Term, hypotheses: Sequence[Term], material: _Material) -> None:
        self._claim, self._material = claim, material
        self._patterns = [p for p in subterms(claim, *hypotheses) if p.op in RANGED and not p.loose]
        self._holes = ordered(claim.free.union(*(h.free for h in hypotheses)))
        self._limits = {
            x for pattern in self._patterns for end in pattern.args[1:] for x in end.free
        }
        self._sizes = {x for size in _sizes([claim]) for x in size.free}
        self._options: dict[tuple[Term, ...], list[Term]] = {}
        self._around: set[Term] = set()
        """The functions that the goal applies to a whole sum."""
        self._work = budgets.LEMMA_MATCHES

    @cached_property
    def _order(self) -> list[Term]:
        """The limits and the dimension; and then whatever completes a pattern soonest."""
        order = [x for x in self._holes if x in self._limits | self._sizes]
        while left := [x for x in self._holes if x not in order]:
            missing = [p.free - {*order} for p in self._patterns]
            order.append(
                min(left, key=lambda x: min((len(m) for m in missing if x in m), default=99))
            )
        return order

    @cached_property
    def _outer_functions(self) -> list[Term]:
        return [x for x in self._holes if "->" in x.sort and not self._is_sequence(x)]

    def choices(self, values: Values) -> Iterator[Values]:
        hole = next((x for x in self._order if x not in values), None)
        if hole is None:
            yield values
            return
        key = (hole, *(values[x] for x in self._order if x in self._limits and x in values))
        if key not in self._options:
            found = dict.fromkeys(self._candidates(hole, values))
            self._options[key] = [value for value in found if accepts(hole.sort, value.sort)]
        for value in self._options[key]:
            self._work -= 1
            more = {**values, hole: value}
            with suppress(Refused):
                if self._work > 0 and self._may_fit(more):
                    yield from self.choices(more)

    def _may_fit(self, values: Values) -> bool:
        """All its sums so far must be there, but one may be in pieces, or new."""
        material = self._material
        ready = {p: substitute(p, values) for p in self._patterns if p.free <= {*values}}
        odd = [
            p for p, t in ready.items() if _key(t) not in material.keys and profile(t) != CONSTANT
        ]
        if len(odd) != 1:
            return not odd
        [pattern] = odd
        in_pieces = pattern.op is SUM and profile(ready[pattern]) in material.span
        outer = (values[x] for x in self._outer_functions if x in pattern.free)
        return (
            in_pieces
            or len(ready) == len(self._patterns) == 2
            or any(f in self._around for f in outer)
        )

    def scored(self, values: Values) -> tuple[tuple[int, ...], Guess] | None:
        material, claim = self._material, substitute(self._claim, values)
        totals = [substitute(pattern, values) for pattern in self._patterns]
        signed = {profile(total, signed=True) for total in totals} - {CONSTANT}
        keys = [_key(total) for total in totals if profile(total) != CONSTANT]
        concluded = {_key(p) for p in subterms(claim) if p.op in RANGED and not p.loose}
        shared, pieced = len(concluded & material.own), len({*keys} - material.keys)
        functions = {x for value in values.values() for x in value.free if not is_integer(x)}
        spoken = frozenset().union(*(term.free for term in material.goal))
        if self._patterns and not (shared or (functions and functions <= spoken)):
            return None
        outer = [values[x] for x in self._outer_functions]
        repeated = len(keys) - len({*keys})
        common = len({*subterms(claim)}.intersection(material.parts))
        size = sum(value.size for value in values.values())
        close = not repeated and pieced <= 1 and len(keys) >= min(len(self._patterns), 2)
        score = (
            -repeated,
            shared,
            -pieced,
            len(signed & material.signed),
            len({*map(_exactly, totals)} & material.exact),
            common * (not self._patterns),
            -size,
        )
        return score, Guess(
            values,
            frozenset([*keys, *signed, *outer, *[(_key(t),) for t in totals[:1]]] or [claim]),
            close,
        )

    def _candidates(self, hole: Term, values: Mapping[Term, Term]) -> Iterator[Term]:
        *parameters, result = hole.sort.split("->")
        material, totals = self._material, self._in_range(values)
        if hole in self._limits:
            ends = ((place, p.args[place]) for p in self._patterns for place in (1, 2))
            place, end = next(pair for pair in ends if hole in pair[1].free)
            yield from (root for t in totals for root in roots(end - t.args[place], hole, False))
        elif hole in self._sizes:
            yield from islice(_sizes([*values.values(), *material.goal]), 1)
        elif not parameters:
            powers = (p for p in subterms(self._claim) if p.op is ops.POW)
            is_exponent = any(hole in power.args[1].free for power in powers)
            yield from material.exponents() if is_exponent else material.arguments()
        elif self._is_sequence(hole):
            index = INDEX if parameters == ["int"] else floor(variable("point'"))
            own = (x for term in material.goal for x in ordered(term.free) if x.sort == hole.sort)
            yield from own if parameters != ["int"] else ()
            bodies = {_values_of(body): body for body in reversed(list(_sequences(result, totals)))}
            for body in reversed(bodies.values()):
                yield function_of(ordered(index.free), substitute(body, {INDEX: index}))
        else:
            yield from self._functions(hole, totals)

    def _functions(self, hole: Term, totals: Sequence[Term]) -> Iterator[Term]:
        named = [
            x
            for term in self._material.goal
            for x in ordered(term.free)
            if accepts(hole.sort, x.sort)
        ]
        values = (p for p in subterms(*self._material.goal) if p.op is APPLY)
        of_numbers = {p.args[0] for p in values if not all(map(is_integer, p.args[1:]))}
        named = [f for f in named if f in of_numbers or not self._patterns]
        yield from named
        *parameters, result = hole.sort.split("->")
        if len(parameters) == 1 and result == "real":
            x = variable("point'", parameters[0])
            own = [applied(f, x) for f in named]
            parts = [p for p in subterms(*self._material.goal) if not p.loose and RANGED & p.ops]
            around = list(_formulas(x, parts))
            self._around |= {
                *named,
                *(function_of([x], sign * f) for f in own + around for sign in (1, -1)),
            }
            for formula in dict.fromkeys([*own, *_formulas(x, _pieces(totals)), *around]):
                yield from [function_of([x], formula)] * (formula not in own)
                yield function_of([x], -formula)

    def _is_sequence(self, hole: Term) -> bool:
        uses = [p for p in subterms(*self._patterns) if p.op is APPLY and p.args[0] is hole]
        indices = [p.args[1] for p in uses if len(p.args) == 2 and APPLY not in p.args[1].ops]
        return len(indices) == len(uses) and any(index.op is ops.BOUND for index in indices)

    def _in_range(self, values: Mapping[Term, Term]) -> list[Term]:
        """The totals whose limits agree with those that have been chosen."""
        limits = enumerate(self._patterns[0].args[1:], 1) if self._patterns else ()
        fixed = [(k, substitute(end, values)) for k, end in limits if end.free <= {*values}]
        totals = self._material.totals
        return [t for t in totals if all(constant(t.args[k] - end) == 0 for k, end in fixed)]
