import copy
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random
from types import SimpleNamespace

import pytest
from flint import fmpq

from pacproof.kernel import Assumption, Counterexample, Goal, Refused, confirm, postulate, suppose
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom
from pacproof.kernel.counterexample import as_constants, is_false, is_true, is_undefined
from pacproof.kernel.enclosure import compute
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.report.wording.sides import failure
from pacproof.theories.elementary.symbols import PI, exp, log, sqrt
from pacproof.theories.functions.symbols import function_of
from pacproof.theories.probability.symbols import surely
from pacproof.theories.sums.symbols import summation
from tests.judging import REALS, C, X, Z, draw, n, random_claim, read, sample_space, variables, x, y
from tests.oracle import Oracle, check_counterexample

HALF, ONE, ZERO = fmpq(1, 2), fmpq(1), fmpq(0)


def goal(claim, *hypotheses, premises=()):
    return Goal(read(claim), tuple(map(read, hypotheses)), premises=tuple(map(read, premises)))


def judged(*args, **kwargs):
    found = confirm(*args, **kwargs)
    check_counterexample(found)
    return found


def test_whatever_is_confirmed_passes_the_oracle():
    rng, verdicts = Random(0), []
    for _ in range(400):
        claim, hypothesis = (surely(random_claim(rng, [x, n, X], 2)) for _ in range(2))
        values = {v: t.num(value) for v, value in draw(rng, [x, n]).items()}
        with suppress(Refused):
            found = judged(Goal(claim, (hypothesis,)), values, outcomes=sample_space(rng))
            verdicts.append(found.verdict)
    assert min(verdicts.count("refuted"), verdicts.count("undefined")) > 20


def test_only_the_kernel_makes_a_counterexample():
    with pytest.raises(TypeError):
        Counterexample(goal("x > 0"), "refuted", ())
    with pytest.raises(TypeError):
        replace(confirm(goal("x > 0"), {x: t.ZERO}), goal=goal("x >= 0"))


@pytest.mark.parametrize(
    "change",
    [
        {"goal": goal("n >= 0")},
        {"goal": goal("n > 0", "n > 1")},
        {"goal": goal("1/n > 0")},
        {"verdict": "undefined"},
        {"values": ((n, t.num(-1, 2)),)},
        {"outcomes": ((t.ONE, ((C, t.ZERO),)),)},
    ],
)
def test_the_oracle_notices_a_counterexample_that_was_tampered_with(change):
    found = copy.copy(confirm(goal("n > 0"), {n: t.ZERO}))
    vars(found).update(change)
    with pytest.raises(AssertionError):
        check_counterexample(found)


@pytest.mark.parametrize(
    ("question", "values"),
    [
        (goal("x > 0"), {x: t.ONE}),
        (goal("x > 0", "x > 1"), {x: t.ZERO}),
        (goal("x > 0", "log(x) > 0", "x > 1"), {x: t.ZERO}),
        (goal("x > 0 or y > 0"), {x: t.ZERO}),
        (goal("n^2 >= n"), {n: t.HALF}),
        (goal("n^2 >= n"), {n: sqrt(t.HALF)}),
        (goal("x == x"), {x: log(0)}),
        (goal("x > 0"), {x: t.NEG_INF}),
        (goal("x > 0"), {x: y, y: t.ZERO}),
        (goal("x^2 == 2"), {x: sqrt(2)}),
        (goal("c > 0"), {}),
    ],
)
def test_a_point_that_is_excluded_incomplete_or_not_false_is_refused(question, values):
    with pytest.raises(Refused):
        confirm(question, values)


@pytest.mark.parametrize("values", [{x: t.ONE, y: t.ONE, x**2: t.num(-1)}, {x: t.ZERO}])
def test_a_point_gives_values_to_all_variables_and_nothing_else(values):
    with pytest.raises(Refused):
        confirm(Goal(x**2 > 0, variables=(y,)), values)


def test_an_undefined_hypothesis_makes_the_point_undefined():
    found = judged(goal("x < 5", "sqrt(x) >= 1"), {x: t.num(-1)})
    assert (found.verdict, found.term) == ("undefined", sqrt(x))


def test_the_failed_comparison_is_shown_with_digits_that_differ():
    found = judged(goal("x >= 0 and exp(x) <= 1 + x"), {x: t.num(1, 10**6)})
    assert failure(found).failed is read("exp(x) <= 1 + x")
    assert failure(found).sides[0] != failure(found).sides[1]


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


def test_an_exact_tie_is_settled_by_a_proof_that_rests_on_nothing():
    question, values = goal("x^2 != 2"), {x: sqrt(2)}
    tie = is_false(question.claim, values)
    assert judged(question, values, proofs=[arithmetic(tie, [axiom("root", 2, 2)])]).term is None
    for proof in (suppose(tie), postulate(tie, [], Assumption("a", "b", "c"))):
        with pytest.raises(Refused, match="open"):
            confirm(question, values, proofs=[proof])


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


def test_a_claim_that_is_proved_at_a_point_is_not_refuted_there():
    values = {x: t.ONE}
    with pytest.raises(Refused, match="holds"):
        confirm(Goal(x > 0), values, proofs=[compute(is_true(x > 0, values))])


