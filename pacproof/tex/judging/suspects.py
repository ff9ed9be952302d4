"""Whether a link that is not proved is to be called suspect.

It must be false at a point that meets all that was read, and all that an author may think too
plain to say. That alone does not do where the link speaks of things that the text describes only
in words. There it must also be one slip away from a link that is proved.
"""

from __future__ import annotations

from typing import NamedTuple

from pacproof.logic.term import negation
from pacproof.syntax.tree import Syntax
from pacproof.tex.judging.edits import Edit
from pacproof.tex.judging.relevance import Relevance
from pacproof.tex.judging.repairs import Repair, repair
from pacproof.tex.judging.trial import Attempt, Trial
from pacproof.tex.posing.abstraction import atoms, unbalanced
from pacproof.tex.posing.question import Question, Said
from pacproof.tex.prose.relations import subject_of
from pacproof.tex.terms.reader import Read
from pacproof.tex.terms.symbols import kind_of, shape_of, stem_in

OUTSIDE = "it does not follow from what was read"

_REPAIR_SHARE, _POINT_SHARE = 0.6, 0.6


class Suspicion(NamedTuple):
    attempt: Attempt
    repair: Edit | None


class Acquittal(NamedTuple):
    advice: str = OUTSIDE
    is_doubtful: bool = False
    """It is false at a point, and speaks of nothing that the text may know more of."""
    proof: Attempt | None = None
    """With what the text may not say."""


def suspicion(trial: Trial, read: Read, relevance: Relevance, refuted: Attempt | None) -> Suspicion | Acquittal:
    """`refuted` is the last of the attempts at a proof to have ended in a counterexample."""
    question, strange = trial.question, relevance.strange()
    may_be_suspect = question.asserted and "reading" not in read.doubts
    widest = None
    if not strange:
        trial.extend(0.4)
        widest = _widest(trial, read, relevance)
        if widest and widest.outcome.record:
            return Acquittal(proof=widest)
    if not may_be_suspect or (widest and widest.posed.asymptotic):
        return Acquittal()
    is_false = widest is not None and widest.outcome.verdict == "refuted"
    if refuted is None and strange:
        refuted = _quickly_refuted(trial, read, relevance)
    if refuted is None and not is_false:
        return Acquittal("it was not decided" if widest else OUTSIDE)
    trial.extend(_REPAIR_SHARE)
    mended = repair(trial, read, relevance, refuted or widest)  # type: ignore[arg-type]
    if mended and mended.is_tight:
        return _one_slip_away(trial, read, relevance, widest, mended.edit)
    if widest is None or not is_false:
        return Acquittal("it was not decided" if widest else OUTSIDE)
    return _plainly_false(trial, read, relevance, widest, mended)


def _widest(trial: Trial, read: Read, relevance: Relevance, coarse: bool = False) -> Attempt | None:
    attempt = trial.attempt(read, relevance.widest()._replace(coarse=coarse))
    if attempt and attempt.outcome.verdict == "vacuous":  # what may have lapsed has
        attempt = trial.attempt(read, relevance.widest(firm_only=True)._replace(coarse=coarse))
    return attempt


def _quickly_refuted(trial: Trial, read: Read, relevance: Relevance) -> Attempt | None:
    if len(relevance.strange()) > 2 or not relevance.is_mostly_shared():
        return None
    attempt = trial.attempt(read, relevance.widest(firm_only=True)._replace(guessing=0), 0.1)
    return attempt if attempt and attempt.outcome.counterexample else None


