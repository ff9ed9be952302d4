"""Whether a link that is not proved is to be called suspect.

It must be false at a point that meets all that was read, and all that an author may think too
plain to say. That alone does not do where the link speaks of things that the text describes only
in words. There it must also be one slip away from a link that is proved.
"""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from pacproof.kernel import Goal
from pacproof.logic.term import negation
from pacproof.syntax.tree import Syntax, name
from pacproof.tex.formulas.tokens import words
from pacproof.tex.judging.clouds import is_clouded
from pacproof.tex.judging.customs import has_a_custom
from pacproof.tex.judging.edits import Edit
from pacproof.tex.judging.exemptions import SHORT, is_exempt, is_inexcusable, is_meant
from pacproof.tex.judging.relevance import Relevance
from pacproof.tex.judging.repairs import Repair, inverts_letters, repair, reversal
from pacproof.tex.judging.trial import Attempt, Trial, is_condition
from pacproof.tex.posing.abstraction import (
    atoms,
    compounds,
    is_analytic,
    outside_arguments,
    unbalanced,
)
from pacproof.tex.posing.gathering import Plan
from pacproof.tex.posing.goal import Posed
from pacproof.tex.posing.instances import applications, overreaches
from pacproof.tex.posing.question import Question, Said
from pacproof.tex.prose.relations import subject_of
from pacproof.tex.terms.habits import INDICES
from pacproof.tex.terms.reader import Read
from pacproof.tex.terms.stems import items_of, letter_of, mentioned, rows, stem_of
from pacproof.tex.terms.symbols import (
    is_binder,
    kind_of,
    shape_of,
    stem_in,
)

OUTSIDE = "it does not follow from what was read"

_REPAIR_SHARE, _POINT_SHARE = 0.4, 0.6
_USUAL = ("convention", "guess")
_OPTIMUM = re.compile(r"[^=<>]*=[^=<>()]*arg\W*(min|max)")
_LISTING = re.compile(r"[^=<>]*=\s*(\\left)?(\\\{|\()[^=<>|:]*,\s*\\[lc]?dots[^=<>|:]*")
_WEIGHTS = words(r"p q w P Q D \pi \mu \nu \alpha \lambda")


class Suspicion(NamedTuple):
    attempt: Attempt
    repair: Edit | None


class Acquittal(NamedTuple):
    advice: str = OUTSIDE
    is_doubtful: bool = False
    """It is false at a point, and speaks of nothing that the text may know more of."""
    proof: Attempt | None = None
    """With what the text may not say."""


def suspicion(trial: Trial, read: Read, relevance: Relevance) -> Suspicion | Acquittal:
    if trial.question.is_against_its_chain and (turned := _turned(trial, read, relevance)):
        return turned
    is_open = is_meant(trial.question, read) and not is_exempt(trial.question, read, relevance)
    is_false = bool(trial.screened) or any(x.outcome.verdict == "refuted" for x in trial.failed)
    is_undecided = any(x.outcome.verdict == "unknown" and not x.plan.coarse for x in trial.failed)
    is_near = trial.question.relation == "==" and not unbalanced(read.syntax)
    trial.allow(_REPAIR_SHARE * (2 if is_near else 1))  # few such links fail without a slip
    # With more of the text it holds at random points, and only the proof is too hard.
    screens = (trial.screen(read, x.plan) for x in trial.failed if x.outcome.verdict == "unknown")
    is_likely = any(x and x.truth() for x in screens)
    if trial.question.relation == "==":
        is_false = is_false or not is_likely
    else:
        is_false = (is_false or not trial.failed) and not is_likely
    if is_open and is_false and not trial.question.annotated:
        is_open = not has_a_custom(trial, read, relevance.widest(firm_only=True))
    mended = repair(trial, read, relevance) if is_open and is_false else None
    if mended and any(trial.question.said[n].is_notation for n in mended.written_out):
        return Acquittal()
    if not is_inexcusable(trial.question, read, mended):
        mended, is_open = None, False
    is_choice = mended and mended.edit.kind == "letter" and trial.question.is_hazy
    if mended and mended.is_telling and not is_choice:
        return _one_slip_away(trial, read, relevance, mended)
    if not trial.question.annotated and overreaches(read.syntax, trial.known):
        return Acquittal("an index may leave the range that the text gives it")
    is_open &= not (trial.question.is_hazy or is_clouded(trial.question, read))
    screen = trial.screen(read, relevance.widest()) if relevance.strange() else None
    is_strange = relevance.strange() and not (screen and screen.truth())
    if is_strange or (is_undecided and not trial.question.annotated):
        return Acquittal("it was not decided" if is_undecided else OUTSIDE)
    if not trial.question.annotated and not _is_plain(trial, read, relevance, mended):
        return Acquittal()
    screen = trial.screen(read, relevance.widest())
    if not trial.question.annotated and screen and screen.truth() is False:  # so no guess proves it
        found = trial.pose(read, relevance.widest()) if is_open else None
        if found is None or not _is_all_known(trial, read, relevance.widest(), found, mended):
            return Acquittal()
    trial.extend(0.4)
    widest = _widest(trial, read, relevance)
    if widest and not widest.outcome.record and trial.question.annotated:
        widest = _without_consequences(trial, read, relevance, widest)
    if widest is None or widest.outcome.verdict != "refuted" or not is_open or relevance.strange():
        proof = widest if widest and widest.outcome.record else None
        return Acquittal(
            OUTSIDE if widest is None or widest.outcome.counterexample else "it was not decided",
            proof=proof,
        )
    return _plainly_false(trial, read, relevance, widest, mended)


