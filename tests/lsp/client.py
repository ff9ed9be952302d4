"""An editor's side of the protocol. It shares no code with the server, nor with pygls."""

import json
import os
import queue
import re
import subprocess
import sys
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATIENCE = 300
CAPABILITIES = {
    "window": {"workDoneProgress": True},
    "workspace": {"inlayHint": {"refreshSupport": True}},
    "textDocument": {"hover": {"contentFormat": ["markdown"]}},
}


class Editor:
    def __init__(self, *options, folder=None, **variables):
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "pacproof", "lsp", *map(str, options)],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": str(ROOT)} | variables,
            start_new_session=True,
        )
        self.texts, self.published, self.heard = {}, {}, []
        self._inbox, self._numbers, self._busy = queue.Queue(), count(1), set()
        threading.Thread(target=self._listen, daemon=True).start()
        start = {"processId": os.getpid(), "rootUri": None, "capabilities": CAPABILITIES}
        self.offers = self.ask("initialize", start)["capabilities"]
        self.tell("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, *error):
        with suppress(OSError):
            self.process.stdin.close()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def _listen(self):
        with self.process.stdout as stream:
            while header := stream.readline():
                length = int(re.fullmatch(rb"Content-Length: (\d+)\r\n", header)[1])
                while stream.readline().strip():
                    pass
                self._inbox.put(json.loads(stream.read(length)))
        self._inbox.put(None)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def tell(self, method, params=None):
        self.send(method=method, params=params)

    def response(self, method, params=None):
        self.send(id=(number := next(self._numbers)), method=method, params=params)
        while (message := self.hear()).get("id") != number or "method" in message:
            pass
        return message

    def ask(self, method, params=None):
        return self.response(method, params)["result"]

    def hear(self):
        message = self._inbox.get(timeout=PATIENCE)
        assert message is not None, "the server has ended"
        self.heard.append(message)
        method, params = message.get("method"), message.get("params")
        if method and "id" in message:
            self.send(id=message["id"], result=None)
        if method == "textDocument/publishDiagnostics":
            self.published[params["uri"]] = params["diagnostics"]
        elif method == "window/workDoneProgress/create":
            self._busy.add(params["token"])
        elif method == "$/progress" and params["value"]["kind"] == "end":
            self._busy.remove(params["token"])
        return message

    def catch_up(self):
        """Once this is answered, the server has dealt with all that was sent before."""
        self.response("nothing/known")

    def until(self, condition):
        self.catch_up()
        while not condition():
            self.hear()

    def settle(self):
        self.until(lambda: not self._busy)

    def open(self, path, text=None):
        self.texts[path] = path.read_bytes().decode() if text is None else text
        known = {"uri": path.as_uri(), "languageId": "", "version": 0, "text": self.texts[path]}
        self.tell("textDocument/didOpen", {"textDocument": known})

    def edit(self, path, old, new):
        assert old in self.texts[path]
        self.replace(path, self.texts[path].replace(old, new, 1))

    def replace(self, path, text):
        self.texts[path] = text
        known = {"uri": path.as_uri(), "version": next(self._numbers)}
        changes = [{"text": text}]
        self.tell("textDocument/didChange", {"textDocument": known, "contentChanges": changes})

    def save(self, path):
        path.write_bytes(self.texts[path].encode())
        self.tell("textDocument/didSave", _about(path))

    def close(self, path):
        del self.texts[path]
        self.tell("textDocument/didClose", _about(path))

    def diagnostics(self, path):
        return self.published.get(path.as_uri(), [])

    def shown(self):
        """The messages that a user would see."""
        told = (x for x in self.heard if x.get("method") == "window/showMessage")
        return [message["params"]["message"] for message in told]

    def hints(self, path):
        everything = {"start": {"line": 0, "character": 0}, "end": {"line": 10**6, "character": 0}}
        return self.ask("textDocument/inlayHint", _about(path, range=everything))

    def hover(self, path, at):
        found = self.ask("textDocument/hover", _about(path, position=self.position(path, at)))
        return found and found["contents"]["value"]

    def fixes(self, path, at):
        here = dict.fromkeys(("start", "end"), self.position(path, at))
        params = _about(path, range=here, context={"diagnostics": []})
        return {fix["title"]: fix for fix in self.ask("textDocument/codeAction", params)}

    def completions(self, path, after):
        position = self.position(path, after, past=True)
        return self.ask("textDocument/completion", _about(path, position=position))

    def apply(self, path, edit):
        start, end = (self._offset(path, edit["range"][x]) for x in ("start", "end"))
        self.replace(path, self.texts[path][:start] + edit["newText"] + self.texts[path][end:])

    def apply_fix(self, path, fix):
        [edit] = fix["edit"]["changes"][path.as_uri()]
        self.apply(path, edit)

    def position(self, path, piece, past=False):
        """Of the start of a piece of the text, or of its end, in UTF-16."""
        text = self.texts[path]
        *above, line = re.split("\r?\n", text[: text.index(piece) + past * len(piece)])
        return {"line": len(above), "character": len(line.encode("utf-16-le")) // 2}

    def text_at(self, path, span):
        start, end = (self._offset(path, span[x]) for x in ("start", "end"))
        return self._text(path)[start:end]

    def _text(self, path):
        return self.texts[path] if path in self.texts else path.read_bytes().decode()

    def _offset(self, path, position):
        lines = self._text(path).split("\n")
        before = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]]
        above = sum(len(line) + 1 for line in lines[: position["line"]])
        return above + len(before.decode("utf-16-le"))

    def processes(self):
        """Each living process that the server has started, directly or not, with its parent."""
        found = {}
        for status in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError, ValueError):
                state, parent, _, session, *_ = status.read_text().rpartition(")")[2].split()
                if int(session) == self.process.pid and state != "Z":
                    found[int(status.parent.name)] = int(parent)
        return found


def _about(path, **more):
    return {"textDocument": {"uri": path.as_uri()}, **more}
