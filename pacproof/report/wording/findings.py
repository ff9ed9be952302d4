"""What was found about one step, in a mathematician's words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pacproof.logic import ops
from pacproof.logic.term import TRUE, Term, conjuncts, ordered, subterms
from pacproof.proofs.model.extents import exhausted
from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Proof, Statement, Step
from pacproof.proofs.model.results import StepResult, TheoremResult
from pacproof.report.wording.counterexamples import along_family, at_point
from pacproof.report.wording.indices import unprimed
from pacproof.report.wording.links import reading, repair, silencing, stand_ins, taken, written
from pacproof.report.wording.sentences import (
    ELLIPSIS,
    Break,
    FormulaText,
    Piece,
    Sentence,
    StepsOnLine,
    as_lines,
    counted,
    joined,
    series,
)
from pacproof.report.wording.spellings import made_up, spelled, spelled_sentence
from pacproof.syntax.tree import free_names

_MOST_FACTS = 5
_SIGNS = {
    "probability": "some number from 0 to 1",
    "indicator": "0 or 1",
    "nonnegative": "some number that is not negative",
    "real": "some number",
}


def method(result: StepResult, proof: Proof) -> Sentence:
    """How a step that holds was shown to."""
    said = [series([result.method])]
    if result.constants:
        found = [c for c in (result.constants.lower, result.constants.upper) if c is not None]
        said.append((f"with constant{'s' * (len(found) > 1)} ", *series(found, " and ")))
    if result.verdict == "checked":
        check = result.step.statement.check
        extent = check.extent if check else exhausted(result.step, proof)
        said.append((counted(result.cases, "case") + (f", only for {extent}" if extent else ""),))
    if not result.witnessed:
        said.append(("no allowed point was found",))
    return joined([*said, series([result.evidence, _untested(result)], "; ")], "; ")


def evidence(result: StepResult) -> Sentence:
    """What speaks for an assumed step, as a remark that stands by itself."""
    if result.evidence:
        return (f"evidence, which is no proof: {result.evidence}",)
    return (f"note: {_untested(result)}",) if result.beside else ()


def _untested(result: StepResult) -> str:
    """What was offered as evidence for an assumed step, and says something else."""
    return result.beside and f"this claim is not tested; apart from it, {result.beside}"


def yielded(result: StepResult) -> Sentence:
    """The facts that a finite check gives. Of many, only the first few and the last."""
    step = result.step
    if not (result.fact and step.statement.check) or step.claim is TRUE:
        return ()
    facts = conjuncts(step.claim)
    return series(facts if len(facts) <= _MOST_FACTS else [*facts[:3], ELLIPSIS, facts[-1]])


def given_assumptions(result: TheoremResult) -> str:
    """What qualifies the verdict of a theorem that holds, if anything does."""
    count = len(result.rests_on) if result.verdict == "holds" else 0
    return f"given {counted(count, 'assumption')}" if count else ""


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


def heading(result: StepResult, proof: Proof) -> tuple[Place, str]:
    """Where a finding belongs, and what it is about."""
    if (hypothesis := result.ill_posed) and hypothesis.place and result.step.kind != "erratum":
        return hypothesis.place, f"the hypothesis {spelled(hypothesis.text, proof)}"
    return result.step.place, written(result.step) if result.suspect else reading(result, proof)


def findings(result: StepResult, proof: Proof, claim: Term | None = None) -> list[Sentence]:
    """Why a step fails, or what kept it from being decided.

    `claim` is what was tried, if that is not the step as it is written.
    """
    result = result.as_read
    if result.step.misprint and result.step.misprint.construction and result.counterexample:
        result = replace(result, advice="")  # it would mend our formula, and not the source's
    subject = result.step.claim if claim is None else claim
    if result.suspect:
        return list(filter(None, _doubts(result, subject)))
    return list(filter(None, _findings(result, proof, subject)))


def details(result: StepResult, proof: Proof, claim: Term | None = None) -> list[str]:
    """The `findings` as lines of plain text."""
    lead = [("read as ", reading(result, proof))] if result.suspect else []
    sentences = (spelled_sentence(each, proof) for each in findings(result, proof, claim))
    return list(as_lines([*lead, *sentences]))


def account(result: StepResult, proof: Proof) -> list[Sentence]:
    """Of a link: its `findings`, and with or without those, all that it was read with."""
    own = [] if result.fact else findings(result, proof)
    if result.suspect or result.is_binding:
        return own
    return [*stand_ins(result), *own, *(taken(result) if result.fact else ())]


def _doubts(result: StepResult, subject: Term) -> Iterator[Sentence]:
    """A suspect may be our misreading, so it comes with all that is needed to tell."""
    yield from stand_ins(result)
    if result.counterexample:
        point = at_point(result.counterexample, subject, result.step)
        yield "so read, it seems false", " " if point[:1] == ("at ",) else Break(": "), *point
    yield from taken(result)
    yield repair(result)
    yield silencing(result.step)


def _findings(result: StepResult, proof: Proof, subject: Term) -> Iterator[Sentence]:
    if result.side_condition is not None:
        subject = result.side_condition
        fate = "fails" if result.verdict == "unjustified" else "is not shown"
        yield (
            f"{result.method or 'its reason'} needs ",
            unprimed(subject, result.step),
            f", which {fate}",
        )
    if result.counterexample:
        yield at_point(result.counterexample, subject, result.step)
    if result.witness:
        yield joined(((line,) for line in result.witness.text.splitlines()), Break())
    if result.family:
        yield along_family(result.family, result.step)
    if result.clash:
        yield "these cannot all hold: ", *series(map(FormulaText, result.clash), "; ")
    if result.blocked_by and not (result.step.reading and result.used and result.advice):
        yield "blocked by ", *series(_blockers(result, proof))
    if result.ill_posed and not result.counterexample:
        yield result.ill_posed, " is not shown to be defined"
    if result.stuck is not None and result.stuck is not subject:
        yield "stuck on ", unprimed(result.stuck, result.step)
    if result.advice:
        yield (result.advice,)
    yield joined(((f"  {line}",) for line in suggested_annotations(result)), Break())
    if result.verdict == "unjustified":
        yield ("this is a gap in the argument: the claim itself may be true",)
    if result.is_binding:  # its point meets the text, and not only the annotations
        yield from (*stand_ins(result), *taken(result), repair(result))
    elif result.counterexample and (free := _unannotated(result, proof)):
        yield "no annotation speaks of ", *series(free), ", so any real value was allowed"


def suggested_annotations(result: StepResult) -> list[str]:
    """Lines to paste into a LaTeX file."""
    return [f"% pacproof: {line}" for line in result.suggestion.splitlines()]


def _blockers(result: StepResult, proof: Proof) -> Iterator[Piece]:
    steps = {step.id: step for step in proof.steps}
    own = [steps[name] for name in result.blocked_by if name in steps]
    places = (steps[name].place.line if name in steps else name for name in result.blocked_by)
    for place in dict.fromkeys(places):
        on_line = tuple(step for step in own if step.place.line == place)
        yield StepsOnLine(on_line) if on_line else f"{place}, which does not hold"


def quantities(proof: Proof, steps: Iterable[Step] | None = None) -> Iterator[str]:
    """What the unspecified quantities in some steps of a draft stand for."""
    if (draft := proof.draft) is None:
        return
    statements = [
        *proof.hypotheses,
        *(s.statement for s in (proof.steps if steps is None else steps)),
    ]
    used = {name for statement in statements for name in free_names(statement.formula.syntax)}
    used.update(
        part.name for s in statements for part in subterms(s.term) if part.op is ops.UNSPECIFIED
    )
    hidden = made_up(proof)
    for name, sign in draft.signs.items():
        if name in used and name in hidden:
            yield f"${hidden[name]}$ is taken for {_SIGNS[sign]}"
        elif name in used:
            yield f"{name} stands for {draft.spellings.get(name, name)}, {_SIGNS[sign]}"


def _unannotated(result: StepResult, proof: Proof) -> list[Term]:
    if proof.draft is None or not proof.draft.file:
        return []
    spoken = {x for hypothesis in proof.hypotheses for x in hypothesis.term.free}
    return [x for x in ordered(result.step.claim.free - spoken) if x.sort == "real"]
