"""The library as a whole: it holds, it is connected, and its page of errata is current."""

import json
import runpy
from pathlib import Path

import pytest

from pacproof import load
from pacproof.proofs.loading.finding import bundled
from pacproof.report.referee import FINDING

HERE = Path(__file__).parent
ERRATA = runpy.run_path(str(HERE.parents[1] / "docs" / "errata.py"))
STRENGTHENINGS = [
    json.loads(line)
    for path in sorted((HERE / "strengthenings").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
    if line.strip()
]


def without_findings(page):
    return [FINDING if line.startswith(FINDING) else line for line in page.splitlines()]


def test_everything_holds_mostly_by_proof_and_as_the_page_of_errata_says():
    results = ERRATA["checked_library"]()
    assert {result.name: result.verdict for result in results} == dict.fromkeys(bundled(), "holds")
    steps = [step for result in results for step in result.steps]
    assert sum(map(bool, steps)) >= 0.85 * len(steps)
    assert all(step.witnessed for step in steps if not step.step.conditions)
    stored = ERRATA["PAGE"].read_text(encoding="utf-8")
    assert without_findings(stored) == without_findings(ERRATA["page"](results))


def test_every_theorem_with_a_numeric_conclusion_has_a_false_strengthening():
    numeric = {
        name
        for name in bundled()
        if any(not step.statement.check for step in load(name).proof.conclusions)
    }
    assert numeric - {case["theorem"] for case in STRENGTHENINGS} == set()


@pytest.mark.parametrize("case", STRENGTHENINGS, ids=lambda case: case["theorem"])
def test_a_false_strengthening_fails(tmp_path, case):
    source = Path(bundled()[case["theorem"]]).read_text(encoding="utf-8")
    assert source.count(case["old"]) == 1
    changed = tmp_path / "changed.py"
    changed.write_text(source.replace(case["old"], case["new"]), encoding="utf-8")
    result = load(changed).check(timeout=30)
    assert result.verdict == "fails"
    assert result.fact is None