def test_a_culprit_is_named_only_if_it_is_proved_undefined():
    question, values = goal("1/x + exp(x) > 0"), {x: t.ZERO}
    proofs = [compute(is_undefined(question.claim, values))]
    assert judged(question, values, proofs=proofs, culprit=1 / x).term is 1 / x
    assert judged(question, values, proofs=proofs, culprit=exp(x)).term is question.claim


def test_a_picked_value_makes_a_gap_and_not_a_refutation():
    picks = {read("f(0)"): ZERO, read("f(1)"): ONE}
    assert judged(goal("Mean(f(C)) > 1/2"), {}, picks=picks).verdict == "unjustified"


@pytest.mark.parametrize(
    ("question", "picks"),
    [
        (goal("Mean(f(C)) > 1/2"), {read("f(0)"): ZERO}),
        (goal("c > 0", premises=["c > 1"]), {read("c"): ZERO}),
        (goal("1 > 2"), {x: ONE}),
        (
            Goal(t.unspecified("d", "test", (), "int") > 1),
            {t.unspecified("d", "test", (), "int"): HALF},
        ),
    ],
)
def test_picks_are_complete_of_their_sort_and_meet_the_premises(question, picks):
    with pytest.raises(Refused):
        confirm(question, {}, picks=picks)


@pytest.mark.parametrize("key", [read("f(x)"), read("f(1 + pi)")])
def test_a_pick_is_at_numerals(key):
    with pytest.raises(Refused):
        confirm(Goal(t.FALSE), {}, picks={key: fmpq(0)})


def test_a_sample_space_may_make_variables_dependent():
    outcomes = [(fmpq(1, 3), {C: ONE, X: ONE}), (fmpq(2, 3), {C: ZERO, X: ZERO})]
    assert judged(goal("Mean(C*X) == Mean(C)*Mean(X)"), {}, outcomes=outcomes).verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "outcomes"),
    [
        ("P(X >= 0) <= 1", [(ONE, {X: ONE}), (ONE, {X: ZERO})]),
        ("P(X > 0) >= 0", [(-ONE, {X: ONE}), (2 * ONE, {X: ZERO})]),
        ("P(X > 0) > 1", [(HALF, {X: ONE}), (HALF, {})]),
        ("Mean(C) == 1/3", [(HALF, {C: ONE}), (HALF, {C: ZERO})]),
        ("Var(Z) == 1", [(ONE, {Z: ZERO})]),
        ("P(X > 0) > 1/2", [(ONE, {X: ZERO, x: ONE})]),
        ("P(C > 0 and X > 0) == 1/3", [(HALF, {X: ONE}), (HALF, {X: ZERO})]),
    ],
)
def test_a_sample_space_is_a_distribution_with_the_declared_laws(claim, outcomes):
    with pytest.raises(Refused):
        confirm(goal(claim), {}, outcomes=outcomes)


def test_an_outcome_of_probability_zero_refutes_nothing():
    outcomes = [(fmpq(1), {X: fmpq(1)}), (fmpq(0), {X: fmpq(-1)})]
    with pytest.raises(Refused):
        confirm(Goal(surely(X > 0), (read("P(X > 0) == 1"),)), {}, outcomes=outcomes)


def test_a_guarded_invalid_variable_is_no_counterexample():
    values = {n: t.ONE, read("p"): t.num(2)}
    with pytest.raises(Refused, match="holds there"):
        confirm(goal("P(p <= 1 and S > X) >= 0"), values, outcomes=[(ONE, {X: ZERO})])


def test_a_countermodel_obeys_a_premise_that_followed_from_a_condition_on_its_quantity():
    size = t.variable("size")
    risk = t.unspecified("risk", "test", [size])
    goal = Goal(size > 1, conditions=(risk <= 1,), premises=(size > 2,))
    picks = {t.unspecified("risk", "test", [t.num(0)]): fmpq(0)}
    with pytest.raises(Refused, match="premise"):
        confirm(goal, {size: t.num(0)}, picks=picks)
    assert (
        confirm(Goal(size > 1, (risk <= 1,)), {size: t.num(0)}, picks=picks).verdict
        == "unjustified"
    )


def test_one_hypothesis_on_a_quantity_makes_every_premise_binding():
    goal = Goal(x > 1, (read("c <= x"), x >= 0), premises=(x > 2,))
    with pytest.raises(Refused, match="premise"):
        confirm(goal, {x: t.ZERO}, picks={read("c"): fmpq(0)})


def test_an_irrational_argument_has_a_pick_unless_it_may_be_one_that_has_another():
    def f(argument):
        return t.unspecified("f", "test", [t.lift(argument)])

    near_root, third = t.num(1414213562373, 10**12), t.num(1, 3)
    found = confirm(Goal(f(sqrt(2)) > 0), {}, picks={f(near_root): ZERO})
    assert found.verdict == "unjustified"
    picks = {f(third): ZERO, f(t.num(333333333333, 10**12)): ONE}
    with pytest.raises(Refused):
        confirm(Goal(t.eq(f(sqrt(2) ** 2 / 6), f(third))), {}, picks=picks)


