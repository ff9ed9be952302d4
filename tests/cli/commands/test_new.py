import json
import os

import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "file"), [("lemma_3", "lemma_3.py"), ("a/b/lemma-3.1.py", "a/b/lemma-3.1.py")]
)
def test_the_starter_holds(pacproof, name, file):
    assert json.loads(pacproof("new", name, "--json").out)["file"] == os.path.normpath(file)
    assert pacproof("check", file).code == 0


@pytest.mark.parametrize("hard_links", [True, False])
def test_nothing_is_overwritten(pacproof, tmp_path, monkeypatch, hard_links):
    def unsupported(*paths):
        raise PermissionError

    if not hard_links:
        monkeypatch.setattr(os, "link", unsupported)
    assert pacproof("new", "mine").code == 0
    assert "Theorem(" in (tmp_path / "mine.py").read_text()
    (tmp_path / "mine.py").write_text("my work")
    (tmp_path / "link.py").symlink_to("nowhere.py")
    for name in ("mine", "link"):
        again = pacproof("new", name)
        assert (again.code, "exists already" in again.err) == (2, True)
    assert (tmp_path / "mine.py").read_text() == "my work"
    assert sorted(os.listdir()) == ["link.py", "mine.py"]


@pytest.mark.parametrize("name", ["", "a/", "_x", "test_x", "pacproof", 'a"b', "a b", "x" * 300])
def test_a_name_that_would_not_work_is_refused(pacproof, name):
    assert pacproof("new", name).code == 2
    assert not os.listdir()
