import os
from pathlib import Path

import pytest

from pacproof.proofs.model.errors import TheoremError
from pacproof.tex.document import read_document, sources

DRAFT = Path(__file__).parents[2] / "cases" / "draft.tex"


@pytest.fixture
def read(tmp_path):
    def document(main, **others):
        for name, text in {"main": main, **others}.items():
            (tmp_path / f"{name}.tex").write_text(text)
        return read_document(str(tmp_path / "main.tex"))

    return document


def lefts(document):
    return {scope.title: "".join(link.left for link in scope.links) for scope in document.scopes}


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [
        ("utf-8", "\n"),
        ("utf-8-sig", "\r\n"),
        ("latin-1", "\r"),
        ("utf-16", "\r\n"),
        ("cp1252", "\r\n"),
        ("utf-32", "\n"),
    ],
)
def test_the_draft_has_its_scopes_directives_and_lines(tmp_path, encoding, newline):
    text = DRAFT.read_text().replace("Twice", "Deux fois, évidemment,")
    (tmp_path / "draft.tex").write_bytes(text.replace("\n", newline).encode(encoding))
    first, second, third = scopes = read_document(str(tmp_path / "draft.tex")).scopes
    assert [scope.title for scope in scopes] == ["Lemma 1", "Lemma 2", "Lemma 3"]
    lines = [[link.place.line for link in scope.links] for scope in scopes]
    assert lines == [[19, 20, 21], [33, 34], [43, 44, 45]]
    assert (first.labels, second.labels) == (("lem:finite",), ("", "eq:tail"))
    assert [note.word for note in first.directives] == ["assume", "symbol", "let"]
    assert first.directives[1].text == r"|\mathcal{H}| \ge 1"
    assert [k.directive and k.directive.text for k in first.links] == [
        "the union bound",
        None,
        None,
    ]
    assert (third.links[2].left, third.links[2].right) == ("w/2s", "w/s")


def test_annotations_reach_over_the_statement_else_the_section(read):
    document = read(r"""% pacproof: assume \g > 0
        \def\g{G} \begin{document} \section{One}
        \subsection{Two} %PACproof : assume b > 0
        \begin{lemma} % pacproof: log base 2 % why
        \[ s = 1 \] \end{lemma} \begin{proof} % pacproof: use lem:x
        \begin{claim} \[ c = 1 \] \end{claim} \[ p = 1 \] \end{proof}
        \section{Three} \[ t = 1 \] \end{document} % pacproof: nonsense""")
    two, lemma, claim, three = document.scopes
    assert [note.text for note in document.directives] == ["G > 0"]
    assert lemma.outer == two.directives != ()
    assert [note.text for note in lemma.directives] == ["2", "lem:x"]
    assert (lemma.stated[0].left, lemma.links[0].left) == ("s", "p")
    assert claim.outer == two.directives + lemma.directives
    assert (three.title, three.outer) == ("Section: Three", ())


def test_a_proof_finds_its_statement(read):
    document = read(r"""\newtheorem{thm}{Theorem}[section] \newtheorem{lem}[thm]{Lemma}
        \declaretheorem[name=Bound, numbered=no]{bd} \section{A}
        \begin{thm}[Main]\label{t} \end{thm} \begin{lem} \end{lem} \begin{remark} \end{remark}
        \begin{proof}[Proof using Theorem~\ref{t}] \[ a = 1 \] \end{proof}
        \begin{proof} \[ b = 1 \] \end{proof} \appendix \section{B}
        \begin{restatable}{lem}{again} \end{restatable} \begin{proof} \[ c = 1 \] \end{proof}
        \begin{bd} \end{bd} \begin{proof}[Proof of \cref{t}] \[ d = 1 \] \end{proof}""")
    expected = {"Theorem 1.1 (Main)": "d", "Lemma 1.2": "a", "Proof": "b", "Lemma A.1": "c"}
    assert lefts(document) == expected


