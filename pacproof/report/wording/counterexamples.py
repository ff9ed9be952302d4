"""What a counterexample shows a reader."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from pacproof.kernel import Counterexample
from pacproof.logic.mentions import mentioned, symbol
from pacproof.logic.term import ZERO, Term
from pacproof.report.wording.sentences import Abridged, Break, Equation, Sentence, joined, series
from pacproof.report.wording.sides import failure
from pacproof.syntax.printers.quoting import describe
from pacproof.theories.asymptotics.rules import Family


def at_point(point: Counterexample, subject: Term) -> Sentence:
    """Without the variables that play no part. That `subject` is false goes without saying."""
    goal = point.goal if point.ill_posed is None else replace(point.goal, claim=point.ill_posed)
    matter = mentioned(goal.claim, *goal.bearing, *goal.constraints * (point.verdict != "refuted"))
    rows: dict[tuple[tuple[Term, Term], ...], Term] = {}
    for probability, outcome in point.outcomes:
        if row := tuple(pair for pair in outcome if symbol(pair[0]) in matter):
            rows[row] = rows.get(row, ZERO) + probability
    said: list[Sentence] = [("with probability ", p, ": ", *_values(r)) for r, p in rows.items()]
    comparison, sides = failure(point)
    if point.term is not None:
        said.append((point.term, " has no value"))
    if comparison is not None and comparison is not subject:
        said.append((comparison, " is false"))
    if sides:
        left, right = map(Abridged, sides)
        said.append(("the left side is ", left, ", and the right side is ", right))
    values = _values(pair for pair in point.values if symbol(pair[0]) in matter)
    at = ("at ", *values) if values else ()
    return joined([at, joined(said, Break("; "))], Break("; " if rows else ": "))


def along_family(family: Family) -> Sentence:
    values = _values((x, value) for x, value in family.values if x.name != describe(value))
    along = ("along ", *values, ", ") if values else ()
    growth = ("as ", family.parameter, " grows through the integers")
    gap = ("no constant multiple of ", family.below, " keeps up with ", family.above)
    return (*along, *growth, Break(", "), *gap)


def _values(pairs: Iterable[tuple[Term, Term]]) -> Sentence:
    return series(Equation(name, value) for name, value in pairs)
