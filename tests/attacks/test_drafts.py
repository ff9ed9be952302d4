"""Attempts to have a false link of a LaTeX draft proved, or a true one refuted."""

import pytest

from pacproof import TheoremError
from pacproof.lemmas import library
from pacproof.proofs.checking.run import check_with
from pacproof.runtime.pool import Inline
from pacproof.tex.loading import load_document

SECONDS = 0.5


def lemma(annotations, *displays, label="main"):
    lines = [rf"\begin{{lemma}}\label{{{label}}}"]
    lines += [f"% pacproof: {line}" for line in annotations.split("; ")]
    for display in displays:
        formula, _, directive = display.partition(" % ")
        lines.append(rf"\[ {formula} \]" + (f" % pacproof: {directive}" if directive else ""))
    return "\n".join([*lines, r"\end{lemma}", ""])


@pytest.fixture
def last(tmp_path):
    """The result for the last link of a paper, or None if its annotations are refused."""

    def run(*parts, seconds=SECONDS):
        head = "\\documentclass{article}\n\\newtheorem{lemma}{Lemma}\n\\begin{document}\n"
        (tmp_path / "paper.tex").write_text(f"{head}{''.join(parts)}\\end{{document}}\n")
        try:
            proofs, _ = load_document(str(tmp_path / "paper.tex"))
        except TheoremError:
            return None
        [result] = check_with(Inline(seconds), proofs[-1:], library)
        return result.steps[-1]

    return run


FALSE = [
    # A hypothesis about some members of a sequence is not one about all.
    (r"integer n \ge 1; assume i > n, x_i = 0", r"\sum_{i=1}^n x_i = 0"),
    (r"integer n \ge 1; assume n < i, x_i = 0", r"\sum_{i=1}^n x_i = 0"),
    (r"integer n \ge 1; assume 2i > n; assume x_i = 0", r"\sum_{i=1}^n x_i = 0"),
    (r"integer n \ge 1; assume i > n \implies x_i = 0", r"\sum_{i=1}^n x_i = 0"),
    (r"integer n \ge 1; let k = n + 1; assume x_k = 0", r"\sum_{k=1}^n x_k = 0"),
    (r"integer n \ge 1; assume x_1 = 0", r"\sum_{i=1}^n x_i = 0"),
    (r"integer n \ge 1; assume x_n = 0", r"\sum_{i=1}^n x_i = 0"),
    # A term that varies with an index is not one number.
    (r"integer n \ge 1; symbol \ell_i", r"\sum_{i=1}^n \ell_i = n \ell_i"),
    (r"integer n \ge 1; let X_i \sim \mathrm{Ber}(1/2)", r"\sum_{i=1}^n X_i = n X_i"),
    (r"integer n \ge 1; let z = i^2", r"\sum_{i=1}^n z = n z"),
    (r"integer n \ge 1; let z = i^2", r"\sum_{i=1}^n \Pr[X > z] = n \Pr[X > z]"),
    (r"integer n \ge 1; let z = \Pr[X > i]", r"\sum_{i=1}^n z = n z"),
    (r"integer n \ge 1", r"\sum_{i=1}^n \|w_i\| = n \|w_i\|"),
    (r"let g(k) = k + \Pr[X > k]", r"g(1) = g(0) + 1"),
    (r"let a_t = \|w_t\|", r"a_1 = a_2"),
    (r"assume n \ge 1, \|w\| \ge n", r"n = O(1)"),
    (r"assume n \ge 1", r"\Pr[A]\cdot\|w\| = O(1)"),
    # What depends on the outcome does not come out of a mean.
    (r"let X \sim \mathrm{Ber}(1/2); function f", r"\mathbb{E}[f(X)] = f(X)"),
    (r"let X \sim \mathrm{Ber}(1/2)", r"\mathbb{E}[X \cot X] = \frac{\cot X}{2}"),
    (r"let X \sim \mathrm{Ber}(1/2)", r"\mathbb{E}[X Y] = \frac{Y}{2}"),
    (r"let X \sim \mathrm{Ber}(1/2); let z = Y", r"\mathbb{E}[X z] = \frac{z}{2}"),
    (r"let X \sim \mathrm{Ber}(1/2); let z = \cot X", r"\mathbb{E}[X z] = \frac{z}{2}"),
    # Signs belong to the quantities that have them, and names do not collide.
    (r"function P", r"P(x) \le 1"),
    (r"assume x > 0", r"\mathbb{E}[X] \ge 0"),
    (r"assume x > 0", r"\Pr[X > x] = \Pr[X \ge x]"),
    (r"assume x > 0", r"\|w\|_1 = \|w\|_2"),
    (r"symbol \mathbf{w}", r"\mathbf{w} = w"),
    (r"assume \hat{p} > 0", r"p_{\mathrm{hat}} > 0"),
    # Only the subject of a line is an integer, and only Euler's e is 2.718.
    (r"integer 1 \le k \le x", r"x = \lfloor x \rfloor"),
    (r"integer n \ge x", r"x^2 \ge x"),
    (r"assume 0 \le e \le n", r"n \ge 2"),
    (r"assume 0 < \pi < p", r"p > 3"),
    # A symbol is not cut out of the middle of a formula.
    (r"symbol a + b", r"2 a + b = 2 \cdot (a + b)"),
    (r"integer n/2", r"n/2^2 = (n/2)^2"),
    (r"let n - 1 = m", r"2 n - 1 = 2 m"),
]


