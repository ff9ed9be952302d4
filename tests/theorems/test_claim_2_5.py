from pathlib import Path

from pacproof import load
from pacproof.proofs.loading.finding import bundled


def test_it_is_proved_from_berry_esseen_alone():
    result = load("claim_2_5").check()
    assert result.verdict == "holds"
    assert [assumption.id for assumption in result.rests_on] == ["berry_esseen:berry_esseen"]
    assert {found.verdict for found in result.steps} == {"proved"}


def test_a_false_version_is_refuted(tmp_path):
    source = Path(bundled()["claim_2_5"]).read_text(encoding="utf-8")
    (tmp_path / "copy.py").write_text(source.replace("1/19", "1/5"), encoding="utf-8")
    assert load(tmp_path / "copy.py").check().steps[-1].verdict == "refuted"
