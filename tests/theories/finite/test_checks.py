import pickle

import pytest

from pacproof.checks import CyclesObstruct, FormsForest
from pacproof.kernel import Refused
from pacproof.theories.finite.checks import Finding, readmit, run


def forest(n):
    return FormsForest(lambda n: [(0, 1, 2)], N=[n])


def test_a_users_subclass_is_not_run():
    class Lenient(FormsForest):
        def cases(self):
            yield 1

    with pytest.raises(Refused, match="only the kernel"):
        run(Lenient(lambda n: [(0, 1, 2)] * 9, N=[3]))


def test_a_finding_is_sealed():
    found = run(forest(3))
    with pytest.raises(TypeError):
        Finding()
    with pytest.raises(AttributeError):
        found.cases = 2
    with pytest.raises(TypeError):
        pickle.dumps(found)


def test_a_tally_answers_only_its_own_check():
    tally = pickle.loads(pickle.dumps(run(forest(3)).tally))
    assert readmit(tally, forest(3)).fact
    with pytest.raises(Refused, match="another check"):
        readmit(tally, forest(4))


def test_an_empty_range_is_not_checked():
    with pytest.raises(Refused, match="no case"):
        run(CyclesObstruct(lambda triplets: None, size=lambda n: n, N=[3], one_anchor=True))
