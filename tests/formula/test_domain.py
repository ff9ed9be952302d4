import pytest

from pacproof.logic.domain import domain
from pacproof.syntax.printers.quoting import describe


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


def test_a_normal_law_needs_a_positive_deviation(scope):
    assert describe(domain(scope.declare("Y", "Normal(0, s)"))) == "s > 0"


def test_a_function_must_be_defined_at_its_random_argument(scope):
    scope.define("g(k)", "P(Z > 1/k)")
    assert describe(domain(scope.number("g(X)"))) == "X != 0"
