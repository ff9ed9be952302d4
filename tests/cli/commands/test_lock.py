import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

FORMAT_1 = Path(__file__).parent / "files" / "format_1.lock"
SQUARES = """\
from pacproof import Theorem, exhaustion
from pacproof.checks import FormsForest

t = Theorem("Squares")
t.let(x="real", n="int")
t.define(half="1/2")
t.define(low="half*x", spare="3")
t.unspecified("c")
t.given("x >= 1")
t.argued("c >= 1", why="It counts something.")
t.have("x^2 >= x")
with t.suppose("2 <= n <= 8"):
    t.have("2^n <= n^3", by=exhaustion("n"))
t.verify(FormsForest(lambda N: [(0, 1, j) for j in range(2, N)], N=range(3, 6)))
t.erratum("x^2 > x", where="Lemma 2", fix="Allow equality.")
t.conclude("x^2 >= low")
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a").mkdir()
    Path("a/squares.py").write_text(SQUARES)
    shutil.copy(FORMAT_1, "pacproof.lock")


def edit(old, new):
    assert old in SQUARES
    Path("a/squares.py").write_text(SQUARES.replace(old, new))


def found(pacproof, *targets):
    run = pacproof("check", *targets, "--locked", "--json")
    data = json.loads(run.out)
    assert all(theorem["verdict"] == "holds" for theorem in data["theorems"])
    assert run.code == bool(data["regressions"])
    return [(regression["kind"], regression["line"]) for regression in data["regressions"]]


def test_format_1_is_written_and_read(pacproof, folder):
    assert found(pacproof, "a") == []
    Path("pacproof.lock").unlink()
    assert pacproof("lock", "a").code == 0
    written = Path("pacproof.lock").read_text()
    assert '"range": "3 <= N <= 5", "extent": [{"values": {"N": {"low": 3, "high": 5}}}]' in written
    assert re.sub(r', "extent": .*\]', "", written) == FORMAT_1.read_text()


@pytest.mark.parametrize(
    ("old", "new", "kinds"),
    [
        ("n <= 8", "n < 8", ["range shrunk"]),
        ("n <= 8", "n < 10", []),
        ("range(3, 6)", "[3, 5]", ["range shrunk"]),
        ("range(3, 6)", "[3, 4, 5, 7]", []),
    ],
)
def test_ranges_are_compared_by_their_data_and_not_their_words(pacproof, folder, old, new, kinds):
    assert pacproof("lock", "a").code == 0
    lock = Path("pacproof.lock")
    lock.write_text(re.sub('"range": "[^"]*"', '"range": "some cases"', lock.read_text()))
    edit(old, new)
    assert [kind for kind, _ in found(pacproof, "a")] == kinds


@pytest.mark.parametrize("extent", ["3", "[3]", '[{"values": {"N": {"low": "3", "high": 5}}}]'])
def test_a_malformed_extent_is_refused(pacproof, folder, extent):
    text = FORMAT_1.read_text().replace('"range":', f'"extent": {extent}, "range":')
    Path("pacproof.lock").write_text(text)
    run = pacproof("check", "a", "--locked")
    assert run.code == 2
    assert "not a lock" in run.err


@pytest.mark.parametrize(
    ("old", "new", "kind", "line"),
    [
        ('half="1/2"', 'half="1/3"', "statement changed", 6),
        ('unspecified("c")', 'unspecified("c", kind="int")', "assumption added", 10),
        ("x^2 >= low", "x^2 >= low - 1", "statement changed", 16),
        ('given("x >= 1"', 'given("x >= 1", "x <= 9"', "hypothesis added", 9),
        ('have("x^2 >= x"', 'argued("x^2 >= x", why="Clear."', "now assumed", 11),
        ('have("x^2 >= x"', 'argued("x <= x^2", why="Clear."', "assumption added", 11),
        ("n <= 8", "n < 8", "range shrunk", 13),
        ("range(3, 6)", "[3, 5]", "range shrunk", 14),
        ("t.erratum", "# t.erratum", "erratum gone", 4),
    ],
)
def test_a_regression_is_named_until_it_is_accepted(pacproof, folder, old, new, kind, line):
    edit(old, new)
    assert found(pacproof, "a") == [(kind, line)]
    assert f"a/squares.py:{line}: {kind}: " in pacproof("lock", "a").out
    assert found(pacproof, "a") == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('t.argued("c >= 1", why="It counts', '\n\nt.argued("c≥1", name="c", why="It sizes'),
        ('t.have("x^2 >= x")', 't.have("x^3 >= x")\nt.have("x <= x^2")'),
        ('spare="3"', 'spare="4"'),
        ("n <= 8", "n <= 9"),
        ("range(3, 6)", "range(3, 7)"),
    ],
)
def test_a_harmless_edit_passes(pacproof, folder, old, new):
    edit(old, new)
    assert found(pacproof, "a") == []


def test_a_kind_is_part_of_the_statement_and_of_an_erratum(pacproof, folder):
    edit('x="real"', 'x="int"')
    assert found(pacproof, "a") == [("statement changed", 5), ("erratum gone", 15)]


def test_namesakes_stay_apart_and_only_a_named_place_loses_a_theorem(pacproof, folder):
    Path("b").mkdir()
    Path("b/squares.py").write_text(SQUARES.replace("1/2", "1/4"))
    assert pacproof("lock", "b/squares.py").code == 0
    assert found(pacproof, ".") == []
    Path("a/squares.py").unlink()
    assert found(pacproof, "b") == []
    for target in (".", "a", "a/squares.py"):
        assert found(pacproof, target) == [("theorem gone", 4)]
    assert json.loads(pacproof("lock", "a", "--json").out)["removed"] == ["a/squares.py"]
    assert list(json.loads(Path("pacproof.lock").read_text())["theorems"]) == ["b/squares.py"]


def test_an_inherited_assumption_is_a_regression(pacproof, folder):
    head = 'from pacproof import Theorem, load\nt = Theorem("T")\n'
    base = head + 't.unspecified("c")\nt.cite("c >= 1", source="Lore")\nt.conclude("c > 0")'
    top = head + 't.share(load("base"), "c")\nt.conclude("c > 0", by=load("base"))'
    Path("base.py").write_text(base)
    Path("top.py").write_text(top)
    assert pacproof("lock", "top.py").code == 0
    Path("base.py").write_text(base.replace("c >= 1", "c >= 2"))
    Path("top.py").write_text(top + "\n")
    assert found(pacproof, "top.py") == [("assumption added", 4)]


LOCK_TOGETHER = """
import sys, time
from pacproof.cli import run
from pacproof.report import files

