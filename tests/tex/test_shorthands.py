"""Forms that stand for a longer formula, each beside a neighbour that does not hold."""

import pytest

from tests.sweeps import sampled

E = r"\mathbb{E}"
PAIRS = [
    (r"\frac{x^3}{3} \Big|_0^2 = \frac{8}{3}", r"1 + x \Big|_0^1 = 2"),
    (r"\left[ x^2 + c x \right]_0^1 = 1 + c", r"\left[ x y \right]_0^1 = x y"),
    (r"\left. F(u) \right|_{u=a}^{b} = F(b) - F(a)", r"F(u) \big|_{u=a}^{b} = F(a) - F(b)"),
    (r"\int_0^1 2 c t \, dt = c t^2 \big|_0^1", r"[v]_i^2 = 2 - i"),
    (r"\left[ x^2 \right]_a^b = b^2 - a^2", r"\int_a^b u \, dv = u v \big|_a^b"),
    (r"[x]_{x=0}^2 = 2", r"[v]_0^2 = 2"),
    (
        rf"{E}_{{S, x}} {E}_{{\mathcal{{A}}}} [Z] = {E}_{{S, x, \mathcal{{A}}}} [Z]",
        rf"{E}_S {E}_h [Z] = {E}_h {E}_S [Z]",
    ),
    (
        r"c - a_1 - \dots - a_n = c - \sum_{i=1}^n a_i",
        r"a_1 + a_3 + \dots + a_n = a_1 + \sum_{i=3}^n a_i",
    ),
    (
        r"\Pr[X \in A] \le \Pr[X \in B] + \Pr[X \in A \setminus B]",
        r"\Pr[X \in A] \le \Pr[X \in B] + \Pr[X \in B \setminus A]",
    ),
    (r"\Pr[X \notin A] = 1 - \Pr[X \in A]", r"\Pr[X, Y \notin A] = 1 - \Pr[X, Y \in A]"),
    (r"e^{\sum a_i} = \prod_{i=1}^n e^{a_i}", r"e^{\sum a_j} = \prod_{i=1}^n e^{a_i} + 1"),
    (r"c + a/2b = a/2b + c", r"a/2b = \frac{a}{2b}"),
]


@pytest.mark.parametrize("pair", sampled(PAIRS, every=3))
def test_it_is_proved_and_its_neighbour_is_not(text, pair):
    true, other = pair
    [result] = text(rf"We have \[ {true} \]")
    assert result.verdict == "proved"
    [result] = text(rf"We have \[ {other} \]", seconds=3)
    assert result.verdict != "proved"


def test_an_equation_that_ends_in_an_interval_says_both(text):
    [result] = text(r"Let $x = a/b \in [0, 1]$. Then \[ x^2 \le x \]")
    assert result.verdict == "proved"


def test_a_member_of_a_set_is_not_shown_as_its_place(text):
    [result] = text(r"We have \[ \sum_{x \in S} 2x = 2 \sum_{x \in S} x \]")
    assert result.statement.endswith("2*Sum(S_at(x), (x, 1, size_S))")


def test_one_value_of_a_function_is_a_claim_and_no_definition(text):
    [result] = text(r"\[ \Phi(0) = 1/2 \]")
    assert (result.role, result.verdict, result.suspect) == ("step", "unknown", False)
