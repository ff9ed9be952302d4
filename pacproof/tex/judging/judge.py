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
from pacproof.tex.judging.suspects import OUTSIDE, is_open_to_suspicion, suspicion
from pacproof.tex.judging.trial import Attempt, Trial
from pacproof.tex.posing.abstraction import unbalanced
from pacproof.tex.posing.goal import Plan
from pacproof.tex.posing.known import claims_of, known_of
from pacproof.tex.posing.naming import Naming
from pacproof.tex.posing.question import SIGNS, Question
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
        known = [x for n, said in enumerate(question.said) if (x := known_of(n, said, question.habits))]
        found = []
        for read in readings:
            trial = Trial(question, known, self.library, seconds * _PLANNED / len(readings))
            found.append(_judged(trial, read))
            if found[-1].verdict != "proved" and not found[-1].suspect:
                break
        naming = Naming(readings[0].spellings, {})
        shown = str(naming.shown(readings[0].syntax))
        first = replace(found[0], statement=shown, unread=tuple(naming.unread.items()))
        if len(readings) == 1:
            return first
        if len(found) == len(readings) and len({(x.verdict, x.suspect) for x in found}) == 1:
            parts, plans = (sum((getattr(x, name) for x in found), ()) for name in ("parts", "plans"))
            return replace(first, parts=parts, plans=plans)
        return Judgement("skipped", advice=readings[0].ambiguity or readings[-1].ambiguity)


def _judged(trial: Trial, read: Read) -> Judgement:
    question = trial.question
    relevance = Relevance(question, read.syntax, trial.known)
    clash, is_posed, is_refuted = "", False, True
    for plan in relevance.plans():
        attempt = trial.attempt(read, plan)
        if attempt and attempt.outcome.verdict == "vacuous":
            clash = clash or _clash(attempt)
            attempt = trial.attempt(read, Plan(coarse=plan.coarse, customary=False))
        if attempt and attempt.outcome.record and trial.is_honest(attempt) and not _only_repeats(trial, attempt):
            return Judgement("proved", parts=(attempt.outcome,), plans=(tuple(attempt.plan),))
        is_posed |= attempt is not None
        is_refuted &= not attempt or plan.coarse or attempt.outcome.verdict != "unknown"
    if clash:
        return Judgement("unknown", advice=clash)
    plan = relevance.widest()
    widest = trial.pose(read, plan)
    if widest is None and not is_posed:
        return Judgement("skipped", advice=trial.trouble)
    outside = Judgement("unknown", advice=OUTSIDE, is_refutable=is_refuted)
    if widest is None or not is_open_to_suspicion(question, read, widest):
        return outside
    trial.extend(0.4)
    attempt = Attempt(plan, widest, trial.decide(widest))
    if attempt.outcome.verdict == "vacuous":  # what may have lapsed has
        attempt = trial.attempt(read, relevance.widest(firm_only=True)) or attempt
    if attempt.outcome.verdict == "refuted":
        found = suspicion(trial, read, relevance, attempt)
        if not isinstance(found, str):
            edit = found.repair
            repair = " ".join(f"{edit.left} {SIGNS.get(edit.relation, edit.relation)} {edit.right}".split()) if edit else ""
            parts, plans = (found.attempt.outcome,), (tuple(found.attempt.plan),)
            return Judgement("unknown", parts=parts, plans=plans, suspect=True, repair=repair)
        outside = replace(outside, advice=found, is_refutable=True, is_doubtful=not unbalanced(widest.written_out))
        attempt = trial.attempt(read, attempt.plan._replace(guessing=2)) or attempt
    elif attempt.outcome.verdict != "proved":
        return Judgement("unknown", advice="it was not decided")
    if attempt.outcome.record and trial.is_honest(attempt := trial.pruned(attempt)) and (lines := list(_lacking(trial, attempt))):
        return Judgement("unknown", advice="it is proved with", suggestion="assume " + ", ".join(lines))
    return outside


def _clash(attempt: Attempt) -> str:
    origins = attempt.posed.origins
    if all(origins[term].kind != "said" for term in attempt.outcome.clash if term in origins):
        return "a term in it has no value, as it was read"
    return "what was read cannot all hold: " + "; ".join(map(describe, attempt.outcome.clash))


def _only_repeats(trial: Trial, attempt: Attempt) -> bool:
    """A link that says again what an earlier one did is no more proved than that."""
    goal, origin = attempt.posed.goal, attempt.posed.origins.get(attempt.posed.goal.claim)
    return bool(origin and origin.kind == "said" and trial.question.said[origin.number].role == "result" and goal)


def _lacking(trial: Trial, attempt: Attempt) -> Iterator[str]:
    """What its proof used that the text is not known to say there. Nothing, if that has no LaTeX."""
    found, record, lines = attempt.posed, attempt.outcome.record, []
    assert record is not None
    said = trial.question.said
    lines += [said[n].latex for n in found.always if not said[n].firm]
    for term in (term for term in found.origins if term in record.used):
        origin = found.origins[term]
        if origin.kind == "said" and not said[origin.number].firm:
            if term is found.goal.claim:
                return iter(())
            lines.append(said[origin.number].latex)
        elif origin.kind == "guess":
            if term.op is not ops.REL or not {x.name for x in term.free} <= found.naming.latex.keys():
                return iter(())
            lines.append(to_latex(quote(term), found.naming.latex))
    return iter(dict.fromkeys(lines))
