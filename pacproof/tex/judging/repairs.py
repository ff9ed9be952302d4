"""The search for one small edit after which a link is proved."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple, get_args

from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.term import conjuncts, eq
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax
from pacproof.tex.judging.edits import Edit, Kind, edits, letters_of
from pacproof.tex.judging.relevance import Relevance
from pacproof.tex.judging.trial import Attempt, Trial
from pacproof.tex.posing.abstraction import atoms, compounds, unbalanced
from pacproof.tex.posing.gathering import Plan
from pacproof.tex.posing.instances import applications
from pacproof.tex.posing.known import besides, claims_of
from pacproof.tex.posing.question import Question
from pacproof.tex.terms.reader import Read
from pacproof.tex.terms.symbols import (
    free_texts,
    is_measure,
    is_symbol,
    number,
    placed,
    shape_of,
    stem_in,
)

_ALWAYS_TRIED, _MOST_TRIED, _MOST_SIFTED, _MOST_STRANGE = 2, 5, 40, 3
_PER_ATTEMPT = 0.2
_RANK = {kind: place for place, kind in enumerate(get_args(Kind))}
NAMING = 14
"""Nodes. A link with no more, such as ``X = Z + 1``, may only say what a letter is."""


class Repair(NamedTuple):
    edit: Edit
    claim: Syntax
    plan: Plan
    written_out: list[int]
    """The numbers of the definitions that its proof has used."""
    uses_results: bool
    is_tight: bool
    """The link is the repaired one with a slip in it, and not a sharper bound than that."""
    is_telling: bool
    """It is tight, and hardly proved by chance."""


class _Candidate(NamedTuple):
    gain: int
    """In echoes."""
    slack: float | None
    """Nothing, if no point tells."""
    edit: Edit
    read: Read


def repair(trial: Trial, read: Read, relevance: Relevance) -> Repair | None:
    """A telling one if there is any, and a change of direction only if nothing else is."""
    best = None
    likely = islice(_likely(trial, read, relevance), _MOST_TRIED)
    for tried, (gain, slack, edit, edited) in enumerate(likely):
        is_promising = slack == 0 or (slack and (gain > 0 or edit.kind == "direction"))
        # The likeliest is nearly always the one.
        share = _PER_ATTEMPT * (1 if tried else 3 if is_promising else 1.5)
        if tried < _ALWAYS_TRIED:  # however long it took to find
            trial.extend(share)
        before = len(trial.failed)
        is_a_bound = edit.relation != "==" and edit.kind != "direction"
        is_exact = slack == 0 and not tried  # it is owed the time of a link that is likely true
        if found := _proved(trial, read, edit, edited, None if is_exact else share):
            if found.is_telling and edit.kind != "direction":
                return found
            best = max(best or found, found, key=lambda x: (x.is_telling, x.is_tight))
        elif is_a_bound and any(x.outcome.late for x in trial.failed[before:]):
            break  # the next is no easier
    return best


def reversal(trial: Trial, read: Read) -> Repair | None:
    """The other direction, with as much time as the link itself had."""
    question = trial.question
    relation = question.relation.translate(str.maketrans("<>", "><"))
    edit = Edit("direction", question.left, relation, question.right)
    trial.allow(1)
    return _proved(trial, read, edit, edited) if (edited := _read(question, edit)) else None


def _proved(
    trial: Trial, read: Read, edit: Edit, edited: Read, share: float | None = None
) -> Repair | None:
    relevance = Relevance(trial.question, edited.syntax, besides(trial.known, edited.syntax))
    proof = trial.proof(edited, chain(relevance.plans(), relevance.balancing()), share)
    if not (proof and trial.is_honest(proof, is_repair=True) and _is_sound(trial, edited, proof)):
        return None
    is_tight = _is_tight(trial, edit, read, edited, proof)
    return Repair(
        edit,
        edited.syntax,
        proof.plan._replace(to_core=False, is_sharing=False),
        proof.posed.always,
        trial.leans_on_results(proof),
        is_tight,
        is_tight
        and _is_telling(
            read.syntax, edit.kind, edit.relation, _may_name(trial.question, read, edit)
        ),
    )


def _may_name(question: Question, read: Read, edit: Edit) -> bool:
    """Whether it may only say what the letter is that this edit takes out."""
    if edit.kind != "letter" or sum(1 for _ in read.syntax.walk()) > NAMING:
        return False
    is_computed = question.is_in_a_chain and question.relation == "==" and not question.is_inline
    is_kept = letters_of(question.left, question.right) <= letters_of(edit.left, edit.right)
    return not (is_computed and is_kept and read.syntax.args[0].args)


@lru_cache(maxsize=64)
def _is_telling(claim: Syntax, kind: Kind, relation: str, may_name: bool) -> bool:
    """Between sides that have little in common, some edit may well give a known bound."""
    alone, every = unbalanced(claim), atoms(claim)
    if kind == "direction":
        return not alone or len(every) > len(alone) or len(every) > 2
    if alone and may_name:
        return False
    if relation == "==" or kind in ("sign", "inverse"):
        return True
    if kind == "omission" or (alone == every and len(every) > 1):
        return False
    return kind != "letter" or len(every) >= 2 * len(alone)


def _likely(trial: Trial, read: Read, relevance: Relevance) -> Iterator[_Candidate]:
    """The edits that hold at some random points.

    First come those that restore a term which stands elsewhere, or come closest to equality.
    """
    question, balancing = trial.question, relevance.balancing()
    strange = set() if balancing else relevance.stray()
    if len(strange) > _MOST_STRANGE:
        return
    refuted = [x.plan for x in trial.failed if x.outcome.verdict == "refuted"]
    sieve = refuted[-1] if refuted and not strange and not refuted[-1].coarse else None
    # Random points have no law and no independence, and cannot speak against what rests on those.
    is_blind = sieve is not None and any(
        x.number in sieve.given and x.syntax.text in ("independent", "iid", "~")
        for x in trial.known
    )
    screens = []
    for plan in (*relevance.screening(), *balancing):
        if screen := trial.screen(read, plan):
            screens.append((screen, plan))
    last = screens[-1] if screens and screens[-1][0].truth() is None else None
    if last and (loosened := last[0].loosened()):
        screens.insert(-1, (loosened, last[1]))
    has_values = bool(screens) and screens[0][0].truth() is not None
    texts, points = free_texts(read.syntax), len(applications(read.syntax))
    is_plain = not points and not compounds(read.syntax)
    stated = {part for each in trial.known for part in each.syntax.walk()}
    echoes, roles = _echoes(read.syntax, stated), _roles(read.syntax)
    passed: list[_Candidate] = []
    by_chance: list[_Candidate] = []
    for edit in edits(
        question.left,
        question.relation,
        question.right,
        relevance.letters_in(strange),
        relevance.letters,
    ):
        if trial.time_left <= 0:
            break
        # Among plain numbers, even an edit that is not telling adds to the evidence.
        adds = question.annotated or (is_plain and edit.kind not in ("letter", "omission"))
        may_name = _may_name(question, read, edit)
        if not (adds or _is_telling(read.syntax, edit.kind, edit.relation, may_name)):
            continue
        other = _read(question, edit)
        if other is None or other.syntax == read.syntax or other.doubts - read.doubts:
            continue
        if not free_texts(other.syntax) <= texts | relevance.symbols:
            continue
        if edit.kind == "letter" and not _keeps(roles, _roles(other.syntax)):
            continue
        is_elsewhere = len(applications(other.syntax)) >= points and not (
            strange or relevance.knows(other.syntax)
        )
        if is_elsewhere and edit.relation != "==":
            continue
        truths = [
            (screen.truth(claim := trial.as_screened(read, other, plan)), screen, claim)
            for screen, plan in screens
        ]
        slack = next((screen.slack(claim) for truth, screen, claim in truths if truth), None)
        is_told = bool(truths) and truths[-1][0] is not None and relevance.knows(other.syntax)
        is_told |= has_values and truths[0][0] is None  # the edit has taken them away
        is_told &= not (is_blind and edit.relation == "==")
        if slack is None and (is_told or is_elsewhere):
            continue
        if slack != 0 and Relevance(question, other.syntax, trial.known).stray():
            continue
        if slack == 0 and any(truth and x.has_equal_gaps(claim) for truth, x, claim in truths):
            yield _Candidate(0, slack, edit, other)
        elif slack == 0:
            by_chance.append(_Candidate(0, slack, edit, other))
        else:
            passed.append(_Candidate(_echoes(other.syntax, stated) - echoes, slack, edit, other))
    yield from by_chance
    turned = [x for x in passed if x.edit.kind == "direction" and question.relation != "=="]
    restoring = sorted((x for x in passed if x.gain > 0), key=lambda x: (-x.gain, x.slack or 2))
    rest = [x for x in passed if x.gain <= 0 and x not in turned]
    close = sorted((x for x in rest if x.slack), key=lambda x: (x.gain < 0, x.slack))
    # A slip is seldom a character that was left out.
    untold = sorted(
        (x for x in rest if x.slack is None),
        key=lambda x: (len(x.edit.latex) > len(question.latex), _RANK[x.edit.kind]),
    )
    if sieve is None:
        few = 2 if question.relation == "==" or strange else 1
        untold.sort(key=lambda x: x.gain < 0)
        yield from (*turned, *restoring[:2], *close[:2], *untold[:few])
        return
    # What the prover has refuted once, it refutes again at a glance, and with better points.
    trial.extend(_PER_ATTEMPT)
    for each in islice((*turned, *restoring, *close, *untold), _MOST_SIFTED):
        if not trial.is_refuted(each.read, sieve):
            yield each


def _echoes(claim: Syntax, stated: Set[Syntax]) -> int:
    """How many of its terms also stand on the other side, or among those that are stated."""
    left, right = ({x for x in side.walk() if x.args} for side in (claim.args[0], claim.args[-1]))
    return 2 * len(left & right) + len((left ^ right) & stated)


class _Roles(NamedTuple):
    applied: int
    """How often it applies a function."""
    absurd: int
    """Its means of nothing that may vary, and its parts like ``A and A`` or ``x + x``."""
    unclear: int
    """The small letters that stand only inside a mean, and may well be constants."""


def _roles(claim: Syntax) -> _Roles:
    parts = [(part, any(map(is_measure, around))) for part, around in placed(claim)]
    fixed = {part.text for part, is_averaged in parts if not is_averaged}
    return _Roles(
        sum(is_symbol(part) and "(" in shape_of(part) for part, _ in parts),
        sum(is_measure(part) and free_texts(part.args[0]) <= fixed for part, _ in parts)
        + sum(len(x.args) - len({*x.args}) for x, _ in parts if x.kind in ("and", "or", "add")),
        len({x.text for x, _ in parts if x.kind == "name" and stem_in(x).islower()} - fixed),
    )


def _keeps(before: _Roles, after: _Roles) -> bool:
    """A letter is mistyped for one of its own kind."""
    is_as_clear = after.absurd == before.absurd and after.unclear >= before.unclear
    return after.applied == before.applied and (after.absurd < before.absurd or is_as_clear)


def _is_sound(trial: Trial, edited: Read, proof: Attempt) -> bool:
    """Earlier links of two cases may hold together only where some size is negative."""
    if not trial.leans_on_results(proof):
        return True
    trial.extend(_PER_ATTEMPT)
    usual = trial.attempt(edited, proof.plan._replace(guessing=1), _PER_ATTEMPT)
    return usual is None or usual.outcome.verdict != "vacuous"


def _read(question: Question, edit: Edit) -> Read | None:
    try:
        [read] = claims_of(
            replace(question, left=edit.left, relation=edit.relation, right=edit.right)
        )
    except (FormulaError, ValueError):
        return None
    left, right = read.syntax.args[0], read.syntax.args[-1]
    is_empty = any(x.operators == ("-",) and x.args[0] == x.args[-1] for x in (left, right))
    return None if left == right or (is_empty and number(0) in (left, right)) else read


def inverts_letters(written: Syntax, edited: Syntax) -> bool:
    """Whether the fraction that is turned over has letters above, and other ones below."""
    old = {*written.walk()}
    new = (x for x in edited.walk() if x.operators == ("/",) and x.of(x.args[::-1]) in old)
    parts = (map(free_texts, x.args) for x in new)
    return any(above - below and below - above for above, below in parts)


def _is_tight(trial: Trial, edit: Edit, read: Read, edited: Read, proof: Attempt) -> bool:
    """Whether the repaired link cannot be moved a little way back towards what is written."""
    goal = proof.posed.goal
    if trial.question.relation == "==" or edit.kind == "direction":
        is_strictness = edit.relation[0] == trial.question.relation[0] != "="
        return (
            edit.kind != "omission"
            and not is_strictness
            and (edit.kind == "direction") != (trial.question.relation == "==")
        )
    if edit.kind == "inverse" and inverts_letters(read.syntax, edited.syntax):
        return True  # no sharper bound is come by in that way
    screen = trial.screen(read, proof.plan)
    if edit.kind not in ("letter", "omission") and screen and screen.truth() is False:
        screened = trial.as_screened(read, edited, proof.plan)
        if screen.truth(screened) and not screen.slack(screened):
            return True
    if edit.kind == "letter" and _roles(edited.syntax).absurd < _roles(read.syntax).absurd:
        return True
    written = trial.pose(read, proof.plan)
    if (
        written is None
        or {goal.claim.op, written.goal.claim.op} != {ops.REL}
        or edit.kind == "omission"
    ):
        return False
    if goal.claim.args[0].sort == "vector":
        return False
    if edit.kind == "letter":  # unless it undoes the bounding of one letter by another
        return not trial.holds(eq(*goal.claim.args), goal.given)
    repaired, original = (
        claim.args[1] - claim.args[0] for claim in (goal.claim, written.goal.claim)
    )
    between = 9 * repaired + original
    claim = between >= 0 if goal.claim.value[0] == "<" else between <= 0
    return trial.fails(claim, (*goal.given, *conjuncts(domain(written.goal.claim))))
