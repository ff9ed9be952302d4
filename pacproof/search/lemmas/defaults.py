"""The values that an author leaves out of ``by=``, when the lemma is about random families."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from pacproof.kernel import Goal, Refused, suppose
from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, body_at, fresh, substitute
from pacproof.logic.mentions import mentioned, symbol
from pacproof.logic.signature import ENCLOSING, IllSorted, accepts
from pacproof.logic.term import ZERO, Term, conjunction, conjuncts, indicator, negation, subterms
from pacproof.search.context import Context
from pacproof.search.lemmas.bindings import infer
from pacproof.search.lemmas.instantiation import indices_of, is_family, law_parameters, statement
from pacproof.search.lemmas.library import Lemma
from pacproof.search.session import OutOfTime, Session
from pacproof.search.structure import RANGED, has_structure, is_stochastic
from pacproof.theories.functions.symbols import function_of
from pacproof.theories.independence.symbols import IID, INDEPENDENT, TOGETHER
from pacproof.theories.probability.symbols import SURELY
from pacproof.theories.vectors.symbols import SIZED, UNNAMED, dimension

Values: TypeAlias = dict[Term, Term]

_MOST_TRIED = 40
"""Parts of the goal and of what is known, for each part of the lemma."""


def with_defaults(
    lemma: Lemma,
    explicit: Mapping[str, Term],
    namesakes: Mapping[str, Term],
    goal: Goal,
    seconds: float,
) -> Values | None:
    """An author's instance, with the rest from the laws, the goal, the hypotheses and the names."""
    stated = (lemma.claim, *lemma.hypotheses)
    families = [x for x in lemma.names.values() if is_family(x) and symbol(x) in mentioned(*stated)]
    single = {name: x for name, x in lemma.names.items() if not is_family(x)}
    joint = any(not term.ops.isdisjoint((INDEPENDENT, IID, TOGETHER)) for term in stated)
    structured = any(map(has_structure, stated)) and any(x.random for x in lemma.needed)

    def plainly() -> Values | None:
        given = {name: value for name, value in explicit.items() if name in single}
        return infer(replace(lemma, names=single), given, goal)

    if not (families or joint or structured or any(x.law is ops.EVENT for x in lemma.needed)):
        return plainly()
    matcher = _Matcher(lemma, goal, {lemma.names[name]: x for name, x in namesakes.items()})
    start = matcher.implied({lemma.names[name]: value for name, value in explicit.items()})
    if (searched := _as_the_search_would(lemma, start, goal, seconds)) is not None:
        return searched
    by_name, by_shape = matcher.named(start), matcher.named(matcher.matched(start))
    for values in (by_name, by_shape):
        with suppress(Refused):
            if values is not None and statement(lemma.claim, values) is goal.claim:
                return values
    # What the goal shares with the lemma may stay as it is, while the rest is solved for.
    staying = [*families, *(x for x in lemma.needed if structured and x.random and x not in start)]
    shared = mentioned(goal.claim, *goal.given) >= {*map(symbol, staying)}
    # If nothing else fits, so may a family that the step does not speak of.
    may_solve = (shared or by_shape is None) and not (joint or any(map(is_family, start)))
    if may_solve and (by_shape is None or not structured) and (solved := plainly()) is not None:
        return solved
    return by_name if by_shape is None else by_shape


def _as_the_search_would(lemma: Lemma, given: Values, goal: Goal, seconds: float) -> Values | None:
    """It takes bounds from the hypotheses, where a namesake may mean another thing."""
    from pacproof.search.prove import prover
    from pacproof.search.prove.stochastic.tails import instance_for

    spoken = mentioned(lemma.claim, *lemma.hypotheses)
    if not is_stochastic(conjunction(lemma.claim, *lemma.hypotheses)) or spoken <= {
        *map(symbol, given)
    }:
        return None
    premises = [suppose(premise) for premise in goal.premises]
    context = Context(Session(prover.prove, seconds), goal.given, premises, goal.claim.free)
    with suppress(Refused, OutOfTime):
        return instance_for(context, lemma, goal.claim, given)
    return None


