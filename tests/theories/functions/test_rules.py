from fractions import Fraction
from random import Random

import pytest

from pacproof.kernel import Refused
from pacproof.kernel.oracles.point import Point
from pacproof.logic import term as t
from pacproof.logic.binding import bind, forall, fresh, is_borel
from pacproof.logic.domain import domain
from pacproof.logic.signature import IllSorted
from pacproof.logic.term import variable
from pacproof.theories.functions.rules import fold, least_upper_bound, upper_bound
from pacproof.theories.functions.symbols import (
    PROD,
    SUP,
    function_of,
    greatest,
    infimum,
    least,
    product,
    supremum,
)
from tests.judging import (
    WITH_SEQUENCES,
    X,
    assert_sound,
    draw,
    m,
    n,
    random_number,
    read,
    variables,
    x,
    y,
)
from tests.oracle import Oracle


@pytest.mark.parametrize("make", [product, greatest])
def test_a_fold_holds_on_empty_short_and_long_ranges(make):
    rng, index = Random(0), fresh("int")
    for _ in range(25):
        body = random_number(rng, [index, index, x, n, X], 2, WITH_SEQUENCES)
        assert_sound(fold(make(index, body, m, n)), points=8)


@pytest.mark.parametrize(
    ("total", "values"),
    [
        ("Prod(i + 1, (i, 1, n))", [1, 1, 2, 6, 24]),
        ("Max(i*(4 - i), (i, -1, n))", [-5, 0, 3, 4, 4]),
    ],
)
def test_the_oracle_folds_as_one_does_on_paper(total, values):
    assert [Oracle({n: k}).value(read(total)) for k in range(-1, 4)] == values


def test_nothing_is_said_of_a_maximum_over_no_index():
    cases = t.conjuncts(fold(read("Max(i, (i, 1, n))")).claim)
    assert not any(Oracle({n: 0}).value(case.args[0]) for case in cases)


@pytest.mark.parametrize(
    "total",
    [
        read("Sum(i, (i, 1, n))"),
        read("Min(i, (i, 1, n))"),
        read("Prod(i, (i, 1, x))"),
        read("Max(i, (i, 1/2, n))"),
        product(fresh("int"), x, 1, read("S")),
        read("Sum(Prod(i, (j, 1, 2)), (i, 1, n))").args[0],
    ],
)
def test_only_a_whole_product_or_maximum_between_fixed_integers_is_folded(total):
    with pytest.raises(Refused):
        fold(total)


SUPREMA = [
    "Sup(z*x - z^2, z)",
    "Sup(z*x, z, z < y)",
    "Sup(1/z, z, z > x)",
    "Sup(-abs(k - x), k: int)",
    "Sup(z, z, x <= z <= y)",
    "Sup(Ind(z == x) - y, z, z != y)",
    "Sup(x*z[1] - z[1]^2, z: Vector(1))",
]


@pytest.mark.parametrize("text", SUPREMA)
def test_a_supremum_is_the_least_upper_bound(text):
    rng, total = Random(0), read(text)
    points = [draw(rng, [x, y]) for _ in range(6)]
    assert_sound(upper_bound(total), points, thorough=True)
    assert_sound(least_upper_bound(total, y + 3), points, thorough=True)


@pytest.mark.parametrize("total", ["Sup(z, z)", "Sup(z, z, z < z)", "Sup(k, k: int, k > 0)"])
def test_a_supremum_that_does_not_exist_bounds_nothing(total):
    oracle, total = Oracle(total=True, thorough=True, digits=60), read(total)
    for fact in (upper_bound(total), least_upper_bound(total, t.num(-1))):
        assert not any(map(oracle.value, fact.claim.args))
    assert not oracle.value(domain(total))


def test_a_bound_that_has_the_name_of_the_index_is_not_captured():
    total, namesake = read("Sup(z, z, z < 1)"), fresh("real")
    assert_sound(least_upper_bound(total, namesake), [{namesake: k} for k in (0, 1)])


def test_a_supremum_of_an_arbitrary_function_need_not_be_attained():
    h = {variables["h"]: function_of([x], x**2 / (1 + x**2))}
    assert_sound(upper_bound(read("Sup(h(z), z)")), [h], thorough=True)
    assert Oracle(h, digits=60).value(read("Sup(h(z), z)")) == Fraction(1)


@pytest.mark.parametrize(
    "total",
    [
        read("Max(i, (i, 1, n))"),
        read("Inf(z^2, z)"),
        read("Sum(Sup(-z^2*i, z), (i, 1, n))").args[0],
    ],
)
def test_only_a_whole_supremum_has_bounds(total):
    with pytest.raises(Refused):
        upper_bound(total)
    with pytest.raises(Refused):
        least_upper_bound(total, x)


@pytest.mark.parametrize("bound", [X, t.INF, read("u"), read("Sum(i, (i, 1, n))").args[0]])
def test_a_bound_is_a_fixed_number(bound):
    with pytest.raises(Refused):
        least_upper_bound(read("Sup(-z^2, z)"), bound)


def test_a_supremum_bounds_only_what_meets_its_condition():
    total = supremum(x, x, x < y)
    assert forall(x, t.implies(x < y, x <= total)) in t.conjuncts(upper_bound(total).claim.args[1])


@pytest.mark.parametrize(
    "make",
    [
        lambda: bind(PROD, x, x, 0, 1),
        lambda: greatest(n, n, 0, t.INF),
        lambda: greatest(n, n, t.NEG_INF, 0),
        lambda: supremum(x, x * X),
        lambda: supremum(x, x > 0),
        lambda: supremum(x, x, x),
        lambda: bind(SUP, x, x),
    ],
)
def test_a_fold_has_a_finite_range_and_a_supremum_is_of_fixed_numbers(make):
    with pytest.raises(IllSorted):
        make()


def test_an_infimum_negates_the_supremum_of_the_negated():
    assert infimum(x, x**2) is -supremum(x, -(x**2))


def test_a_minimum_negates_the_maximum_of_the_negated():
    assert Point({}).number(least(n, n**2, 2, 3)) == 4


def test_both_limits_of_a_fold_must_be_integers():
    assert {t.isint(x), t.isint(y)} <= {*t.conjuncts(domain(greatest(n, n, x, y)))}


def test_a_supremum_over_the_reals_need_not_be_borel():
    assert not is_borel(supremum(y, read("s(x, y)")), x)


def test_a_product_binds_its_index():
    assert not bind(PROD, m, m + variable("unheard of"), 1, n).loose


def test_a_maximum_of_reals_is_no_integer():
    assert greatest(m, m * variable("never seen"), 1, n).sort == "real"
