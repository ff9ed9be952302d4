"""Terms whose leading parts cancel or mislead: whatever the guess, no wrong limit comes out."""

from contextlib import suppress

import pytest

from pacproof.kernel import Refused
from pacproof.logic import term as t
from pacproof.theories.calculus.limits import Approach
from tests.kernel.judging import guessing, read, x
from tests.oracle import Oracle

GAP = "(sqrt(x^2 + 1) - x)"
"""It tends to 0, but its parts grow."""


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
    oracle = Oracle(total=True, digits=40)
    for guess in (guessing({}), lambda _: 1, lambda _: 0, lambda _: -1):
        approach = Approach(x, t.INF, 1, guess)
        with suppress(Refused):
            found = approach.limit(read(text))
            if oracle.value(approach.conditions):
                assert limit is not None
                assert oracle.value(t.eq(found, read(limit)))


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
