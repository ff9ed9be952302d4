"""A key that release 0.1.0 (commit a8331ed) gave is still given. Keys may be added."""

from pathlib import Path

import pytest

from tests.released.json_keys import keys_of, recorded

ROOT = Path(__file__).parents[2]
RELEASED = recorded()


@pytest.mark.parametrize("command", RELEASED)
def test_the_json_has_every_released_key(command):
    assert RELEASED[command], "its keys have not been recorded"
    lost = set(RELEASED[command]) - keys_of(command, ROOT)
    assert not lost
