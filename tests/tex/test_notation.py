"""Which definitions hold at a link: the latest, at other indices, and after their section."""

import pytest

from pacproof.report.terminal.theorem import tally

APPENDIX = r"\section{Results} DEFINITION \section{Proofs} \[ LINK \]"


def test_a_name_outlasts_its_section_and_the_link_rests_on_that(text):
    body = APPENDIX.replace("DEFINITION", r"Define $L_1(t) = \log(2 t^2 / \delta)$.")
    [result] = text(body.replace("LINK", r"2 e^{-L_1(t)} = \delta / t^2"))
    assert result.verdict == "proved"
    assert [each.source for each in result.rests_on] == [
        "a definition of an earlier part, at line 3"
    ]
    assert tally([result]) == "1 proved (1 using a definition of an earlier part)"


@pytest.mark.parametrize(
    ("definition", "link"),
    [
        (r"Let $c = 2b$.", r"c^2 \le 4 b^2"),
        (r"Let $c = 2b$. \section{Arms} Let $c$ denote the number of arms.", r"c^2 = 4 b^2"),
        (r"Set $\eta_t = 1/t^2$.", r"\eta_t \le 1/t^2"),
        (r"Let $u_0 = 1$.", r"u_0^2 = u_0"),
        (r"Define $H(t) = 2t$. \section{Again} Define $H(t) = 3t$.", r"H(1) \ge 3"),
        (r"Define $H(t) = 2t$. \section{Again} Define $H(t) = 3t$.", r"H(1) = 2"),
        (r"\section{An example} Define $H(t) = 2t$.", r"H(1) \le 2"),
    ],
)
def test_a_letter_a_choice_or_a_name_of_two_meanings_does_not(text, definition, link):
    [result] = text(APPENDIX.replace("DEFINITION", definition).replace("LINK", link))
    assert result.fact is None


def test_an_equation_rests_on_the_last_meaning_of_a_letter(text):
    body = APPENDIX.replace("DEFINITION", "Let $c = 2b$.").replace("LINK", "c^2 = 4 b^2")
    assert tally(text(body)) == "1 proved (1 using a definition of an earlier part)"


@pytest.mark.parametrize(("link", "is_true"), [("p_0 + b = 4b", True), ("p_0 + b = 3b", False)])
def test_the_later_of_two_definitions_holds(text, link, is_true):
    [result] = text(rf"Let $p_0 = 2b$. That is not enough. Now let $p_0 = 3b$. Then \[ {link} \]")
    assert bool(result.fact) == is_true


@pytest.mark.parametrize(
    "body",
    [
        r"Define $G(t+1) = \sum_{s=1}^t x_s$. Then \[ G(T+1) = \sum_{s=1}^T x_s. \]",
        r"Let $w_{i,t+1} = 2 w_{i,t}$. Then \[ \sum_{j=1}^K w_{j,t+1} = 2 \sum_{j=1}^K w_{j,t}. \]",
        r"Let $u = \arg\min_{x} f(x)$. Then \[ f(u) - f(v) \le 0. \]",
        r"Let $u \in \arg\max_{x \in S} f(x)$ and $v \in S$. Then \[ f(u) \ge f(v). \]",
        r"Let $f$ be convex and $a \in [0,1]$. \[ f(a x + (1-a) y) \le a f(x) + (1-a) f(y) \]",
        r"Let $f$ be $L$-smooth. \[ \|\nabla f(u) - \nabla f(v)\|^2 \le L^2 \|u - v\|^2 \]",
        r"Let $t_0 = 2 \sqrt{b}$ denote the threshold. Then \[ t_0^2 = 4b. \]",
    ],
)
def test_what_is_said_once_is_used_at_other_values(text, body):
    result = text(body)[-1]
    assert (result.verdict, result.rests_on) == ("proved", [])


def test_an_optimum_over_a_set_is_not_compared_with_a_point_that_may_lie_outside(text):
    [result] = text(r"Let $\hat h = \arg\min_{h \in H} R(h)$. Then \[ R(\hat h) \le R(h^*). \]")
    assert result.fact is None


def test_a_statement_follows_from_the_two_ends_of_its_chain(text):
    *chain, again = text(r"\[ 2ab \le a^2 + b^2 \le a^2 + b^2 + 1. \] So \[ 2ab \le a^2+b^2+1. \]")
    assert [result.verdict for result in (*chain, again)] == ["proved"] * 3


@pytest.mark.parametrize(
    ("link", "taken"),
    [
        (r"\frac{a^2}{p_i} \le \frac{a^2 + 1}{p_i}", "p(i) > 0"),
        (r"\frac{u^a}{v^a} = \left(\frac{u}{v}\right)^a", "v > 0"),
        (r"\sum_{s=1}^t a_s = \sum_{s=1}^{t-1} a_s + a_t", "t > 0"),
    ],
)
def test_a_convention_on_a_divisor_a_base_or_a_limit_is_listed(text, link, taken):
    [result] = text(rf"\[ {link} \]")
    assert result.verdict == "proved"
    assert (taken, "convention") in {(each.statement, each.origin) for each in result.taking}


