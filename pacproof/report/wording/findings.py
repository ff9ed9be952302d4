"""What was found about one step, in a mathematician's words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from pacproof.kernel import Counterexample
from pacproof.logic import ops
from pacproof.logic.mentions import mentioned, symbol
from pacproof.logic.term import ZERO, Term, is_integer, ordered, subterms
from pacproof.proofs.model.extents import exhausted
from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Proof, Statement, Step
from pacproof.proofs.model.results import StepResult
from pacproof.report.wording.sides import failure
from pacproof.syntax.printers.quoting import describe
from pacproof.syntax.tree import free_names
from pacproof.theories.asymptotics.rules import Family

_SIGNS = {
    "probability": "some number from 0 to 1",
    "indicator": "0 or 1",
    "nonnegative": "some number that is not negative",
    "real": "some number",
}


def method(result: StepResult, proof: Proof) -> str:
    """How a step that holds was shown to."""
    words = [result.method]
    if result.constants:
        found = [
            describe(c) for c in (result.constants.lower, result.constants.upper) if c is not None
        ]
        words.append(f"with constant{'s' * (len(found) > 1)} {' and '.join(found)}")
    if result.verdict == "checked":
        words.append(f"{counted(result.cases, 'case')}{_range(result, proof)}")
    if not result.witnessed:
        words.append("no allowed point was found")
    return "; ".join(filter(None, [*words, result.evidence, untested(result)]))


def untested(result: StepResult) -> str:
    """What was offered as evidence for an assumed step, and says something else."""
    return result.beside and f"this claim is not tested; apart from it, {result.beside}"


def troubles(results: Iterable[StepResult]) -> Iterator[StepResult]:
    """One for each thing to mend: of the steps under an ill-posed hypothesis, only one."""
    told: set[Statement] = set()
    results = list(results)
    undefined = {result.ill_posed for result in results if result.counterexample}
    for result in results:
        hypothesis = result.ill_posed
        if hypothesis is None or result.step.kind == "erratum":
            yield result
        elif hypothesis not in told and (result.counterexample or hypothesis not in undefined):
            told.add(hypothesis)
            yield result


def heading(result: StepResult) -> tuple[Place, str]:
    """Where a finding belongs, and what it is about."""
    if (hypothesis := result.ill_posed) and hypothesis.place and result.step.kind != "erratum":
        return hypothesis.place, f"the hypothesis {hypothesis.text}"
    return result.step.place, result.step.statement.text


class Shown(NamedTuple):
    values: tuple[tuple[Term, Term], ...]
    outcomes: tuple[tuple[Term, tuple[tuple[Term, Term], ...]], ...]


def telling(point: Counterexample) -> Shown:
    """For people: without the variables, and the random variables, that play no part."""
    goal = point.goal if point.ill_posed is None else replace(point.goal, claim=point.ill_posed)
    matter = mentioned(goal.claim, *goal.bearing, *goal.constraints * (point.verdict != "refuted"))
    rows: dict[tuple[tuple[Term, Term], ...], Term] = {}
    for probability, outcome in point.outcomes:
        row = tuple(pair for pair in outcome if symbol(pair[0]) in matter)
        rows[row] = rows.get(row, ZERO) + probability
    return Shown(
        tuple(pair for pair in point.values if symbol(pair[0]) in matter),
        tuple((probability, row) for row, probability in rows.items() if row),
    )


def details(result: StepResult, proof: Proof) -> Iterator[str]:
    """Why a step fails, or what kept it from being decided."""
    subject = result.step.claim
    if result.side_condition is not None:
        subject = result.side_condition
        fate = "fails" if result.verdict == "unjustified" else "is not shown"
        yield f"{result.method or 'its reason'} needs {describe(subject)}, which {fate}"
    if result.counterexample:
        yield from _counterexample(result, result.counterexample, subject)
    if result.witness:
        yield from result.witness.text.splitlines()
    if result.family:
        yield from _family(result.family)
    if result.clash:
        yield f"these cannot all hold: {'; '.join(result.clash)}"
    if result.blocked_by:
        lines = {step.id: f"line {step.place.line}" for step in proof.steps}
        names = dict.fromkeys(
            lines.get(name, f"{name}, which does not hold") for name in result.blocked_by
        )
        yield f"blocked by {', '.join(names)}"
    if result.ill_posed and not result.counterexample:
        yield f"{result.ill_posed.text} is not shown to be defined"
    if result.stuck is not None and result.stuck is not subject:
        yield f"stuck on {describe(result.stuck)}"
    if result.advice:
        yield result.advice
    yield from (f"  % pacproof: {line}" for line in result.suggestion.splitlines())
    if result.verdict == "unjustified":
        yield "this is a gap in the argument: the claim itself may be true"
    if result.counterexample and (free := _unannotated(result, proof)):
        yield f"no annotation speaks of {', '.join(free)}, so any real value was allowed"


def quantities(proof: Proof, steps: Iterable[Step] | None = None) -> Iterator[str]:
    """What the unspecified quantities in some steps of a draft stand for."""
    if (draft := proof.draft) is None:
        return
    statements = [*proof.hypotheses, *(s.statement for s in steps or proof.steps)]
    used = {name for statement in statements for name in free_names(statement.formula.syntax)}
    used.update(
        part.name for s in statements for part in subterms(s.term) if part.op is ops.UNSPECIFIED
    )
    for name, sign in draft.signs.items():
        if name in used:
            yield f"{name} stands for {draft.spellings.get(name, name)}, {_SIGNS[sign]}"


def _unannotated(result: StepResult, proof: Proof) -> list[str]:
    if proof.draft is None or not proof.draft.file:
        return []
    spoken = {x for hypothesis in proof.hypotheses for x in hypothesis.term.free}
    return [x.name for x in ordered(result.step.claim.free - spoken) if not is_integer(x)]


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def _counterexample(result: StepResult, point: Counterexample, subject: Term) -> Iterator[str]:
    shown = telling(point)
    if shown.values:
        yield "at " + ", ".join(f"{describe(x)} = {describe(value)}" for x, value in shown.values)
    for probability, outcome in shown.outcomes:
        values = ", ".join(f"{describe(name)} = {describe(value)}" for name, value in outcome)
        yield f"with probability {describe(probability)}: {values}"
    if point.term is not None:
        yield f"{describe(point.term)} has no value"
    if (failed := failure(point).failed) is not None and failed is not subject:
        yield f"{describe(failed)} is false"
    if sides := failure(point).sides:
        yield f"the left side is {sides[0]}, and the right side is {sides[1]}"


def _family(family: Family) -> Iterator[str]:
    parameter = family.parameter.name
    values = ((x.name, describe(value)) for x, value in family.values)
    along = ", ".join(f"{name} = {value}" for name, value in values if name != value)
    yield f"{along and f'along {along}, '}as {parameter} grows through the integers"
    yield f"no constant multiple of {describe(family.below)} keeps up with {describe(family.above)}"


def _range(result: StepResult, proof: Proof) -> str:
    check = result.step.statement.check
    extent = check.extent if check else exhausted(result.step, proof)
    return f", only for {extent}" if extent else ""
