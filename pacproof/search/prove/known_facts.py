"""The facts of a context in the forms that the strategies need."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import product

from pacproof.kernel import Fact, Refused, parts, specialize
from pacproof.kernel.integers import floor
from pacproof.kernel.normal_form import tidy_arguments
from pacproof.logic import ops
from pacproof.logic.binding import opened
from pacproof.logic.term import Term, is_integer, ordered, relation, subterms
from pacproof.search import budgets
from pacproof.search.algebra import all_atoms, canonical, constant, gap, roots
from pacproof.search.context import Context
from pacproof.search.prove.subjects import for_atom
from pacproof.theories.counting.symbols import binomial, factorial
from pacproof.theories.elementary.symbols import ceil, exp, log
from pacproof.theories.sums.symbols import SUM


def usable(context: Context, claim: Term, standard: bool = False) -> list[Fact]:
    """The facts without quantifiers: those given, instances, and if asked their standard forms."""
    facts = [fact for fact in context.facts if fact.claim.op is not ops.FORALL]
    facts += general_instances(context, claim)
    kinds = {for_atom(atom).family for atom in all_atoms(claim)} - {""}
    if standard and (kinds or claim.op is ops.FALSE):
        for fact in list(facts):
            if fact.claim.op is ops.REL and not fact.claim.random:
                own = {for_atom(atom).family for atom in all_atoms(fact.claim)} - {""}
                if (
                    own
                    and (claim.op is ops.FALSE or own & kinds)
                    and own - kinds <= {"exp", "count"}
                ):
                    facts += _standard_forms(context, fact)
    return facts


def tidied(context: Context, fact: Fact) -> Fact:
    """The fact with its comparisons in normal form, where that is easily shown."""
    try:
        return context.conclude(tidy_arguments(fact.claim)[0], fact)
    except Refused:
        return fact


def _standard_forms(context: Context, fact: Fact) -> list[Fact]:
    """A comparison after `simplify`, and with logarithms taken."""
    while context.parent and any(known.claim is fact.claim for known in context.parent.facts):
        context = context.parent
    done: list[Fact] = []
    # Simplifying needs signs, which ask for such forms again, and get those that there are so far.
    if context.session.is_standardising:
        return context.noted(("standard", fact.claim)) or []
    kept = context.memo(("standard", fact.claim), lambda: done)
    if kept is done:
        context.session.is_standardising = True
        try:
            with suppress(Refused):
                for form in _standard(context, fact):
                    done.append(form)
        finally:
            context.session.is_standardising = False
    return kept


def _standard(context: Context, fact: Fact) -> Iterator[Fact]:
    from pacproof.search.prove.simplify import simplified
    from pacproof.search.prove.strategies.logarithms import compared_logs, sides

    f = gap(fact.claim)
    symbol = {"<": ">", "<=": ">="}.get(fact.claim.value, fact.claim.value)
    for _ in range(2):
        equation = simplified(context, f)
        if equation is not None:
            g = equation.claim.args[1]
            weak = context.conclude(relation(f, symbol, 0), fact, opaque=fact.claim.args)
            f, fact = g, context.conclude(relation(g, symbol, 0), weak, equation, opaque=(f, g))
            yield fact
        found = sides(context, f)
        if found is None:
            return
        a, b = found
        weak = context.conclude(relation(f, symbol, 0), fact, opaque=fact.claim.args)
        claim, hidden = relation(log(a) - log(b), symbol, 0), (f, a, b, log(a), log(b))
        fact = context.conclude(claim, weak, *compared_logs(context, f, a, b, 0), opaque=hidden)
        f = log(a) - log(b)


def general_instances(context: Context, claim: Term) -> Iterator[Fact]:
    """Instances of the general facts that speak of one of the claim's opaque atoms."""
    general = [fact for fact in context.facts if fact.claim.op is ops.FORALL]
    if not general:
        return
    yield from context.memo(("instances", claim), partial(_instances, general, claim))


def _instances(general: list[Fact], claim: Term) -> list[Fact]:
    wanted = {atom for atom in all_atoms(claim) if atom.op is not ops.VAR}
    holders = [p for atom in ordered(wanted) for p in subterms(atom) if p.op in _ARGUMENTS]
    values = [arg for holder in holders for arg in holder.args if not arg.is_proposition]
    values = [
        v for v in dict.fromkeys([*values, *ordered(claim.free)]) if not v.loose and not v.random
    ]
    values = [value for value in values if ops.INF not in value.ops]
    found = []
    for fact in general:
        depth, body = 0, fact.claim
        while body.op is ops.FORALL:
            depth, body = depth + 1, body.args[0]
        tried = values[: (12, 8, 5, 3)[min(depth, 4) - 1]]
        tried += [v for v in dict.fromkeys(_shifted(fact.claim, wanted)) if v not in tried]
        for choice in product(tried, repeat=depth):
            try:
                instance = fact
                for value in choice:
                    instance = specialize(instance, value)
                if not wanted.isdisjoint(all_atoms(instance.claim)):
                    found += parts(instance)
            except Refused:
                continue
    return found[: budgets.GENERAL_INSTANCES]


def _shifted(general: Term, wanted: set[Term]) -> Iterator[Term]:
    """The k at which a quantity such as ``f(k + 1)`` in a general fact is one that is wanted."""
    if general.args[0].op is ops.FORALL:
        return
    k, body = opened(general, wanted)
    ours = [part for part in subterms(*ordered(wanted)) if part.op in (ops.UNSPECIFIED, ops.RANDOM)]
    for theirs in subterms(body):
        for our in (part for part in ours if (part.op, part.value) == (theirs.op, theirs.value)):
            for pattern, value in zip(theirs.args, our.args, strict=True):
                if pattern is not k and k in pattern.free and not (pattern.loose or value.loose):
                    yield from (
                        root for root in roots(pattern - value, k, False) if not root.random
                    )


_ARGUMENTS = frozenset({ops.UNSPECIFIED, ops.RANDOM, SUM, factorial, binomial, log, exp})


def bounds(context: Context, x: Term) -> list[Term]:
    """The terms that the facts compare `x` with, and those that these are compared with."""
    return context.memo(("bounds", x), lambda: _bounds(context, x))


def _bounds(context: Context, x: Term) -> list[Term]:
    found = _direct_bounds(context, x)
    for bound in found:  # grows while it is read
        if bound.op is ops.VAR and len(found) < 8:
            found += [
                b for b in _direct_bounds(context, bound) if x not in b.free and b not in found
            ]
    return [bound for bound in found if not {-1, 1} <= context.signs(x - bound)]


def _direct_bounds(context: Context, x: Term) -> list[Term]:
    found: list[Term] = []
    for fact in context.facts:
        claim = fact.claim
        if claim.op is not ops.REL or x not in claim.free or claim.value == "!=" or claim.random:
            continue
        for root in roots(gap(claim), x, False):
            if is_integer(x) and (constant(root) is not None or is_integer(root)):
                root = _rounded_in(context, x, root, claim.value in ("<", ">"))
            found += [root] if context.signs(root) else []
    return list(dict.fromkeys(reversed(found)))


def _rounded_in(context: Context, x: Term, root: Term, strict: bool) -> Term:
    if -1 in context.signs(x - root):
        return canonical(ceil(root) - 1 if strict else floor(root))
    return canonical(floor(root) + 1 if strict else ceil(root))
