"""What a letter is in a link, where other parts of the paper use it for something else."""

import pytest

FIRST, LATER = r"\section{First}", r"\section{Later}"


@pytest.mark.parametrize(
    "body",
    [
        rf"{FIRST} Let $A_t$ be a matrix. {LATER} \[ \frac{{A_t - a}}{{\sqrt{{A_t}}}}"
        r" = \sqrt{A_t} - \frac{a}{\sqrt{A_t}} \]",
        r"Let $L > 0$. Then \[ 2 L^{-1} a \cdot \frac{L}{2} = a. \]",
        rf"{FIRST} Let $Z$ be a set. {LATER} \[ \mathbb{{E}}[Z + 1] = \mathbb{{E}}[Z] + 1 \]",
        rf"{FIRST} Let $p$ be a polynomial. {LATER}"
        r"\[ p \sum_{j=0}^n \binom{n}{j} p^j (1-p)^{n-j} = p \]",
        r"Let $\delta \in (0, 1)$ and $\Phi$ be a random matrix. \[ \delta^2 \le \delta \]",
        r"Let $n \in \mathbb{N}, \delta \in (0, 1)$ and $\Phi$ be a matrix. \[ n \delta \le n \]",
        rf"{FIRST} Let $e$ be an edge. {LATER} \[ e^{{y-1}} = e^y / e \]",
        rf"We bound $\|w_t\|$ and $\|g_t\|$. {LATER} \[ c + w_t g_t \beta = c + \beta g_t w_t \]",
        r"\[ \Pr[E | F] = \frac{\Pr[E \cap F]}{\Pr[F]} \]",
        r"\[ \Pr[Z] = \Pr[Z \cap Y] + \Pr[Z \cap \bar{Y}] \]",
        r"\[ \Pr[\bigcup E_i] \le \sum \Pr[E_i] \]",
        r"\[ \mathrm{Var}[y] = \mathbb{E}[y^2] - \mathbb{E}^2[y] \]",
        r"Let $f_0 \in \mathcal{F}$. \[ A(f_0) \le \sup_{f \in \mathcal{F}} A(f) \]",
        r"For any $n$, let $X = \sum_{i=1}^n X_i$."
        r"\[ \mathbb{E}[X] = \sum_{i=1}^n \mathbb{E}[X_i] \]",
        r"\[ \mbox{$\frac12$} + \mbox{$\frac{1}{2}$} a = \frac{1 + a}{2} \]",
        r"\[ \|\mbox{\boldmath$p$}\|^2 = \langle \boldsymbol{p}, \boldsymbol{p} \rangle \]",
        r"\[ \operatorname{{\rm Reg}}(T) + 1 > \mathrm{Reg}(T) \]",
        r"\[ 2 y_i.(a + b) = 2 y_i a + 2 y_i b \]",
        r"The statistic $F_2$ is small. \[ (a + a)^2 = 4 a^2 \]",
    ],
)
def test_a_link_is_read_by_what_it_shows_itself(text, body):
    assert text(body)[-1].verdict == "proved"


@pytest.mark.parametrize(
    "body",
    [
        r"\[ \frac{\pi(a | x) e^{u} e^{v}}{\pi(a | x)} = e^{u - v} \]",
        r"\[ \Pr[A] = 2 - \Pr[\overline{A}] \]",
        r"\[ (a + 6.35 b)^2 = a^2 - 2 a \cdot 6.35 b + (6.35 b)^2 \]",
        r"The statistic $F_2$ is small. Then \[ (a + b)^2 = a^2 - 2ab + b^2. \]",
    ],
)
def test_a_slip_is_found_beside_a_bar_a_decimal_or_the_name_of_a_field(text, body):
    assert text(body)[-1].suspect
