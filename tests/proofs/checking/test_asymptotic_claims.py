import json

import pytest

from pacproof import FormulaError, Theorem, TheoremError, prove
from pacproof.cli import run

INTEGERS = {"n": "int", "N": "int", "d": "int"}


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("3*n^2 + 5*n + 7 = Θ(n^2)", ["n >= 1"], "proved"),
        ("(d - 1)*(N - d) == Ω(N*d)", ["2 <= d <= N/2"], "proved"),
        ("x*y = O(x^2 + y^2)", [], "proved"),
        ("-x = Theta(x)", [], "proved"),
        ("n = O(1)", ["1 <= n <= 10^6"], "proved"),
        ("-x^2 = O(x)", ["x > 1"], "refuted"),
        ("x = Omega(-x^2)", ["x > 1"], "refuted"),
        ("n*log(n) = O(n)", ["n >= 2"], "refuted"),
        ("4^n = O(2^n)", ["n >= 0"], "refuted"),
        ("1/(1 - x) = O(1)", ["0 < x < 1"], "refuted"),
        ("1/x = O(1)", ["x >= 0"], "undefined"),
        ("x = O(1)", ["x > 1", "x < 0"], "vacuous"),
    ],
)
def test_textbook_claims(claim, given, verdict):
    assert prove(claim, assume=given, vars=INTEGERS).verdict == verdict


def test_one_point_refutes_when_only_the_bound_is_zero_there():
    assert prove("n = O(n*log(n))", assume="n >= 1", vars={"n": "int"}).point == {"n": "1"}


def test_the_constant_is_shown(capsys):
    question = ["prove", "3*n + 1 = Theta(n)", "--assume", "n >= 1"]
    assert run([*question, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["constants"] == {"lower": "3", "upper": "4"}
    run(question)
    assert "with constants 3 and 4" in capsys.readouterr().out


def test_the_family_is_the_counterexample(capsys):
    question = ["prove", "(d - 1)*(N - d) = Omega(N*d)", "--assume", "1 < d < N"]
    question += ["--var", "d:int", "--var", "N:int"]
    assert run([*question, "--json"]) == 1
    data = json.loads(capsys.readouterr().out)
    assert (data["counterexample"], data["parameter"]) == ({"d": "N - 1", "N": "N"}, "N")
    run(question)
    assert "along d = N - 1, as N grows" in capsys.readouterr().out


@pytest.mark.parametrize(
    "misuse",
    [
        lambda t: t.given("x = O(y)"),
        lambda t: t.have("x <= O(y)"),
        lambda t: t.have("x = y + O(1)"),
        lambda t: t.have("x > 0 implies x = O(y)"),
        lambda t: t.have("x = O(O(y))"),
        lambda t: t.calc("x", "= O(y)"),
        lambda t: t.suppose("x = O(y)").__enter__(),
    ],
)
def test_it_stands_only_as_a_whole_claim(t, misuse):
    with pytest.raises(FormulaError, match="only in a whole claim"):
        misuse(t)


def test_a_side_must_not_be_random(t):
    t.let(X="random")
    with pytest.raises(FormulaError, match="not random"):
        t.have("X = O(1)")


def test_the_explicit_bound_serves_later_steps_and_other_theorems(t):
    t.unspecified("cost(n)")
    t.given("n >= 1")
    t.argued("0 <= cost <= 2*n + 1", why="by counting")
    t.conclude("cost = O(n)")
    user = Theorem("User")
    user.let(n="int")
    user.share(t, "cost")
    user.given("n >= 1")
    user.conclude("cost = O(n^2)", by=t(x="0", y="0", n="n"))
    user.conclude("cost <= 1000*n^2")
    result = user.check()
    assert result.verdict == "holds"
    assert len(result.rests_on) == 1


def test_a_cited_order_has_a_constant_but_no_particular_one(t):
    t.unspecified("cost(n)")
    t.given("n >= 1")
    t.cite("cost = O(n)", source="a book")
    t.have("cost = O(n^2)")
    t.have("cost <= 10^9*n")
    verdicts = [step.verdict for step in t.check(timeout=3).steps]
    assert verdicts[:2] == ["assumed", "proved"]
    assert verdicts[2] in ("unjustified", "unknown")


def test_an_unspecified_quantity_is_never_refuted(t, outcome):
    t.unspecified("cost(n)")
    assert outcome(t, t.have("cost = O(n)"), timeout=1).verdict == "unknown"


def test_a_false_order_is_no_fact_even_if_cited(t):
    t.given("n >= 1")
    t.cite("n^2 = O(n)", source="a draft")
    t.erratum("n = Omega(n^2)", where="page 1", fix="It is O.")
    t.have("n^3 = O(n^2)")
    result = t.check()
    assert [r.verdict for r in (*result.steps, *result.errata)] == ["refuted"] * 3


def test_cases_that_end_in_one_order_are_joined(t):
    with t.case("x >= 0"):
        t.have("max(x, -3*x) = O(x)")
    with t.otherwise():
        t.have("max(x, -3*x) = O(x)")
    result = t.check()
    assert result.verdict == "holds"
    assert result.steps[-1].step.kind == "cases"


def test_only_a_shared_quantity_is_the_other_theorems():
    lemma = Theorem("Lemma")
    lemma.unspecified("c")
    lemma.argued("c >= 2", why="by definition")
    lemma.conclude("c >= 2")
    sharing, stranger = Theorem("Sharing"), Theorem("Stranger")
    sharing.share(lemma, "c")
    stranger.unspecified("c")
    for theorem in (sharing, stranger):
        theorem.conclude("c > 1", by=lemma)
    assert sharing.check()
    assert not stranger.check(timeout=2)
    with pytest.raises(TheoremError, match="no unspecified quantity k"):
        sharing.share(lemma, "k")
    with pytest.raises(FormulaError, match="already declared"):
        stranger.share(lemma, "c")
