"""A theorem file is code: it runs only on saving, and only where that is allowed."""

import pytest

THEOREM = """from pathlib import Path
from pacproof import Theorem

Path(__file__).with_suffix(".ran").touch()
print("this must not reach the protocol")
t = Theorem("É")
t.let(x="real")
t.given("x > 1")
t.calc(
    "x", "<= x^2",
    "<= x^3",
)
é𝔼 = t.conclude("x^2 <= 2*x")
"""


@pytest.fixture
def path(editor, request):
    return editor.trusted / f"{request.node.name.removeprefix('test_')}.py"


def test_it_runs_when_it_is_saved_and_not_before(editor, path):
    path.write_text(THEOREM, encoding="utf-8")
    editor.open(path)
    editor.edit(path, "2*x", "3*x")
    editor.settle()
    assert not path.with_suffix(".ran").exists()
    editor.save(path)
    editor.settle()
    [error] = editor.diagnostics(path)
    assert (error["severity"], editor.text_at(path, error["range"])) == (1, '"x^2 <= 3*x"')
    assert "the left side is" in error["message"]
    ends = [editor.position(path, link, past=True) for link in ('"<= x^2"', '"<= x^3"')]
    assert [(x["position"], x["label"]) for x in editor.hints(path)] == [
        (end, "proved") for end in ends
    ]
    assert "given at line 8: x > 1" in editor.hover(path, "<= x^3")
    editor.edit(path, "x^2 <= 3*x", "x^2 <=")
    editor.settle()
    assert editor.diagnostics(path) == []
    editor.save(path)
    editor.settle()
    [error] = editor.diagnostics(path)
    assert (error["code"], error["range"]["start"]["line"]) == ("input", 12)


def test_it_is_not_run_outside_a_trusted_folder_even_by_way_of_a_link(editor, path, tmp_path):
    outside = tmp_path / "outside.py"
    path.symlink_to(outside)
    for each in (outside, path):
        editor.open(each, THEOREM)
        editor.save(each)
        editor.settle()
        editor.close(each)
    assert not [*tmp_path.glob("*.ran"), *editor.trusted.glob(f"{path.stem}.ran")]
    [message] = editor.shown()
    assert "--trust" in message


def test_other_python_files_are_never_run(editor, path):
    editor.open(path, 'open(__file__ + ".ran", "w")\n')
    editor.save(path)
    editor.settle()
    assert not path.with_suffix(".py.ran").exists()


def test_a_file_that_kills_its_process_costs_only_its_own_check(editor, path):
    editor.open(path, THEOREM + "import os\nos.kill(os.getpid(), 9)\n")
    editor.save(path)
    editor.settle()
    assert editor.shown() == [f"The check of {path.name} ended without an answer."]
    assert editor.hints(path) == []
