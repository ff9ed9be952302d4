"""What counts against the seconds of a question, on a clock that the test moves."""

from types import SimpleNamespace

import pytest

from pacproof.kernel import Refused, conjoin
from pacproof.logic.term import TRUE
from pacproof.search.lemmas.library import Lemma, Library
from pacproof.search.prove.prover import prove
from pacproof.search.session import OutOfTime, Session


@pytest.fixture
def spend(monkeypatch):
    spent = []
    clock = SimpleNamespace(process_time=lambda: sum(spent))
    monkeypatch.setattr("pacproof.search.session.time", clock)
    return spent.append


def test_loading_and_checking_lemmas_leave_the_seconds_whole(spend):
    fact = conjoin()
    lemma = Lemma("slow", "Slow", {}, (), TRUE, lambda: spend(5) or fact)
    session = Session(prove, 1, Library(lambda: spend(5) or [lemma]))
    assert session.checked(*session.bundled()) is fact
    assert session.time_left == 1
    spend(2)
    with pytest.raises(OutOfTime):
        session.tick()


def test_a_lemma_that_fails_its_check_is_refused(spend):
    session = Session(prove, 1)
    with pytest.raises(Refused, match="Slow could not be checked"):
        session.checked(Lemma("slow", "Slow", {}, (), TRUE, lambda: spend(5)))
    assert session.time_left == 1