@pytest.mark.parametrize(
    "body",
    [
        r"\[ \frac{a^2}{x} \le \frac{a^2 + 1}{x} \]",
        r"Let $p \in [-1, 1]$. \[ \frac{a^2}{p} \le \frac{a^2 + 1}{p} \]",
        r"\[ |u|^k = u^k \]",
        r"\[ (1 - u)^n \le e^{-u n} \]",
    ],
)
def test_those_conventions_reach_no_further(text, body):
    [result] = text(body)
    assert result.fact is None


@pytest.mark.parametrize(
    "display",
    [
        r"{ (a + b)^2 \ge 4ab }",
        r"2ab \stackrel{\normalfont\mbox{AM-GM}}{\le} a^2 + b^2",
        r"\frac{\mid a \mid}{2} \le \frac{\mid a \mid + 1}{2}",
        r"\|\eta \nabla_t\|^2 = \eta^2 \|\nabla_t\|^2",
        r"\frac{\log 1/\delta}{n} + \frac{\log 2}{n} = \frac{\log 2/\delta}{n}",
        r"\Pr[\overline{A}] = 1 - \Pr[A]",
        r"\Pr[\{X > 1\} \bigcap \{Y > 1\}] \le \Pr[X > 1]",
        r"O(n + \sqrt{n}) = O(n)",
    ],
)
def test_a_display_is_read_as_authors_write_it(text, display):
    [result] = text(rf"\[ {display} \]")
    assert result.verdict == "proved"


def test_a_definition_may_be_marked_as_plain_tex_does(text):
    first, second = text(r"\[ y \buildrel \text{def} \over = 2x \] Then \[ y^2 = 4x^2. \]")
    assert (first.role, second.verdict) == ("definition", "proved")


def test_a_class_may_give_a_greek_letter_another_font(text):
    declaration = r'\DeclareMathSymbol{\Delta}{\mathalpha}{letters}{"01}'
    [result] = text(rf"{declaration} \[ (\Delta + 1)^2 \ge 4 \Delta \]")
    assert result.verdict == "proved"


@pytest.mark.parametrize(
    "body",
    [
        r"\[ R(u) - R(v) = O(R(u) / n + 1 / n^2) \]",
        r"Let $X + Y \sim \mathcal{N}(0, 1)$. \[ \mathbb{E}[2 (X + Z) / 3] \le \Pr[X Z > 1] \]",
    ],
)
def test_a_link_that_cannot_be_computed_is_left_without_a_fault(text, body):
    [result] = text(body)
    assert (result.verdict, result.suspect) == ("unknown", False)
    assert "Error" not in result.advice


def test_an_equation_has_just_those_names_written_out_that_it_needs(text):
    [result] = text(
        r"Let $V_t = c + \sum_{i=1}^t w_i g_i$, $R_t = V_t - c$ and $w_t = b_t V_{t-1}$. "
        r"Then \[ R_T = \sum_{t=1}^T g_t w_t. \]"
    )
    assert result.verdict == "proved"


def test_an_upper_bound_does_not_end_the_convention_that_a_letter_is_positive(text):
    [result] = text(r"Let $\epsilon \le 1$. Then \[ \epsilon^2 a^2 \le \epsilon a^2. \]")
    assert result.verdict == "proved"


@pytest.mark.parametrize(("label", "is_used"), [("(b)", True), ("Ex2", False)])
def test_an_exercise_does_not_use_what_an_earlier_one_showed(text, label, is_used):
    results = text(
        r"\begin{itemize} \item[Ex1] We get \[ M(u) \le u^2. \] "
        rf"\item[{label}] Bound the size. \item[] We get \[ M(u) \le u^2 + 1. \] \end{{itemize}}"
    )
    assert bool(results[-1].fact) == is_used


@pytest.mark.parametrize(
    ("macros", "left", "right"),
    [
        (
            r"\newcommand{\lft}{\mathopen{}\mathclose\bgroup\left}"
            r"\newcommand{\rgt}{\aftergroup\egroup\right}",
            r"\lft",
            r"\rgt",
        ),
        (
            r"\let\oldleft\left \let\oldright\right"
            r"\renewcommand{\left}{\mathopen{}\mathclose\bgroup\oldleft}"
            r"\renewcommand{\right}{\aftergroup\egroup\oldright}",
            r"\left",
            r"\right",
        ),
    ],
)
def test_brackets_that_a_preamble_sets_closer_are_brackets(text, macros, left, right):
    mean = rf"\mathbb{{E}}{left}[ 2 {left}( X + 1 {right})^2 {right}]"
    link = rf"\[ {mean} = 2 \mathbb{{E}}[X^2 + 2X + 1] \marginpar{{As $a = b$.}} \]"
    assert [result.verdict for result in text(macros + link)] == ["proved"]


@pytest.mark.parametrize("operator", [r"\max", r"\prod"])
def test_another_operator_over_pairs_is_some_number(text, operator):
    term = operator + r"_{1 \le i < j \le n} a_{ij}"
    assert [result.verdict for result in text(rf"\[ {term} \le 1 + {term} \]")] == ["proved"]
