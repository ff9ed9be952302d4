"""One malformed term for each thing that is asked of a term."""

import pytest
from flint import fmpq

from pacproof.kernel.wellformed import is_number, is_statement
from pacproof.logic import term as t
from pacproof.logic.term import Term
from tests.kernel.judging import X, n, x

TRUTH, ZERO, ONE = x > 0, t.ZERO, t.ONE
REAL, WHOLE = (Term("bound", (), (0, sort)) for sort in ("real", "int"))


def total(body, upper=ONE):
    return Term("sum", (body, ZERO, upper), "int")


MALFORMED = {
    "a function with a label": Term("exp", (x,), "label"),
    "a connective with a label": Term("not", (TRUTH,), "label"),
    "a spare proposition": Term("not", (TRUTH, TRUTH)),
    "an empty sum": Term("add"),
    "an empty conjunction": Term("and"),
    "a conjunction of numbers": Term("and", (TRUTH, x)),
    "an unknown relation": Term("rel", (x, x), "~"),
    "a third side": Term("rel", (x, x, x), "<"),
    "a numeral with arguments": Term("num", (x,), fmpq(1)),
    "a variable with arguments": Term("var", (x,), ("y", "real")),
    "a variable with two sorts": Term("var", (), ("y", "real", "int")),
    "a variable of an unknown sort": Term("var", (), ("y", "complex")),
    "an index with arguments": total(Term("bound", (x,), (0, "int"))),
    "an index with two sorts": total(Term("bound", (), (0, "int", "real"))),
    "an index below its binder": Term("bound", (), (-1, "int")),
    "a quantity with two sorts": Term("unspecified", (), ("c", "test", "real", "int")),
    "a quantity of an unknown sort": Term("unspecified", (), ("c", "test", "complex")),
    "a quantity at oo": t.unspecified("f", "test", [t.INF]),
    "a parameter that is oo": t.random_variable("W", "normal", 0, t.INF),
    "a variable with two laws": Term("random", (), ("X", "any", "normal")),
    "a normal law with no deviation": t.random_variable("W", "normal", 0),
    "an unknown law": Term("random", (x, x), ("X", "poisson")),
    "the convergence of two means": Term("converges", (t.mean(X), t.mean(X))),
    "the convergence of a malformed mean": t.converges(t.mean(t.INF)),
    "a binder of an unknown sort": Term("forall", (TRUTH,), "complex"),
    "a binder of nothing": Term("forall", (), "real"),
    "a general fact with limits": Term("forall", (TRUTH, x), "real"),
    "a general number": Term("forall", (x,), "real"),
    "a function at oo": Term("at", (REAL, t.INF), "real"),
    "a function at two values": Term("at", (REAL, x, x), "real"),
    "a malformed function": Term("at", (t.INF, x), "real"),
    "a sum with one limit": Term("sum", (WHOLE, n), "int"),
    "a sum of propositions": total(TRUTH),
    "a real index inside a function": total(t.exp(REAL)),
    "a real index in an inner limit": total(total(ONE, REAL)),
    "a real index in an inner sum": total(total(Term("bound", (), (1, "real")))),
    "an integer index of an integral": Term("integral", (t.exp(WHOLE), ZERO, ONE), "real"),
}


@pytest.mark.parametrize("name", MALFORMED)
def test_a_malformed_term_is_neither_a_number_nor_a_statement(name):
    assert not is_number(MALFORMED[name])
    assert not is_statement(MALFORMED[name])
