import pytest
from flint import fmpq

from pacproof.logic import term as t
from pacproof.logic.binding import at_random, body_at, forall
from pacproof.logic.domain import between, domain
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.probability.symbols import mean
from pacproof.theories.sums.symbols import summation
from tests.kernel.judging import S, X, a, i, n, read, x
from tests.oracle import Oracle


@pytest.mark.parametrize(
    ("text", "defined"),
    [
        ("Integral(sqrt(u), (u, -1, 1))", False),
        ("Integral(sqrt(u), (u, 1, -1))", False),
        ("Integral(log(u), (u, 1, 0))", True),
        ("Integral(log(-u), (u, -1, 0))", True),
        ("Sum(1/k, (k, 1, oo))", False),
        ("Sum(1/k, (k, -oo, -1))", False),
        ("Sum(1/k, (k, 0, 1))", False),
        ("Sum(1/k, (k, -1, 0))", False),
    ],
)
def test_a_total_needs_its_body_over_its_range_and_convergence(text, defined):
    assert Oracle(total=True).value(domain(read(text))) is defined


@pytest.mark.parametrize(("value", "defined"), [(1 / a + 1, False), (a, False), (a + 1, True)])
def test_a_function_at_a_fixed_value_needs_both_to_be_defined(value, defined):
    term = at_random(mean(X / x), x, value)
    assert Oracle({a: 0}, [(1, {X: 1})], total=True).value(domain(term)) is defined


@pytest.mark.parametrize(
    "text", ["x^a", "x^n", "x^(1/2)", "x^(-1/2)", "x^-1", "x^0", "0^a", "(-1)^a", "log(x)"]
)
def test_the_domain_of_a_power_is_exact_at_its_edges(text):
    term, edges = read(text), [fmpq(k, 2) for k in range(-2, 3)]
    for values in ({x: base, a: k, n: 2 * k} for base in edges for k in edges):
        defined = Oracle(values).status(term > 0) is not None
        assert Oracle(values, total=True).value(domain(term)) is defined, values


@pytest.mark.parametrize("limits", [(t.INF, a), (a, t.NEG_INF)])
def test_nothing_lies_between_reversed_infinite_limits(limits):
    assert between(limits[0], x, limits[1]) is t.FALSE


@pytest.mark.parametrize(
    ("function", "args"),
    [
        (summation, (x, x, 0, 1)),
        (integral, (i, i, 0, 1)),
        (forall, (read("c"), x > 0)),
        (body_at, (forall(x, x > 0), x > 0)),
        (body_at, (forall(x, x > 0), summation(i, i, 0, 1).args[0])),
        (at_random, (S, n, read("T"))),
    ],
)
def test_a_binder_takes_a_variable_of_its_sort_and_opens_at_a_number(function, args):
    with pytest.raises(ValueError, match=r"cannot take|variable|binder|random"):
        function(*args)


@pytest.mark.parametrize("text", ["Sum(1, (k, 1/2, 1))", "Integral(1, (u, 1/0, 1))"])
def test_a_total_needs_its_lower_limit(text):
    assert not Oracle(total=True).value(domain(read(text)))


def test_opening_at_a_random_value_leaves_inner_indices_alone():
    inner = summation(i, i * n, 0, 3)
    found = body_at(summation(n, inner, 0, 9), read("C"))
    assert Oracle().value(mean(found)) == 2
