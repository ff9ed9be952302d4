"""The four proofs about algorithms are general, and a slip in one is shown at its line."""

import pytest

from pacproof import load
from tests.oracle import check_counterexample
from tests.sweeps import exhaustive
from tests.theorems.changed_copies import changed, checked_down_to

LOST_TWOS = [
    ("perceptron", "+ 2*y(k)*dot(w(k), x(k))", "+ y(k)*dot(w(k), x(k))"),
    ("hedge", "(1 - eta*ell(s, i) + eta^2/2)", "(1 - eta*ell(s, i) + eta^2/4)"),
    ("hedge", "== W(s)*(1 - eta*loss(s) + eta^2/2)", "== W(s)*(1 - eta*loss(s) + eta^2)"),
    exhaustive("gradient_descent", "D(s) - 2*eta*dot(", "D(s) - eta*dot("),
    ("gradient_descent", "f(z(s)) - eta/2*norm", "f(z(s)) - eta*norm"),
    exhaustive("adaboost", '"== Sum(w(s, i)*(1 - 2*gamma(s)', '"== Sum(w(s, i)*(1 - gamma(s)'),
]


@pytest.mark.parametrize("name", ["perceptron", "hedge", "gradient_descent", "adaboost"])
def test_it_holds_and_rests_on_nothing(name):
    result = load(name).check(timeout=30)
    assert result.verdict == "holds"
    assert not result.rests_on
    assert all(step.verdict == "proved" and step.witnessed for step in result.steps)


@pytest.mark.parametrize(("name", "old", "new"), LOST_TWOS)
def test_a_lost_factor_of_two_is_refuted_at_its_line(tmp_path, name, old, new):
    theorem, line = changed(tmp_path, name, old, new)
    result = checked_down_to(theorem, line, timeout=30)
    first = next(step for step in result.steps if step.verdict != "proved")
    assert (first.verdict, first.step.place.line) == ("refuted", line)
    check_counterexample(first.counterexample)
