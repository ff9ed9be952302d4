"""The words for one link of a paper: what it is called, how it was read, and what it takes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from pacproof.kernel import Assumption
from pacproof.logic.domain import domain
from pacproof.logic.term import Term, conjuncts
from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Proof, Step
from pacproof.proofs.model.results import STILL_MEANT, UNDECIDED, StepResult, is_inline
from pacproof.report.wording.sentences import (
    FormulaText,
    Sentence,
    Written,
    counted,
    joined,
    series,
)
from pacproof.report.wording.spellings import spelled
from pacproof.syntax.printers.quoting import describe

_MOST_LINES_NAMED = 4
_PLURALS = {"suspect": "suspects", "definition": "definitions", "hypothesis": "hypotheses"}
_DEFINED = re.compile(r"!= 0\)?$|converges absolutely|^integrable\(")
_LOWER_BOUND = re.compile(r"(\w+) (>=?) (\d{1,9})")


def label(found: StepResult) -> str:
    """Its verdict, or the word that says more than `unknown` or `skipped` would."""
    if found.suspect:
        return "suspect"
    return found.verdict if found.role == "step" else found.role


def count_of(word: str, number: int) -> str:
    """
    >>> count_of("hypothesis", 2), count_of("proved", 2)
    ('2 hypotheses', '2 proved')
    """
    return counted(number, word, _PLURALS.get(word, word))


def is_loose(found: StepResult) -> bool:
    """Whether no annotation makes the author answer for it."""
    return found.step.tentative and not found.is_binding


def is_undecided(assumption: Assumption) -> bool:
    """Whether it is an earlier link that was not decided, and not one that the author cites."""
    return assumption.source.startswith(UNDECIDED)


def rests_on_notation(found: StepResult) -> bool:
    """Whether it takes a definition of a paper to hold after its section."""
    return any(each.source.startswith(STILL_MEANT) for each in found.resting)


def rests_on_undecided(found: StepResult) -> bool:
    return any(map(is_undecided, found.resting))


def written(step: Step) -> Written:
    return Written(" ".join(step.written).strip())


def reading(found: StepResult, proof: Proof) -> str:
    """Its statement as it was read; or its LaTeX, if it was not."""
    return spelled(found.statement, proof)


def stand_ins(found: StepResult) -> Iterator[Sentence]:
    for name, latex in found.unread:
        yield FormulaText(name), " stands for ", Written(" ".join(latex.split()))


def line_of(place: Place, seen_from: Place) -> str:
    return f"line {place.line}" if place.file == seen_from.file else f"{place.path}:{place.line}"


def lines_of(links: Iterable[StepResult], seen_from: Place) -> str:
    lines = list(dict.fromkeys(line_of(found.step.place, seen_from) for found in links))
    return ", ".join([*lines[:_MOST_LINES_NAMED], *["..."] * (len(lines) > _MOST_LINES_NAMED)])


def taken(found: StepResult) -> Iterator[Sentence]:
    """All that its verdict used and no annotation says: a sentence for each line of the text."""
    said = (each for each in found.taking if each.origin == "text")
    ordered = sorted(said, key=lambda each: (each.place.file, each.place.line))
    for where, group in groupby(ordered, lambda each: line_of(each.place, found.step.place)):
        formulas = (Written(" ".join(x.latex.split())) or FormulaText(x.statement) for x in group)
        yield f"taking from {where}: ", *series(dict.fromkeys(formulas), "; ")
    if conventions := _conventions(found):
        yield "taking by convention: ", *conventions


def _conventions(found: StepResult) -> Sentence:
    said = [each.statement for each in found.taking if each.origin == "convention"]
    needs = {describe(need) for term in _terms(found) for need in conjuncts(domain(term))}
    rest = [text for text in said if text not in needs and not _DEFINED.search(text)]
    summary = ("written terms are defined",) if len(rest) < len(said) else ()
    return joined([series(map(FormulaText, _strongest(rest))), summary], "; ")


def _terms(found: StepResult) -> Iterable[Term]:
    if point := found.counterexample:
        return point.goal.claim, *point.goal.hypotheses
    return (found.fact.claim, *found.fact.hypotheses) if found.fact else ()


def _strongest(statements: list[str]) -> list[str]:
    """
    >>> _strongest(["n > 0", "n >= 8", "x < 1", "n >= 1"])
    ['n >= 8', 'x < 1']
    """
    bounds = (bound for text in statements if (bound := _LOWER_BOUND.fullmatch(text)))
    ranked = sorted(bounds, key=lambda bound: (int(bound[3]), bound[2] == ">"))
    weaker = {bound[0] for bound in ranked} - {*{bound[1]: bound[0] for bound in ranked}.values()}
    return [text for text in dict.fromkeys(statements) if text not in weaker]


def repair(found: StepResult) -> Sentence:
    return ("one edit would make it proved: ", Written(found.repair)) if found.repair else ()


def silencing(step: Step) -> Sentence:
    row = "line" if is_inline(step) else "row"
    missed = "if a hypothesis was missed, add `% pacproof: assume ...`"
    return (f"{missed}; if it was misread, end the {row} with `% pacproof: ignore`",)
