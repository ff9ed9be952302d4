from collections import Counter
from itertools import islice

import pytest

from tests.differential import sequence_generator
from tests.differential.generator import distinct_cases
from tests.differential.judge import judge
from tests.differential.probability import generator as probability_generator
from tests.differential.trial import answers, is_fault
from tests.sweeps import exhaustive


def confirmed_verdicts(count, make=None):
    cases = [case for _, case in islice(distinct_cases(seed=0, make=make), count)]
    confirmed = Counter()
    for case, answer in zip(cases, answers(cases, timeout=0.5), strict=True):
        assert not is_fault(answer), (case.question(), answer)
        ruling = judge(case, answer)
        assert ruling.word != "wrong", (case.question(), answer, ruling.why)
        confirmed[answer["verdict"]] += ruling.word == "confirmed"
    return confirmed


def test_no_verdict_on_a_generated_formula_is_wrong():
    confirmed = confirmed_verdicts(120)
    assert all(confirmed[verdict] for verdict in ("proved", "refuted", "undefined", "vacuous"))
    assert confirmed.total() >= 60


@pytest.mark.parametrize("count", [20, exhaustive(60)])
def test_no_verdict_on_sequences_functions_or_vectors_is_wrong(count):
    confirmed = confirmed_verdicts(count, sequence_generator.generate)
    assert all(confirmed[verdict] for verdict in ("proved", "refuted", "undefined"))
    assert confirmed.total() >= 0.4 * count


@pytest.mark.parametrize("count", [10, exhaustive(25)])
def test_no_verdict_on_independence_or_conditioning_is_wrong(count):
    confirmed = confirmed_verdicts(count, probability_generator.generate)
    assert confirmed["proved"]
    assert confirmed["refuted"]
