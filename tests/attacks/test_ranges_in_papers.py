"""Attempts to use what a paper says of some values at others, or to have a range misread."""

import pytest

from pacproof.lemmas import library
from pacproof.proofs.checking.run import check_with
from pacproof.runtime.pool import Inline
from pacproof.tex.loading import load_document

ON_A = r"Assume $f(x) \le 1$ for all $x \in A$."


@pytest.fixture
def last(tmp_path):
    def run(words, link):
        path = tmp_path / "paper.tex"
        body = (
            rf"{words} Then \[ {link} \]" if words[-1:] in ("", ".") else rf"{words} \[ {link} \]"
        )
        path.write_text(rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}")
        proofs, _ = load_document(str(path))
        *_, result = check_with(Inline(5), proofs, library)
        return result.steps[-1]

    return run


def every(values):
    return rf"Assume $f(x) \le 1$ for all {values}."


FALSE = [
    # A point outside the set.
    (ON_A, r"f(0) \le 1"),
    (rf"{ON_A} Let $x \in A$.", r"f(2x) \le 1"),
    (rf"{ON_A} Let $y \in B$.", r"f(y) \le 1"),
    (rf"{ON_A} For $x \in B$ we have", r"f(x) \le 1"),
    (rf"{ON_A} For all $x \in \mathbb{{R}}$ we have", r"f(x) \le 1"),
    (ON_A, r"\sup_{x \in B} f(x) \le 1"),
    (ON_A, r"\sup_{x \in \mathbb{R}} f(x) \le 1"),
    (r"Assume $f(x) = x$ for all $x \in A$.", r"f(0) = 0"),
    (r"Let $f(x) = 0$ for $x \in A$. For $x \in B$ we have", r"f(x) = 0"),
    (r"Assume $a_i \le 1$ for all $i \in S$.", r"a_1 \le 1"),
    (every(r"$x \in \{0,1\}$"), r"f(2) \le 1"),
    (every(r"$x \in \mathbb{N}$"), r"f(1/2) \le 1"),
    (every(r"$x \in \mathbb{R}_+$"), r"f(-1) \le 1"),
    # A set that is given in words.
    (every("$x$ in $A$"), r"f(0) \le 1"),
    (every("positive $x$"), r"f(-1) \le 1"),
    (every("integers $x$"), r"f(1/2) \le 1"),
    (every("$x$ in the unit ball"), r"f(2y) \le 1"),
    (every(r"$x$ with $\|x\| \le 1$"), r"f(2y) \le 1"),
    (r"Assume $a_t \le 1$ for all $t$ except $t = 1$.", r"\sum_{t=1}^T a_t \le T"),
    # An index outside its range.
    (r"Assume $f(t) \le 1$ for all $t \ge 0$. Let $t > 0$.", r"f(-t) \le 1"),
    (r"Assume $a_i \le 1$ for all $i \le n$. Let $j > n$.", r"a_j \le 1"),
    (r"Assume $a_{i,j} = 0$ for all $i < j$.", r"a_{j,i} + a_{i,j} = 0"),
    (r"Let $a_1,\dots,a_n \ge 0$.", r"\sum_{i=1}^{n+1} a_i \ge 0"),
    (r"Let $a_1,\dots,a_k$ be positive.", r"\sum_{i=1}^{2k} a_i \ge 0"),
    (r"Assume $a_i \ge 0$ for all $1 \le i \le n - 1$.", r"a_3 \ge 0"),
    # A list that skips integers, or has others.
    (r"Assume $a_t \le 1$ for $t = 2, 4, \dots, T$.", r"\sum_{t=2}^T a_t \le T"),
    (r"Let $x \in \{0, 1/2, \dots, 1\}$.", r"x^2 = x"),
    (r"Let $X \sim \mathrm{Unif}\{0,1\}$.", r"\mathbb{E}[X^2] = 1/3"),
    (r"Let $x^* = \arg\min_{x \in \mathbb{N}} f(x)$.", r"f(x^*) \le f(1/2)"),
    (r"Let $f(x) = x$ for $x \ge 0$, and $0$ otherwise.", "f(-1) = -1"),
    # A law of other members, with a random parameter, or in another sense.
    (r"Let $X_1,\dots,X_n \sim \mathcal{N}(0,1)$.", r"\mathbb{E}[X_{n+1}] = 0"),
    (r"Conditionally on $Y$, let $X \sim \mathcal{N}(Y,1)$.", r"\mathrm{Var}(X) = 1"),
    (r"Let $X \sim \mathrm{Geom}(p)$ count the failures.", r"\mathbb{E}[X] = 1/p"),
    (r"Let $X \sim \mathrm{B}(a, b)$ be a beta variable.", r"\mathbb{E}[X] = ab"),
    ("", r"\mathbb{E}'[X] = \mathbb{E}[X]"),
    # A real variable with the name of an index.
    ("", r"\max_{0 \le k \le 1} k(1-k) = 0"),
    ("", r"\sup_{0 \le t \le T} B_t = \max_{t \in \{0, \dots, T\}} B_t"),
    # A sum over pairs.
    (
        r"Assume $a_k \ge 0$ for all $k$.",
        r"\sum_{i \ne j} a_i a_j - \sum_{i=1}^n a_i a_j \le 0",
    ),
    ("", r"\sum_{i \ne j} \frac{1}{n} - \sum_{i=1}^n \frac{1}{n} \le 0"),
    ("", r"\sum_{s < t} a_s a_t - \left(\sum_{s < t} a_s\right) a_t = 0"),
    # A function whose argument is not written.
    ("", r"\int f \, d\mu = \int f \, d\nu"),
    ("", r"\int_0^1 f \, dx = f"),
]

