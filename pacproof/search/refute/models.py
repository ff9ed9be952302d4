"""Models that are put together from parts, so that no hypothesis stands in the way of another.

The part of a goal that bears on its claim is refuted first. Each group of the other hypotheses is
then satisfied by itself, and the kernel confirms the whole.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from pacproof.kernel import Counterexample, Fact, Goal, Refused, confirm, require
from pacproof.kernel.counterexample import Model, as_constants
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.mentions import chosen, mentioned, symbol
from pacproof.logic.term import FALSE, ZERO, Term, conjuncts, is_integer, subterms, variable
from pacproof.search import budgets
from pacproof.search.context import Context
from pacproof.search.focus import components
from pacproof.search.refute.finite_models import (
    flatten,
    is_open_to_spaces,
    needs_a_space,
    unmodelled,
)
from pacproof.search.refute.refuter import Refuter, ties, unevaluated
from pacproof.search.session import Session
from pacproof.search.structure import constant_value, is_structured_condition
from pacproof.theories.probability.symbols import MEAN, SURELY

_WITNESSES: dict[tuple[Term, ...], Model | None] = {}
"""The steps of a theorem share their hypotheses."""


def confirmed(
    goal: Goal,
    model: Model,
    session: Session,
    proofs: Sequence[Fact] = (),
    culprit: Term | None = None,
) -> Counterexample:
    """How `goal` fails at `model`, or `Refused`. A variable that has no value there is 0."""
    values = {x: constant_value(x) for x in goal.unknowns} | dict(model.values)
    claims = [as_constants(claim, model.constants) for claim in (*goal.given, goal.claim)]
    proofs = [
        *proofs,
        *ties(unevaluated(claims, replace(model, values=values)), values, Context(session)),
    ]
    return confirm(
        goal,
        values,
        picks=model.picks,
        outcomes=model.outcomes,
        constants=model.constants,
        apart=model.apart,
        proofs=proofs,
        culprit=culprit,
    )


def completed(
    goal: Goal, found: Counterexample, session: Session, proofs: Sequence[Fact] = ()
) -> Counterexample | None:
    """A counterexample to `goal`, from one to a part of it."""
    if found.goal == goal:
        return found
    model = found.model
    waiting = (c for h in goal.given if h not in found.goal.given for c in conjuncts(h))
    try:
        for group in components(substitute(claim, model.values) for claim in waiting):
            if (part := witness(group, session)) is None:
                return None
            model = _joined(model, part)
        return confirmed(goal, model, session, [*proofs, *found.site.proofs], found.site.culprit)
    except Refused:
        return None


def witness(claims: tuple[Term, ...], session: Session) -> Model | None:
    """A model in which all of `claims` are defined and true."""
    if claims not in _WITNESSES:
        _WITNESSES[claims] = _search(claims, session)
    return _WITNESSES[claims]


def _search(claims: tuple[Term, ...], session: Session) -> Model | None:
    model = None if needs_a_space(*claims) else _of_numbers(claims, session)
    if model is None and is_open_to_spaces(*claims):
        from pacproof.search.refute.stochastic.small_spaces import SmallSpaces

        found = SmallSpaces(Goal(FALSE, claims), session, defined_only=True).any_model()
        return found.model if found else None
    return model


def _of_numbers(claims: tuple[Term, ...], session: Session) -> Model | None:
    if any(map(is_structured_condition, claims)):
        return _of_functions(claims, session)
    with suppress(Refused):
        if chosen(*claims) and (model := _with_constants(claims, session)):
            return model
    with suppress(Refused):
        goal = Goal(FALSE, claims)
        return next(_models(goal, (2, 3) if unmodelled(goal) else (1,), session), None)
    return None


def _of_functions(claims: tuple[Term, ...], session: Session) -> Model | None:
    from pacproof.search.refute.structured.small_cases import SmallCases
    from pacproof.search.refute.structured.templates import moving_places

    cases = SmallCases(Goal(FALSE, claims), session, defined_only=True)
    found = None
    with suppress(Refused):
        found = cases.confirmed(_with_constant_functions(claims, session))
    if all(f.sort.count("->") <= budgets.ARGUMENTS_UNROLLED for f in moving_places(claims)):
        found = found or cases.any_model()
    return found.model if found else None


def _with_constant_functions(claims: tuple[Term, ...], session: Session) -> Model:
    """A guess, which is still to be confirmed."""
    from pacproof.search.refute.structured.constants import letters_for, levelled

    letters = letters_for(claims)
    numbers = tuple(c for claim in claims for c in conjuncts(levelled(claim, letters)))
    require(not any(map(is_structured_condition, numbers)) and not chosen(*numbers), "not numbers")
    found = Refuter(flatten(Goal(FALSE, numbers)), session, defined_only=True).solve()
    if found is None:
        raise Refused("no constants were found")
    levels = {name: found.model.values.get(x, ZERO) for name, x in letters.items()}
    values = {f: constant_value(f, level) for f, level in levels.items() if f.op is ops.VAR}
    constants = {name: level for name, level in levels.items() if name not in values}
    return replace(found.model, values={**found.model.values, **values}, constants=constants)


def _models(goal: Goal, sizes: Sequence[int], session: Session) -> Iterator[Model]:
    for size in sizes:
        refuter = Refuter(flatten(goal, size), session, defined_only=True)
        found = (
            refuter.hunt(budgets.FOR_WITNESS)
            or refuter.solve()
            or refuter.hunt(budgets.FOR_RARE_WITNESS)
        )
        if found is not None:
            yield found.model


def _with_constants(claims: tuple[Term, ...], session: Session) -> Model | None:
    """Take each quantity, and each arbitrary random variable, to be one number.

    That number may be irrational, and it serves a whole family, as a table of values cannot.
    """
    names = {
        symbol(part): part
        for part in subterms(*claims)
        if part.op is ops.UNSPECIFIED or (part.op is ops.RANDOM and part.value[1] is ops.ANY)
    }
    letters = {
        name: variable(f"constant#{number}", "int" if is_integer(name) else "real")
        for number, name in enumerate(names.values())
    }
    goal = Goal(FALSE, tuple(_plain(as_constants(claim, letters)) for claim in claims))
    found = next(_models(goal, (2,) if unmodelled(goal) else (1,), session), None)
    if found is None:
        return None
    values = {x: value for x, value in found.values.items() if x not in letters.values()}
    constants = {name: found.values.get(x, ZERO) for name, x in letters.items()}
    return replace(found, values=values, constants=constants)


def _plain(term: Term) -> Term:
    """Without the means of what is not random, through which the sampler cannot solve."""
    if term.op is ops.CONVERGES and term.args[0].op is MEAN and not term.args[0].args[0].random:
        return _plain(term.args[0]) >= _plain(term.args[0])
    if term.op in (MEAN, SURELY) and not term.args[0].random:
        return _plain(term.args[0])
    return term.rebuilt(map(_plain, term.args)) if term.args else term


def _joined(first: Model, second: Model) -> Model:
    """Their sample spaces are made independent."""
    if not _names(first).isdisjoint(_names(second)):
        raise Refused("both choose one quantity")
    outcomes = [(p * q, {**a, **b}) for p, a in first.outcomes for q, b in second.outcomes]
    return Model(
        {**first.values, **second.values},
        {**first.picks, **second.picks},
        tuple(outcomes) or first.outcomes or second.outcomes,
        {**first.constants, **second.constants},
        first.apart or second.apart,
    )


def _names(model: Model) -> frozenset[object]:
    randoms: Mapping[Term, object] = model.outcomes[0][1] if model.outcomes else {}
    return mentioned(*model.picks, *randoms, *model.constants.values()) | frozenset(
        map(symbol, model.constants)
    )
