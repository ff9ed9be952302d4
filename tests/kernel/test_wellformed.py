from random import Random

import pytest

from pacproof.kernel import Refused, suppose
from pacproof.kernel.wellformed import is_number, is_statement
from pacproof.logic import term as t
from pacproof.logic.binding import at_random, integral, summation
from tests.kernel.judging import S, X, i, m, n, random_claim, read, x

OVER_INTEGERS = summation(i, i, 1, n)
MALFORMED = {
    "oo as a number": t.INF,
    "a limit that could become oo": summation(i, i, x * t.INF, 0),
    "oo under a mean": t.mean(X + t.INF),
    "a proposition in a sum": x + (x > 0),
    "the indicator of a number": t.indicator(x),
    "an integer index at a half": at_random(summation(i, m, 1, 1), m, t.HALF),
    "an integer index of an integral": t.Term("integral", OVER_INTEGERS.args, "real"),
    "a real index of a sum": t.Term("sum", integral(x, x, 0, 1).args, "real"),
    "an index outside its binder": OVER_INTEGERS.args[0],
    "a random parameter": S.rebuilt([n, X]),
    "a missing parameter": S.rebuilt([n]),
    "a spare argument": t.Term("exp", (x, x)),
    "the convergence of a number": t.indicator(t.converges(x)),
    "an unknown op": t.Term("sin", (x,)),
}


@pytest.mark.parametrize("name", MALFORMED)
def test_no_fact_mentions_a_malformed_term(name):
    assert not is_number(MALFORMED[name])
    with pytest.raises(Refused):
        suppose(MALFORMED[name] > 0)


@pytest.mark.parametrize(
    "text",
    ["Sum(Integral(u^k, (u, -oo, k)), (k, 1, oo))", "Mean(g(S)) + Var(W)", "f(X) + c + pi"],
)
def test_what_the_parser_reads_is_well_formed(text):
    assert is_number(read(text))
    assert not is_statement(read(text))


def test_every_op_makes_well_formed_claims():
    rng = Random(0)
    assert all(is_statement(random_claim(rng, [x, n, S], 3)) for _ in range(100))
