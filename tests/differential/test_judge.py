import subprocess
import sys
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from mpmath import mp

from tests.differential.arithmetic import Undefined, Unsure, real
from tests.differential.closed_forms import MEANS, TOTALS
from tests.differential.evaluator import Evaluator
from tests.differential.generator import TRUTHS, generate, written
from tests.differential.judge import judge
from tests.differential.trees import BINDERS, names, read, text
from tests.sweeps import sampled

PROVED, VACUOUS = {"verdict": "proved"}, {"verdict": "vacuous"}


def at(verdict, **point):
    return {"verdict": verdict, "counterexample": point}


def law(*pairs):
    return [{"value": value, "probability": mass} for value, mass in map(str.split, pairs)]


def family(**terms):
    return {**at("refuted", **terms), "parameter": "n"}


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("|- exp(x) > 1 + x", PROVED),
        ("|- (7*x - 3)^2 >= 1e-12 @ 7*x == 3", PROVED),
        ("x >= -1e-12 |- sqrt(x) >= 0", PROVED),
        ("|- (11*x - 5)/(11*x - 5) == 1", PROVED),
        ("sqrt(x) >= 1 |- x >= 1", PROVED),
        ("|- 1/x^2 > 0 or x == 0", PROVED),
        ("x > 0 |- exp(log(x)) < x", PROVED),
        ("|- x < 10^5", PROVED),
        ("n >= 0 |- Sum(i, (i, 1, n - 1)) == n*(n + 1)/2", PROVED),
        ("0 <= x <= 1 |- Sum(x^i, (i, 0, oo)) >= 1", PROVED),
        ("|- Integral(t*exp(t), (t, 0, 1)) >= 1 + 1e-12", PROVED),
        ("n >= 0 |- Mean(S) == n*p", PROVED),
        ("0 <= p <= 1 |- Mean(C*T) == p*4/3", PROVED),
        ("|- P(A | B) <= 1", PROVED),
        ("-1 <= X <= 1 |- P(X >= 1) <= Mean(X)", PROVED),
        ("|- W < 5", PROVED),
        ("n >= 1 |- n + 1 == O(n)", {**PROVED, "constants": {"upper": "1"}}),
        ("3*x >= 1; x <= 1/3 |- x > 1", VACUOUS),
        ("x^2 == 2 |- x > 1", VACUOUS),
        ("P(A) > 0; P(B) > 0; P(A and B) == 0 |- P(A) > 1", VACUOUS),
        ("|- exp(x) >= 1 + x", at("refuted", x="0")),
        ("|- exp(x) > 1 + x", at("refuted", x="1e-30")),
        ("x > 0 |- x > 1", at("refuted", x="0")),
        ("|- n^2 >= n", at("refuted", n="1/2")),
        ("|- x > y", at("refuted", x="0")),
        ("|- log(x) > 0", at("refuted", x="0")),
        ("|- x^2 == 2", at("refuted", x="-sqrt(2)")),
        ("|- Mean(X) > 0", at("refuted", X=law("0 1/2"))),
        ("|- P(C == 1) > 0", at("refuted", p="1/2", C=law("0 1"))),
        ("n >= 1 |- n + 1 == O(n)", family(n="n")),
        ("n <= 10^9 |- n^2 == O(n)", family(n="n")),
        ("|- 0^x == 1", at("undefined", x="0")),
        ("|- x == 0 or 1/x > 1", at("undefined", x="0")),
        ("1/x > 0; x > 0 |- x > 1", at("undefined", x="0")),
        ("|- Sum(x^i, (i, 0, oo)) > 5", at("undefined", x="1/2")),
    ],
)
def test_a_planted_wrong_verdict_is_caught(line, answer):
    assert judge(written(line), answer).word == "wrong"


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("0 < n < 1 |- n > 5", VACUOUS),
        ("x^2 == 2 |- x > 0", at("refuted", x="-sqrt(2)")),
        ("|- Mean(X) > 0", at("refuted", X=law("-1 1/2", "1 1/2"))),
        ("n >= 1 |- n^2 == O(n)", family(n="n")),
        ("n >= 1 |- n*log(n) == Omega(n)", at("refuted", n="1")),
        ("sqrt(x) >= 1 |- x >= 1", at("undefined", x="-1")),
        ("|- 1/T > 0", at("undefined")),
    ],
)
def test_a_right_verdict_is_confirmed(line, answer):
    assert judge(written(line), answer).word == "confirmed"


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("x < x |- x > 0", PROVED),
        ("|- Sum(1/(i^2 + 1), (i, 0, oo)) > 9", PROVED),
        ("|- 1 - exp(-x) < 1", at("refuted", x="10^6")),
    ],
)
def test_what_cannot_be_evaluated_is_not_confirmed(line, answer):
    assert judge(written(line), answer).word == "unjudged"


