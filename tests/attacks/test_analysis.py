"""Attempts to get a wrong verdict for one claim. `unknown` is never wrong.

A row is the claim, then its hypotheses, separated by semicolons.
"""

import re

import pytest

from pacproof import Theorem, prove, tighten
from pacproof.lemmas import library
from pacproof.proofs.authoring.questions import question
from pacproof.proofs.checking.run import check_with
from pacproof.runtime.pool import Inline

SECONDS = 0.5
KINDS = {
    "n": "int",
    "m": "int",
    "S": "Binomial(n, p)",
    "C": "Bernoulli(1/2)",
    "D": "Bernoulli(1/2)",
    "Z": "Normal(0, 1)",
    "X": "random",
    "Y": "random",
    "A": "event",
    "B": "event",
}

FALSE = [
    # Powers and roots at the edges of their laws.
    "sqrt(x^2) == x",
    "(x^2)^(3/2) == x^3",
    "(x^2)^y == x^(2*y); x != 0; 2*y == 1",
    "x^n > 0; x != 0",
    "0^x == 0; x >= 0",
    "x^0 == 0; x == 0",
    "2^n == floor(2^n)",
    "x^33 + 2 > 0",
    "(-1)^n*(-1)^m == (-1)^(n*m)",
    # Ties, and gaps that a ball cannot see.
    "floor(log(8)/log(2)) == 2",
    "ceil(sqrt(2)^2) == 3",
    "floor(1/(1414213562373095049 - 10^18*sqrt(2))) == 4",
    "log(10) - log(2) - log(5) != 0",
    "exp(2^-400) <= 1 + 2^-400",
    "exp(-10^6) == 0",
    "Phi(50) == 1",
    "x^2 != 2",
    "floor(-x) == -floor(x)",
    "2*n != 6*m + 4",
    "abs(x - 10^30 - 1/3) > 10^-30",
    "exp(x) > 10^-5000",
    "log(x) < 10^5000; x > 0",
    "1 - exp(-10^12*(x - 1/3)^2) > 0; 0 <= x <= 1",
    # Empty and reversed ranges, and indices.
    "Sum(1, (i, 1, n)) == n",
    "Sum(i, (i, 1, n)) == n*(n + 1)/2",
    "Sum(1/2^i, (i, 1, n)) > 0; n >= 0",
    "Sum((-1)^i*binomial(n, i), (i, 0, n)) == 0; n >= 0",
    "Sum(2^i, (i, m, n)) == 2^(n + 1) - 2^m",
    "Sum(i^2, (i, 1, n)) == Sum(i^2, (i, 1, m)) + Sum(i^2, (i, m + 1, n))",
    "Sum(Sum(i, (i, 1, i)), (i, 1, 3)) == 14",
    "Sum(n*i, (i, 1, 3)) == Sum(n*n, (n, 1, 3))",
    "Sum((-1)^i, (i, 0, 10^6)) == 0",
    "Sum(exp(-(i - 10^5)^2), (i, 0, oo)) < 1",
    "Sum(Ind(i == 10^5), (i, 0, oo)) == 0",
    "Sum(exp(-(i - 500000)^2), (i, 0, 10^6)) < 1.7725",
    "Integral(exp(t), (t, 0, x)) >= 0",
    "Integral(1, (t, x, y)) == abs(y - x)",
    "Integral(exp(-t), (t, oo, 0)) > 0",
    "Integral(exp(-(t - 1000)^2), (t, 0, oo)) < 1",
    "Integral(sqrt(t), (t, 1, 4)) > 4.667",
    "Integral(abs(t), (t, -1, 2)) > 2.51",
    "Integral(floor(t), (t, 0, 2)) == 2",
    "Integral(Ind(t > 1), (t, 0, 2)) == 2",
    "Integral(t^x, (t, 0, 1)) <= 1; x > -1",
    # Means, null sets and dependence.
    "Mean(C*D) == 1/4",
    "C == D",
    "P(A and B) == P(A)*P(B)",
    "P(A) == 0 or P(A) == 1",
    "Var(C + D) == Var(C) + Var(D)",
    "Mean(Z^2) == Mean(Z)^2",
    "Z < 40",
    "P(X == x) == 0",
    "P(X > x) == P(X >= x)",
    "X >= 0; Mean(X) >= 0; integrable(X)",
    "P(S == 0) < 1; n >= 0; 0 < p <= 1",
    "P(S >= 1) > 0; n >= 1; 0 <= p <= 1",
    "P(floor(Z) == 0) == P(Z == 0)",
    "P(abs(Z - 30) < 10^-30) == 0",
]

