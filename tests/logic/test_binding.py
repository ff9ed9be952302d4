import pytest

from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import (
    at_random,
    bind,
    body_at,
    forall,
    fresh,
    is_borel,
    opened,
    substitute,
)
from pacproof.logic.signature import IllSorted
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.functions.symbols import applied, function_of, supremum
from pacproof.theories.gaussian.symbols import NORMAL
from pacproof.theories.probability.symbols import mean, probability
from pacproof.theories.sums.symbols import summation
from tests.judging import S, read
from tests.oracle import Oracle

x, y = t.variable("x"), t.variable("y")
i, j, n = (t.variable(name, "int") for name in "ijn")
Z = t.random_variable("Z", NORMAL, 0, 1)
M = t.random_variable("M", BINOMIAL, n, x)


def test_the_name_of_an_index_does_not_matter():
    assert summation(i, i * n, 1, n) is summation(j, j * n, 1, n)


def test_substitution_is_simultaneous():
    assert substitute(x - 2 * y, {x: y, y: x}) is y - 2 * x


def test_substitution_captures_nothing():
    assert substitute(summation(i, n * i, 1, 3), {n: i}) is summation(j, i * j, 1, 3)


def test_substitution_reaches_the_parameters_of_a_law():
    assert substitute(mean(M), {n: t.ONE}) is mean(t.random_variable("M", BINOMIAL, 1, x))


def test_opening_a_nested_sum_leaves_the_inner_index_bound():
    nested = summation(i, summation(j, i * j, 1, i), 1, n)
    assert body_at(nested, 3) is summation(j, 3 * j, 1, 3)


def test_an_opened_index_is_new():
    taken = fresh("int", stem="i")
    index, body = opened(summation(i, i + taken, 1, n))
    assert index is not taken
    assert body is index + taken


def test_a_sum_opens_only_at_an_integer():
    with pytest.raises(ValueError, match="integer"):
        body_at(summation(i, i, 1, n), x)


def test_a_random_value_is_not_substituted_under_an_average():
    tail = probability(t.relation(Z, ">", i))
    with pytest.raises(ValueError, match="random"):
        substitute(tail, {i: M})
    assert at_random(tail, i, M).random
    assert at_random(i + 1, i, M) is M + 1


@pytest.mark.parametrize(
    ("function", "args"),
    [
        (summation, (x, x, 0, 1)),
        (integral, (i, i, 0, 1)),
        (forall, (read("c"), x > 0)),
        (body_at, (forall(x, x > 0), x > 0)),
        (body_at, (forall(x, x > 0), summation(i, i, 0, 1).args[0])),
        (at_random, (S, read("p"), read("T"))),
    ],
)
def test_a_binder_takes_a_variable_of_its_sort_and_opens_at_a_number(function, args):
    with pytest.raises(ValueError, match=r"cannot take|variable|binder|random"):
        function(*args)


def test_opening_at_a_random_value_leaves_inner_indices_alone():
    inner = summation(i, i * n, 0, 3)
    found = body_at(summation(n, inner, 0, 9), read("C"))
    assert Oracle().value(mean(found)) == 2


def test_a_function_of_two_arguments_is_expanded_under_a_binder():
    s = t.variable("s", "real->real->real")
    difference = function_of([x, y], x - y)
    total = summation(i, applied(s, i, y), 1, n)
    assert substitute(total, {s: difference}) is summation(i, i - y, 1, n)


@pytest.mark.parametrize(
    "body",
    [
        mean(x * Z),
        t.indicator(t.converges(summation(i, x**i, 0, t.INF))),
        at_random(summation(i, i * y, 0, n), y, x),
    ],
)
def test_a_random_argument_does_not_enter_what_a_function_encloses(body):
    with pytest.raises(IllSorted, match="random argument"):
        applied(function_of([x], body), Z)


def test_a_real_supremum_is_not_taken_at_a_random_argument():
    wild = supremum(y, read("s(x, y)"))
    with pytest.raises(ValueError, match="Sup"):
        at_random(wild, x, Z)
    assert not is_borel(bind(ops.AT, x, wild, y), y)


def test_an_inner_binder_is_not_opened_before_the_outer():
    with pytest.raises(ValueError, match="whole binder"):
        body_at(summation(i, summation(j, i * j, 1, 2), 1, n).args[0], 1)


def test_a_value_keeps_its_own_indices_under_a_binder():
    value = summation(i, i, 1, n)
    assert body_at(forall(x, forall(y, x > y)), value) is forall(y, value > y)


def test_variables_and_random_variables_are_substituted_together():
    assert substitute(x + 2 * Z, {x: y, Z: M}) is y + 2 * M


def test_one_random_argument_among_fixed_ones_does_not_enter_a_mean():
    with pytest.raises(IllSorted, match="random argument"):
        applied(function_of([x, y], mean(x * y * Z)), 1, Z)


def test_a_claim_about_all_reals_need_not_be_borel():
    assert not is_borel(t.indicator(forall(y, read("s(x, y)") > 0)), x)
