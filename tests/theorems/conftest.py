import pytest


@pytest.fixture(autouse=True)
def _changed_copies_share_their_other_steps(shared_cache):
    """A test of a changed theorem searches only for the steps that the change has touched."""