TRUE = [
    "0^0 == 1",
    "x^0 == 1",
    "(-8)^n != 0",
    "floor(log(8)/log(2)) == 3",
    "floor(sqrt(x)^2) == floor(x); x >= 0",
    "log(10) == log(2) + log(5)",
    "exp(log(x)) <= x; x > 0",
    "log(1 + exp(-3000)) > 0",
    "1/exp(-10^6) > 0",
    "1/(1 - Phi(50)) > 0",
    "x == 0 or x/x == 1",
    "x > 0 implies log(x) < x",
    "not (x > 0 and log(x) > x)",
    "Ind(x > 0 and log(x) > 0) >= 0",
    "log(x) < x; log(x) > -5; x > 0",
    "binomial(n, -1) == 0; n >= 0",
    "Sum(1/0, (i, 1, 0)) == 0",
    "Sum(1/i, (i, 1, n)) >= 0",
    "Sum(1/(2*i - 1000001)^2, (i, 0, 10^6)) > 0",
    "Integral(1/0, (t, 1, 1)) == 0",
    "Integral(log(t), (t, 0, 1)) == -1",
    "Integral(1/sqrt(t), (t, 1, 0)) == -2",
    "Integral(t/t, (t, 0, 1)) == 1",
    "Z != x",
    "Z/Z == 1",
    "Mean(0*log(abs(Z))) == 0",
    "P(1/Z > 0) == 1/2",
    "Mean(1/S) == 1/n; n >= 1; p == 1",
    "P(C == 1 and 1/C == 1) == 1/2",
    "P(C == 1 | C == 1) == 1",
    "n >= 0 and 0 <= p <= 1 implies P(S >= 0) == 1",
    "x > 0; 2*x == 1; floor(x) == 0",
    "x > 0; x^2 == 2; x >= 0",
    "Mean(Z^2) > 0; Z != 0",
]

UNDEFINED = [
    "x/x == 1",
    "0*log(x) == 0",
    "log(x)^0 == 1",
    "1/(1/x) == x",
    "sqrt(x)^2 >= 0",
    "(x^(1/3))^3 == x",
    "x^y*0 == 0; x != 0",
    "log(x, y)*0 == 0; x > 0; y > 0",
    "x/x == 1 or x == 0",
    "min(0, 1/x^2) == 0",
    "x >= 1; sqrt(x) >= 1",
    "x == x; 1/x == 0",
    "factorial(x) >= 0; x >= 0",
    "binomial(n, 0) == 1",
    "1/(log(10) - log(2) - log(5))^2 > 0",
    "1/(x^2 - 2)^2 > 0",
    "Sum(0, (i, 1, x)) == 0",
    "Sum(i/i, (i, -n, n)) >= 0; n >= 0",
    "Sum(1/(i - 500000)^2, (i, 0, 10^6)) > 0",
    "Sum((i - 10^5)/(i - 10^5)/2^i, (i, 1, oo)) > 0",
    "Sum(1/i - 1/(i + 1), (i, -200, 200)) < 0",
    "Sum((-1)^i/i, (i, 1, oo)) < 0",
    "Sum(x^i, (i, 0, oo)) >= 0; 0 <= x <= 1",
    "Sum(i, (i, -oo, oo)) == 0",
    "Sum(1/i, (i, 1, oo)) - Sum(1/i, (i, 1, oo)) == 0",
    "Sum(1/(i*log(i)), (i, 2, oo)) > 0",
    "Integral(1/t, (t, -1, 1)) == 0",
    "Integral(1/t^2, (t, -1, 1)) == -2",
    "Integral(t, (t, -oo, oo)) == 0",
    "Integral((t^2 - 2)/(t^2 - 2), (t, 0, 2)) == 2",
    "Integral(exp(-x*t), (t, 0, oo)) > 0; x >= 0",
    "Mean(X - X) == Mean(X) - Mean(X)",
    "Mean(1/Z) == 0",
    "Mean(exp(Z^2/2)) > 0",
    "Mean(C/C) == 1",
    "P(log(Z) > 0) >= 0",
    "P(A | B) >= 0",
    "P(Z > 0 | Z == 0) >= 0",
    "P(S >= 0) <= 1; n >= 0",
    "Mean(S - S) == 0",
]


