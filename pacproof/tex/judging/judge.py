"""The job of judging one link: its proof from the least that serves, or else a point against it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from pacproof.logic import ops
from pacproof.search.lemmas.library import Library
from pacproof.search.outcome import Judgement
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.printers.latex import to_latex
from pacproof.syntax.printers.quoting import describe, quote
from pacproof.tex.judging.relevance import Relevance
from pacproof.tex.judging.suspects import Suspicion, suspicion
from pacproof.tex.judging.trial import Attempt, Trial
from pacproof.tex.posing.definitions import hides_an_index
from pacproof.tex.posing.gathering import Plan
from pacproof.tex.posing.known import besides, claims_of, known_of
from pacproof.tex.posing.naming import Naming
from pacproof.tex.posing.question import Question
from pacproof.tex.prose.relations import subject_of
from pacproof.tex.terms.habits import INDICES
from pacproof.tex.terms.reader import Read

_PLANNED = 1 / 3
"""Of a job's time. The rest is for a repair, and for the lemmas that a worker checks only once."""


@dataclass(frozen=True)
class Judge:
    question: Question
    library: Library | None = None
    is_open_ended: ClassVar[bool] = True
    """Most links of a paper are `unknown`, so that answer is worth keeping too."""

    def run(self, seconds: float) -> Judgement:
        question = self.question
        try:
            readings = claims_of(question)
        except FormulaError as error:
            return Judgement("skipped", advice=error.cause)
        known = [
            x for n, said in enumerate(question.said) if (x := known_of(n, said, question.habits))
        ]
        found = []
        for read in readings:
            others = besides(known, read.syntax)
            trial = Trial(question, others, self.library, seconds * _PLANNED / len(readings))
            found.append(_judged(trial, read))
            if found[-1].verdict != "proved" and not found[-1].suspect:
                break
        naming = Naming(readings[0].spellings, {})
        shown = str(naming.shown(readings[0].syntax))
        first = replace(found[0], statement=shown, unread=tuple(naming.unread.items()))
        if len(readings) == 1:
            return first
        if len(found) == len(readings) and len({(x.verdict, x.suspect) for x in found}) == 1:
            parts, plans = (
                sum((getattr(x, name) for x in found), ()) for name in ("parts", "plans")
            )
            return replace(first, parts=parts, plans=plans)
        return Judgement("skipped", advice=readings[0].ambiguity or readings[-1].ambiguity)


def _judged(trial: Trial, read: Read) -> Judgement:
    if hides_an_index(read.syntax, trial.known):
        return Judgement("unknown", advice="a name in it is defined by an index that it binds")
    relevance = Relevance(trial.question, read.syntax, trial.known)
    if proof := trial.proof(read, relevance.plans()) or trial.long_shot(
        read, relevance.long_shots()
    ):
        return Judgement("proved", parts=(proof.outcome,), plans=(tuple(proof.plan),))
    failed = trial.failed[:]
    said = trial.question.said
    plain = (x for x in failed if all(said[n].role != "result" for n in x.plan.given))
    if clash := next((x for x in plain if x.outcome.verdict == "vacuous"), None):
        return Judgement("unknown", advice=_clash(clash))
    if not failed and not any(trial.pose(read, Plan(coarse=coarse)) for coarse in (False, True)):
        return Judgement("skipped", advice=trial.trouble)
    found = suspicion(trial, read, relevance)
    if isinstance(found, Suspicion):
        parts, plans = (found.attempt.outcome,), (tuple(found.attempt.plan),)
        repair = found.repair.latex if found.repair else ""
        return Judgement("unknown", parts=parts, plans=plans, suspect=True, repair=repair)
    pruned = trial.pruned(found.proof) if found.proof else None
    if pruned and trial.is_honest(pruned) and (lines := ", ".join(_lacking(trial, pruned))):
        return Judgement("unknown", advice="it is proved with", suggestion=f"assume {lines}")
    is_refutable = all(x.plan.coarse or x.outcome.verdict != "unknown" for x in failed)
    return Judgement(
        "unknown", advice=found.advice, is_refutable=is_refutable, is_doubtful=found.is_doubtful
    )


def _clash(attempt: Attempt) -> str:
    origins = attempt.posed.origins
    if all(origins[term].kind != "said" for term in attempt.outcome.clash if term in origins):
        return "a term in it has no value, as it was read"
    return "what was read cannot all hold: " + "; ".join(map(describe, attempt.outcome.clash))


def _lacking(trial: Trial, attempt: Attempt) -> Iterator[str]:
    """What its proof used that the text may not say there. Nothing, if that has no LaTeX."""
    found, record, lines = attempt.posed, attempt.outcome.record, []
    assert record is not None
    said = trial.question.said
    lines += [said[n].latex for n in found.always if not said[n].firm]
    if any(subject_of(line) in INDICES for line in lines):  # a value of a loop is none to assume
        return iter(())
    for term in (term for term in found.origins if term in record.used):
        origin = found.origins[term]
        if origin.kind == "said" and not said[origin.number].firm:
            if (
                term is found.goal.claim
                or said[origin.number].latex.split() == trial.question.latex.split()
                or not said[origin.number].sure
            ):
                return iter(())
            lines.append(said[origin.number].latex)
        elif origin.kind in ("guess", "convention"):  # an annotation ends the conventions
            if (
                term.op is not ops.REL
                or not {x.name for x in term.free} <= found.naming.latex.keys()
            ):
                return iter(())
            lines.append(to_latex(quote(term), found.naming.latex))
    return iter(dict.fromkeys(lines))
