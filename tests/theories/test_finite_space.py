"""The judge of the rules of probability, on what can be worked out on paper."""

from fractions import Fraction

import pytest

from pacproof.kernel import Assumption, postulate
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import bind
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.independence.symbols import (
    alike,
    determined,
    each,
    iid,
    independent,
    together,
)
from pacproof.theories.probability.symbols import mean, surely
from tests.theories.finite_space import OUTCOMES, Space
from tests.theories.random_terms import L, N, assert_sound, i


def parity(k):
    return tuple(b[0] ^ b[1] if k == 3 else b[int(k) - 1] for b in OUTCOMES)


SPACE = Space(0, families={"L": parity, "N": lambda: tuple(b[2] + 1 for b in OUTCOMES)}, fair=True)
ALL = each(i, L(i), t.ONE, t.num(3))


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        (iid(L(1), L(3)), True),
        (independent(ALL), False),
        (independent(together(ALL), N), True),
        (independent(L(1), L(1)), False),
        (determined(L(3), together(L(1), L(2))), True),
        (determined(L(3), L(1)), False),
        (alike(L(1), 1 - L(2)), True),
        (alike(L(1), N), False),
        (surely(t.eq(conditional(L(1), L(1) + L(2)), (L(1) + L(2)) / 2)), True),
    ],
    ids=range(9),
)
def test_two_coins_and_their_parity(claim, holds):
    assert SPACE.holds(claim) is holds


def test_a_mean_at_a_random_index_does_not_average_over_the_index():
    assert set(SPACE(bind(ops.AT, i, mean(i * L(i)), N))) == {Fraction(1, 2), 1}


def test_a_false_rule_is_noticed():
    def uncorrelated_is_independent(terms):
        a, b = terms.number(1), terms.number(1)
        claim = t.implies(t.eq(mean(a * b), mean(a) * mean(b)), independent(a, b))
        return postulate(claim, [], Assumption("false", "", ""))

    with pytest.raises(AssertionError, match="seed"):
        assert_sound(uncorrelated_is_independent, count=400)
