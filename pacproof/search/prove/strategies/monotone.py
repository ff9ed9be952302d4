"""Use the sign of a derivative to move a variable to a bound, or to where the claim is tight."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pacproof.kernel import Fact, Refused, discharge
from pacproof.kernel.normal_form import monomial_term, normal
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.domain import is_infinite
from pacproof.logic.term import INF, NEG_INF, ONE, ZERO, Term, eq, implies, ordered, relation
from pacproof.search import budgets
from pacproof.search.algebra import all_atoms, canonical, grouped, is_root, roots, top_atoms
from pacproof.search.explanation import Parts
from pacproof.search.prove import known_facts
from pacproof.search.prove.moves import Move, Task
from pacproof.search.prove.sliding import Slide, finish
from pacproof.theories.calculus.derivative import derivative
from pacproof.theories.elementary.symbols import exp, log


def eliminate(task: Task) -> Iterator[Move]:
    """Where the slope's sign is plain, going to the bound loses little and removes a variable."""
    if len(task.f.free) > 1 and not any("'" in x.name for x in task.f.free):
        for rank, move in _ranked(task)[:3]:
            if rank[0] == 1 and rank[1] == 0:
                yield replace(move, run=partial(move.run, slope_depth=0))  # type: ignore[call-arg]
                return


def to_tight_point(task: Task) -> Iterator[Move]:
    return (move for rank, move in _ranked(task) if rank[0] == 0)


def to_bound(task: Task) -> Iterator[Move]:
    return (move for rank, move in _ranked(task) if rank[0] > 0)


def _ranked(task: Task) -> list[tuple[tuple[int, ...], Move]]:
    def rank() -> list[tuple[tuple[int, ...], Move]]:
        found: list[tuple[tuple[int, ...], Move]] = []
        for x in ordered(task.f.free) if task.is_order else ():
            try:
                found += _for_variable(task, x)
            except Refused:
                continue
        return sorted(found, key=lambda pair: pair[0])[: budgets.SLIDES]

    return task.context.memo(("slides", task.claim), rank)


def _for_variable(task: Task, x: Term) -> list[tuple[tuple[int, ...], Move]]:
    context = task.context
    derivative(task.f, x)  # refuses at once if x stands in a floor or a sum
    found: list[tuple[tuple[int, ...], Move]] = []
    settled = set()
    for divisor in _divisors(task, x):
        g = canonical(task.f / divisor)
        slope = canonical(_slope(g, x))
        effort = sum(a.op is not ops.VAR and x in a.free for a in _hard_atoms(slope, x))
        for target, is_bound in _targets(task, g, slope, x):
            try:
                ranked = _move(task, divisor, g, x, target, is_bound)
            except Refused:
                continue
            if ranked is not None and (target, effort) not in settled:
                settled.add((target, effort))
                tier, size, move = ranked
                found.append(((tier, effort, size), move))
        context.session.tick()
    return found


def _slope(g: Term, x: Term) -> Term:
    t = fresh("real", g)
    return substitute(derivative(substitute(g, {x: t}), t), {t: x})


def _hard_atoms(slope: Term, x: Term) -> list[Term]:
    """The transcendental atoms that do not factor out of a slope."""
    mixed = (base for base, k in normal(slope).factors if base.op is ops.ADD and k > 0)
    return [atom for base in mixed for atom in all_atoms(base) if not is_root(atom)]


def _divisors(task: Task, x: Term) -> list[Term]:
    """Positive terms to divide by, so that differentiating removes a log or an exponential."""
    context = task.context
    groups = grouped(task.f, lambda atom: atom is not x and x in atom.free and not is_root(atom))
    candidates = [c for monomial, c in groups.items() if monomial]
    candidates += [monomial_term(m) for m in groups if m and all(a.op is exp for a, _ in m)]
    candidates += [groups[()]] if () in groups and len(groups) > 1 else []
    divisors = [ONE]
    for candidate in candidates:
        factors = [
            (base, k)
            for base, k in normal(candidate).factors
            if x in base.free and context.signs(base) in ({1}, {-1})
        ]
        divisor = monomial_term(tuple(factors))
        divisors.append(canonical(context.guess(divisor) * divisor))
    return list(dict.fromkeys(divisors))[:4]