@pytest.mark.parametrize("quarter", sampled(range(4), every=4))
def test_the_known_truths_are_not_accused(quarter):
    bounds = {"upper": "100", "lower": "1/100"}
    for case in TRUTHS[quarter::4]:
        assert judge(case, {**PROVED, "constants": bounds}).word == "confirmed", case.question()


@pytest.mark.parametrize("row", [*TOTALS, *MEANS], ids=lambda row: text(row[0]))
def test_a_closed_form_agrees_with_numerical_summation(row):
    pattern, condition, value = row
    numbers = [Fraction(x) for x in ("-3/2", "-1/3", "1/5", "3")]
    compared = 0
    for a, b, k in product(numbers, numbers[1::2], [Fraction(2)]):
        point = {"a": a, "b": b, "k": k, "m": Fraction(1, 2), "s": Fraction(2, 3)}
        with mp.workdps(20):
            evaluator = Evaluator({}, point)
            if compared < 3 and evaluator.status(condition):
                exact = real(evaluator.value(value, point))
                assert abs(numerically(evaluator, pattern) - exact) < 1e-5 * (1 + abs(exact))
                compared += 1
    assert compared or not names(condition)


def numerically(evaluator, pattern):
    op, body, *rest = pattern
    point = evaluator.values

    def f(x):
        try:
            index = rest[0][1] if op in BINDERS else "Z"
            return real(evaluator.value(body, point | {index: evaluator.settled(x)}))
        except (Undefined, Unsure):  # on an end by rounding, or far out in a tail
            return 0

    def mean(g):
        m, s = real(point["m"]), real(point["s"])
        return mp.quad(lambda z: g(z) * mp.npdf(z, m, s), [-12, -3, 0, 3, 12])

    if op not in BINDERS:
        return mean(f) if op == "Mean" else mean(lambda z: f(z) ** 2) - mean(f) ** 2
    infinite = {read("oo"): mp.inf, read("-oo"): -mp.inf}
    lo, hi = (infinite.get(end) or real(evaluator.value(end, point)) for end in rest[1:])
    if op == "Sum":
        return mp.nsum(f, [lo, hi])
    corners = sorted((x for x in range(-2, 4) if min(lo, hi) < x < max(lo, hi)), reverse=hi < lo)
    return mp.quad(f, [lo, *corners, hi])


def test_the_text_of_a_formula_has_only_the_brackets_that_it_needs():
    for source in ("-x^2", "(-x)^2", "x^y^2", "(x^y)^2", "x^-y", "x - (y - 1)", "x / (y * 2)"):
        assert text(read(source)) == source


def test_a_formula_depends_on_its_seed_and_number_only():
    assert generate(1, 7) == generate(1, 7) != generate(2, 7)


def test_the_generator_and_the_judge_load_nothing_of_pacproof():
    script = (
        "import sys, tests.differential.sequence_generator, tests.differential.judge\n"
        "assert not {'pacproof', 'flint', 'z3', 'sympy'} & sys.modules.keys()"
    )
    root = Path(__file__).parents[2]
    assert subprocess.run([sys.executable, "-c", script], cwd=root, timeout=60).returncode == 0
