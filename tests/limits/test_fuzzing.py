"""The fuzzer's targets still fit the readers, and it tells a failure from a refusal."""

import os
import random
import runpy
from collections import Counter
from pathlib import Path

import pytest

from benchmarks import forgeries
from pacproof.kernel.derivation import RULES
from pacproof.kernel.fact import mint, rule
from pacproof.logic.term import variable
from pacproof.tex.document import sources

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a timer of processor time")
FUZZ = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "fuzz.py"))


@pytest.fixture
def reader(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "read_text", sources.read_text)  # which the LaTeX target replaces
    (tmp_path / "scratch").mkdir()
    return lambda name: FUZZ["TARGETS"][name].reader((tmp_path / "scratch").resolve())


@pytest.mark.parametrize("name", FUZZ["TARGETS"])
def test_no_seed_or_word_is_a_failure(reader, name):
    target, read = FUZZ["TARGETS"][name], reader(name)
    inputs = [*target.seeds()[::5], *(word.encode() for word in target.words())]
    assert [data for data in inputs if FUZZ["failure"](read, data)] == []


def test_a_foreign_error_is_a_failure():
    assert FUZZ["failure"](lambda data: data[0], b"").startswith("IndexError")


def test_the_latex_target_reads_nothing_outside_its_folder(reader, tmp_path):
    (tmp_path / "outside.tex").write_text("x")
    reader("latex")
    with pytest.raises(ValueError, match="outside the scratch folder"):
        sources.read_text(str(tmp_path / "scratch" / ".." / "outside.tex"))


def test_mutants_of_a_certificate_reach_the_rules_and_prove_nothing_false():
    chance, tally = random.Random(0), Counter()
    seeds = list(forgeries.examples())
    for _ in range(300):
        text = forgeries.mutant(chance.choice(seeds), chance)
        forgeries.judge(forgeries.facts_of(text, tally), tally)
    assert min(tally["accepted"], tally["refused by the kernel"], tally["facts judged"]) > 20


def test_a_rule_that_makes_a_false_fact_is_a_failure(reader):
    def unsound(claim):
        return mint(claim)

    try:
        text = forgeries.certified(rule(unsound)(variable("x") ** 2 > 0))
        assert FUZZ["failure"](reader("certificate"), text.encode()).startswith("FalseFact")
    finally:
        del RULES["unsound"]
