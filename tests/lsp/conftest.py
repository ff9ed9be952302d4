import pytest

from tests.lsp.client import Editor


@pytest.fixture(scope="module")
def shared_editor(tmp_path_factory):
    """One server for a module, since starting it takes longer than a test."""
    trusted = tmp_path_factory.mktemp("trusted")
    with Editor("--trust", trusted) as editor:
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
