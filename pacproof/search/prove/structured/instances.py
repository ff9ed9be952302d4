"""Instantiating general facts where the claim needs them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice

from pacproof.kernel import Fact, Refused, detach, discharge, instantiate, parts, require
from pacproof.kernel.integers import floor
from pacproof.kernel.normal_form import normal
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, fresh, substitute
from pacproof.logic.signature import accepts
from pacproof.logic.term import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Term,
    conjunction,
    conjuncts,
    is_integer,
    is_number,
    ne,
    negation,
    ordered,
    subterms,
)
from pacproof.search import budgets
from pacproof.search.algebra import canonical, comparisons, constant, gap, roots
from pacproof.search.prove.axiom_instances import equal_values
from pacproof.search.prove.structured.clauses import Clause, Values, hits, matched, weights
from pacproof.search.prove.structured.ground import Ground
from pacproof.search.prove.structured.scalars import plainly
from pacproof.search.structure import is_structured
from pacproof.theories.calculus.tactics.stationary import stationary_points
from pacproof.theories.elementary.symbols import absolute, ceil
from pacproof.theories.vectors.rules import exchange
from pacproof.theories.vectors.symbols import DOT, UNIT, minus
from pacproof.theories.vectors.tactics import gram
from pacproof.theories.vectors.tactics.bilinearity import components, tidy_vectors


def instantiate_clauses(ground: Ground) -> None:
    """At first, only the instances of each that have the most in common with what is there."""
    seen, level = dict(ground.applications), min(ground.level, 2)
    for clause in list(ground.clauses.values()):
        if ground.light and not ground.is_spoken(clause.fact.claim):
            continue
        ranked = []
        for values in islice(_choices(ground, clause, {}, seen), budgets.CHOICES):
            with suppress(Refused):
                if ground.index is not None and not any(
                    ground.index in v.free for v in values.values()
                ):
                    continue
                common, new = hits(clause, values, seen)
                if common or level or (clause.is_explicit and not ground.light):
                    ranked.append((new, -common, values))
        ranked.sort(key=lambda item: item[:2])
        taken: list[int] = []
        doubtful: list[Fact] = []
        for new, _, values in ranked:
            if len(taken) >= budgets.INSTANCES[level] or (taken and new > taken[0] + level):
                break
            with suppress(Refused):
                fact, doubts = _instance(ground, clause, values)
                if not doubts:
                    ground.add(fact, given=clause.given)
                    taken.append(new)
                elif not new or level > 1 or not any(map(_is_range, doubts)):
                    doubtful += [fact] * (new <= ranked[0][0] + level)
        ground.add(*doubtful[: budgets.INSTANCES[level]], given=clause.given)


def _choices(
    ground: Ground, clause: Clause, values: Values, seen: dict[Term, None]
) -> Iterator[Values]:
    left = [hole for hole in clause.holes if hole not in values]
    if not left:
        yield values
        return
    options = ((hole, matched(clause, hole, values, seen)) for hole in left)
    hole, found = next(((hole, found) for hole, found in options if found), (left[0], []))
    in_pattern = not clause.is_explicit and any(hole in pattern.free for pattern in clause.patterns)
    blind = (
        (not found or clause.is_explicit)
        and (ground.level > 0 or not in_pattern)
        and _is_near(ground, clause)
    )
    if blind or (len(left) == 1 and ground.level > 1 and _is_near(ground, clause)):
        found += [v for v in guesses(ground, clause, hole, values) if v not in found]
    for value in found:
        yield from _choices(ground, clause, {**values, hole: value}, seen)
    for weight in left if ground.level and len(left) == 2 else ():
        for term in seen:
            for value in weights(clause, weight, values, term):
                more, [last] = {**values, weight: value}, (x for x in left if x is not weight)
                rest = (v for v in matched(clause, last, more, [term]) if v not in term.args)
                yield from ({**more, last: v} for v in rest)


def _is_near(ground: Ground, clause: Clause) -> bool:
    """Whether it has to do with the claim, and so is worth guessing values for."""
    if ground.claim is FALSE or (clause.is_explicit and not ground.light):
        return True
    own = {x for x in clause.fact.claim.free if not is_integer(x)}
    others = () if ground.light or not ground.level else ground.given
    return any(not own.isdisjoint(claim.free) for claim in (ground.claim, *others))


def _instance(ground: Ground, clause: Clause, values: Values) -> tuple[Fact, list[Term]]:
    """With those of its conditions that do not plainly hold. `Refused` if it is of no use."""
    context, fact = ground.context, instantiate(clause.fact, values)
    body = fact.claim.args[1] if fact.claim.op is ops.IMPLIES else fact.claim
    if body.op is ops.REL and body.value in ("<=", ">=", "=="):
        require(not normal(tidy_vectors(gap(body))).is_zero, "it says nothing")
    guards = conjuncts(fact.claim.args[0]) if fact.claim.op is ops.IMPLIES else ()
    doubts = [guard for guard in guards if plainly(context, guard) is None]
    plain = conjunction(*(doubt for doubt in doubts if not is_structured(doubt)))
    require(plain is TRUE or not plainly(context, negation(plain)), "it is void")
    numbers = (value for value in values.values() if is_number(value))
    nonzero = [ne(d, 0) for value in numbers for d in ordered(normal(value).nonzero)]
    if doubted := [claim for claim in nonzero if plainly(context, claim) is None]:
        fact = _supposing(ground, fact, conjunction(*doubted))
    return fact, doubts + doubted


def _is_range(guard: Term) -> bool:
    return guard.op is ops.REL and all(map(is_integer, guard.args)) and not is_structured(guard)


def _supposing(ground: Ground, fact: Fact, nonzero: Term) -> Fact:
    """The fact in standard form, on the condition that lets its fractions be cancelled."""
    equation = ground.expander.within(ground.context.assuming(nonzero)).equation(fact.claim)
    return fact if equation is None else discharge(detach(parts(equation)[1], fact), nonzero)


def guesses(ground: Ground, clause: Clause, hole: Term, values: Values) -> list[Term]:
    """Where the clause says the most, the ends of its range, and what the claim speaks of."""
    others = {*clause.holes} - {*values, hole}
    body, guard = (substitute(part, values) for part in (clause.body, clause.guard))
    found: list[Term] = []
    with suppress(Refused):
        if hole.sort == "vector":
            found += gram.telling_vectors(ground, body, guard, hole)
        else:
            found += _telling_numbers(ground, body, guard, hole)
    fitting = (v for v in found if accepts(hole.sort, v.sort) and others.isdisjoint(v.free))
    return [value for value in dict.fromkeys(fitting) if hole not in value.free]


def _telling_numbers(ground: Ground, body: Term, guard: Term, x: Term) -> Iterator[Term]:
    ends, points = _crossings(guard, x), turning_points(ground, body, x) + _crossings(body, x)
    own = [v for v in ordered(ground.claim.free) if accepts(x.sort, v.sort) and v.name[0] != "#"]
    if body.op is ground.claim.op is ops.REL:  # where it would be the claim itself
        yield from roots(gap(body) - gap(ground.claim), x, False)
    if is_integer(x):
        for point in points + ends:
            rounded = [point] if is_integer(point) else [floor(point), ceil(point)]
            yield from (
                canonical(k + step)
                for k in rounded
                for step in (0, 1, -1)[: 1 + 2 * (k is point and point in points)]
            )
        yield from (floor(point + ONE / 2) for point in points if not is_integer(point))
        yield from (canonical(floor(point) + 1) for point in points + ends)
        yield from own if ground.level else ()
    else:
        yield from points + ends
        yield from (p + step for p in points if ground.claim is FALSE for step in (1, -1))
        yield from (canonical((a + b) / 2) for a, b in combinations(ends or points, 2))
        if ground.level:
            yield from own
            yield from _approaching(ground.goal, body, x, ends)
    if not ends or not is_integer(x):
        yield from (ZERO, *(canonical(end + step) for end in ends or [ZERO] for step in (1, -1)))


def _crossings(claim: Term, x: Term) -> list[Term]:
    found = (root for part in comparisons(claim) for root in roots(gap(part), x, False))
    return list(dict.fromkeys(found))


def turning_points(ground: Ground, claim: Term, x: Term) -> list[Term]:
    """Where what is explicit in a comparison stands still, or has a kink."""
    found: list[Term] = []
    for part in comparisons(claim):
        f, t = ground.standard(gap(part)), fresh("real", claim, x)
        opaque = [p for p in subterms(f) if p.op is APPLY and is_number(p) and x in p.free]
        with suppress(Refused):
            f = substitute(substitute(f, dict.fromkeys(opaque, ONE)), {x: t})
            found += [
                r for p in subterms(f) if p.op is absolute for r in roots(p.args[0], t, False)
            ]
            found += stationary_points(f, t)
    return found


def _approaching(claim: Term, body: Term, x: Term, ends: list[Term]) -> Iterator[Term]:
    """If the claim fails by some margin: where the clause would fail by half of it, and far out."""
    if claim.op is not ops.REL or body.op is not ops.REL:
        return
    for margin in [-gap(claim), gap(claim)][: 1 + (claim.value == "==")]:
        yield from roots(gap(body) + margin / 2, x, False)
        for start in ends or [ZERO]:
            yield from (start + margin / 2, start - margin / 2, start + 1 + 2 / margin)


def congruences(ground: Ground) -> None:
    """Two values of one function are equal if the arguments are, where those may be."""
    atoms = [a for a in ground.atoms(APPLY, DOT) if a.op is APPLY or UNIT in (b.op for b in a.args)]
    for a, b in islice(combinations(atoms, 2), budgets.CHOICES):
        if (
            a.op is b.op
            and (a.op is DOT or a.args[0] is b.args[0])
            and ground.once("congruence", a, b)
        ):
            with suppress(Refused):
                ground.add(*_congruence(ground, a, b), quiet=True)


def _congruence(ground: Ground, a: Term, b: Term) -> Iterator[Fact]:
    different = [(x, y) for x, y in zip(a.args, b.args, strict=True) if x is not y]
    if all(is_number(x) or x.op is y.op is UNIT for x, y in different):
        places = ((x, y) if is_number(x) else (x.args[0], y.args[0]) for x, y in different)
        if all(constant(x - y) is None for x, y in places):
            yield equal_values(a, b)
    elif a.op is APPLY and len(different) == 1 and different[0][0].sort == "vector":
        u, v = different[0]
        if ground.level > 1 or (ground.vector_equations and len(components(minus(u, v))) < 5):
            yield exchange(a, u, v)
