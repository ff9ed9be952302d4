"""Every run of the tests takes a sample of each long sweep. `-m exhaustive` runs the rest."""

import pytest


def exhaustive(*arguments):
    """A case for `parametrize` that is not in the sample."""
    return pytest.param(*arguments, marks=pytest.mark.exhaustive)


def sampled(cases, every):
    """For `parametrize` with one argument. The sample is the first case, then one in `every`."""
    return [exhaustive(case) if number % every else case for number, case in enumerate(cases)]
