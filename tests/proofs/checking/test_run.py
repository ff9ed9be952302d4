"""Proofs that should go through, and what their results carry."""

from functools import cache

import pytest
import sympy

from pacproof import Theorem, TheoremError, induction, lemmas, pointwise, prove, step
from pacproof.lemmas import library, markov
from pacproof.logic.term import variable
from pacproof.proofs.checking.run import check_with
from pacproof.runtime.pool import Pool


def test_the_exported_fact_has_all_the_hypotheses_and_conclusions(t):
    t.given("x > 1", "y > 0")
    t.conclude("x^2 > x")
    t.conclude("x > 0")
    fact = t.check().fact
    assert (fact.hypotheses, fact.claim) == (set(t.proof.given), t.proof.claim)


def test_a_chain_and_joined_cases_are_facts(t):
    t.unspecified("f(x)", "g(x)")
    t.argued("f >= g", why="for the test")
    with t.case("x >= 0"):
        t.argued("g > x", why="for the test")
        t.calc("f", ">= g", "> x", ">= 0")
    with t.otherwise():
        t.argued("g > -x", why="for the test")
        t.calc("f", ">= g", "> 0")
    t.conclude("f > 0")
    result = t.check()
    assert result.verdict == "holds"
    assert len(result.steps[-1].rests_on) == 3


def test_a_general_fact_has_instances(t, outcome):
    t.given("n >= 0")
    t.unspecified("f(n)")
    with t.fix("k", "k >= 1"):
        t.argued("f(k) >= k", why="for the test")
    assert outcome(t, t.conclude("f(n + 1) > 0")).verdict == "proved"


def test_a_general_fact_is_averaged_pointwise(t, outcome):
    t.given("n >= 0")
    t.let(M="Binomial(n, 1/2)")
    with t.fix("k", "k >= 0"):
        above = t.have("k^3 >= k")
    assert outcome(t, t.have("Mean(M^3) >= Mean(M)", by=pointwise(above))).verdict == "proved"


def test_induction(t, outcome):
    t.given("n >= 0")
    assert outcome(t, t.have("2^n >= n + 1", by=induction("n"))).verdict == "proved"


def test_a_lemma_is_matched_against_the_step(t, outcome):
    t.given("n >= 0", "x > 0")
    t.let(M="Binomial(n, 1/3)")
    found = outcome(t, t.calc("P(M >= x)", step("<= n/(3*x)", by=markov)))
    assert (found.verdict, found.method, found.rests_on) == ("proved", markov.title, [])


def test_a_step_inherits_what_its_lemma_rests_on(t, outcome):
    lemma = Theorem("Lemma")
    lemma.let(z="real")
    lemma.given("z > 0")
    lemma.cite("exp(z) > 1", source="a book", name="cited")
    lemma.conclude("exp(z) > 1")
    t.given("x > 1")
    found = outcome(t, t.conclude("exp(x - 1) > 1", by=lemma("x - 1")))
    assert found.verdict == "proved"
    assert found.rests_on == lemma.check().steps[-1].rests_on


def test_a_lemma_of_the_library_is_checked_once_with_those_that_it_uses():
    [lemma] = [lemma for lemma in library.bundled if lemma.name == "chernoff_upper"]
    assert lemma.fact() is lemma.fact()
    assert (lemma.fact().claim, lemma.fact().hypotheses) == (lemma.claim, set(lemma.hypotheses))


def test_a_lemma_is_out_of_reach_while_it_is_being_checked(tmp_path, monkeypatch):
    (tmp_path / "own_tail.py").write_text(
        "from pacproof import Theorem\n"
        "from pacproof.lemmas import bundled\n"
        "t = Theorem('Circular')\n"
        "t.cite('1 < 2', source='?', evidence=lambda: bundled()[0].fact() is None)\n"
        "t.conclude('1 < 2')\n"
    )
    monkeypatch.setattr("pacproof.lemmas.files", lambda: {"own_tail": tmp_path / "own_tail.py"})
    monkeypatch.setattr("pacproof.lemmas.bundled", cache(lemmas.bundled.__wrapped__))
    assert lemmas.bundled()[0].fact() is not None


@pytest.mark.parametrize(
    ("printed", "verdict", "standing"),
    [
        ("x > 2", "refuted", "holds"),
        ("1/(x - 2) != 0", "undefined", "holds"),
        ("c > 0", "unjustified", "holds"),
        ("x > 0", "proved", "fails"),
    ],
)
def test_an_erratum_must_be_found_at_fault(t, printed, verdict, standing):
    t.given("x > 1")
    t.unspecified("c")
    t.erratum(printed, where="page 1", fix="none")
    t.conclude("x > 0")
    result = t.check()
    assert (result.errata[0].verdict, result.verdict) == (verdict, standing)
    assert (result.errata[0].fact, result.verdict_as_printed) == (None, "fails")


def test_an_erratum_is_judged_under_its_printed_hypotheses_alone(t, outcome):
    t.given("x > 1")
    t.have("x^2 > x")
    found = outcome(t, t.erratum("x^2 > x", given="x > 0", where="page 1", fix="need x > 1"))
    assert found.verdict == "refuted"


def test_a_grid_counts_only_the_allowed_points(t, outcome):
    t.given("n >= 2")
    found = outcome(t, t.cite("n^2 > n", source="a book", evidence={"n": range(5)}))
    assert (found.verdict, found.evidence) == ("assumed", "true at 3 points")


def test_a_grid_with_no_allowed_point_is_no_evidence(t, outcome):
    t.given("n >= 2")
    assert outcome(t, t.cite("n^2 > n", source="a book", evidence={"n": [0]})).verdict == "unknown"


def test_a_grid_refutes_at_a_point_that_sampling_would_miss(t, outcome):
    t.given("n >= 1")
    step = t.cite("floor(n/1009)*1009 != n or n < 10^5", source="?", evidence={"n": [1009**2]})
    assert outcome(t, step).verdict == "refuted"


def test_a_function_that_fails_fails_the_step(t, outcome):
    def simulation():
        raise AssertionError("trial 3")

    t.unspecified("c")
    found = outcome(t, t.argued("c > 0", why="simulated", evidence=simulation))
    assert (found.verdict, found.fact) == ("unjustified", None)
    assert "trial 3" in found.advice


def test_a_function_that_answers_nothing_is_an_error(t):
    t.unspecified("c")
    t.argued("c > 0", why="simulated", evidence=lambda: None)
    with pytest.raises(TheoremError, match="True or False"):
        t.check()


def test_spawned_workers_agree_with_forked_ones(t):
    t.given("n >= 0", "x > 0")
    t.let(M="Binomial(n, 1/3)")
    t.have("P(M >= x) <= n/(3*x)", by=markov)
    t.have("x > 1")
    with Pool(1, 10, "spawn") as pool:
        [result] = check_with(pool, [t.proof], library)
    assert [found.verdict for found in result.steps] == ["proved", "refuted"]


def test_prove_is_true_only_when_proved():
    assert prove("x^2 >= x", assume="x >= 1")
    refuted = prove("n^2 > n", assume=["n >= 1"], vars={"n": "int"})
    assert not refuted
    assert refuted.point == {"n": "1"}
    assert refuted.counterexample.values[0][0] is variable("n", "int")


def test_prove_takes_a_sympy_symbols_assumptions():
    n = sympy.Symbol("n", integer=True, positive=True)
    assert prove(n**2 >= n).verdict == "proved"
    assert prove(sympy.Symbol("n") ** 2 >= sympy.Symbol("n")).verdict == "refuted"
