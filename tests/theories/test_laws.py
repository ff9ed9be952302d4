"""The rules of the named laws against the second evaluator, and what each of them refuses."""

import pytest
from flint import fmpq

from pacproof.kernel import Goal, Refused, confirm, instantiate, parts
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.domain import own_condition
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.counts import rules as counts
from pacproof.theories.counts.rules import geometric_generating
from pacproof.theories.counts.symbols import GEOMETRIC, POISSON
from pacproof.theories.elementary.symbols import absolute, exp, maximum, sqrt
from pacproof.theories.exponential import rules as continuous
from pacproof.theories.exponential.rules import exponential_generating, laplace_generating
from pacproof.theories.exponential.symbols import EXPONENTIAL, LAPLACE
from pacproof.theories.gaussian.rules import normal_mean
from pacproof.theories.probability.rules import instantiate_families
from pacproof.theories.probability.symbols import mean, probability, surely
from pacproof.theories.rademacher import symbols as rademacher
from pacproof.theories.rademacher.rules import rademacher_mean, rademacher_support
from pacproof.theories.rademacher.symbols import RADEMACHER
from pacproof.theories.sums.symbols import summation
from tests.judging import S, W, X, a, assert_sound, b, encloses, excludes, i, m, x
from tests.oracle import Oracle

SIGN = t.random_variable("s", RADEMACHER)
WAIT = t.random_variable("E", EXPONENTIAL, b)
NOISE = t.random_variable("L", LAPLACE, a, b)
COUNT = t.random_variable("N", POISSON, b)
TRIALS = t.random_variable("G", GEOMETRIC, b)
VARIABLES = [SIGN, WAIT, NOISE, COUNT, TRIALS]
POINTS = [
    {a: fmpq(centre, 2), b: fmpq(scale, 4), x: fmpq(at, 5), m: fmpq(whole)}
    for centre, scale, at, whole in ((1, 3, 1, 2), (-3, 2, -4, 0), (0, 4, 15, 1), (2, 3, 12, -1))
]


def bent(variable):
    return absolute(variable - x) + mean(variable) * a


RULES = {
    "sign support": (SIGN, lambda v: rademacher_support(v)),
    "sign mean": (SIGN, lambda v: rademacher_mean(v, exp(x * v) + bent(v))),
    "normal mean": (W, lambda v: normal_mean(v, maximum(v, x))),
    "exponential support": (WAIT, lambda v: continuous.exponential_support(v)),
    "exponential tails": (WAIT, lambda v: continuous.exponential_distribution(v, x)),
    "exponential moment": (WAIT, lambda v: continuous.exponential_moment(v, 3)),
    "exponential generating": (WAIT, lambda v: continuous.exponential_generating(v, x)),
    "exponential mean": (WAIT, lambda v: continuous.exponential_mean(v, bent(v))),
    "laplace tails": (NOISE, lambda v: continuous.laplace_distribution(v, x)),
    "laplace odd moment": (NOISE, lambda v: continuous.laplace_moment(v, 3)),
    "laplace even moment": (NOISE, lambda v: continuous.laplace_moment(v, 4)),
    "laplace generating": (NOISE, lambda v: continuous.laplace_generating(v, x)),
    "laplace mean": (NOISE, lambda v: continuous.laplace_mean(v, bent(v), a + 1)),
    "poisson support": (COUNT, lambda v: counts.poisson_support(v)),
    "poisson tails": (COUNT, lambda v: counts.poisson_distribution(v, x)),
    "poisson whole tails": (COUNT, lambda v: counts.poisson_distribution(v, m)),
    "poisson moment": (COUNT, lambda v: counts.poisson_moment(v, 3)),
    "poisson generating": (COUNT, lambda v: counts.poisson_generating(v, x)),
    "poisson mean": (COUNT, lambda v: counts.poisson_mean(v, bent(v))),
    "geometric support": (TRIALS, lambda v: counts.geometric_support(v)),
    "geometric tails": (TRIALS, lambda v: counts.geometric_distribution(v, x)),
    "geometric whole tails": (TRIALS, lambda v: counts.geometric_distribution(v, m)),
    "geometric moment": (TRIALS, lambda v: counts.geometric_moment(v, 3)),
    "geometric generating": (TRIALS, lambda v: counts.geometric_generating(v, x)),
    "geometric mean": (TRIALS, lambda v: counts.geometric_mean(v, bent(v))),
}
MEANS = {
    SIGN: rademacher_mean,
    W: normal_mean,
    WAIT: continuous.exponential_mean,
    NOISE: lambda v, body: continuous.laplace_mean(v, body, t.ZERO),
    COUNT: counts.poisson_mean,
    TRIALS: counts.geometric_mean,
}


