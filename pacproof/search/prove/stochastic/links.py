"""What ties the means of a claim to each other and to the hypotheses, at each level of effort."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product

from pacproof.kernel import Fact, Refused, detach, parts, require, specialize
from pacproof.kernel.normal_form import difference
from pacproof.logic import ops
from pacproof.logic.binding import fresh
from pacproof.logic.signature import ENCLOSING
from pacproof.logic.term import INF, ONE, TRUE, ZERO, Term, conjunction, num, relation
from pacproof.search.algebra import top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.moves import Move
from pacproof.search.prove.stochastic import convexity, lemmas
from pacproof.search.prove.stochastic.abstraction import plain, scalars
from pacproof.search.prove.stochastic.abstraction.stand_ins import is_mean
from pacproof.search.prove.stochastic.means import series, standard
from pacproof.search.prove.stochastic.means.integrability import (
    combined,
    definitions,
    has_mean,
    is_integrable,
)
from pacproof.search.prove.stochastic.stated.limits import limits
from pacproof.search.prove.stochastic.stated.patterns import families, match, tidy
from pacproof.search.prove.stochastic.stated.sites import Under, sites
from pacproof.search.prove.stochastic.stated.statements import Statement, home, statements
from pacproof.search.prove.structured.expansion import result_of
from pacproof.search.prove.structured.quantifiers import inside
from pacproof.search.prove.subjects import for_atom, for_law
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.conditioning.tactics import towers
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.functions.symbols import MAX
from pacproof.theories.independence.rules import same_law
from pacproof.theories.independence.symbols import ALIKE
from pacproof.theories.probability.rules import expectation, linear_mean
from pacproof.theories.probability.symbols import MEAN, mean, surely
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics.linearity import is_finite
from pacproof.theories.vectors.symbols import TWO, compared_vectors

Link = Callable[[Context, Term], Iterable[Fact]]


def from_means(context: Context, claim: Term, level: int, depth: int, *known: Fact) -> Fact:
    """`claim` with its means in standard form, from the hypotheses and links, and any `known`."""
    step = standard.equivalence(context, claim)
    goal = claim if step is None else result_of(step)
    mark = len(context.session.trail)
    if goal.op is ops.REL and difference(goal).is_zero:
        proof = context.conclude(goal)
    else:
        facts = [standard.forward(context, fact) for fact in known]
        proof = plain.prove(context, goal, depth, [*facts, *_gathered(context, claim, goal, level)])
    if step is None:
        return proof
    context.session.methods.append("means")
    context.session.remark(mark, lambda: ("Work out the means. That leaves ", goal, "."))
    return detach(parts(step)[0], proof)


def _gathered(context: Context, claim: Term, goal: Term, level: int) -> Iterator[Fact]:
    own = means_in(context, claim, goal)
    whole = level > 1 or not own or any(under.indices for under, _ in own)
    stated = list(_hypotheses(context, conjunction(claim, goal), level, whole))
    yield from (fact for _, facts in stated for fact in facts)
    yield from _unfinished(context, goal)
    spoken = [c for written, facts in stated for c in (written, *(f.claim for f in facts))]
    found = [(site, _limits) for site in means_in(context, claim, goal, *spoken)] if level else []
    for (under, average), link in found + [(site, _inequalities) for site in own if level > 1]:
        for fact in _linked(under.context, link, average):
            yield under.closed(standard.forward(under.context, fact))
    for under, average in own if level > 1 else ():
        for find in convexity.stated(under.context, claim, average):
            with suppress(Refused):
                yield under.closed(standard.forward(under.context, find()))
    for total in (atom for atom in top_atoms(goal) if atom.op is SUM and atom.args[2] is INF):
        with suppress(Refused):
            yield series.exchanged(context, series.of_bodies(total))[-1]
    bodies = [average.args[0] for under, average in means_in(context, claim) if not under.indices]
    for fact in convexity.squares(context, bodies) if level > 1 else ():
        yield standard.forward(context, fact)


def as_written(context: Context, claim: Term, depth: int) -> Fact:
    """From the hypotheses that have the claim's very means in them, and with `depth` its limits."""
    own = [average for _, average in means_in(context, claim)]
    facts: list[Fact] = []
    for statement in statements(context, ops.REL):
        if not statement.body.random:
            facts += _sharing(context, statement, own)
    require(bool(facts) or not depth, "no hypothesis has its means")
    for under, average in means_in(context, claim) if depth else ():
        facts += map(under.closed, _linked(under.context, _limits, average))
    return plain.prove(context, claim, depth, facts)


