from itertools import product

import pytest
from flint import fmpq

from pacproof.kernel.oracles.exact import exact_value
from pacproof.logic import term as t
from pacproof.logic.signature import OPS
from tests.judging import REALS, encloses
from tests.oracle import Oracle

VALUES = [*dict.fromkeys(REALS), fmpq(-8), fmpq(8, 27), fmpq(9, 4)]
ARITIES = dict.fromkeys(["exp", "log", "Phi", "abs", "floor", "factorial"], 1) | dict.fromkeys(
    ["pow", "min", "max", "binomial"], 2
)


@pytest.mark.parametrize("op", ARITIES)
def test_an_exact_value_is_defined_and_right(op):
    found = {args: exact_value(OPS[op], args, 1000) for args in product(VALUES, repeat=ARITIES[op])}
    exact = {args: value for args, value in found.items() if value is not None}
    assert exact
    for args, value in exact.items():
        assert encloses(value, Oracle().value(t.Term(OPS[op], tuple(map(t.num, args)))))


@pytest.mark.parametrize(
    ("op", "args"), [("pow", (10, 10**12)), ("factorial", (10**9,)), ("binomial", (10**9, 10**8))]
)
def test_a_huge_number_is_not_written_out(op, args):
    assert exact_value(OPS[op], list(map(fmpq, args)), 1000) is None


def test_a_binomial_coefficient_past_the_machine_word_is_exact():
    assert exact_value(OPS["binomial"], [fmpq(2**70), fmpq(2)], 1000) == 2**69 * (2**70 - 1)