@pytest.mark.parametrize("name", RULES)
def test_a_rule_agrees_with_the_second_evaluator(name):
    variable, rule = RULES[name]
    assert_sound(rule(variable), at=POINTS[:2] if name.endswith("mean") else POINTS)


@pytest.mark.parametrize("name", RULES)
def test_a_rule_refuses_every_other_law(name):
    own, rule = RULES[name]
    for other in (*VARIABLES, W, S, X, x):
        if other is not own:
            with pytest.raises(Refused, match="variable"):
                rule(other)


@pytest.mark.parametrize("name", [name for name in RULES if not name.startswith("sign")])
def test_a_rule_asks_for_valid_parameters(name):
    variable, rule = RULES[name]
    assert not Oracle({a: 0, b: 0}).value(rule(variable).claim.args[0])


@pytest.mark.parametrize("variable", MEANS, ids=repr)
def test_a_mean_is_of_a_function_of_the_variable_alone(variable):
    member = variable.rebuilt([*variable.args, i])
    others = [X, conditional(X, variable), conditional(variable, X), summation(i, member, 1, 2)]
    for body in (*(variable * other for other in others), variable > 0, x):
        with pytest.raises(Refused):
            MEANS[variable](variable, body)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: continuous.exponential_distribution(WAIT, WAIT),
        lambda: continuous.exponential_generating(WAIT, X),
        lambda: continuous.exponential_moment(WAIT, -1),
        lambda: continuous.laplace_distribution(NOISE, X),
        lambda: continuous.laplace_generating(NOISE, NOISE),
        lambda: continuous.laplace_moment(NOISE, 0),
        lambda: continuous.laplace_mean(NOISE, NOISE, X),
        lambda: counts.poisson_distribution(COUNT, COUNT),
        lambda: counts.poisson_generating(COUNT, X),
        lambda: counts.poisson_moment(COUNT, True),
        lambda: counts.geometric_distribution(TRIALS, TRIALS),
        lambda: counts.geometric_generating(TRIALS, X),
        lambda: counts.geometric_moment(TRIALS, -2),
    ],
)
def test_a_random_argument_or_a_bad_order_is_refused(misuse):
    with pytest.raises(Refused):
        misuse()


@pytest.mark.parametrize(
    ("fact", "values"),
    [
        (continuous.exponential_generating(WAIT.rebuilt([t.ONE]), x), {x: 2}),
        (continuous.laplace_generating(NOISE.rebuilt([t.ZERO, t.ONE]), x), {x: -2}),
        (counts.geometric_generating(TRIALS.rebuilt([t.HALF]), x), {x: -3}),
    ],
    ids=["exponential", "laplace", "geometric"],
)
def test_a_generating_function_is_kept_inside_its_domain(fact, values):
    assert excludes(fact, values)


@pytest.mark.parametrize("variable", VARIABLES, ids=repr)
def test_an_instance_keeps_the_law(variable):
    """With 1 for a fair sign, its mean would make 1 equal 0."""
    fact = MEANS[variable](variable, variable)
    whole = t.random_variable("K", ops.ANY_INTEGER)
    rivals = [other for other in VARIABLES if other is not variable]
    moved = [variable.rebuilt(arg + 1 for arg in variable.args)] * bool(variable.args)
    for value in (t.ONE, whole, -variable, *rivals, *moved):
        for rule in (instantiate, instantiate_families):
            with pytest.raises(Refused):
                rule(fact, {variable: value})
    twin = t.random_variable("twin", variable.law, *variable.args)
    assert instantiate(fact, {variable: twin}).claim is MEANS[variable](twin, twin).claim


@pytest.mark.parametrize("variable", VARIABLES[1:], ids=repr)
@pytest.mark.parametrize("value", [-7, 1])
def test_no_finite_sample_space_holds_a_law_with_infinitely_many_values(variable, value):
    fixed = variable.rebuilt(t.HALF for _ in variable.args)
    with pytest.raises(Refused, match="not a finite law"):
        confirm(Goal(surely(fixed > 5)), {}, outcomes=[(fmpq(1), {fixed: fmpq(value)})])


def signs(*rows):
    outcomes = [(fmpq(weight, 6), {SIGN: fmpq(value)}) for weight, value in rows]
    return confirm(Goal(t.eq(mean(SIGN), 7)), {}, outcomes=outcomes)


