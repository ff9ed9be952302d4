"""There is no ill-sorted term, and none of an op or a law that has no record."""

from dataclasses import replace

import pytest
from flint import fmpq

from pacproof.kernel import Refused, suppose
from pacproof.logic import ops, signature
from pacproof.logic import term as t
from pacproof.logic.binding import at_random, bind
from pacproof.logic.signature import IllSorted, Op
from pacproof.logic.term import Term, is_number
from pacproof.theories.calculus.symbols import INTEGRAL, integral
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.functions.symbols import applied, function_of
from pacproof.theories.gaussian.symbols import NORMAL
from pacproof.theories.probability.symbols import mean
from pacproof.theories.sums.symbols import SUM, summation
from tests.judging import S, X, i, m, n, read, variables, x

TRUTH, ZERO, ONE = x > 0, t.ZERO, t.ONE
REAL, WHOLE = (Term(ops.BOUND, (), (0, sort)) for sort in ("real", "int"))


def total(body, upper=ONE):
    return Term(SUM, (body, ZERO, upper), "int")


MALFORMED = {
    "a function with a label": lambda: Term(exp, (x,), "label"),
    "a connective with a label": lambda: Term(ops.NOT, (TRUTH,), "label"),
    "a spare proposition": lambda: Term(ops.NOT, (TRUTH, TRUTH)),
    "an empty sum": lambda: Term(ops.ADD),
    "an empty conjunction": lambda: Term(ops.AND),
    "a conjunction of numbers": lambda: Term(ops.AND, (TRUTH, x)),
    "an unknown relation": lambda: Term(ops.REL, (x, x), "~"),
    "a third side": lambda: Term(ops.REL, (x, x, x), "<"),
    "a numeral with arguments": lambda: Term(ops.NUM, (x,), fmpq(1)),
    "a variable with arguments": lambda: Term(ops.VAR, (x,), ("y", "real")),
    "a variable with two sorts": lambda: Term(ops.VAR, (), ("y", "real", "int")),
    "a variable of an unknown sort": lambda: Term(ops.VAR, (), ("y", "complex")),
    "an index with arguments": lambda: total(Term(ops.BOUND, (x,), (0, "int"))),
    "an index with two sorts": lambda: total(Term(ops.BOUND, (), (0, "int", "real"))),
    "an index below its binder": lambda: Term(ops.BOUND, (), (-1, "int")),
    "a quantity with two sorts": lambda: Term(ops.UNSPECIFIED, (), ("c", "test", "real", "int")),
    "a quantity of an unknown sort": lambda: Term(ops.UNSPECIFIED, (), ("c", "test", "complex")),
    "a quantity at oo": lambda: t.unspecified("f", "test", [t.INF]),
    "a parameter that is oo": lambda: t.random_variable("W", NORMAL, 0, t.INF),
    "a variable with two laws": lambda: Term(ops.RANDOM, (), ("X", ops.ANY, NORMAL)),
    "a normal law with no deviation": lambda: t.random_variable("W", NORMAL, 0),
    "an unknown law": lambda: Term(ops.RANDOM, (x, x), ("X", "poisson")),
    "the convergence of two means": lambda: Term(ops.CONVERGES, (mean(X), mean(X))),
    "the convergence of a malformed mean": lambda: t.converges(mean(t.INF)),
    "a binder of an unknown sort": lambda: Term(ops.FORALL, (TRUTH,), "complex"),
    "a binder of nothing": lambda: Term(ops.FORALL, (), "real"),
    "a general fact with limits": lambda: Term(ops.FORALL, (TRUTH, x), "real"),
    "a general number": lambda: Term(ops.FORALL, (x,), "real"),
    "a function at oo": lambda: Term(ops.AT, (REAL, t.INF), "real"),
    "a function at two values": lambda: Term(ops.AT, (REAL, x, x), "real"),
    "a malformed function": lambda: Term(ops.AT, (t.INF, x), "real"),
    "a sum with one limit": lambda: Term(SUM, (WHOLE, n), "int"),
    "a sum of propositions": lambda: total(TRUTH),
    "a real index inside a function": lambda: total(exp(REAL)),
    "a real index in an inner limit": lambda: total(total(ONE, REAL)),
    "a real index in an inner sum": lambda: total(total(Term(ops.BOUND, (), (1, "real")))),
    "an integer index of an integral": lambda: Term(INTEGRAL, (exp(WHOLE), ZERO, ONE), "real"),
    "a limit that could become oo": lambda: x * t.INF,
    "a sum with oo in it": lambda: X + t.INF,
    "a proposition in a sum": lambda: x + TRUTH,
    "the indicator of a number": lambda: t.indicator(x),
    "an integer index at a half": lambda: at_random(summation(i, m, 1, 1), m, t.HALF),
    "a real index of a sum": lambda: Term(SUM, integral(x, x, 0, 1).args, "real"),
    "a random parameter": lambda: S.rebuilt([n, X]),
    "a spare argument": lambda: exp(x, x),
    "the convergence of a number": lambda: t.converges(x),
    "the name of an op": lambda: Term("exp", (x,)),
    "a copy of an op": lambda: Term(copy_of(exp), (x,)),
    "a copy of a law": lambda: t.random_variable("W", copy_of(NORMAL), 0, 1),
}


