"""Random formulas keep their value, and where they have none, through every printer and bridge."""

import operator
from fractions import Fraction
from math import floor, prod

import z3
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pacproof.logic import ops
from pacproof.syntax.bridges.sympy_bridge import term_to_sympy
from pacproof.syntax.bridges.z3_bridge import term_to_z3
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.formula import Formula
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.quoting import describe
from pacproof.syntax.printers.text import to_text
from pacproof.syntax.scope import Scope

quick = settings(
    max_examples=100,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)


def filled(templates, *parts):
    return st.builds(str.format, st.sampled_from(templates), *parts)


UNARY = ["(-{})", "({})^2", "({})^-1", "({})^-2", "({})^0", "abs({})", "floor({})", "ceil({})"]
BINARY = ["({} + {})", "({} - {})", "({}*{})", "({}/{})", "{} - {}", "{}/{}", "min({}, {})"]
LEAVES = st.sampled_from(["x", "y", "0", "1", "2", "0.5"])
rational = st.recursive(LEAVES, lambda n: filled(UNARY, n) | filled(BINARY, n, n), max_leaves=8)
numbers = st.recursive(
    rational,
    lambda n: filled(["({})^({})", "Sum({}, (x, 1, {}))", "log({}, {})", "-{}*{}"], n, n),
    max_leaves=3,
)
claims = st.recursive(
    filled(["{} < {}", "{} = {}", "0 <= {} != {}"], numbers, numbers),
    lambda c: filled(["({} and {})", "({} or {})", "({} implies {})", "(not {}) or {}"], c, c),
    max_leaves=3,
)
points = st.fixed_dictionaries(
    {name: st.sampled_from([Fraction(k, 2) for k in range(-3, 5)]) for name in "xy"}
)
OPERATIONS = {
    "add": lambda *values: sum(values),
    "mul": lambda *values: prod(values),
    "pow": operator.pow,
    "abs": abs,
    "floor": lambda value: Fraction(floor(value)),
    "min": min,
}


def meaning(text):
    return Scope(implicit=True).term(text)


def value(term, point):
    """The exact value of a rational term, or None where it divides by zero."""
    if term.op is ops.NUM:
        return Fraction(int(term.value.p), int(term.value.q))
    if term.op is ops.VAR:
        return point[term.name]
    args = [value(arg, point) for arg in term.args]
    if None in args or (term.op is ops.POW and args[0] == 0 and args[1] < 0):
        return None
    return OPERATIONS[term.op.name](*args)


@quick
@given(numbers | claims)
def test_printed_text_has_the_same_meaning(text):
    printed = to_text(parse(text))
    assert meaning(printed) is meaning(text)
    assert to_text(parse(printed)) == printed


@quick
@given(rational, points)
def test_a_described_term_has_the_same_value(text, point):
    term = meaning(text)
    assert value(meaning(describe(term)), point) == value(term, point)


@quick
@given(rational, points)
def test_sympy_and_back_keeps_the_value(text, point):
    term = meaning(text)
    assert value(meaning(Formula(term_to_sympy(term)).syntax), point) == value(term, point)


@quick
@given(rational, points)
def test_z3_has_the_same_value_and_the_same_domain(text, point):
    expected = value(meaning(text), point)
    claim = term_to_z3(meaning(f"{text} == {expected or 0}"))
    values = [(z3.Real(name), z3.RealVal(str(number))) for name, number in point.items()]
    assert z3.is_true(z3.simplify(z3.substitute(claim, *values))) == (expected is not None)


PIECES = [*"x1(),+-*/^<=|√²⌊⌋ε_.", " and ", " not ", "Sum(", "P(", "log(", "oo", "e", "E"]


@settings(quick, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join) | st.text(max_size=8))
def test_any_text_is_read_or_refused_with_a_place(text):
    try:
        outcome = meaning(text)
    except FormulaError as error:
        outcome = error
    if isinstance(outcome, FormulaError):
        assert 0 <= outcome.position <= len(text)
    else:
        assert meaning(to_text(parse(text))) is outcome
