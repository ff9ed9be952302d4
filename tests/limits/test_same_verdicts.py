"""Neither the number of workers, nor how they start, nor a busy machine changes an answer."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from pacproof.search.prove.prover import prove
from pacproof.search.session import OutOfTime, Session

DRAFT = Path(__file__).parents[1] / "cases" / "draft.tex"
OWN = """from pacproof import Theorem
from pacproof.checks import FormsForest
t = Theorem("With functions of its own")
t.let(x="real")
def path(length):
    return lambda n: [(0, 1, 2), (1, 0, 2), (2, 0, 1)][:length]
t.verify(FormsForest(path(2), N=[3]))
t.verify(FormsForest(path(3), N=[3]))
t.cite("x^2 >= 0", source="a book", evidence=FormsForest(path(1), N=[3]))
t.cite("x^4 >= 0", source="a book", evidence=lambda: True)
t.cite("x^6 >= 0", source="a book", evidence=lambda: False)
t.conclude("exp(x) >= 1 + x")
"""


@contextmanager
def load():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            yield
        finally:
            busy.kill()


def untimed(pairs):
    """Advice is whatever turns up in a fraction of a second."""
    return {key: value for key, value in pairs if key not in ("seconds", "advice")}


def test_waiting_for_a_core_does_not_use_up_the_search_for_an_undefined_term(monkeypatch):
    session = Session(prove, 600)
    session.allow(1)
    later = time.monotonic() + 60, time.process_time() + 2
    monkeypatch.setattr(time, "monotonic", lambda: later[0])
    session.tick()
    monkeypatch.setattr(time, "process_time", lambda: later[1])
    with pytest.raises(OutOfTime):
        session.tick()


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "own.py", "claim_1_7", "vc_thresholds", DRAFT, "--no-cache"],
        ["shatter", "own.csv", "--dim", 1],
        ["vc", "--points", 4, "--dim", 2],
    ],
    ids=lambda arguments: arguments[0],
)
def test_one_forked_worker_and_two_spawned_ones_agree(pacproof, tmp_path, arguments):
    (tmp_path / "own.py").write_text(OWN)
    (tmp_path / "own.csv").write_text("a,b,c\nb,a,c\nc,d,a\nd,a,b\n")

    def answer(method, jobs):
        env = {"PACPROOF_START_METHOD": method, "PYTHONHASHSEED": str(jobs)}
        ran = pacproof(*arguments, "--json", "--timeout", 100, "--jobs", jobs, env=env)
        return ran.code, json.loads(ran.out, object_pairs_hook=untimed)

    alone = answer("fork", 1)
    with load():
        assert answer("spawn", 2) == alone
