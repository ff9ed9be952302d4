"""Users' files load the bundled theorems, so each still offers all that release 0.1.0 did."""

import json
import shutil
from pathlib import Path

import pytest

from pacproof import load
from pacproof.cli import run
from pacproof.proofs.model.proof import Declaration

RELEASED = Path(__file__).with_name("project")
NAMES = sorted(file.stem for file in RELEASED.glob("theorems/*.py"))


def quantities(proof):
    declared = (entry for entry in proof.entries if isinstance(entry, Declaration))
    return {(d.signature, d.meaning) for d in declared if d.kind == "unspecified"}


@pytest.mark.parametrize("name", NAMES)
def test_its_parameters_quantities_and_conclusions_are_kept(name):
    old, new = load(RELEASED / "theorems" / f"{name}.py").proof, load(name).proof
    assert list(new.parameters)[: len(old.parameters)] == list(old.parameters)
    assert quantities(old) <= quantities(new)
    assert [h.text for h in new.hypotheses] == [h.text for h in old.hypotheses]
    assert {s.statement.text for s in old.conclusions} <= {
        s.statement.text for s in new.conclusions
    }


def test_an_inherited_assumption_that_was_revised_is_no_regression(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(RELEASED / "theorems" / "theorem_2_3.py", tmp_path)
    Path("mine.py").write_text(
        "from pacproof import Theorem, load\n"
        "hidden, t = load('theorem_2_3'), Theorem('Mine')\n"
        "t.share(hidden, 'failure')\n"
        "use = hidden(n='5', eta='1/4', eps='1/4', delta='1/4')\n"
        "t.conclude('failure(5, 1/4, 1/4) >= 1/2', by=use)\n"
    )
    assert run(["lock", "mine.py"]) == 0
    Path("theorem_2_3.py").unlink()
    capsys.readouterr()
    assert run(["check", "mine.py", "--locked", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [each["id"] for each in found["theorems"][0]["rests_on"]] == ["theorem_2_3:learner"]
    assert found["regressions"] == []
