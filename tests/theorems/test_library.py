"""The library as a whole: it holds, it is connected, and its page of errata is current."""

import json
import runpy
from functools import cache
from pathlib import Path

import pytest

from pacproof import load
from pacproof.proofs.loading.finding import bundled
from pacproof.report.latex.document import document
from pacproof.report.latex.pdf import typeset
from pacproof.report.referee import FINDING
from tests.sweeps import exhaustive
from tests.theorems.changed_copies import changed
from tests.typesetting import blemishes, needs_tex

HERE = Path(__file__).parent
ERRATA = runpy.run_path(str(HERE.parents[1] / "docs" / "errata.py"))
STRENGTHENINGS = [
    json.loads(line)
    for path in sorted((HERE / "strengthenings").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
    if line.strip()
]
checked_library = cache(ERRATA["checked_library"])


def without_findings(page):
    return [FINDING if line.startswith(FINDING) else line for line in page.splitlines()]


@pytest.fixture(scope="module")
def proofs():
    return {name: load(name).proof for name in bundled()}


def test_everything_holds_as_the_page_of_errata_says():
    results = checked_library()
    assert {result.name: result.verdict for result in results} == dict.fromkeys(bundled(), "holds")
    steps = [step for result in results for step in result.steps]
    assert [found.step for found in steps if not (found.witnessed or found.step.conditions)] == []
    stored = ERRATA["PAGE"].read_text(encoding="utf-8")
    assert without_findings(stored) == without_findings(ERRATA["page"](results))


@needs_tex
@pytest.mark.parametrize(
    "options",
    [{"errata": True}, {"explain": True}, exhaustive({})],
    ids=["errata", "explain", "plain"],
)
def test_it_compiles_cleanly(options):
    assert not blemishes(typeset(document(checked_library(), **options))[1])


def assumed(proofs):
    return [(name, step) for name, proof in proofs.items() for step in proof.steps if step.trust]


def test_each_assumption_says_which_kind_it_is(proofs):
    kinds = ("A quoted result: ", "A textbook fact: ", 'The meaning of "')
    assert [step.id for _, step in assumed(proofs) if not step.trust.source.startswith(kinds)] == []


def test_only_a_quoted_result_is_assumed_as_it_is_concluded(proofs):
    for name, step in assumed(proofs):
        if step.claim in {conclusion.claim for conclusion in proofs[name].conclusions}:
            assert step.trust.source.startswith("A quoted result"), (name, step.id)


def test_each_erratum_names_its_error_and_has_a_checked_fix(proofs):
    errata = [step for proof in proofs.values() for step in proof.steps if step.misprint]
    assert len(errata) >= 33
    assert [step.id for step in errata if not (step.misprint.error and step.misprint.fixed)] == []


def test_every_theorem_with_a_numeric_conclusion_has_a_false_strengthening():
    numeric = {
        name
        for name in bundled()
        if any(not step.statement.check for step in load(name).proof.conclusions)
    }
    assert numeric - {case["theorem"] for case in STRENGTHENINGS} == set()


@pytest.mark.parametrize(
    "case",
    [exhaustive(case) if case.get("slow") else case for case in STRENGTHENINGS],
    ids=lambda case: case["theorem"],
)
def test_a_false_strengthening_fails(tmp_path, case):
    theorem, _ = changed(tmp_path, case["theorem"], case["old"], case["new"])
    if case.get("undecided"):  # a counterexample would need a model of a function of all samples
        result = theorem.check(timeout=2)
        assert result.verdict in ("open", "fails")
    else:
        result = theorem.check(timeout=30)
        assert result.verdict == "fails"
    assert result.fact is None
