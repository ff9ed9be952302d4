"""The theorems and the lock of release 0.1.0 (commit a8331ed), as a user's own project."""

import json
import os
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from tests.sweeps import exhaustive

ROOT = Path(__file__).parents[2]
RELEASED = Path(__file__).with_name("project")
FILES = sorted(f"theorems/{file.name}" for file in RELEASED.glob("theorems/*.py"))
SAMPLE = FILES[::7]
DIGEST = "a7b7b66b1cf404ddabc42bf39f53cf748b17bc0f9ea669d8ef9238c0306d0d5c"


@pytest.fixture
def project(tmp_path):
    """The lock knew its theorems as bundled ones. A user's lock has their paths for keys."""
    shutil.copytree(RELEASED / "theorems", tmp_path / "theorems")
    lock = json.loads((RELEASED / "pacproof.lock").read_bytes())
    entries = lock["theorems"].items()
    lock["theorems"] = {f"theorems/{key.removeprefix('bundled:')}.py": e for key, e in entries}
    assert sorted(lock["theorems"]) == FILES
    (tmp_path / "pacproof.lock").write_text(json.dumps(lock), encoding="utf-8")
    return tmp_path


def check(project, *targets):
    options = ["--locked", "--json", "--timeout", "300"]
    return subprocess.run(
        [sys.executable, "-m", "pacproof", "check", *targets, *options],
        cwd=project,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        encoding="utf-8",
    )


def test_the_copies_are_the_released_bytes():
    content = b"".join((RELEASED / file).read_bytes() for file in ("pacproof.lock", *FILES))
    assert sha256(content).hexdigest() == DIGEST


@pytest.mark.parametrize(
    ("targets", "files"), [(SAMPLE, SAMPLE), exhaustive(["theorems"], FILES)], ids=["some", "all"]
)
def test_a_released_theorem_holds_and_has_lost_nothing(project, targets, files):
    done = check(project, *targets)
    assert done.stdout, done.stderr
    data = json.loads(done.stdout)
    verdicts = {f"theorems/{each['name']}.py": each["verdict"] for each in data["theorems"]}
    assert verdicts == dict.fromkeys(files, "holds")
    assert (data["regressions"], data["unlocked"], done.returncode) == ([], [], 0)
    checked = {project / step["file"] for each in data["theorems"] for step in each["steps"]}
    assert {file.resolve() for file in checked} == {(project / file).resolve() for file in files}


def test_a_copy_loads_the_copy_beside_it_and_not_the_bundled_theorem(project):
    (project / "theorems" / "distance_lipschitz.py").write_text("raise KeyError('the copy')")
    done = check(project, "theorems/contrast_lipschitz.py")
    assert done.returncode == 2
    assert "KeyError: 'the copy'" in done.stderr


def test_a_copy_is_held_to_the_released_lock(project):
    file = project / "theorems" / "contrast_constant.py"
    file.write_bytes(file.read_bytes().replace(b"t.given(", b"t.given('a > 1', "))
    done = check(project, "theorems/contrast_constant.py")
    found = [(each["theorem"], each["kind"]) for each in json.loads(done.stdout)["regressions"]]
    assert (found, done.returncode) == ([("theorems/contrast_constant.py", "hypothesis added")], 1)
