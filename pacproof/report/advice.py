"""The few edits of a paper that would settle the most of its undecided links."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Proof, Step
from pacproof.proofs.model.results import StepResult, TheoremResult, is_inline
from pacproof.report.papers import Paper
from pacproof.report.wording.findings import suggested_annotations
from pacproof.report.wording.grounds import Grounds
from pacproof.report.wording.links import is_loose

_MOST_ANNOTATIONS, _MOST_PREMISES = 5, 3
_REMEDY = re.compile(r"[:;,] (write|add|give|declare|put|use) .*")


class Annotation(NamedTuple):
    place: Place
    """It goes on a new line below this one."""
    lines: list[str]
    settles: list[StepResult]


class Advice(NamedTuple):
    annotations: list[Annotation]
    premises: list[tuple[Step, int]]
    """The undecided links on which most proved ones rest, each with their number."""
    skipped: list[StepResult]
    """Those with the commonest of the causes that the author can mend."""


def advice_for(paper: Paper, grounds: Grounds) -> Advice:
    """Of the links with no annotation: the others are shown one by one."""
    found = (each for scope in paper.scopes for each in _annotations(scope))
    ranked = sorted(found, key=lambda each: (-len(each.settles), sum(map(len, each.lines))))
    return Advice(ranked[:_MOST_ANNOTATIONS], _premises(paper, grounds), _skipped(paper))


def _annotations(scope: TheoremResult) -> Iterator[Annotation]:
    """What says all that another suggestion does settles that one's link too."""
    links = (found for found in scope.in_order if found.suggestion and is_loose(found))
    waiting = [(found, _clauses(found.suggestion)) for found in links if found.role == "step"]
    while waiting:
        best, given = max(waiting, key=lambda one: sum(needs <= one[1] for _, needs in waiting))
        settled = [found for found, needs in waiting if needs <= given]
        waiting = [(found, needs) for found, needs in waiting if not needs <= given]
        yield Annotation(beginning(scope.proof, best), suggested_annotations(best), settled)


def _clauses(suggestion: str) -> frozenset[tuple[str, str]]:
    lines = (line.partition(" ") for line in suggestion.splitlines())
    commas = re.compile(r", (?![^(\[{]*[)\]}])")
    return frozenset((word, clause) for word, _, text in lines for clause in commas.split(text))


def beginning(proof: Proof, link: StepResult) -> Place:
    """The line below which an annotation for a link goes.

    The text before the first section begins at line 1, below which is the preamble.
    """
    return link.step.place if proof.title == os.path.basename(proof.place.file) else proof.place


def _premises(paper: Paper, grounds: Grounds) -> list[tuple[Step, int]]:
    counts: Counter[Step] = Counter()
    for scope in paper.scopes:
        for assumption in (a for found in scope.in_order if found.fact for a in found.resting):
            ground = grounds.of(assumption, scope.proof)
            # On a line of running text, a cite only sets its formulas aside.
            if ground.is_undecided and ground.step and not is_inline(ground.step):
                counts[ground.step] += 1
    return counts.most_common(_MOST_PREMISES)


def _skipped(paper: Paper) -> list[StepResult]:
    alike: dict[str, list[StepResult]] = {}
    for found in paper.links:
        is_skipped = found.verdict == "skipped" and found.role == "step" and is_loose(found)
        if is_skipped and (remedy := _REMEDY.search(found.advice)):
            alike.setdefault(remedy[0], []).append(found)
    return max(alike.values(), key=len, default=[])