class _Matcher:
    """Lays parts of a lemma over parts of a goal, as they are written."""

    def __init__(self, lemma: Lemma, goal: Goal, namesakes: Values) -> None:
        self._lemma, self._goal, self._namesakes = lemma, goal, namesakes
        self._stated = (lemma.claim, *lemma.hypotheses)
        spoken = mentioned(*self._stated)
        holes = (*lemma.names.values(), UNNAMED)
        self._holes = {symbol(x): x for x in holes if symbol(x) in spoken}

    def implied(self, values: Values) -> Values:
        """With the parameters of the laws, and the dimensions, of the values that there are."""
        values = dict(values)
        for key, value in list(values.items()):
            if key.law and key.law is value.law:
                for own, given in zip(law_parameters(key), value.args, strict=False):
                    values = self._match(own, given, values, indices_of(key)) or values
        for cut in (part for part in subterms(*self._stated) if part.op is SIZED):
            vector, size = cut.args
            owner = self._hole(vector.args[0] if vector.op is APPLY else vector)
            cuts = (p for p in subterms(values[owner]) if p.op is SIZED) if owner in values else ()
            for found in (part.args[1] for part in cuts if not part.args[1].loose + size.loose):
                values = self._match(size, found, values, ()) or values
        return values

    def named(self, values: Values) -> Values | None:
        """With the rest by their names, if there are such."""
        spoken = self._holes.values()
        values = self.implied({x: v for x, v in self._namesakes.items() if x in spoken} | values)
        ours = {x.name: x for x in (*self._goal.unknowns, UNNAMED)}
        for hole in spoken:
            if hole not in values and not hole.random and hole.name in ours:
                values |= {hole: ours[hole.name]} if _fits(hole, ours[hole.name]) else {}
        return values if all(hole in values for hole in spoken) else None

    def matched(self, values: Values) -> Values:
        """The conclusion comes first, then its means and sums, and then the hypotheses."""
        claim, goal = self._lemma.claim, self._goal
        known = [part for fact in (*goal.given, *goal.premises) for part in _clauses(fact)]
        needs = (part for hypothesis in self._lemma.hypotheses for part in _clauses(hypothesis))
        tasks = [
            (claim, [goal.claim]),
            *((part, _totals(goal.claim)) for part in _totals(claim)),
            *((need, known) for need in needs if ops.RANDOM in need.ops),
        ]
        # What a function is can often be told only once its argument is known.
        for pattern, candidates in tasks * 2:
            terms = candidates[:_MOST_TRIED] if self._open(pattern, values) else ()
            tried = (self._match(pattern, term, values, ()) for term in terms)
            options = [found for found in tried if found is not None]
            wholes = (self._match(claim, goal.claim, found, ()) for found in options)
            values = next((found for found in (*wholes, *options) if found is not None), values)
        return self.implied(values)

    def _hole(self, term: Term) -> Term | None:
        return self._holes.get(symbol(term)) if term.op in (ops.VAR, ops.RANDOM) else None

    def _open(self, pattern: Term, values: Values) -> bool:
        holes = (self._holes.get(name) for name in mentioned(pattern))
        return any(hole is not None and hole not in values for hole in holes)

    def _match(
        self, pattern: Term, term: Term, values: Values, indices: Sequence[Term]
    ) -> Values | None:
        """`indices` stand for those that are bound around both, which no value may mention."""
        try:
            if not self._open(pattern, values):
                return values if _filled_in(pattern, values) is term else None
            return self._extended(pattern, term, values, indices)
        except Refused:
            return None

    def _extended(
        self, pattern: Term, term: Term, values: Values, indices: Sequence[Term]
    ) -> Values | None:
        if pattern.op is ops.REL and pattern.args[0].law is ops.EVENT:
            if not term.is_proposition or pattern.args[1] is not ZERO:
                return None
            term = term if pattern.value == ">" else negation(term)
            positive = term.op is ops.REL and term.value == ">" and term.args[1] is ZERO
            pattern, term = pattern.args[0], term.args[0] if positive else indicator(term)
        if pattern.op is SIZED and term.sort == "vector" and (size := dimension(term)) is not None:
            return self._all([(pattern.args[1], size), (pattern.args[0], term)], values, indices)
        hole = self._hole(pattern.args[0] if pattern.op is APPLY else pattern)
        if hole is not None and hole not in values:
            return self._filled(hole, pattern, term, values, indices)
        if (pattern.op, pattern.value, len(pattern.args)) != (term.op, term.value, len(term.args)):
            return None
        pairs = list(zip(pattern.args, term.args, strict=True))
        if pattern.op.binds:
            index = fresh(pattern.value, pattern, term, indices, values, values.values(), stem="k")
            pairs[0], indices = (body_at(pattern, index), body_at(term, index)), (*indices, index)
        found = self._all(pairs, values, indices)
        return self._all(pairs[::-1], values, indices) if found is None else found

    def _all(
        self, pairs: Sequence[tuple[Term, Term]], values: Values, indices: Sequence[Term]
    ) -> Values | None:
        for pattern, term in pairs:
            if (found := self._match(pattern, term, values, indices)) is None:
                return None
            values = found
        return values

    def _filled(
        self, hole: Term, pattern: Term, term: Term, values: Values, indices: Sequence[Term]
    ) -> Values | None:
        value = term
        if pattern.op is APPLY:
            args = pattern.args[1:]
            if any(self._open(arg, values) for arg in args):
                same = term.op is APPLY and len(term.args) == len(pattern.args)
                pairs = list(zip(pattern.args, term.args, strict=False))
                return self._all(pairs, values, indices) if same else None
            value = _function(hole, [_filled_in(arg, values) for arg in args], term)
        elif hole.random and (own := indices_of(pattern)):
            if not {*own} <= {*indices} or len({*own}) < len(own):
                return None
            value = substitute(term, dict(zip(own, indices_of(hole), strict=True)))
        fits = _fits(hole, value) and value.free.isdisjoint(indices)
        return self.implied({**values, hole: value}) if fits else None


