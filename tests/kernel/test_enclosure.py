from contextlib import suppress
from random import Random

import pytest

from pacproof.kernel import Refused
from pacproof.kernel.enclosure import compute
from pacproof.logic import term as t
from pacproof.theories.elementary.symbols import PI, E, sqrt
from tests.judging import assert_sound, random_claim, read
from tests.oracle import Oracle


@pytest.mark.parametrize(
    "claim",
    [
        "log(1 + 10^-10) <= 0",
        "exp(2^-40) <= 1 + 2^-40",
        "log(10) - log(2) - log(5) != 0",
        "ceil(exp(10^-120)) == 1",
        "log(-1)^0 == 1",
        "x^2 >= 1",
        "C >= 1",
        "c > 0",
    ],
)
def test_what_is_false_undefined_or_unknown_is_not_computed(claim):
    with pytest.raises(Refused):
        compute(read(claim))


@pytest.mark.parametrize("precisions", [(4,), (96,)])
def test_what_is_computed_is_true_at_any_precision(precisions):
    rng, computed = Random(0), 0
    for _ in range(300):
        claim = random_claim(rng, [PI, E, t.num(2), sqrt(2)], 2)
        with suppress(Refused):
            assert Oracle().status(compute(claim, precisions).claim) is True
            computed += 1
    assert computed > 40


def test_a_close_call_gets_more_digits():
    assert_sound(compute(read("exp(10^-30) > 1")))
