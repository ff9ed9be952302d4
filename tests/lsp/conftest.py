import pytest

from tests.lsp.client import Editor


@pytest.fixture(scope="module")
def shared_editor(tmp_path_factory):
    """One server for a module, since starting it takes longer than a test."""
    trusted = tmp_path_factory.mktemp("trusted")
    folder = tmp_path_factory.mktemp("current")
    (folder / "multiprocessing.py").write_text("raise SystemExit('the current folder was run')")
    with Editor("--trust", trusted, folder=folder) as editor:
        editor.trusted = trusted
        yield editor


@pytest.fixture
def editor(shared_editor):
    yield shared_editor
    for path in list(shared_editor.texts):
        shared_editor.close(path)
    shared_editor.settle()
    assert not any(shared_editor.published.values())
    shared_editor.heard.clear()
