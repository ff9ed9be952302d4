"""Attempts to have a single claim in LaTeX read as something that it does not say."""

import json

import pytest

from pacproof.cli import run
from pacproof.syntax.errors import FormulaError
from pacproof.tex.question import question

COIN = r"X \sim \mathrm{Bernoulli}(1/2)"


@pytest.fixture
def verdict(capsys):
    def of(claim, *options):
        run(["prove", "--latex", "--json", claim, *options])
        return json.loads(capsys.readouterr().out)["verdict"]

    return of


@pytest.mark.parametrize(
    "claim",
    [
        rf"{COIN} \land X = 1 \implies X \le \mathbb{{E}}[X]",  # 1 > 1/2
        r"X \sim N(0, 1), X > 0 \implies X > \mathbb{E}[X] + 1",  # not at 1/2
        r"X \sim N(0, 1) \land Y \ge X \implies Y \ge \mathbb{E}[Y] \lor \mathbb{E}[Y] \ge 0",
    ],
)
def test_an_event_before_an_implication_is_not_taken_to_be_sure(claim):
    with pytest.raises(FormulaError):
        question(claim, [], {})


def test_an_event_may_be_assumed_beside_such_an_implication(verdict):
    claim = r"X \sim N(0, 1) \land a > 0 \implies \mathbb{E}[Y] + a > \mathbb{E}[X]"
    assert verdict(claim, "--assume", r"Y \ge 0") == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        r"\exists a: a < 1",
        r"\exists a > 0: a < 1",
        r"\exists n \in \mathbb{N}: n > 1",
        r"X \sim N(0, 1) \implies \exists a: a < \mathbb{E}[X]",
    ],
)
def test_a_witness_is_not_sought_in_an_empty_set(claim):
    with pytest.raises(FormulaError):
        question(claim, [], {})


@pytest.mark.parametrize(
    "truth",
    [
        r"\max_{a > 0} (-(a - 1)^2) \ge 0",
        r"\sum_{n \in \mathbb{N}} 2^{-n} \ge 1/2",
        r"\sup_a (-a^2) \ge 0",
        r"\max_a (2a - a^2) = 1",
        r"\inf_a \cosh(a) = 1",
        r"\sup_a e^{a} \ge 2",
    ],
)
def test_a_written_range_is_not_just_any_finite_set(truth, verdict):
    assert verdict(truth) != "refuted"
