"""Guesses at a simpler form of a number, and at what the hypotheses bound it by."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pacproof.kernel import Refused
from pacproof.logic import ops
from pacproof.logic.binding import bind, substitute
from pacproof.logic.term import Term
from pacproof.search.algebra import all_atoms, canonical, gap, roots, top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.abstraction.plain import plain_facts
from pacproof.search.prove.stochastic.means import standard
from pacproof.search.prove.stochastic.means.expansion import expanded
from pacproof.search.prove.stochastic.stated.limits import limits
from pacproof.search.prove.stochastic.stated.patterns import guesses, tidy
from pacproof.search.prove.stochastic.stated.sites import Under
from pacproof.search.prove.stochastic.stated.statements import stated_by, statements
from pacproof.search.structure import has_structure
from pacproof.theories.elementary.symbols import absolute, exp
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.symbols import SUM


def plainest(context: Context, term: Term) -> Term:
    """With its means worked out, and its sums taken apart."""
    for _ in range(2):
        equation = expanded(context, term := standard.form(context, term))
        term = term if equation is None else equation.claim.args[1]
    return canonical(term)


def stated_bounds(context: Context, term: Term) -> Iterator[Term]:
    """The likeliest first, and `term` itself last. No direction is checked."""
    plain = plainest(context, term)
    found = list(_stated(context, term, plain))
    if term.op is SUM:
        under, body = Under(context).inside(term)
        inner = stated_bounds(under.context, body)
        found += (bind(SUM, *under.indices, bound, *term.args[1:]) for bound in inner)
    if term.op is MEAN and term.args[0].op is exp:  # as Hoeffding's lemma has it, for a mean of 0
        low, high = limits(context, term.args[0].args[0])
        found += [] if low is None or high is None else [exp(_square(high - low) / 8)]
    yield from dict.fromkeys([*(plainest(context, bound) for bound in found), plain])


def _square(term: Term) -> Term:
    sizes = {atom: atom.args[0] for atom in top_atoms(term) if atom.op is absolute}
    return canonical(substitute(canonical(term), sizes) ** 2)


def _stated(context: Context, term: Term, plain: Term) -> Iterator[Term]:
    heavy = [a for a in top_atoms(plain) if has_structure(a) or a.op is SUM or ops.RANDOM in a.ops]
    others = (each for fact in plain_facts(context) for each in stated_by(fact))
    for statement in [*statements(context, ops.REL), *others] if heavy else ():
        body = statement.body
        if body.op is not ops.REL or body.random or body.value == "!=":
            continue
        for values in guesses(body, statement.holes, term):
            with suppress(Refused):
                claim = statement.at(context, values).claim
                if tidy(term) in map(tidy, claim.args):
                    yield claim.args[tidy(term) is tidy(claim.args[0])]
                    continue
                f = plainest(context, gap(claim))
                for atom in (atom for atom in heavy if atom in all_atoms(f)):
                    yield from (substitute(plain, {atom: v}) for v in roots(f, atom, False)[:1])