def test_a_constant_random_variable_is_a_space_with_one_outcome():
    rng, confirmed = Random(0), 0
    for _ in range(200):
        claim = surely(random_claim(rng, [x, n, X], 2))
        values = {v: t.num(value) for v, value in draw(rng, [x, n]).items()}
        with suppress(Refused):
            judged(Goal(claim), values, constants={X: t.num(rng.choice(REALS))})
            confirmed += 1
    assert confirmed > 50


def test_a_constant_quantity_has_one_value_at_all_arguments():
    assert (
        confirm(goal("f(1) < f(2) - 1"), {}, constants={read("f(x)"): PI}).verdict == "unjustified"
    )
    with pytest.raises(Refused):
        confirm(goal("f(1) > f(2) - 1"), {}, constants={read("f(x)"): PI})


@pytest.mark.parametrize(
    ("claim", "constants"),
    [
        ("Var(Z) > 0", {Z: "0"}),
        ("Var(C) > 0", {C: "1"}),
        ("X < 1", {X: "log(-1)"}),
        ("X < 1", {X: "Y"}),
        ("x < 1", {x: "2"}),
    ],
)
def test_only_what_has_no_law_may_be_a_constant_and_only_a_number(claim, constants):
    with pytest.raises(Refused):
        confirm(
            Goal(surely(read(claim))),
            {x: t.ZERO} if claim[0] == "x" else {},
            constants={name: read(value) for name, value in constants.items()},
        )


def test_a_quantity_is_not_both_picked_and_constant():
    with pytest.raises(Refused):
        confirm(goal("f(1) == 1"), {}, picks={read("f(1)"): ONE}, constants={read("f(x)"): t.ZERO})


def test_a_sample_space_must_obey_the_premises_in_view():
    claim, space = goal("P(X > 0) < 1/2", premises=["P(X > 0) < 1/3"]), [(ONE, {X: ONE})]
    with pytest.raises(Refused, match="premise"):
        confirm(claim, {}, outcomes=space)


@pytest.mark.parametrize("formula", ["1/x", "P(Z > x)"])
def test_a_function_is_a_closed_formula_that_is_defined_everywhere(formula):
    with pytest.raises(Refused):
        confirm(goal("h(0) > 1"), {variables["h"]: function_of([x], read(formula))})


def test_a_quantity_is_not_two_constants():
    with pytest.raises(Refused):
        confirm(goal("f(1) > 2"), {}, constants={read("f(x)"): t.ZERO, read("f(y)"): t.ONE})


def test_a_random_integer_is_an_integer_at_each_outcome():
    count = t.random_variable("N", ops.ANY_INTEGER)
    with pytest.raises(Refused, match="sort"):
        confirm(Goal(surely(count**2 >= count)), {}, outcomes=[(ONE, {count: HALF})])


@pytest.mark.parametrize("weights", [(HALF, ONE), (0.5, 0.5)])
def test_the_weights_of_outcomes_are_exact_and_add_up_to_1(weights):
    outcomes = [(weight, {X: ZERO}) for weight in weights]
    with pytest.raises(Refused, match="probability space"):
        confirm(Goal(t.FALSE), {}, outcomes=outcomes)


def test_a_family_that_is_one_variable_keeps_its_parameters():
    member = read("B(n)")
    with pytest.raises(Refused, match="holds"):
        confirm(goal("Mean(B(4)) == 2"), {}, constants={member: read("B(1)")})
    with pytest.raises(Refused, match="not free"):
        confirm(Goal(t.FALSE), {}, constants={Z: read("W")})


@pytest.mark.parametrize(
    ("claim", "premise", "model"),
    [
        ("c > 0", "c > 1", {"constants": {read("c"): t.ZERO}}),
        ("Mean(Z*C) > 0", "Mean(Z*C) > 1/9", {"apart": True}),
    ],
)
def test_constants_and_independence_must_obey_the_premises_in_view(claim, premise, model):
    with pytest.raises(Refused, match="premise"):
        confirm(goal(claim, premises=[premise]), {}, **model)


def test_a_hypothesis_that_a_pick_makes_undefined_is_a_gap():
    found = confirm(goal("x > 0", "1/c > 0"), {x: t.ONE}, picks={read("c"): ZERO})
    assert found.verdict == "unjustified"


def test_every_value_at_an_outcome_is_exact():
    with pytest.raises(Refused, match="exact"):
        confirm(Goal(t.FALSE), {}, outcomes=[(HALF, {C: ZERO}), (HALF, {C: t.ONE})])


def test_a_constant_quantity_has_the_whole_of_its_value():
    assert as_constants(read("f(1)"), {read("f(x)"): 1 + PI}) is 1 + PI


def test_an_argument_that_may_be_undefined_stays_so_and_adds_nothing():
    argument = summation(n, n * x + 1 / x, 0, 1)
    assert as_constants(read("f(x)").rebuilt([argument]), {read("f(x)"): PI}) is PI + 0 * argument
