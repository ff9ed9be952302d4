from random import Random

import pytest

from pacproof.kernel import Refused
from pacproof.kernel.oracles.interval import Undefined
from pacproof.kernel.oracles.point import Point
from pacproof.logic import term as t
from pacproof.logic.binding import fresh
from pacproof.logic.domain import domain
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.probability.symbols import mean
from pacproof.theories.vectors.rules import (
    bilinear,
    coordinates,
    euclidean,
    exchange,
    orthonormal,
    summed_dot,
)
from pacproof.theories.vectors.symbols import (
    NULL,
    TWO,
    compared_vectors,
    dot,
    lies_in,
    listed,
    minus,
    norm,
    plus,
    same,
    scaled,
    sized,
    unit,
    vector_sum,
)
from tests.judging import (
    WITH_SEQUENCES,
    S,
    X,
    assert_sound,
    draw,
    excludes,
    m,
    n,
    p,
    random_number,
    random_vector,
    read,
    variables,
    x,
)
from tests.oracle import Oracle

d, u, v, w = map(read, "duvw")
LOOSE = read("Sum(G(i), (i, 1, n))").args[0]


def pairs(count=30, leaves=(x, n, X)):
    rng = Random(0)
    return [[random_vector(rng, leaves, rng.randrange(3)) for _ in range(2)] for _ in range(count)]


@pytest.mark.parametrize(
    "claim",
    [
        "dot([1, 2, 3], [4, -5, 6]) == 12",
        "norm([3, -4]) == 5 and norm([3, -4], 1) == 7 and norm([3, -4], oo) == 4",
        "norm([1, -4], 1/2) == 9",
        "Sum([i, 1], (i, 1, 3)) == [6, 3] and Sum([i, 1], (i, 1, 0)) == 0",
        "([1, 2] - 3*[1, 5]/2)[2] == -11/2",
    ],
)
def test_the_oracle_measures_as_one_does_on_paper(claim):
    assert Oracle().status(read(claim)) is True


def test_the_inner_product_is_bilinear():
    for first, second in [*pairs(), (u, w), (variables["u"], v)]:
        assert_sound(bilinear(first, second), points=6)


def test_the_inner_product_passes_a_sum():
    rng, index = Random(0), fresh("int", stem="i")
    for _ in range(20):
        body, other = (random_vector(rng, [index, x], 1) for _ in range(2))
        assert_sound(summed_dot(vector_sum(index, body, m, n), other), points=6)


def test_the_norm_is_the_root_of_the_inner_product():
    for vector, _ in [*pairs(), (w, w), (NULL, NULL)]:
        assert_sound(euclidean(vector), points=6)


@pytest.mark.parametrize("wrong", [x, t.TRUE, variables["G"], LOOSE])
def test_a_rule_of_vectors_takes_only_whole_vectors(wrong):
    total = read("Sum(G(i), (i, 1, n))")
    for misuse in (
        lambda: bilinear(wrong, u),
        lambda: bilinear(u, wrong),
        lambda: summed_dot(wrong, u),
        lambda: summed_dot(total, wrong),
        lambda: euclidean(wrong),
        lambda: exchange(x, wrong, u),
        lambda: exchange(x, u, wrong),
    ):
        with pytest.raises(Refused):
            misuse()


@pytest.mark.parametrize("total", [u, read("Sum(u, (i, 1, x))"), vector_sum(m, u, 1, S)])
def test_only_a_sum_between_fixed_integers_is_passed(total):
    with pytest.raises(Refused):
        summed_dot(total, v)


def test_equal_vectors_are_exchanged():
    rng = Random(0)
    for _ in range(40):
        term = random_number(rng, [x, n, read("F(u)"), read("dot(u, v)")], 3, WITH_SEQUENCES)
        fact = exchange(term, u, v)
        values = draw(rng, fact.claim.free) | {d: 2}
        # They are equal in their dimension, and differ beyond it.
        equal = values | {variables["u"]: (1, 2, 3), variables["v"]: (1, 2, 4)}
        assert_sound(fact, [values, equal])


