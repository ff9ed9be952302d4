"""What a counterexample shows a reader."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pacproof.kernel import Counterexample
from pacproof.kernel.counterexample import as_constants
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.mentions import mentioned, symbol
from pacproof.logic.term import ZERO, Term, num, subterms
from pacproof.proofs.model.proof import Step
from pacproof.proofs.model.values import Values
from pacproof.report.wording.indices import plain_names
from pacproof.report.wording.outcomes import failing_outcome, joint_law
from pacproof.report.wording.sentences import (
    Break,
    Equation,
    Sentence,
    joined,
    series,
)
from pacproof.report.wording.sides import failure, sides_said
from pacproof.report.wording.tables import functions_at
from pacproof.syntax.printers.quoting import describe
from pacproof.theories.asymptotics.rules import Family
from pacproof.theories.probability.symbols import MEAN, SURELY
from pacproof.theories.vectors.symbols import SIZED

_MOST_LINES = 4


class Fault(NamedTuple):
    """The term that has no value, or else the comparison that is false, in plain names."""

    term: Term
    indices: list[tuple[Term, Term]]
    """Those that are free in it, with their values."""


def fault(point: Counterexample, step: Step) -> Fault | None:
    found = failure(point)
    term = found.failed if point.term is None else point.term
    if term is None:
        return None
    names = plain_names([*(index for index, _ in found.indices), term], step, own=True)
    return Fault(substitute(term, names), [(names[i], num(value)) for i, value in found.indices])


def at_point(point: Counterexample, subject: Term, step: Step) -> Sentence:
    """Without the variables that play no part. That `subject` is false goes without saying."""
    goal = point.goal if point.ill_posed is None else replace(point.goal, claim=point.ill_posed)
    terms = (goal.claim, *goal.bearing, *goal.constraints * (point.verdict != "refuted"))
    matter = mentioned(*terms)
    is_table = _is_tabulated(point, terms)
    law = joint_law(point, matter) if is_table else _outcome_by_outcome(point, matter)
    said = [failing_outcome(point)] if is_table else []
    if (found := fault(point, step)) and (found.term is not subject or point.term is not None):
        where = (" for ", *_values(found.indices)) if found.indices else ()
        said.append((found.term, " is false" if point.term is None else " has no value", *where))
        if point.term is not None and found.term.op is SIZED:
            said.append(
                ("a dimension is at least 1, so add the hypothesis ", found.term.args[1] >= 1)
            )
    if sides := failure(point).sides:
        said.append(sides_said(sides))
    values = Values(point.values, step.arbitrary)
    plain = [as_constants(term, point.model.constants) for term in terms]
    formulas, tables = functions_at(point, values, plain)
    names = (
        x for x in values.names if symbol(x) in matter and ("->" not in x.sort or x in formulas)
    )
    given = _values(map(values.equation, names))
    at = ("at ", *given) if given else ("at these values",) * bool(tables)
    start = joined([at, *((table,) for table in tables)], Break(", "))
    return joined([start, joined([*law, *said], Break("; "))], Break("; " if law else ": "))


def _is_tabulated(point: Counterexample, terms: Sequence[Term]) -> bool:
    """A few plain random numbers read well enough as a line for each outcome."""
    if point.model.apart or any(value.random for value in point.model.constants.values()):
        return True
    joint = (op for term in terms for op in term.ops if op.averages or op.conditional)
    members = (x for x in subterms(*terms) if x.law)
    plain = not any(x.loose or x.sort == "vector" or x.law is ops.ANY_INTEGER for x in members)
    return not (plain and {*joint} <= {MEAN, SURELY} and len(point.outcomes) <= _MOST_LINES)


def _outcome_by_outcome(point: Counterexample, matter: Collection[Hashable]) -> list[Sentence]:
    rows: dict[tuple[tuple[Term, Term], ...], Term] = {}
    for probability, outcome in point.outcomes:
        if row := tuple(pair for pair in outcome if symbol(pair[0]) in matter):
            rows[row] = rows.get(row, ZERO) + probability
    return [("with probability ", p, ": ", *_values(row)) for row, p in rows.items()]


def along_family(family: Family, step: Step) -> Sentence:
    exact = Values(family.values, step.arbitrary)
    matter = mentioned(step.claim)
    pairs = (exact.equation(x) for x in exact.names if symbol(x) in matter)
    values = _values((x, value) for x, value in pairs if describe(x) != describe(value))
    along = ("along ", *values, ", ") if values else ()
    growth = ("as ", family.parameter, " grows through the integers")
    gap = ("no constant multiple of ", family.below, " keeps up with ", family.above)
    return (*along, *growth, Break(", "), *gap)


def _values(pairs: Iterable[tuple[Term, Term]]) -> Sentence:
    return series(Equation(name, value) for name, value in pairs)
