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
from pacproof.tex.posing.goal import Posed
from pacproof.tex.posing.known import claims_of
from pacproof.tex.posing.question import Question, Said
from pacproof.tex.terms.reader import Read
from pacproof.syntax.tree import Syntax
from pacproof.tex.terms.symbols import kind_of, shape_of, stem_in

OUTSIDE = "it does not follow from what was read"

_REPAIR_SHARE, _PER_EDIT = 1.0, 0.2
_MOST_TRIED = 12


class Suspicion(NamedTuple):
    attempt: Attempt
    repair: Edit | None


def is_open_to_suspicion(question: Question, read: Read, found: Posed) -> bool:
    """A link with a quantity on one side, of which nothing is read, holds on grounds outside it.

    An equation that lacks just one letter may have another in its place.
    """
    if not question.asserted or "reading" in read.doubts or found.asymptotic:
        return False
    families = {atom.text for atom in found.spoken if not atom.args}
    strange = [x for x in unbalanced(found.written_out) if x not in found.spoken and x.text not in families]
    return not strange or _lacks_a_letter(question, found)


def _lacks_a_letter(question: Question, found: Posed) -> bool:
    alone = unbalanced(found.written_out)
    return question.relation == "==" and len(alone) == 1 and len(atoms(found.written_out)) > 1 and not any(x.args for x in alone)


def suspicion(trial: Trial, read: Read, relevance: Relevance, first: Attempt) -> Suspicion | str:
    """`first` is refuted with all that may be meant. The answer may be why it is not suspect."""
    question, is_equation = trial.question, trial.question.relation == "=="
    alone = unbalanced(first.posed.written_out)
    shared = atoms(first.posed.written_out) - alone
    if alone and not shared and (len(alone) > 1 or first.posed.is_loose) and not is_equation:
        return OUTSIDE
    typical = first if is_equation else _typical(trial, read, first)
    if typical is None:
        return "it fails only at values that may not be meant"
    found = typical.posed
    # No further hypothesis can help what fails at every allowed point, unless it is an equation.
    always = is_equation or trial.holds(negation(first.posed.goal.claim), found.goal.given)
    excuses = relevance.excuses(first.plan, found.dropped, found.always)
    if excuses := [said for said in excuses if not always or _may_pin(said)]:
        return f"it is false at some values, which may be ruled out by {excuses[0].latex}"
    is_modelled = any(_is_modelled(question, atom) for atom in alone)
    if is_modelled and not always:
        return OUTSIDE
    trial.extend(_REPAIR_SHARE)
    points = [x.outcome.counterexample for x in (typical, first) if x.outcome.counterexample]
    repair, uses_results = _repair(trial, points) or (None, False)
    if alone - found.spoken and _lacks_a_letter(question, found):
        return Suspicion(typical, repair) if repair and repair.kind == "letter" else OUTSIDE
    if repair and alone and (repair.kind == "omission" or (repair.kind == "direction" and (uses_results or is_equation))):
        return OUTSIDE
    if repair and not (alone and repair.kind == "letter"):
        return Suspicion(typical, repair)
    leaning = any(question.said[n].role == "result" for n in first.plan.given)
    is_implication = found.written_out.kind != "chain"
    if found.is_loose or is_modelled or is_implication or (alone and leaning):
        return OUTSIDE
    return Suspicion(typical, repair)


def _typical(trial: Trial, read: Read, first: Attempt) -> Attempt | None:
    """A point against it well inside the usual ranges, as far as the text allows such."""
    for level in (3, 2):
        attempt = trial.attempt(read, first.plan._replace(guessing=level))
        if attempt is None or attempt.outcome.verdict != "vacuous":
            is_refuted = attempt is not None and attempt.outcome.verdict == "refuted"
            return attempt if is_refuted else first if trial.question.annotated else None
    return first


def _is_modelled(question: Question, atom: Syntax) -> bool:
    """Whether more may be known of it than formulas say: it is no plain parameter."""
    stem = stem_in(atom)
    is_plain = kind_of(atom) == "plain" and not shape_of(atom)
    return not question.annotated and (not is_plain or question.habits.has(stem, "worded", "random", "vector"))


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