def _turned(trial: Trial, read: Read, relevance: Relevance) -> Suspicion | None:
    """A chain that changes its direction shows nothing, so no words excuse the link that does."""
    if not (is_meant(trial.question, read) and (turned := reversal(trial, read))):
        return None
    trial.extend(_POINT_SHARE)
    found = _point_against(trial, read, relevance, turned)
    return Suspicion(found, turned.edit) if found and found.outcome.verdict == "refuted" else None


def _unmeant(trial: Trial, read: Read, widest: Attempt) -> Acquittal:
    """With a proof for the usual ranges, of which a suggestion can be made."""
    trial.extend(0.2)
    usual = trial.attempt(read, widest.plan._replace(guessing=2))
    proof = usual if usual and usual.outcome.record else None
    return Acquittal("it fails only at values that may not be meant", proof=proof)


def _is_plain(trial: Trial, read: Read, relevance: Relevance, mended: Repair | None) -> bool:
    """Whether the guesses are worth a try: they may prove it, or leave it plainly false."""
    screen = trial.screen(read, relevance.widest())
    return (
        mended is not None
        or not unbalanced(read.syntax)
        or (screen is not None and screen.truth() is not None and not compounds(read.syntax))
        or (screen is not None and screen.truth() is True)
    )


def _widest(
    trial: Trial, read: Read, relevance: Relevance, with_results: bool = True
) -> Attempt | None:
    attempt = trial.attempt(read, relevance.widest(False, with_results))
    if attempt and attempt.outcome.verdict == "vacuous":  # what may have lapsed has
        attempt = trial.attempt(read, relevance.widest(True, with_results))
    return attempt


def _without_consequences(
    trial: Trial, read: Read, relevance: Relevance, widest: Attempt
) -> Attempt:
    """Earlier links that follow from the rest rule out no point, and only hinder the search."""
    said, origins = trial.question.said, widest.posed.origins
    results = [
        term
        for term, origin in origins.items()
        if origin.kind == "said" and said[origin.number].role == "result"
    ]
    trial.extend(0.4)
    bare = _widest(trial, read, relevance, with_results=False) if results else None
    if bare is None or bare.outcome.verdict != "refuted":
        return widest
    trial.extend(0.4)
    goals = (replace(bare.posed, goal=Goal(term, bare.posed.goal.given)) for term in results)
    return bare if all(trial.decide(goal).record for goal in goals) else widest


def _one_slip_away(
    trial: Trial, read: Read, relevance: Relevance, mended: Repair
) -> Suspicion | Acquittal:
    trial.extend(_POINT_SHARE)
    edit = mended.edit
    widest = _point_against(trial, read, relevance, mended)
    if widest is None or widest.outcome.verdict != "refuted":
        return Acquittal("it was not decided", proof=widest)
    is_equation = trial.question.relation == "=="
    if (widest.posed.is_partial and not is_equation) or _is_recalled(trial, widest.posed):
        return Acquittal()
    typical = widest if is_equation else _typical(trial, read, widest)
    if typical and typical.outcome.record and not trial.question.annotated:
        return _unmeant(trial, read, widest)
    if not (typical and typical.outcome.verdict == "refuted") and not trial.question.annotated:
        trial.extend(_POINT_SHARE / 2)
        typical = trial.attempt(read, widest.plan._replace(has_whole_counts=True))
        if typical is None or typical.outcome.verdict != "refuted":
            return Acquittal("it fails only at values that may not be meant")
    found = widest.posed
    excuses = relevance.excuses(widest.plan, found.dropped, found.always, unread_only=True)
    excuses = [x for x in excuses if not _is_beside_the_point(trial.question, x, read, mended)]
    is_gross = edit.kind == "inverse" and inverts_letters(read.syntax, mended.claim)
    if is_equation or is_gross or edit.kind == "direction":  # no bound on a letter is the reason
        excuses = [said for said in excuses if _is_on_a_number(trial, said) and _may_pin(said)]
        # A value may make up for a slip, and a formula only for a letter that it defines.
        changed = _changed_letters(trial.question, edit)
        excuses = [
            said
            for said in excuses
            if len(mentioned(said.latex) - INDICES) < 2 or subject_of(said.latex) in changed
        ]
    else:
        excuses = [
            said for said in excuses if _is_on_a_number(trial, said) or not subject_of(said.latex)
        ]
        if excuses and trial.holds(negation(found.goal.claim), found.goal.given, 3):
            excuses = list(filter(_may_pin, excuses))  # no bound helps what fails everywhere
    if excuses:
        return _excused(excuses[0], widest)
    return Suspicion(typical if typical and typical.outcome.verdict == "refuted" else widest, edit)