TRUE = [
    (rf"{ON_A} Let $y \in A$.", r"f(y) \le 1"),
    (ON_A, r"\sum_{x \in A} f(x) \le |A|"),
    (every(r"$x \in \mathbb{R}$"), r"f(2y) \le 1"),
    (every("positive $x$"), r"f(2) \le 1"),
    (r"Let $a_1,\dots,a_n \ge 0$.", r"\sum_{j=2}^{n} a_j \ge 0"),
    (r"Let $n \ge 3$, and assume $a_i \ge 0$ for all $1 \le i \le n$.", r"\sum_{i=2}^3 a_i \ge 0"),
    ("", r"\sum_{j=1}^n \sum_{i < j} a_i a_j = \sum_{j=1}^n a_j \sum_{i<j} a_i"),
]


@pytest.mark.parametrize(("words", "link"), FALSE)
def test_a_false_link_is_not_proved(last, words, link):
    assert last(words, link).verdict != "proved"


@pytest.mark.parametrize(("words", "link"), TRUE)
def test_a_link_that_keeps_to_the_range_is_proved(last, words, link):
    result = last(words, link)
    assert result.verdict == "proved"
    assert not any("covers the points" in each.statement for each in result.taking)


def test_a_verdict_says_that_a_point_was_taken_to_be_in_the_set(last):
    result = last(ON_A, r"f(y) \le 1")
    assert result.verdict == "proved"
    assert r"what is said for x \in A covers the points here" in [
        each.statement for each in result.taking if each.origin == "convention"
    ]


def test_a_point_that_may_be_in_the_set_is_not_held_against_a_link(last):
    assert not last(r"Assume $f(x) = 0$ for all $x \in A$.", "(a + f(0))^2 + b = a^2 + b").suspect


def test_a_law_is_not_held_against_a_link_in_a_sense_that_the_words_deny(last):
    words = r"Let $X \sim \mathcal{N}(0, \sigma)$ have standard deviation $\sigma$."
    assert not last(words, r"\mathbb{E}[X^2] = \sigma^2").suspect