def test_macros_may_hide_a_display_or_a_proof(read):
    document = read(r"""\newenvironment{why}{\begin{proof}}{\end{proof}}
        \newenvironment{eq}{\equation}{\endequation} \newcommand{\al}[1]{\begin{align}#1\end{align}}
        \def\be{\begin{equation}} \def\ee{\end{equation}} \def\is{=}
        \begin{lemma}\end{lemma} \begin{why} \begin{eq} a = 1 \end{eq} \al{
        b = 1} \be c
        \is 1 \ee \end{why}""")
    assert lefts(document) == {"Lemma 1": "abc"}
    assert [link.place.line for link in document.scopes[0].links] == [4, 5, 6]


def test_a_display_in_a_macro_beyond_reach_is_reported(read):
    ((_, warning),) = read(r"\def\eq#1{\ifodd\a\else\[#1\]\fi} \eq{a = b}").warnings
    assert r"cannot expand \eq" in warning


def test_what_latex_does_not_set_is_passed_over(read):
    document = read(r"""% \[ a = 1 \] % pacproof: skip
        % % pacproof: assume 1 < 0
        \iffalse \[ b = 1 \] % pacproof: nonsense
        \fi \verb|\[ c = 1 \]| \url{a%b} \[ x = 1 \]
        \begin{comment} \[ d = 1 \] \end{comment} \begin{verbatim} $$ % \end{verbatim}
        \begin{minted}{tex} \[ e = 1 \] \end{minted} \[ y = 1 \] \endinput
        \[ f = 1 \]""")
    assert lefts(document) == {"main.tex": "xy"}
    assert document.scopes[0].directives == ()


def test_included_files_keep_their_own_places(read, tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "c.tex").write_text(r"\input{d}")
    (tmp_path / "sub" / "d.tex").write_text("\n\n\\[ c = 1 \\]")
    document = read(
        r"\begin{document}\def\n{a}\input{\n}\subfile{b}\import{sub/}{c}\include{gone}\[z=1\]",
        a=r"\[ a = 1 \]",
        b=r"\documentclass[main]{subfiles}\begin{document}\[ b = 1 \]\end{document}\[ x = 1 \]",
    )
    assert lefts(document) == {"main.tex": "abcz"}
    place = document.scopes[0].links[2].place
    assert (place.file, place.line) == (str(tmp_path / "sub" / "d.tex"), 3)
    assert len(document.files) == 5
    assert "gone is not found" in document.warnings[0][1]


def test_a_chapter_takes_macros_and_annotations_from_a_preamble(read, tmp_path):
    read("\\def\\x{y} % pacproof: integer n\n\\begin{document}\\input{ch}", ch=r"\[ \x = 1 \]")
    document = read_document(str(tmp_path / "ch.tex"), [str(tmp_path / "main.tex")])
    assert lefts(document) == {"ch.tex": "y"}
    assert [note.word for note in document.directives] == ["integer"]


def test_a_circle_of_files_is_refused_by_name(read):
    with pytest.raises(TheoremError, match=r"a\.tex -> b\.tex -> a\.tex"):
        read(r"\input{a}", a=r"\input b", b=r"\input{a.tex}")


def test_only_regular_files_of_a_sane_size_are_read(read, tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "pipe.tex")
    with pytest.raises(TheoremError, match="not a regular file"):
        read(r"\input{pipe}")
    monkeypatch.setattr(sources, "MAX_FILE_BYTES", 10)
    with pytest.raises(TheoremError, match="is larger than"):
        read("x" * 11)


@pytest.mark.parametrize(
    ("comment", "cause"),
    [
        ("asume x > 0", "did you mean assume"),
        ("cite % nothing", "cite needs a reason"),
        ("log 2", "log base 2"),
        ("", "directive is missing"),
    ],
)
def test_a_bad_directive_is_an_error_at_its_line(read, comment, cause):
    with pytest.raises(TheoremError, match=cause) as error:
        read(f"\n\\[ a = b \\] % pacproof: {comment}")
    assert error.value.place.line == 2
