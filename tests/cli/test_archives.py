"""A paper as Overleaf and arXiv hand it out, and which of its files is the main one."""

import gzip
import io
import json
import stat
import tarfile
import zipfile
from pathlib import Path

import pytest

from pacproof.tex.document import archives

TRUE = "\\[ x^2 \\ge 0 \\]\n"
FALSE = "% pacproof: assume x > 0\n\\[ x^2 \\ge x \\]\n"


def paper(body, kind="article"):
    return f"\\documentclass{{{kind}}}\n\\begin{{document}}\n{body}\\end{{document}}\n"


PROJECT = {"paper.tex": paper("\\input{sec/proofs}\n"), "sec/proofs.tex": "Text.\n" + TRUE}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def tarred(files, *others):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text.encode())
            archive.addfile(entry, io.BytesIO(text.encode()))
        for entry in others:
            archive.addfile(entry)
    return data.getvalue()


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def check(pacproof):
    def checked(name, data, *options):
        Path(name).write_bytes(data)
        return pacproof("check", name, *options)

    return checked


def documents(ran):
    found = {theorem["document"] for theorem in json.loads(ran.out)["theorems"]}
    return sorted(Path(path).relative_to(Path.cwd()).as_posix() for path in found)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.zip", zipped(PROJECT)),
        ("a.ZIP", zipped({name.replace("/", "\\"): text for name, text in PROJECT.items()})),
        ("a.tar", tarred({f"./{name}": text for name, text in PROJECT.items()})),
        ("a.tar.gz", gzip.compress(tarred(PROJECT))),
        ("a.tgz", tarred(PROJECT)),
        ("2301.01234v2", gzip.compress(tarred(PROJECT))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_places_lead_into_the_archive_and_nothing_is_written(check, tmp_path, name, data):
    ran = check(name, data, "--json")
    [theorem] = json.loads(ran.out)["theorems"]
    [step] = theorem["steps"]
    assert (ran.code, ran.err, documents(ran)) == (0, "", [f"{name}/paper.tex"])
    assert (step["file"], step["line"]) == (str(tmp_path / name / "sec" / "proofs.tex"), 2)
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("name", "pack", "inner"),
    [("a.tex.gz", gzip.compress, "a.tex"), ("2301.01234", bytes, "2301.01234.tex")],
)
def test_a_download_may_be_a_single_file(check, name, pack, inner):
    ran = check(name, pack(paper(FALSE).encode()))
    assert ran.code == 1
    assert f"{name}/{inner}:4" in ran.out


def test_a_report_and_a_member_by_name(pacproof):
    Path("a.zip").write_bytes(zipped(PROJECT | {"other.tex": paper(FALSE)}))
    assert pacproof("report", "a.zip", "-o", "site").code == 1
    assert "other.tex" in "".join(page.read_text() for page in Path("site").glob("*.html"))
    assert pacproof("check", "a.zip/paper.tex").code == 0
    assert "there is no file" in pacproof("check", "a.zip/gone.tex").err


@pytest.mark.parametrize("name", ["../outside", "{top}/outside", "link", "hard", "pipe"])
def test_an_input_reads_nothing_outside_the_archive(check, tmp_path, name):
    Path("outside.tex").write_text(FALSE)
    kinds = {"link": tarfile.SYMTYPE, "hard": tarfile.LNKTYPE, "pipe": tarfile.FIFOTYPE}
    others = [tarfile.TarInfo(f"{stem}.tex") for stem in kinds]
    for entry, kind in zip(others, kinds.values(), strict=True):
        entry.type, entry.linkname = kind, str(tmp_path / "outside.tex")
    files = {"a.tex": paper(f"{TRUE}\\input{{{name.format(top=tmp_path)}}}\n")}
    files |= {"../outside.tex": FALSE, str(tmp_path / "outside.tex"): FALSE}
    ran = check("a.tar", tarred(files, *others))
    assert ran.code == 3
    assert "is not found, so it is not read" in ran.err


def test_a_link_in_a_zip_is_no_chapter_and_python_is_not_run(check):
    link = zipfile.ZipInfo("b.tex")
    link.external_attr = stat.S_IFLNK << 16
    theorem = "from pacproof import Theorem\nopen('ran', 'w')\nTheorem('A')"
    ran = check("a.zip", zipped({"a.tex": paper("\\input{b}"), link: "a.tex", "t.py": theorem}))
    assert (ran.code, Path("ran").exists()) == (3, False)


