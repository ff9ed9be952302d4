"""Whether hypotheses can be met, and whether an assumed step quietly shrinks its theorem."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from flint import fmpq

from pacproof.kernel import (
    Counterexample,
    Fact,
    Goal,
    Refused,
    confirm,
    conjoin,
    parts,
    specialize,
    suppose,
)
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.counterexample import Model, is_false
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.mentions import linked
from pacproof.logic.term import FALSE, ZERO, Term, conjunction, conjuncts, negation, num, ordered
from pacproof.search import budgets, focus
from pacproof.search.algebra import constant, gap, linear, top_atoms
from pacproof.search.context import Context
from pacproof.search.outcome import Outcome
from pacproof.search.prove.strategies.direct import at_a_glance, entailed
from pacproof.search.refute import models, solver_models
from pacproof.search.refute.finite_models import flatten
from pacproof.search.sampling import draw_points, holds, rational
from pacproof.search.session import Session


def satisfiable(context: Context) -> bool:
    """Look harder for a point than the context's samples do. What is found joins them."""
    flat = flatten(Goal(FALSE, context.conditions, variables=tuple(ordered(context.variables))))
    variables, constraints = frozenset(flat.variables), tuple(flat.constraints)
    points = list(draw_points(variables, constraints, 8) if flat.picked or flat.rows else ())
    facts = [suppose(claim) for claim in flat.constraints]
    for terms in solver_models.models(FALSE, facts, flat.variables, context.session):
        with suppress(Unsure, Undefined):
            points.append(Point({x: Point({}).number(term) for x, term in terms.items()}))
    verdicts = [[holds(point, claim) for claim in flat.constraints] for point in points]
    near = [point for point, row in zip(points, verdicts, strict=True) if False not in row]
    if near and not context.samples:
        context.samples = draw_points(variables, constraints, 24, tuple(near))
    return any(all(row) for row in verdicts)


def vacuous(context: Context, proof: Fact) -> Outcome:
    """The verdict, without the hypotheses that the contradiction does not need."""
    for term in ordered(proof.hypotheses):
        if term in proof.hypotheses:
            rest = ordered(proof.hypotheses - {term})
            proof = Context(context.session, rest).attempt(FALSE) or proof
    return Outcome(
        "vacuous", "contradiction", contradiction=proof, clash=(*ordered(proof.hypotheses),)
    )


def clash(context: Context, goal: Goal, core: Goal, varying: bool) -> Outcome | None:
    """Look for allowed points at which no values of the unspecified quantities would do.

    `core` is the part of `goal` that has to do with its claim, and `context` is the core's.
    """
    assumed = [*(p for p in core.premises if ops.UNSPECIFIED in p.ops), goal.claim]
    if len(assumed) == 1 and _always_possible(goal.claim):
        return None
    constrained = any(ops.UNSPECIFIED in term.ops for term in core.given)
    session, together = context.session, conjunction(*assumed)
    points = [
        {x: num(rational(value)) for x, value in point.values.items()}
        for point in context.assuming(variables=[*core.unknowns, *together.free]).samples
        if all(isinstance(value, fmpq) for value in point.values.values())
        and all(holds(point, c) is not False for c in core.given)
    ]
    # Variables that coincide are seldom drawn, and f(x) > f(y) fails only there.
    level = [dict.fromkeys(points[0], num(k)) for k in (0, 1, 2)] if points else []
    points += [v for v in level if all(holds(Point({}), substitute(c, v)) for c in core.given)]
    points.sort(key=lambda values: sum(value.value.height_bits() for value in values.values()))
    if points and (not goal.conditions or (constrained and _is_inhabited(core, points))):
        with suppress(Refused):
            proof = entailed(context.knowing(suppose(goal.claim)), FALSE)
            return vacuous(context, proof)
    if constrained:
        # What is given of a quantity may leave a block empty, and steps that clash then show it.
        return _gap(context, core, together if _is_inhabited(core, points) else goal.claim, points)
    joint = Goal(together, goal.hypotheses, goal.conditions, (), goal.variables)
    for values in points:
        with suppress(Refused):
            found = _impossible(joint, values, session)
            return Outcome(found.verdict, "counterexample", counterexample=found)
    if varying:
        return None
    # One quantity serves all points: a constant cannot equal every x.
    allowed = [v for v in points if all(holds(Point({}), substitute(c, v)) for c in core.given)]
    for some in (allowed[:5], allowed[::7]):
        with suppress(Refused):
            arithmetic(
                FALSE, [suppose(substitute(together, v)) for v in some], effort=budgets.QUICK
            )
            proof = arithmetic(FALSE, [_assumed_at(goal, together, v, session) for v in some])
            return Outcome("vacuous", "contradiction", contradiction=proof, clash=tuple(assumed))
    return None