def copy_of(record):
    other = object.__new__(type(record))
    vars(other).update(vars(record))
    return other


@pytest.mark.parametrize("name", MALFORMED)
def test_a_malformed_term_cannot_be_made(name):
    with pytest.raises(IllSorted):
        MALFORMED[name]()


@pytest.mark.parametrize(
    ("text", "sort"),
    [
        ("n^2 + floor(x)*abs(m)", "int"),
        ("Sum(binomial(n, k), (k, 0, n)) + S", "int"),
        ("n/2", "real"),
        ("2^n", "real"),
        ("max(n, x)", "real"),
        ("Mean(S)", "real"),
        ("x > 0 and P(S > 1) < 1", "proposition"),
    ],
)
def test_a_term_has_the_sort_that_its_form_shows(text, sort):
    assert read(text).sort == sort


@pytest.mark.parametrize("term", [t.INF, WHOLE])
def test_no_fact_is_about_a_limit_or_an_index_outside_its_binder(term):
    assert not is_number(term)
    with pytest.raises(Refused):
        suppose(term > 0)


def test_a_name_has_one_record():
    with pytest.raises(ValueError, match="already"):
        replace(exp, positive=False)


def test_sorts_are_worked_out_for_terms_that_nothing_has_made_before():
    k = t.variable("unheard of", "int")
    reals = t.num(982_451_653, 2), k**-1, exp(k), integral(x, k, 0, 1), summation(i, k / 2, 0, 1)
    assert [term.sort for term in reals] == ["real"] * 5
    assert Term(ops.BOUND, (), (41, "int")).loose == 42


@pytest.mark.parametrize(
    "make",
    [
        lambda: Term(ops.POW, (x, x, x)),
        lambda: Term(ops.ISINT, (x, x)),
        lambda: Term(ops.ADD, (x, x), "label"),
        lambda: Term(ops.CONVERGES, (mean(X),), "label"),
        lambda: 2 * t.INF,
        lambda: Term(SUM, (WHOLE, TRUTH, ONE), "int"),
        lambda: applied(variables["s"], 1, variables["u"]),
        lambda: -2 * t.INF,
        lambda: Term(ops.MUL, (ONE, t.INF)),
        lambda: total(WHOLE, TRUTH),
        lambda: exp(TRUTH),
        lambda: function_of([x], x * X),
        lambda: function_of([x], TRUTH),
        lambda: applied(variables["F"], n),
        lambda: applied(function_of([x], variables["h"]), 1, 2),
    ],
)
def test_an_op_takes_only_its_own_number_and_sorts_of_arguments(make):
    with pytest.raises(IllSorted):
        make()


def test_a_law_has_one_record():
    with pytest.raises(ValueError, match="already"):
        replace(NORMAL, sort="int")


def test_an_op_enters_the_tables_that_its_fields_name(monkeypatch):
    monkeypatch.setattr(signature, "OPS", {})
    for table in ("BINDERS", "AVERAGES", "ENCLOSING"):
        monkeypatch.setattr(signature, table, set())
    binder, average, conditional = (
        Op(name=field, sort=exp.sort, **{field: True})
        for field in ("binds", "averages", "conditional")
    )
    found = signature.BINDERS, signature.AVERAGES, signature.ENCLOSING
    assert found == ({binder}, {average}, {average, conditional})


def test_a_function_at_a_value_binds_its_index_and_has_the_sort_of_its_body():
    term = bind(ops.AT, i, i * t.variable("unheard of"), S)
    assert (term.sort, term.loose) == ("real", 0)
