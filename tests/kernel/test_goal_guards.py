from types import SimpleNamespace

import pytest

from pacproof.kernel import Goal, Proved, Refused, conjoin
from pacproof.logic import term as t
from tests.kernel.judging import read


def test_a_goal_with_an_undefined_hypothesis_is_not_certified():
    with pytest.raises(Refused, match="well posed"):
        Proved(Goal(t.TRUE, (read("sqrt(x) >= 1"),)), conjoin(), conjoin(), conjoin())


def test_a_certificate_is_made_of_facts():
    forged = SimpleNamespace(claim=t.FALSE, hypotheses=frozenset(), rests_on=frozenset())
    with pytest.raises(Refused):
        Proved(Goal(t.FALSE), conjoin(), conjoin(), forged)
