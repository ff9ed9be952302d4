"""A term or a claim with all its means in standard form, under sums and products too."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from pacproof.kernel import Fact, Refused, detach, discharge, parts, require
from pacproof.kernel.arithmetic import rewrite
from pacproof.kernel.normal_form import monomial_term, normal
from pacproof.logic import ops
from pacproof.logic.binding import body_at, substitute
from pacproof.logic.mentions import random_variables
from pacproof.logic.signature import ENCLOSING
from pacproof.logic.term import (
    Term,
    conjuncts,
    eq,
    is_integer,
    is_number,
    ne,
    subterms,
)
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.abstraction import plain
from pacproof.search.prove.stochastic.means import derived
from pacproof.search.prove.stochastic.means.expansion import exchanged, expanded, same
from pacproof.search.prove.stochastic.means.steps import Average, at_an_outcome, is_off_diagonal
from pacproof.search.prove.stochastic.stated.patterns import indices_of, match, tidy
from pacproof.search.prove.stochastic.stated.statements import easily, statements
from pacproof.search.prove.structured.quantifiers import Inside, inside
from pacproof.search.prove.structured.scalars import plainly
from pacproof.theories.conditioning.rules import conditional_dot
from pacproof.theories.conditioning.symbols import CONDITIONAL, VECTOR_CONDITIONAL
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.functions.symbols import PROD, product
from pacproof.theories.functions.tactics.folds import product_of_exps, product_split
from pacproof.theories.independence.symbols import INDEPENDENT
from pacproof.theories.independence.tactics import same_laws
from pacproof.theories.probability.rules import vector_mean
from pacproof.theories.probability.symbols import MEAN, VECTOR_MEAN
from pacproof.theories.sums.symbols import SUM, summation
from pacproof.theories.sums.tactics.linearity import is_finite
from pacproof.theories.vectors.symbols import DOT, PLUS, SCALED, VECTOR_SUM, compared_vectors
from pacproof.theories.vectors.tactics.bilinearity import is_power_of_norm

_MEANS = frozenset({MEAN, CONDITIONAL, VECTOR_MEAN, VECTOR_CONDITIONAL})


def _atoms(term: Term) -> Iterator[Term]:
    if _MEANS.isdisjoint(term.ops):
        return
    of_vectors = term.op is DOT or is_power_of_norm(term)
    ranged = term.op in (SUM, PROD) and is_finite(term) and not (term.op is PROD and term.random)
    if is_number(term) and (term.op in _MEANS or ranged or of_vectors):
        yield term
    elif term.op not in ENCLOSING and term.op is not ops.CONVERGES:
        for arg in term.args:
            yield from _atoms(arg)


def equations(context: Context, term: Term) -> list[Fact]:
    """One for each outermost mean in `term`, or sum of means, that is not in standard form."""
    return list(filter(None, (_value(context, atom) for atom in dict.fromkeys(_atoms(term)))))


def equation(context: Context, term: Term) -> Fact | None:
    """That the number `term` is its standard form, or None if it is in that form already."""
    found = equations(context, term)
    if len(found) == 1 and found[0].claim.args[0] is term:
        return found[0]
    return exchanged(context, term, found) if found else None


def form(context: Context, term: Term) -> Term:
    fact = equation(context, term)
    return term if fact is None else fact.claim.args[1]


def equivalence(context: Context, claim: Term) -> Fact | None:
    """Of a claim that is not random and its standard form, as `rewrite` gives it."""
    found = equations(context, claim)
    return rewrite(claim, found) if found else None


def forward(context: Context, fact: Fact) -> Fact:
    with suppress(Refused):
        if step := equivalence(context, fact.claim):
            return detach(parts(step)[-1], fact)
    return fact


def _value(context: Context, atom: Term) -> Fact | None:
    here: dict[Term, Fact | None] = context.memo("standard means", dict)
    if atom not in here:
        here[atom] = None  # its side conditions may speak of it
        session = context.session
        marks = len(session.methods), len(session.trail)
        with suppress(Refused):
            here[atom] = _worked_out(context, atom)
        del session.methods[marks[0] :], session.trail[marks[1] :]
    return here[atom]


def _worked_out(context: Context, atom: Term) -> Fact | None:
    if atom.op in (SUM, PROD):
        step = _of_terms(context, atom)
        rest = step and not atom.random and expanded(context, step.claim.args[1])
        return context.chain(step, rest) if step and rest else step
    step = _of_mean(context, atom) if atom.op in _MEANS else _of_vectors(context, atom)
    rest = step and equation(context, step.claim.args[1])
    return context.chain(step, rest) if step and rest else step


def _of_mean(context: Context, atom: Term) -> Fact | None:
    average = Average(context, *atom.args)
    if any(op.conditional for op in average.body.ops):
        with suppress(Refused):
            if found := [f for f in equations(context, average.body) if f.claim.random]:
                return average.by(exchanged(context, average.body, found))
    if step := average.step():
        return step
    found = equations(context, average.body)
    if fixed := [fact for fact in found if not fact.claim.random]:
        return rewrite(atom, fixed)
    return average.by(exchanged(context, average.body, found)) if found else None


def _of_vectors(context: Context, atom: Term) -> Fact | None:
    """A mean of vectors has a standard form only in an inner product."""
    if step := expanded(context, atom):
        return step
    for average, other in (atom.args, atom.args[::-1]) if atom.op is DOT else ():
        if average.op in _MEANS:
            with suppress(Refused):
                is_later = average.op is VECTOR_MEAN and same_laws.is_later(context, *average.args)
                if is_later or average.args[0].op in (PLUS, SCALED, VECTOR_SUM):
                    return _inside_the_mean(context, average, other)
                return _stated_vector(context, atom, average)
    return None


def _inside_the_mean(context: Context, average: Term, other: Term) -> Fact:
    vector, *given = average.args
    if given:
        fact = at_an_outcome(
            context.use(parts(context.use(conditional_dot(vector, other, *given)))[0])
        )
    else:
        fact = parts(context.use(vector_mean(vector, other)))[-1]
    return context.conclude(eq(*fact.claim.args[::-1]), fact, opaque=fact.claim.args)


def _stated_vector(context: Context, atom: Term, average: Term) -> Fact:
    for statement in (each for each in statements(context) if each.body.value == "=="):
        sides = compared_vectors(statement.body) or ()
        for place, side in enumerate(sides):
            if side.op is average.op and average.op not in sides[1 - place].ops:
                values = match(side, statement.holes, average)
                if values is not None:
                    fact = statement.at(context, values)
                    value = substitute(sides[1 - place], values)
                    new = atom.rebuilt(value if arg is average else arg for arg in atom.args)
                    if atom.random:
                        return context.prove(eq(atom, new), 1)
                    return plain.prove(context, eq(atom, new), 1, [fact])
    raise Refused("it is not stated")


def _of_terms(context: Context, total: Term) -> Fact | None:
    at = inside(context, total)
    if total.op is SUM:
        with suppress(Refused):
            return _off_the_diagonal(context, total, at)
    each = equation(at.context, at.body)
    if each is None and normal(at.body).nonzero - normal(tidy(at.body)).nonzero:
        each = at.context.equal(at.body, tidy(at.body))
    if each is not None:
        whole = derived.with_terms(total, at, each)
        with suppress(Refused):
            if total.op is PROD and (step := _of_factors(context, whole.claim.args[1], at)):
                return context.chain(whole, step)
        return whole
    return _of_factors(context, total, at) if total.op is PROD else None


def _of_factors(context: Context, total: Term, at: Inside) -> Fact | None:
    """Equal factors make a power, and an exponential leaves the product."""
    body = body_at(total, at.index)
    if at.index not in body.free:
        return context.use(derived.as_power(total))
    form = normal(body)
    growth = next((base for base, k in form.factors if base.op is exp and k == 1), None)
    if growth is None or growth is form.term:
        return None
    rest = monomial_term(tuple(f for f in form.factors if f[0] is not growth), form.coefficient)
    one, other = (product(at.index, factor, *total.args[1:]) for factor in (growth, rest))
    split = detach(
        product_split(total, one, other), at.everywhere(same(at.context, body, growth * rest))
    )
    found = [product_of_exps(summation(at.index, growth.args[0], *total.args[1:]))]
    found += filter(None, [_of_factors(context, other, at)])
    return context.chain(split, rewrite(split.claim.args[1], found))


def _off_the_diagonal(context: Context, total: Term, at: Inside) -> Fact:
    """Two members may be independent except where their indices meet. Those terms go apart."""
    stated = statements(context)
    joint = any(each.body.ops & {INDEPENDENT, CONDITIONAL, VECTOR_CONDITIONAL} for each in stated)
    require(joint or any(map(is_off_diagonal, stated)), "nothing is known of the joint law")
    meetings = [k for k in _meetings(at) if not plainly(at.context, ne(at.index, k))]
    require(bool(meetings), "no indices meet")
    inner = at.context.assuming(*(ne(at.index, k) for k in meetings))
    if (each := equation(inner, at.body)) is None:
        raise Refused("nothing is gained")
    rule = derived.except_at(
        total, summation(at.index, each.claim.args[1], *total.args[1:]), meetings
    )
    *needs, others = conjuncts(rule.claim.args[0])
    others_hold = at.everywhere(discharge(each, *(ne(at.index, k) for k in meetings)))
    fact = detach(
        rule, *(easily(context, need) for need in needs), context.conclude(others, others_hold)
    )
    value = fact.claim.args[1]
    found = [f for k in meetings for f in equations(context, body_at(total, k))]
    return context.chain(fact, exchanged(context, value, found)) if found else fact


def _meetings(at: Inside) -> list[Term]:
    found: dict[Term, Term] = {}
    for average in (part for part in subterms(at.body) if part.op in _MEANS):
        members = [x for x in random_variables(average.args[0]) if x.op is ops.RANDOM]
        if average.op.conditional and any(at.index in x.free for x in members):
            # What comes just after all that is conditioned on is the first that is not known.
            bounds = (c for c in subterms(average.args[1]) if c.op is ops.REL and c.args[0].loose)
            ends = (c.args[1] + 1 for c in bounds if c.value == "<=" and not c.args[1].loose)
            found.update({tidy(k): tidy(k) for k in ends if at.index not in k.free})
        for one, other in permutations(members, 2):
            for i, k in zip(indices_of(one), indices_of(other), strict=False):
                if i is at.index and is_integer(k) and not k.loose and at.index not in k.free:
                    found.setdefault(tidy(k), k)
    return list(found.values())
