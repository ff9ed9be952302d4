"""Whole documents with planted slips, and with lures that look false if a sentence is missed."""

import re
from collections import Counter
from pathlib import Path

from pacproof.lemmas import library
from pacproof.proofs.checking.run import check_with
from pacproof.runtime.pool import Inline
from pacproof.tex.loading import load_document

PAPERS = sorted((Path(__file__).parents[1] / "cases" / "papers").glob("*.tex"))


def test_most_slips_are_flagged_none_is_proved_and_nothing_else_is_flagged():
    found = Counter()
    for path in PAPERS:
        lines = path.read_text().splitlines()
        for scope in check_with(Inline(20), load_document(str(path))[0], library):
            for result in scope.steps:
                label = re.search(r"expect: (\w+)", lines[result.step.place.line - 1])
                found[label and label[1], "suspect" if result.suspect else result.verdict] += 1
    assert {label for label, verdict in found if verdict in ("suspect", "refuted")} == {"false"}
    assert not found["false", "proved"]
    assert not found["states", "proved"]
    assert found["false", "suspect"] >= 7
    assert found["true", "proved"] >= 50
