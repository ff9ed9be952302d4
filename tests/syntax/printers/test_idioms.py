"""A term that only resembles a short form is not taken for one."""

import pytest

from pacproof.logic import ops
from pacproof.logic.binding import bind, forall
from pacproof.logic.domain import between
from pacproof.logic.term import (
    MINUS_ONE,
    ONE,
    Term,
    conjunction,
    disjunction,
    implies,
    indicator,
    mul,
    random_variable,
    relation,
)
from pacproof.syntax.printers.idioms import chosen_member, is_flipped, mean_on_event, range_of
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.functions.symbols import PROD, greatest
from pacproof.theories.probability.symbols import mean
from pacproof.theories.sums.symbols import summation
from tests.judging import X, Y, i, m, n, x

N = random_variable("N", ops.ANY_INTEGER)
EVENT, OTHER = indicator(X > 0), indicator(Y > 0)
CHANCE = mean(EVENT)


def member(*indices):
    return random_variable("L", ops.ANY, *indices)


@pytest.mark.parametrize(
    "term",
    [
        mean(EVENT * Y) * (CHANCE + -1),
        mean(EVENT * Y) * CHANCE**-2,
        mean(EVENT * Y) / exp(EVENT),
        mean(X * Y) / mean(X),
        mean(OTHER * Y) / CHANCE,
        mean(EVENT + Y) / CHANCE,
        mean(mul(EVENT, X, Y)) / CHANCE,
        mean(summation(i, Y, 0, EVENT)) / CHANCE,
        mean(summation(i, i * Y, 1, EVENT)) / CHANCE,
        mean(bind(PROD, i, Y, 1, EVENT)) / CHANCE,
    ],
)
def test_it_is_no_mean_on_an_event(term):
    assert mean_on_event(term) is None


@pytest.mark.parametrize("body", [Term(ops.ADD, (MINUS_ONE, i)), mul(-1, i, x), 2 * i])
def test_it_is_no_minimum(body):
    assert not is_flipped(greatest(i, body, 1, n))


@pytest.mark.parametrize(
    "body",
    [
        disjunction(between(ONE, i, n), i > 0),
        implies(conjunction(relation(1, "<=", i), m <= n), i > 0),
        implies(between(ONE, m, n), i > 0),
    ],
)
def test_it_is_no_range(body):
    assert range_of(forall(i, body)) is None


@pytest.mark.parametrize(
    "term",
    [
        bind(ops.AT, i, member(1), N),
        bind(ops.AT, i, bind(ops.AT, m, member(i), N), N),
        bind(ops.AT, i, member(i, mean(i * X)), N),
        bind(ops.AT, x, member(x), X),
    ],
)
def test_it_is_no_member_at_a_random_index(term):
    assert chosen_member(term) is None