def _is_beside_the_point(question: Question, said: Said, read: Read, mended: Repair) -> bool:
    """Whether it says what an object is that the link only passes to functions, slip or none."""
    subject, edit = subject_of(said.latex), mended.edit
    is_an_object = _LISTING.fullmatch(said.latex) or (
        edit.kind == "sign" and _OPTIMUM.match(said.latex)
    )
    if not (subject and is_an_object) or subject in _changed_letters(question, edit):
        return False
    sets = {x.text for x in read.syntax.walk() if kind_of(x) in ("count", "member")}
    computed = (stem_in(name(text)) for text in sets | outside_arguments(read.syntax))
    is_used = any(letter_of(subject) in stem.replace("'", " ").split() for stem in computed)
    return not is_used and (
        edit.kind == "letter" or applications(read.syntax) == applications(mended.claim)
    )


def _changed_letters(question: Question, edit: Edit) -> set[str]:
    sides = (items_of(latex) for latex in (question.latex, edit.latex))
    before, after = (Counter(stem_of(x) for row in rows(items) for x in row) for items in sides)
    return {*(before - after), *(after - before)}


def _point_against(
    trial: Trial, read: Read, relevance: Relevance, mended: Repair
) -> Attempt | None:
    """With all that may be meant; or where the search cannot cope, with all that the repair had.

    The earlier links are claims, and need not be met unless the repair has used them. If the slip
    is in the algebra around some means and sums, a number may stand for each.
    """
    screen = trial.screen(read, relevance.widest())
    may_follow = screen is not None and screen.truth() is True
    attempt = _widest(trial, read, relevance, mended.uses_results or may_follow)
    is_identity = trial.question.relation == "==" and not mended.uses_results
    if (
        attempt
        and attempt.outcome.record
        and is_identity
        and len([*read.syntax.walk()]) > 2 * SHORT
    ):
        may_follow = False  # what has lapsed is hardly why so long an identity is one slip away
        attempt = trial.attempt(read, relevance.widest(True, False))
    plans = [mended.plan._replace(guessing=level, coarse=False) for level in (1, 0)]
    if relevance.is_algebra(mended.plan):
        plans.insert(1, mended.plan._replace(guessing=1, coarse=True))
    elif trial.question.relation == "==" and compounds(mended.claim) == compounds(read.syntax):
        sides = mended.edit.left, mended.edit.right
        plans.insert(1, Plan(guessing=1, coarse=True, repaired=sides))
    given = relevance.widest(firm_only=True, with_results=False).given
    bounds = [x.number for x in trial.known if x.number in given and _is_a_bound(x.syntax)]
    for plan in (x._replace(given=tuple(dict.fromkeys([*x.given, *bounds]))) for x in plans):
        if may_follow or (
            attempt and (attempt.outcome.record or attempt.outcome.verdict == "refuted")
        ):
            break
        trial.extend(_POINT_SHARE / 2)
        attempt = trial.attempt(read, plan, _POINT_SHARE / 2)
    return (
        attempt
        if attempt and (attempt.outcome.record or attempt.outcome.verdict == "refuted")
        else None
    )


def _is_a_bound(said: Syntax) -> bool:
    """On plain numbers. Any search can cope with that, and the point that is shown must meet it."""
    return said.kind == "chain" and not (compounds(said) or applications(said))


