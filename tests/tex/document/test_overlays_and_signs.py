"""Beamer's overlays and frames, and signs and brackets that are dressed up."""

import pytest

from pacproof.syntax.errors import FormulaError
from pacproof.tex.document import read_document
from pacproof.tex.formulas import Notation


@pytest.fixture
def scopes(tmp_path):
    def read(body, kind="beamer"):
        text = f"\\documentclass{{{kind}}}\\begin{{document}}\n{body}\n\\end{{document}}"
        (tmp_path / "a.tex").write_text(text)
        return [s for s in read_document(str(tmp_path / "a.tex")).scopes if s.stated + s.links]

    return read


@pytest.fixture
def claims(scopes):
    """Each link as it is read, or why it is not."""

    def claim(link):
        try:
            left, right = map(Notation().read, (link.left, link.right))
        except FormulaError as error:
            return error.cause
        return link.trouble or f"{left} {link.relation} {right}"

    def read(rows, kind="beamer"):
        (scope,) = scopes(f"\\begin{{align*}}{rows}\\end{{align*}}", kind)
        return list(map(claim, scope.links))

    return read


@pytest.mark.parametrize(
    "rows",
    [
        r"a \uncover<2->{&= b \\} \visible<3->{&\le c}",
        r"\onslide<1-> a &= b \\ \onslide<+-> &\le c",
        r"a &= \alert<2>{b} \pause \\ \action<3-|alert@3>{&\le c}",
        r"a &= \only<2>{\color{red}} b \\ \only<2-| handout:0>{&\le \textcolor<3>{red}{c}}",
        r"a &= b \only{\le c}<2->",
    ],
)
def test_what_stays_to_the_last_slide_is_one_formula(claims, rows):
    assert claims(rows) == ["a == b", "b <= c"]


@pytest.mark.parametrize(
    "side",
    [
        r"\only<1>{a}\only<2>{b}",
        r"\only<1>{a}\only<2->{b}",
        r"\only{a}<1> b",
        r"\uncover<-2>{a} b",
        r"\alt<2>{a}{b}",
        r"\temporal<2>{a}{b}{c}",
        r"\onslide<1> a \onslide<2-> b",
    ],
)
def test_alternatives_are_not_read_as_one_formula(claims, side):
    first, second = claims(rf"x &= y \\ &= {side}")
    assert first == "x == y"
    assert "differs from slide to slide" in second


@pytest.mark.parametrize("definition", ["", r"\newcommand<>{\mine}[1]{\alert#2{#1}}"])
def test_the_overlay_of_an_unknown_command_is_no_relation(scopes, definition):
    (scope,) = scopes(definition + r"\[ a = \mine<2->{b} \]")
    assert [link.relation for link in scope.links] == ["=="]


def test_outside_beamer_only_an_overlay_command_takes_a_specification(claims):
    assert claims(r"a \uncover<2->{= b}", "article") == ["a == b"]
    assert claims(r"a \label{x} <2> b", "article") == ["a < 2", "2 > b"]


def test_an_overlay_does_not_hide_the_title_of_a_theorem(scopes):
    (scope,) = scopes(r"\begin{theorem}<2->[Mine] \item<3-> \[ a = b \] \end{theorem}")
    assert scope.title == "Theorem 1 (Mine)"


def test_a_frame_starts_no_scope(scopes):
    found = scopes(r"""\section{All}
        % pacproof: assume x > 0
        \begin{frame}<1-2>[fragile]{One} \[ a = 1 \] \end{frame}
        \begin{frame}{One, continued} \[ b = 1 \] \end{frame}
        \begin{frame}
        % pacproof: assume y > 0
        \frametitle{Two} \[ c = 1 \] \begin{lemma} \[ d = 1 \] \end{lemma} \end{frame}
        \begin{frame}{Why} \begin{proof} \[ e = 1 \] \end{proof} \end{frame}""")
    lefts = {s.title: "".join(link.left for link in s.stated + s.links) for s in found}
    assert lefts == {"Section: All": "abc", "Lemma 1": "de"}
    assert [d.text for d in found[0].directives] == ["x > 0", "y > 0"]


@pytest.mark.parametrize(
    ("sign", "relation"),
    [
        (r"\stackrel{?}{=}", "=="),
        (r"\overset{\text{?}}{\le}", "<="),
        (r"\overset{.}{=}", ":="),
        (r"\dot=", ":="),
        (r"\mathrel{\dot{=}}", ":="),
        (r"\mathop{\le}\limits^{(a)}", "<="),
        (r"\operatorname*{=}^{\eqref{eq:a}}", "=="),
    ],
)
def test_a_dressed_sign_is_read(claims, sign, relation):
    assert claims(f"a {sign} b") == [f"a {relation} b"]


@pytest.mark.parametrize(
    "sign", [r"\mathop{=}\limits^{d}", r"\overset{.}{\le}", r"\xrightarrow[n \to \infty]{}"]
)
def test_a_sign_that_may_say_something_else_is_not_checked(claims, sign):
    (cause,) = claims(f"a {sign} b")
    assert cause.startswith("pacproof does not check")


@pytest.mark.parametrize(
    ("dressed", "plain"),
    [
        (r"\lVert u{\rVert}", r"\lVert u\rVert"),
        (r"{\lvert u{\rvert}}^2", r"|u|^2"),
        (r"{\Big(} a + b {\Big)}^2", "(a + b)^2"),
        (r"a \mathopen{}\left(b + c\right)\mathclose{}", "a (b + c)"),
        (r"a \addtocounter{equation}{1}\tag{\theequation}", "a"),
    ],
)
def test_typesetting_does_not_change_a_side(claims, dressed, plain):
    assert claims(rf"{dressed} \ge 0") == [f"{Notation().read(plain)} >= 0"]


def test_a_bar_in_braces_is_read_outside_a_display_too():
    assert str(Notation().read(r"\lvert u{\rvert}")) == str(Notation().read("|u|"))
