"""What ties together the probabilities and means of random variables with no known law."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, product

from pacproof.kernel import Fact, Refused, parts, suppose
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom
from pacproof.kernel.normal_form import monomial_term, tidy_arguments
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.term import ONE, Term, add, conjunction, conjuncts, indicator, negation, num
from pacproof.search.algebra import canonical, comparisons, gap, grouped
from pacproof.search.context import Context
from pacproof.search.prove.offered_bounds import OfferedBound, from_rules, strongest
from pacproof.theories.calculus.derivative import derivative
from pacproof.theories.elementary.symbols import absolute, exp, log, sqrt
from pacproof.theories.probability.rules import expectation, linear_mean
from pacproof.theories.probability.symbols import MEAN, mean, surely
from pacproof.theories.probability.tactics.almost_surely import sure_facts

_MAX_EVENTS = 4


def relations(context: Context, atoms: Sequence[Term]) -> Iterator[Fact]:
    bodies = [atom.args[0] for atom in atoms if atom.op is MEAN]
    with suppress(Refused):
        yield from _by_cells(context, [body for body in bodies if body.op is ops.IND])
    yield from _from_sure_bounds(context, bodies)
    for f, g in combinations([ONE, *bodies], 2):
        for first, second in ((f, g), (g, f)):
            with suppress(Refused):
                yield from _cauchy_schwarz(context, first, second, bodies)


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


def jensen(context: Context, average: Term) -> Iterator[OfferedBound]:
    """A convex or concave function of Y, against its tangent at the mean of Y."""
    (body,) = average.args
    if body.op is absolute:
        square = canonical(body.args[0] ** 2)

        def by_squares(depth: int) -> Fact:
            (fact,) = _discriminant(context, square, ONE, body)
            root = context.use(axiom("root", mean(square), 2), 1)
            return strongest(context, average, -1, sqrt(mean(square)), fact, root)

        yield OfferedBound(sqrt(mean(square)), -1, by_squares, "Jensen's inequality")
    elif body.op in (exp, log) or (body.op is ops.POW and not body.args[1].random):
        y, t = body.args[0], fresh("real", body)
        curve = body.rebuilt([t, *body.args[1:]])
        height, slope = (substitute(f, {t: mean(y)}) for f in (curve, derivative(curve, t)))
        for side, symbol in ((1, ">="), (-1, "<=")):
            rule = expectation([(ONE, body), (-slope, y), (slope * mean(y) - height, ONE)], symbol)
            yield from_rules(context, average, side, height, "Jensen's inequality", rule)


def _by_cells(context: Context, indicators: list[Term]) -> Iterator[Fact]:
    """Each probability is a sum over the cells of the Venn diagram."""
    basic: list[Term] = []
    for part in comparisons(*(body.args[0] for body in indicators)):
        flipped = tidy_arguments(negation(part))[0]
        basic += [part] if part not in basic and flipped not in basic else []
    if len(indicators) < 2 or len(basic) > _MAX_EVENTS:
        return
    cells = [conjunction(*choice) for choice in product(*((e, negation(e)) for e in basic))]
    whole = [(ONE, indicator(cell)) for cell in cells]
    yield context.use(expectation([*whole, (num(-1), ONE)], "=="))
    for body in indicators:
        inside = [(ONE, indicator(c)) for c in cells if _within(c, body.args[0])]
        yield parts(context.use(linear_mean(body, inside)))[-1]


def _within(cell: Term, event: Term) -> bool:
    try:
        arithmetic(event, [suppose(cell)])
    except Refused:
        return False
    return True


def _cauchy_schwarz(context: Context, ff: Term, gg: Term, bodies: list[Term]) -> Iterator[Fact]:
    """``Mean(h)^2 <= Mean(ff)*Mean(gg)`` where surely ``h^2 <= ff*gg``, from a discriminant."""
    if ff.op is not ops.POW:
        return
    for h in bodies:
        if h in (ff, gg) or h.op is ops.IND or not context.attempt(surely(h**2 <= ff * gg)):
            continue
        yield from _discriminant(context, ff, gg, h)


def _discriminant(context: Context, ff: Term, gg: Term, h: Term) -> Iterator[Fact]:
    a, b, c = mean(ff), mean(h), canonical(mean(gg))
    weights = [
        (c**2, -2 * b * c, b**2),
        (b**2, -2 * a * b, a**2),
        (ONE, num(2), ONE),
        (ONE, num(-2), ONE),
    ]
    rules = [expectation(list(zip(w, (ff, h, gg), strict=True)), ">=") for w in weights]
    rules += [expectation([(ONE, body)], ">=") for body in (ff, gg)]
    yield context.conclude(b**2 <= a * c, *(context.use(rule) for rule in rules))
