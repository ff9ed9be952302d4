"""Attempts to have a link proved from what a paper denies, qualifies, strikes out or has ended."""

from pathlib import Path

import pytest

from pacproof.lemmas import library
from pacproof.proofs.checking.run import check_with
from pacproof.runtime.pool import Inline
from pacproof.tex.loading import load_document
from tests.sweeps import sampled

CASES = Path(__file__).parents[1] / "cases"
HEAD = r"\documentclass{article}\newtheorem{assumption}{Assumption}\begin{document}"


def passages(name):
    return (CASES / name).read_text().splitlines()


@pytest.fixture
def links(tmp_path):
    """The results for all links of an article, displayed or inline, in the order of the text."""

    def run(*lines):
        path = tmp_path / "paper.tex"
        path.write_text("\n".join([HEAD, *lines, r"\end{document}"]))
        results = check_with(Inline(5), load_document(str(path))[0], library)
        steps = [step for result in results for step in result.steps if step.step.reading]
        return sorted(steps, key=lambda step: step.step.reading.order)

    return run


def is_proved(result):
    return result.fact is not None and not result.rests_on


@pytest.mark.parametrize("body", sampled(passages("not_given.txt"), every=6))
def test_a_false_last_link_is_not_proved_from_what_the_text_does_not_stand_by(links, body):
    assert not is_proved(links(body)[-1])


@pytest.mark.parametrize("body", sampled(passages("still_given.txt"), every=3))
def test_the_sound_neighbours_of_these_attempts_are_proved(links, body):
    assert is_proved(links(body)[-1])


@pytest.mark.parametrize(
    "rest",
    [
        r"and therefore, for $a \le 1$, \[ b \le c. \]",
        r"and setting $a = 1$ gives \[ b \le c. \]",
        r"and so if $a \le 1$ then $b \le c$.",
    ],
)
def test_a_later_clause_does_not_reach_back(links, rest):
    assert not is_proved(links(rf"We have \[ a^3 \le 1, \] {rest}")[0])


def test_what_if_0_comments_out_is_not_read(links):
    hidden = (r"\if 0", r"% pacproof: assume x \le 1", r"Let $x \le 1$. \[ 1 = 2 \]", r"\fi")
    [result] = links(*hidden, r"\[ x^3 \le 1 \]")
    assert not is_proved(result)


@pytest.mark.parametrize(
    ("words", "link", "verdict"),
    [
        ("All logarithms are base 2.", r"\log(2x) = 1 + \log x", "proved"),
        ("All logarithms are base 2.", r"\log e = 1", "refuted"),
        ("Let $[x]$ denote the integer part of $x$.", "[x/2] + [x/2] = x", "unknown"),
    ],
)
def test_an_annotated_link_has_the_signs_that_the_text_gives_it(links, words, link, verdict):
    [result] = links("% pacproof: assume x > 0", words, rf"\[ {link} \]")
    assert result.verdict == verdict


def test_what_is_supposed_for_a_contradiction_is_not_refuted(links):
    [result] = links("% pacproof: assume x > 0", r"Suppose for contradiction that \[ x^2 \le x. \]")
    assert result.role == "hypothesis"
