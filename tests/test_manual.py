"""The examples of the manual run, and print what they show. Its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from pacproof.search.context import Context
from pacproof.search.prove.moves import Task
from pacproof.search.prove.prover import prove
from pacproof.search.session import Session
from pacproof.syntax.scope import Scope
from tests.manual import PAGES, ROOT, blocks

CONSOLES = (
    "README",
    "commands",
    "formulas",
    "limits",
    "prover",
    "publishing",
    "reading-latex",
    "trust",
)
RUN_HERE = {*CONSOLES, "CONTRIBUTING", "api", "architecture", "lemmas", "workflow"}
RUN_ELSEWHERE = {
    "checking-latex": "cli/test_drafts.py",
    "evidence": "limits/test_fuzzing.py",
    "theorems": "theorems/test_manual.py",
    "shattering": "vc/test_manual.py",
}
SQUARES = """from pacproof import Theorem

t = Theorem("Squares")
t.let(x="real", y="real")
t.given("x >= {}", "y > 0")
t.have("x + 1 > x")
t.conclude("x^2 >= x")
"""


@pytest.fixture
def shell(tmp_path):
    """Runs a line in an empty folder, with this checkout as the pacproof command."""
    if os.name != "posix":
        pytest.skip("the examples are for a POSIX shell")
    command = tmp_path / ".bin" / "pacproof"
    command.parent.mkdir()
    command.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m pacproof "$@"\n')
    command.chmod(0o755)
    paths = {"PATH": f"{command.parent}:{os.environ['PATH']}", "PYTHONPATH": str(ROOT)}

    def run(line):
        options = {"cwd": tmp_path, "env": os.environ | paths, "timeout": 300}
        return subprocess.run(line, shell=True, capture_output=True, text=True, **options)

    return run


def commands(block):
    for part in re.split(r"(?m)^\$ ", block)[1:]:
        command, *shown = part.splitlines()
        yield command, shown


def assert_shows(done, shown):
    def steady(line):
        return re.sub(r'"seconds": [\d.]+', "", line)

    printed = map(steady, (done.stdout + done.stderr).splitlines())
    for line in shown:
        # Each search goes on from where the last one stopped, so the order counts.
        assert line == "..." or steady(line) in printed, done.stdout + done.stderr


def test_every_page_with_an_example_has_a_test():
    assert {p.stem for p in PAGES if "```" in p.read_text("utf-8")} <= {*RUN_HERE, *RUN_ELSEWHERE}
    assert all((ROOT / "tests" / file).exists() for file in RUN_ELSEWHERE.values())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\((\S+?)\)", prose)):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
    listed = f"({page.relative_to(ROOT).as_posix()})"
    assert page == PAGES[0] or listed in PAGES[0].read_text("utf-8")


@pytest.mark.parametrize("name", CONSOLES)
def test_commands_print_what_the_page_shows(shell, tmp_path, name):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for command, shown in (pair for block in blocks(name, "console") for pair in commands(block)):
        # The launcher would install the checkout, and then run the same command.
        assert_shows(shell(command.replace("python3 run.py", "pacproof")), shown)


def test_the_readmes_draft_has_no_annotation():
    assert "pacproof" not in (ROOT / "examples" / "draft.tex").read_text("utf-8")


@pytest.mark.parametrize("section", ["", "sympy and z3"], ids=["opening", "bridges"])
def test_an_example_of_the_api_runs(section):
    [example] = blocks("api", "python", section)
    exec(example, {})


@pytest.mark.parametrize(
    "example",
    [*blocks("formulas", "python"), *blocks("lemmas", "python")],
    ids=["sequences", "vectors", "probability", "lemmas"],
)
def test_the_examples_of_formulas_and_lemmas_hold(example):
    names = {}
    exec(example, names)
    assert names["t"].check().verdict == "holds"


def test_the_walk_through_a_subject_quotes_its_code():
    *excerpts, _ = blocks("architecture", "python")
    code = "".join(path.read_text("utf-8") for path in ROOT.glob("pacproof/theories/**/*.py"))
    assert len(excerpts) > 4
    assert [excerpt for excerpt in excerpts if excerpt not in code] == []


def test_the_example_strategy_proves_its_bound():
    strategy = {}
    exec(blocks("architecture", "python")[-1], strategy)
    f = Scope(implicit=True).number("exp(x) - 1 - x")
    task = Task(Context(Session(prove, 60), variables=f.free), f, ">=")
    assert next(strategy["moves"](task)).run(0).claim is task.claim


def test_the_lock_catches_the_edit_and_so_does_the_hook(shell, tmp_path):
    (tmp_path / "theorems").mkdir()
    (lock, locked), (unused,) = (
        list(commands(*blocks("workflow", "console", section)))
        for section in ("The lock", "Unused hypotheses and steps")
    )
    [hook] = blocks("workflow", "sh", "The lock")
    (tmp_path / "squares.py").write_text(SQUARES.format(1))
    for (command, shown), least, code in ((lock, 1, 0), (locked, 2, 1), (unused, 1, 0)):
        (tmp_path / "theorems" / "squares.py").write_text(SQUARES.format(least))
        assert_shows(shell(command), shown)
        assert shell(hook).returncode == code
    workflow = (ROOT / "examples" / "proofs.yml").read_text("utf-8")
    assert shell(re.findall(r"run: (pacproof.*)", workflow)[0]).returncode == 0


@pytest.mark.parametrize("name", ["latex", "report"])
@pytest.mark.usefixtures("shared_cache")
def test_the_commands_for_publishing_write_their_files(shell, tmp_path, name):
    if name == "latex" and not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    (tmp_path / "my_lemma.py").write_text(SQUARES.format(1))
    [lines] = blocks("publishing", "sh", "" if name == "latex" else "A web report")
    for line in lines.splitlines():
        # Other tests render the whole library.
        done = shell(line.replace("--all", "theorem_2_4"))
        assert done.returncode == 0, done.stderr
    if name == "report":
        assert (tmp_path / "site" / "index.html").exists()
        return
    packages, _, body = blocks("publishing", "latex")[0].partition("...")
    text = rf"\documentclass{{article}}{packages}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "paper.tex").write_text(text)
    assert shell("pdflatex -halt-on-error paper").returncode == 0
    assert {p.stem for p in tmp_path.glob("*.pdf")} == {"theorem_2_4", "errata", "paper"}