def encrypted():
    data = bytearray(zipped(PROJECT))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(PROJECT)[:-30], "a.zip is damaged"),
        (zipped(PROJECT, zipfile.ZIP_STORED).replace(b"x^2", b"x^3"), "a.zip is damaged"),
        (gzip.compress(tarred(PROJECT))[:-9], "a.zip is damaged"),
        (tarred(PROJECT)[:1100], "a.zip is damaged"),
        (encrypted(), "a.zip is encrypted"),
        (zipped(PROJECT, zipfile.ZIP_BZIP2), "a.zip is packed by an unusual method"),
        (b"", "a.zip is not a zip, tar or gzip archive"),
        (gzip.compress(b"%PDF-1.5"), "a.zip is a PDF"),
        (zipped({"notes.txt": "x"}), "found no LaTeX document in a.zip"),
    ],
    ids=range(9),
)
def test_a_bad_archive_gets_one_message(check, data, cause):
    ran = check("a.zip", data)
    assert (ran.code, ran.err.count("\n")) == (2, 1)
    assert ran.err.startswith(f"error: {cause}")


@pytest.mark.parametrize("pack", [zipped, tarred, lambda files: gzip.compress(tarred(files))])
@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_PACKED_BYTES", 100, "is larger than"),
        ("MAX_UNPACKED_BYTES", 50_000, "unpacks to more than"),
        ("MAX_MEMBERS", 3, "has more than 3 members"),
    ],
)
def test_an_archive_past_a_limit_is_refused(check, monkeypatch, pack, limit, value, cause):
    monkeypatch.setattr(archives, limit, value)
    ran = check("a.zip", pack(PROJECT | {"a.dat": "0" * 30_000, "b.dat": "0" * 30_000}))
    assert ran.code == 2
    assert cause in ran.err


def test_a_new_download_is_compared_with_the_lock(check, pacproof):
    def version(claim):
        return zipped({"a.tex": paper(f"\\section{{A}}\n% pacproof: assume {claim}\n{TRUE}")})

    Path("a.zip").write_bytes(version("x > 0"))
    assert pacproof("lock", "a.zip").code == 0
    assert "a.zip/a.tex#" in Path("pacproof.lock").read_text()
    assert pacproof("check", "a.zip", "--locked").code == 0
    assert check("a.zip", version("x > 100"), "--locked").code == 1
    assert "theorem gone" in check("a.zip", zipped(PROJECT), "--locked").out


TWO = {"a.tex": paper(TRUE), "b.tex": paper(TRUE)}
README = {"sources": [{"usage": "toplevel", "filename": "b.tex"}]}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    ("files", "mains", "named"),
    [
        (TWO, "a.tex b.tex", ""),
        (TWO | {"00README.XXX": "b.tex toplevelfile\n"}, "b.tex", "a.tex"),
        (TWO | {"00README.XXX": "b.tex ignore\r\n"}, "a.tex", ""),
        (TWO | {"00README.json": json.dumps(README)}, "b.tex", "a.tex"),
        (
            TWO | {"00README.yaml": "sources:\n- filename: b.tex\n  usage: toplevel"},
            "b.tex",
            "a.tex",
        ),
        (TWO | {"b.tex": paper(TRUE, "standalone")}, "a.tex", "b.tex"),
        (TWO | {"b.tex": paper("Dear editor")}, "a.tex", ""),
        ({"a.tex": paper("\\subfile{b}"), "b.tex": paper(TRUE, "subfiles")}, "a.tex", ""),
        ({"a.tex": paper(TRUE), "__MACOSX/._a.tex": paper(TRUE)}, "a.tex", ""),
        ({"a.tex": paper(TRUE * 2), "jmlr-sample.tex": paper(TRUE)}, "a.tex", "jmlr-sample.tex"),
        ({"a.tex": paper("Dear editor"), "sample.tex": paper(TRUE)}, "sample.tex", ""),
        ({"main.tex": paper(TRUE), "old/main.tex": paper(TRUE * 2)}, "main.tex", "old/main.tex"),
        ({"main.tex": paper(TRUE), "supp.tex": paper(TRUE)}, "main.tex supp.tex", ""),
        ({"a/main.tex": paper(TRUE), "b/main.tex": paper(TRUE)}, "a/main.tex b/main.tex", ""),
    ],
)
def test_the_main_file_is_found(pacproof, files, mains, named, packed):
    top = "work.zip" if packed else "work"
    if packed:
        Path(top).write_bytes(zipped(files))
    else:
        zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(top)
    ran = pacproof("check", top, "--json")
    assert documents(ran) == [f"{top}/{name}" for name in mains.split()]
    assert [line.split()[1] for line in ran.err.splitlines()] == [f"{top}/{named}"] * bool(named)
