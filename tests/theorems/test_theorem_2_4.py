import re
from pathlib import Path

import pytest

from pacproof import load
from pacproof.cli import run
from pacproof.proofs.loading.finding import bundled
from pacproof.report.wording.sides import failure

SOURCE = Path(bundled()["theorem_2_4"]).read_text(encoding="utf-8")


@pytest.fixture
def result():
    return load("theorem_2_4").check(timeout=30)


def check_copy(folder, source):
    (folder / "copy.py").write_text(source, encoding="utf-8")
    return load(folder / "copy.py").check(timeout=3)


def test_it_holds_on_the_meaning_of_a_learner_and_berry_esseen_alone(result):
    assert result.verdict == "holds"
    assumptions = ["berry_esseen:berry_esseen", "theorem_2_4:learner"]
    assert [assumption.id for assumption in result.rests_on] == assumptions
    assert [assumption.id for assumption in result.steps[-1].rests_on] == assumptions


def test_every_other_step_is_proved(result):
    others = [found for found in result.steps if found.step.id != "learner"]
    assert {(found.verdict, found.witnessed) for found in others} == {("proved", True)}


def test_its_errata_are_refuted_where_one_would_look(result):
    errata = {found.step.id: found for found in result.errata}
    assert [found.verdict for found in errata.values()] == ["refuted"] * 3
    assert errata["lower_M"].point["k"] == "1"
    assert errata["swapped_factor"].step.misprint.rank == "typo"
    assert failure(errata["error_above_eps"].counterexample).sides[0] == "0"


def test_the_command_exits_0_and_as_printed_1(capsys):
    assert run(["check", "theorem_2_4"]) == 0
    assert "theorem_2_4 holds, given 2 assumptions" in capsys.readouterr().out
    assert run(["check", "theorem_2_4", "--as-printed"]) == 1


def test_markovs_inequality_cites_no_step(result):
    plain = [
        found
        for found in result.steps
        if "Markov" in found.method or found.step.statement.text == "148 < L < 149"
    ]
    assert len(plain) >= 2
    assert not any(found.used for found in plain)


def test_a_copy_holds(tmp_path):
    (tmp_path / "copy.py").write_text(SOURCE, encoding="utf-8")
    assert run(["check", str(tmp_path / "copy.py")]) == 0


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        pytest.param("342", "300", id="342 becomes 300", marks=pytest.mark.exhaustive),
        pytest.param("1/19", "1/2", id="1/19 becomes 1/2", marks=pytest.mark.exhaustive),
        pytest.param(r"\b51\b", "5", id="51 becomes 5"),
        pytest.param(
            " and failure >= second_error", "", id="only one target", marks=pytest.mark.exhaustive
        ),
    ],
)
def test_a_changed_copy_no_longer_holds(tmp_path, pattern, replacement):
    changed, count = re.subn(pattern, replacement, SOURCE)
    assert count
    result = check_copy(tmp_path, changed)
    assert result.fact is None
    assert result.verdict != "holds"
