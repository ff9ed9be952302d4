from contextlib import suppress
from random import Random

import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.logic import term as t
from pacproof.logic.binding import substitute
from pacproof.theories.calculus.limits import Approach
from pacproof.theories.elementary.symbols import absolute
from tests.kernel.judging import SMOOTH, X, a, draw, guessing, random_number, read, x
from tests.oracle import Oracle

FAR = t.num(10**30)
ENDS = [(t.INF, 1, FAR), (t.NEG_INF, -1, -FAR), (t.ZERO, -1, 1 / FAR), (t.ONE, 1, 1 - 1 / FAR)]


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


@pytest.mark.parametrize("text", ["log(x)", "floor(1 - 1/x)", "x - floor(x)", "X/x", "f(x)"])
def test_what_has_no_visible_limit_is_refused(text):
    with pytest.raises(Refused):
        Approach(x, t.INF, 1, lambda _: 1).limit(read(text))


@pytest.mark.parametrize(("variable", "end"), [(x, x + 1), (x, X), (x + 1, a)])
def test_a_variable_tends_to_an_end_that_stands_still(variable, end):
    with pytest.raises(Refused):
        Approach(variable, end, 1, lambda _: 1)
