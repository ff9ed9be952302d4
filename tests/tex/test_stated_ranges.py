"""What the text says for a range of indices is used only within that range."""

import pytest

HALVES = (
    r"Let $x_i = a$ for $i \in \{1, \dots, m\}$ and let $x_i = b$ for $i \in \{m+1, \dots, n\}$."
)
LEADING = r"For $1 \le i \le m$, let $x_i = a$, and for $m < i \le n$, let $x_i = b$."
CASES = [
    (r"Let $x_i = a$ for $i \ge 1$.", r"\sum_{j=1}^n x_j = na", r"\sum_{j=0}^{n-1} x_{2j} = na"),
    (r"Let $x_i = a$ for $i = 1, \dots, m$.", r"\sum_{i=1}^m x_i = ma", r"\sum_{i=1}^n x_i = na"),
    (r"Let $x_i = a$ for $i \in [n]$.", r"\sum_{j=1}^n x_j = na", r"\sum_{j=0}^{n-1} x_j = na"),
    (
        r"Let $x_i = a$ for $i \in [n]$.",
        r"\sum_{j=0}^{n-1} x_{j+1} = na",
        r"\sum_{j=1}^n x_{j+1} = na",
    ),
    (r"Let $x_i = a$ for $i \in [n]$.", r"\sum_{j=1}^n x_j = na", r"\sum_{j=1}^n x_{2j} = na"),
    (r"Let $x_i = 2i$ for $i \in [n]$.", r"x_1 + x_n = 2n + 2", r"x_1 + x_{n+1} = 2n + 4"),
    (r"Let $x_i = 2i$ for $i \in [n]$.", r"x_j + x_1 = 2j + 2", r"x_j + x_0 = 2j"),
    (r"Assume $x_i \le 1$ for all $i \in [m]$.", r"x_1 + x_m \le 2", r"x_1 + x_n \le 2"),
    (
        r"Let $x_t = t$ for $t \in [T]$.",
        r"\sum_{t=1}^T \sum_{s=1}^t x_s = \sum_{t=1}^T \sum_{s=1}^t s",
        r"\sum_{t=1}^T \sum_{s=1}^{t+1} x_s = \sum_{t=1}^T \sum_{s=1}^{t+1} s",
    ),
    (
        r"Let $u_{t+1} = 2 u_t$ for $t = 1, \dots, T$.",
        r"\sum_{t=1}^T u_{t+1} = 2 \sum_{t=1}^T u_t",
        r"\sum_{t=0}^T u_{t+1} = 2 \sum_{t=0}^T u_t",
    ),
]


@pytest.mark.parametrize(("said", "within", "beyond"), CASES)
def test_it_is_used_within_the_range_and_not_beyond(text, said, within, beyond):
    assert text(rf"{said} Then \[ {within} \]")[-1].verdict == "proved"
    result = text(rf"{said} Then \[ {beyond} \]")[-1]
    assert (result.fact, result.suspect) == (None, False)


@pytest.mark.parametrize(
    "said",
    [HALVES, LEADING, HALVES.replace("and let", "and"), HALVES.replace("= a$", "= a, y_i = c$")],
)
@pytest.mark.parametrize(
    "link",
    [
        r"\sum_{i=1}^n x_i = na",
        r"\sum_{i=1}^n x_i = nb",
        r"\sum_{i=1}^m x_i = mb",
        r"\sum_{i=m+1}^n x_i = \sum_{i=m+1}^n a",
        r"x_n + 1 = a + 1",
    ],
)
def test_each_of_two_formulas_has_its_own_range(text, said, link):
    assert text(rf"{said} Then \[ {link} \]")[-1].fact is None


@pytest.mark.parametrize("said", [HALVES, LEADING])
def test_a_true_link_across_two_ranges_is_not_accused(text, said):
    assert not text(rf"{said} Then \[ \sum_{{i=1}}^n x_i = ma + (n - m) b \]")[-1].suspect


@pytest.mark.parametrize(
    "said",
    [
        r"$x_i = a$ ($i = 1, \dots, END$)",
        r"$x_i = a$, $i = 1, \dots, END$",
        r"$x_i = a, \forall i \le END$",
        r"$x_i = a$, $i \in [END]$",
    ],
)
def test_a_range_needs_no_word_before_it(text, said):
    body = rf"Let {said}. Then \[ \sum_{{i=1}}^n x_i \le na \]"
    assert text(body.replace("END", "n"))[-1].verdict == "proved"
    assert text(body.replace("END", "m"))[-1].fact is None


@pytest.mark.parametrize("sign", ["=", r"\le"])
@pytest.mark.parametrize(
    "words",
    ["even $i$", "the first $m$ indices", "all sufficiently large $i$", "half of the $i$"],
)
def test_words_may_restrict_the_index(text, sign, words):
    result = text(rf"Let $x_i {sign} a$ for {words}. Then \[ \sum_{{i=1}}^n x_i \le na \]")[-1]
    assert (result.fact, result.suspect) == (None, False)


@pytest.mark.parametrize("sign", ["=", r"\le"])
@pytest.mark.parametrize(("other", "holds"), [("S", True), ("S^c", False), ("U", False)])
def test_what_holds_on_one_set_of_indices_is_not_used_on_another(text, sign, other, holds):
    link = rf"\sum_{{i \in {other}}} x_i \le \sum_{{i \in {other}}} a"
    result = text(rf"Let $x_i {sign} a$ for $i \in S$. Then \[ {link} \]")[-1]
    assert (bool(result.fact), result.suspect) == (holds, False)