def test_vectors_that_only_have_one_length_are_not_exchanged():
    values = {d: 2, variables["u"]: (1, 0), variables["v"]: (0, 1)}
    assert excludes(exchange(read("u[1]"), u, v), values)


def test_vectors_that_are_equal_at_one_outcome_are_not_exchanged_inside_a_mean():
    for old, new in [(read("X*u"), u), (u, read("X*u"))]:
        with pytest.raises(Refused, match="outcome"):
            exchange(read("Mean(norm(X*u) + norm(u))"), old, new)


@pytest.mark.parametrize("term", [u, x > 0, dot(LOOSE, u)])
def test_an_exchange_is_in_a_whole_number(term):
    with pytest.raises(Refused):
        exchange(term, u, v)


def test_an_inner_product_or_a_norm_is_made_of_coordinates():
    rng = Random(1)
    for first, second in pairs(12):
        for term in (dot(first, second), *(norm(first, k) for k in (1, 2, t.HALF, t.INF, p))):
            fact = coordinates(term, d)
            points = [draw(rng, fact.claim.free) for _ in range(3)]
            assert_sound(fact, [*points, points[0] | {d: 3, p: 3}])


def test_a_dimension_below_one_has_no_coordinates():
    assert excludes(coordinates(norm(u), d), {d: 0, variables["u"]: (1,)})


@pytest.mark.parametrize(
    ("term", "size"),
    [
        (norm(u), n),
        (norm(u), t.ONE),
        (norm(w), d),
        (norm(variables["u"]), d),
        (dot(u, w), d),
        (norm(listed([x, x])), t.ONE),
        (norm(vector_sum(n, unit(n, n), 1, 3)), n),
        (norm(NULL), x),
        (norm(sized(u, S)), S),
        (norm(LOOSE), d),
        (read("F(u)"), d),
    ],
)
def test_coordinates_are_taken_only_in_a_dimension_that_holds_the_vectors(term, size):
    with pytest.raises(Refused):
        coordinates(term, size)


def test_unit_vectors_are_orthonormal_within_their_dimension():
    fact = orthonormal(m, n, d)
    assert_sound(fact, points=150)
    assert excludes(fact, {m: 3, n: 3, d: 2})
    assert excludes(fact, {m: 0, n: 0, d: 2})


@pytest.mark.parametrize("places", [(x, n, d), (n, t.HALF, d), (n, n, x), (n, u, d)])
def test_a_place_is_an_integer(places):
    with pytest.raises(Refused):
        orthonormal(*places)


def test_a_norm_needs_a_positive_order_and_a_place_is_an_integer():
    assert domain(norm(NULL, x)) is (x > 0)
    assert t.isint(x) in t.conjuncts(domain(unit(x, 3)))
    with pytest.raises(Undefined):
        Point({}).number(norm(unit(1, 1), -t.HALF))


def test_a_mean_or_a_sum_lies_only_in_the_dimension_of_its_terms():
    assert not lies_in(mean(scaled(X, u)), n)
    growing = vector_sum(m, sized(variables["w"], m), 1, n)
    assert not lies_in(growing, growing.args[0].args[1])


def test_only_a_squared_distance_of_0_is_an_equation_of_vectors():
    def square(vector):
        return dot(vector, vector)

    assert compared_vectors(same(u, v)) == (u, v)
    claims = [square(minus(u, v)) > 0, t.eq(square(minus(u, v)), 1)]
    claims += [t.eq(dot(minus(u, v), minus(v, u)), 0)]
    others = plus(u, scaled(-1, v), u), plus(u, scaled(2, v)), plus(u, unit(-1, d))
    claims += [t.eq(square(vector), 0) for vector in others]
    assert not any(map(compared_vectors, claims))


def test_the_norm_is_euclidean_unless_it_says_otherwise():
    assert Point({}).number(norm(listed([t.num(3), t.num(4)]))) == 5
    assert norm(u) is norm(u, TWO)


def test_a_conditional_mean_does_not_take_the_dimension_of_its_condition():
    assert not lies_in(conditional(scaled(X, w), scaled(X, u)), d)
