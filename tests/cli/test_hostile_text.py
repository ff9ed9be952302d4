"""Every command, with control characters and CI commands in each piece of the user's text."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pacproof import Theorem, load

INLINE = "::error::x\x1b[2J\x07\x08\x7f\x9b1m\u202e\u2066 ##[error]y"
TEXT = f"{INLINE}\n::warning::z\r::notice::z\x85 ::debug::z\u2028::group::z"
NAME = f"{INLINE}\n::warning::z"
LEAK = re.compile(r"(?m)[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]|##\[|^\s*::.*")
ANNOTATION = re.compile(r"(?m)^::(error|warning) (file=[^:,\n]*,line=\d+,)?title=[a-z ]+::")
THEOREM = f"""\
from pacproof import Theorem
text = {TEXT!r}
t = Theorem(text, source=text)
t.let(x="real", y="real")
t.unspecified("c")
t.given("x >= 1", "y > 0")
t.note(text)
t.argued("c >= 1", why=text)
t.cite("c <= 2", source=text)
t.erratum("x > 1", where=text, fix=text)
t.conclude("c*x >= 1", asymptotic=text)
"""
DRAFT = rf"""\documentclass{{article}}\newtheorem{{lemma}}{{{INLINE}}}\begin{{document}}
\section{{{INLINE}}}
\begin{{lemma}}[{INLINE}]\label{{{INLINE}}}
% pacproof: assume x > 0
\end{{lemma}}\begin{{proof}}
\[ x \le \Pr[\text{{{INLINE}}}] \]
\[ \Pr[\text{{{INLINE}}}] \le 1/2 \] % pacproof: cite {INLINE}
\[ {INLINE} \le x \]
\[ x > 1 \label{{a{INLINE}}} \]
\end{{proof}}\end{{document}}
"""
FILES = {
    f"theorems/{NAME}.py": THEOREM,
    f"{NAME}.py": THEOREM + 't.have("x > 2")',
    f"{NAME}.tex": DRAFT,
    "including.tex": DRAFT.replace(r"\section", r"\input"),
    "annotated.tex": DRAFT.replace("assume x > 0", INLINE),
    "raising.py": f"from pacproof import Theorem\nraise ValueError({TEXT!r})  # {INLINE}",
    "warned.py": f"{THEOREM}1 is 1  # {INLINE}",
    "formula.py": f"{THEOREM}t.have(text)",
    "named.py": f't = __import__("pacproof").Theorem("T")\nt.have("1 > 0", using={TEXT!r})',
    f"{NAME}.csv": f"{INLINE}\nx{INLINE},b,c\nx{INLINE},c,b\nX{INLINE},c,b",
    "short.csv": f"a,b,c\n{INLINE},b",
    "batch.jsonl": "\n".join(
        json.dumps({"id": TEXT, "assume\x1b\u202e##[": [], **line})
        for line in ({"claim": "1 < 2"}, {"claim": TEXT}, {"claim": "x > 0", "vars": {TEXT: TEXT}})
    ),
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    Path("theorems").mkdir()
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")


def leaks(*texts):
    return [leak for text in texts for leak in LEAK.findall(ANNOTATION.sub("annotation ", text))]


@pytest.mark.parametrize(
    "command",
    [
        "check theorems --unused",
        "check theorems --as-printed --json",
        "check theorems --smt2 NAME",
        "check NAME.py",
        "check NAME.tex",
        "check NAME.tex --json",
        "check including.tex",
        "check annotated.tex",
        "check raising.py",
        "check formula.py",
        "check named.py",
        "check NAME",
        "check NAME.tex --preamble NAME",
        "check --NAME",
        "lock theorems",
        "lock NAME.py",
        "latex theorems NAME.py --explain",
        "latex theorems --errata",
        "latex theorems --fragment",
        "latex theorems -o NAME/a.tex",
        "report theorems NAME.py NAME.tex -o NAME",
        "prove NAME",
        "prove x>0 NAME",
        "prove x>0 --var NAME",
        "prove --latex NAME",
        r"prove --latex \Pr[\text{NAME}]<1",
        "prove --batch batch.jsonl",
        "prove --batch NAME",
        "parse NAME",
        r"parse --latex \text{NAME}",
        "tighten x<c --minimize NAME",
        "shatter NAME.csv",
        "shatter NAME.csv --json",
        "shatter NAME.csv --plot NAME.svg",
        "shatter NAME.csv --dim 1 --p NAME",
        "shatter short.csv",
        "vc --points NAME",
        "new NAME",
        "new NAME/a",
        "new NAME/a --json",
        "NAME",
    ],
)
def test_no_command_prints_or_writes_what_the_text_would_do(pacproof, folder, command):
    run = pacproof(*(word.replace("NAME", NAME) for word in command.split()))
    assert run.code != 4
    written = (p for p in Path().rglob("*") if p.suffix in (".html", ".svg", ".lock", ".smt2"))
    assert not leaks(run.out, run.err, *(path.read_bytes().decode() for path in written))


def test_a_locks_contents_are_shown_harmlessly(pacproof, folder):
    assert pacproof("lock", "theorems").code == 0
    lock = json.loads(Path("pacproof.lock").read_text())
    entry = lock["theorems"][f"theorems/{NAME}.py"]
    entry["conclusions"].append({"claim": TEXT})
    entry["hypotheses"].append({"claim": TEXT})
    entry["declarations"]["x"] = TEXT
    lock["theorems"][f"theorems/{TEXT}"] = entry
    Path("pacproof.lock").write_text(json.dumps(lock))
    for run in (pacproof("check", "theorems", "--locked"), pacproof("lock", "theorems")):
        assert "theorem gone" in run.out
        assert not leaks(run.out, run.err)


def test_json_keeps_the_text(pacproof, folder):
    lines = pacproof("prove", "--batch", "batch.jsonl").out.splitlines()
    assert [json.loads(line)["id"] for line in lines] == [TEXT] * 3


@pytest.mark.parametrize(
    "arguments",
    [
        ["pacproof", "check", "warned.py"],
        [
            "pytest",
            "-v",
            "-rA",
            "--disable-warnings",
            "-o",
            "pacproof_folders=*",
            "--continue-on-collection-errors",
        ],
    ],
)
def test_nor_does_python_or_pytest_on_its_behalf(folder, arguments):
    Path("pytest.ini").touch()
    environment = os.environ | {"NO_COLOR": "1"}
    run = subprocess.run([sys.executable, "-m", *arguments], capture_output=True, env=environment)
    assert b"error::x" in run.stdout + run.stderr
    assert not leaks(run.stdout.decode(), run.stderr.decode())


def test_nor_does_a_notebook(folder):
    theorem = load(os.path.abspath(f"{NAME}.py"))
    assert not leaks(repr(theorem), theorem._repr_markdown_(), theorem.check()._repr_markdown_())
    with pytest.raises(ValueError, match="error") as raised:
        Theorem("T").have("1 > 0", using=TEXT)
    assert not leaks(str(raised.value))
