"""A key that release 0.1.0 (commit a8331ed) gave is still given. Keys may be added."""

import json
import shlex

import pytest

from pacproof.cli import run
from tests.released.json_keys import INPUTS, key_paths, recorded

RELEASED = recorded()


@pytest.mark.parametrize("command", RELEASED)
def test_the_json_has_every_released_key(command, monkeypatch, capsys):
    assert RELEASED[command], "its keys have not been recorded"
    monkeypatch.chdir(INPUTS)
    run([*shlex.split(command), "--json"])
    lost = set(RELEASED[command]) - set(key_paths(json.loads(capsys.readouterr().out)))
    assert not lost
