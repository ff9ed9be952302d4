"""The examples about triplets run as they are shown."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from pacproof.cli import run
from tests.manual import examples


def blocks(language):
    found = examples("shattering", "Shattering triplets")
    found += examples("shattering", "The VC dimension of triplets")
    texts = [text for kind, text in found if kind == language]
    return [pytest.param(text, id=str(number)) for number, text in enumerate(texts)]


@pytest.mark.parametrize("example", blocks("python"))
def test_python_prints_what_is_shown(example):
    shown = doctest.DocTestParser().get_doctest(example, {}, "example", None, 0)
    assert shown.examples
    assert doctest.DocTestRunner().run(shown).failed == 0


@pytest.mark.parametrize("example", blocks("console"))
def test_a_command_prints_what_is_shown(tmp_path, monkeypatch, capsys, example):
    monkeypatch.chdir(tmp_path)
    for part in re.split(r"(?m)^\$ ", example)[1:]:
        line, _, shown = part.partition("\n")
        program, *arguments = shlex.split(line)
        if program == "cat":
            Path(*arguments).write_text(shown, encoding="utf-8")
        else:
            assert (program, run(arguments), capsys.readouterr().out) == ("pacproof", 0, shown)


@pytest.mark.parametrize("shown", blocks("text"))
def test_a_short_row_gets_the_message_shown(tmp_path, monkeypatch, capsys, shown):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text("a,b,c\nb,c\n")
    assert (run(["shatter", "t.csv"]), capsys.readouterr().err) == (2, shown)
