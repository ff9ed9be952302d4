"""Each theorem file gets the modules that lie with it, and no other file's."""

import os
import statistics
import sys
from types import ModuleType

import pytest

from pacproof import TheoremError, load

TAIL = '\nfrom pacproof import Theorem\nt = Theorem(str(C))\nt.let(x="real")\n'


@pytest.fixture
def write(tmp_path):
    def file(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return file


ADD_LIB = "import os, sys\nsys.path.insert(0, os.path.dirname(__file__) + '/lib')\n"
LAYOUTS = [
    ("from _c import C", {"_c.py": "C = @"}),
    ("from _c import C", {"_c.py": "from _d import C", "_d.py": "C = @"}),
    ("from lib import C", {"lib/__init__.py": "from .c import C", "lib/c.py": "C = @"}),
    ("import lib.c\nC = lib.c.C", {"lib/c.py": "C = @"}),
    ("import importlib\nC = importlib.import_module('_c').C", {"_c.py": "C = @"}),
    (ADD_LIB + "from _c import C", {"lib/_c.py": "C = @"}),
    ("from statistics import C", {"statistics.py": "C = @"}),
    ("import click.c\nC = click.c.C", {"click/__init__.py": "", "click/c.py": "C = @"}),
]


@pytest.mark.parametrize(("head", "modules"), LAYOUTS)
def test_two_folders_may_have_modules_of_one_name(write, head, modules):
    for value in "23":
        for name, text in modules.items():
            write(f"ch{value}/{name}", text.replace("@", value))
        assert load(write(f"ch{value}/bound.py", head + TAIL)).title == value
    assert sys.modules["statistics"] is statistics


@pytest.mark.parametrize(("head", "modules"), LAYOUTS)
def test_an_edit_to_a_module_is_seen_by_the_next_load(write, head, modules):
    write("bound.py", head + TAIL)
    user = write("user.py", "from pacproof import load\nC = load('bound').title" + TAIL)
    for value in "23":
        for name, text in modules.items():
            os.utime(write(name, text.replace("@", value)), (1, 1))
        assert load(user).title == value
        assert load(user) is load(user)


def test_a_load_across_folders_leaves_each_its_own(write):
    write("a/_c.py", "C = 2")
    write("b/_c.py", "C = 3")
    write("b/inner.py", "from _c import C" + TAIL)
    head = "import _c\nfrom pacproof import load\nother = load('../b/inner.py').title\n"
    assert (
        load(write("a/outer.py", head + "from _c import C\nC = C, other" + TAIL)).title
        == "(2, '3')"
    )


def test_a_folder_without_the_module_does_not_get_anothers(write):
    write("a/_c.py", "C = 2")
    write("b/inner.py", "from _c import C" + TAIL)
    with pytest.raises(TheoremError, match="No module named '_c'"):
        load(write("a/outer.py", "import _c, pacproof\npacproof.load('../b/inner.py')"))


def test_what_one_file_does_to_a_module_is_not_seen_by_the_next(write):
    write("_c.py", "C = 3")
    load(write("a.py", "import _c\nC = _c.C = 2" + TAIL))
    assert load(write("b.py", "from _c import C" + TAIL)).title == "3"


def test_a_module_that_the_caller_has_imported_is_neither_used_nor_lost(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "_c", theirs := ModuleType("_c"))
    theirs.C = 2
    write("_c.py", "C = 3")
    assert load(write("a.py", "from _c import C" + TAIL)).title == "3"
    assert sys.modules["_c"] is theirs


def test_a_theorem_may_be_named_after_a_module_that_it_imports(write):
    path = write("fractions.py", "from fractions import Fraction\nC = Fraction(1, 2)" + TAIL)
    assert load(path).title == "1/2"


def test_evidence_imports_from_its_own_folder_even_when_a_shared_module_adds_the_step(write):
    write("lib/steps.py", "def add(t, f):\n    t.argued('x^2 >= 0', why='So.', evidence=f)")
    head = "import sys\nsys.path.append(__file__[:-10] + 'lib')\nfrom steps import add\nC = 0"
    body = "def late():\n    from _c import OK\n    return OK\nadd(t, late)"
    write("a/_c.py", "OK = True")
    write("b/_c.py", "OK = False")
    theorems = [load(write(f"{folder}/bound.py", head + TAIL + body)) for folder in "ab"]
    assert [theorem.check(jobs=1).verdict for theorem in theorems] == ["holds", "fails"]
