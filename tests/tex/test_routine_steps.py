"""Steps that most papers have, each beside a neighbour that does not hold."""

import pytest

E = r"\mathbb{E}"
DISTANCES = r"\sum_{t=1}^T (\|x_t - u\|^2 - \|x_{t+1} - u\|^2)"
SQUARE = r"\left(\sum_{i=1}^n a_i\right)^2"
PAIRS = [
    (DISTANCES + r" \le \|x_1 - u\|^2", DISTANCES + r" \le \|x_1 - v\|^2"),
    (DISTANCES + r" \ge -\|x_{T+1} - u\|^2", DISTANCES + r" \ge -\|x_T - u\|^2"),
    (
        r"\sum_{i=1}^n a_i b_i \le \sqrt{\sum_{i=1}^n a_i^2} \sqrt{\sum_{i=1}^n b_i^2}",
        r"\sum_{i=1}^n a_i b_i \le \sqrt{\sum_{i=1}^n a_i^2 b_i^2}",
    ),
    (
        r"\max_y \min_x f(x, y) \le \min_x \max_y f(x, y)",
        r"\min_x \max_y f(x, y) \le \max_y \min_x f(x, y)",
    ),
    (
        rf"\Pr[X \ge t] \le \inf_{{\lambda > 0}} e^{{-\lambda t}} {E}[e^{{\lambda X}}]",
        rf"\Pr[X \ge t] \le \inf_{{\lambda < 0}} e^{{-\lambda t}} {E}[e^{{\lambda X}}]",
    ),
    (
        r"\Pr[\exists h \text{ s.t. } L(h) > c] \le \sum_{h \in H} \Pr[L(h) > c]",
        r"\Pr[\exists h \in G \text{ s.t. } L(h) > c] \le \sum_{h \in H} \Pr[L(h) > c]",
    ),
    (r"(1 - \eta\mu)^t \le e^{-\eta\mu t}", r"(1 - \eta\mu)^s \le e^{-\eta\mu s}"),
    (r"(1 + \kappa)^{-t} \le 1", r"(1 + \kappa)^{-s} \le 1"),
    (r"\Pr[|X| \ge t] = \Pr[X^2 \ge t^2]", r"\Pr[X \ge t] = \Pr[X^2 \ge t^2]"),
    (
        r"\Pr[A \cup B] = \Pr[A] + \Pr[B \setminus A]",
        r"\Pr[A \cup B] = \Pr[A] + \Pr[A \setminus B]",
    ),
    (
        r"\Pr[\exists h, L(h) > c] \le \sum_{h \in H} \Pr[L(h) > c]",
        r"\Pr[\exists h \in G, L(h) > c] \le \sum_{h \in H} \Pr[L(h) > c]",
    ),
    (
        SQUARE + r" = \sum_{i=1}^n a_i^2 + 2 \sum_{1 \le i < j \le n} a_i a_j",
        SQUARE + r" = \sum_{i=1}^n a_i^2 + \sum_{1 \le i < j \le n} a_i a_j",
    ),
    (
        SQUARE + r" = \sum_{i,j} a_i a_j",
        r"\sum_{i=1}^n a_i \cdot \sum_{k=1}^n b_k = \sum_{i,j} a_i b_j",
    ),
    (r"a_j^2 \le \sum_{i=1}^n a_i^2", r"a_n^2 \le \sum_{i=1}^{n-1} a_i^2"),
    (
        r"\sum_{j=1}^n a_j - \sum_{j=1, j \ne i}^n a_j = a_i",
        r"\sum_{j=1}^n a_j - \sum_{j=1, j \ne i}^n a_j = a_n",
    ),
    (
        rf"{E}_{{x \sim D}}[2 f(x)] = 2 {E}_x[f(x)]",
        rf"{E}_{{x \sim D}}[f(x)] + {E}_{{x \sim Q}}[f(x)] = 2 {E}_x[f(x)]",
    ),
    (
        rf"{E}_{{\sigma_1, \dots, \sigma_n}}[2 f(\sigma)] = 2 {E}_\sigma[f(\sigma)]",
        rf"{E}_{{\sigma_1, \dots, \sigma_{{n-1}}}}[2 f(\sigma)] = 2 {E}_\sigma[f(\sigma)]",
    ),
    (
        rf"{E}_S {E}_x[f(S, x)] = {E}_{{S, x}}[f(S, x)]",
        rf"{E}_S {E}_x[f(S, x)] = {E}_x {E}_S[f(S, x)]",
    ),
    (
        r"e^{a_1} \cdots e^{a_n} = e^{a_1 + \dots + a_n}",
        r"e^{a_1} e^{a_3} \cdots e^{a_n} = e^{a_1 + \dots + a_n}",
    ),
    (r"l(1) + \dots + l(T) = \sum_{k=1}^T l(k)", r"l(2) + \dots + l(T) = \sum_{k=1}^T l(k)"),
    (
        r"f(w_t) - \min_{w \in W} [f(w)] + f(w_{t+1}) = f(w_t) + f(w_{t+1}) - \min_{w \in W} f(w)",
        r"f(w_t) - \min_{w \in W} [f(w)] + g(w) = f(w_t) + g(w) - \min_{w \in W} f(w)",
    ),
    (r"\min_{w \in W} f(w) \le f(w_{T+1})", r"f(w_{T-1}) + \min_{w \in W} f(w) \le 2 f(w_{T+1})"),
    (r"{d(p, q)}^2 = d(p, q) \cdot d(p, q)", r"{c(1 - p)}^2 = c (1 - p)^2"),
]


@pytest.mark.parametrize(("true", "neighbour"), PAIRS)
def test_a_routine_step_is_proved_and_its_neighbour_is_not(text, true, neighbour):
    assert [x.verdict for x in text(rf"We have \[ {true} \]")] == ["proved"]
    assert [x.fact for x in text(rf"We have \[ {neighbour} \]", seconds=5)] == [None]


def test_a_later_link_may_use_the_middle_of_a_short_chain(text):
    results = text(r"We have \[ a^2 = b^3 = c^5 = u^7. \] Hence \[ a^2 - c^5 = 0. \]")
    assert results[-1].verdict == "proved"
    assert len(results[-1].rests_on) == 2


@pytest.mark.parametrize(
    "body",
    [
        rf"If $f$ is self-bounding, then \[ \mathrm{{Var}}(f(Z)) \le {E}[f(Z)]. \]",
        r"We get \[ \frac{1}{3t}\left(\frac{1}{6} + \sqrt{\nu}\right) \le \frac{\sqrt{\nu}}{t}. \]",
        r"We get \[ \max\left(\frac{r}{1-r}, r - \frac{1}{3} r^2\right) = \frac{r}{1-r}. \]",
        r"Let $u_t = u_{t-1} - \eta g_t$. Similarly, we can define the descent with an eager "
        r"projection, which has similar bounds: \[ u_t = w_{t-1} - \eta g_t. \]",
        r"We have \[ \sum_{i=1}^n (x_i - \bar x)^2 = \sum_{i=1}^n x_i^2 - n \bar x^2. \]",
    ],
)
def test_what_the_text_may_well_mean_is_not_accused(text, body):
    assert [x.suspect for x in text(body)] == [False]


def test_a_mean_excuses_no_slip_that_it_does_not_explain(text):
    left = r"\sum_{i=1}^n (x_i - a)^2"
    [result] = text(rf"We have \[ {left} = \sum_{{i=1}}^n ((x_i - \bar x) - (a + \bar x))^2. \]")
    assert result.suspect
