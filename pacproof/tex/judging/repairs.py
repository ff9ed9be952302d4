"""The search for one small edit after which a link is proved."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.term import conjuncts, eq
from pacproof.syntax.errors import FormulaError
from pacproof.tex.judging.edits import Edit, edits
from pacproof.tex.judging.relevance import Relevance
from pacproof.tex.judging.trial import Attempt, Trial
from pacproof.tex.posing.gathering import Gathering, Plan
from pacproof.tex.posing.known import claims_of
from pacproof.tex.terms.reader import Read

_MOST_TRIED, _MOST_STRANGE = 8, 3
_PER_ATTEMPT = 0.3


class Repair(NamedTuple):
    edit: Edit
    is_tight: bool
    """The link is the repaired one with a slip in it, and not a sharper bound than that."""


def repair(trial: Trial, read: Read, relevance: Relevance) -> Repair | None:
    """A tight one if there is any, and a change of direction only if nothing else is."""
    best = None
    for edit, edited in islice(_likely(trial, read, relevance), _MOST_TRIED):
        plans = Relevance(trial.question, edited.syntax, trial.known).plans()
        proof = trial.proof(edited, plans, _PER_ATTEMPT)
        if proof and trial.is_honest(proof, is_repair=True):
            found = Repair(edit, _is_tight(trial, edit, read, proof))
            if found.is_tight and edit.kind != "direction":
                return found
            best = found if best is None or found.is_tight > best.is_tight else best
    return best


def _likely(trial: Trial, read: Read, relevance: Relevance) -> Iterator[tuple[Edit, Read]]:
    """The edits that hold at some random points; first those that come closest to equality."""
    question, strange = trial.question, relevance.strange()
    if len(strange) > _MOST_STRANGE:
        return
    plans = relevance.fullest()
    screens = [(plan, screen) for plan in plans if (screen := trial.screen(read, plan))]
    expansions = [Gathering(read, trial.known, Plan(plan.written_out)) for plan, _ in screens]
    passed, untold = [], []
    for edit in edits(question.left, question.relation, question.right, relevance.letters_in(strange)):
        if trial.time_left <= 0:
            break
        try:
            [other] = claims_of(replace(question, left=edit.left, relation=edit.relation, right=edit.right))
        except (FormulaError, ValueError):
            continue
        if other.syntax.args[0] == other.syntax.args[-1] or other.syntax == read.syntax or other.doubts - read.doubts:
            continue
        claims = [each.written_out(other.syntax) for each in expansions]
        truths = [screen.truth(claim) for claim, (_, screen) in zip(claims, screens, strict=True)]
        is_new = not relevance.knows(other.syntax)
        if True in truths or None in truths or not truths or is_new:
            own = Relevance(question, other.syntax, trial.known)
            if own.strange():
                continue
            if True in truths:
                place = truths.index(True)
                slack = screens[place][1].slack(claims[place])
                if not slack:
                    yield edit, other
                else:
                    passed.append((edit.kind != "direction", slack, len(passed), edit, other))
            elif own.is_supported():
                untold.append((edit, other))
    ranked = [(edit, other) for *_, edit, other in sorted(passed, key=lambda each: each[:3])]
    yield from (*ranked[:3], *untold[:4], *ranked[3:], *untold[4:])


def _is_tight(trial: Trial, edit: Edit, read: Read, proof: Attempt) -> bool:
    """Whether the repaired link cannot be moved a little way back towards the one that is written."""
    goal = proof.posed.goal
    if trial.question.relation == "==" or edit.kind == "direction":
        is_strictness = edit.relation[0] == trial.question.relation[0] != "="
        return edit.kind != "omission" and not is_strictness and (edit.kind == "direction") != (trial.question.relation == "==")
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
