"""Bounds on a probability: from the facts, and from the lemma library, by inclusion of events."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from pacproof.kernel import Fact, parts
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import ONE, ZERO, Term, conjuncts, indicator, num
from pacproof.search.algebra import canonical, constant, gap, linear, top_atoms
from pacproof.search.context import Context
from pacproof.search.explanation import lemma_instance
from pacproof.search.lemmas import index
from pacproof.search.lemmas.applying import applied
from pacproof.search.lemmas.bindings import matches
from pacproof.search.lemmas.library import Lemma
from pacproof.search.prove import axiom_instances
from pacproof.search.prove.offered_bounds import OfferedBound, strongest
from pacproof.theories.probability.rules import expectation
from pacproof.theories.probability.symbols import MEAN


def from_facts(context: Context, atom: Term) -> Iterator[OfferedBound]:
    for fact in context.facts if atom.args[0].op is ops.IND else ():
        yield from _by_inclusion(context, atom, fact.claim, partial(_stated, fact), "")


def _stated(fact: Fact, depth: int) -> Fact:
    return fact


def bounds(context: Context, atom: Term, f: Term) -> Iterator[OfferedBound]:
    (body,) = atom.args
    if body.op is not ops.IND:
        return
    for side, value in ((1, ZERO), (-1, ONE)):
        yield OfferedBound(value, side, partial(_trivial, context, atom, side, value), "")
    library, variables = context.session.library, random_variables(body)
    if library is None or all(variable.value[1] is ops.EVENT for variable in variables):
        return
    law = variables[0].value[1] if len(variables) == 1 else ops.ANY
    bundled = context.session.bundled()
    for lemma in chain(index.on_tails(library.own, law), index.on_tails(bundled, law)):
        for values in matches(lemma, body.args[0], {}):
            if all(context.plausible(substitute(h, values)) for h in lemma.hypotheses):
                for i, claim in enumerate(conjuncts(substitute(lemma.claim, values))):
                    prove = partial(_instance, context, lemma, values, i)
                    yield from _by_inclusion(context, atom, claim, prove, lemma.title)


def _trivial(context: Context, atom: Term, side: int, value: Term, depth: int) -> Fact:
    return strongest(context, atom, side, value, *axiom_instances.defining(atom))


def _instance(context: Context, lemma: Lemma, values: dict[Term, Term], i: int, depth: int) -> Fact:
    mark = len(context.session.trail)
    found = parts(applied(context, lemma, values, depth))[i]
    context.session.remark(mark, partial(lemma_instance, lemma.title, values, found.claim))
    return found


def _by_inclusion(
    context: Context, atom: Term, claim: Term, prove: Callable[[int], Fact], method: str
) -> Iterator[OfferedBound]:
    """`claim` bounds the probability of another event, which may include ours or its complement."""
    if claim.op is not ops.REL or claim.value == "!=" or MEAN not in claim.ops:
        return
    others = [a for a in top_atoms(claim) if a.op is MEAN and a.args[0].op is ops.IND]
    line = linear(gap(claim), others[0]) if len(others) == 1 else None
    slope = constant(line[0]) if line else None
    if line is None or slope is None:
        return
    (other,), bound = others, canonical(-line[1] / line[0])
    if set(random_variables(other.args[0])).isdisjoint(random_variables(atom.args[0])):
        return
    for direction in (1, -1) if claim.value == "==" else (1 if slope > 0 else -1,):
        for sign, value in ((1, bound), (-1, 1 - bound)):
            side = direction * sign
            combination = [
                (num(side), atom.args[0]),
                (num(-direction), indicator(other.args[0].args[0])),
                (num(-side * (sign < 0)), ONE),
            ]
            rule = expectation(combination, ">=")
            inclusion, consequence = rule.claim.args
            seen = context.signs(gap(consequence))
            if -1 not in seen and (seen or context.attempt(inclusion) is not None):
                yield OfferedBound(
                    value, side, partial(_combine, context, atom, side, value, rule, prove), method
                )


def _combine(
    context: Context,
    atom: Term,
    side: int,
    value: Term,
    rule: Fact,
    prove: Callable[[int], Fact],
    depth: int,
) -> Fact:
    return strongest(context, atom, side, value, context.use(rule), prove(depth))
