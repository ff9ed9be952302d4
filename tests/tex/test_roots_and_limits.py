"""An odd root has a sign, and a sum runs over the integers between its limits."""

import pytest

from pacproof import prove
from tests.sweeps import exhaustive


@pytest.mark.parametrize(
    ("annotations", "display", "verdict"),
    [
        ("symbol x", r"\sqrt[3]{-8} = -2", "proved"),
        ("symbol x", r"\sqrt[5]{1 - 33} = -2", "proved"),
        ("symbol x", r"\sqrt[3]{-27} = 3", "refuted"),
        ("symbol x", r"\sqrt[3]{x^3} = x", "proved"),
        ("symbol x", r"\left(\sqrt[7]{x}\right)^7 = x", "proved"),
        ("symbol x", r"\sqrt[3]{x} \ge 0", "refuted"),
        ("assume x < 0", r"\frac{1}{\sqrt[3]{x}} < 0", "proved"),
        ("assume x > 0", r"\sqrt[3]{x} = x^{1/3}", "proved"),
        (r"integer k \ge 1", r"\sqrt[2k+1]{-1} = -1", "proved"),
        (r"let n = 3; let y = \sqrt[n]{-8}", r"y = -2", "proved"),
        (r"integer n; assume n = 3", r"\sqrt[n]{-8} < 0", "proved"),
        (r"integer n \ge 1; assume x \ge 1", r"\sqrt[n]{x} \le x", "proved"),
        (r"integer n \ge 1; assume x > 0", r"\sqrt[n]{x} \le 1 + \frac{x - 1}{n}", "proved"),
        (r"integer n \ge 1; assume x > 0", r"\sqrt[n]{x^n} = x", "proved"),
        (r"integer n \ge 1", r"\sqrt[n]{-1} = -1", "undefined"),
        ("symbol x", r"\sqrt[4]{x} \ge 0", "undefined"),
        ("assume k = 1/2", r"\sqrt[2k+1]{-4} = -2", "unknown"),
        ("assume x > 0", r"\int_1^8 \sqrt[3]{t} \, dt \le 12", "proved"),
        exhaustive("assume x > 0", r"\int_1^x \sqrt[3]{t} \, dt \le x^2", "proved"),
        exhaustive("assume x > 0", r"\sum_{k=1}^\infty \frac{1}{k \sqrt[3]{k}} \le 4", "proved"),
        ("assume x > 0", r"\sum_{x=-1}^{1} \sqrt[3]{x} = 0", "proved"),
        ("assume x < 1", r"\sqrt[3]{x} < 1", "proved"),
    ],
)
def test_a_root_is_real(links, annotations, display, verdict):
    assert links(annotations, display)[-1].verdict == verdict


@pytest.mark.parametrize(
    ("annotations", "display", "verdict"),
    [
        (r"assume x \ge 1", r"\sum_{1 \le i \le x} 1 = \lfloor x \rfloor", "proved"),
        (r"assume x \ge 1", r"\sum_{1 \le i \le x} 1 = x", "refuted"),
        (r"assume x \ge 1", r"\sum_{1 \le i < x} 1 = \lceil x \rceil - 1", "proved"),
        (r"assume x \ge 1", r"\sum_{i=1}^{x} \frac{1}{i} \le 1 + \ln x", "proved"),
        (r"assume 0 < x < 9", r"\sum_{x < i \le 9} 1 = 9 - \lfloor x \rfloor", "proved"),
        (r"assume 0 < x < 9", r"\sum_{x \le i \le 9} 1 = 10 - \lceil x \rceil", "proved"),
        ("symbol x", r"\sum_{0.5 < i < 3.5} i = 6", "proved"),
        (r"let x = 7/2", r"\sum_{1 \le i < x} i = 6", "proved"),
        (r"let x = 7/2", r"\sum_{-x < i \le 0} i = -6", "proved"),
        (r"integer n \ge 1", r"\sum_{i=1}^{n/2} 1 \le n/2", "proved"),
        (r"integer n \ge 1", r"\sum_{i=n/2}^{n} 1 \ge n/2", "proved"),
        (r"integer n \ge 1", r"\sum_{i \in [\sqrt{n}]} 1 \le \sqrt{n}", "proved"),
        (r"assume n \ge 1", r"\sum_{i=1}^{n} 1 \le n", "proved"),
        (r"assume n \ge 1", r"\sum_{i=1}^{n} i = n^2", "refuted"),
        (r"assume r \ge 1", r"\sum_{i=1}^{\lfloor r \rfloor} 1 = r", "refuted"),
        (r"assume T_j \ge 1", r"\sum_{i=1}^{T_j} 1 = T_j", "proved"),
    ],
)
def test_a_sum_runs_over_the_integers_between_its_limits(links, annotations, display, verdict):
    assert links(annotations, display)[-1].verdict == verdict


@pytest.mark.parametrize("annotations", [r"assume n \ge 1", ""])
def test_a_limit_that_may_be_meant_as_an_integer_is_taken_for_one_and_says_so(links, annotations):
    [result] = links(annotations, r"\sum_{i=1}^n i = \frac{n(n+1)}{2}")
    assert result.verdict == "proved"
    assert any(x.origin == "convention" and "integer" in x.statement for x in result.taking)


def test_a_statement_keeps_the_words_under_which_it_was_locked(links):
    [result] = links(r"integer k \ge 1", r"\sum_{1 \le i < 2^k} 1 \ge \sqrt[3]{k} - k")
    assert result.statement == "Sum(1, (i, 1, 2^k - 1)) >= k^(1/3) - k"


@pytest.mark.parametrize("claim", ["(-8)^(1/3) == -2", "Sum(1, (i, 1, 3/2)) == 1"])
def test_the_plain_syntax_rounds_nothing(claim):
    assert prove(claim).verdict == "undefined"
