from contextlib import suppress
from itertools import product
from random import Random

import pytest

from pacproof.kernel import Refused, suppose
from pacproof.kernel.arithmetic import arithmetic, rewrite, ring
from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.theories.probability.symbols import mean, surely
from tests.judging import X, Y, assert_sound, draw, n, random_claim, read, x, y
from tests.oracle import Oracle

ENGINES = ("nlsat", "reordered", "integers")


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "claim",
    [
        "x/x == 1",
        "x^-2 > 0",
        "x*(1/x) >= 1",
        "sqrt(x)^2 == x",
        "exp(x/x) == exp(1)",
        "P(X/X == 1) == P(1 == 1)",
        "Sum(k/k, (k, 0, n)) == Sum(1, (k, 0, n))",
        "n >= 2 implies 1/n == 0",
        "x > 0 implies x >= 1",
        "n/2 > 0 implies n/2 >= 1",
        "n > 0 implies n >= 2",
        "2*n + 1 > 0 implies 2*n + 1 >= 2",
        "floor(n/2) == n/2",
        "2^n == floor(2^n)",
        "Mean(X) == X",
        "(x^2)^(1/2) == x",
    ],
)
def test_what_fails_somewhere_does_not_follow(claim, engine):
    with pytest.raises(Refused):
        arithmetic(read(claim), engine=engine)


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        ("x^2 > 0", "x > 0"),
        ("x^2*y > 0", "x*y > 0"),
        ("x*y > 0", "x > 0 or y > 0"),
        ("x > 0", "2*x > 1"),
        ("n + x > 0", "n + x >= 1"),
        ("X != 0", "Mean(X/X) == 1"),
        ("X != 0", "P(X/X > 0) == P(0 < 1)"),
        ("integrable(X)", "not integrable(X)"),
        ("not integrable(X)", "integrable(X)"),
    ],
)
def test_what_does_not_follow_is_refused(premise, claim):
    """Each is one small slip in the encoding away from being accepted."""
    with pytest.raises(Refused):
        arithmetic(read(claim), [suppose(read(premise))])


@pytest.mark.parametrize("premises", [[], [t.TRUE], [t.negation(t.FALSE)]])
def test_false_does_not_follow_from_nothing(premises):
    with pytest.raises(Refused):
        arithmetic(t.FALSE, map(suppose, premises))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "claim",
    ["x != 0 implies x/x == 1", "n > 0 implies n >= 1", "2*n != 1", "exp(x + x)^2 >= -exp(2*x)^4"],
)
def test_polynomial_reasoning_is_confirmed(claim, engine):
    assert_sound(arithmetic(read(claim), engine=engine))


@pytest.mark.parametrize("engine", ENGINES)
def test_no_inference_is_confirmed_that_fails_at_a_point(engine):
    rng, confirmed = Random(engine), 0
    ops = ("add", "sub", "mul", "div", "div", "pow", "floor")
    for _ in range(300):
        premise, claim = (random_claim(rng, [x, n], 2, ops) for _ in range(2))
        with suppress(Refused):
            arithmetic(claim, [suppose(premise)], engine=engine, effort=20_000)
            confirmed += 1
            for _ in range(25):
                assert Oracle(draw(rng, [x, n]), total=True).value(t.implies(premise, claim))
    assert confirmed >= 8


@pytest.mark.parametrize(("slope", "offset"), [(1, 0), (2, 1), (3, 1), (3, -1), (5, 2)])
def test_a_polynomial_in_integers_skips_none_of_its_values(slope, offset):
    for k, symbol in product((-1, 0, 1), ("<", ">")):
        side = t.relation(slope * n + offset, symbol, 0)
        if Oracle({n: k}).value(side):
            with pytest.raises(Refused):
                arithmetic(t.ne(n, k), [suppose(side)])


def test_an_opaque_term_keeps_its_sort_and_nothing_else():
    assert_sound(arithmetic(read("n^2 > 0 implies n^2 >= 1"), opaque=[n**2]))
    for claim, hidden in (("n^2 >= 0", n**2), ("n/2 > 0 implies n/2 >= 1", n / 2)):
        with pytest.raises(Refused):
            arithmetic(read(claim), opaque=[hidden])


