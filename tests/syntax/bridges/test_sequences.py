"""Functions, products, quantifiers and vectors, to and from sympy and z3."""

import pytest
import sympy
import z3

from pacproof import Formula, FormulaError, Theorem, TheoremError
from pacproof.proofs.authoring.questions import question
from pacproof.syntax.bridges.sympy_bridge import term_to_sympy
from pacproof.syntax.bridges.z3_bridge import term_to_z3

i, n = sympy.symbols("i n", integer=True)
a = sympy.Function("a", real=True)


def is_valid(claim):
    solver = z3.Solver()
    solver.set(timeout=10_000)
    solver.add(z3.Not(claim))
    answer = solver.check()
    assert answer != z3.unknown
    return answer == z3.unsat


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("Prod(a(i), (i, 1, 2)) == a(2)*a(1) and Prod(a(i), (i, 2, 0)) == 1", True),
        ("Min(a(i), (i, 1, 3)) <= a(2) <= Max(a(i), (i, 1, 3))", True),
        ("Max(a(i), (i, 1, 0)) == 0", False),
        ("n == 3 implies Max(i, (i, 1, n)) == 3", True),
        ("n == 3 implies Max(i, (i, 1, n)) == 4", False),
        ("Sup(x, x, x < 1) == 1", True),
        ("Sup(x, x, x < 1) < 1", False),
        ("Sup(x, x) == Sup(x, x)", False),
        ("increasing(h) implies h(0) <= h(1)", True),
        ("forall(a(i) > 0, (i, 1, n)) implies a(1) > 0", False),
        ("c(n) > 0 implies c(n) >= 1", True),
        ("r == [1, 2, 2] implies norm(r) == 3 and norm(2*r, oo) == 4 and norm(-r, 1) == 5", True),
        ("dot(r, [1, 0, 1]) == r[1] + r[3]", True),
        ("d >= 1 implies (p + G(n))[d] == p[d] + G(n)[d]", True),
        ("p[2] == p[2]", False),
    ],
)
def test_z3_agrees_on_what_is_defined_and_true(declared, text, valid):
    assert is_valid(term_to_z3(declared.claim(text))) is valid


def test_sympy_has_an_empty_product_where_the_limits_are_reversed(declared):
    product = term_to_sympy(declared.number("Prod(a(i), (i, 3, n))"))
    assert product.subs(n, 4).doit() == a(3) * a(4)
    assert product.subs(n, 0).doit() == 1


def test_sympy_gets_a_vector_as_its_coordinates(declared):
    p, g = (sympy.Function(name, real=True) for name in "pG")
    inner = term_to_sympy(declared.number("dot(p, 2*G(n))"))
    at_two = inner.subs(sympy.Symbol("d", integer=True), 2).doit()
    assert sympy.expand(at_two - 2 * p(1) * g(n, 1) - 2 * p(2) * g(n, 2)) == 0


@pytest.mark.parametrize("bridge", [term_to_sympy, term_to_z3])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("norm(u) >= 0", r"cannot express norm\(u\): declare its vectors Vector\(d\)"),
        ("F(p) >= 0", r"cannot express F\(p\): it is a function of a vector"),
        ("forall(norm(z) >= 0, z: Vector(2))", "it ranges over vectors"),
        ("2*p", "take a coordinate"),
    ],
)
def test_what_cannot_be_said_of_vectors_is_refused(declared, bridge, text, cause):
    with pytest.raises(FormulaError, match=cause):
        bridge(declared.term(text))


@pytest.mark.parametrize("text", ["Sup(h(x), x)", "Max(a(i), (i, 1, n))"])
def test_sympy_refuses_an_extreme_that_it_cannot_list(declared, text):
    with pytest.raises(FormulaError, match="sympy cannot express"):
        term_to_sympy(declared.number(text))


def test_a_quantifier_goes_to_sympy_and_back(declared):
    claim = declared.claim("forall(a(k) > 0, k: int)")
    assert declared.claim(Formula(term_to_sympy(claim)).syntax) is claim


@pytest.mark.parametrize("term", [a(i), sympy.IndexedBase("a")[i]])
def test_an_undefined_function_of_sympy_is_any_function(term):
    formula = Formula(sympy.Product(term, (i, 1, n)) >= 0)
    assert (str(formula), formula.functions) == ("Prod(a(i), (i, 1, n)) >= 0", {"a(x)": "real"})
    assert question(formula, (), {}).names["a"].sort == "real->real"


def test_the_assumptions_of_an_indexed_base_are_not_dropped():
    with pytest.raises(FormulaError, match="assumptions of b"):
        Formula(sympy.IndexedBase("b", positive=True)[i] + n)


def test_the_quantifiers_of_z3_keep_their_order_and_sorts():
    x, y, k = z3.Real("x"), z3.Real("y"), z3.Int("k")
    f = z3.Function("f", z3.RealSort(), z3.IntSort())
    formula = Formula(z3.ForAll([x, k], z3.Exists([y], f(x) - k < 2 * y)))
    assert str(formula) == "forall(forall(exists(f(x) - i < 2*y, y), i: int), x)"
    assert formula.functions == {"f(x)": "int"}
    assert z3.is_quantifier(formula.to_z3())


def test_a_theorem_must_declare_a_function_as_z3_has_it():
    theorem = Theorem("T")
    theorem.let("f(x)", "real")
    with pytest.raises(TheoremError, match="values of f are integers"):
        theorem.have(z3.Function("f", z3.IntSort(), z3.IntSort())(1) > 0)
    with pytest.raises(TheoremError, match="declare the function sin"):
        theorem.have(z3.Function("sin", z3.IntSort(), z3.RealSort())(1) > 0)
