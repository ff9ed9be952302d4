"""The manual's first theorem is written, broken, mended and tested as it shows."""

import shlex

from tests.manual import blocks, examples


def squeezed(line):
    return " ".join(line.split())


def side(diff, signs):
    return "".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] in signs)


def test_the_first_theorem_runs_command_by_command(python, tmp_path):
    theorem = tmp_path / "theorems" / "few_errors.py"
    as_tests = [("console", text) for text in blocks("workflow", "console", "Theorems as tests")]
    for language, text in examples("theorems", "") + as_tests:
        if language == "python":
            assert text in theorem.read_text()
        elif language == "diff":
            assert theorem.read_text().count(side(text, " -")) == 1
            theorem.write_text(theorem.read_text().replace(side(text, " -"), side(text, " +")))
        else:
            command, *shown = text.removeprefix("$ ").splitlines()
            run = python(*shlex.split(command, comments=True))
            assert run.returncode == int(command.partition("# exits with ")[2] or 0), run.stdout
            printed = map(squeezed, run.stdout.splitlines())
            for line in shown:
                # Each search goes on from where the last one stopped, so the order counts.
                assert line == "..." or squeezed(line) in printed, run.stdout


def test_the_plugins_examples_run(python, write):
    write("pyproject.toml", *blocks("workflow", "toml", "Theorems as tests"))
    write("test_example.py", *blocks("api", "python", "Assertions"))
    python("pacproof", "new", "paper/appendix/mine")
    assert " 5 passed" in python("pytest").stdout
