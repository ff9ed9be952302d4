"""What the text around a link gives it, and what it does not."""

from pathlib import Path

import pytest

from pacproof.lemmas import library
from pacproof.proofs.checking.run import check_with
from pacproof.runtime.pool import Inline
from pacproof.tex.loading import load_document
from tests.sweeps import sampled

CASES = Path(__file__).parents[1] / "cases"


def passages(name):
    return (CASES / name).read_text().splitlines()


@pytest.mark.parametrize(
    "body",
    [
        r"Let $0 < x < 1$. Then \[ x^2 \le x. \]",
        r"We have \[ x^2 \le x, \] where $x \in [0, 1]$.",
        r"\[ x^2 \le x \quad \text{for all } x \in [0, 1] \]",
        r"Let $x$ be a positive number. Then \[ x + 1/x \ge 2. \]",
        r"Set $y = 2x$. Then \[ y^2 = 4x^2. \]",
        r"Define $f(u) = u^2$. Then \[ f(a + b) \le 2 f(a) + 2 f(b). \]",
        r"If $x \le 0$ then \[ |x| = -x. \] Otherwise \[ |x| = x. \]",
        r"Assume $a_i \le 1$ for all $i \in [n]$. Then \[ \sum_{i=1}^n a_i \le n. \]",
        r"Assume $a_t \le 1$ for $t = 1, \dots, T$. Then \[ \sum_{t=1}^T a_t \le T. \]",
        r"Let $X$ and $Y$ be independent. \[ \mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y] \]",
        r"Let $f$ be convex. Then \[ f(u) - f(v) \le \langle \nabla f(u), u - v \rangle. \]",
        r"For any $z > 0$ and $u \in [0, 1]$, \[ uz \le z. \]",
        r"We have \[ d^2 \le d, \] $\forall d \in (0, 1)$.",
        r"Let $0 \le p \le q$. Then \[ p^2 \le q^2. \]",
    ],
)
def test_a_link_is_proved_from_the_text_and_says_what_it_took(text, body):
    result = [x for x in text(body) if x.role == "step"][-1]
    assert (result.verdict, result.rests_on) == ("proved", [])
    assert "text" in {taken.origin for taken in result.taking}


@pytest.mark.parametrize("body", passages("described.txt"))
def test_words_give_the_formula_that_they_stand_for(text, body):
    result = text(body)[-1]
    assert (result.verdict, result.rests_on) == ("proved", [])


@pytest.mark.parametrize("body", passages("misleading_false.txt"))
def test_a_false_last_link_is_not_proved_from_words_that_do_not_give_it(text, body):
    result = text(body)[-1]
    assert result.fact is None or result.rests_on


@pytest.mark.parametrize("body", sampled(passages("misleading_true.txt"), every=4))
def test_a_link_that_words_excuse_is_not_accused(text, body):
    assert not any(result.suspect for result in text(body))


@pytest.mark.parametrize(
    ("link", "repair"),
    [
        (r"(a - b)^2 = a^2 + 2ab + b^2", r"(a - b)^2 = a^2 - 2ab + b^2"),
        (r"\frac{1}{a} + \frac{1}{b} = \frac{ab}{a + b}", r"\frac{a + b}{ab}"),
        (r"\|u + v\|^2 = \|u\|^2 + \langle u, v \rangle + \|v\|^2", "2"),
    ],
)
def test_a_slip_is_a_suspect_with_a_point_and_a_repair_that_is_proved(text, link, repair):
    [result] = text(rf"Let $a, b > 0$. Then \[ {link} \]")
    assert (result.verdict, result.suspect) == ("unknown", True)
    assert result.counterexample is not None
    assert text(rf"Let $a, b > 0$. Then \[ {result.repair} \]")[0].verdict == "proved"


