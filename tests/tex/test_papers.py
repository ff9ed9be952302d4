"""Whole documents with planted slips, and with lures that look false if a sentence is missed."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from pacproof.lemmas import library
from pacproof.proofs.checking.run import check_with
from pacproof.runtime.pool import Inline
from pacproof.tex.loading import load_document
from tests.sweeps import sampled

PAPERS = sorted((Path(__file__).parents[1] / "cases" / "papers").glob("*.tex"))


@cache
def findings(path):
    """How many links have each pair of a label and a verdict."""
    found, lines = Counter(), path.read_text().splitlines()
    for scope in check_with(Inline(20), load_document(str(path))[0], library):
        for result in scope.steps:
            label = re.search(r"expect: (\w+)", lines[result.step.place.line - 1])
            found[label and label[1], "suspect" if result.suspect else result.verdict] += 1
    return found


@pytest.mark.parametrize("path", sampled(PAPERS, every=5), ids=lambda path: path.stem)
def test_no_slip_is_proved_and_nothing_else_is_flagged(path):
    found = findings(path)
    assert {label for label, verdict in found if verdict in ("suspect", "refuted")} <= {"false"}
    assert not found["false", "proved"]
    assert not found["states", "proved"]
    assert found["true", "proved"]


@pytest.mark.exhaustive
def test_most_slips_are_flagged_and_most_true_links_are_proved():
    found = sum(map(findings, PAPERS), Counter())
    assert found["false", "suspect"] >= 7
    assert found["true", "proved"] >= 50