def _targets(task: Task, g: Term, slope: Term, x: Term) -> Iterator[tuple[Term, bool]]:
    """Where to move x, and whether that is one of its bounds."""
    bounds = known_facts.bounds(task.context, x)
    yield from ((bound, True) for bound in bounds)
    guesses = [ZERO, ONE, *(y for y in ordered(g.free) if y is not x), *roots(slope, x, False)]
    for atom in all_atoms(g):
        if atom.op in (exp, log) and x in atom.free:
            guesses += roots(atom.args[0] - int(atom.op is log), x, False)
    logs = [atom.args[0] for atom in top_atoms(g) if atom.op is log]
    guesses += [r for i, a in enumerate(logs) for b in logs[:i] for r in roots(a - b, x, False)]
    critical = set(roots(slope, x, False))
    for guess in dict.fromkeys(guesses):
        if guess not in bounds:
            yield guess, guess in critical or not guess.free
    yield from ((end, True) for end in (INF, NEG_INF))


def _move(
    task: Task, divisor: Term, g: Term, x: Term, target: Term, may_be_slack: bool
) -> tuple[int, int, Move] | None:
    """The move with its tier, 0 for a tight point, and the size of what is left to prove."""
    context = task.context
    if is_infinite(target):
        sides = [-1 if target is INF else 1]
    else:
        sides = [side for side in (1, -1) if side in context.signs(x - target)]
    if not sides:
        return None
    slide = Slide(context, g, x, target, sides[0])
    if not context.plausible(slide.result >= 0):
        return None
    tight = context.signs(slide.result) == {0}
    if not tight and not may_be_slack:
        return None
    if len(sides) == 2 and -1 in context.signs((x - target) * _slope(g, x)):
        return None
    if len(sides) == 1 and not slide.plausible():
        return None
    # Sliding back to where the mean value theorem came from is no progress, unless it ends there.
    backward = "'" in x.name and not tight and not target.free <= g.free
    on_edge = not is_infinite(target) and (len(sides) == 2 or 0 in context.signs(x - target))
    apart = on_edge and (slide.is_open or (tight and task.symbol == ">"))

    def run(depth: int, slope_depth: int | None = None) -> Fact:
        rest_depth = 0 if backward else depth
        slope_depth = depth if slope_depth is None else slope_depth
        if len(sides) == 1 and not apart:
            proof = finish(slide, task.symbol, None, slope_depth, rest_depth)
        else:
            context.prove(slide.result >= 0, rest_depth)
            proof = _by_sides(task, slide, sides, apart, slope_depth, rest_depth)
        if divisor is ONE:
            return proof
        facts = context.prove(divisor > 0, 1), context.equal(task.f, divisor * g)
        return context.conclude(task.claim, proof, *facts, opaque=(task.f, g, divisor))

    say = partial(_in_words, task, divisor, slide, sides)
    tier = 0 if tight else 2 if backward or is_infinite(target) else 1
    return tier, canonical(slide.result).size, Move("derivative", run, say=say)


def _in_words(task: Task, divisor: Term, slide: Slide, sides: list[int]) -> Parts:
    x, target = slide.part, slide.target
    words: Parts = ("To show ", task.claim)
    if divisor is not ONE:
        words += (", divide by ", divisor, " and")
    words += (", move " if divisor is ONE else " move ", x, " to ", target)
    subject = "the derivative" if divisor is ONE else "the derivative of the quotient"
    words += (f": {subject}, ", canonical(_slope(slide.f, x)), ", is ")
    if len(sides) == 2:
        words += ("at most 0 below that point and at least 0 above it",)
    else:
        words += (f"at {'least' if sides[0] > 0 else 'most'} 0 on the way",)
    end = ". The limit there is " if slide.is_open else ". The value there is "
    return (*words, end, canonical(slide.result), ".")


def _by_sides(
    task: Task, slide: Slide, sides: list[int], apart: bool, depth: int, rest_depth: int
) -> Fact:
    """Slide from above and from below. With `apart`, the target itself is a case of its own."""
    context, x, target, claim = task.context, slide.part, slide.target, task.of(slide.f)
    proofs = []
    for side in sides:
        case = relation(x, "><"[side < 0] + "=" * (not apart), target)
        part = replace(slide, context=context.assuming(case), side=side)
        proofs.append(discharge(finish(part, task.symbol, None, depth, rest_depth), case))
    if apart:
        proofs.append(context.prove(implies(eq(x, target), claim), rest_depth))
    if len(sides) == 1:
        proofs.append(context.prove(sides[0] * (x - target) >= 0, 1))
    return context.conclude(claim, *proofs, opaque=(slide.f, target))