def _assumed_at(goal: Goal, part: Term, values: Mapping[Term, Term], session: Session) -> Fact:
    """A part of what `goal` assumes, at a point, once its other hypotheses are met as well."""
    found = confirm(Goal(FALSE, variables=tuple(values)), values)
    whole = models.completed(Goal(FALSE, goal.given, variables=tuple(values)), found, session)
    if whole is None:
        raise Refused("no values were found for the other hypotheses")
    fact = suppose(goal.assumed)
    for x in ordered(conjunction(*goal.given, *goal.premises, goal.claim).free):
        fact = specialize(fact, whole.model.values.get(x, ZERO))
    known = parts(Context(session).use(fact) if goal.given else fact)
    wanted = conjuncts(substitute(part, values))
    return conjoin(*(each for each in known if each.claim in wanted))


def false_at(goal: Goal, model: Model, session: Session) -> Counterexample:
    """That `goal` is refuted at another one's model, whatever its quantities are; or `Refused`."""
    if ops.UNSPECIFIED in goal.claim.ops:
        found = _impossible(goal, model.values, session)
    else:
        found = models.confirmed(goal, model, session)
    if found.verdict != "refuted":
        raise Refused("it is not false there")
    return found


def _impossible(goal: Goal, values: Mapping[Term, Term], session: Session) -> Counterexample:
    at_a_glance(Context(session), negation(substitute(goal.claim, values)))
    proof = Context(session).prove(is_false(goal.claim, values))
    near = confirm(focus.for_refutation(goal), values, proofs=[proof])
    if (found := models.completed(goal, near, session, [proof])) is None:
        raise Refused("no values were found for the other hypotheses")
    return found


def _is_inhabited(goal: Goal, points: list[dict[Term, Term]]) -> bool:
    """Whether its conditions can be met, whatever the quantities are."""
    if not goal.conditions:
        return True
    near = (*linked(goal.hypotheses, goal.conditions), *goal.conditions)
    return any(all(holds(Point({}), substitute(c, values)) for c in near) for values in points)


def _gap(
    context: Context, goal: Goal, assumed: Term, points: list[dict[Term, Term]]
) -> Outcome | None:
    """A point where no values satisfy `assumed`. That it is allowed takes a choice of values."""
    for values in points[:5] + points[5::3]:
        with suppress(Refused):
            arithmetic(negation(substitute(assumed, values)), effort=budgets.QUICK)
            known = [substitute(claim, values) for claim in (*goal.given, *goal.constraints)]
            if satisfiable(Context(context.session, known)):
                at = ", ".join(f"{x!r} = {value!r}" for x, value in values.items())
                advice = "no values of the unspecified quantities satisfy what is assumed"
                return Outcome(
                    "unjustified", "countermodel", advice=f"{at and f'at {at}, '}{advice}"
                )
    return None


def _always_possible(claim: Term) -> bool:
    """A bound on one quantity that may depend on everything in the bound."""
    atoms = [atom for atom in top_atoms(claim) if ops.UNSPECIFIED in atom.ops]
    if claim.op is not ops.REL or len(atoms) != 1 or atoms[0].op is not ops.UNSPECIFIED:
        return False
    line = linear(gap(claim), atoms[0])
    real = atoms[0].value[-1] == "real" or claim.value != "=="
    return real and claim.free <= {*atoms[0].args} and bool(line and constant(line[0]))
