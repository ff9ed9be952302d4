"""The proved bounds on log, against the oracle."""

import pytest
from flint import fmpq
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom
from pacproof.logic import term as t
from pacproof.theories.elementary.tactics.log_bounds import log_pade, log_pade_upper, log_root
from tests.judging import assert_sound, read, x
from tests.oracle import Oracle

# What each says, written apart from its proof.
STATEMENTS = {
    log_pade: (
        "x < 1 and log(x) < 2*(x - 1)/(x + 1) or x == 1 or x > 1 and log(x) > 2*(x - 1)/(x + 1)"
    ),
    log_pade_upper: "log(x) <= (x - 1)*(x + 5)/(4*x + 2)",
    log_root: (
        "x < 1 and (x - 1)/sqrt(x) < log(x) or x == 1 or x > 1 and (x - 1)/sqrt(x) > log(x)"
    ),
}
each_bound = pytest.mark.parametrize("bound", STATEMENTS, ids=lambda bound: bound.__name__)
ratios = st.builds(fmpq, st.integers(1, 10**12), st.integers(1, 10**12))
near_one = st.builds(lambda k, d: 1 + fmpq(k, 10**d), st.integers(-9, 9), st.integers(1, 15))


@each_bound
@settings(deadline=None, derandomize=True, database=None)
@given(value=ratios | near_one)
@example(value=fmpq(1))
@example(value=fmpq(1, 10**40))
@example(value=fmpq(10**40))
def test_a_bound_holds_at_every_positive_number(bound, value):
    # The two sides agree to the fourth order at 1, so they take many digits to tell apart.
    oracle = Oracle({x: value}, digits=200)
    condition, statement = bound(x).claim.args
    assert oracle.status(condition) is True
    assert oracle.status(statement) is True


@each_bound
def test_a_bound_gives_its_statement_and_rests_on_nothing(bound):
    fact = bound(x)
    assert not fact.hypotheses
    assert not fact.rests_on
    assert arithmetic(t.implies(x > 0, read(STATEMENTS[bound])), [fact, axiom("root", x, 2)])


@each_bound
@pytest.mark.parametrize("argument", ["x*y", "exp(x)", "n + 1/2", "X^2 + 1"])
def test_a_bound_holds_at_any_term(bound, argument):
    assert_sound(bound(read(argument)))


@each_bound
@pytest.mark.parametrize("value", [fmpq(0), fmpq(-1, 2), fmpq(-1), fmpq(-3)], ids=str)
def test_a_bound_says_nothing_where_there_is_no_logarithm(bound, value):
    assert Oracle({x: value}).status(bound(x).claim.args[0]) is False
