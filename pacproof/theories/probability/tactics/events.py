"""What ties together the probabilities and means of random variables with no known law."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, permutations, product

from pacproof.kernel import Fact, Refused, parts, suppose
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom
from pacproof.kernel.normal_form import monomial_term, tidy_arguments
from pacproof.kernel.oracles.point import Point, possible_signs
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.mentions import random_variables
from pacproof.logic.signature import NUMBERS
from pacproof.logic.term import (
    ONE,
    Term,
    add,
    conjunction,
    conjuncts,
    indicator,
    mul,
    negation,
    num,
    ordered,
    subterms,
)
from pacproof.search.algebra import ENCLOSED, canonical, comparisons, gap, grouped, roots
from pacproof.search.context import Context
from pacproof.search.prove.offered_bounds import OfferedBound, strongest
from pacproof.search.sampling import value_at
from pacproof.theories.elementary.symbols import absolute, exp, sqrt
from pacproof.theories.probability.rules import expectation, linear_mean
from pacproof.theories.probability.symbols import MEAN, mean, surely
from pacproof.theories.probability.tactics import convexity, generating
from pacproof.theories.probability.tactics.almost_surely import sure_facts
from pacproof.theories.probability.tactics.one_variable import with_variable

_MAX_EVENTS = 4


def relations(context: Context, atoms: Sequence[Term]) -> Iterator[Fact]:
    bodies = [atom.args[0] for atom in atoms if atom.op is MEAN]
    for weight, group in _by_weights(bodies).items():
        with suppress(Refused):
            yield from _by_cells(context, weight, group)
    yield from _from_sure_bounds(context, bodies)
    yield from generating.relations(context, bodies)
    yield from convexity.relations(context, bodies)
    for body, other in permutations(bodies, 2):
        if body.op is ops.IND and other.op in (exp, ops.POW) and _overlap(body, other):
            yield from _markov(context, body, other)
    yield from discriminants(context, bodies)


def discriminants(context: Context, bodies: list[Term]) -> Iterator[Fact]:
    """The instances of the Cauchy-Schwarz inequality among the means of `bodies`."""
    for f, g in combinations([ONE, *bodies], 2):
        for first, second in ((f, g), (g, f)):
            with suppress(Refused):
                yield from _cauchy_schwarz(context, first, second, bodies)


def _overlap(body: Term, other: Term) -> bool:
    return {*random_variables(body)} == {*random_variables(other)}


def _from_sure_bounds(context: Context, bodies: list[Term]) -> Iterator[Fact]:
    """Average what is surely not negative: a stated bound, alone or times another or an event."""
    stated = [fact.claim for fact in sure_facts(context, add(0, *bodies))]
    gaps = [
        gap(c) for claim in stated for c in conjuncts(claim) if c.op is ops.REL and c.value != "!="
    ][:6]
    squares = [
        b for b in bodies if b.op in (ops.POW, absolute, exp) and context.attempt(surely(b >= 0))
    ]
    candidates = [*squares, *gaps, *(a * b for a, b in combinations(gaps, 2))]
    for body in bodies:
        if (
            body.op is ops.IND
            and (event := body.args[0]).op is ops.REL
            and event.value in ("<", "<=")
        ):
            # Where a bound g meets the event's threshold, g*Ind and g*(1 - Ind) become linear.
            for g in gaps:
                for sign, part in ((1, body), (-1, 1 - body)):
                    height = canonical(g + sign * gap(event))
                    candidates += [] if height.random else [height * part - sign * gap(event)]
    for candidate in candidates:
        groups = grouped(candidate, lambda atom: atom.random)
        combination = [(c, monomial_term(monomial)) for monomial, c in groups.items()]
        if all(body is ONE or body in bodies for _, body in combination):
            with suppress(Refused):
                yield context.use(expectation(combination, ">="))


def root_mean_square(context: Context, average: Term) -> Iterator[OfferedBound]:
    (body,) = average.args
    if body.op is absolute:
        square = canonical(body.args[0] ** 2)

        def by_squares(depth: int) -> Fact:
            fact, *_ = _discriminant(context, square, ONE, body)
            root = context.use(axiom("root", mean(square), 2), 1)
            return strongest(context, average, -1, sqrt(mean(square)), fact, root)

        yield OfferedBound(sqrt(mean(square)), -1, by_squares, convexity.JENSEN)


def _markov(context: Context, body: Term, other: Term) -> Iterator[Fact]:
    """Markov's inequality for a transformed variable: its height at the event's threshold."""
    (event,) = body.args
    if event.op is not ops.REL or event.value not in ("<", "<=", ">", ">="):
        return
    x, is_plain = fresh("real", body, other), other.op is ops.POW and other.args[1].op is ops.NUM
    for subject in random_variables(event)[:1]:
        for cut in roots(with_variable(gap(event), subject, x), x, False)[:1]:
            height = tidy_arguments(canonical(with_variable(other, subject, cut)))[0]
            for part in (
                () if height.random else ([(-height, body)], [(height, body), (-height, ONE)])
            ):
                with suppress(Refused):
                    yield context.use(expectation([(ONE, other), *part], ">="), int(not is_plain))
                    return


def _by_cells(context: Context, weight: Term, bodies: dict[Term, Term]) -> Iterator[Fact]:
    """Each body is `weight` on an event. Its mean is a sum over the cells of the Venn diagram."""
    basic: list[Term] = []
    for part in comparisons(*bodies.values()):
        flipped = tidy_arguments(negation(part))[0]
        basic += [part] if part not in basic and flipped not in basic else []
    if len(bodies) < 2 or len(basic) > _MAX_EVENTS:
        return
    cells = [conjunction(*choice) for choice in product(*((e, negation(e)) for e in basic))]
    whole = [(ONE, weight * indicator(cell)) for cell in cells]
    yield context.use(expectation([*whole, (num(-1), weight)], "=="))
    for body, event in bodies.items():
        inside = [(ONE, weight * indicator(c)) for c in cells if _within(c, event)]
        yield parts(context.use(linear_mean(body, inside)))[-1]


def _by_weights(bodies: list[Term]) -> dict[Term, dict[Term, Term]]:
    """The bodies that are a weight times an indicator, each with its event."""
    groups: dict[Term, dict[Term, Term]] = {}
    for body in bodies:
        factors = body.args if body.op is ops.MUL else (body,)
        if len(events := [f.args[0] for f in factors if f.op is ops.IND]) == 1:
            weight = mul(*(f for f in factors if f.op is not ops.IND))
            groups.setdefault(weight, {})[body] = events[0]
    return groups


def _within(cell: Term, event: Term) -> bool:
    try:
        arithmetic(event, [suppose(cell)])
    except Refused:
        return False
    return True


def _cauchy_schwarz(context: Context, ff: Term, gg: Term, bodies: list[Term]) -> Iterator[Fact]:
    """``Mean(h)^2 <= Mean(ff)*Mean(gg)`` where surely ``h^2 <= ff*gg``, from a discriminant."""
    if ff is ONE or ff.op is ops.IND:
        return
    for h in (*bodies, ONE):
        if h in (ff, gg) or h.op is ops.IND:
            continue
        likely = (ff.op is ops.POW and h is not ONE) or _seem_equal(h**2, ff * gg)
        if likely and context.attempt(surely(h**2 <= ff * gg)):
            yield from _discriminant(context, ff, gg, h)


def _seem_equal(left: Term, right: Term) -> bool:
    """At one outcome, with a positive value for each variable, at which all events are taken."""
    difference = left - right
    names = [*random_variables(difference), *ordered(difference.free)]
    values = {x: num(k + 2) for k, x in enumerate(names) if x.sort in NUMBERS}
    values |= {part: ONE for part in subterms(difference, stop=ENCLOSED) if part.op is ops.IND}
    value = value_at(Point({}), substitute(difference, values))
    return value is not None and 0 in possible_signs(value)


def _discriminant(context: Context, ff: Term, gg: Term, h: Term) -> Iterator[Fact]:
    a, b, c = (mean(body) if body.random else body for body in (ff, h, gg))
    weights = [
        (c**2, -2 * b * c, b**2),
        (b**2, -2 * a * b, a**2),
        (ONE, num(2), ONE),
        (ONE, num(-2), ONE),
    ]
    rules = [expectation(list(zip(w, (ff, h, gg), strict=True)), ">=") for w in weights]
    rules += [expectation([(ONE, body)], ">=") for body in (ff, gg)]
    known = [context.use(rule) for rule in rules]
    yield context.conclude(b**2 <= a * c, *known)
    yield from known[-2:]