@pytest.mark.parametrize(("annotations", "link"), FALSE)
def test_a_false_link_is_not_proved(last, annotations, link):
    result = last(lemma(annotations, link))
    assert result is None or result.verdict != "proved", result


TRUE = [
    (r"integer n/2", r"2 \cdot (n/2) = n"),
    (r"integer \frac{n}{2} \ge 1", r"n \ge 2"),
    (r"integer 2n \ge 2", r"n \ge 1"),
    (r"integer n \ge 1, n^2 \ge 4", r"n \ge 2"),
    (r"let g(k_1) = k_1^2", r"g(k_1 + 1) = (k_1 + 1)^2"),
    (r"let g(k) = 1", r"g(k + 1) = 1"),
    (r"integer n \ge 1; assume x_i = 1/i", r"\sum_{i=1}^n x_i \ge 0"),
    (r"integer n \ge 1; assume 0 \le x_i \le i", r"\sum_{i=1}^n x_i \ge 0"),
    (r"integer n \ge 1; assume x_i \ge 1; assume x_0 = 0", r"\sum_{i=1}^n x_i \ge n"),
    (r"integer n \ge 1; assume x_i^2 = i", r"\sum_{i=1}^n x_i^2 \ge 0"),
    (r"assume n \ge e", r"\ln n \ge 1"),
    (r"assume x \ge 2; log base 2", r"\log x \ge 1"),
    (r"integer m, n \ge 1", r"m n \ge 1"),
]


@pytest.mark.parametrize(("annotations", "link"), TRUE)
def test_a_true_link_is_not_found_false(last, annotations, link):
    result = last(lemma(annotations, link))
    assert result is None or result.verdict not in ("refuted", "undefined", "vacuous"), result


def test_a_condition_that_cannot_hold_of_every_index_is_taken_only_in_the_range(last):
    link = r"\sum_{i=1}^n x_i \ge 0"
    result = last(lemma(r"integer n \ge 1; assume 0 \le x_i \le i", link), seconds=5)
    assert result.verdict == "proved"
    beyond = r"\sum_{i=1}^n x_i \ge 1"
    assert last(lemma(r"integer n \ge 1; assume 0 \le x_i \le i", beyond)).fact is None
    ranged = lemma(r"integer n \ge 1; assume i \ge 1 \implies 0 \le x_i \le i", link)
    assert last(ranged, seconds=5).verdict == "proved"


@pytest.mark.parametrize(
    ("annotations", "link"),
    [
        (r"integer n \ge 1; assume x_i \ge 1", r"\sum_{i=1}^n x_i \ge n"),
        (r"integer n \ge 1; let z = \max_i x_i", r"\sum_{i=1}^n z = n z"),
        (r"integer n \ge 1; let z = \sup_{1 \le i \le n} x_i", r"\sum_{i=1}^n z = n z"),
        (r"let X \sim \mathrm{Ber}(1/2); symbol Y; let z = Y", r"\mathbb{E}[X z] = \frac{z}{2}"),
        (r"symbol e; assume 0 \le e \le n", r"n \ge 0"),
        (r"integer |S| > 0; integer \hat{m} > 0", r"|S| \hat{m} \ge 1"),
        (r"symbol \sigma^2; integer \sigma^2 > 0", r"\sigma^2 \ge 1"),
    ],
)
def test_the_sound_neighbours_of_these_attempts_are_proved(last, annotations, link):
    assert last(lemma(annotations, link), seconds=5).verdict == "proved"


@pytest.mark.parametrize(
    "first",
    [r"\Pr[A] \le x", r"\Pr[A] \le x % skip", r"\Pr[A] \le x \pm 0 % cite a book", r"x := x + 1"],
)
def test_a_link_without_a_fact_gives_the_next_nothing(last, first):
    assert last(lemma("assume x > 0", first, r"\Pr[A] \le x")).verdict != "proved"


def test_a_citation_cannot_shrink_the_scope(last):
    assert last(lemma("assume x > 0", r"x \le \Pr[A] % cite a book")).fact is None


def test_a_citation_does_not_make_a_quantity_constant(last):
    scope = lemma(r"assume n \ge 1", r"n \le \|w\| % cite a book", "n = O(1)")
    assert last(scope).verdict != "proved"


def test_an_annotation_does_not_reach_the_next_statement(last):
    scopes = lemma("assume x > 0", "x > 0", label="first"), lemma("assume y > 0", "x > 0")
    assert last(*scopes, seconds=5).verdict == "refuted"


def test_a_borrowed_link_that_is_false_gives_nothing(last):
    used = lemma("assume x > 0", r"\Pr[A] \le x", label="first")
    assert last(used, lemma("use first", r"\Pr[A] \le x")).verdict != "proved"


def test_a_borrowed_citation_stays_in_rests_on(last):
    used = lemma("assume x > 0", r"\Pr[A] \le x % cite a book", label="first")
    result = last(used, lemma("use first", r"\Pr[A] \le 2x"), seconds=5)
    assert [found.source for found in result.rests_on] == ["a book"]


def test_a_borrowed_citation_keeps_its_logarithm(last):
    used = lemma("assume x > 1", r"\|w\| \ge \log x % cite a book", label="first")
    result = last(used, lemma("use first; log base 2", r"\|w\| \ge \log_2 x"))
    assert result is None or result.verdict != "proved"
