from pathlib import Path

import pytest

from pacproof import Theorem, load
from pacproof.proofs.loading.finding import bundled

ERRATA = {
    "theorem_2_1": {"all_combinations": "refuted", "right_on_any_query": "refuted"},
    "theorem_2_2": {"high_dimension": "refuted", "near_full_dimension": "refuted"},
    "theorem_3_1": {},
}


@pytest.mark.parametrize("name", ERRATA)
def test_it_holds_with_its_errata_and_gives_no_more(name, tmp_path):
    true, false = {
        "theorem_2_1": ("VC >= N^2/9", "VC >= N^2/2"),
        "theorem_2_2": ("VCp >= N*min(d, N)/9", "VCp >= N*min(d, N)"),
        "theorem_3_1": ("VC < N^2", "VC < N^2/3"),
    }[name]
    source = Path(bundled()[name]).read_text(encoding="utf-8")
    assert f't.conclude("{true}"' in source
    (tmp_path / "copy.py").write_text(f'{source}t.conclude("{false}")\n', encoding="utf-8")
    result = load(tmp_path / "copy.py").check(timeout=8)
    *steps, stronger = result.steps
    assert all(found.fact for found in steps)
    assert not stronger
    assert {found.step.id: found.verdict for found in result.errata} == ERRATA[name]


def test_another_theorem_can_use_the_bound():
    lower = load("theorem_2_1")
    t = Theorem("Use")
    t.share(lower, "VC")
    t.conclude("VC(30) >= 100", by=lower(N="30"))
    assert [assumption.id for assumption in t.check(timeout=30).rests_on] == [
        "theorem_2_1:shattered"
    ]
