"""The verdict on a link of a draft, given how it was read and what its annotations assume."""

from __future__ import annotations

import re
from collections.abc import Hashable
from dataclasses import replace

from pacproof.kernel import Assumption, Goal, cut, postulate
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.term import SIGNS, Term, is_integer, ordered
from pacproof.proofs.checking.suggestions import GuessedSetting
from pacproof.proofs.checking.tasks import Decide
from pacproof.proofs.model.proof import Proof, Statement
from pacproof.proofs.model.results import FAULTS, StepResult
from pacproof.runtime.schedule import Schedule
from pacproof.search.lemmas.library import Library

ASSUMED_BY_LET = "a let that defines no name"

_CONSTANT = re.compile(r"[cCK](_.*)?")


async def as_meant(
    schedule: Schedule, library: Library | None, proof: Proof, goal: Goal, result: StepResult
) -> StepResult:
    """`result`, unless it takes an assumption for granted or blames the author for our reading."""
    step, doubt = result.step, result.step.doubt
    if result.fact:
        return _resting(proof, result)
    if result.verdict in ("vacuous", "undefined") and (cause := _said_of_too_many(proof, result)):
        return StepResult(step, "unknown", advice=cause)
    if result.verdict not in FAULTS:
        return result
    if cause := doubt.reading or _held_fixed(proof, result):
        return StepResult(step, "unknown", advice=cause)
    meant = GuessedSetting(doubt.counts, doubt.signs)
    if (doubt.counts or doubt.signs) and not _meets(result, meant):
        advice = "it fails only at values that may not be meant; to exclude them, add"
        if not step.statement.asymptotic:
            outcome, _ = await schedule.ask(Decide(meant.added_to(goal), library))
            if outcome.verdict in ("refuted", "undefined"):
                point, advice = outcome.counterexample, outcome.advice
                found = replace(result, verdict=outcome.verdict, counterexample=point)
                return _unless_related(replace(found, advice=advice))
            advice = "it is proved with" if outcome.verdict == "proved" else advice
        return StepResult(step, "unknown", advice=advice, suggestion="\n".join(meant.lines(proof)))
    return _unless_related(result)


def assumption_of(proof: Proof, hypothesis: Statement) -> Assumption:
    number = [h for h in proof.hypotheses if h.assumed].index(hypothesis) + 1
    return Assumption(f"{proof.name}:let-{number}", hypothesis.text, ASSUMED_BY_LET)


def _resting(proof: Proof, result: StepResult) -> StepResult:
    assert result.fact is not None
    assumed = {assumption_of(proof, h): h.term for h in proof.hypotheses if h.assumed}
    if not assumed:
        return result
    fact = cut(result.fact, *(postulate(term, (), found) for found, term in assumed.items()))
    used = {_shape(term) for found, term in assumed.items() if found in fact.rests_on}
    if result.verdict == "proved" and _shape(result.step.claim) in used:
        return replace(result, verdict="assumed", method="it repeats a let", fact=fact)
    return replace(result, fact=fact)


def _shape(term: Term) -> Hashable:
    """Equal for terms that differ only in the order of summands, factors or equal sides."""
    while term.op is ops.FORALL:
        term = term.args[0]
    parts = list(map(_shape, term.args))
    if term.op in (ops.ADD, ops.MUL) or (term.op is ops.REL and term.value == "=="):
        parts.sort(key=repr)
    return term.op, str(term.value), tuple(parts)


def _unless_related(result: StepResult) -> StepResult:
    if result.verdict != "refuted" or not result.step.doubt.relation:
        return result
    return replace(result, verdict="unjustified", advice=result.step.doubt.relation)


def _held_fixed(proof: Proof, result: StepResult) -> str:
    """A paper's O may hide any letter that the bound leaves out: its prose says which."""
    claim, family = result.step.statement.asymptotic, result.family
    if not (claim and family and proof.draft and proof.draft.file):
        return ""
    moved = {x for x, value in family.values if family.parameter in value.free}
    for x in ordered(moved & claim.f.free - claim.g.free):
        if claim.g.free or _CONSTANT.fullmatch(x.name) or len(claim.f.free) > 1:
            latex = proof.draft.spellings.get(x.name, x.name)
            return f"no constant serves for every {latex}: if {claim.order} hides it, bound it"
    return ""


def _said_of_too_many(proof: Proof, result: StepResult) -> str:
    r"""That ``x_i \le i`` is said of every real i is our reading. The author has some in mind."""
    for hypothesis in proof.hypotheses:
        syntax = hypothesis.formula.syntax
        is_blamed = hypothesis.text in result.clash or hypothesis is result.ill_posed
        if syntax.kind == "forall" and is_blamed and proof.draft:
            index = proof.draft.spellings.get(syntax.args[1].text, syntax.args[1].text)
            return (
                f"{syntax.args[0]} was taken for every real {index}, which cannot be meant: "
                rf"give a range, as in `assume {index} \ge 1 \implies ...`"
            )
    return ""


def _meets(result: StepResult, guess: GuessedSetting) -> bool:
    """Whether its counterexample is plainly among the values that `guess` allows."""
    if result.counterexample is None:
        return False
    values = {x: value for x, value in result.counterexample.values if x.op is ops.VAR}

    def holds(bound: Term) -> bool:
        left, right = substitute(bound, values).args
        if left.op is not ops.NUM:
            return False
        return (left.value > right.value) - (left.value < right.value) in SIGNS[bound.value]

    whole = all(is_integer(values.get(x, x)) for x in guess.integers)
    return whole and all(map(holds, guess.conditions))