def _sharing(context: Context, statement: Statement, averages: list[Term]) -> Iterator[Fact]:
    """An instance, or if that would be for an index of a sum or leave a hole open, the whole."""
    for (_, pattern), average in product(means_in(context, statement.body), averages):
        holes = [hole for hole in statement.holes if hole in pattern.free]
        if (values := match(pattern, holes, average)) is not None:
            with suppress(Refused):
                if len(holes) == len(statement.holes) and average.free <= context.variables:
                    yield statement.at(context, values)
                    continue
            under, fact = statement.inside(home(context))
            yield under.closed(fact)


def means_in(context: Context, *claims: Term) -> list[tuple[Under, Term]]:
    found = (site for claim in claims for site in sites(context, claim, _is_number_mean, _stop))
    return list(dict.fromkeys(found))


def _is_number_mean(term: Term) -> bool:
    return term.op is MEAN


def _stop(term: Term) -> bool:
    return term.op in ENCLOSING


def _unfinished(context: Context, goal: Term) -> Iterator[Fact]:
    """The standard forms of means under a maximum or a quantifier, where none can be put in."""
    for under, average in means_in(context, goal):
        if under.indices and (fact := standard.equation(under.context, average)):
            yield under.closed(fact)


def _hypotheses(
    context: Context, claim: Term, level: int, whole: bool
) -> Iterator[tuple[Term, list[Fact]]]:
    """Each as written and in standard form, for the claim's own members unless they go `whole`.

    From level 2 on, the means of all that is sure are among them.
    """
    known, outer = statements(context), home(context)
    for statement in _near(known, claim) if claim.free | families(claim) else known:
        body = statement.body
        if body.random and level < 2 and not any(op.conditional for op in body.ops):
            continue
        if body.op not in (ops.REL, ops.OR, ops.NOT, ALIKE) or ops.RANDOM not in body.ops:
            continue
        if whole or not statement.holes:
            yield outer.memo(("hypothesis", statement), partial(_in_general, outer, statement))
        else:
            for fact in statement.about(context, claim):
                yield fact.claim, _in_standard_form(context, fact)


def _near(known: list[Statement], claim: Term) -> list[Statement]:
    def marks(term: Term) -> frozenset[object]:
        return families(term) | {x for x in term.free if x.sort != "int" and "'" not in x.name}

    reached, size = marks(claim) or claim.free, -1
    while size < (size := len(reached)):
        reached = reached.union(*(m for s in known if reached & (m := marks(s.body))))
    return [
        statement for statement in known if reached & (marks(statement.body) | statement.body.free)
    ]


def _in_general(context: Context, statement: Statement) -> tuple[Term, list[Fact]]:
    under, fact = statement.inside(context)
    written = TRUE if fact.claim.random else under.closed(fact).claim
    return written, list(map(under.closed, _in_standard_form(under.context, fact)))


def _in_standard_form(context: Context, fact: Fact) -> list[Fact]:
    with suppress(Refused):
        if fact.claim.random:
            fact = averaged(context, fact)
        elif fact.claim.op is ALIKE:  # their declared laws may then agree only at some parameters
            require(all(map(for_law, fact.claim.args)), "one mean stands for all")
            x = fresh("real", fact.claim)
            fact = parts(
                context.use(
                    parts(detach(same_law(fact.claim.args[0], fact.claim.args[1], x, x), fact))[1]
                )
            )[-1]
        found = [standard.forward(context, fact)]
        if fact.claim.value == "==" and any(map(is_mean, fact.claim.args)):
            found.append(fact)  # it may have been put in for itself
        return list(dict.fromkeys([*found, *_unfinished(context, found[0].claim)]))
    return []


def averaged(context: Context, fact: Fact) -> Fact:
    """The mean of a comparison that holds at each outcome."""
    claim = fact.claim
    if claim.op is not ops.REL or claim.value == "!=" or compared_vectors(claim):
        raise Refused("it has no mean")
    rule = expectation([(ONE, claim.args[0]), (-ONE, claim.args[1])], claim.value)
    return combined(context, rule, fact)


