"""The proofs about samples rest on nothing, need their independence, and show where one slips."""

import pytest

from pacproof import load
from tests.differential.arithmetic import Unsure
from tests.oracle import check_counterexample
from tests.sweeps import exhaustive
from tests.theorems.changed_copies import changed, checked_down_to

NAMES = [
    "occam",
    "stochastic_gradient_descent",
    "contrastive_jensen",
    "ucb",
    "johnson_lindenstrauss",
]
SLIPS = [
    ("occam", '"P(L(h, 1) == 0) <= 1 - risk(h)"', '"P(L(h, 1) == 0) <= 1 - 2*risk(h)"'),
    exhaustive("occam", '"<= P(low(H)) + P(high(best))"', '"<= P(low(best)) + P(high(best))"'),
    ("stochastic_gradient_descent", "D(s) - 2*eta*gain(s)", "D(s) - eta*gain(s)"),
    ("stochastic_gradient_descent", '"rate == R*G/sqrt(T)"', '"rate == R*G/T"'),
    ("ucb", "bonus(k)^2) == 1/T^2", "bonus(k)^2) == 1/T^4"),
    ("contrastive_jensen", '"norm(W) <= 2*R"', '"norm(W) <= R"'),
]
INDEPENDENCE = [
    exhaustive("occam", "forall(iid(L(h, i), (i, 1, n)), (h, 1, N))"),
    ("contrastive_jensen", "forall(forall(independent(X(a), Y(a), Z(b)), (b, 1, K)), (a, 1, K))"),
    exhaustive("ucb", "forall(independent(X(a, j), (j, 1, T)), (a, 1, K))"),
    exhaustive("johnson_lindenstrauss", "independent(G(i, j), (j, 1, d), (i, 1, k))"),
    # It has no hypothesis of independence. This one stands in its place.
    exhaustive(
        "stochastic_gradient_descent",
        "forall(Mean(g(s) | x(r), (r, 1, s)) == grad(x(s)), (s, 1, T))",
    ),
]


def is_confirmed(counterexample):
    """The independent evaluator cannot tell whether functions of one normal are independent."""
    try:
        check_counterexample(counterexample)
    except Unsure:
        return False
    return True


@pytest.mark.parametrize("name", NAMES)
def test_it_holds_and_rests_on_nothing(name):
    result = load(name).check(timeout=30)
    assert result.verdict == "holds"
    assert not result.rests_on
    assert all(step.verdict == "proved" for step in result.steps)


@pytest.mark.parametrize(("name", "old", "new"), SLIPS)
def test_a_slip_is_refuted_at_its_line(tmp_path, name, old, new):
    theorem, line = changed(tmp_path, name, old, new)
    result = checked_down_to(theorem, line, timeout=10)
    first = next(step for step in result.steps if step.verdict != "proved")
    assert (first.verdict, first.step.place.line) == ("refuted", line)
    check_counterexample(first.counterexample)


@pytest.mark.parametrize(("name", "hypothesis"), INDEPENDENCE)
def test_without_its_independence_it_fails_with_a_counterexample(tmp_path, name, hypothesis):
    theorem, _ = changed(tmp_path, name, f't.given("{hypothesis}")\n', "")
    result = theorem.check(timeout=15)
    failed = [step for step in result.steps if step.verdict in ("refuted", "unjustified")]
    assert result.verdict == "fails"
    assert any(is_confirmed(step.counterexample) for step in failed if step.counterexample)
