from itertools import count

import pytest
from flint import arb, fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.theories.calculus import quadrature
from tests.kernel.judging import encloses, read
from tests.oracle import Oracle


@pytest.mark.parametrize(
    "text",
    [
        "Sum(k, (k, 5, 1))",
        "Sum(binomial(100, k)/2^100, (k, 0, 50))",
        "Sum(1/sqrt(k), (k, 1, 10^6))",
        "Sum(1/k^2, (k, 3, oo))",
        "Sum(k*(-1/2)^k, (k, -3, oo))",
        "Sum(2^k, (k, -oo, 2))",
        "Sum(exp(k - k^2), (k, -oo, oo))",
        "Sum((-3)^k/factorial(k), (k, 0, oo))",
        "Sum(0^k/factorial(k), (k, 0, oo))",
        "Sum(k*40^k/factorial(2*k + 1), (k, 0, oo))",
        "Integral(sqrt(u), (u, 1, 4))",
        "Integral(abs(u), (u, -1, 2))",
        "Integral(min(u, 1 - u) + 3*max(u, 1/3), (u, 0, 1))",
        "Integral(floor(u)^2, (u, 0, 5/2))",
        "Integral(u^65, (u, -2, -1))",
        "Integral(u^2, (u, pi, -1))",
        "Integral(log(u), (u, 0, 1))",
        "Integral(1/sqrt(1 - u), (u, 0, 1))",
        "Integral(exp(u), (u, 1, -oo))",
        "Integral(1/(1 + u^2), (u, -oo, oo))",
        "Integral(exp(-u)*Var(2*C), (u, 0, oo))",
    ],
)
def test_a_total_is_enclosed(text):
    value = Point({}).number(read(text))
    assert encloses(value, Oracle().value(read(text)), 1e-9)
    assert arb(value).rad() <= 1e-4 * abs(arb(value).mid())


def test_a_distant_peak_is_not_missed():
    assert Point({}).truth(read("1.77 < Integral(exp(-(u - 1000)^2), (u, 0, oo)) < 1.78"))


def test_an_integral_between_equal_limits_needs_no_integrand():
    assert Point({}).number(read("Integral(1/u, (u, 0, 0))")) == fmpq(0)


@pytest.mark.parametrize(
    "text",
    [
        "Sum(k, (k, 1, 5/2))",
        "Sum(1/k - 1/(k + 1), (k, -200, 200))",
        "Integral(1/u^2, (u, -1, 2))",
        "Integral(sqrt(u), (u, -3, 1))",
    ],
)
def test_a_total_over_an_undefined_point_is_undefined(text):
    with pytest.raises(Undefined):
        Point({}).number(read(text))


@pytest.mark.parametrize(
    "text",
    [
        "Sum(1/k, (k, 1, oo))",
        "Sum((-1)^k/k, (k, 1, oo))",
        "Sum(factorial(k)/9^k, (k, 0, oo))",
        "Sum(2^-k/(k - 10^6), (k, 0, oo))",
        "Sum(1/factorial(k/2 + 10^6), (k, 0, oo))",
        "Sum(1/(k - 10^5), (k, 0, 10^6))",
        "Integral(1/u, (u, 0, 1))",
        "Integral(u/(1 + u^2), (u, -oo, oo))",
        "Integral((u^2 - 2)/(u^2 - 2), (u, 0, 2))",
    ],
)
def test_a_total_that_diverges_or_hides_a_pole_gets_no_value(text):
    with pytest.raises((Unsure, Undefined)):
        Point({}, work=3000).number(read(text))


@pytest.mark.parametrize("call", [2, 5, 20])
@pytest.mark.parametrize("error", [MemoryError, KeyboardInterrupt, ZeroDivisionError])
def test_an_exception_of_the_integrand_is_not_swallowed(monkeypatch, error, call):
    evaluate, calls = quadrature._complex, count()

    def failing(*arguments):
        if next(calls) == call:
            raise error
        return evaluate(*arguments)

    monkeypatch.setattr(quadrature, "_complex", failing)
    with pytest.raises(error):
        Point({}).number(read(f"Integral(exp(u), (u, 0, {call}/{len(error.__name__)}))"))
