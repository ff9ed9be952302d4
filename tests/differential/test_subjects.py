"""The generators of angles, laws, theorem files and papers still fit pacproof and the judge."""

from collections import Counter
from itertools import islice

import pytest

from tests.differential.generator import distinct_cases
from tests.differential.judge import judge
from tests.differential.subjects import SUBJECTS
from tests.differential.trial import is_fault


@pytest.mark.parametrize("subject", ["angles", "laws", "theorems", "papers"])
def test_no_verdict_is_wrong(subject, tmp_path):
    make, ask = SUBJECTS[subject]
    questions = [each for _, each in islice(distinct_cases(0, make=make), 8)]
    words = Counter()
    for question, pairs in zip(questions, ask(questions, tmp_path, 0.3), strict=True):
        for case, answer in pairs:
            ruling = judge(case, answer)
            assert not is_fault(answer), (question.question(), answer)
            assert ruling.word != "wrong", (question.question(), answer, ruling.why)
            words[ruling.word] += 1
    assert words["confirmed"] >= 2