def test_a_hidden_random_variable_is_not_its_own_mean():
    with pytest.raises(Refused):
        arithmetic(t.eq(mean(X), X), opaque=[X])


def test_a_variable_cannot_pass_for_an_opaque_term():
    with pytest.raises(Refused, match="reserved"):
        arithmetic(t.eq(t.variable("#0"), x * y), opaque=[x * y])


def test_an_identity_names_its_denominators():
    fact = ring(read("(x^2 - 1)/(x - 1) + y/y"), x + 2)
    assert_sound(fact, points=60)
    assert not Oracle({x: 1, y: 1}).value(fact.claim.args[0])


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("floor(n*x/x)", "n"),
        ("Mean(x/x + X - X)", "1"),
        ("3^(2*x/x)", "9"),
        ("(x + 3)^(2*x/x)", "(x + 3)^2"),
        ("(2*x/x)^y", "2^y"),
        ("exp(x/x)", "exp(1)"),
    ],
)
def test_what_cancels_inside_an_argument_must_not_be_zero(left, right):
    claim = ring(read(left), read(right)).claim
    assert claim.op is ops.IMPLIES
    assert t.ne(x, 0) in t.conjuncts(claim.args[0])


@pytest.mark.parametrize(("left", "right"), [(x + 1, x), (t.INF, t.INF)])
def test_an_identity_is_between_equal_numbers(left, right):
    with pytest.raises(Refused):
        ring(left, right)


def test_an_integer_is_its_own_floor():
    assert arithmetic(t.eq(x, floor(x)), [suppose(t.isint(x))]).hypotheses == {t.isint(x)}


@pytest.mark.parametrize("term", ["Sum(k*n, (k, 1, n))", "P(S > 1) < 1/2", "log(n) + X"])
def test_equals_are_put_for_equals(term):
    assert_sound(rewrite(read(term), [suppose(read("n == m"))]), points=50)


@pytest.mark.parametrize(
    ("term", "equation"),
    [
        ("x", "x <= y"),
        ("Mean(X)", "X == 0"),
        ("x + 1", "1 == y"),
        ("integrable(X)", "Mean(X) == Mean(Y)"),
        ("Mean(g(S + m))", "m == x"),
    ],
)
def test_rewriting_takes_an_equation_that_holds_wherever_it_is_used(term, equation):
    with pytest.raises(Refused):
        rewrite(read(term), [suppose(read(equation))])


def test_a_numeral_is_not_rewritten_among_other_equations():
    with pytest.raises(Refused, match="numeral"):
        rewrite(x + y, [suppose(t.eq(x, y)), suppose(t.eq(-1, x))])


@pytest.mark.parametrize(
    ("claim", "premises"),
    [
        ("y > 0", ["x > 0 implies y > 0"]),
        ("x > 0", ["x == x"]),
        (
            "Sum(1, (k, 0, 1)) == 1",
            ["Sum(k/k, (k, 0, 1)) == 1", "Sum((k - 1)/(k - 1), (k, 0, 1)) == 1"],
        ),
    ],
)
def test_true_premises_give_nothing_false(claim, premises):
    with pytest.raises(Refused):
        arithmetic(read(claim), [suppose(read(premise)) for premise in premises])


def test_what_is_not_0_at_one_outcome_does_not_cancel_at_all():
    with pytest.raises(Refused):
        arithmetic(surely(t.eq(X / X, Y)), [suppose(t.ne(X, 0)), suppose(surely(t.eq(1, Y)))])


def test_that_a_constant_has_a_mean_does_not_make_it_converge():
    series = read("Sum(1/k, (k, 1, oo))")
    with pytest.raises(Refused):
        arithmetic(t.converges(series), [suppose(t.converges(mean(series)))])


@pytest.mark.parametrize("claim", [t.disjunction(x <= 0, x >= 1), t.eq(x, t.variable("#0"))])
def test_an_opaque_term_keeps_its_sort_and_is_no_other_variable(claim):
    with pytest.raises(Refused):
        arithmetic(claim, opaque=[x])
