"""What a counterexample shows a reader."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from pacproof.kernel import Counterexample
from pacproof.kernel.counterexample import as_constants
from pacproof.logic.binding import substitute
from pacproof.logic.mentions import mentioned, symbol
from pacproof.logic.term import ZERO, Term, num
from pacproof.proofs.model.proof import Step
from pacproof.proofs.model.values import Values
from pacproof.report.wording.indices import plain_names
from pacproof.report.wording.sentences import (
    Abridged,
    Break,
    Equation,
    FormulaText,
    Sentence,
    joined,
    series,
)
from pacproof.report.wording.sides import failure
from pacproof.report.wording.tables import functions_at
from pacproof.syntax.printers.quoting import describe
from pacproof.theories.asymptotics.rules import Family
from pacproof.theories.vectors.symbols import SIZED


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
    rows: dict[tuple[tuple[Term, Term], ...], Term] = {}
    for probability, outcome in point.outcomes:
        if row := tuple(pair for pair in outcome if symbol(pair[0]) in matter):
            rows[row] = rows.get(row, ZERO) + probability
    said: list[Sentence] = [("with probability ", p, ": ", *_values(r)) for r, p in rows.items()]
    if (found := fault(point, step)) and (found.term is not subject or point.term is not None):
        where = (" for ", *_values(found.indices)) if found.indices else ()
        said.append((found.term, " is false" if point.term is None else " has no value", *where))
        if point.term is not None and found.term.op is SIZED:
            said.append(
                ("a dimension is at least 1, so add the hypothesis ", found.term.args[1] >= 1)
            )
    if sides := failure(point).sides:
        left, right = (FormulaText(s) if s.startswith("[") else Abridged(s) for s in sides)
        said.append(("the left side is ", left, ", and the right side is ", right))
    values = Values(point.values, step.arbitrary)
    plain = [as_constants(term, point.model.constants) for term in terms]
    formulas, tables = functions_at(point, values, plain)
    names = (
        x for x in values.names if symbol(x) in matter and ("->" not in x.sort or x in formulas)
    )
    given = _values(map(values.equation, names))
    at = ("at ", *given) if given else ("at these values",) * bool(tables)
    start = joined([at, *((table,) for table in tables)], Break(", "))
    return joined([start, joined(said, Break("; "))], Break("; " if rows else ": "))


def along_family(family: Family, step: Step) -> Sentence:
    exact = Values(family.values, step.arbitrary)
    pairs = map(exact.equation, exact.names)
    values = _values((x, value) for x, value in pairs if describe(x) != describe(value))
    along = ("along ", *values, ", ") if values else ()
    growth = ("as ", family.parameter, " grows through the integers")
    gap = ("no constant multiple of ", family.below, " keeps up with ", family.above)
    return (*along, *growth, Break(", "), *gap)


def _values(pairs: Iterable[tuple[Term, Term]]) -> Sentence:
    return series(Equation(name, value) for name, value in pairs)
