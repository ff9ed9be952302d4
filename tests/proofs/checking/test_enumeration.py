import pytest

from pacproof import Theorem, TheoremError
from pacproof.checks import FormsForest, MetricsShatter, metric_vc
from pacproof.report.json_data import theorems_data
from pacproof.report.terminal.styles import plain
from pacproof.report.terminal.theorem import theorem_lines

TREE = FormsForest(lambda n: [(0, 1, 2), (1, 0, 2)], N=[3])
CYCLE = FormsForest(lambda n: [(0, 1, 2), (1, 0, 2), (2, 0, 1)], N=[3])


@pytest.fixture
def t():
    theorem = Theorem("Finite")
    theorem.let(N="int")
    theorem.given("N >= 3")
    theorem.quantity(metric_vc)
    return theorem


def verdicts(theorem):
    return [found.verdict for found in theorem.check().steps]


def metrics(distances):
    return MetricsShatter(lambda n: [(0, 1, 2)], distances, elsewhere=lambda n: 4, N=[3])


def test_a_check_says_nothing_past_its_range(t):
    t.verify(TREE)
    t.have("VC(3) > 1")
    t.have("VC(4) > 1")
    assert verdicts(t) == ["checked", "proved", "unjustified"]


def test_a_quantity_of_the_same_name_learns_nothing():
    t = Theorem("Namesake")
    t.unspecified("VC(N)", kind="int")
    t.verify(TREE)
    t.have("VC(3) > 1")
    assert verdicts(t) == ["checked", "unjustified"]


def test_a_failed_check_yields_no_fact(t):
    t.verify(CYCLE)
    t.have("VC(3) >= 3")
    assert verdicts(t) == ["refuted", "unknown"]


def test_a_broken_construction_is_reported_with_its_labeling(t):
    t.verify(metrics(lambda *_: {1: 5, 2: 4}))
    result = t.check()
    [step] = theorems_data([result])["theorems"][0]["steps"]
    assert step["verdict"] == "refuted"
    assert step["range"] == "N = 3"
    assert step["counterexample"] == {"N": "3", "triplets": [[0, 1, 2]], "labeling": [1]}
    assert "    and the labeling [1]" in map(plain, theorem_lines(result))


@pytest.mark.parametrize(("check", "verdict"), [(CYCLE, "holds"), (TREE, "fails")])
def test_an_erratum_must_fail(t, check, verdict):
    t.erratum(check, where="here", fix="none")
    assert t.check().verdict == verdict


@pytest.mark.parametrize(
    ("claim", "check", "verdict"),
    [("VC >= 2", TREE, "assumed"), ("VC >= 3", CYCLE, "unjustified"), ("VC < 2", TREE, "vacuous")],
)
def test_evidence_can_only_fail_a_step(t, claim, check, verdict):
    t.argued(claim, why="so it seems", evidence=check)
    assert verdicts(t) == [verdict]


def test_an_assumption_must_agree_with_an_earlier_check(t):
    t.verify(TREE)
    t.argued("VC <= N - 2", why="so it seems")
    assert verdicts(t) == ["checked", "vacuous"]


def test_a_construction_that_hangs_is_killed(t):
    t.verify(metrics(lambda *_: sum(range(10**15))))
    [found] = t.check(timeout=0.1).steps
    assert found.verdict == "unknown"
    assert "narrow the range" in found.advice


def test_an_error_in_a_construction_names_its_line(t):
    t.verify(metrics(lambda *_: {}["missing"]))
    with pytest.raises(TheoremError, match=r"test_enumeration.py:\d+.*KeyError"):
        t.check()


def test_a_check_cannot_be_assumed_or_given_a_reason(t):
    with pytest.raises(TheoremError, match="stands alone"):
        t.argued(CYCLE, why="so it seems")