def _one_slip_away(
    trial: Trial, read: Read, relevance: Relevance, widest: Attempt | None, edit: Edit
) -> Suspicion | Acquittal:
    trial.extend(_POINT_SHARE)
    widest = widest or _widest(trial, read, relevance)
    if widest is None or widest.outcome.verdict == "unknown":
        trial.extend(_POINT_SHARE)
        widest = _plainer(trial, read, relevance, edit)
    if widest is None or widest.outcome.verdict != "refuted":
        return Acquittal("it was not decided", proof=widest if widest and widest.outcome.record else None)
    is_equation = trial.question.relation == "=="
    typical = widest if is_equation else _typical(trial, read, widest)
    if typical and typical.outcome.record and not trial.question.annotated:
        return Acquittal("it fails only at values that may not be meant")
    excuses = relevance.excuses(widest.plan, widest.posed.dropped, widest.posed.always, unread_only=True)
    everywhere = is_equation or edit.kind == "direction"
    if excuses := [x for x in excuses if subject_of(x.latex) and (_may_pin(x) or not everywhere)]:
        return _excused(excuses[0], widest)
    return Suspicion(typical if typical and typical.outcome.verdict == "refuted" else widest, edit)


def _plainer(trial: Trial, read: Read, relevance: Relevance, edit: Edit) -> Attempt | None:
    """With no guess; or with a number for each mean and sum, if the slip is in the algebra around them."""
    attempt = trial.attempt(read, relevance.widest()._replace(guessing=0))
    if attempt and attempt.outcome.verdict == "refuted":
        return attempt
    return _widest(trial, read, relevance, coarse=True) if relevance.is_algebra() else None


def _plainly_false(
    trial: Trial, read: Read, relevance: Relevance, widest: Attempt, mended: Repair | None
) -> Suspicion | Acquittal:
    """With no telling repair, all that the link speaks of must be known from formulas."""
    question, found = trial.question, widest.posed
    is_equation, alone = question.relation == "==", unbalanced(found.written_out)
    shared = atoms(found.written_out) - alone
    leaning = any(question.said[n].role == "result" for n in widest.plan.given)
    is_repaired = mended is not None and mended.edit.kind not in ("letter", "omission", "direction")
    is_exact = not found.is_loose and found.written_out.kind == "chain"
    if not (is_exact or is_repaired) or any(_is_modelled(question, atom) for atom in alone):
        return Acquittal()
    if alone and ((not shared and (len(alone) > 1 or not is_exact)) or (leaning and not is_repaired)):
        return Acquittal()
    trial.extend(0.4)
    typical = widest if is_equation else _typical(trial, read, widest)
    if typical is None or typical.outcome.verdict != "refuted":
        if not question.annotated:
            return Acquittal("it fails only at values that may not be meant")
        typical = widest
    excuses = relevance.excuses(widest.plan, found.dropped, found.always)
    # No further hypothesis can help what fails at every allowed point, unless it is an equation.
    if excuses and (is_equation or trial.holds(negation(found.goal.claim), typical.posed.goal.given)):
        excuses = list(filter(_may_pin, excuses))
    return _excused(excuses[0], widest) if excuses else Suspicion(typical, mended.edit if mended else None)


def _excused(said: Said, attempt: Attempt) -> Acquittal:
    advice = f"it is false at some values, which may be ruled out by {said.latex}"
    return Acquittal(advice, not unbalanced(attempt.posed.written_out))


def _typical(trial: Trial, read: Read, widest: Attempt) -> Attempt | None:
    """The attempt well inside the usual ranges, as far as the text allows those."""
    for level in (3, 2):
        attempt = trial.attempt(read, widest.plan._replace(guessing=level))
        if attempt is None or attempt.outcome.verdict != "vacuous":
            return attempt
    return widest


def _is_modelled(question: Question, atom: Syntax) -> bool:
    """Whether more may be known of it than formulas say: it is no plain parameter."""
    is_plain = kind_of(atom) == "plain" and not shape_of(atom)
    described = question.habits.has(stem_in(atom), "worded", "random", "vector")
    return not question.annotated and (described or not is_plain)


def _may_pin(said: Said) -> bool:
    latex = said.latex.replace("<=", "").replace(">=", "")
    return "=" in latex or r"\sim" in latex or r"\{" in latex
