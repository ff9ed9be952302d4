import pickle

import pytest

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import MAX_DEPTH, parse
from pacproof.syntax.printers.text import to_text
from pacproof.syntax.scope import Scope


@pytest.mark.parametrize(
    ("text", "bracketed"),
    [
        ("-x**2", "-(x^2)"),
        ("2**-x*y", "(2^(-x))*y"),
        ("2^-x^2", "2^(-(x^2))"),
        ("a^b^c", "a^(b^c)"),
        ("-a*b + c", "((-a)*b) + c"),
        ("not a < b and c < d", "(not (a < b)) and (c < d)"),
        ("a < b or c < d and x < y", "a < b or (c < d and x < y)"),
        ("a < b implies c < d implies x < y", "a < b implies (c < d implies x < y)"),
        ("P(a < b or c < d | x < y)", "P((a < b or c < d) | (x < y))"),
    ],
)
def test_precedence_is_pythons(text, bracketed):
    assert parse(text) == parse(bracketed)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("0<ε≤1−δ", "0 < epsilon <= 1 - delta"),
        ("η·Δ×λ = lambda", "eta*Delta*lambda == lambda"),
        ("ϵ_1 + ε1 + n₀ + n_ε + µ", "epsilon_1 + epsilon1 + n_0 + n_epsilon + mu"),
        ("x² + 2⁻¹⁰ ≠ √π/2", "x^2 + 2^(-10) != sqrt(pi)/2"),
        ("⌊n/2⌋ ≥ ⌈x⌉ ∧ ¬x>0 ⇒ x<0", "floor(n/2) >= ceil(x) and not x > 0 implies x < 0"),
        ("Abs(x)+ceiling(x)+Min(a,b,c)+Max(a,b)", "abs(x) + ceil(x) + min(a, b, c) + max(a, b)"),
        ("0.10 + 1e-12 + .5 + 1e−3", "0.10 + 1e-12 + .5 + 1e-3"),
        ("ln(x) +\n\tlog(x,2)", "ln(x) + log(x, 2)"),
        ("Integral(t,(t,-∞,+oo))", "Integral(t, (t, -oo, oo))"),
        ("((a+b))+(c-d)", "a + b + c - d"),
        ("(a*b)*(c/d)", "a*b*c/d"),
        ("a-(b-c)", "a - (b - c)"),
        ("a/(b*c)/(x/y)", "a/(b*c)/(x/y)"),
        ("(-a)^2 + (a^b)^c - -a", "(-a)^2 + (a^b)^c - (-a)"),
        ("(a<b implies b<c) implies a<c", "(a < b implies b < c) implies a < c"),
    ],
)
def test_prints_as_ascii_in_the_authors_order(text, printed):
    assert to_text(parse(text)) == printed


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("", 0, "empty"),
        ("1 + 2x", 5, "2*x"),
        ("nε", 1, "n*epsilon"),
        ("εn", 1, "epsilon*n"),
        ("(a)(b)", 3, "operator is missing"),
        ("log x", 4, "log(...)"),
        ("x +", 3, "ends too soon"),
        ("x*(y + 1", 2, "never closed"),
        ("x + 1)", 5, "never opened"),
        ("|x| < 1", 0, "abs(x)"),
        ("exp(X | A)", 6, "P(A | B)"),
        ("n! > 1", 1, "factorial"),
        ("a => b", 2, ">= or implies"),
        ("a // b", 2, "floor"),
        ("Mean[X]", 4, "round brackets"),
        (r"\frac12", 0, "LaTeX"),
        ("max(1,000, n)", 6, "thousands"),
        ("√x^2", 0, "how far"),
        ("1 + exp(x, y)", 4, "exp takes 1 argument, not 2"),
        ("min(x)", 0, "2 or more"),
        ("Sum(i, i, 1, n)", 7, "Sum(f, (i, lower, upper))"),
        ("Integral(t, (t, 1))", 17, "Integral(f, (t, lower, upper))"),
        ('__import__("math")', 0, "no meaning"),
        ("x.real", 1, "no meaning"),
        ("٣ > 2", 0, "no meaning"),
    ],
)
def test_a_bad_formula_gets_a_place_and_a_cause(text, position, cause):
    with pytest.raises(FormulaError) as caught:
        parse(text)
    assert (caught.value.text, caught.value.position) == (text, position)
    assert cause in caught.value.cause


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("1e999999999", id="exponent"),
        pytest.param("1e-" + "9" * 5000, id="long exponent"),
        pytest.param("9" * 20_000, id="digits"),
        pytest.param("*".join(["1e9000"] * 1000), id="digits in all"),
        pytest.param("(" * 20_000 + "x" + ")" * 20_000, id="brackets"),
        pytest.param("-" * 20_000 + "x", id="signs"),
        pytest.param("not " * 20_000 + "x > 0", id="negations"),
        pytest.param("2^" * 20_000 + "2", id="tower"),
        pytest.param("(" * 60 + "x" + ")^2*y + 1" * 60, id="left operands"),
        pytest.param("x+" * 200_000 + "x", id="length"),
    ],
)
def test_input_past_a_limit_is_refused(text):
    with pytest.raises(FormulaError, match="at most") as caught:
        parse(text)
    assert len(str(caught.value)) < 300


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(" + ".join(f"{i}*x" for i in range(3000)), id="long sum"),
        pytest.param(f"max({', '.join(f'x + {i}' for i in range(3000))})", id="long maximum"),
        pytest.param("exp(" * (MAX_DEPTH - 1) + "x" + ")" * (MAX_DEPTH - 1), id="deep"),
        pytest.param("7" * 9000, id="long number"),
    ],
)
def test_input_within_the_limits_is_read_printed_and_pickled(text):
    tree = parse(text)
    term = Scope(implicit=True).number(tree)
    assert to_text(tree) == text
    assert pickle.loads(pickle.dumps(tree)) == tree
    assert pickle.loads(pickle.dumps(term)) is term
    assert Scope(implicit=True).number(repr(term)).free == term.free


def test_layout_plays_no_part_in_equality():
    assert len({parse("x+1"), parse(" (x + 1)"), parse("1 + x")}) == 2


def test_the_caret_stands_under_the_place_in_a_long_formula():
    with pytest.raises(FormulaError) as caught:
        parse("x + " * 100 + "$" + " + x" * 100)
    line, mark = caught.value.caret().split("\n")
    assert line[mark.index("^")] == "$"


def test_an_error_crosses_a_process_boundary():
    error = pickle.loads(pickle.dumps(FormulaError("cause", "text", 2)))
    assert str(error) == "cause\ntext\n  ^"