@pytest.mark.parametrize("rows", [[(6, 1)], [(2, 1), (4, -1)], [(3, 1), (3, 0)], [(3, 2), (3, -2)]])
def test_a_sign_in_a_sample_space_must_be_fair(rows):
    with pytest.raises(Refused):
        signs(*rows)


def test_a_fair_sign_may_be_spread_over_several_outcomes():
    assert signs((1, 1), (2, 1), (3, -1)).verdict == "refuted"


@pytest.mark.parametrize("variable", VARIABLES, ids=repr)
@pytest.mark.parametrize(
    "term",
    [
        lambda v: mean(v**3 * exp(-x * v) + a),
        lambda v: mean(exp(v / 5) * (v - a) ** 2),
        lambda v: mean(sqrt(1 + v**2)),
        lambda v: probability(v > 1),
        lambda v: probability(t.conjunction(x < v**2, v <= 7)),
        lambda v: probability(t.eq(v, 1)),
    ],
)
def test_a_mean_at_a_point_is_enclosed(variable, term):
    for values in (POINTS[0], POINTS[0] | {b: fmpq(1)}):
        found, truth = Point(values).number(term(variable)), Oracle(values).value(term(variable))
        assert encloses(found, truth, 1e-12)


@pytest.mark.parametrize("variable", [WAIT, NOISE, TRIALS], ids=repr)
def test_a_mean_that_diverges_gets_no_value(variable):
    with pytest.raises((Unsure, Undefined)):
        Point({a: fmpq(0), b: fmpq(1, 2)}).number(mean(exp(3 * variable)))


def test_a_value_of_positive_probability_at_which_the_body_is_undefined_is_found():
    with pytest.raises(Undefined):
        Point({b: fmpq(1, 2)}).number(mean(1 / (COUNT - 3)))
    assert Point({b: fmpq(1)}).number(mean(1 / (TRIALS - 3))) == fmpq(-1, 2)


def test_a_mean_inside_the_function_keeps_its_own_variable():
    _, value = parts(rademacher_mean(SIGN, SIGN * mean(SIGN**2 + SIGN)))
    assert mean(SIGN**2 + SIGN) in t.subterms(value.claim.args[1])


def test_a_geometric_law_needs_a_probability_and_a_generating_function_that_converges():
    assert not Point({b: fmpq(2)}).truth(own_condition(TRIALS))
    _, claim = geometric_generating(TRIALS, x).claim.args
    assert claim.op is ops.IMPLIES
    assert not Point({b: fmpq(1, 2), x: fmpq(-2)}).truth(claim.args[0])


def test_a_square_in_the_exponent_is_not_lost_from_the_mean_of_a_count():
    assert Point({b: fmpq(1)}).truth(mean(exp(-(COUNT**2)) + COUNT) < t.num(8, 5))


def test_a_square_in_the_exponent_is_not_lost_from_the_mean_of_a_wait():
    assert Point({b: fmpq(1)}).truth(mean(exp(-(WAIT**2))) < t.num(3, 5))


def test_a_sign_is_1_or_its_negative():
    assert {sign.value for sign in rademacher.SIGNS} == {1, -1}


@pytest.mark.parametrize(
    ("rule", "variable", "edge"),
    [
        (geometric_generating, TRIALS, fmpq(2)),
        (laplace_generating, NOISE, fmpq(-2)),
        (exponential_generating, WAIT, fmpq(1, 2)),
    ],
)
def test_a_generating_function_is_not_given_at_the_edge_of_its_convergence(rule, variable, edge):
    condition = rule(variable, x).claim.args[1].args[0]
    assert not Point({b: fmpq(1, 2), x: edge}).truth(condition)
    assert Point({b: fmpq(1, 2), x: edge * 19 / 20}).truth(condition)


def test_a_certain_success_takes_one_trial():
    assert Point({b: fmpq(1)}).truth(surely(t.eq(TRIALS, 1)))


def test_a_member_of_an_exponential_family_has_its_rate_and_not_its_index():
    member = t.random_variable("E", EXPONENTIAL, 2, 7)
    assert Point({}).truth(absolute(mean(exp(member)) - 2) < t.num(1, 1000))


def test_a_geometric_mean_that_diverges_has_no_value():
    with pytest.raises(Unsure):
        Point({b: fmpq(1, 2)}, work=200).number(mean(3**TRIALS))


def test_one_summand_with_a_closed_mean_does_not_give_the_others_one():
    assert Point({b: fmpq(1)}).truth(mean(exp(-(WAIT**2)) + WAIT) < t.num(8, 5))