@pytest.mark.parametrize(
    "link",
    [
        r"\frac{1}{n^2} \sum_{i=1}^n \mathrm{Var}(X_i) = \frac{\sigma^2}{n^2}",
        r"\mathrm{Var}\left(\frac{1}{n} \sum_{i=1}^n X_i\right) = \frac{\sigma^2}{n^2}",
    ],
)
def test_a_repair_is_found_among_many_edits_that_random_points_cannot_tell_apart(text, link):
    words = r"Let $X_1, \dots, X_n$ be i.i.d. with variance $\sigma^2$. Then "
    [result] = text(rf"{words} \[ {link} \]", seconds=120)  # each edit gets a small share
    assert result.suspect
    assert text(rf"{words} \[ {result.repair} \]", seconds=120)[0].verdict == "proved"


def test_a_wrong_moment_of_a_named_law_is_repaired(text):
    [result] = text(r"Let $X \sim \mathcal{N}(0, 1)$. Then \[ \mathbb{E}[X^4] = 2 \]")
    assert (result.suspect, result.repair) == (True, r"\mathbb{E}[X^4] = 3")


@pytest.mark.parametrize(
    "words",
    [
        r"Let $a$ and $b$ denote the gain and the cost, respectively.",
        r"The value $a$ is not known to the learner.",
        r"The input is $x \in \{0, 1\}^a$.",
    ],
)
def test_words_that_do_not_bound_a_letter_do_not_excuse_a_slip(text, words):
    assert text(words + r" We have \[ (a - b)^2 = a^2 + 2ab + b^2 \]")[-1].suspect


def test_a_letter_with_a_range_of_its_own_is_no_label(text):
    assert text(r"\[ y^2 \le y \quad \text{for all } y \ge 0 \]")[0].suspect


def test_one_annotation_silences_a_suspect_or_corrects_its_reading(text):
    link = r"Let $x > 0$. Then \[ (x + 1)^2 \le 2x + 2 \]"
    assert text(link)[0].suspect
    assert text(link + " % pacproof: ignore")[0].verdict == "skipped"
    assert text("% pacproof: assume 0 < x < 1\n" + link)[0].verdict == "proved"


def test_nothing_is_proved_from_a_clash(text):
    [result] = text(r"Let $x > 1$ and $x < 0$. Then \[ x^2 \le -1. \]")
    assert (result.verdict, result.suspect) == ("unknown", False)
    assert "cannot all hold" in result.advice


def test_what_follows_from_an_undecided_link_rests_on_it(text):
    first, second = text(r"By a deep result, \[ R \le 3 V. \] Hence \[ R + 1 \le 3 V + 2. \]")
    assert (first.verdict, second.verdict, len(second.rests_on)) == ("unknown", "proved", 1)


def test_a_convention_is_shown_and_yields_to_the_text(text):
    link = r"\[ \epsilon + \epsilon^3 > \epsilon/2 \]"
    [result] = text(link)
    assert [(x.statement, x.origin) for x in result.taking] == [("epsilon > 0", "convention")]
    assert text(rf"Let $\epsilon \in [-1, 1]$. {link}")[0].fact is None


def test_a_letter_after_a_sign_is_not_part_of_its_name(text):
    [result] = text(r"\newcommand{\lesseq}{\le}Let $0 \lesseq p \lesseq q$. \[ p \le q + 1 \]")
    assert [taken.statement for taken in result.taking] == ["0 <= p <= q"]


@pytest.mark.parametrize(
    ("sentence", "is_suspect"),
    [
        (r"We also have $u^2_1 = u^3_1$.", False),
        (r"Let $y = 2x$. Hence $y = 3x$.", False),
        (r"Let $v = x - y$. Hence $x = y - v$.", True),
    ],
)
def test_a_short_equation_in_running_text_is_accused_only_of_a_sign(tmp_path, sentence, is_suspect):
    (tmp_path / "a.tex").write_text(sentence + r" \[ 0 \le 1 \]")
    [scope] = check_with(Inline(20), load_document(str(tmp_path / "a.tex"))[0], library)
    assert any(result.suspect for result in scope.steps) == is_suspect
