from xml.etree import ElementTree

import pytest

HEAD = 'from pacproof import Theorem\nt = Theorem("Mine")\nt.let(x="real")\nt.given("x >= 1")\n'
TRUE = HEAD + 't.conclude("x^2 >= x")\n'
MIXED = HEAD + (
    't.have("x > 1", name="strict")\n'
    't.calc("x^3", ">= x^2", ">= x")\n'
    't.erratum("x >= 2", where="p. 1", fix="Write 1.", name="misprint")\n'
    't.erratum("x >= 0", where="p. 2", fix="None.", name="accusation")\n'
    't.unspecified("c")\n'
    't.cite("c >= 1", source="Folklore", name="cited")\n'
    't.unspecified("d")\n'
    't.cite("d >= 1/(x - 1)", source="Folklore", name="pole")\n'
    't.have("d > 0", using="pole", name="blocked")\n'
)


def ids(run):
    return [line for line in run.stdout.splitlines() if "::" in line]


def counting(name):
    """Evidence is called once whenever its theorem is checked."""
    return HEAD + (
        "import os\n"
        "def count():\n"
        f"    with open('{name}.log', 'a') as log:\n"
        "        print(os.environ.get('PYTEST_XDIST_WORKER'), file=log)\n"
        "    return True\n"
        't.argued("x >= 0", why="Clear.", evidence=count)\n'
        + "".join(f't.have("x + {n} > 1")\n' for n in range(1, 6))
    )


def test_each_step_and_erratum_is_an_item_with_its_finding(python, write, tmp_path):
    write("theorems/mine.py", MIXED)
    run = python("pytest", "--junitxml=out.xml", "-o", "pacproof_timeout=2")
    cases = {c.get("name"): c for c in ElementTree.parse(tmp_path / "out.xml").iter("testcase")}
    failed = {name: f for name, case in cases.items() for f in case.iter("failure")}
    assert run.returncode == 1
    assert set(failed) == {"strict", "accusation", "pole", "blocked"}
    assert set(cases) - set(failed) == {"x_3_ge_x_2", "x_2_ge_x", "misprint", "cited"}
    assert failed["strict"].get("message").startswith("refuted: x > 1\n    at x = 1\n")
    assert failed["blocked"].get("message").startswith("unknown: d > 0")
    assert "listed as an error, but it is proved" in failed["accusation"].text
    assert "\ntheorems/mine.py:5: refuted: x > 1\n" in run.stdout
    assert "cited: c >= 1" in run.stdout.partition("rest on")[2]


def test_ids_outlast_moved_lines_and_nothing_is_collected_twice(python, write):
    write("theorems/mine.py", TRUE)
    write("theorems/moved.py", HEAD + '\n\nt.have("x > 0")\nt.conclude("x^2 >= x")\n')
    named = ["theorems/mine.py", "theorems/moved.py"]
    assert ids(python("pytest", "--co", "-q", "--doctest-modules", *named)) == [
        "theorems/mine.py::conclusion",
        "theorems/moved.py::x_gt_0",
        "theorems/moved.py::conclusion",
    ]


def test_a_theorem_is_checked_once_a_worker_and_only_if_selected(python, write, tmp_path):
    write("theorems/wanted.py", counting("wanted"))
    write("theorems/other.py", counting("other"))
    run = python("pytest", "-p", "xdist.plugin", "-n", "2", "-k", "wanted")
    workers = (tmp_path / "wanted.log").read_text().split()
    assert "6 passed" in run.stdout
    assert "rest on" in run.stdout
    assert sorted(workers) in (["gw0"], ["gw1"], ["gw0", "gw1"])
    assert not (tmp_path / "other.log").exists()


def test_a_file_that_cannot_load_is_a_collection_error_at_its_line(python, write):
    write("theorems/typo.py", HEAD + 't.have("y > 0")\n')
    write("theorems/syntax.py", HEAD + "t.have(\n")
    write("theorems/empty.py", HEAD)
    run = python("pytest", "--doctest-modules")
    assert run.returncode == pytest.ExitCode.INTERRUPTED
    assert "3 errors" in run.stdout
    assert "theorems/typo.py:5:9: y is not declared" in run.stdout
    assert "theorems/syntax.py:5:7: SyntaxError" in run.stdout
    assert "theorems/empty.py:2: empty has no steps" in run.stdout
    assert "loading.py" not in run.stdout


