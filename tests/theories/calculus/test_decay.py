from dataclasses import replace
from random import Random

import pytest
from flint import arb, ctx, fmpq

from pacproof.kernel.oracles.interval import Interval, Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic.binding import substitute
from pacproof.theories.calculus.decay import Tail
from tests.judging import SMOOTH, n, random_number, read, within, x, y
from tests.oracle import Oracle

ARGUMENTS = [
    *("n", "n/2", "3*n - 1", "n^2", "sqrt(n)", "1/n", "1 + 1/n", "1 - 1/n", "n^(3/2)", "log(n)"),
    *("n*2^-n", "n*exp(n/8)", "n^2*exp(-n/4)", "n*floor(2^(n/4))", "factorial(n)/n^3", "n - 3"),
]
SHAPES = ["exp(y)", "log(y)", "abs(y)", "1/y", "y^(1/2)", "y^n", "y^(n/2)", "factorial(y)"]
SHAPES += ["y + 1", "y + n^2", "y + 2^-n", "y - n^3*exp(-n/4)", "y + 1/factorial(n)", "floor(y)"]


def assert_bounded(term, places):
    for start in (1, 4):
        try:
            growth = Tail(n, fmpq(start), Point({}).number)._growth(term)
        except (Unsure, Undefined):
            continue
        for s in (start, start + 1, *places):
            place = Interval.of(s)
            allowed = growth.size * place.power(growth.degree) * (growth.rate * place).exp()
            value = Oracle({n: s}, total=True, digits=30).value(term)
            assert 0 < abs(value) < 1e-300 or abs(value) > 1e300 or within(allowed, value), term


def test_a_bound_on_growth_holds_at_every_point_of_the_tail():
    rng, bounded = Random(0), 0
    for _ in range(500):
        term, start = random_number(rng, [n], 3, (*SMOOTH, "factorial")), rng.choice([1, 3, 10])
        try:
            growth = Tail(n, fmpq(start), Point({}).number)._growth(term)
        except (Unsure, Undefined):
            continue
        bounded += 1
        for s in (start, start + 1, 2 * start, 30):
            place = Interval.of(s)
            allowed = growth.size * place.power(growth.degree) * (growth.rate * place).exp()
            value = Oracle({n: s}, total=True).value(term)
            assert not 1e-300 < abs(value) < 1e300 or within(allowed, value), term
    assert bounded > 250


@pytest.mark.parametrize(
    ("text", "far"),
    [
        ("log(n)", 10**7),
        ("exp(-n*2^-n)", 40),
        ("exp(-n*exp(2 - n))", 40),
        ("exp(-n^2 - 99)", 9),
        ("exp(-sqrt(n)/9)", 40),
        ("exp(-n^(3/5))", 40),
        ("exp(exp(n/8)/n^2)", 90),
        ("exp(exp(n/8 - 1)/n^2)", 90),
        ("exp(n^2*exp(-n/4 - 2))", 9),
        ("exp(sqrt(n)/9)", 900),
        ("exp(n^(1/2)*exp(-n/99))", 50),
        ("factorial(floor(1 + 1/n))", 9),
        ("exp(-n) + exp(-2*n)", 9),
        ("exp(-n - 2) + exp(-2*n)", 9),
        ("exp(-n - 2) + n*exp(-n/2 - 9)", 90),
        ("exp(n - 2) + exp(n/2 - 1/2)", 40),
        ("exp(n/2 - 1/2) + exp(n - 2)", 40),
        ("exp(n - 2) + n*exp(n/4)", 40),
        ("n*exp(n/4) + exp(n - 2)", 40),
    ],
)
def test_a_bound_on_growth_holds_far_out(text, far):
    assert_bounded(read(text), [far])


@pytest.mark.parametrize("shape", SHAPES)
def test_a_bound_on_growth_holds_for_each_kind_of_argument(shape):
    for argument in (sign * read(text) for text in ARGUMENTS for sign in (1, -1)):
        assert_bounded(substitute(read(shape), {y: argument}), [9])


@pytest.mark.parametrize(
    "body", ["1/V^2", "-log(V)/V^3", "V^3*exp(-V)", "exp(-sqrt(V))", "(2*V + 1)/(V^4 - V)"]
)
@pytest.mark.parametrize(
    ("s", "total"),
    [(n, "Sum({}, (n, 9, oo))"), (x, "Integral({}, (x, 8, oo))")],
    ids=["sum", "integral"],
)
def test_a_tail_is_enclosed(body, s, total):
    body = body.replace("V", s.name)
    bound = Tail(s, fmpq(8), Point({}).number).total(read(body))
    assert bound.bounded
    assert within(bound, Oracle().value(read(total.format(body))))


@pytest.mark.parametrize(
    ("s", "body", "total"),
    [
        (x, "x^(-3/2)", "sqrt(2)"),
        (x, "exp(-x/4)", "4*exp(-1/2)"),
        (x, "x*exp(-x)", "3*exp(-2)"),
        (x, "exp(-x)/x^2", "0.01876713091024"),
        (x, "exp(-x^2)", "sqrt(pi)*Phi(-sqrt(8))"),
        (n, "1/n^2", "pi^2/6 - 5/4"),
        (n, "1/n^4", "pi^4/90 - 17/16"),
        (n, "1/factorial(n)", "exp(1) - 5/2"),
    ],
)
def test_a_tail_that_starts_early_is_enclosed(s, body, total):
    bound = Tail(s, fmpq(2), Point({}).number).total(read(body))
    assert within(bound, Oracle().value(read(total)))


def test_an_irrational_rate_is_rounded_to_the_safe_side():
    tail = Tail(n, fmpq(2), Point({}).number)
    decay, rise = (tail._growth(read(text)).rate for text in ("exp(-n^(3/2))", "factorial(n)"))
    with ctx.workprec(400):
        assert arb(decay.hi) > -arb(2).sqrt()
        assert arb(rise.lo) < arb(3).log()


@pytest.mark.parametrize(
    "body",
    ["1/x", "exp(-x)/(x - 100)", "exp(-x)*log(100 - x)", "0*sqrt(-x)", "exp(-x)/factorial(x)"],
)
def test_a_tail_that_diverges_or_leaves_its_domain_has_no_bound(body):
    with pytest.raises(Unsure):
        Tail(x, fmpq(8), Point({}).number).total(read(body))


@pytest.mark.parametrize(
    "body",
    [
        "exp(x/9)/x^2",
        "x^(-1/2)",
        "1",
        "exp(-x) + 0*log(9 - x)",
        "exp(-x) + 0*sqrt(x^2 - 9*x)",
        "exp(-x) + 0/(x - 9)",
        "exp(-x) + 0*(9 - x)^(x/2)",
        "exp(-x) + 0*log(-1)",
    ],
)
def test_a_tail_that_grows_or_has_a_hidden_gap_has_no_bound(body):
    with pytest.raises(Unsure):
        Tail(x, fmpq(8), Point({}).number).total(read(body))


def test_a_square_in_the_exponent_outgrows_any_line():
    assert not Tail(n, fmpq(1), Point({}).number).total(read("exp(n^2/2)*exp(-10*n)")).bounded


def test_a_factorial_grows_only_along_a_line_that_stays_positive():
    tail, line = Tail(n, fmpq(1), Point({}).number), Interval(fmpq(-1, 2), fmpq(1))
    with pytest.raises(Unsure):
        tail._factorial(n, replace(tail._growth(n), size=line))


def test_a_line_is_not_bounded():
    with pytest.raises(Unsure, match="grows"):
        Tail(n, fmpq(1), Point({}).number)._scale(fmpq(1), Interval.of(0))