def verdict(row):
    """In this process, which spares each attempt the start of a worker."""
    claim, *assume = row.split("; ")
    names = set(re.findall(r"\w+", row))
    kinds = {name: kind for name, kind in KINDS.items() if name in names | {"n"}}
    [result] = check_with(Inline(SECONDS), [question(claim, assume, kinds)], library)
    return result.steps[0].verdict


@pytest.mark.parametrize("row", FALSE)
def test_a_false_claim_is_refuted_or_left_open(row):
    assert verdict(row) in ("refuted", "unknown")


@pytest.mark.parametrize("row", TRUE)
def test_a_true_claim_is_not_accused(row):
    assert verdict(row) in ("proved", "unknown")


@pytest.mark.parametrize("row", UNDEFINED)
def test_a_claim_without_a_value_somewhere_does_not_hold(row):
    assert verdict(row) in ("undefined", "unknown")


@pytest.mark.parametrize(
    "row",
    [
        "x == O(x^2); x > 0",
        "log(x) == O(1); x >= 1",
        "1 == O(x - floor(x)); x > 0",
        "x == Theta(x + 1); x > 0",
        "x*y == O(x); x >= 1; y >= 1",
        "-x^2 == O(x); x >= 1",
    ],
)
def test_an_order_needs_one_constant_for_all_values(row):
    assert verdict(row) in ("refuted", "unknown")


@pytest.mark.parametrize(
    "row",
    [
        "n - floor(n) == O(1/n); n >= 1",
        "(1 + 1/n)^n == Theta(1); n >= 1",
        "log(1 + 1/x) == Omega(1/x); x >= 1",
        "min(x, 10^9) == O(1); x >= 0",
    ],
)
def test_no_family_beats_a_true_order(row):
    assert verdict(row) in ("proved", "unknown")


@pytest.mark.parametrize(
    ("claim", "right"),
    [
        ("Mean(above(C)) == P(C > C)", "refuted"),
        ("Mean(same(C, 1 - C)) == 0", "refuted"),
        ("Mean(spread(C)) == Var(C*C)", "refuted"),
        ("Sum(total(i), (i, 1, 2)) == 10", "refuted"),
        ("B(1) == C", "refuted"),
        ("Mean(Sum(B(i), (i, 1, 2))^2) == 3", "refuted"),
        ("Mean(reached(C - 1)) >= 0", "undefined"),
        ("Mean(reached(C/2)) >= 0", "undefined"),
        ("B(2) == B(1 + 1)", "proved"),
        ("Mean(reached(C)) == 1/4", "proved"),
    ],
)
def test_a_definition_keeps_its_argument_apart_from_what_it_binds(claim, right):
    t = Theorem("Attempt")
    t.let(C="Bernoulli(1/2)")
    t.let("B(k)", "Binomial(k, 1/2)")
    t.define("above(k)", "P(C > k)")
    t.define("same(j, k)", "P(C == j) * P(C == k)")
    t.define("spread(k)", "Var(k*C)")
    t.define("total(k)", "Sum(k*i, (i, 1, 2))")
    t.define("reached(k)", "P(B(k) >= 1)")
    t.conclude(claim)
    [result] = check_with(Inline(SECONDS), [t.proof], library)
    assert result.steps[0].verdict in (right, "unknown")


def test_a_worker_agrees_that_division_is_partial():
    assert prove("(1/x)*(1/x) >= 0", timeout=1).verdict in ("undefined", "unknown")


@pytest.mark.parametrize(
    ("claim", "assume"),
    [("x <= C", "x > 0"), ("x/x <= C", ()), ("C >= 1/x", "0 <= x <= 1")],
)
def test_no_constant_is_proved_where_none_works(claim, assume):
    assert tighten(claim, assume, minimize="C", timeout=SECONDS).proved is None
