"""Taking a structured claim apart by its logic, and the order in which a comparison is tried."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from pacproof.kernel import (
    Fact,
    Refused,
    conjoin,
    detach,
    discharge,
    generalize,
    parts,
    require,
    specialize,
    suppose,
)
from pacproof.kernel.arithmetic import arithmetic, rewrite
from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic.binding import body_at, opened, substitute
from pacproof.logic.domain import between, span
from pacproof.logic.signature import accepts
from pacproof.logic.term import (
    FALSE,
    ZERO,
    Term,
    conjunction,
    disjunction,
    eq,
    implies,
    is_integer,
    negation,
    subterms,
)
from pacproof.search import budgets
from pacproof.search.algebra import (
    canonical,
    constant,
    pushed_negation,
)
from pacproof.search.context import Context
from pacproof.search.prove.moves import Move, first_to_work
from pacproof.search.prove.structured import instances, lemmas, recursion, splits, termwise
from pacproof.search.prove.structured.clauses import clauses
from pacproof.search.prove.structured.examples import is_plausible
from pacproof.search.prove.structured.ground import Ground
from pacproof.search.prove.structured.quantifiers import (
    by_logic,
    denial,
    is_existence,
    new_variable,
    with_witness,
)
from pacproof.search.prove.structured.scalars import at_first_sight, from_numbers
from pacproof.search.structure import has_structure, is_structured
from pacproof.theories.functions.symbols import SUP
from pacproof.theories.functions.tactics import peaks, suprema
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics.linearity import WRITTEN_OUT
from pacproof.theories.vectors.symbols import compared_vectors
from pacproof.theories.vectors.tactics.bilinearity import equal_vectors


def prove(context: Context, claim: Term, depth: int) -> Fact:
    if not is_structured(claim) and claim is not FALSE and ops.RANDOM not in claim.ops:
        with suppress(Refused):
            return from_numbers(context, claim, max(depth, "aside" in context.within))
    match claim.op:
        case ops.TRUE | ops.AND:
            return conjoin(*(context.prove(part, depth) for part in claim.args))
        case ops.IMPLIES:
            condition, rest = claim.args
            return discharge(context.assuming(condition).prove(rest, depth), condition)
        case ops.FORALL:
            return _general(context, claim, depth)
        case ops.ISINT:
            return context.prove(eq(claim.args[0], floor(claim.args[0])), depth)
        case ops.NOT if (pushed := pushed_negation(claim.args[0])) is not None:
            return by_logic(context, claim, context.prove(pushed, depth))
        case ops.NOT if is_existence(claim):
            return _existence(context, claim, depth)
        case ops.NOT if claim.args[0].op is ops.CONVERGES and claim.args[0].args[0].op is SUP:
            return _by_contradiction(context, claim, depth)
        case ops.CONVERGES if claim.args[0].op is SUP:
            return suprema.exists(context, claim.args[0], depth)
        case ops.OR:
            return _disjunction(context, claim, depth)
        case ops.REL if claim.value == "==" and (sides := compared_vectors(claim)):
            with suppress(Refused):
                return equal_vectors(context, *sides, lambda c: context.prove(c, depth))
    return _by_moves(context, claim, depth)


def _general(context: Context, claim: Term, depth: int) -> Fact:
    x = new_variable(context, claim.value, claim, stem="i" if claim.value == "int" else "t")
    context, body = context.assuming(variables=[x]), body_at(claim, x)
    lower, upper = span(claim) or (ZERO, ZERO)
    count = constant(upper - lower + 1) if span(claim) else None
    if count is None or count > WRITTEN_OUT or not is_integer(lower + upper):
        return generalize(context.prove(body, depth), x)
    cases = []
    for k in (canonical(lower + step) for step in range(int(count.p))):
        there = context.prove(substitute(body, {x: k}), depth)
        same = parts(rewrite(body, [suppose(eq(x, k))]))[0]
        cases.append(discharge(detach(same, there), eq(x, k)))
    places = disjunction(*(case.claim.args[0] for case in cases))
    cover = arithmetic(implies(between(lower, x, upper), places), engine="integers")
    return generalize(by_logic(context, body, cover, *cases), x)


def _existence(context: Context, claim: Term, depth: int) -> Fact:
    general = suppose(claim.args[0])
    found = clauses(general, True)
    guesses = [*_stated_witnesses(context, claim), *context.session.shared.get("witnesses", ())]
    if found and found[0].holes and not has_structure(claim):
        guesses += instances.guesses(Ground(context, FALSE), found[0], found[0].holes[0], {})
    for value in guesses:
        if accepts(general.claim.value, value.sort):
            instance = specialize(general, value)
            if proof := context.attempt(denial(instance.claim), min(depth, 1)):
                absurd = by_logic(context, FALSE, instance, proof)
                return by_logic(context, claim, discharge(absurd, general.claim))
    return _by_contradiction(context, claim, depth)


def _stated_witnesses(context: Context, claim: Term) -> Iterator[Term]:
    """The terms of which a fact says just what is to hold of something."""
    x, body = opened(claim.args[0], context.variables)
    wanted = denial(body)
    for fact in (fact for fact in context.facts if fact.claim.op is wanted.op):
        pairs = [(wanted, fact.claim)]
        while pairs and pairs[0][0] is not x:
            inner = zip(pairs[0][0].args, pairs[0][1].args, strict=False)
            pairs = [pair for pair in inner if x in pair[0].free]
        yield from (value for _, value in pairs[:1] if not value.loose and not value.random)


def _by_contradiction(context: Context, claim: Term, depth: int) -> Fact:
    denied = negation(claim)
    return by_logic(context, claim, discharge(context.assuming(denied).prove(FALSE, depth), denied))


def _disjunction(context: Context, claim: Term, depth: int) -> Fact:
    with suppress(Refused):
        return _as_written(context, claim, depth)
    with suppress(Refused):
        return _ground(context, claim).deepen(0).entails(claim)
    for i in sorted(range(len(claim.args)), key=lambda i: -claim.args[i].size):
        others = conjunction(*(denial(part) for part in claim.args[:i] + claim.args[i + 1 :]))
        if proof := context.attempt(implies(others, claim.args[i]), depth):
            return by_logic(context, claim, proof)
    raise Refused("no case of the disjunction")


def _ground(context: Context, claim: Term) -> Ground:
    return context.memo(
        ("ground", claim), lambda: Ground(context, claim, light="aside" in context.within)
    )


def _by_moves(context: Context, claim: Term, depth: int) -> Fact:
    session = context.session
    if claim is not FALSE and (depth or "examples" in session.shared):
        require(
            depth >= budgets.BEYOND_EXAMPLES or is_plausible(context, claim), "false of an example"
        )
    return first_to_work(context, _moves(_ground(context, claim), depth), depth)


def _moves(ground: Ground, depth: int) -> Iterator[Move]:
    context, claim = ground.context, ground.claim
    yield from splits.on_events(ground)
    if ground.level < 0:
        yield Move("arithmetic", partial(_as_written, context, claim))
    yield from peaks.moves(context, claim)
    yield from _gathering(ground, 0)
    if ground.light:
        return
    plain = context.memo(("termwise", claim), lambda: termwise.Start(ground))
    if plain.is_scalar_enough:
        yield Move("arithmetic", lambda _: plain.searched(depth))
    for existence in ground.existences.values():
        if existence.claim not in context.within:
            yield Move("", partial(with_witness, context, claim, existence), final=True)
    yield from suprema.moves(ground)
    whole = not termwise.is_one_term(ground)
    yield from termwise.moves(plain, min(depth, 1)) if whole else ()
    yield from splits.on_signs(ground)
    yield from splits.squares(plain) if whole else ()
    if depth < 1:
        return
    yield from lemmas.own(plain)
    is_named = whole and _has_a_root_of_a_sum(claim)  # as in Cauchy-Schwarz, which z3 only toils at
    yield from lemmas.bundled(plain) if is_named else ()
    yield from _gathering(ground, 1)
    if ground.level == 1:
        yield Move("arithmetic", partial(ground.searched, claim))
    yield from splits.on_facts(ground)
    yield from splits.positive_terms(plain)
    if whole:
        yield from recursion.moves(ground)
        yield from () if is_named else lemmas.bundled(plain)
    if depth > 1:
        yield from _gathering(ground, 2)
        yield from termwise.moves(plain, depth) if whole else ()
        yield Move("arithmetic", lambda left: ground.searched(claim, left - 1))


def _has_a_root_of_a_sum(claim: Term) -> bool:
    powers = (part for part in subterms(claim) if part.op is ops.POW)
    return any(SUM in power.args[0].ops and not is_integer(power.args[1]) for power in powers)


def _gathering(ground: Ground, level: int) -> Iterator[Move]:
    while ground.advance(level):
        yield Move("arithmetic", lambda _: ground.explained())


def _as_written(context: Context, claim: Term, depth: int) -> Fact:
    return at_first_sight(context, claim, context.facts)
