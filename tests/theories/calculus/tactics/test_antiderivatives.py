import pytest

from pacproof.search.session import OutOfTime
from pacproof.theories.calculus.tactics.antiderivatives import _counted


@pytest.mark.parametrize("offset", range(3))
def test_running_out_of_time_is_not_lost_in_a_generator_that_is_closing(offset):
    def nothing():
        pass

    def work():
        for _ in range(offset):
            nothing()
        for _ in range(10_000):
            nothing()
            any(True for _ in range(2))

    def tick():
        raise OutOfTime

    with pytest.raises(OutOfTime):
        _counted(work, tick)
