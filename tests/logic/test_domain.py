import pytest
from flint import fmpq

from pacproof.logic import term as t
from pacproof.logic.binding import at_random, forall
from pacproof.logic.domain import between, domain, span
from pacproof.syntax.printers.quoting import describe
from pacproof.theories.probability.symbols import mean
from tests.judging import X, a, i, n, read, x
from tests.oracle import Oracle


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("x^2/3 + exp(x) + 2^x + 0^0", "true"),
        ("x/x", "x != 0"),
        ("1/0", "0 != 0"),
        ("log(x)^0", "x > 0"),
        ("sqrt(x)", "x >= 0"),
        ("x^(-1/2)", "x > 0"),
        ("x^n", "x != 0 or n >= 0"),
        ("x^y", "x > 0 or x == 0 and y >= 0 or x < 0 and y is an integer"),
        ("factorial(n)", "n >= 0"),
        ("binomial(n, x)", "n >= 0 and x is an integer"),
        ("x > 0 and log(x) > 0", "x > 0 implies x > 0"),
        ("x == 0 or 1/x > 0", "x != 0 implies x != 0"),
        ("1/x > 0 or x == 0", "x != 0"),
        ("x > 1 implies sqrt(x) > 1", "x > 1 implies x >= 0"),
        ("Sum(i, (i, 1, x))", "x is an integer"),
        ("Sum(1/i, (i, -1, n))", "for every integer i, -1 <= i and i <= n implies i != 0"),
        ("Integral(t, (t, 0, x))", "Integral(t, (t, 0, x)) converges absolutely"),
        ("P(M > 1)", "n >= 0 and p >= 0 and p <= 1"),
        ("P(Z > 1 | A)", "P(A) != 0"),
        ("P(1/X > 1)", "X != 0 almost surely"),
        ("Mean(X)", "Mean(X) converges absolutely"),
    ],
)
def test_where_a_formula_has_a_value(scope, text, condition):
    assert describe(domain(scope.term(text))) == condition


@pytest.mark.parametrize(
    "text", ["x^a", "x^n", "x^(1/2)", "x^(-1/2)", "x^-1", "x^0", "0^a", "(-1)^a", "log(x)"]
)
def test_the_domain_of_a_power_is_exact_at_its_edges(text):
    term, edges = read(text), [fmpq(k, 2) for k in range(-2, 3)]
    for values in ({x: base, a: k, n: 2 * k} for base in edges for k in edges):
        defined = Oracle(values).status(term > 0) is not None
        assert Oracle(values, total=True).value(domain(term)) is defined, values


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


@pytest.mark.parametrize("text", ["Sum(1, (k, 1/2, 1))", "Integral(1, (u, 1/0, 1))"])
def test_a_total_needs_its_lower_limit(text):
    assert not Oracle(total=True).value(domain(read(text)))


@pytest.mark.parametrize("limits", [(t.INF, a), (a, t.NEG_INF)])
def test_nothing_lies_between_reversed_infinite_limits(limits):
    assert between(limits[0], x, limits[1]) is t.FALSE


def test_a_normal_law_needs_a_positive_deviation(scope):
    assert describe(domain(scope.declare("Y", "Normal(0, s)"))) == "s > 0"


def test_a_function_must_be_defined_at_its_random_argument(scope):
    scope.define("g(k)", "P(Z > 1/k)")
    assert describe(domain(scope.number("g(X)"))) == "X != 0"


@pytest.mark.parametrize(("value", "defined"), [(1 / a + 1, False), (a, False), (a + 1, True)])
def test_a_function_at_a_fixed_value_needs_both_to_be_defined(value, defined):
    term = at_random(mean(X / x), x, value)
    assert Oracle({a: 0}, [(1, {X: 1})], total=True).value(domain(term)) is defined


def test_a_random_argument_must_be_defined_itself():
    assert t.ne(X, 0) in t.conjuncts(domain(at_random(mean(X * x), x, 1 / X)))


@pytest.mark.parametrize(
    "body",
    [
        t.disjunction(between(t.ZERO, i, n), i > 0),
        t.implies(t.conjunction(t.relation(0, "<=", a), i <= n), i > 0),
        t.implies(t.conjunction(t.relation(0, "<=", i), a <= n), i > 0),
        t.implies(between(t.ZERO, a, n), i > 0),
        t.implies(between(t.ZERO, i, 2 * i), i > 0),
    ],
)
def test_a_general_claim_has_a_span_only_if_a_condition_bounds_its_index_on_both_sides(body):
    assert span(forall(i, body)) is None
