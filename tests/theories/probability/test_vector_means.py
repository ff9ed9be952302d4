import pytest

from pacproof.kernel import Refused
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import bind
from pacproof.logic.domain import domain
from pacproof.logic.term import ONE, conjuncts, ne
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.probability.rules import vector_mean
from pacproof.theories.probability.symbols import mean, surely
from pacproof.theories.vectors.rules import coordinates
from pacproof.theories.vectors.symbols import listed, norm, plus, scaled, sized
from tests.theories.random_terms import N, V, W, X, assert_true, conditions_of, i, u

UNSIZED = t.random_variable("V", ops.ANY_VECTOR)


def test_the_inner_product_with_a_fixed_vector_passes_through_a_mean():
    assert_true(lambda terms: vector_mean(terms.vector(2), terms.but(random=False).vector()))


def test_a_vector_has_a_mean_if_its_norm_has():
    exists = t.converges(mean(norm(V)))
    assert conditions_of(vector_mean(V, u)) == {exists}
    assert exists in t.conjuncts(domain(mean(V)))


@pytest.mark.parametrize(
    ("vector", "other"),
    [
        (V, W),
        (V, t.ONE),
        (X, u),
        (UNSIZED, u),
        (plus(V, UNSIZED), u),
        (sized(UNSIZED, N), u),
        (bind(ops.AT, i, sized(UNSIZED, i), N), u),
    ],
    ids=["random", "number", "not a vector", "no size", "half a size", "random size", "index"],
)
def test_a_random_partner_or_no_fixed_dimension_is_refused(vector, other):
    with pytest.raises(Refused):
        vector_mean(vector, other)


@pytest.mark.parametrize("average", [mean, lambda v: conditional(v, X)], ids=["mean", "given"])
def test_a_mean_does_not_lie_in_a_dimension_that_is_random(average):
    vector = average(sized(UNSIZED, N))
    assert sized(vector, N) is not vector
    with pytest.raises(Refused):
        coordinates(norm(vector), N)


def test_a_vector_must_be_defined_to_have_a_mean():
    assert surely(ne(X, 0)) in conjuncts(domain(mean(scaled(1 / X, listed([ONE])))))
