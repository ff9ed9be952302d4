from contextlib import suppress
from random import Random

import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.kernel.enclosure import compute
from pacproof.logic import term as t
from pacproof.logic.binding import substitute
from pacproof.logic.term import variable
from pacproof.theories.calculus.limits import Approach
from pacproof.theories.elementary.symbols import PI, absolute, exp
from pacproof.theories.trigonometry.symbols import tan
from tests.judging import SMOOTH, X, a, draw, guessing, random_number, read, x
from tests.oracle import Oracle

FAR = t.num(10**30)
ENDS = [(t.INF, 1, FAR), (t.NEG_INF, -1, -FAR), (t.ZERO, -1, 1 / FAR), (t.ONE, 1, 1 - 1 / FAR)]
GAP = "(sqrt(x^2 + 1) - x)"
"""It tends to 0, but its parts grow."""


@pytest.mark.parametrize(("end", "side", "near"), ENDS, ids=["oo", "-oo", "0+", "1-"])
def test_limits_and_signs_are_those_near_the_end_whatever_the_guess(end, side, near):
    rng, compared = Random(side), 0
    for _ in range(200):
        f, values = random_number(rng, [x, x, a], 3, (*SMOOTH, "div")), draw(rng, [a])
        oracle, there = Oracle(values, total=True), substitute(f, {x: near})
        guess = rng.choice([guessing(values), lambda _: rng.choice([-1, 0, 1])])
        with suppress(Refused):
            approach = Approach(x, end, side, guess)
            limit = approach.limit(f)
            if oracle.value(approach.conditions):
                compared += 1
                # As slow a term as 1/log(x)^(1/3) is still this far from its limit.
                assert oracle.value(absolute(there - limit) / (1 + absolute(limit))) < 0.3, f
        with suppress(Refused):
            approach = Approach(x, end, side, guess)
            sign, _ = approach.eventual_sign(f)
            assert oracle.value(t.implies(approach.conditions, sign * there > 0)), f
    assert compared > 40


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (f"Phi({GAP})", "1/2"),
        (f"Phi(x*{GAP})", "Phi(1/2)"),
        (f"1/{GAP}", None),
        (f"{GAP}^(-1/2)", None),
        (f"log({GAP})/log(x)", "-1"),
        (f"exp(-x^3*{GAP}^3)", "exp(-1/8)"),
        ("Phi(x)", "1"),
        ("Phi(-x)", "0"),
        ("Phi(x/2)", "1"),
        ("Phi(1 + 1/x)", "Phi(1)"),
        ("(-2)^x", None),
        ("(-1)^x", None),
        ("(-1/2)^x", "0"),
        ("x^2/log(exp(x^2) + 1)", "1"),
        ("log(exp(x^3) + 1)/x^2", None),
        ("x*exp(-sqrt(log(x)))", None),
        ("x*exp(-log(x)^2/log(x + 1))", "1"),
        ("x^70*exp(-x^3)", "0"),
        ("exp(x - x^(3/2))", "0"),
        ("exp(x - sqrt(x))", None),
        ("exp(x^3)", None),
        ("exp(1/x)", "1"),
        ("exp(x^2 + x)/exp(x^2)", None),
        ("log(exp(x^2) + 1)/x^2", "1"),
        ("log(exp(2*x) + 1)/x", "2"),
        ("log(x^3 + 1)/log(x)", "3"),
        ("log(log(x))", None),
        ("log(1/2 + 1/x)", "log(1/2)"),
        ("x*log(1 + 2/x)", "2"),
        ("floor(1 - 1/x)", "0"),
        ("x*floor(1/x)", "0"),
        ("floor(x/2)/x", "1/2"),
        ("abs(1 - x)/x", "1"),
    ],
)
def test_a_limit_is_the_true_one_or_its_conditions_fail(text, limit):
    """The leading parts of these terms cancel or mislead."""
    oracle = Oracle(total=True, digits=40)
    for guess in (guessing({}), lambda _: 1, lambda _: 0, lambda _: -1):
        approach = Approach(x, t.INF, 1, guess)
        with suppress(Refused):
            found = approach.limit(read(text))
            if oracle.value(approach.conditions):
                assert limit is not None
                assert oracle.value(t.eq(found, read(limit)))


