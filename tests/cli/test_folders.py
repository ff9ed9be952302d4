"""What fails when it is named fails in its folder too, or is named as left out."""

import json

import pytest

STEPS = 't.let(x="real")\nt.conclude("x^2 >= x")\n'
FALSE = 'from pacproof import Theorem\nt = Theorem("Mine")\n' + STEPS
LINK = "% pacproof: assume x > 0\n\\[ x^2 \\ge x \\]\n"
TRUE_LINK = "\\section{A}\n% pacproof: assume x > 1\n\\[ x^2 \\ge x \\]\n"


def paper(body):
    return f"\\documentclass{{article}}\\begin{{document}}\n{body}\\end{{document}}\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    def files(contents):
        for name, text in contents.items():
            (path := tmp_path / "work" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())

    monkeypatch.chdir(tmp_path)
    files({"true.py": FALSE.replace(">= x", ">= 0")})
    return files


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": FALSE.replace("Theorem(", "Theorem (")},
        {"a.py": 'from pacproof import Theorem as T\nt = T("Mine")\n' + STEPS},
        {"a.py": 'import pacproof as p\nT = p.Theorem\nt = T("Mine")\n' + STEPS},
        {"a.py": FALSE.replace("pacproof", "_common"), "_common.py": "from pacproof import *"},
        {"a.tex": paper(LINK.replace(":", ""))},
        {"a.tex": paper(LINK.replace("pacproof", "PAC-proof"))},
        {"a.TEX": paper(LINK).encode("utf-16")},
        {"a.tex": paper("\\input{b.inc}"), "b.inc": LINK},
        {"a.tex": paper("\\input{../outside}"), "../outside.tex": LINK},
        {
            "a.tex": paper("\\subfile{b}"),
            "b.tex": paper(LINK).replace("{article}", "[a]{subfiles}"),
        },
    ],
)
def test_a_folder_fails_with_a_file_that_fails(pacproof, write, files):
    write(files)
    ran = pacproof("check", "work")
    assert (ran.code, ran.err, ran.out.count("refuted:")) == (1, "", 1)


def test_a_linked_folder_is_followed_once(pacproof, write, tmp_path):
    write({"../elsewhere/a.py": FALSE})
    for name, target in {"one": "../elsewhere", "two": "../elsewhere", "up": ".."}.items():
        (tmp_path / "work" / name).symlink_to(target)
    ran = pacproof("check", "work", "--json")
    assert [theorem["name"] for theorem in json.loads(ran.out)["theorems"]] == ["true", "a"]


def test_a_theorem_that_python_cannot_read_is_an_error(pacproof, write):
    write({"a.py": FALSE.encode("utf-16")})
    assert pacproof("check", "work").code == 2


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("test_error.py", FALSE, "its name begins with test_"),
        ("_draft.py", FALSE, "its name begins with _"),
        ("a.PY", FALSE, "its name does not end in .py"),
        ("_old/deep/a.py", FALSE, "the folder _old begins with _"),
        (".old/a.tex", LINK, "the folder .old begins with ."),
        ("a.py", FALSE.replace("pacproof", "unheard_of"), "it does not plainly call"),
        ("a.tex", paper(LINK.replace("pacproof", "pacprof")), "none of its comments"),
        ("a.ltx", paper(LINK), "its name does not end in .tex"),
    ],
)
def test_what_looks_like_a_theorem_and_is_left_out_is_named(pacproof, write, name, text, cause):
    write({name: text})
    ran = pacproof("check", "work")
    assert ran.code == 0
    assert ran.err.startswith(f"warning: work/{name} is not checked: {cause}")


def test_other_files_are_neither_run_nor_named(pacproof, write):
    test = "import pacproof\ndef test_it():\n    t = pacproof.Theorem('A')\n    t.have('1 > 0')"
    write({"test_it.py": test, "plot.py": "import pacproof  # Theorem 2\nraise SystemExit"})
    write({"env/pyvenv.cfg": "", "env/a.py": FALSE})
    write({"a.tex": paper("\\input{_parts/b}"), "_parts/b.tex": TRUE_LINK})
    ran = pacproof("check", "work")
    assert (ran.code, ran.err) == (0, "")


@pytest.mark.parametrize("command", [["check"], ["lock"], ["report", "-o", "site"]])
def test_a_missing_chapter_leaves_the_run_open(pacproof, write, tmp_path, command):
    write({"a.tex": paper(TRUE_LINK + "\\input{gone}\n")})
    ran = pacproof(*command, "work")
    assert ran.code == 3
    assert "work/a.tex:5:1: warning: gone is not found" in ran.err
    assert not (tmp_path / "pacproof.lock").exists()


def test_the_rest_is_checked_without_a_missing_chapter(pacproof, write):
    write({"a.tex": paper("\\input{gone}\n" + LINK)})
    assert pacproof("check", "work/a.tex").code == 1
