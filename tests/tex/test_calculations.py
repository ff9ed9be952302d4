"""Steps of a calculation that turn on how one form is read, each beside one that is false."""

import pytest

E = r"\mathbb{E}"
BALL = r"\sup_{\|w\| \le B}"
SIGNED = r"\sum_{i=1}^n \sigma_i"
GRADIENT = r"\nabla_w f(w_t, z)"
PAIRS = {
    "a ball under a mean": (
        rf"{E}[{BALL} \frac1n {SIGNED} \langle w, x_i \rangle] = @ {E}[{BALL}"
        rf" \langle w, {SIGNED} x_i \rangle]",
        r"\frac1n",
        r"\frac2n",
    ),
    "an extreme that turns under a mean": (
        rf"{E}[\sup_{{h \in H}} \frac1n {SIGNED} (-h(X_i))] = -{E}[@_{{h \in H}}"
        rf" \frac1n {SIGNED} h(X_i)]",
        r"\inf",
        r"\sup",
    ),
    "a sum of means under a root": (
        rf"{E}[\sqrt{{\sum_{{i=1}}^n \|X_i\|^2}}] @ \sqrt{{\sum_{{i=1}}^n {E}[\|X_i\|^2]}}",
        r"\le",
        r"\ge",
    ),
    "coordinates beside their vectors": (
        r"\sum_{i=1}^N u_i (g_{t,i} - \langle g_t, p_t \rangle) = \sum_{i=1}^N u_i g_{t,i}"
        r" @ \langle g_t, p_t \rangle \sum_{i=1}^N u_i",
        "-",
        "+",
    ),
    "a gradient in one argument": (
        rf"\|w_t - \eta {GRADIENT}\|^2 = \|w_t\|^2 - 2 \eta \langle w_t, {GRADIENT} \rangle"
        r" + \eta^2 \|\nabla_@ f(w_t, z)\|^2",
        "w",
        "z",
    ),
    "a gradient in the only argument": (
        r"2 \langle \nabla_x f(x), y \rangle = \langle \nabla f(x) + \nabla_x f(@), y \rangle",
        "x",
        "2x",
    ),
    "a partial derivative": (
        r"\sum_{i=1}^n (a \partial_i f(x))^2 = a^2 \sum_{i=1}^n \partial_@ f(x)^2",
        "i",
        "j",
    ),
    "a listed range": (r"\sum_{i=1}^n a_i \le n \max_{i = @, \dots, n} a_i", "1, 2", "1, 3"),
    "subsets": (
        r"\sum_{S \subseteq T} 2 f(S) g(@) = 2 g(@) \sum_{S \subseteq T} f(S)",
        "u",
        "T",
    ),
    "dots with no sign after them": (r"g_1 + g_2 + \dots g_k = \sum_{i=@}^k g_i", "1", "2"),
    "a sensitivity": (
        r"\exp(\epsilon (|z - a| - |z - b|) / @) \le \exp(\epsilon |a - b| / @)",
        r"{\Delta f}",
        r"{\Delta x}",
    ),
    "the parameter of a Chernoff bound": (
        r"\Pr[X \ge a] = \Pr[e^{@ X} \ge e^{@ a}]",
        "s",
        "u",
    ),
}


@pytest.mark.parametrize(("link", "true", "false"), PAIRS.values(), ids=PAIRS)
def test_the_step_is_proved_and_its_neighbour_is_not(text, link, true, false):
    verdicts = [text(rf"\[ {link.replace('@', x)} \]")[0].verdict for x in (true, false)]
    assert verdicts[0] == "proved" != verdicts[1]


@pytest.mark.parametrize(
    "body",
    [
        r"\[ \sum_{x \in \{x_1, \dots, x_n\}} 1 = x_n - x_1 + 1 \]",
        r"\[ \sum_{i = n, \dots, 1} a_i \le |a_1| \]",
        r"Let $x = y$. Then \[ \nabla_x f(x, y) = \nabla_x f(y, x) \]",
        rf"Let $c$ be a random variable. Then \[ {E}[c \max_i X_i] = c {E}[\max_i X_i] \]",
        rf"\[ {E}[\max_i X_i] {E}[\max_i X_i] = {E}[(\max_i X_i)^2] \]",
        rf"Let ${E}[X] = 0$. Then \[ {E}[\max_i (X^2 + a_i)] = {E}[\max_i a_i] \]",
        rf"Let $N$ be a random variable. Then \[ {E}[\sqrt{{\sum_{{i=1}}^N X_i^2}}]"
        rf" \le \sqrt{{\sum_{{i=1}}^N {E}[X_i^2]}} \]",
        r"Let $x_i$ be vectors. Then \[ \sum_{i=1}^n A B x_i = \sum_{i=1}^n B A x_i \]",
        r"\[ 2 \nabla_x f_\theta(x) = \nabla_x f_\theta(x) + \nabla f_\theta(x) \]",
    ],
)
def test_a_false_link_is_not_proved_through_such_a_reading(text, body):
    assert text(body)[0].verdict != "proved"


@pytest.mark.parametrize("row", [r"f(x))", r"f((x)", r"\Pr[X \le t"])
def test_a_bracket_with_no_partner_spoils_only_the_links_of_its_row(text, row):
    rows = rf"a &= {row} \\ &= (b + c)^2 \\ &= b^2 + 2bc + c^2"
    results = text(rf"\begin{{align*}} {rows} \end{{align*}}")
    assert [result.verdict for result in results] == ["skipped", "skipped", "proved"]


def test_a_bracket_that_may_hide_a_condition_spoils_the_display(text):
    rows = r"a &= (b + c)^2 \\ &= b^2 + c^2 \\ &= f(x \quad \text{if } b = 0"
    [result] = text(rf"\begin{{align*}} {rows} \end{{align*}}")
    assert result.verdict == "skipped"
