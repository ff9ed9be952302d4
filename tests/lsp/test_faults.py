"""Nothing ends the server but the editor, and nothing outlives it."""

import os
import signal
import sys
import time
from contextlib import suppress
from itertools import count

import pytest

from tests.lsp.client import PATIENCE, Editor

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

FALSE = "% pacproof: assume x > 0\n\\[ x^2 \\ge x \\]\n"
ENDLESS = """import subprocess, sys
from pacproof import Theorem
t = Theorem("Endless")
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
open(__file__ + ".began", "w").close()
while True:
    pass
"""


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def workers(editor):
    server = editor.process.pid
    return {x for x, parent in editor.processes().items() if server not in (x, parent)}


def checkers(editor):
    return {editor.processes()[worker] for worker in workers(editor)}


def test_malformed_messages_do_not_end_the_server(editor, tmp_path):
    framed = b"Content-Length: %d\r\n\r\n%s"
    for body in (b"{", b"[]", b"\xff\xfe\x00", b"null", b'{"jsonrpc": "2.0"}', b"[" * 10**5):
        editor.write(framed % (len(body), body))
    editor.write(b"no header\r\n\r\nContent-Length: 99999999999999\r\n\r\n")
    editor.write(framed % (3, b'{"too": "short a length"}'))
    assert editor.response("textDocument/hover", {"position": 1})["error"]["code"] == -32602
    editor.tell("textDocument/didOpen", {"textDocument": 7})
    for uri in ("untitled:1", "file:///never/opened.tex", "file:///a%00.tex"):
        about = {"textDocument": {"uri": uri, "version": 1}}
        editor.tell("textDocument/didChange", about | {"contentChanges": [{"text": ""}]})
        editor.tell("textDocument/didClose", about)
        assert (
            editor.ask("textDocument/hover", about | {"position": {"line": 9, "character": 9}})
            is None
        )
    editor.open(path := tmp_path / "a.tex", FALSE + "\ud800")
    editor.settle()
    assert [x["code"] for x in editor.diagnostics(path)] == ["refuted"]


def test_a_check_is_made_again_if_its_process_is_killed(editor, tmp_path):
    editor.open(path := tmp_path / "a.tex", FALSE.replace("0", "1/9"))
    editor.settle()
    [checker] = checkers(editor)
    os.kill(checker, signal.SIGSTOP)
    editor.edit(path, "x^2", "x^3")
    editor.catch_up()
    os.kill(checker, signal.SIGKILL)
    editor.settle()
    assert "x^3" in editor.diagnostics(path)[0]["message"]
    assert editor.shown() == []


def test_an_edit_cancels_the_search_that_it_outdates(editor, tmp_path):
    (tmp_path / "pacproof.toml").write_text("timeout = 100000")
    editor.open(path := tmp_path / "a.tex", FALSE.replace("0", "1/8"))
    editor.settle()
    frozen, numbers = workers(editor), count(1)
    for worker in frozen:  # whichever takes a question will never answer it
        os.kill(worker, signal.SIGSTOP)

    def cancelled():
        editor.replace(path, FALSE.replace("x^2", f"x^2 - {next(numbers)}"))
        time.sleep(0.2)
        return not frozen & workers(editor)

    eventually(cancelled)
    editor.settle()
    assert [x["code"] for x in editor.diagnostics(path)] == ["refuted"]


def test_killed_workers_are_replaced(editor, tmp_path):
    editor.open(path := tmp_path / "a.tex", FALSE.replace("0", "1/6"))
    editor.settle()
    for worker in (killed := workers(editor)):
        os.kill(worker, signal.SIGKILL)
    eventually(lambda: not killed & workers(editor))
    editor.edit(path, "x^2", "x^5")
    editor.settle()
    assert "x^5" in editor.diagnostics(path)[0]["message"]


@pytest.mark.parametrize("ending", ["exit", "closed pipe", "SIGTERM", "SIGKILL"])
def test_no_process_is_left_behind(ending, tmp_path):
    with Editor("--trust", tmp_path, "--stdio") as editor:
        editor.open(tmp_path / "a.tex", FALSE)
        editor.open(path := tmp_path / "endless.py", ENDLESS)
        editor.save(path)
        eventually(path.with_suffix(".py.began").exists)
        editor.until(lambda: editor.diagnostics(tmp_path / "a.tex"))
        try:
            assert len(editor.processes()) >= 5
            if ending == "exit":
                assert editor.ask("shutdown") is None
                editor.tell("exit")
            elif ending == "closed pipe":
                editor.process.stdin.close()
            else:
                editor.process.send_signal(getattr(signal, ending))
            code = editor.process.wait(PATIENCE)
            assert code == {"SIGTERM": 143, "SIGKILL": -9}.get(ending, 0)
            eventually(lambda: not editor.processes())
        finally:
            for process in editor.processes():
                with suppress(OSError):
                    os.kill(process, signal.SIGKILL)


def test_a_new_process_takes_over_after_many_edits(editor, tmp_path):
    editor.open(path := tmp_path / "a.tex", FALSE.replace("0", "1/7"))
    editor.settle()
    [first] = checkers(editor)

    def replaced():
        editor.replace(path, editor.texts[path] + "\n")
        editor.settle()
        assert [x["code"] for x in editor.diagnostics(path)] == ["refuted"]
        return first not in editor.processes()

    eventually(replaced)