def _is_all_known(
    trial: Trial, read: Read, plan: Plan, found: Posed, mended: Repair | None
) -> bool:
    """With no telling repair, all that the link speaks of must be known from formulas."""
    question = trial.question
    if any(question.said[n].is_notation for n in found.always):
        return False
    is_equation, alone = question.relation == "==", unbalanced(found.written_out)
    shared = atoms(found.written_out) - alone
    leaning = any(question.said[n].role == "result" for n in plan.given)
    is_repaired = mended is not None and mended.edit.kind not in ("letter", "omission", "direction")
    is_exact = not found.is_loose and found.written_out.kind == "chain"
    # A function may be convex or linear, by words that were not read.
    is_exact &= (
        max(
            Counter(x.text for x in applications(found.written_out) if "(" in shape_of(x)).values(),
            default=0,
        )
        < 2
    )
    is_exact &= all(part.text != "Ind" for part in found.written_out.walk())
    is_exact &= not _has_weights(found.written_out)
    if not is_equation:  # of vectors and sequences, more may be known than a formula says
        is_exact &= any(
            not any(_is_modelled(question, x) for x in atoms(form))
            for form in (read.syntax, found.written_out)
        )
    is_repaired &= is_equation or not applications(found.written_out) or question.annotated
    if not (is_exact or is_repaired) or any(_is_modelled(question, atom) for atom in alone):
        return False
    is_apart = not shared and (len(alone) > 1 or not is_exact)
    if is_equation and not (mended or question.is_in_a_chain or question.annotated):
        is_apart |= len([*read.syntax.walk()]) <= SHORT and len(alone) > 1  # it may be a constraint
    return not alone or not (is_apart or (leaning and not is_repaired))


def _has_weights(claim: Syntax) -> bool:
    """Whether a sum has members of a sequence that may add up to 1, as its letter suggests."""
    bodies = (node.args[0] for node in claim.walk() if node.kind == "sum")
    return any(letter_of(stem_in(x)) in _WEIGHTS for body in bodies for x in applications(body))


def _plainly_false(
    trial: Trial, read: Read, relevance: Relevance, widest: Attempt, mended: Repair | None
) -> Suspicion | Acquittal:
    question, found = trial.question, widest.posed
    is_equation = question.relation == "=="
    if not _is_all_known(trial, read, widest.plan, found, mended):
        return Acquittal()
    if _is_recalled(trial, found):
        return Acquittal()
    trial.extend(0.4)
    is_counted = not mended and any(map(is_binder, read.syntax.walk()))  # n = 1 may not be meant
    typical = (
        widest if is_analytic(read.syntax) and not is_counted else _typical(trial, read, widest)
    )
    if typical is None or typical.outcome.verdict != "refuted":
        if not question.annotated:
            return _unmeant(trial, read, widest)
        typical = widest
    excuses = relevance.excuses(widest.plan, found.dropped, found.always)
    # No further hypothesis can help what fails at every allowed point, unless it is an equation.
    if excuses and (
        is_equation or trial.holds(negation(found.goal.claim), typical.posed.goal.given)
    ):
        excuses = list(filter(_may_pin, excuses))
    return (
        _excused(excuses[0], widest)
        if excuses
        else Suspicion(
            typical,
            mended.edit
            if mended and (mended.is_tight or mended.edit.kind in ("number", "factor", "exponent"))
            else None,
        )
    )


def _is_recalled(trial: Trial, found: Posed) -> bool:
    """As "since 1 <= D" recalls what the text knows of D, and "so 0 > beta" tells of beta."""
    question, goal = trial.question, found.goal
    if not question.annotated and _is_against_conventions(trial, found):
        return True
    is_remark = is_condition(goal.claim) and not (question.relation == "==" or question.annotated)
    return is_remark and not trial.holds(negation(goal.claim), goal.given)


def _is_against_conventions(trial: Trial, found: Posed) -> bool:
    """Whether it only gives letters a sign that no more than a convention denies them."""
    claim, given = found.goal.claim, found.goal.given
    usual = [h for h in given if h in found.origins and found.origins[h].kind in _USUAL]
    is_a_sign = any(not side.free for side in claim.args) and claim.value != "=="
    if not (is_a_sign and claim.free <= frozenset().union(*(h.free for h in usual))):
        return False
    said = [h for h in given if h not in usual]
    return trial.holds(negation(claim), given) and not trial.holds(negation(claim), said)


def _is_on_a_number(trial: Trial, said: Said) -> bool:
    """Whether a formula that was not read bounds or defines one of the link's own numbers."""
    subject = subject_of(said.latex)
    is_number = not trial.question.habits.has(subject, "function", "vector")
    return said.firm and subject in mentioned(trial.question.latex) and is_number


def _excused(said: Said, attempt: Attempt) -> Acquittal:
    advice = f"it is false at some values, which may be ruled out by {said.latex}"
    return Acquittal(advice, not unbalanced(attempt.posed.written_out))


def _typical(trial: Trial, read: Read, widest: Attempt) -> Attempt | None:
    """The attempt well inside the usual ranges, as far as the text allows those."""
    for level in (3, 2):
        attempt = trial.attempt(read, widest.plan._replace(guessing=level, has_whole_counts=True))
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
