import pytest
from flint import arb, fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic.term import num
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.gaussian.closed_means import closed_mean
from tests.judging import a, b, encloses, read
from tests.oracle import Oracle

VALUES = {a: fmpq(-1, 2), b: fmpq(2, 3)}


@pytest.mark.parametrize(
    ("text", "value"),
    [("Var(Z)", 1), ("Mean(Z^8)", 105), ("Var(3*W + 1)", 4), ("Mean(exp(Z)*exp(-Z))", 1)],
)
def test_the_mean_of_a_polynomial_is_exact(text, value):
    assert Point(VALUES).number(read(text)) == fmpq(value)


@pytest.mark.parametrize(
    "body", ["exp(2*W)", "W^3*exp(1 - W)", "exp(W^2/4)*(W + 1)^2", "cosh(W)^2", "W*2^W", "pi*W^5"]
)
def test_the_mean_of_an_exponential_has_full_precision(body):
    value = Point(VALUES).number(read(f"Mean({body})"))
    assert encloses(value, Oracle(VALUES).value(read(f"Mean({body})")), 1e-12)
    assert arb(value).rel_accuracy_bits() > 80


@pytest.mark.parametrize(
    "body", ["exp(Z^2/2)", "Z*exp(Z^2)", "exp(Z^3)", "1/Z", "0*log(0)*Z", "(-2)^Z", "0*log(Z)"]
)
def test_a_mean_that_does_not_exist_gets_no_value(body):
    with pytest.raises((Unsure, Undefined)):
        Point({}, work=2000).number(read(f"Mean({body})"))


def test_a_fractional_power_is_not_multiplied_out():
    assert closed_mean((a**2) ** num(3, 2), a) is None


def test_a_square_in_the_exponent_narrows_the_law():
    assert Point({}).number(closed_mean(exp(-3 * a**2 / 2), a)) == fmpq(1, 2)
