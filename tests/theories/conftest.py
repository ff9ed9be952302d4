import pytest


@pytest.fixture(autouse=True)
def _precision(working_precision):
    """These tests call evaluators directly, which leave the precision to their caller."""
