"""The search for one small edit after which a link is proved."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pacproof.kernel import Counterexample, Refused
from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.term import Term, conjuncts, eq
from pacproof.syntax.errors import FormulaError
from pacproof.tex.judging.edits import Edit, edits
from pacproof.tex.judging.relevance import Relevance
from pacproof.tex.judging.trial import Attempt, Trial
from pacproof.tex.posing.known import claims_of
from pacproof.tex.terms.reader import Read

_MOST_TRIED, _MOST_STRANGE = 10, 3
_PER_ATTEMPT = 0.3


class Repair(NamedTuple):
    edit: Edit
    is_tight: bool
    """The link is the repaired one with a slip in it, and not a sharper bound than that."""


def repair(trial: Trial, read: Read, relevance: Relevance, refuted: Attempt) -> Repair | None:
    """A tight one if there is any. The edit must be true at the point that `refuted` has."""
    points = [refuted.outcome.counterexample] if refuted.outcome.counterexample else []
    loose, tried = None, 0
    for edit, edited, own in _candidates(trial, read, relevance):
        if trial.time_left <= 0 or tried >= _MOST_TRIED:
            break
        found = trial.pose(edited, refuted.plan)
        if found is None or any(_is_false(found.goal.claim, point) for point in points):
            continue
        tried += 1
        outcome = trial.decide(found, _PER_ATTEMPT)
        if outcome.counterexample and not (edit.kind == "letter" or refuted.plan.coarse):
            points.append(outcome.counterexample)
            continue
        attempt = Attempt(refuted.plan, found, outcome)
        proof = attempt if outcome.record else trial.proof(edited, own.plans(), _PER_ATTEMPT)
        if proof and trial.is_honest(proof, is_repair=True):
            if _is_tight(trial, edit, read, proof):
                return Repair(edit, True)
            loose = loose or Repair(edit, False)
            tried += 3
    return loose


def _candidates(trial: Trial, read: Read, relevance: Relevance) -> Iterator[tuple[Edit, Read, Relevance]]:
    """Those that leave no quantity on one side of which nothing is said."""
    question, strange = trial.question, relevance.strange()
    if len(strange) > _MOST_STRANGE:
        return
    for edit in edits(question.left, question.relation, question.right, relevance.letters_in(strange)):
        if trial.time_left <= 0:
            return
        edited = replace(question, left=edit.left, relation=edit.relation, right=edit.right)
        try:
            [other] = claims_of(edited)
        except (FormulaError, ValueError):
            continue
        own = Relevance(edited, other.syntax, trial.known)
        if other.syntax != read.syntax and other.syntax.args[0] != other.syntax.args[-1]:
            if not own.strange() and not other.doubts - read.doubts:
                yield edit, other, own


def _is_false(claim: Term, point: Counterexample) -> bool:
    if claim.free <= point.model.values.keys():
        with suppress(Refused, KeyError):
            return point.site.status(claim) is not True
    return False


def _is_tight(trial: Trial, edit: Edit, read: Read, proof: Attempt) -> bool:
    """Whether the repaired link cannot be moved a little way back towards the one that is written."""
    goal = proof.posed.goal
    if trial.question.relation == "==" or edit.kind == "direction":
        return edit.kind != "omission" and (edit.kind == "direction") != (trial.question.relation == "==")
    written = trial.pose(read, proof.plan)
    if written is None or {goal.claim.op, written.goal.claim.op} != {ops.REL} or edit.kind == "omission":
        return False
    if goal.claim.args[0].sort == "vector":
        return False
    if edit.kind == "letter":  # unless it undoes the bounding of one letter by another
        return not trial.holds(eq(*goal.claim.args), goal.given)
    repaired, original = (claim.args[1] - claim.args[0] for claim in (goal.claim, written.goal.claim))
    between = 9 * repaired + original
    claim = between >= 0 if goal.claim.value[0] == "<" else between <= 0
    return trial.fails(claim, (*goal.given, *conjuncts(domain(written.goal.claim))))
