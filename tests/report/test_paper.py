"""A paper on the site: its own text, with each link marked where it stands."""

import zipfile

import pytest
from bs4 import BeautifulSoup

from pacproof.cli import run
from pacproof.report.site.written import rows, typeset
from pacproof.report.wording.spellings import with_latex

PAPER = r"""\documentclass{article}
\newtheorem{lemma}{Lemma}
\begin{document}
\section{Squares}
\begin{lemma}\label{lem:one} Let $x > 1$, as \emph{Erd\H{o}s and $y$ do}~\cite{erdos}.\end{lemma}
\begin{proof} For Lemma~\ref{lem:one} we have
\begin{align}
(x+1)^2 &= x^2 + 2x + 1 \\
 &\le 4x.
\end{align}
Hence $(a+b)^2 \ge 4ab$. Define \[ m := 2n. \]
\end{proof}
\end{document}
"""


@pytest.fixture
def report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def pages(*arguments, **texts):
        for name, text in texts.items():
            (tmp_path / f"{name}.tex").write_text(text)
        assert run(["report", *arguments, "-o", "site", "--jobs", "1"]) in (0, 1, 3)
        files = (tmp_path / "site").iterdir()
        return {f.name: BeautifulSoup(f.read_text(encoding="utf-8"), "html.parser") for f in files}

    return pages


def words(element):
    return " ".join(element.get_text().split())


def test_each_link_is_marked_in_the_papers_own_text(report):
    pages = report("paper.tex", paper=PAPER)
    assert pages.keys() == {"index.html", "paper_lem_one.html"}
    text = pages["index.html"].article
    assert "as Erdős and y do [erdos]" in words(text.select_one(".statement"))
    assert "For Lemma 1 we have" in words(text.select_one(".proof"))
    marks = [words(badge) for badge in text.select("summary .badge")]
    assert marks == ["✓ proved", "! suspect", "definition"]
    [sign] = text.select(".running .sign.proved")
    assert "Proved" in words(text.select_one(sign["href"]))
    assert not pages["index.html"].select("script")


def test_a_suspect_is_listed_at_the_top_and_is_open_where_it_stands(report):
    page = report("paper.tex", paper=PAPER)["index.html"]
    [entry] = page.select(".troubles a")
    suspect = page.select_one(entry["href"])
    assert suspect.has_attr("open")
    for said in ("Read as x^2 + 2*x + 1 <= 4*x", "it seems false at", "line 5", "paper.tex:9"):
        assert said in words(suspect)


def test_with_several_papers_each_has_a_page_and_every_address_resolves(report):
    pages = report("one.tex", "index.tex", one=PAPER, index=PAPER)
    assert {"one.html", "index-2.html", "one_lem_one.html"} <= pages.keys()
    for name, page in pages.items():
        for link in page.select("a[href]"):
            file, _, anchor = link["href"].partition("#")
            assert not anchor or pages[file or name].find(id=anchor), link
            assert (file or name) in pages


def test_a_papers_text_stays_text(report):
    hostile = r"""<b>bold</b> \textbf{<i>} $\href{javascript:go}{x} \style{color:red}{y}$
    \[ x \approx \text{<script>} \] $\frac{<u>$ \section{<hr>}"""
    page = report("paper.tex", paper=hostile)["index.html"].article
    assert not page.select("b, i, u, hr, script, math [href], math [style]")
    assert "<b>bold</b>" in words(page)


def test_a_member_of_an_archive_is_shown_with_its_path(report, tmp_path):
    with zipfile.ZipFile(tmp_path / "paper.zip", "w") as archive:
        body = r"\begin{document}\input{sec/a}\input{gone}\end{document}"
        archive.writestr("main.tex", r"\documentclass{article}" + body)
        archive.writestr("sec/a.tex", r"\section{A} So \[ (a+b)^2 \ge 4ab \]")
    pages = report("paper.zip")
    for name in ("index.html", "main_section_a.html"):
        assert "paper.zip/sec/a.tex:1" in words(pages[name])
        assert str(tmp_path) not in words(pages[name])
    assert "Links whose place is not shown above" in words(pages["index.html"])


def test_the_macros_of_a_preamble_are_expanded_in_the_text(report):
    texts = {"macros": r"\newcommand{\name}{Cauchy}", "paper": r"By \name, \[ x^2 \ge 0. \]"}
    page = report("paper.tex", "--preamble", "macros.tex", **texts)["index.html"]
    assert "By Cauchy," in words(page.article)


def test_a_picture_leaves_nothing_in_the_text(report):
    picture = r"\begin{tikzpicture}[scale=2] \node at (0,1) {$q$}; \end{tikzpicture}"
    page = report("paper.tex", paper=rf"See {picture} so \[ x^2 \ge 0 \]")["index.html"]
    assert [words(paragraph) for paragraph in page.select(".running")] == ["See", "so"]


def test_no_page_shows_a_made_up_name(report):
    text = r"""\section{S}
    % pacproof: assume 0 < \delta < 1, \sum_{h \in H} 2 e^{-h} \ge 1
    \[ \Pr[\text{miss}] \le \delta \] % pacproof: cite independence
    \[ \sum_{h \in H} 2 e^{-h} \le \Pr[\text{miss}] + 1 \]"""
    pages = report("paper.tex", paper=text)
    assert len(pages) == 2
    for page in pages.values():
        assert not any(name in words(page) for name in ("Pr_miss", "Pr miss", "sum_h", "sum h"))


def test_a_quantity_with_an_index_keeps_its_argument():
    names = {"Pr_A_i": r"\Pr[A_i]"}
    shown = with_latex("Pr_A_i(i) <= Pr_A_i(f(2)) + Pr_A_ii", names)
    assert shown == r"$\Pr[A_i]$ <= ($\Pr[A_i]$ at f(2)) + Pr_A_ii"


def test_an_arrow_does_not_take_the_right_side_for_its_label():
    assert "mover" not in typeset(r"x \xrightarrow 2")


def test_a_display_is_cut_only_at_its_own_rows():
    cases = r"\begin{cases} a & b \\ c & d \end{cases}"
    assert rows(rf"x & y \\ {cases} \\ \nonumber") == ["x   y ", f" {cases} "]
