import pytest
import sympy as sp

from pacproof.logic.domain import domain
from pacproof.syntax.bridges.sympy_bridge import term_to_sympy
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.formula import Formula
from pacproof.theories.probability.symbols import surely

x, y, i = sp.symbols("x y i", real=True)


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (x / 3 + 1 <= sp.sqrt(y), "x/3 + 1 <= sqrt(y)"),
        (sp.Eq(sp.cosh(x), sp.E), "cosh(x) == E"),
        (sp.Mul(x, 1 / x, evaluate=False), "x/x"),
        (sp.ceiling(x), "ceil(x)"),
        (sp.Sum(x * i, (i, 1, sp.oo)), "Sum(i*x, (i, 1, oo))"),
        (sp.Integral(x * y, (x, 0, y), (y, 0, x)), "Integral(Integral(u*t, (u, 0, t)), (t, 0, x))"),
        (sp.And(sp.log(y) > 1, x * y > x), "x*y > x and log(y) > 1"),
        (sp.Function("f")(sp.Symbol("ε")), "f(epsilon)"),
        (sp.Piecewise((1, x > 0), (0, True)), "Ind(x > 0)"),
    ],
)
def test_an_expression_is_read_as_it_stands(expression, text):
    assert str(Formula(expression)) == text


@pytest.mark.parametrize(
    ("assumptions", "hypotheses", "kinds"),
    [
        ({}, [], {}),
        ({"complex": True}, [], {}),
        ({"positive": True}, ["n > 0"], {}),
        ({"nonzero": True}, ["n != 0"], {}),
        ({"negative": False}, ["n >= 0"], {}),
        ({"integer": True, "nonnegative": True}, ["n >= 0"], {"n": "int"}),
        ({"even": True}, ["2*floor(n/2) == n"], {"n": "int"}),
    ],
)
def test_an_assumption_becomes_a_hypothesis(assumptions, hypotheses, kinds):
    formula = Formula(sp.Symbol("n", **assumptions) + x > 5)
    assert (list(map(str, formula.hypotheses)), formula.kinds) == (hypotheses, kinds)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        (x < 0.5, "float"),
        (x**2 >= 0, "evaluated to True"),
        (x + sp.Symbol("x"), "two different symbols"),
        (sp.Symbol("E") + 1, "another meaning"),
        (sp.Symbol("a + b"), "letters, digits"),
        (sp.Function("exp")(x), "another meaning"),
        (sp.Function("f", positive=True)(x), "assumptions"),
        (sp.Symbol("q", prime=True), "assumptions"),
        (sp.Symbol("q", irrational=True), "assumptions"),
        (sp.Symbol("q", imaginary=True), "assumptions"),
        (sp.sqrt(-2), "no counterpart"),
        (sp.zeta(x), "no counterpart"),
        (sp.Integral(x, x), "limits"),
    ],
)
def test_what_would_be_misread_is_refused(expression, cause):
    with pytest.raises(FormulaError, match=cause):
        Formula(expression)


@pytest.mark.parametrize(
    "text", ["x/x == 1", "log(1 + 1/10^10) <= 0", "exp(log(x)) == x", "10^(10^(10^10)) > 0"]
)
def test_sympy_decides_nothing_on_the_way_out(text):
    assert isinstance(Formula(text).to_sympy(), sp.Rel)


def test_the_way_out_keeps_values():
    assert Formula("2*x + 1 <= y").to_sympy() == (2 * x + 1 <= y)
    assert Formula("Phi(0) + min(1, 2) + binomial(4, 2)").to_sympy().doit() == sp.Rational(15, 2)
    assert Formula("Integral(t, (t, 2, 0))").to_sympy().doit() == -2


def test_a_reversed_sum_is_empty_in_sympy_too(scope):
    total = term_to_sympy(scope.term("Sum(i, (i, 5, n))"))
    assert [total.subs(sp.Symbol("n", integer=True), n).doit() for n in (1, 6)] == [0, 11]


def test_probability_stays_opaque_and_keeps_its_parameters(scope):
    scope.define("g(k)", "P(B(k) > k/2 and A)")
    scope.define("rare(k)", "g(k) < 1/2")
    scope.unspecified("c")
    claim = surely(scope.claim("rare(M) implies c < Mean(g(M)) + Sum(1/i, (i, 1, n)) + x^y"))
    for term in (claim, domain(claim)):
        assert {symbol.name for symbol in term_to_sympy(term).free_symbols} >= {"n", "p", "x"}
