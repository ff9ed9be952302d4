"""A chapter is read, or else the document says that it was not."""

import shutil

import pytest

from pacproof.tex.document import read_document


@pytest.fixture
def read(tmp_path):
    def document(body, preamble="", **others):
        main = f"\\documentclass{{book}}{preamble}\\begin{{document}}\n{body}\n\\[ z = 1 \\]"
        for name, text in {"main": main, "ch/one": r"\[ a = 1 \]", **others}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / f"{name}.tex").write_text(text)
        return read_document(str(tmp_path / "main.tex"))

    return document


def lefts(document):
    return "".join(link.left for scope in document.scopes for link in scope.links)


@pytest.mark.parametrize(
    "command",
    [
        r"\input ch/one",
        r"\input ch/one.tex\relax",
        r'\input "ch/one"',
        r"\input{ ch/one }",
        r"\def\d{ch}\input{\d/one}",
        r"\def\d{ch}\input \d/one",
        r"\subfile{ch/one}",
        r"\subfileinclude{ch/one}",
        r"\input{\subfix{ch/one}}",
        r"\includestandalone[mode=tex]{ch/one}",
        r"\InputIfFileExists{ch/one}{}{\[ b = 1 \]}",
        r"\IfFileExists{ch/one.tex}{\input{ch/one}}{\input{gone}}",
        r"\IfFileExists{gone.tex}{\input{gone}}{\input{ch/one}}",
        r"\InputIfFileExists{gone}{\[ b = 1 \]}{\input{ch/one}}",
        r"\makeatletter\@input{ch/one.tex}",
        r"\makeatletter\def\input@path{{other/}{ch/}}\makeatother\input{one}",
        r"\newcommand{\import}[1]{\input{ch/#1}}\import{one}",
        *(
            f"\\{sub}{name}{star}{{ch/}}{{one}}"
            for sub in ("", "sub")
            for name in ("import", "inputfrom", "includefrom")
            for star in ("", "*")
        ),
    ],
)
def test_each_way_of_including_reads_the_chapter(read, command):
    document = read(command)
    assert (lefts(document), document.unread) == ("az", ())


def test_within_an_import_its_own_folder_comes_first(read):
    others = {"one": r"\[ b = 1 \]", "ch/all": r"\input{one}"}
    assert lefts(read(r"\import{ch/}{all} \input{one}", **others)) == "abz"


def test_a_name_may_be_made_from_that_of_the_job(read):
    assert lefts(read(r"\input{\jobname-proofs}", **{"main-proofs": r"\[ p = 1 \]"})) == "pz"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (r"\input{ch/One}", "ch/One is not found"),
        (r"\include{ch}", "ch is not found"),
        (r"\input table", "table is not found"),
        (r"\subimport{ch/}{two}", "ch/two is not found"),
        (r"\foreach \i in {1,2} {\input{ch\i}}", "cannot work out the name"),
        (r"\InputIfFileExists{\chosen}{}{}", "cannot work out the name"),
        (r"\def\c#1{\ifodd\a\else\input{#1}\fi}\c{ch/one}", r"cannot expand \c"),
        (r"\def\i#1{\input{#1}}\def\c#1;{\i{#1}}\c ch/one.", r"cannot expand \c"),
        (r"\includechapter[short]{ch/one}", r"does not know \includechapter"),
        (r"\ExecuteMetaData[ch/one.tex]{tag}", r"does not know \ExecuteMetaData"),
    ],
)
def test_a_chapter_that_is_not_read_is_named_and_the_rest_is_read(read, command, cause):
    document = read(command)
    [unread] = document.unread
    assert cause in unread.trouble
    assert (unread.place.line, lefts(document)) == (2, "z")


@pytest.mark.parametrize("opening", [r"\iffalse", r"\begin{comment}"])
def test_the_rest_of_a_file_can_be_unread_too(read, opening):
    assert "rest of the file" in read(opening).unread[0].trouble


@pytest.mark.parametrize(
    "command",
    [
        r"\input{glyphtounicode}",
        r"\input xy \xyoption{all}",
        r"\input amssym.def",
        r"\input{\jobname.bbl}",
        r"\input{figures/plot.pdf_tex}",
        r"\InputIfFileExists{local}{}{}",
        r"\IfFileExists{bbm.sty}{\usepackage{bbm}}{}",
        r"\includeonly{ch/one} \includegraphics{ch/one} \lstinputlisting{ch/one.tex}",
        r"\input{table} \verb|{| % pacproof: skip",
    ],
)
def test_what_is_no_chapter_may_be_missing(read, command):
    document = read(command)
    assert (lefts(document), document.unread) == ("z", ())


@pytest.mark.skipif(not shutil.which("kpsewhich"), reason="needs TeX")
def test_the_preamble_may_input_whatever_tex_has_installed(read):
    assert [link.left for link in read("", r"\input{hyphen}\input{mymacros}").unread] == [
        r"\input{mymacros}"
    ]