def test_the_folders_are_configurable(python, write):
    write("pyproject.toml", '[tool.pytest.ini_options]\npacproof_folders = ["proofs", "a/b"]\n')
    for folder in ("theorems", "paper/proofs/deep", "a/b", "b"):
        write(f"{folder}/mine.py", TRUE)
    assert ids(python("pytest", "--co", "-q")) == [
        "a/b/mine.py::conclusion",
        "paper/proofs/deep/mine.py::conclusion",
    ]


def test_a_bad_timeout_is_named(python, write):
    write("pyproject.toml", '[tool.pytest.ini_options]\npacproof_timeout = "soon"\n')
    write("theorems/mine.py", TRUE)
    run = python("pytest")
    assert run.returncode == pytest.ExitCode.INTERRUPTED
    assert "pacproof_timeout must be a number" in run.stdout


def test_an_unrelated_suite_imports_no_solver_and_keeps_its_tests(python, write):
    test = (
        "import sys, pacproof.testing  # Theorem(\n"
        "def test_light():\n"
        "    assert 'pacproof.testing.plugin' in sys.modules\n"
        "    heavy = {'flint', 'z3', 'sympy', 'mpmath', 'numpy', 'networkx', 'pacproof.kernel'}\n"
        "    assert not heavy & set(sys.modules)\n"
    )
    write("theorems/test_one.py", test)
    write("theorems/two_test.py", test)
    write("theorems/script.py", "raise SystemExit")
    write("elsewhere/mine.py", TRUE)
    run = python("pytest")
    assert (run.returncode, "2 passed" in run.stdout) == (0, True), run.stdout


def test_each_link_of_an_annotated_document_is_an_item(python, write):
    write(
        "theorems/paper.tex",
        "\\documentclass{article}\\begin{document}\n\\input{part}\n"
        "\\section{Loose}\\[ a = b \\]\\end{document}",
    )
    write("theorems/part.tex", "\\section{Mine}\n% pacproof: assume x > 1\n\\[ x^2 > x > 2 \\]\n")
    write("theorems/letter.tex", "\\documentclass{letter}")
    run = python("pytest")
    assert "1 failed, 1 passed, 1 skipped" in run.stdout
    assert "part.tex:3" in run.stdout
    assert "refuted: x > 2" in run.stdout


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ('pacproof_folders = ["proofs", "proof"]', "names proof, and there is no such folder"),
        ('pacproof_folders = ["a/proofs"]', "names a/proofs, and there is no such folder"),
        ('pacproof_folder = ["proofs"]', "did you mean pacproof_folders?"),
        ('pacprof-folders = ["proofs"]', "did you mean pacproof_folders?"),
    ],
)
def test_a_slip_in_the_settings_is_an_error(python, write, setting, cause):
    write("pyproject.toml", f"[tool.pytest.ini_options]\n{setting}\n")
    write("proofs/mine.py", TRUE)
    run = python("pytest")
    assert run.returncode == pytest.ExitCode.USAGE_ERROR
    assert cause in run.stdout


def test_what_looks_like_a_theorem_and_is_not_collected_is_named(python, write):
    names = ["test_error.py", "_draft.py", "build/mine.py"]
    for name in ("mine.py", *names):
        write(f"theorems/{name}", TRUE)
    write("theorems/paper.tex", "% pacprof: assume x > 0\n")
    run = python("pytest", "-W", "error")
    assert run.returncode == 0, run.stdout
    assert all(f"theorems/{name} is not checked" in run.stdout for name in (*names, "paper.tex"))


def test_a_theorem_file_on_the_command_line_is_collected_wherever_it_is(python, write):
    write("elsewhere/mine.py", TRUE)
    assert ids(python("pytest", "--co", "-q", "elsewhere/mine.py")) == [
        "elsewhere/mine.py::conclusion"
    ]


def test_a_missing_chapter_and_a_theorem_false_by_its_own_constant_fail(python, write):
    write("theorems/paper.tex", "% pacproof: assume x > 1\n\\[ x > 0 \\]\n\\input{gone}\n")
    for value in "12":
        write(f"theorems/ch{value}/_c.py", f"C = {value}")
        write(f"theorems/ch{value}/b.py", HEAD + 'from _c import C\nt.conclude(f"x >= {C}")')
    run = python("pytest")
    assert "2 failed, 2 passed" in run.stdout
    assert "paper.tex:3:1: skipped: \\input{gone}" in run.stdout
