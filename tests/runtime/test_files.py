"""A file is written whole or not at all, and keeps its permissions."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from pacproof.runtime.files import create_whole, write_whole


@pytest.mark.skipif(os.name != "posix", reason="needs resource limits")
def test_a_kill_in_the_middle_of_a_write_leaves_the_old_file_alone(tmp_path):
    (tmp_path / "out").write_text("old")
    # The system kills the process as the file passes 100 bytes.
    script = """import resource, signal, sys
from pacproof.runtime.files import write_whole
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
write_whole(sys.argv[1], bytes(100_000))"""
    command = [sys.executable, "-c", script, tmp_path / "out"]
    assert subprocess.run(command, cwd=Path(__file__).parents[2]).returncode == -signal.SIGXFSZ
    assert (tmp_path / "out").read_text() == "old"


def test_an_interrupted_write_leaves_no_draft(tmp_path, monkeypatch):
    def interrupt(*paths):
        raise KeyboardInterrupt

    write_whole(tmp_path / "out", b"old")
    monkeypatch.setattr(os, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_whole(tmp_path / "out", b"new")
    assert (os.listdir(tmp_path), (tmp_path / "out").read_text()) == (["out"], "old")


@pytest.mark.skipif(os.name != "posix", reason="needs permissions")
def test_a_private_file_stays_private(tmp_path):
    (tmp_path / "out").touch(0o600)
    write_whole(tmp_path / "out", b"new")
    assert (tmp_path / "out").stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(os.name != "posix", reason="needs permissions")
@pytest.mark.parametrize("write", [write_whole, create_whole])
def test_a_new_file_has_the_permissions_of_any_other(tmp_path, write):
    (tmp_path / "other").touch()
    write(tmp_path / "out", b"new")
    assert (tmp_path / "out").stat().st_mode == (tmp_path / "other").stat().st_mode
    assert sorted(os.listdir(tmp_path)) == ["other", "out"]
