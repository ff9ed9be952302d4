from flint import arb, fmpq

from pacproof.theories.elementary.symbols import E, exp, log, maximum, minimum
from tests.judging import x


def test_e_is_the_base_of_exp():
    assert E is exp(1)


def test_log_is_defined_continuous_and_smooth_just_at_positive_numbers():
    assert log.domain(x) is log.continuous(x) is log.smooth(x) is (x > 0)


def test_the_extremes_of_overlapping_balls_enclose_those_of_their_members():
    low, high = arb(0, 2), arb(3, 2)
    assert minimum.ball(low, high).contains(arb(-1))
    assert maximum.ball(low, high).contains(arb(4))
    assert [f.exact(fmpq(1), fmpq(2), bits=64) for f in (minimum, maximum)] == [1, 2]
