"""Rewriting atoms into a standard form, under the signs that the context proves.

Logs and roots of products are split, powers become exponentials, and related exponentials,
factorials and sums are expressed through one another, so that identities become polynomial.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from flint import arb

from pacproof.kernel import Fact, Refused
from pacproof.kernel.arithmetic import rewrite
from pacproof.kernel.axioms import indicator_axiom
from pacproof.kernel.enclosure import compute
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.term import Term, eq, is_integer, negation, ordered
from pacproof.search import budgets
from pacproof.search.algebra import (
    all_atoms,
    canonical,
    constant,
    gap,
    linear,
    mentions,
    roots,
    top_atoms,
)
from pacproof.search.context import Context
from pacproof.search.prove.subjects import Rewrite, for_atom, relations
from pacproof.search.sampling import value_at
from pacproof.theories.elementary.symbols import exp, log


def simplified(context: Context, term: Term) -> Fact | None:
    """``term == g`` with g in standard form, or None if `term` is in it already."""
    return context.memo(("simplified", term), partial(_simplified, context, term))


def _simplified(context: Context, term: Term) -> Fact | None:
    steps: list[Fact] = []
    current, seen = term, {term}
    for _ in range(budgets.REWRITES):
        try:
            tidied = canonical(current)
            tidy = [] if tidied is current else [context.equal(current, tidied)]
            equations = _equations(context, tidied)
            if not equations:
                steps += tidy if steps else []
                break
            step = rewrite(tidied, equations)
            if canonical(step.claim.args[1]) in seen:
                break
        except Refused:
            break
        steps += [*tidy, step]
        current = step.claim.args[1]
        seen.add(canonical(current))
    return context.chain(*steps) if steps else None


def _equations(context: Context, term: Term) -> list[Fact]:
    solved = [fact for fact in _solved(context) if fact.claim.args[0] in term.free]
    if solved:
        return solved[:1]
    if root := _root_of_an_equation(context, term):
        return [root]
    atoms = [atom for atom in all_atoms(term) if not atom.random]
    found: list[Fact] = []
    for atom in atoms:
        if not any(mentions(atom, fact.claim.args[0]) for fact in found):
            equation = context.memo(("atom", atom), partial(_atom_equation, context, atom))
            found += [equation] if equation else []
    for relate in relations():
        try:
            found = found or list(relate(context, term, atoms))
        except Refused:
            continue
    return found


def _solved(context: Context) -> list[Fact]:
    """The equations among the facts, each solved for one variable."""

    def solve() -> Iterator[Fact]:
        done: set[Term] = set()
        for fact in context.facts:
            if fact.claim.op is not ops.REL or fact.claim.value != "==" or fact.claim.random:
                continue
            f = gap(fact.claim)
            for x in sorted(top_atoms(f), key=lambda x: (is_integer(x), x not in fact.claim.args)):
                line = linear(f, x) if x.op is ops.VAR and done.isdisjoint(f.free - {x}) else None
                if line and x not in done and constant(line[0]) is not None:
                    value = canonical(-line[1] / line[0])
                    if is_integer(value) or not is_integer(x):
                        yield context.conclude(eq(x, value), fact)
                        done.add(x)
                        break

    return context.memo("solved", lambda: list(solve()))


def _root_of_an_equation(context: Context, term: Term) -> Fact | None:
    """Where an equation of higher degree ties a variable to those inside exp or log, its root."""
    inside = frozenset().union(*(a.free for a in all_atoms(term) if a.op in (exp, log)))
    equations = (f.claim for f in context.facts if f.claim.op is ops.REL and f.claim.value == "==")
    for claim in (e for e in equations if len(e.free) == 2 and e.free <= term.free and inside):
        reals = [x for x in ordered(claim.free) if not is_integer(x)]
        is_polynomial = all(atom.op is ops.VAR for atom in all_atoms(claim))
        for x in sorted(reals, key=lambda x: x in inside) if is_polynomial else ():
            for root in roots(gap(claim), x, False):
                if context.plausible(eq(x, root)) and (found := context.attempt(eq(x, root))):
                    return found
    return None


def _atom_equation(context: Context, atom: Term) -> Fact | None:
    rules: list[Rewrite] = [_exact] if not atom.free else []
    for rule in [*rules, *((_indicator,) if atom.op is ops.IND else for_atom(atom).rewrites)]:
        try:
            if (equation := rule(context, atom)) is not None:
                return context.conclude(eq(atom, equation.claim.args[1]), equation)
        except Refused:
            continue
    return None


def _exact(context: Context, atom: Term) -> Fact | None:
    value = value_at(Point({}), atom)
    return None if value is None or isinstance(value, arb) else compute(eq(atom, value))


def _indicator(context: Context, atom: Term) -> Fact | None:
    (event,) = atom.args
    for claim, value in ((event, 1), (negation(event), 0)):
        if (known := context.attempt(claim)) is not None:
            return context.conclude(eq(atom, value), known, indicator_axiom(event))
    return None
