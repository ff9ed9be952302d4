"""Macros that look at their arguments, and the notation of packages that are not read."""

import pytest

from pacproof.tex.document import expand_macros

LOOP = r"\def\each#1{\ifx\each#1\else\one{#1}\expandafter\each\fi}"


@pytest.fixture
def expand(tmp_path):
    def expanded(preamble, formula):
        (tmp_path / "macros.tex").write_text("\\makeatletter " + preamble)
        return expand_macros(formula, [str(tmp_path / "macros.tex")]).replace(" ", "")

    return expanded


@pytest.mark.parametrize(
    "body",
    [
        r"\ifthenelse{\isempty{#1}}{E}{E_{#1}}",
        r"\ifthenelse{\equal{#1}{}}{E}{E_{#1}}",
        r"\ifthenelse{ \equal {} {#1} }{E}{E_{#1}}",
        r"\ifx&#1&E\else E_{#1}\fi",
        r"\ifx\\#1\\E\else E_{#1}\fi",
        r"\ifx\relax#1\relax E\else E_{#1}\fi",
        r"\def\given{#1}\ifx\given\empty E\else E_{#1}\fi",
        r"\if\relax\detokenize{#1}\relax E\else E_{#1}\fi",
        r"\ifx&#1&\expandafter\@firstoftwo\else\expandafter\@secondoftwo\fi{E}{E_{#1}}",
        r"\ifstrempty{#1}{E}{E_{#1}}",
        r"\ifblank{#1}{E}{E_{#1}}",
    ],
)
@pytest.mark.parametrize("given", ["x", "xx", r"\mu", r"\mathcal{D}", "{a}b"])
def test_an_empty_argument_is_told_from_another(expand, body, given):
    found = expand(rf"\newcommand{{\E}}[1][]{{{body}}}", rf"\E+\E[{given}]")
    assert found == f"E+E_{{{given}}}"


@pytest.mark.parametrize(
    ("preamble", "formula", "expected"),
    [
        (r"\def\f#1{\ifblank{#1}01\ifstrempty{#1}01}", r"\f{ }", "01"),
        (r"\def\f#1{\ifthenelse{\equal{#1}{2}}01}\def\t{3}", r"\f2\f\t\f{22}", "011"),
        (r"\def\f#1{\ifstrequal{#1}{a}01}\def\t{a}", r"\f a\f\t", "01"),
        (r"\def\f{\@ifnextchar\bgroup\g0}\def\g#1{(#1)}", r"\f{a}\f b", "(a)0b"),
        (r"\def\f{\@ifnextchar[\g{\g[2]}}\def\g[#1]#2{#2^#1}", r"\f a\f [3] {b}", "a^2b^3"),
        (r"\def\f(#1,#2){#2/#1}", r"\f({a,b},c(d))", "c(d/a,b)"),
        (r"\def\f#1\to#2.{#2#1}", r"\f a+b\to {c}{d}.", "{c}{d}a+b"),
        (r"\def\f#1 {(#1)}", r"\f ab c", "(ab)c"),
        (r"\NewDocumentCommand\f{d()}{\IfValueT{#1}{[#1]}}", r"\f(a(b))\f c", "[a(b)]c"),
        (r"\NewDocumentCommand\f{o}{<#1>}", r"\f[a[b]]", "<a[b]>"),
        (r"\NewDocumentCommand\f{m G{0}}{#1#2}", r"\f a{b}\f c d", "abc0d"),
        (r"\NewDocumentCommand\f{t' D<>{1} r()}{\IfBooleanT{#1}-#2#3}", r"\f'<2>(a)\f(b)", "-2a1b"),
        (r"\NewDocumentCommand\f{e{_^} m}{#1\IfValueT{#2}{#2}#3}", r"\f^{b}_a c\f_d e", "abcde"),
        (
            r"\DeclarePairedDelimiterXPP\n[2]{c}\lVert\rVert{_#1}{#2}",
            r"\n*{2}{x}",
            r"c\left\lVertx\right\rVert_2",
        ),
        (
            LOOP + r"\def\one#1{\expandafter\def\csname c#1\endcsname{\mathcal{#1}}}\each AB\each",
            r"\cA\cB",
            r"\mathcal{A}\mathcal{B}",
        ),
        (
            LOOP + r"\def\one#1{\expandafter\def\csname v#1\endcsname{\bm{\csname #1\endcsname}}}"
            r"\each {pi}{mu}\each",
            r"\vpi",
            r"\bm{\pi}",
        ),
        (
            r"\def\indep{\protect\mathpalette{\protect\twice}{\perp}}"
            r"\def\twice#1#2{\mathrel{\rlap{$#1#2$}\mkern2mu{#1#2}}}",
            r"X\indep Y",
            r"X\perp\!\!\!\perpY",
        ),
    ],
)
def test_arguments_are_taken_as_tex_would(expand, preamble, formula, expected):
    assert expand(preamble, formula) == expected


