import pytest
import z3

from pacproof.logic.term import eq
from pacproof.syntax.bridges.z3_bridge import term_to_z3
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.formula import Formula
from pacproof.syntax.scope import Scope

x, y, n = z3.Real("x"), z3.Real("y"), z3.Int("n")


def is_valid(claim):
    solver = z3.Solver()
    solver.add(z3.Not(claim))
    return {"unsat": True, "sat": False}[str(solver.check())]


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("(1/x)^2 >= 0", False),
        ("x == 0 or 1/x^2 > 0", True),
        ("x == 0 implies x^-2 == 0", False),
        ("n >= 2 implies 1/n == 0", False),
        ("n/2 + n/2 == n", True),
        ("sqrt(x) >= 0", False),
        ("x >= 4 implies sqrt(x) >= 2", True),
        ("not sqrt(4) == -2", True),
        ("8^(-2/3) == 1/4", True),
        ("floor(-1/2) == -1 and ceil(1/2) == 1", True),
        ("min(x, y) <= max(x, y) + abs(x) + Ind(x > 0)", True),
        ("Sum(i*x, (i, 1, 3)) + Sum(i, (i, 5, 1)) == 6*x", True),
        ("Sum(1/i, (i, -1, 1))^2 >= 0", False),
    ],
)
def test_z3_is_told_what_the_formula_means(scope, text, valid):
    assert is_valid(term_to_z3(scope.term(text))) == valid


@pytest.mark.parametrize(
    "text", ["exp(x) > 0", "2^n > 0", "P(A) >= 0", "pi > 3", "x^100000 >= 0", "sqrt(x)"]
)
def test_what_z3_cannot_say_is_refused(scope, text):
    with pytest.raises(FormulaError, match="z3 cannot express"):
        term_to_z3(scope.term(text))


def test_two_theorems_constants_stay_apart():
    first, second = Scope("first"), Scope("second")
    first.unspecified("c")
    second.unspecified("c")
    assert not is_valid(term_to_z3(eq(first.number("c"), second.number("c"))))


@pytest.mark.parametrize(
    ("expression", "text", "kinds"),
    [
        (z3.Implies(x > y, x - y >= x / 3), "x > y implies x - y >= x/3", {}),
        (z3.ToReal(n) / 2 != z3.Sqrt(x), "n/2 != sqrt(x)", {"n": "int"}),
        (z3.ToInt(x) * n, "floor(x)*n", {"n": "int"}),
        (x + z3.Q(1, 2**22) * y, "x + y/4194304", {}),
        (z3.If(x > y, x, y), "Ind(x > y)*x + Ind(x <= y)*y", {}),
        (z3.Distinct(x, y, x + y), "x != y and x != x + y and y != x + y", {}),
    ],
)
def test_an_expression_is_read_as_it_stands(expression, text, kinds):
    formula = Formula(expression)
    assert (str(formula), formula.kinds) == (text, kinds)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        (n / 2, "ToReal"),
        (n % 2, "ToReal"),
        (x == 1 / 3, "float"),
        (z3.BoolVal(True), "evaluated to True"),
        (z3.Real("n") + n, "two different symbols"),
        (z3.ForAll([z3.Bool("b")], x > 0), "integers or reals"),
        (z3.If(x > 0, 1 / x, 0), "may be undefined"),
        ((x > 0) == (y > 0), "only numbers"),
        (z3.BitVec("b", 8) + 1, "no counterpart"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_be_misread_is_refused(expression, cause):
    with pytest.raises(FormulaError, match=cause):
        Formula(expression)