@pytest.mark.parametrize(
    ("text", "limit"), [("(1 + a/x)^x", "exp(a)"), ("x^9*exp(-x)", "0"), ("floor(a*x)/x", "a")]
)
def test_a_known_limit_is_found(text, limit):
    values = {a: fmpq(2)}
    found = Approach(x, t.INF, 1, guessing(values)).limit(read(text))
    assert Oracle(values).value(t.eq(found, read(limit)))


def test_a_generic_limit_excludes_its_special_case():
    approach = Approach(x, t.INF, 1, lambda _: 1)
    approach.limit(read("a*x/(1 + a*x)"))
    assert not Oracle({a: 0}).value(approach.conditions)


@pytest.mark.parametrize(
    ("text", "sign", "grows"),
    [
        ("1/2 + 1/x", 1, False),
        ("1/x - 1/2", -1, False),
        ("sqrt(x)/2", 1, True),
        ("-log(x)", -1, True),
        ("1/log(x)", 1, False),
    ],
)
def test_only_what_passes_every_bound_is_unbounded(text, sign, grows):
    assert Approach(x, t.INF, 1, guessing({})).eventual_sign(read(text)) == (sign, grows)


@pytest.mark.parametrize(
    ("text", "finite"),
    [
        ("1/x", False),
        ("1/(x*log(x))", False),
        ("1/(x*sqrt(log(x)))", False),
        ("1/(x*log(x)^(3/2))", True),
        ("x^(-3/2)", True),
        ("exp(-x/2)", True),
        ("exp(x/2)", False),
    ],
)
def test_the_border_of_convergence_is_at_one_over_x_log_x(text, finite):
    assert Approach(x, t.INF, 1, guessing({})).integrable(read(text)) is finite


@pytest.mark.parametrize("text", ["log(x)", "floor(1 - 1/x)", "x - floor(x)", "X/x", "f(x)"])
def test_what_has_no_visible_limit_is_refused(text):
    with pytest.raises(Refused):
        Approach(x, t.INF, 1, lambda _: 1).limit(read(text))


@pytest.mark.parametrize(("variable", "end"), [(x, x + 1), (x, X), (x + 1, a)])
def test_a_variable_tends_to_an_end_that_stands_still(variable, end):
    with pytest.raises(Refused):
        Approach(variable, end, 1, lambda _: 1)


@pytest.mark.parametrize(
    ("f", "pole"), [(a * x / (a * x), t.ZERO), (tan(a + 1 / x), PI / 2)], ids=["cancelled", "tan"]
)
def test_a_limit_depends_on_keeping_away_from_a_pole(f, pole):
    approach = Approach(x, t.INF, 1, lambda _: 1)
    approach.limit(f)
    with pytest.raises(Refused):
        compute(substitute(approach.conditions, {a: pole}))


@pytest.mark.parametrize("text", ["x/(x + log(x))", "exp(x)/(x + exp(x))", "x^2/(x^2 + abs(x))"])
def test_the_leading_term_of_a_sum_may_stand_anywhere(text):
    compute(t.eq(Approach(x, t.INF, 1, lambda _: 1).limit(read(text)), 1))


def test_the_logarithm_of_a_gaussian_grows_as_a_square():
    compute(t.eq(Approach(x, t.INF, 1, lambda _: 1).limit(read("log(exp(x^2) + 1)/x^2")), 1))


def test_a_power_has_a_limit_only_if_that_of_its_base_is_positive():
    approach = Approach(x, t.INF, 1, lambda _: 0)
    approach.limit((a + exp(-x)) ** variable("order"))
    with pytest.raises(Refused):
        compute(substitute(approach.conditions, {a: t.ZERO, variable("order"): t.ZERO}))