write = files.write_atomically

def slowly(*arguments):
    time.sleep(0.3)  # between reading the lock and writing it
    write(*arguments)

files.write_atomically = slowly
sys.exit(run(["lock", sys.argv[1], "--jobs", "1"]))
"""


def test_concurrent_runs_keep_each_others_entries_and_leave_no_file(folder):
    names = [f"t{number}.py" for number in range(5)]
    for name in names:
        Path(name).write_text('from pacproof import Theorem\nt = Theorem("T")\nt.conclude("1 < 2")')
    runs = [subprocess.Popen([sys.executable, "-c", LOCK_TOGETHER, name]) for name in names]
    assert [run.wait() for run in runs] == [0] * len(names)
    assert list(json.loads(Path("pacproof.lock").read_text())["theorems"]) == [
        "a/squares.py",
        *names,
    ]
    assert {path.name for path in Path().iterdir()} == {"a", "pacproof.lock", *names}


def test_a_failing_theorem_is_not_locked(pacproof, folder):
    edit('half="1/2"', 'half="2"')
    assert pacproof("lock", "a").code == 1
    assert Path("pacproof.lock").read_text() == FORMAT_1.read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [('{"format": 2}', "upgrade"), ("<<<<<<<", "pacproof.lock:1:1"), ("[]", "not a lock")],
)
def test_an_unreadable_lock_is_refused_and_kept(pacproof, folder, text, message):
    Path("pacproof.lock").write_text(text)
    for run in (pacproof("lock", "a"), pacproof("check", "a", "--locked")):
        assert run.code == 2
        assert message in run.err
    assert Path("pacproof.lock").read_text() == text


def unused(pacproof, body):
    Path("u.py").write_text(
        "from pacproof import Theorem\nfrom pacproof.lemmas import markov\n"
        f't = Theorem("U")\nt.let(x="real", y="real")\n{body}'
    )
    lists = json.loads(pacproof("check", "u.py", "--unused", "--json").out)["theorems"][0]["unused"]
    return lists and [item["statement"] for item in lists["hypotheses"] + lists["steps"]]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            't.given("x >= 1", "y > 0")\nt.have("y^3 > 0")\nt.conclude("x^2 >= x")',
            ["y > 0", "y^3 > 0"],
        ),
        ('t.given("x > 0")\nt.conclude("log(x) == log(x)")', []),
        ('t.given("x >= 1", "x >= 2")\nt.conclude("x > 0")', ["x >= 2"]),
        (
            't.let(X="Binomial(10, x)")\nt.given("x > 0", "x <= 1/10")\n'
            't.conclude("P(X >= 2) <= 1/2", by=markov)',
            [],
        ),
        (
            't.unspecified("f(x)")\nt.given("x >= y", "y >= 1")\n'
            't.argued("f >= 1", why="As x >= 1.")\nt.conclude("f > 0")',
            [],
        ),
        ('t.given("y > 0")\nt.conclude("x > 0")', None),
    ],
)
def test_only_what_can_go_is_unused(pacproof, folder, body, expected):
    assert unused(pacproof, body) == expected
