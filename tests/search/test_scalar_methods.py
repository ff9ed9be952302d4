"""Limits, remainders, series and binomial tails: a claim for each, and a near miss."""

import json
from fractions import Fraction
from math import ceil, comb, erfc, floor, sqrt

import pytest

from pacproof.cli import run
from tests.search.test_strategies import outcome

EXP = "Sum(x^i/factorial(i), (i, 0, n))"
PAIRS = {
    "tight at infinity": ("x > 0", "(1 + 1/x)^(x + {}) >= E", "1/2", "0.49"),
    "tight at infinity, in integers": (
        "n >= 1",
        "(1 + 1/n)^n < (1 + 1/(n + {0}))^(n + {0})",
        "1",
        "0",
    ),
    "a root of an equation": ("x >= 0; y > 0; y^2 == 1 + x^2", "log(x + y) <= {}*x", "1", "0.99"),
    "a high power's sign": ("x^{} > 0; y > 0", "x + y > 0", "55", "54"),
    "the root of a square": ("", "sqrt((x - y)^2) <= {}*exp(abs(x - y))", "1/2", "1/3"),
    "the remainder of exp": (
        "x > 0; n >= 0",
        f"exp(x) - {EXP} <= x^(n + 1)*exp({{}}*x)/factorial(n + 1)",
        "1",
        "0",
    ),
    "the remainder of log": (
        "0 < x < 1; n >= 1",
        "-log(1 - x) - Sum(x^i/i, (i, 1, n)) >= x^(n + 1)/(n + {})",
        "1",
        "0.9",
    ),
    "a series against an integral": (
        "a > 0",
        "Sum(1/(i^2 + a^2), (i, 1, oo)) <= pi/({}*a)",
        "2",
        "3",
    ),
    "a series in both directions": (
        "a > 1",
        "Sum(exp(-i^2/a^2), (i, -oo, oo)) <= {}*a",
        "3",
        "1.7",
    ),
    "an integral's limit": ("x >= {}", "Integral(1/log(t), (t, 2, x)) >= x/log(x)", "10", "3"),
    "a long sum": ("", "Sum(abs(x - i), (i, 1, 41)) >= {}", "420", "421"),
    "whole turns": ("", "cos({}*pi*n + x) == cos(x)", "2", "1"),
    "carries": ("", "floor(2*x) + floor(2*y) >= floor(x) + floor(y) + floor(x + y) + {}", "0", "1"),
    "a tail over a range": ("n == 50; 0.7 <= p <= 1", "P(S <= 25) <= {}", "0.0024", "0.0023"),
    "the middle of a row": ("0 <= k <= 2*n", "binomial(2*n, k) <= binomial(2*n, n + {})", "0", "1"),
    "a coefficient from below": ("1 <= k <= n", "binomial(n, k) >= ({}*n/k)^k", "1", "1.01"),
}


@pytest.mark.parametrize("kind", PAIRS)
def test_the_true_claim_is_proved_and_its_near_miss_refuted(kind):
    given, claim, right, wrong = PAIRS[kind]
    assert outcome(claim.format(right), given.format(right)).verdict == "proved"
    assert outcome(claim.format(wrong), given.format(wrong)).verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "given", "cited"),
    [
        ("P(S >= floor(n*p)) >= 1/2", "n >= 1; 0 < p < 1", "binomial_median"),
        ("P(S >= n*p) >= 1/4", "n >= 1; 1/n < p < 1", "binomial_above_mean"),
        (
            "P(S >= k) >= 1 - Phi((k - n*p)/sqrt(n*p*(1 - p)))",
            "n >= 1; 0 < p <= 1/2; n*p <= k <= n/2",
            "slud",
        ),
    ],
)
def test_anti_concentration_rests_on_its_citation(claim, given, cited):
    [assumption] = outcome(claim, given).record.holds.rests_on
    assert cited in assumption.id


def test_the_cited_bounds_hold_in_exact_arithmetic():
    for n in range(1, 25):
        for p in {Fraction(a, b) for b in (n, n + 1, 3 * n, 23) for a in range(b + 1)}:
            mass = [comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]
            assert min(sum(mass[floor(n * p) :]), sum(mass[: ceil(n * p) + 1])) >= Fraction(1, 2)
            assert n * p <= 1 or sum(mass[ceil(n * p) :]) > Fraction(1, 4)
            for k in range(ceil(n * p), floor(n * (1 - p)) + 1) if 0 < p <= Fraction(1, 2) else ():
                normal = erfc((k - n * p) / sqrt(2 * n * p * (1 - p))) / 2
                assert sum(mass[k:]) >= normal * (1 - 1e-12), (n, p, k)


@pytest.mark.parametrize(
    ("conditions", "verdict"),
    [(r"X, Y \sim N(0,1) \land X \perp Y", "proved"), (r"X, Y \sim N(0,1)", "refuted")],
)
def test_a_comparison_of_two_normals_turns_on_their_independence(conditions, verdict, capsys):
    claim = rf"{conditions} \implies \Pr[X > Y] = 1/2"
    run(["prove", "--latex", "--json", claim])
    assert json.loads(capsys.readouterr().out)["verdict"] == verdict