def _linked(context: Context, link: Link, average: Term) -> list[Fact]:
    def find() -> list[Fact]:
        found, session = list[Fact](), context.session
        marks = len(session.methods), len(session.trail)
        with suppress(Refused):
            for fact in link(context, average):
                found.append(fact)
        del session.methods[marks[0] :], session.trail[marks[1] :]
        return found

    running: list[Fact] = []
    kept = context.memo(("linked", link, average), lambda: running)
    running += find() if kept is running else []
    return kept


def _limits(context: Context, average: Term) -> Iterator[Fact]:
    (body,) = average.args
    if body.op is ops.IND:
        yield from for_atom(average).defining(average)
        return
    for side, end in zip((1, -1), limits(context, body), strict=True):
        with suppress(Refused):
            symbol = ">" if body.op is exp and end is ZERO else ">="
            if end is not None:
                yield context.use(expectation([(num(side), body), (-side * end, ONE)], symbol))
    low, high = limits(context, body.args[0]) if body.args[1:] == (TWO,) else (None, None)
    if body.op is ops.POW and low is not None and high is not None:  # the square is below its chord
        with suppress(Refused):
            yield context.use(
                expectation([(low + high, body.args[0]), (-low * high, ONE), (-ONE, body)], ">=")
            )
    if body.op is exp and limits(context, body).low is not ZERO:
        yield context.use(expectation([(ONE, body)], ">"))


def _inequalities(context: Context, average: Term) -> Iterator[Fact]:
    for other in definitions(context, average.args[0]):
        with suppress(Refused):
            yield parts(context.use(linear_mean(average.args[0], [(ONE, other)])))[-1]
    for find in convexity.bounds(context, average):
        with suppress(Refused):
            yield find()
    (body,) = average.args
    if body.op is MAX and is_finite(body):
        at = inside(context, body)
        with suppress(Refused):
            each = at.everywhere(averaged(at.context, at.context.prove(body >= at.body)))
            yield from (each, context.use(specialize(each, body.args[1])))
    if body.args and body.args[0].op.conditional and not any(arg.random for arg in body.args[1:]):
        inner, given = body.args[0].args  # Jensen's inequality under the condition
        larger = conditional(body.rebuilt([inner, *body.args[1:]]), given)
        for claim in (body <= larger, body >= larger):
            if fact := context.attempt(claim, 1):
                yield averaged(context, fact)
                break
    yield from towers.by_freezing(context, average)


def by_lemmas(context: Context, claim: Term) -> Iterator[Move]:
    """A lemma about one of the means, which may stand in a sum or a product."""
    step = standard.equivalence(context, claim)
    for under, average in means_in(context, claim, *([result_of(step)] if step else [])):
        for offer in (
            lemmas.offers(under.context, average) if average.args[0].op is not ops.IND else ()
        ):
            yield Move("", partial(_by_lemma, context, claim, under, average, offer))


def _by_lemma(
    context: Context, claim: Term, under: Under, average: Term, offer: lemmas.Offer, depth: int
) -> Fact:
    met = offer.hypotheses(depth)
    offer.announce()
    fact = standard.forward(under.context, offer.fact(met))
    facts = [fact]
    for own in (a for a in top_atoms(fact.claim) if a.op is MEAN and a.args[0].op is MAX):
        # Nothing brings the terms of a maximum into one form.
        if own is not tidy(average):
            facts.append(
                averaged(under.context, under.context.prove(average.args[0] <= own.args[0], 1))
            )
    return from_means(context, claim, 1, depth + 1, *map(under.closed, facts))


def as_scalars(context: Context, claim: Term, depth: int) -> Fact:
    """By the scalar prover, which is told the moments and limits of what it cannot look into."""
    known: list[Fact] = []
    for whole in scalars.wholes(claim)[:3]:
        for body in (whole, whole**2):
            if is_integrable(context, body):
                known += [has_mean(context, body), *standard.equations(context, mean(body))]
        for symbol, end in zip((">=", "<="), limits(context, whole), strict=True):
            bound = TRUE if end is None else surely(relation(whole, symbol, end))
            known += filter(None, [context.attempt(bound)])
    return scalars.prove(context, claim, depth, known)
