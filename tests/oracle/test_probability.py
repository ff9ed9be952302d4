"""The second evaluator on random variables: it must accept true witnesses, and no others."""

from fractions import Fraction

import pytest

from tests.differential.arithmetic import Unsure
from tests.oracle import Oracle, check_counterexample
from tests.witnesses import as_counterexample, cases_in, goal_of

CASES = cases_in("probability")
HELD_OUT = list(cases_in("held_out_probability").values())
_LAWS = {
    "Z": "Normal(1, 2)",
    "U": "Uniform(1, 3)",
    "T": "Exponential(2)",
    "L": "Laplace(1, 3)",
    "N": "Poisson(5/2)",
    "G": "Geometric(1/4)",
    "s(i)": "Rademacher",
    "B(i)": "Bernoulli(1/i)",
}


def confirms_its_own_verdict_only(case):
    check_counterexample(as_counterexample(case, case["witness"], case["expect"]))
    other = "undefined" if case["expect"] == "refuted" else "refuted"
    with pytest.raises(AssertionError, match="mixed up"):
        check_counterexample(as_counterexample(case, case["witness"], other))


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "witness" in case])
def test_a_witness_is_confirmed_for_its_own_verdict_only(name):
    confirms_its_own_verdict_only(CASES[name])


# By number, so that a run does not show what is held out.
@pytest.mark.parametrize("k", [k for k, case in enumerate(HELD_OUT) if "witness" in case])
def test_a_held_out_witness_is_confirmed_for_its_own_verdict_only(k):
    confirms_its_own_verdict_only(HELD_OUT[k])


def table(*values):
    return [{"value": value, "probability": f"1/{len(values)}"} for value in values]


@pytest.mark.parametrize(
    ("name", "changes", "fault"),
    [
        ("dropout-variance-lost-mean", {"X": table("0", "1")}, "excludes"),
        ("dropout-variance-lost-mean", {"p": "1/3"}, "another law"),
        ("dropout-variance-lost-mean", {"X": table("0", "0")}, "holds"),
        ("some-restart-succeeds-linear-rate", {"A(i)": table("true", "false")}, "excludes"),
        ("minimum-tail-wrong-complement", {"X(i)": table("0", "0", "0", "i")}, "excludes"),
        ("exchangeable-but-ties", {"X(i)": table("i")}, "excludes"),
        ("rows-independent-columns-not", {"L(h, i)": table("1", "-1")}, "excludes"),
        ("rows-independent-columns-not", {"L(h, i)": table("1", "0")}, "another law"),
        ("test-point-outside-the-independent-range", {"s(i)": table("1", "i - 2")}, "another law"),
        ("overlapping-blocks", {"Y": table("1", "1")}, "holds"),
        ("side-information-always-lowers-variance", {"X": table("0", "1", "2")}, "holds"),
        ("sum-has-a-mean-its-parts-do-not", {"X": "G^2", "Y": "-G^2"}, "holds"),
        ("sum-has-a-mean-its-parts-do-not", {"Y": "0"}, "excludes"),
        ("exponential-generating-past-the-rate", {"s": "1/2"}, "holds"),
        ("poisson-collision-quarter", {"N": table("2")}, "another law"),
        ("mean-norm-bounds-mean-square", {"G": table(["1"], ["-1"])}, "holds"),
    ],
)
def test_a_corrupted_witness_is_rejected(name, changes, fault):
    case = CASES[name]
    with pytest.raises(AssertionError, match=fault):
        check_counterexample(as_counterexample(case, case["witness"] | changes, case["expect"]))


def status(claim):
    return Oracle(digits=60).status(goal_of({"vars": _LAWS, "claim": claim}).claim)


