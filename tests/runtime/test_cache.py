import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pacproof import Theorem, prove
from pacproof.cli import run
from pacproof.kernel import Goal
from pacproof.logic.term import unspecified, variable
from pacproof.proofs.checking.tasks import Decide, Examine
from pacproof.runtime import keys
from pacproof.runtime.cache import Cache
from pacproof.runtime.keys import key_of
from pacproof.runtime.pool import Pool
from pacproof.runtime.store import Store, user_folder
from pacproof.search.outcome import Hint, Outcome

x = variable("x")


def entries(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def theorem(bound=1):
    t = Theorem("Edited")
    t.let(x="real", y="real")
    t.unspecified("c")
    t.argued("c > 1", why="by definition")
    t.have("2*c > 2")
    t.have("c > 5")
    t.have(f"y^2 + {bound} > 0")
    return t


def test_a_reloaded_theorem_is_recalled_with_its_own_quantities():
    first, again = theorem().check(), theorem().check()
    assert [step.cached for step in first.steps] == [False] * 4
    assert [step.cached for step in again.steps] == [True] * 4
    assert [s.verdict for s in again.steps] == ["assumed", "proved", "unjustified", "proved"]
    assert again.steps[1].fact.claim is again.steps[1].step.claim
    assert again.steps[1].rests_on


def test_only_the_edited_step_is_decided_again():
    theorem().check()
    edited = theorem(bound=0).check()
    assert [step.cached for step in edited.steps] == [True, True, True, False]
    assert edited.steps[3].verdict == "refuted"


def test_a_weakened_theorem_fails_its_dependant_in_another_file(tmp_path):
    head = 'from pacproof import Theorem, load\nt = Theorem("T")\nt.let(x="real")\n'
    (tmp_path / "user.py").write_text(
        f'{head}t.given("x > 2")\nt.conclude("x^2 > 4", by=load("base"))'
    )
    for least, code in ((2, 0), (3, 1), (2, 0)):
        (tmp_path / "base.py").write_text(f'{head}t.given("x > {least}")\nt.conclude("x^2 > 4")')
        # A new process each time, as an author would start.
        command = [sys.executable, "-m", "pacproof", "check", str(tmp_path / "user.py")]
        assert subprocess.run(command, capture_output=True, timeout=60).returncode == code


def test_a_key_tells_owners_apart_but_ignores_their_names():
    def key(left, right):
        return key_of(Decide(Goal(unspecified("c", left) <= unspecified("c", right)))).digest

    assert key("a:1", "b:1") == key("b:2", "a:2")
    assert key("a:1", "b:1") != key("a:1", "a:1")
    assert key("kernel", "kernel") != key("a:1", "a:1")


def test_a_key_covers_each_part_of_the_task_and_the_software(monkeypatch):
    claim, other = x > 0, x > 1
    tasks = [
        Decide(Goal(claim)),
        Examine(Goal(claim)),
        Decide(Goal(variable("x", "int") > 0)),
        Decide(Goal(claim, hypotheses=(other,))),
        Decide(Goal(claim, conditions=(other,))),
        Decide(Goal(claim, premises=(other,))),
        Decide(Goal(claim), hint=Hint("induction")),
    ]
    digests = {key_of(task).digest for task in tasks}
    assert len(digests) == len(tasks)
    monkeypatch.setattr(keys, "software", lambda: "another release")
    assert key_of(tasks[0]).digest not in digests


def test_a_task_with_a_users_function_has_no_key():
    assert key_of(Decide(Goal(x > 0), lambda name: None)) is None


def test_an_evidence_function_runs_every_time():
    def verdict(passes):
        t = Theorem("Evidence")
        t.unspecified("c")
        t.argued("c > 0", why="it counts", evidence=lambda: passes)
        return t.check().steps[0].verdict

    assert [verdict(True), verdict(False)] == ["assumed", "unjustified"]


def test_unknown_is_not_kept_and_assumed_does_not_outlast_a_longer_timeout(cache_folder):
    store, task = Store(str(cache_folder)), Examine(Goal(x > 0))
    Cache(store, 1).keep(task, 1, Outcome("unknown"))
    assert not entries(cache_folder)
    Cache(store, 1).keep(task, 1, Outcome("assumed"))
    assert Cache(store, 1).recall(task, 1) == Outcome("assumed")
    assert Cache(store, 2).recall(task, 1) is None


@pytest.mark.parametrize("claim", [x * x >= 0, x > 0], ids=["proof", "counterexample"])
def test_an_answer_to_another_goal_is_ignored(cache_folder, claim):
    store, task, other = Store(str(cache_folder)), Decide(Goal(claim)), Decide(Goal(x < 7))
    Cache(store, 5).keep(task, 1, task.run(5))
    store.write(key_of(other).digest, store.read(key_of(task).digest))
    assert Cache(store, 5).recall(task, 1) is not None
    assert Cache(store, 5).recall(other, 1) is None


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[:60] + b[61:]])
def test_a_corrupt_entry_is_proved_again_and_replaced(cache_folder, damage):
    prove("x^2 >= 0")
    [path] = entries(cache_folder)
    path.write_bytes(damage(path.read_bytes()))
    results = [prove("x^2 >= 0") for _ in range(2)]
    assert [(r.verdict, r.cached) for r in results] == [("proved", False), ("proved", True)]


def test_a_folder_that_cannot_be_written_only_costs_time(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PACPROOF_CACHE_DIR", str(tmp_path / "file" / "cache"))
    assert [prove("x^2 >= 0").verdict for _ in range(2)] == ["proved"] * 2


def test_writers_at_once_never_show_half_an_entry(cache_folder):
    contents = [bytes([byte]) * 100_000 for byte in range(40)]

    def write_and_read(content):
        store = Store(str(cache_folder))
        store.write(bytes(32), content)
        return store.read(bytes(32))

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(write_and_read, contents)) <= set(contents)


def test_the_store_is_trimmed_to_its_limit(cache_folder):
    store = Store(str(cache_folder), limit=256 * 3 * 4096)
    for number in range(10):
        store.write(bytes([0, number]), b"answer")
    store.trim()
    assert len(entries(cache_folder)) == 3


def test_the_default_folder_is_never_relative_to_the_project(monkeypatch):
    monkeypatch.delenv("PACPROOF_CACHE_DIR")
    monkeypatch.setenv("XDG_CACHE_HOME", "relative")
    assert Path(user_folder()).is_relative_to(Path.home())


def test_no_cache_neither_reads_nor_writes(cache_folder, capsys):
    def cached(*options):
        run(["check", "markov", "--json", *options])
        return {s["cached"] for s in json.loads(capsys.readouterr().out)["theorems"][0]["steps"]}

    assert cached("--no-cache") == {False}
    assert not entries(cache_folder)
    assert [cached(), cached(), cached("--no-cache")] == [{False}, {True}, {False}]


def test_a_cached_run_loads_no_search():
    script = (
        "import sys; from pacproof.cli import run; run(['check', 'chebyshev', 'cantelli']);"
        "print(sorted({'sympy', 'pacproof.search.decide'} & set(sys.modules)))"
    )
    for _ in range(2):
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert done.stdout.splitlines()[-1] == b"[]"


def test_a_counterexample_is_tried_on_the_assumptions_only_once(monkeypatch):
    def with_a_false_step():
        t = Theorem("Refuted")
        t.let(x="real")
        t.argued("x^2 >= 0", why="a square")
        t.have("x >= 1")
        return t

    with_a_false_step().check()
    monkeypatch.delattr(Pool, "submit")
    assert [step.verdict for step in with_a_false_step().check().steps] == ["assumed", "refuted"]
