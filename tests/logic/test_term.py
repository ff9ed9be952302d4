import pickle
from itertools import product
from operator import eq, ge, gt, le, lt, ne

import pytest
from flint import fmpq

from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.probability.symbols import SURELY, surely

x, n = t.variable("x"), t.variable("n", "int")


def test_equal_terms_are_one_object_even_after_pickling():
    term = exp(x / 3) + n
    assert pickle.loads(pickle.dumps(term)) is term is exp(x / 3) + n
    assert t.variable("n") is not n


def test_a_term_is_immutable():
    with pytest.raises(AttributeError):
        x.value = ("y", "real")


def test_python_cannot_decide_a_comparison():
    with pytest.raises(TypeError, match="no truth value"):
        bool(x > 0)


@pytest.mark.parametrize("inexact", [0.5, True, "1"])
def test_only_exact_numbers_enter(inexact):
    with pytest.raises(TypeError, match="exact"):
        t.add(x, inexact)


def test_numbers_fold_but_division_by_zero_stays():
    assert t.num(1) / 3 + t.num(1, 6) is t.HALF
    assert ops.POW in (t.ZERO / 0).ops


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("n^2 - 3*n + floor(x) + M", True),
        ("Sum(i*n, (i, 1, n))", True),
        ("n/2", False),
        ("n^-1", False),
        ("2^n", False),
        ("min(n, x)", False),
        ("Mean(M)", False),
        ("Z", False),
    ],
)
def test_an_integer_is_known_by_its_form(scope, text, expected):
    assert t.is_integer(scope.number(text)) == expected


def test_an_average_is_not_random_but_depends_on_the_parameters(scope):
    tail = scope.number("P(M >= 1)")
    assert not tail.random
    assert tail.free == set(scope.variables)
    assert surely(tail > 0) is (tail > 0)
    assert surely(scope.claim("M >= 1")).op is SURELY


def test_a_conjunction_keeps_the_order_of_its_guards():
    a, b, c = x > 0, x > 1, x > 2
    assert t.conjunction(c, t.TRUE, t.conjunction(a, c, b)).args == (c, a, b)


def test_negation_swaps_true_and_false():
    assert (t.negation(t.TRUE), t.negation(t.FALSE)) == (t.FALSE, t.TRUE)


def test_a_rational_may_be_divided_as_it_becomes_a_numeral():
    assert [t.num(fmpq(k, 2), k) for k in (1, 2, 3)] == [t.HALF] * 3


def test_the_tables_of_relations_agree_with_the_order_of_integers():
    holds = {"<": lt, "<=": le, "==": eq, "!=": ne, ">=": ge, ">": gt}
    for (symbol, compare), sign in product(holds.items(), (-1, 0, 1)):
        assert (sign in t.SIGNS[symbol]) is compare(sign, 0)
        assert holds[t.NEGATED[symbol]](sign, 0) is not compare(sign, 0)
        assert holds[t.MIRRORED[symbol]](0, sign) is compare(sign, 0)
    assert holds.keys() - t.ORDERINGS == {"!="}


def test_the_named_numerals_have_their_values():
    values = [term.value for term in (t.MINUS_ONE, t.ZERO, t.HALF, t.ONE)]
    assert values == [-1, 0, fmpq(1, 2), 1]
    assert t.NEG_INF is -t.INF


def test_a_term_knows_every_op_in_it():
    assert exp(exp(t.variable("unheard of") * 3)).ops == {exp, ops.MUL, ops.VAR, ops.NUM}
