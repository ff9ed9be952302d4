"""What is eventually true along a family, against its truth far out."""

from contextlib import suppress

import pytest

from pacproof.kernel import Goal, Refused
from pacproof.kernel.integers import floor
from pacproof.logic import term as t
from pacproof.syntax.scope import Scope
from pacproof.theories.asymptotics.rules import confirm_family
from tests.oracle import Oracle

SCOPE = Scope()
SCOPE.declare_all({"t": "int", "n": "int", "x": "real"})
T, N, X = map(SCOPE.number, "tnx")
GROWS = SCOPE.asymptotic("n = O(1)")


def is_allowed(hypothesis):
    with suppress(Refused):
        return confirm_family(Goal(GROWS.zeros_agree, (hypothesis,)), GROWS, T, {N: T}) is not None
    return False


@pytest.mark.parametrize(
    "text",
    [
        "exp(-n)",
        "exp(1/n)",
        "exp(log(1/n))",
        "1/n + exp(n^3/10^15)",
        "binomial(n, -1)",
        "binomial(n, 0)",
        "binomial(n, 2)/n^2",
        "binomial(n, 3)/n^3",
        "floor(1/n - 10)",
        "floor(1/n)",
        "floor(-1/n)",
        "floor(1 - 1/n)",
        "floor(1 + 1/n)",
        "floor(n/n)",
        "floor(2^-n)",
        "abs(1/n - 1)",
        "min(n, 1)",
        "max(-n, 1)",
    ],
)
def test_only_what_holds_far_out_is_eventually_true(text):
    term, far = SCOPE.number(text), Oracle({N: 10**6}, digits=40)
    for level in (t.num(-5), t.num(-1, 2), t.ZERO, t.num(1, 6), t.HALF, t.ONE):
        for claim in (term < level, term > level, t.eq(term, level)):
            assert far.value(claim) or not is_allowed(claim), claim


@pytest.mark.parametrize("first", [N > 0, N < 0], ids=repr)
@pytest.mark.parametrize("second", [N > 1, N < 1], ids=repr)
def test_a_connective_is_eventually_what_its_parts_make_it(first, second):
    joined = [join(first, second) for join in (t.conjunction, t.disjunction, t.implies)]
    for claim in (*joined, *map(t.negation, joined), t.indicator(first) > t.indicator(second)):
        assert is_allowed(claim) == Oracle({N: 9}).value(claim), claim


@pytest.mark.parametrize("text", ["n/2", "2^-n", "n^-1", "n^(1/2)", "2^n/3", "exp(n)"])
def test_a_term_is_not_whole_because_part_of_it_is(text):
    assert not is_allowed(t.isint(SCOPE.number(text)))


@pytest.mark.parametrize("parameter", [X, T + 1])
def test_the_parameter_is_an_integer_variable(parameter):
    with pytest.raises(Refused, match="parameter is an integer"):
        confirm_family(Goal(GROWS.zeros_agree), GROWS, parameter, {N: floor(parameter)})


def test_an_integer_is_never_eventually_a_fraction():
    assert not is_allowed(t.negation(t.isint(N)))


def test_a_constant_too_small_to_see_is_not_taken_for_zero():
    assert not is_allowed(SCOPE.claim("log(6) + 10^-400 == log(2) + log(3)"))
