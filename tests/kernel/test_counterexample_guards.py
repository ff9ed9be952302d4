from itertools import product
from types import SimpleNamespace

import pytest
from flint import fmpq

from pacproof.kernel import Goal, Refused, confirm
from pacproof.kernel.counterexample import is_false, is_true, is_undefined
from pacproof.kernel.enclosure import compute
from pacproof.logic import term as t
from pacproof.report.wording.sides import failure
from pacproof.theories.probability.symbols import surely
from tests.kernel.judging import X, read, x, y
from tests.oracle import Oracle


def test_a_proof_about_a_point_states_just_one_of_true_false_and_undefined():
    statements = {True: is_true, False: is_false, None: is_undefined}
    for claim, k in product([1 / x > 0, 1 / x >= 0], (-1, 0, 1)):
        for status, statement in statements.items():
            holds = Oracle(total=True).value(statement(claim, {x: t.num(k)}))
            assert holds == (Oracle({x: k}).status(claim) is status)


def test_a_proof_about_a_point_is_a_fact():
    goal, values = Goal(x > 0), {x: t.ONE}
    forged = SimpleNamespace(claim=is_false(goal.claim, values), hypotheses=(), rests_on=())
    with pytest.raises(Refused):
        confirm(goal, values, proofs=[forged])


@pytest.mark.parametrize("values", [{x: t.ONE, y: t.ONE, x**2: t.num(-1)}, {x: t.ZERO}])
def test_a_point_gives_values_to_all_variables_and_nothing_else(values):
    with pytest.raises(Refused):
        confirm(Goal(x**2 > 0, variables=(y,)), values)


@pytest.mark.parametrize("key", [read("f(x)"), read("f(1 + pi)")])
def test_a_pick_is_at_numerals(key):
    with pytest.raises(Refused):
        confirm(Goal(t.FALSE), {}, picks={key: fmpq(0)})


def test_an_outcome_of_probability_zero_refutes_nothing():
    outcomes = [(fmpq(1), {X: fmpq(1)}), (fmpq(0), {X: fmpq(-1)})]
    with pytest.raises(Refused):
        confirm(Goal(surely(X > 0), (read("P(X > 0) == 1"),)), {}, outcomes=outcomes)


@pytest.mark.parametrize(
    ("claim", "failed", "sides"),
    [
        ("x > 2 and x > 0", "x > 2", ("1", "2")),
        ("x > 0 implies x/3 > 2", "x/3 > 2", ("1/3", "2")),
        ("x > pi", "x > pi", ("1", "3.14159...")),
        ("x*pi/pi > 2", "x*pi/pi > 2", ("1.00000...", "2")),
        ("-x*pi/pi > 2", "-x*pi/pi > 2", ("-1.00000...", "2")),
        ("x > 2 or x > 3", None, None),
    ],
)
def test_the_comparison_that_is_shown_fails_with_the_sides_shown(claim, failed, sides):
    found = confirm(Goal(read(claim)), {x: t.ONE})
    assert failure(found).failed is (failed and read(failed))
    assert failure(found).sides == sides


def test_a_claim_that_is_proved_at_a_point_is_not_refuted_there():
    values = {x: t.ONE}
    with pytest.raises(Refused, match="holds"):
        confirm(Goal(x > 0), values, proofs=[compute(is_true(x > 0, values))])


def test_one_hypothesis_on_a_quantity_makes_every_premise_binding():
    goal = Goal(x > 1, (read("c <= x"), x >= 0), premises=(x > 2,))
    with pytest.raises(Refused, match="premise"):
        confirm(goal, {x: t.ZERO}, picks={read("c"): fmpq(0)})
