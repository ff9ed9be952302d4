"""An assumed step is tried with those before it, and its evidence is tried on it."""

import json

import pytest

from pacproof import Theorem, TheoremError
from pacproof.checks import FormsForest, metric_vc
from pacproof.proofs.loading.finding import bundled
from pacproof.proofs.loading.theorem_files import load_file
from pacproof.report.json_data import theorems_data
from pacproof.report.wording.findings import method
from pacproof.report.wording.sentences import as_text


def verdicts(theorem):
    return [found.verdict for found in theorem.check(timeout=3).steps]


def test_a_refuted_assumption_takes_no_later_one_with_it(t):
    t.unspecified("err(n)")
    t.given("n >= 1")
    t.argued("1/2 <= err(n) <= 3/n", why="A slip.")
    t.argued("err(n) >= 0", why="A probability.")
    t.conclude("err(n) + 1 > 0")
    assert verdicts(t) == ["refuted", "assumed", "proved"]


def test_assumptions_that_clash_in_a_block_disprove_its_condition(t):
    t.unspecified("err(x)", "m")
    with t.suppose("err < x"):
        t.argued("m >= 10", why="A lower bound.")
        t.argued("m^2 <= 4", why="A simulation.")
    t.conclude("err >= x")
    assert verdicts(t) == ["assumed", "assumed", "proved"]


def test_assumptions_that_clash_outside_any_block_fail(t):
    t.unspecified("m")
    t.argued("m >= 10", why="A lower bound.")
    t.argued("m <= 5", why="A simulation.")
    assert t.check().verdict == "fails"


def test_assumptions_that_clash_in_a_case_that_is_not_empty_fail(t):
    t.unspecified("m")
    with t.suppose("x > 0"):
        t.argued("m >= 10", why="A lower bound.")
        t.argued("m <= 5", why="A simulation.")
    assert t.check().verdict == "fails"


@pytest.mark.parametrize("condition", ["n <= 0", "c <= 0", "x^2 < 0"])
def test_a_case_may_be_empty(t, condition):
    t.unspecified("c", "f(n)")
    t.given("n >= 1", "c > 0")
    with t.case(condition):
        t.argued("0 <= f(n) <= 1", why="A probability.")
    with t.otherwise():
        t.argued("0 <= f(n) <= 1", why="A probability.")
    t.conclude("f(n) <= 1")
    assert t.check()


def test_a_model_that_breaks_an_assumption_refutes_nothing():
    t = Theorem("Events")
    t.let(A="event", B="event")
    t.argued("P(A) <= 1/4", why="A model.")
    t.have("P(B) <= 1")
    t.have("P(B) >= 0")
    t.have("P(A and B) <= 1/4")
    found = verdicts(t)
    assert found[0] == "refuted" or found[-1] != "refuted"


def test_a_point_that_refutes_one_step_withdraws_the_assumption_that_proves_another(t):
    t.given("x > 0")
    assumed = t.argued("(x - 123457/1000)^2*exp(x) > 0", why="A square.")
    t.have("x != 123457/1000", using=assumed)
    t.have("1000*x != 123457")
    found = verdicts(t)
    assert "refuted" in found
    assert "proved" not in found


def with_star(claim, given="N >= 3"):
    star = FormsForest(lambda N: [(0, 1, j) for j in range(2, N)], N=range(3, 6))
    t = Theorem("One anchor")
    t.let(N="int", d="int")
    t.given("d >= 1", given)
    t.quantity(metric_vc)
    t.argued(claim, why="A star is a tree.", evidence=star)
    return t


def test_a_check_that_settles_the_claim_on_its_range_is_evidence():
    [found] = with_star("VC >= N - 2").check().steps
    assert (found.verdict, found.beside) == ("assumed", "")
    assert "passed" in found.evidence


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("VC >= N^2", "N >= 3"),
        ("VC <= 100*N", "N >= 3"),
        ("N >= 10 implies VC >= 2^N", "N >= 3"),
        ("VC >= 2^N", "N >= 10*d"),
    ],
)
def test_a_check_that_says_something_else_is_no_evidence(claim, given):
    t = with_star(claim, given)
    result = t.check()
    [found] = result.steps
    assert (found.verdict, found.evidence) == ("assumed", "")
    assert "this claim is not tested" in as_text(method(found, t.proof))
    assert "passed" not in json.dumps(theorems_data([result]))


def test_a_function_that_never_sees_the_claim_is_no_evidence(t, outcome):
    t.unspecified("c")
    found = outcome(t, t.argued("c > 1", why="Trust me.", evidence=lambda: True))
    assert (found.verdict, found.evidence) == ("assumed", "")


