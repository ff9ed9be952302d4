"""Inferences that are one small slip in the encoding away from being accepted."""

from itertools import product

import pytest

from pacproof.kernel import Refused, suppose
from pacproof.kernel.arithmetic import arithmetic, rewrite, ring
from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.theories.probability.symbols import mean
from tests.kernel.judging import X, n, read, x, y
from tests.oracle import Oracle


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        ("x^2 > 0", "x > 0"),
        ("x^2*y > 0", "x*y > 0"),
        ("x*y > 0", "x > 0 or y > 0"),
        ("x > 0", "2*x > 1"),
        ("n + x > 0", "n + x >= 1"),
        ("X != 0", "Mean(X/X) == 1"),
        ("X != 0", "P(X/X > 0) == P(0 < 1)"),
        ("integrable(X)", "not integrable(X)"),
        ("not integrable(X)", "integrable(X)"),
    ],
)
def test_what_does_not_follow_is_refused(premise, claim):
    with pytest.raises(Refused):
        arithmetic(read(claim), [suppose(read(premise))])


@pytest.mark.parametrize("premises", [[], [t.TRUE], [t.negation(t.FALSE)]])
def test_false_does_not_follow_from_nothing(premises):
    with pytest.raises(Refused):
        arithmetic(t.FALSE, map(suppose, premises))


def test_a_hidden_random_variable_is_not_its_own_mean():
    with pytest.raises(Refused):
        arithmetic(t.eq(mean(X), X), opaque=[X])


@pytest.mark.parametrize(("slope", "offset"), [(1, 0), (2, 1), (3, 1), (3, -1), (5, 2)])
def test_a_polynomial_in_integers_skips_none_of_its_values(slope, offset):
    for k, symbol in product((-1, 0, 1), ("<", ">")):
        side = t.relation(slope * n + offset, symbol, 0)
        if Oracle({n: k}).value(side):
            with pytest.raises(Refused):
                arithmetic(t.ne(n, k), [suppose(side)])


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("floor(n*x/x)", "n"),
        ("Mean(x/x + X - X)", "1"),
        ("3^(2*x/x)", "9"),
        ("(x + 3)^(2*x/x)", "(x + 3)^2"),
        ("(2*x/x)^y", "2^y"),
        ("exp(x/x)", "exp(1)"),
    ],
)
def test_what_cancels_inside_an_argument_must_not_be_zero(left, right):
    claim = ring(read(left), read(right)).claim
    assert claim.op is ops.IMPLIES
    assert t.ne(x, 0) in t.conjuncts(claim.args[0])


def test_an_integer_is_its_own_floor():
    assert arithmetic(t.eq(x, floor(x)), [suppose(t.isint(x))]).hypotheses == {t.isint(x)}


def test_a_numeral_is_not_rewritten_among_other_equations():
    with pytest.raises(Refused, match="numeral"):
        rewrite(x + y, [suppose(t.eq(x, y)), suppose(t.eq(-1, x))])
