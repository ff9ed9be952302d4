"""Attempts to change a formula's meaning on its way from or to sympy and z3."""

import pytest
import sympy
import z3

from pacproof.lemmas import library
from pacproof.proofs.authoring.questions import question
from pacproof.proofs.checking.run import check_with
from pacproof.runtime.pool import Inline
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.formula import Formula

x, y, t = sympy.symbols("x y t", real=True)
i, j = sympy.symbols("i j", integer=True)
u, v = z3.Reals("u v")
k = z3.Int("k")


def unevaluated(head, *args):
    return head(*args, evaluate=False)


DO_NOT_HOLD = {
    "a free name that an index would take": sympy.Eq(sympy.Sum(i * j, (j, 1, 2)), 5),
    "an index that is also a limit": sympy.Eq(sympy.Integral(t, (t, 0, t)), t**2),
    "the order of two indices": sympy.Eq(sympy.Sum(j, (j, 1, i), (i, 1, 2)), i * (i + 1)),
    "a negative base": unevaluated(sympy.Pow, -2, 2) < 0,
    "a fraction as a base": unevaluated(sympy.Pow, sympy.Rational(1, 2), x) <= 1,
    "an inverse of an inverse": unevaluated(sympy.Eq, unevaluated(sympy.Pow, 1 / x, -1), x),
    "two comparisons as a chain": unevaluated(sympy.Ne, x > 0, x > 0),
    "two symbols of one name": unevaluated(sympy.Eq, sympy.Dummy("x"), sympy.Dummy("x")),
    "two spellings of one name": sympy.Eq(sympy.Symbol("ε"), sympy.Symbol("epsilon")),
    "a symbol named as a constant": sympy.Symbol("pi") > 3,
    "a name that is a formula": sympy.Symbol("x^2") >= 0,
    "a function named as a built-in": sympy.Function("exp")(x) > 0,
    "an imaginary symbol": unevaluated(sympy.Ge, sympy.Symbol("w", imaginary=True) ** 2, 0),
    "z3's total division": (1 / u) * (1 / u) >= 0,
    "z3's total root": z3.Sqrt(u) >= 0,
    "z3's integer division": (k / 2) * 2 == k,
    "z3's rounding": z3.ToInt(-u) == -z3.ToInt(u),
    "z3's distinct as a chain": z3.Distinct(u, u + 1, u),
    "z3's integer and real of one name": z3.ToReal(k) == z3.Real("k"),
    "a nested difference": u - (v - u) == -v,
    "a nested implication": z3.Implies(z3.Implies(u > 0, u > 0), u > 0),
}


@pytest.mark.parametrize("name", DO_NOT_HOLD)
def test_what_does_not_hold_there_is_not_proved_here(name):
    try:
        proof = question(DO_NOT_HOLD[name], (), {})
    except FormulaError as error:
        found = error.cause
    else:
        [result] = check_with(Inline(0.5), [proof], library)
        found = result.steps[0].verdict
    assert found != "proved"


@pytest.mark.parametrize(
    "text", ["1/x^2 >= 0", "not (sqrt(x) < 0)", "0*(1/x) == 0", "Ind(sqrt(x) < 0) == 0"]
)
def test_z3_does_not_prove_what_is_undefined(text):
    solver = z3.Solver()
    solver.set(timeout=1000)
    solver.add(z3.Not(Formula(text).to_z3()))
    assert solver.check() != z3.unsat


def test_sympy_does_not_negate_an_empty_sum():
    assert Formula("Sum(i, (i, 5, 1))").to_sympy().doit() == 0
