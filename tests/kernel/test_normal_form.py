from random import Random

import pytest

from pacproof.kernel.normal_form import atoms_of, expansion, normal
from pacproof.logic import term as t
from pacproof.theories.probability.symbols import mean
from pacproof.theories.sums.symbols import summation
from tests.judging import X, draw, i, n, random_number, read, sample_space, x, y
from tests.oracle import Oracle

SHAPES = {
    "plain": ([x, y, n], lambda body: body),
    "in a sum": ([x, i], lambda body: summation(i, body, -1, 2)),
    "in a mean": ([x, X], mean),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_normal_form_has_the_same_value_where_its_denominators_are_not_zero(shape):
    rng, (leaves, wrap) = Random(shape), SHAPES[shape]
    for _ in range(150):
        u, v = (random_number(rng, leaves, 2) for _ in range(2))
        term = wrap(rng.choice([u * v / v, u / (1 / v), u - v, (u * v) ** t.num(3, 2)]))
        form = normal(term)
        nonzero = t.conjunction(*(t.ne(factor, 0) for factor in form.nonzero))
        assert not nonzero.loose
        assert not nonzero.random
        for _ in range(4):
            oracle = Oracle(draw(rng, term.free), sample_space(rng), total=True, digits=200)
            assert oracle.value(t.implies(nonzero, t.eq(term, form.term))), term


@pytest.mark.parametrize("text", ["x/x", "0/x", "(1/x)^0", "1/(1/x)", "exp(x/x)", "1^(1/x)"])
def test_a_cancelled_denominator_is_remembered(text):
    assert normal(read(text)).nonzero == {x}


def test_a_polynomial_keeps_the_atoms_that_it_was_first_read_in():
    [(factor, _)] = normal(y**33 + 2).factors
    atoms = atoms_of(factor)
    normal(y**32 * y + 2)
    assert {atom for monomial in expansion(factor) for atom, _ in monomial} == atoms


def test_no_condition_on_an_index_leaves_its_sum_among_others_that_may():
    assert normal(summation(i, i * x / (i * x), 0, 1)).nonzero <= {x}
