"""Attempts by way of the cache, the current folder, and the LaTeX that is typeset."""

import io
import os
import subprocess
import sys

import pytest

from pacproof import Theorem
from pacproof.cli import run
from pacproof.kernel import Assumption, Goal, Proved, conjoin, postulate
from pacproof.logic.term import variable
from pacproof.proofs.checking.tasks import Decide
from pacproof.runtime.cache import Cache, _EntryPickler
from pacproof.runtime.keys import key_of
from pacproof.runtime.store import Store
from pacproof.search.outcome import Outcome

x = variable("x")


def recalled(folder, task, outcome):
    """What a run makes of an entry that someone else has written."""
    store, key, content = Store(str(folder)), key_of(task), io.BytesIO()
    _EntryPickler(content, key).dump((outcome, 5))
    store.write(key.digest, content.getvalue())
    return Cache(store, 5).recall(task, 1)


@pytest.mark.parametrize("verdict", ["proved", "refuted", "undefined", "vacuous"])
def test_a_proof_in_the_cache_gives_no_other_verdict(cache_folder, verdict):
    task = Decide(Goal(x * x >= 0))
    found = recalled(cache_folder, task, Outcome(verdict, record=task.run(5).record))
    assert (found is not None) == (verdict == "proved")


def test_a_proof_in_the_cache_cannot_bring_its_own_assumption(cache_folder):
    goal = Goal(x > 0)
    forged = postulate(goal.claim, (), Assumption("mcdiarmid", "McDiarmid's inequality", "cited"))
    outcome = Outcome("proved", record=Proved(goal, conjoin(), conjoin(), forged))
    assert recalled(cache_folder, Decide(goal), outcome) is None


def test_a_proof_by_a_lemma_of_the_author_is_still_recalled():
    def theorem():
        lemma = Theorem("Lemma")
        lemma.let(x="real")
        lemma.cite("sin(x)^3 + sin(x) <= 2*abs(x)", source="a book")
        lemma.conclude("sin(x)^3 + sin(x) <= 2*abs(x)")
        t = Theorem("User")
        t.let(y="real")
        t.lemmas(lemma)
        t.conclude("sin(y)^3 + sin(y) <= 2*abs(y)")
        return t.check().steps[-1]

    first, again = theorem(), theorem()
    assert (first.verdict, again.verdict, again.cached) == ("proved", "proved", True)


def test_a_spawned_worker_imports_nothing_from_the_current_folder(tmp_path):
    (tmp_path / "multiprocessing.py").write_text("open('was run', 'w')")
    start = tmp_path / "bin" / "start.py"  # as the installed command is
    start.parent.mkdir()
    start.write_text("from pacproof.cli import main; main()")
    done = subprocess.run(
        [sys.executable, start, "prove", "--no-cache", "x^2 >= 0"],
        cwd=tmp_path,
        env=os.environ | {"PACPROOF_START_METHOD": "spawn"},
        capture_output=True,
        check=False,
    )
    assert (done.returncode, (tmp_path / "was run").exists()) == (0, False)


def test_no_command_of_an_author_reaches_tex(tmp_path, capsys):
    """So no setting of TeX's is needed to keep it from reading other files."""
    read = r"\input{secret}"
    lines = [
        "from pacproof import Theorem",
        f"t = Theorem({read!r})",
        't.let(x="real")',
        f"t.note({read!r})",
        f't.cite("x^2 >= 0", source={read!r})',
        f't.argued("x^4 >= 0", why={read!r})',
        't.conclude("x^2 + 1 > 0")',
    ]
    (tmp_path / "theorem.py").write_text("\n".join(lines))
    run(["latex", str(tmp_path / "theorem.py")])
    written = capsys.readouterr().out
    assert "secret" in written
    assert read not in written
    with pytest.raises(ValueError, match="input"):
        Theorem("T").symbols(x=read)