@pytest.mark.parametrize(
    ("preamble", "formula"),
    [
        (r"\def\f#1{\ifthenelse{\equal{#1}{}}01}", r"\f\unknown"),
        (r"\def\f#1{\ifthenelse{\equal{#1}{}\OR\equal{#1}{a}}01}", r"\f a"),
        (r"\def\f#1{\ifthenelse{\equal{\f{#1}}{}}01}", r"\f a"),
        (r"\def\f#1{\ifx#1\leq0\else1\fi}", r"\f\le"),
        (r"\def\f#1{\csname #1\endcsname}", r"\f\unknown"),
        (r"\def\f#1{\expandafter\ifx\csname #1\endcsname\relax0\else1\fi}", r"\f{foo}"),
        (r"", r"\expandafter\ifx\csname foo\endcsname\relax0\else1\fi"),
        (r"\def\t{3}", r"\ifthenelse{\equal{\t }{3}}01"),
        (r"\def\f(#1){#1}", r"\f[a]"),
        (r"\def\f(#1){#1}", r"{\f(a})"),
    ],
)
def test_what_is_in_doubt_is_not_expanded(expand, preamble, formula):
    assert "Unexpanded" in expand(preamble, formula)


@pytest.mark.parametrize(
    ("package", "formula", "expected"),
    [
        ("{amsmath}", r"\del{a}", r"\del{a}"),
        ("{amsmath, commath}", r"\del[2]{a}\intco{0,1}", r"\left(a\right)\left[0,1\right)"),
        ("{commath}", r"\norm[0]{a}_2", r"\left\lVerta\right\rVert_2"),
        ("{commath}", r"\pd[2]{f}{x}", r"\frac{\partial^{2}f}{\partialx^{2}}"),
        ("{physics}", r"\abs*{a}\pqty\Big{b}", r"\left\lverta\right\rvert\left(b\right)"),
        ("{physics}", r"\qty(a(b))^2\qty\big[c]", r"\left(a(b)\right)^2\left[c\right]"),
        ("{physics}", r"\ip{a}", r"\left\langlea\middle|a\right\rangle"),
        ("{physics}", r"\dd[2]{x}\qq{if}", r"\mathrm{d}^{2}x\quad\text{if}\quad"),
        ("{physics}", r"\exp{a+b}\log[2](x)\ln[x]", r"\exp\left\{a+b\right\}\log^{2}(x)\ln[x]"),
        ("[notrig]{physics}", r"\exp{a}\log[2](x)", r"\exp{a}\log[2](x)"),
        ("{mathtools}", r"\smashoperator[r]{\sum_i}\mathrlap{a}", r"\sum_i{a}"),
        ("{mleftright}", r"\mleft(a\mright)", r"\left(a\right)"),
    ],
)
def test_a_package_gives_its_notation_once_it_is_loaded(expand, package, formula, expected):
    assert expand(rf"\usepackage{package}", formula) == expected


@pytest.mark.parametrize(
    "preamble",
    [
        r"\newcommand\abs{a}\usepackage{physics}",
        r"\usepackage{physics}\newcommand\abs{a}",
        r"\usepackage{commath}\providecommand\abs{a}",
        r"\usepackage{commath}\renewcommand\abs{a}\usepackage{physics}",
    ],
)
def test_the_authors_definition_wins_over_a_packages(expand, preamble):
    assert expand(preamble, r"\abs") == "a"


def test_a_class_that_wraps_the_old_font_switches_leaves_their_meaning(expand, tmp_path):
    (tmp_path / "own.cls").write_text(r"\def\old#1{\csname #1\endcsname}\def\rm{\old{rm}}")
    assert expand(r"\documentclass{own}", r"{\rm d}") == r"{\rmd}"