@pytest.mark.parametrize(
    ("right", "verdict"),
    [("growth(k, j) + growth(k, j - 1)", "assumed"), ("growth(k, j)", "refuted"), ("1", "refuted")],
)
def test_the_true_growth_function_meets_what_sauers_lemma_assumes(t, right, verdict):
    proof = load_file(bundled()["sauer_lemma"]).proof
    single, counting = (step.statement.text for step in proof.steps if step.trust)
    t.define("growth(m: int, d: int)", "Sum(binomial(m, i), (i, 0, d))")
    t.let(k="int", j="int")
    t.given("k >= 0", "j >= 1")
    t.argued(single, why="The sets of at most d points attain the bound.")
    t.argued(counting.replace("growth(k, j) + growth(k, j - 1)", right), why="They do.")
    assert verdicts(t) == ["assumed", verdict]


@pytest.mark.parametrize(
    ("condition", "claim"), [("c > 0", "x <= 1"), ("n >= c", "2^n <= n^3"), ("c < 1", "n >= 10")]
)
def test_a_condition_on_a_constant_excuses_no_false_assumption(t, condition, claim):
    t.unspecified("c")
    t.given("c > 0", "n >= 1")
    with t.suppose(condition):
        t.argued(claim, why="A slip.")
    assert verdicts(t) == ["unjustified"]


def test_a_condition_on_a_function_may_be_what_an_assumption_is_about(t):
    t.unspecified("err(n)")
    with t.suppose("err < 1/4"):
        t.argued("n >= 10", why="A lower bound.")
    t.conclude("n < 10 implies err >= 1/4")
    assert verdicts(t) == ["assumed", "proved"]


def test_an_earlier_assumption_may_leave_a_case_empty(t):
    t.unspecified("m(x)", "f(n)")
    t.given("n >= m")
    t.argued("m >= 10", why="A model.")
    with t.case("n < 10"):
        t.argued("0 <= f(n) <= n - 10", why="A model.")
    assert verdicts(t) == ["assumed", "assumed"]


def test_a_hypothesis_that_is_hard_to_meet_lets_no_false_assumption_pass(t):
    t.given("y*exp(y) == 1")
    t.argued("x <= 1", why="A slip.")
    assert verdicts(t) in (["unknown"], ["refuted"])


def test_the_false_assumption_is_withdrawn_whatever_its_index_is_called(t):
    t.unspecified("f(n)", "g(n)")
    t.given("n >= 1")
    with t.fix("k", "k >= 1"):
        t.argued("0 <= f(k) <= abs(k - 777) - 1/2", why="A slip.")
    t.argued("g(n) == f(n)", why="Only a name.")
    t.have("abs(n - 777) >= 1/2")
    t.calc("abs(n - 777) - 1/2", ">= g(n)", ">= 0")
    assert verdicts(t)[:3] == ["refuted", "assumed", "refuted"]


def with_a_quantity(claim, **evidence):
    t = Theorem("Counting")
    t.let(n="int", x="real")
    t.given("n >= 0", "x > 0")
    t.unspecified("count(n)", kind="int")
    t.argued(claim, why="Counted.", evidence={"n": range(-1, 5), **evidence})
    return t.check(timeout=3).steps[0]


def test_a_function_gives_a_quantity_its_values_at_the_allowed_points():
    found = with_a_quantity("count(n + 1) == 2*count(n)", count=lambda n: 2**n)
    assert (found.verdict, found.evidence) == ("assumed", "true at 5 points")


def test_a_point_is_no_evidence_for_an_implication_that_says_nothing_there():
    found = with_a_quantity("n >= 3 implies count >= 8", count=lambda n: 2**n)
    assert found.evidence == "true at 2 points"
    assert with_a_quantity("n >= 9 implies count < 0", count=lambda n: 2**n).verdict == "unknown"


def test_computed_values_fail_a_false_assumption_and_are_shown():
    found = with_a_quantity("count <= n + 1", count=lambda n: 2**n)
    assert (found.verdict, found.fact) == ("unjustified", None)
    assert found.advice == "the evidence fails at n == 2, count(2) == 4"


def test_no_function_is_asked_at_a_rounded_argument():
    found = with_a_quantity("count(sqrt(n + 2)) >= 1", count=lambda n: 0)
    assert found.verdict == "unknown"


@pytest.mark.parametrize(
    ("evidence", "message"),
    [
        ({}, "give a function for count"),
        ({"count": [1]}, "gives a function for count"),
        ({"count": abs, "x": abs}, "gives no function for x"),
        ({"count": lambda n: 0.5}, r"an integer for count\(0\), not 0.5"),
        ({"count": lambda n: 1 // n}, "ZeroDivisionError"),
    ],
)
def test_a_quantity_needs_a_function_that_gives_exact_values(evidence, message):
    with pytest.raises(TheoremError, match=message):
        with_a_quantity("count >= 0", **evidence)
