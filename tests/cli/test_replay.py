"""``check --certificates`` and ``replay``."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import pacproof
from pacproof.cli import run
from pacproof.kernel.certificate import MAX_FILE_BYTES, checksum

ROOT = Path(pacproof.__file__).parents[1]
STORED = Path(__file__).parent / "files" / "format_1.cert"
"""Written by the first release that had certificates. Never write it again."""

HEAD = 'from pacproof import Theorem, load\nt = Theorem("A title", implicit=True)\n'
SQUARES = HEAD + 't.given("x >= 1")\nt.conclude("x^2 >= x")\n'
CITING = HEAD + (
    't.unspecified("risk(x)")\nt.given("x >= 2")\n'
    't.cite("risk(x) <= 1/x", source="a book", name="bound")\nt.conclude("risk(x) <= 1/2")\n'
)
FINITE = HEAD + (
    "from pacproof.checks import FormsForest, metric_vc\nt.quantity(metric_vc)\n"
    "t.conclude(FormsForest(lambda N: [(0, 1, j) for j in range(2, N)], N=range(3, 5)))\n"
)
IRRATIONAL = HEAD + (
    't.let(k="int")\nt.cite("cos(k)^2 > 0", source="a book", name="zeros")\n'
    't.conclude("cos(k)^2 > 0")\n'
)
PAPER = r"""\documentclass{article}
\begin{document}
\begin{lemma}\label{lem:squares}
% pacproof: assume x \ge 1
\[ x^3 \ge x^2 \ge x \]
\end{lemma}
\end{document}
"""


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        code = run(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err)

    return call


@pytest.fixture
def certify(command):
    def call(files, *options):
        for name, text in files.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")
        return command("check", *files, "--certificates", "certs", "--jobs", 1, *options)

    return call


@pytest.fixture
def replay(command):
    def call(*targets):
        done = command("replay", *targets, "--json", "--jobs", 1)
        answer = json.loads(done.out)
        assert answer["format"] == 1
        return done.code, answer["certificates"]

    return call


def statements(claims):
    return [claim["statement"] for claim in claims]


def edited(old, new):
    """The stored certificate with an edit, and the checksum that fits it."""
    *lines, _ = STORED.read_text("utf-8").replace(old, new).splitlines()
    return "\n".join([*lines, checksum(lines)])


def test_a_certificate_of_format_1_replays_in_every_release(replay):
    assert replay(STORED) == (
        0,
        [
            {
                "file": str(STORED),
                "name": "stored",
                "title": "Few errors",
                "verdict": "holds",
                "declarations": ["n: integer", "eta: real", "risk: unspecified real function"],
                "hypotheses": ["n >= 1", "0 < eta and eta <= 1/10"],
                "proved": [
                    {"id": "conclusion", "statement": "risk(n, eta) < log(2)", "conditions": []}
                ],
                "rests_on": [
                    {
                        "id": "stored:risk",
                        "statement": "risk(n, eta) <= Mean(S)/n",
                        "conditions": ["n >= 1", "0 < eta and eta <= 1/10"],
                        "defined": [
                            *("n >= 0", "eta >= 0", "eta <= 1"),
                            *("Mean(S) converges absolutely", "n != 0"),
                        ],
                        "declarations": [
                            "risk: unspecified real function",
                            *("n: integer", "eta: real", "S: Binomial(n, eta)"),
                        ],
                        "as_written": "risk(n, eta) <= Mean(S)/n",
                        "source": "Lemma 2 of the paper",
                    }
                ],
                "steps": 2,
                "inferences": 67,
            }
        ],
    )


def test_a_theorem_with_an_assumption(certify, replay):
    assert certify({"citing.py": CITING}).code == 0
    code, [found] = replay("certs/citing.cert")
    assert (code, found["hypotheses"]) == (0, ["x >= 2"])
    assert statements(found["proved"]) == ["risk(x) <= 1/2"]
    [assumption] = found["rests_on"]
    assert (assumption["id"], assumption["source"]) == ("citing:bound", "a book")
    assert (assumption["statement"], assumption["conditions"]) == ("risk(x) <= 1/x", ["x >= 2"])


def test_a_certificate_does_not_tell_where_it_was_made(certify, tmp_path):
    paper = PAPER.replace(r"x^3 \ge x^2 \ge x \]", "\\Pr[\\text{miss}] \\le 2x \\]")
    certify({str(tmp_path / "citing.py"): CITING, str(tmp_path / "paper.tex"): paper})
    texts = [path.read_text("utf-8") for path in Path("certs").iterdir()]
    assert [("unspecified" in text, tmp_path.name in text) for text in texts] == [(True, False)] * 2


def test_an_answer_from_the_cache_is_certified_too(certify, replay):
    certify({"citing.py": CITING})
    first = replay("certs")
    os.remove("certs/citing.cert")
    certify({"citing.py": CITING})
    assert replay("certs") == first


def test_a_finite_check_is_an_assumption(certify, replay):
    assert certify({"finite.py": FINITE}).code == 0
    code, [found] = replay("certs")
    assert code == 0
    assert statements(found["proved"]) == ["VC(3) >= 1 and VC(4) >= 2"]
    assert statements(found["rests_on"]) == statements(found["proved"])
    assert found["rests_on"][0]["id"] == "finite check"


@pytest.mark.parametrize(
    "use",
    [
        't.conclude("2*cos(3*n)^2 > 0", by=load("irrational")(k="3*n"))',
        't.lemmas(load("irrational"))\nt.conclude("2*cos(3*n)^2 > 0")',
    ],
    ids=["named", "found"],
)
def test_a_lemma_comes_with_what_it_rests_on(certify, replay, use):
    Path("irrational.py").write_text(IRRATIONAL)
    assert certify({"user.py": f'{HEAD}t.let(n="int")\n{use}'}).code == 0
    code, [found] = replay("certs")
    assert (code, [a["id"] for a in found["rests_on"]]) == (0, ["irrational:zeros"])


def test_a_lemma_of_the_library_comes_with_its_proof(certify, replay):
    steps = 't.let(S="Binomial(10, 1/10)")\nt.conclude("P(S >= 5) <= Mean(S)/5", by=markov)'
    certify({"tail.py": f"from pacproof.lemmas import markov\n{HEAD}{steps}"})
    code, [found] = replay("certs")
    assert (code, found["declarations"], found["rests_on"]) == (0, ["S: Binomial(10, 1/10)"], [])


def test_a_document(certify, replay):
    assert certify({"paper.tex": PAPER}).code == 0
    code, [found] = replay("certs")
    assert (code, found["hypotheses"], found["rests_on"]) == (0, ["x >= 1"], [])
    assert {"x^3 >= x^2", "x^2 >= x"} <= {*statements(found["proved"])}


def test_two_theorems_of_one_name(certify, replay):
    assert certify({"a/same.py": SQUARES, "b/same.py": CITING}).code == 0
    assert sorted(os.listdir("certs")) == ["same-2.cert", "same.cert"]
    code, found = replay("certs")
    assert (code, [len(each["rests_on"]) for each in found]) == (0, [1, 0])


@pytest.mark.parametrize(
    ("claim", "code"), [("x^2 > x", 1), ("Sum(sin(k)/k, (k, 1, oo)) < 2", 3)], ids=["fails", "open"]
)
def test_a_theorem_that_does_not_hold_loses_its_certificate(certify, claim, code):
    certify({"squares.py": SQUARES})
    assert os.listdir("certs") == ["squares.cert"]
    done = certify({"squares.py": SQUARES.replace("x^2 >= x", claim)}, "--timeout", 0.5)
    assert (done.code, os.listdir("certs")) == (code, [])
    assert "squares is not proved, so it has no certificate" in done.err


TEXT = STORED.read_text("utf-8")
REFUSED = {
    "changed": (TEXT.replace('"1/10"', '"9/10"'), 2, "changed after it was written"),
    "cut": (TEXT[: len(TEXT) // 2], 2, "cut short"),
    "cut in its checksum": (TEXT[:-9], 2, "cut short"),
    "signed": (TEXT + "-- \nAda\n", 2, "text was added at its end"),
    "empty": ("", 2, "not a certificate"),
    "a theorem file": (SQUARES, 2, "not a certificate"),
    "later": (edited("certificate 1", "certificate 2"), 2, "only certificates of format 1"),
    "malformed": (edited('["conjoin",[],{}]', "["), 2, "malformed"),
    "forged": (edited('"1/10"', '"9/10"'), 1, "the kernel refuses this line"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(command, replay, name):
    text, code, cause = REFUSED[name]
    Path("bad.cert").write_text(text, encoding="utf-8")
    done = command("replay", "bad.cert")
    assert (done.code, done.out) == (code, "")
    assert re.fullmatch(rf"bad\.cert(:\d+)?: error: .*{cause}.*\n", done.err)
    _, [found] = replay("bad.cert")
    assert found.keys() == {"file", "verdict", "error", "line"}
    assert found["verdict"] == {1: "fails", 2: "unreadable"}[code]


def test_an_oversized_file_is_refused(command):
    with open("huge.cert", "wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    done = command("replay", "huge.cert")
    assert (done.code, "larger than 50 MB" in done.err) == (2, True)


@pytest.mark.parametrize(
    "content",
    [
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", " \n").encode() + b"\n\n",
        b"\n" + TEXT.rstrip().replace("\n", "\n\n").encode(),
    ],
    ids=["CRLF", "BOM", "UTF-16", "trailing blanks", "blank lines"],
)
def test_a_file_replays_however_it_was_saved(command, content):
    Path("saved.cert").write_bytes(content)
    assert command("replay", "saved.cert") == command("replay", STORED)


def test_the_worst_certificate_decides_the_exit_code(command):
    for name, text in {"good": TEXT, "forged": REFUSED["forged"][0], "empty": ""}.items():
        Path(f"{name}.cert").write_text(text, encoding="utf-8")
    assert command("replay", "good.cert", "forged.cert").code == 1
    done = command("replay", ".")
    assert (done.code, done.out.splitlines()[-1]) == (2, "1 of 3 certificates hold")


def test_nothing_to_replay_is_an_error(command):
    assert (command("replay", ".").code, command("replay", "missing.cert").code) == (2, 2)


def test_a_replay_that_never_ends_is_open(replay):
    lines = ["pacproof certificate 1", 'term ["num",{"rational":"3/1"}]', 'term ["exp",null,0]']
    lines += [f'term ["add",null,{n},{n}]' for n in range(1, 20)] + ['term ["rel",">",20,0]']
    lines += [f'infer ["compute",[{{"term":21}},[{10**7 + n}]],{{}}]' for n in range(1000)]
    Path("slow.cert").write_text("\n".join([*lines, checksum(lines)]))
    code, [found] = replay("slow.cert", "--timeout", 0.1)
    assert (code, found["verdict"]) == (3, "open")


def python(*arguments, **variables):
    environment = os.environ | {"PYTHONPATH": str(ROOT), **variables}
    options = {"capture_output": True, "text": True, "env": environment, "timeout": 300}
    return subprocess.run([sys.executable, *arguments], **options)


@pytest.mark.parametrize("method", ["fork", "spawn"][os.name != "posix" :])
def test_a_replay_runs_no_theorem_and_imports_no_search(certify, method):
    certify({"squares.py": SQUARES + 'open("ran", "w").close()\n'})
    os.remove("ran")
    os.replace("squares.py", "certs/squares.py")
    # Each process notes what it imports, a worker too: its standard error is not the terminal.
    Path("hooks").mkdir()
    Path("hooks/sitecustomize.py").write_text(
        "import sys\n"
        "class Noting:\n"
        "    def find_spec(self, name, *rest):\n"
        "        with open('imports', 'a') as file:\n"
        "            print(name, file=file)\n"
        "sys.meta_path.insert(0, Noting())\n"
    )
    paths = os.pathsep.join([str(ROOT), os.path.abspath("hooks")])
    done = python(
        "-m", "pacproof", "replay", "certs", PYTHONPATH=paths, PACPROOF_START_METHOD=method
    )
    assert (done.returncode, Path("ran").exists()) == (0, False)
    imported = Path("imports").read_text().split()
    assert imported.count("pacproof.kernel.certificate") == {"fork": 1, "spawn": 2}[method]
    banned = r"sympy|pacproof\.(search|lemmas|proofs|_theorems)|theorems|.*\.tactics"
    assert [name for name in imported if re.match(banned, name)] == []
