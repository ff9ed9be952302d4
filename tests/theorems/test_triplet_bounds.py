import pytest

from pacproof import Theorem, load

ERRATA = {
    "theorem_2_1": {"all_combinations": "refuted", "right_on_any_query": "refuted"},
    "theorem_2_2": {"high_dimension": "refuted", "near_full_dimension": "refuted"},
    "theorem_3_1": {},
}


@pytest.mark.parametrize("name", ERRATA)
def test_it_holds_with_its_errata(name):
    result = load(name).check(timeout=30)
    assert all(found.fact for found in result.steps)
    assert {found.step.id: found.verdict for found in result.errata} == ERRATA[name]


def test_another_theorem_can_use_the_bound():
    lower = load("theorem_2_1")
    t = Theorem("Use")
    t.share(lower, "VC")
    t.conclude("VC(30) >= 100", by=lower(N="30"))
    assert [assumption.id for assumption in t.check(timeout=30).rests_on] == [
        "theorem_2_1:shattered"
    ]
