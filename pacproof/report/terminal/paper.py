"""The close of a paper's page: its counts, and what would settle more of it."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from pacproof.proofs.model.place import Place
from pacproof.report.advice import Advice
from pacproof.report.papers import Paper
from pacproof.report.terminal.styles import StyledLine
from pacproof.report.terminal.theorem import tally
from pacproof.report.wording.links import is_loose, lines_of, written
from pacproof.report.wording.sentences import counted

_LONGEST_FORMULA = 70


def count_lines(paper: Paper) -> Iterator[StyledLine]:
    links, inline = paper.displayed, paper.inline
    counts = f"{counted(len(links), 'link')}: {tally(links)}" if links else "no displayed link"
    yield [(f"{paper.path}: {counts}", "bold")]
    loose = [found for found in links if is_loose(found)]
    if 0 < len(loose) < len(links):
        bound = [found for found in links if not is_loose(found)]
        yield [f"  {len(bound):,} annotated: {tally(bound)}"]
        yield [f"  {len(loose):,} with no annotation, which cannot fail: {tally(loose)}"]
    if inline:
        yield [f"  and {counted(len(inline), 'step')} in the running text: {tally(inline)}"]


def advice_lines(advice: Advice) -> Iterator[StyledLine]:
    if advice.annotations:
        yield []
        yield [("If your text means it, add the annotation below the line named:", "bold")]
    for place, (first, *rest), settles in advice.annotations:
        gain = f"  [settles {counted(len(settles), 'link')}: {lines_of(settles, place)}]"
        yield [f"{_at(place)}: ", (first, "cyan"), (gain, "dim")]
        for line in rest:
            yield [" " * (len(_at(place)) + 2), (line, "cyan")]
    if advice.premises:
        yield []
        yield [
            ("If one of these is a known result, end its row with % pacproof: cite REASON", "bold")
        ]
    for step, number in advice.premises:
        latex = written(step)
        latex_shown = latex if len(latex) <= _LONGEST_FORMULA else f"{latex[:_LONGEST_FORMULA]} ..."
        users = f"  [undecided; {counted(number, 'proved link rests', 'proved links rest')} on it]"
        yield [f"{_at(step.place)}: {latex_shown}", (users, "dim")]
    if advice.skipped:
        first_skipped, *others = advice.skipped
        alike = f", like {len(others):,} more" if others else ""
        cause = textwrap.shorten(first_skipped.advice, 400, placeholder=" ...")
        yield []
        yield [f"{_at(first_skipped.step.place)}: ", (f"skipped{alike}", "yellow"), f": {cause}"]


def _at(place: Place) -> str:
    return f"{place.path}:{place.line}"
