"""Whether a link that is false at a point is to be called suspect, and what repairs it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pacproof.kernel import Counterexample, Refused
from pacproof.logic.term import Term, negation
from pacproof.syntax.errors import FormulaError
from pacproof.tex.judging.edits import Edit, edits
from pacproof.tex.judging.relevance import Relevance
from pacproof.tex.judging.trial import Attempt, Trial
from pacproof.tex.posing.abstraction import atoms, unbalanced
from pacproof.tex.posing.known import claims_of
from pacproof.tex.posing.question import Said
from pacproof.tex.terms.reader import Read
from pacproof.syntax.tree import Syntax
from pacproof.tex.terms.symbols import stem_in

_REPAIR_SHARE, _PER_EDIT = 1.0, 0.2
_MOST_TRIED = 12


class Suspicion(NamedTuple):
    attempt: Attempt
    repair: Edit | None


def is_open_to_suspicion(trial: Trial, read: Read, written_out: Syntax, spoken: set[Syntax]) -> bool:
    """A link with a symbol on one side, of which nothing is read, holds on grounds outside it."""
    if not trial.question.asserted or "reading" in read.doubts:
        return False
    families = {atom.text for atom in spoken if not atom.args}
    return all(atom in spoken or atom.text in families for atom in unbalanced(written_out))


def suspicion(trial: Trial, read: Read, relevance: Relevance, first: Attempt) -> Suspicion | str:
    """`first` is refuted with all that may be meant. The answer may be why it is not suspect."""
    question = trial.question
    typical = trial.attempt(read, first.plan._replace(guessing=3))
    if typical is None or typical.outcome.verdict == "vacuous":
        typical = trial.attempt(read, first.plan._replace(guessing=2))
    if typical and typical.outcome.verdict == "vacuous":
        typical = first
    is_equation = question.relation == "=="
    if not (typical and typical.outcome.verdict == "refuted"):
        if not (is_equation or question.annotated):
            return "it fails only at values that may not be meant"
        typical = first
    found = typical.posed
    excuses = relevance.excuses(first.plan, found.dropped, found.always)
    if is_equation:  # a range cannot make two different terms equal
        excuses = [said for said in excuses if _may_pin(said)]
    never = not is_equation and trial.holds(negation(found.goal.claim), found.goal.given)
    if excuses and not (never and not any(map(_may_pin, excuses))):
        return f"it is false at some values, unless they are ruled out by {excuses[0].latex}"
    trial.extend(_REPAIR_SHARE)
    mended = _repair(trial, [x.outcome.counterexample for x in (typical, first) if x.outcome.counterexample])
    repair, uses_results = mended or (None, False)
    alone = unbalanced(found.written_out)
    worded = any(question.habits.has(stem_in(x), "worded") for x in alone)
    leaning = any(question.said[n].role == "result" for n in first.plan.given)
    shared = atoms(found.written_out) - alone
    if alone and not shared and len(alone) > 1 and not (is_equation and repair):
        return "it does not follow from what was read"
    if repair and repair.kind != "letter" and not (alone and uses_results and repair.kind == "direction"):
        return Suspicion(typical, repair)
    if found.is_loose or worded or (alone and leaning):
        return "it does not follow from what was read"
    return Suspicion(typical, repair)


def _may_pin(said: Said) -> bool:
    return "=" in said.latex.replace("<=", "").replace(">=", "") or r"\sim" in said.latex or r"\{" in said.latex


def _repair(trial: Trial, points: list[Counterexample]) -> tuple[Edit, bool] | None:
    """The first edit after which the link is proved from what is firm; and if from a result."""
    question, tried = trial.question, 0
    for edit in edits(question.left, question.relation, question.right):
        if trial.time_left <= 0 or tried >= _MOST_TRIED:
            break
        edited = replace(question, left=edit.left, relation=edit.relation, right=edit.right)
        try:
            [read] = claims_of(edited)
        except (FormulaError, ValueError):
            continue
        plan = Relevance(edited, read.syntax, trial.known).widest(firm_only=True)
        found = trial.pose(read, plan)
        if found is None or not _may_hold(found.goal.claim, points):
            continue
        tried += 1
        outcome = trial.decide(found, _PER_EDIT)
        if outcome.counterexample:
            points.append(outcome.counterexample)
        elif outcome.record and trial.is_honest(Attempt(plan, found, outcome), is_repair=True):
            used = (found.origins[term] for term in outcome.record.used)
            return edit, any(x.kind == "said" and question.said[x.number].role == "result" for x in used)
    return None


def _may_hold(claim: Term, points: Sequence[Counterexample]) -> bool:
    for point in points:
        if not claim.free <= point.model.values.keys():
            return False
        with suppress(Refused, KeyError):
            if point.site.status(claim) is not True:
                return False
    return True