@pytest.mark.parametrize(
    ("quantity", "value"),
    [
        ("Var(U)", "1/3"),
        ("Var(T)", "1/4"),
        ("Mean(exp(T))", "2"),
        ("P(T > 3)", "exp(-6)"),
        ("Mean(T | T > 1)", "3/2"),
        ("Var(L)", "18"),
        ("P(L < -2)", "1/(2*E)"),
        ("Var(N)", "5/2"),
        ("P(N == 1)", "5/2*exp(-5/2)"),
        ("Mean(G)", "4"),
        ("P(G > 3)", "27/64"),
        ("Cov(s(1) + 2*s(2), s(2) - s(3))", "2"),
        ("Mean(Sum(B(i), (i, 1, 3)))", "11/6"),
        ("Mean(B(2 + B(2)))", "1/6"),
        ("Var(Mean(s(1) | s(1) + s(2)))", "1/2"),
        ("Var(Mean(s(1) + s(3) | s(j), (j, 1, 2)))", "1"),
        ("Var(Mean(Z*s(1) | s(1)))", "1"),
        ("Var(Mean(U + s(1) | U))", "1/3"),
        ("Var(Mean(U | Ind(U > 2)))", "1/4"),
        ("norm(Mean([B(2), s(1)] | B(2) == 1))", "1"),
    ],
)
def test_a_mean_has_its_textbook_value(quantity, value):
    assert status(f"{quantity} == {value}") is True
    assert status(f"{quantity} == {value} + 10^-9") is False


@pytest.mark.parametrize(
    "term", ["exp(2*T)", "exp(L/3)", "(4/3)^G", "factorial(N)^2", "1/N", "B(1/2)", "1/B(2)"]
)
def test_a_mean_may_not_exist(term):
    assert status(f"Mean({term}) > 0") is None
    assert status(f"Mean({term} | s(1)) > 0") is None


@pytest.mark.parametrize(
    ("claim", "truth"),
    [
        ("independent(s(1), s(1)*s(2))", True),
        ("independent(s(1), s(2), s(1)*s(2))", False),
        ("independent(s(1) + s(2), s(1) - s(2))", False),
        ("independent(s(i)*s(i + 1), (i, 1, 4))", True),
        ("independent(s(i) + s(i + 1), (i, 1, 4))", False),
        ("independent(Z, U + T, s(i), (i, 1, 30))", True),
        ("independent(s(1)^2, s(1)^2)", True),
        ("iid(s(i), (i, 1, 3))", True),
        ("iid(B(i), (i, 2, 3))", False),
        ("iid(0*i + s(1), (i, 1, 2))", False),
        ("independent(1/B(2), s(1))", None),
    ],
)
def test_independence_is_read_off_the_joint_law(claim, truth):
    assert status(claim) is truth


def test_independence_within_an_infinite_law_is_not_guessed():
    with pytest.raises(Unsure):
        status("independent(abs(Z - 1), Z > 1)")


def test_a_random_integer_must_be_an_integer():
    case = {"vars": {"H": "random int"}, "claim": "H > 0"}
    check_counterexample(as_counterexample(case, {"H": table("0", "1")}, "refuted"))
    with pytest.raises(AssertionError, match="another law"):
        check_counterexample(as_counterexample(case, {"H": table("0", "1/2")}, "refuted"))


def test_a_variable_with_a_law_may_be_a_copy_of_another_with_that_law():
    kinds = {"T": "Exponential(2)", "V": "Exponential(2)", "N": "Poisson(2)"}
    case = {"vars": kinds, "claim": "Cov(T, V) == 0"}
    check_counterexample(as_counterexample(case, {"V": "T"}, "refuted"))
    with pytest.raises(AssertionError, match="another law"):
        check_counterexample(as_counterexample(case, {"V": "N"}, "refuted"))


def _with_an_infinite_law(cases):
    """A family of them would need one quadrature inside another."""
    laws = ("Normal", "Uniform", "Exponential", "Laplace", "Poisson", "Geometric")
    for case in cases:
        heads = [head for head, kind in case["vars"].items() if kind.startswith(laws)]
        if case["expect"] == "proved" and heads and "(" not in "".join(heads):
            yield case


_INFINITE = [*_with_an_infinite_law([*CASES.values(), *HELD_OUT])]


@pytest.mark.parametrize("k", range(len(_INFINITE)))
def test_a_true_claim_about_an_infinite_law_holds_at_some_points(k):
    goal = goal_of(_INFINITE[k])
    for shift in range(3):
        reals = (Fraction(1 + (3 * place + shift) % 7, 8) for place in range(9))
        values = {x: 2 * shift if x.sort == "int" else next(reals) for x in goal.unknowns}
        oracle = Oracle(values)
        assert all(map(oracle.status, (*goal.hypotheses, goal.claim)))
