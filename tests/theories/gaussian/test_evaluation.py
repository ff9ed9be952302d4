from contextlib import suppress

import pytest
from flint import arb, fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic.term import ONE
from pacproof.theories.gaussian.symbols import Phi
from pacproof.theories.probability.symbols import surely
from tests.judging import a, b, encloses, read
from tests.oracle import Oracle


@pytest.mark.parametrize(
    "text", ["P(Z > 1)", "P(Z^2 <= 2)", "P(exp(Z) > 3 or Z < -2)", "Mean(abs(Z))", "Mean(Phi(Z))"]
)
def test_normal_probabilities_and_means_are_enclosed(text):
    value = Point({}).number(read(text))
    assert encloses(value, Oracle().value(read(text)), 1e-12)
    assert value.rad() < 1e-6


def test_an_exception_too_small_to_see_is_not_ruled_out():
    with suppress(Unsure):
        assert not Point({}).truth(surely(read("Z^2 > 10^-60")))


def test_an_event_that_is_undefined_on_a_sliver_has_no_probability():
    with pytest.raises((Unsure, Undefined)):
        Point({}).number(read("P(log(Z^2 - 10^-60) > 0)"))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("P(W > 2)", "Phi(-1/3)"),
        ("P(Z < -1/3)", "Phi(-1/3)"),
        ("P(Z^2 > 2)", "2*Phi(-sqrt(2))"),
        ("Mean(W^2)", "10"),
        ("Mean(2*(C + Z + 1))", "8/3"),
    ],
)
def test_a_normal_probability_or_mean_has_its_known_value(text, value):
    found = Point({a: fmpq(1), b: fmpq(3)}).number(read(text))
    assert encloses(found, Oracle(digits=60).value(read(value)))


@pytest.mark.parametrize("name", ["erf", "erfc"])
def test_the_error_functions_are_written_with_phi(name):
    assert Point({}).number(Phi.from_sympy[name](ONE)).overlaps(getattr(arb(1), name)())
