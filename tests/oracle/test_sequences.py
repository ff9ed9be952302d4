"""The second evaluator on functions and vectors: it must accept true witnesses, and no others."""

from fractions import Fraction
from types import SimpleNamespace

import pytest

from tests.differential.arithmetic import Unsure
from tests.oracle import Oracle, check_counterexample
from tests.witnesses import CASES, WITNESSED, goal_of, values_of


def offered(name, verdict=None, **changes):
    """A case's witness, as the kernel would give it. `changes` go by the bare names."""
    case = CASES[name]
    goal, verdict = goal_of(case), verdict or case["expect"]
    witness = {key: changes.pop(key.partition("(")[0], x) for key, x in case["witness"].items()}
    values = tuple(values_of(goal, witness | changes).items())
    term = goal.claim if verdict == "undefined" else None
    return SimpleNamespace(goal=goal, verdict=verdict, values=values, outcomes=(), term=term)


@pytest.mark.parametrize("name", WITNESSED)
def test_a_witness_is_confirmed_for_its_own_verdict_only(name):
    check_counterexample(offered(name))
    other = "undefined" if CASES[name]["expect"] == "refuted" else "refuted"
    with pytest.raises(AssertionError, match="mixed up"):
        check_counterexample(offered(name, other))


@pytest.mark.parametrize(
    ("name", "changes", "fault"),
    [
        ("seq-centred-squares-lost-n", {"n": "1"}, "holds"),
        ("seq-centred-squares-lost-n", {"x": "i"}, "excludes"),
        ("seq-centred-squares-lost-n", {"n": "5/2"}, "no integer"),
        ("seq-centred-squares-lost-n", {"x": "(7*i - 3)/(7*i - 3)"}, "everywhere"),
        ("seq-elliptic-potential-lagged", {"T": "40", "a": "1 + Ind(t == 40)"}, "excludes"),
        ("fun-product-of-lipschitz", {"f": "x + Ind(x > 7)/1000"}, "excludes"),
        ("fun-product-of-lipschitz", {"f": "x^2/1000"}, "excludes"),
        ("fun-invert-weakly-monotone", {"psi": "-Ind(x == 17/3)"}, "excludes"),
        ("fun-sign-pulled-out-of-sup", {"f": "Ind(x > 0) + Ind(11*x == 5)"}, "excludes"),
        ("fun-sign-pulled-out-of-sup", {"f": "1"}, "holds"),
        ("fun-grid-misses-left-end", {"theta": "1/4"}, "holds"),
        ("vec-mixture-norm-spurious-half", {"y": ["1"]}, "holds"),
        ("vec-mixture-norm-spurious-half", {"y": ["-1", "5"]}, "more coordinates"),
        ("vec-cosine-gaps-add", {"dimension'": "1"}, "excludes"),
        ("vec-adversarial-shift-wrong-dual", {"z": ["1", "1", "9"]}, "more coordinates"),
        ("vec-adversarial-shift-wrong-dual", {"d": "0"}, "excludes"),
        ("vs-error-feedback-sign", {"g": "[1, 1]"}, "more coordinates"),
        ("vs-error-feedback-sign", {"g": "1"}, "another sort"),
        ("vs-momentum-weights-backwards", {"g": "[Ind(t == 1)]"}, "excludes"),
        ("trap-sup-may-be-infinite", {"f": "min(x^2, 10^9)"}, "holds"),
        ("trap-sup-may-be-infinite", {"f": "x^2 - 10^-9"}, "excludes"),
        ("trap-strict-bound-lost-in-sup", {"f": "x^2/(1 + x^2) - 10^-30"}, "holds"),
        ("trap-false-from-dimension-ten", {"v": ["1"] * 9}, "holds"),
        ("trap-known-at-integers-only", {"f": "x*(x - 1) - Ind(x == 77)*10^4"}, "excludes"),
    ],
)
def test_a_corrupted_witness_is_rejected(name, changes, fault):
    with pytest.raises(AssertionError, match=fault):
        check_counterexample(offered(name, **changes))


def status(claim):
    goal = goal_of({"vars": {"d": "int"}, "claim": claim})
    values = {x: Fraction(2) for x in goal.unknowns}
    return Oracle(values, thorough=True, digits=60).status(goal.claim)


@pytest.mark.parametrize(
    "claim",
    [
        "Sup(x, x, x < 3/7) == 3/7",
        "Sup(1000*x - x^2, x) == 250000",
        "Sup(x/7 - x^2*3, x) == 1/588",
        "Inf(exp(x), x) == 0",
        "Sup(x*exp(-x), x) == 1/E",
        "Sup(sin(x), x) == 1",
        "Sup(Ind(13*x == 4), x) == 1",
        "Sup(-1/k, k: int, k >= 1) == 0",
        "Sup(k, k: int, k^2 < 5000) == 70",
        "Sup(dot(v, [3, 4]) - norm(v)^2, v: Vector(2)) == 25/4",
        "Sup(norm(v, 1), v: Vector(d), norm(v, oo) <= 1) == 2",
        "forall(1 + exp(x) > 1, x)",
        "forall(exists(y > x, y), x)",
        "exists((7*x - 3)^2 <= 0, x)",
        "exists(x > 10^9, x)",
        "exists(1/3 < x < 1/3 + 10^-9, x)",
        "exists(v[1]*v[2] < 0, v: Vector(d))",
        "forall(i^2 >= 9, (i, 5/2, oo))",
        "convex(abs) and not convex(x -> min(x, 1)) and convex(x -> -log(x), 0, oo)",
        "convex(norm) and lipschitz(norm, 1) and not lipschitz(norm, 9/10)",
    ],
)
def test_sampling_finds(claim):
    assert status(claim) is True


@pytest.mark.parametrize(
    "claim",
    [
        "Sup(log(x), x, x > 0) > 0",
        "Sup(1/(7*x - 3), x, 7*x > 3) > 0",
        "Sup(x, x, x^2 < 0) > 0",
        "Sup(k, k: int) > 0",
        "Sup(v[1] - v[2], v: Vector(d)) > 0",
        "Sup(-1/(7*x - 3)^2, x) > 0",
        "forall(x > 0 and 1/(7*x - 3) > 0, x)",
        "forall(1/(i - 20) > 0, (i, 1, 20))",
        "Max(i, (i, 1, 0)) > 0",
    ],
)
def test_sampling_finds_no_value(claim):
    assert status(claim) is None


def test_a_supremum_that_sampling_cannot_pin_down_is_not_guessed():
    with pytest.raises(Unsure):
        status("Sup(x, x, x^2 < 2) == sqrt(2)")
