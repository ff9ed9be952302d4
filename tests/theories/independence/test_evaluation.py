from contextlib import suppress

import pytest
from flint import fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point, World
from pacproof.logic import ops
from pacproof.logic.binding import bind
from pacproof.logic.domain import between
from pacproof.logic.term import ONE, ZERO, conjunction, disjunction, indicator, num, random_variable
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.gaussian.symbols import NORMAL
from pacproof.theories.independence.symbols import (
    EACH,
    alike,
    determined,
    each,
    iid,
    independent,
    only,
)
from pacproof.theories.probability.symbols import mean
from pacproof.theories.rademacher.symbols import RADEMACHER
from pacproof.theories.vectors.symbols import listed
from tests.theories.random_terms import X, Y, i

HALVES = tuple((fmpq(1, 2), {X: fmpq(k), Y: fmpq(1)}) for k in (0, 2))


def truth(claim):
    return Point({}, World(outcomes=HALVES, apart=True)).truth(claim)


def test_a_vector_tells_outcomes_apart():
    assert not truth(determined(listed([Y, X]), Y))


def test_an_item_whose_guard_fails_tells_nothing():
    assert not truth(determined(X, only(ONE < 0, X)))


def test_only_a_guard_bounds_the_members_of_a_block():
    block = bind(EACH, i, disjunction(between(ZERO, i, ONE), X > 0))
    with suppress(Unsure):
        assert not truth(determined(block, Y))


def test_what_a_guard_keeps_from_being_reached_is_not_undefined():
    invalid = random_variable("U", BINOMIAL, 1, 2)
    with suppress(Unsure):
        truth(determined(exp(X + indicator(conjunction(X > 5, invalid > 0))), Y))


def test_a_variable_with_an_undefined_parameter_is_independent_of_nothing():
    with pytest.raises(Undefined):
        truth(independent(random_variable("W", NORMAL, ONE / 0, 1), X))


def test_a_listed_variable_does_not_take_the_law_of_one_that_is_not():
    with suppress(Unsure):
        assert not truth(iid(X, random_variable("W", NORMAL, 0, 1)))


def test_one_combination_whose_mass_is_the_product_does_not_make_independence():
    rows = [(0, 0), (0, 1), (1, 0), (1, 2)]
    space = tuple((fmpq(1, 4), {X: fmpq(a), Y: fmpq(b)}) for a, b in rows)
    assert not Point({}, World(outcomes=space)).truth(independent(X, Y))


def test_a_statement_about_a_joint_law_is_not_random():
    first, second = (random_variable(name, ops.ANY) for name in ("first", "second"))
    statements = (make(first, second) for make in (independent, iid, alike, determined))
    assert not any(term.random for term in (*statements, mean(listed([first]))))


def test_a_vector_that_starts_with_0_still_tells_outcomes_apart():
    assert not truth(determined(listed([ZERO, X]), Y))


def test_a_block_may_start_below_0():
    assert not truth(determined(each(i, i * X, num(-1), ZERO), Y))


def test_constants_are_independent_on_any_space():
    assert truth(independent(X, Y))
    assert Point({}).truth(independent(ONE, ZERO))


def test_vectors_that_differ_in_trailing_zeros_have_one_law():
    assert truth(alike(listed([X]), listed([X, ZERO])))


def test_probabilities_that_multiply_show_no_dependence():
    with suppress(Unsure):
        assert truth(independent(2 * random_variable("R", RADEMACHER), ONE))