def _filled_in(pattern: Term, values: Values) -> Term:
    """A family that it does not mention may have a law whose parameters are still open."""
    return statement(pattern, {x: v for x, v in values.items() if symbol(x) in mentioned(pattern)})


def _fits(hole: Term, value: Term) -> bool:
    if not accepts(hole.sort, value.sort):
        return False
    return not value.random if hole.law is None else hole.law.is_arbitrary or value.law is hole.law


def _function(hole: Term, args: Sequence[Term], term: Term) -> Term:
    """The function that gives `term` at `args`."""
    parameters: list[Term] = []
    for sort in hole.sort.split("->")[:-1]:
        parameters.append(fresh(sort, term, args, parameters, stem="x"))
    sizes = [dimension(arg) for arg in args]
    standing = [
        x if n is None else Term(SIZED, (x, n)) for x, n in zip(parameters, sizes, strict=True)
    ]
    try:
        return function_of(parameters, substitute(term, dict(zip(args, standing, strict=True))))
    except IllSorted:
        whole = (floor(x) if a.sort == "int" else x for a, x in zip(args, standing, strict=True))
        return function_of(parameters, substitute(term, dict(zip(args, whole, strict=True))))


def _clauses(claim: Term) -> Iterator[Term]:
    """Its conjuncts; and for ``iid``, the independence that it includes."""
    for part in conjuncts(claim):
        yield part
        if part.op is IID:
            yield Term(INDEPENDENT, part.args)


def _totals(claim: Term) -> list[Term]:
    parts = (part for part in subterms(claim) if not part.loose and part.op is not SURELY)
    return [p for p in parts if ops.RANDOM in p.ops and (p.op in ENCLOSING or p.op in RANGED)]
