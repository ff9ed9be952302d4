import pytest

from pacproof.proofs.model.errors import TheoremError
from pacproof.tex.document import expand_macros, read_document


@pytest.fixture
def expand(tmp_path):
    def expanded(preamble, formula, name="macros.tex"):
        (tmp_path / name).write_text(preamble)
        return expand_macros(formula, [str(tmp_path / name)])

    return expanded


@pytest.mark.parametrize(
    ("preamble", "formula", "expected"),
    [
        (r"\newcommand{\x}{a+b}", r"2\x", "2a+b"),
        (r"\newcommand{\x}{a+b}", r"\frac\x2", r"\frac{a+b}2"),
        (r"\newcommand*\f[1]{\alpha#1}", r"\f{b}", r"\alpha b"),
        (r"\newcommand{\f}[2][2]{#2^#1}", r"\f{a}+\f[3]b", "a^2+b^3"),
        (r"\def\x{a}\providecommand{\x}{b}\providecommand{\log}{c}", r"\x\log", r"a\log"),
        (r"\DeclareRobustCommand{\x}{\ensuremath{a}\xspace}", r"\x", "a"),
        (r"\NewDocumentCommand{\f}{s O{1} m}{\IfBooleanTF{#1}{-}{+}#2#3}", r"\f*a\f[2]b", "-1a+2b"),
        (r"\def\f#1#2{#2#1}", r"\f ab", "ba"),
        (r"\def\x{a}\edef\x{\x+b}", r"\x", "a+b"),
        (r"\def\m#1{\def#1##1{##1!}}\m\f", r"\f n", "n!"),
        (r"\let\old\le\renewcommand{\le}{\old 2}", r"\le", r"\le 2"),
        (r"\let\t\epsilon\let\epsilon\varepsilon", r"\t\epsilon", r"\epsilon\varepsilon"),
        (r"\DeclareMathOperator*{\tr}{tr}", r"\tr", r"\operatorname{tr}"),
        (r"\DeclarePairedDelimiter\p()", r"\p*{a}\p[\big]b", r"\left(a\right)\left(b\right)"),
        (r"\DeclarePairedDelimiterX\p[2](){#2,#1}", r"\p{a}{b}", r"\left(b,a\right)"),
        (r"\makeatletter\def\a@b{c}\def\x{\@ifstar\a@b d}\makeatother", r"\x*\x", "cd"),
        (r"\def\x{a}{\def\x{b}\gdef\y{c}}\begin{center}\def\x{d}\end{center}", r"\x\y", "ac"),
        (r"\newif\ifa\atrue\ifa\def\x{1}\else\def\x{2}\fi", r"\x", "1"),
        (r"\iffalse\ifx ab\else\fi\def\x{1}\else\def\x{2}\fi", r"\x", "2"),
        (r"\def\v{0}\ifnum\v=1 \def\x{1}\else\def\x{2}\fi", r"\x", "2"),
        (r"\expandafter\def\csname log\endcsname{L}", r"\log", "L"),
        (r"\def\loop{\loop}", "a", "a"),
    ],
)
def test_macros_are_replaced_as_tex_would(expand, preamble, formula, expected):
    assert expand(preamble, formula) == expected


@pytest.mark.parametrize(
    "preamble",
    [
        r"\def\log(#1){#1}",
        r"\renewcommand{\log}{\ifx\a\b 1\else 2\fi}",
        r"\RenewDocumentCommand{\log}{v}{#1}",
        r"\ifx\a\b\renewcommand{\log}{\ln}\fi",
        r"\ifthenelse{\a}{\def\log{1}}{\def\log{2}}",
    ],
)
def test_a_name_redefined_beyond_reach_loses_its_standard_meaning(expand, preamble):
    assert expand(preamble, r"\log") == r"\logUnexpanded"


@pytest.mark.parametrize(
    "preamble",
    [
        r"\def\a{\a}",
        r"\def\a{x\b}\def\b{\a}",
        r"\def\a{\b x}\def\b#1{\b{#1#1}}",
        r"\newcommand{\a}[1][]{\a}",
        "".join(
            rf"\def\{x}{{" + rf"\{y}" * 9 + "}"
            for x, y in zip("abcdefghij", "bcdefghijk", strict=True)
        ),
    ],
)
def test_an_endless_or_huge_macro_is_refused_by_name(expand, preamble):
    with pytest.raises(TheoremError, match=r"macro \\[ab] expands without end"):
        expand(preamble, r"\a")


def test_a_class_may_set_a_size_by_a_macro_that_names_itself(tmp_path):
    (tmp_path / "own.cls").write_text(r"\renewcommand\small{\@setfontsize\small\@ixpt{11}}")
    (tmp_path / "a.tex").write_text(r"\documentclass{own}\begin{document}\small \[ x \le 1 \]")
    (link,) = read_document(str(tmp_path / "a.tex")).scopes[0].links
    assert (link.left, link.right, link.trouble) == ("x", "1", "")


def test_a_package_may_define_an_environment_with_no_name(tmp_path):
    (tmp_path / "own.sty").write_text(r"\newenvironment{}{a}{b}\def\x{y}")
    (tmp_path / "a.tex").write_text(r"\usepackage{own}\[ \x \le 1 \]")
    assert read_document(str(tmp_path / "a.tex")).scopes[0].links[0].left == "y"


def test_the_internals_of_a_package_do_not_stop_the_paper(tmp_path):
    (tmp_path / "own.sty").write_text(r"\def\a@b{\a@b}\a@b \def\x{y}\if@odd \[")
    (tmp_path / "a.tex").write_text(r"\usepackage{amsmath,own}\def\le{<}\[ \x \le 1 \]")
    (link,) = read_document(str(tmp_path / "a.tex")).scopes[0].links
    assert (link.left, link.relation, link.trouble) == ("y", "<", "")
