"""A law that no formula gives excuses a slip only where it can act."""

import pytest

E = r"\mathbb{E}"
SLIPS = {
    "a sign beside a unit vector": (
        r"Let $u$ be a unit vector. \[ (a - b)^2 \|u\| = (a^2 + 2ab + b^2) \|u\| = c \]",
        "- 2ab",
    ),
    "an exponent beside uncorrelated variables": (
        r"Let $X$ and $Y$ be uncorrelated variables. We go on. It is easy. We have"
        r"\[ \mathrm{Var}(\alpha (X - Y)) = \alpha^3 \mathrm{Var}(X - Y) = c \]",
        r"\alpha^2",
    ),
    "a bound with an indicator on both sides": (
        r"Let $I$ be an indicator. \[ I + (a + b)^2 \le I + 2 a^2 - 2 b^2 \le c \]",
        "+ 2 b^2",
    ),
    "a fraction outside an integral over a set": (
        r"\[ \frac{a}{b} \int (f(x) + f(x)) dx = \frac{b}{a} \int 2 f(x) dx = c \]",
        r"\frac{a}{b} \int 2",
    ),
    "a moment, which is no power of a matrix": (
        rf"\[ {E}[X^k] (a + b)^2 = {E}[X^k] (a^2 + 4ab + b^2) \]",
        "2ab",
    ),
    "a letter in a short equation of a chain": (
        r"\[ c = \frac{1}{m} \cdot m L(h) = L(m) \]",
        "L(h)",
    ),
    "a sign inside a norm that is not read": (
        r"\[ \|x - y\|_A + \|y - x\|_A + c = 2 \|x + y\|_A + c \]",
        r"2 \|x - y\|_A",
    ),
    "the sign of a term with a unit vector in it": (
        r"Let $u$ be a unit vector. We go on. It is easy. We have"
        r"\[ a - a \langle u, v\rangle = a (1 + \langle u, v\rangle) = c \]",
        r"1 - \langle",
    ),
    "a sign beside a set that is only passed to functions": (
        r"Let $S = \{z_1, \dots, z_n\}$. \[ |f(S) + g(S)| \le |f(S)| - |g(S)| \]",
        r"+ |g(S)|",
    ),
    "one term against its sum": (
        r"\[ e^{\eta a_1} \ge \sum_{j=1}^n e^{\eta a_j} \]",
        r"\le",
    ),
}
TRUE = {
    "a power of a sign": r"Let $s$ be a sign. \[ (a + b)^2 s^2 s = (a^2 + 2ab + b^2) s^5 = c \]",
    "a power of a bit": r"Let $x$ be binary. \[ x^2 (a + b)^2 = x (a^2 + 2ab + b^2) = c \]",
    "a bound with a bit": r"Let $x$ be binary. \[ 2 a b x^4 \le (a^2 + b^2) x^2 x \le c \]",
    "a sign under a mean": (
        rf"Let $S$ be a sign. \[ {E}[|S (a + a) + b|] = {E}[|2 S a - b|] = c \]"
    ),
    "a cross term": (
        r"Let $u$ and $v$ be orthogonal vectors. We go on. It is easy. We have"
        r"\[ \|u + v\|^2 = \|u\|^2 - 2\langle u, v\rangle + \|v\|^2 = c \]"
    ),
    "a case of equality": (
        r"Let $u$ and $v$ be parallel vectors."
        r"\[ |\langle u, v\rangle| + a \ge \|u\| \|v\| + a = c \]"
    ),
    "a shift in an integral": r"\[ 2 \int f(x - a) dx = \int 2 f(x + a) dx = c \]",
    "a sign before an integral that is 0": (
        r"\[ a + 2 \int x e^{-x^2} dx = a - \int 2 x e^{-x^2} dx = c \]"
    ),
    "a power of a matrix": r"\[ (P^k Q)^2 = P^k Q P^k Q^2 Q^{-1} \] \[ P^k P^k = P^k \]",
    "a letter that words make equal": (
        r"Both arms have one mean. Hence \[ x = 2 (\mu + c) = 2 \nu + 2 c \]"
    ),
    "a second name for a step size": (
        r"Let $\eta = 1/T$. The second player takes the same step $\gamma > 0$."
        r"\[ (a + b)^2 \gamma T = a^2 + 2 a b + b^2 \]"
    ),
    "a least term": r"Order the terms by size. Then \[ a_1 \le \frac{1}{n} \sum_{j=1}^n a_j \]",
    "a best point": r"Take the best one. Then \[ L(g) \le \min_{h \in H} L(h) \]",
    "a norm of two vectors at right angles": (
        r"Let $x$ be orthogonal to $y$. We go on. It is easy. We have"
        r"\[ \|x - y\|_A + \|y - x\|_A + c = 2 \|x + y\|_A + c \]"
    ),
}


@pytest.mark.parametrize(("body", "repair"), SLIPS.values(), ids=SLIPS)
def test_a_slip_that_no_such_law_explains_is_a_suspect(text, body, repair):
    [suspect] = [result for result in text(body, seconds=60) if result.suspect]
    assert repair in suspect.repair


@pytest.mark.parametrize("body", TRUE.values(), ids=TRUE)
def test_a_link_that_such_a_law_makes_true_is_not_accused(text, body):
    assert not any(result.suspect for result in text(body))
