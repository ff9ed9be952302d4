"""Answers kept between runs, so that only what an edit affects is proved again.

An answer is filed under its question, the source of pacproof and its lemmas, and the versions of
Python, z3 and python-flint. An entry that the kernel does not confirm is ignored.

`unknown` is kept only for a link of a paper, where it is the commonest answer. An answer that a
longer search might overturn is not used under a longer timeout. Finite checks and evidence
functions run every time.
"""

from __future__ import annotations

import io
import pickle
import pickletools
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from typing import Any

from flint import fmpq, fmpz

from pacproof.kernel import Assumption, Goal, Proved, Refused
from pacproof.kernel.counterexample import Model, Site, confirm_at
from pacproof.kernel.derivation import Inference, Made, Premise, derivation, replayed
from pacproof.logic import ops
from pacproof.logic.signature import law_named, op_named
from pacproof.logic.term import Term
from pacproof.runtime.keys import Key, key_of
from pacproof.runtime.pool import Job
from pacproof.runtime.store import Store
from pacproof.search.explanation import Line
from pacproof.search.outcome import Inferred, Judgement, Outcome
from pacproof.theories.asymptotics.rules import confirm_family
from pacproof.theories.asymptotics.symbols import Asymptotic, Constants
from pacproof.theories.finite.checks import OWNER

_READABLE: tuple[Any, ...] = (
    *(Outcome, Inferred, Judgement, Line, Goal, Assumption, Model, Asymptotic, Constants),
    *(Term, op_named, law_named, fmpq, fmpz, Inference, Premise, Made),
    *(replayed, Proved, Site, confirm_at, confirm_family),
)
_PLAIN = {(kind.__module__, kind.__qualname__): kind for kind in _READABLE}
"""All that an entry can be made of: reading one runs no other code, and replays its proof."""
_BYPASSES = {"BUILD", "NEWOBJ", "NEWOBJ_EX", "INST", "OBJ"}
"""The instructions of pickle that make or alter an object without its constructor's checks."""


class Cache:
    """For one run, in which a question has `seconds`."""

    def __init__(self, store: Store, seconds: float) -> None:
        self._store, self._seconds = store, seconds
        self._written: set[bytes] = set()

    def recall(self, task: Job[Outcome], share: float) -> Outcome | None:
        key = key_of(task)
        # What counts as cached must not depend on which worker was the quicker.
        if key is None or key.digest in self._written:
            return None
        content = self._store.read(key.digest)
        if content is None:
            return None
        try:
            if any(opcode.name in _BYPASSES for opcode, _, _ in pickletools.genops(content)):
                return None
            outcome, seconds = _EntryUnpickler(content, key).load()
            enough = _is_final(outcome) or seconds >= share * self._seconds
            return outcome if enough and _answers(outcome, task) else None
        except Exception:  # unpickling can raise anything
            return None

    def keep(self, task: Job[Outcome], share: float, outcome: Outcome) -> None:
        if not _answers(outcome, task) or (key := key_of(task)) is None:
            return
        content = io.BytesIO()
        with suppress(pickle.PicklingError, RecursionError):
            _EntryPickler(content, key).dump((outcome, share * self._seconds))
            self._store.write(key.digest, content.getvalue())
            self._written.add(key.digest)

    def close(self) -> None:
        self._store.trim()


def _is_final(outcome: Outcome) -> bool:
    """Whether it stands however long one searches. `assumed` only says that nothing was found."""
    return outcome.witnessed and outcome.verdict not in ("assumed", "unjustified", "unknown")


def _answers(outcome: Outcome, task: Job[Outcome]) -> bool:
    """Whether it is decided, and its proof or counterexample is for the goal of this task."""
    parts = (outcome, *outcome.parts) if isinstance(outcome, Judgement) else (outcome,)
    if any(part.record and _assumes_more(part.record, task) for part in parts):
        return False
    if getattr(task, "is_open_ended", False):  # whoever asked confirms what it finds
        return isinstance(outcome, Judgement) or outcome.late
    if outcome.verdict == "unknown":
        return False
    goal: Goal | None = getattr(task, "goal", None)
    asymptotic: Asymptotic | None = getattr(task, "asymptotic", None)
    record, point, family = outcome.record, outcome.counterexample, outcome.family
    if goal is None:
        return not (record or point or family)
    if record:
        if outcome.verdict not in ("proved", "checked") or (asymptotic and not outcome.constants):
            return False
        try:
            if asymptotic and outcome.constants:
                goal = replace(goal, claim=asymptotic.explicit(outcome.constants))
            record.fact(goal)
        except (Refused, ValueError):
            return False
        return not (point or family)
    if family:
        is_for_it = family.claim == asymptotic and family.goal == goal
        return is_for_it and outcome.verdict == "refuted" and not point
    if point:
        claims = [asymptotic.zeros_agree] if asymptotic else []
        goals = [goal, *(replace(goal, claim=claim) for claim in claims)]
        return point.verdict == outcome.verdict and point.goal in goals
    return outcome.verdict in ("assumed", "vacuous", "unjustified")


def _assumes_more(record: Proved, task: Job[Outcome]) -> bool:
    """Whether it postulates anything but the author's own lemmas. Anyone can name a postulate."""
    facts = [record.well_posed, record.defined, record.holds]
    if not any(fact.rests_on for fact in facts):
        return False
    own = getattr(getattr(task, "library", None), "own", ())
    offered, _ = derivation(filter(None, (lemma.fact() for lemma in own)))
    return any(each.rule == "postulate" and each not in offered for each in derivation(facts)[0])


class _Owner(int):
    """An owner, by its place in the key."""


class _EntryPickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, key: Key) -> None:
        super().__init__(file, protocol=5)
        self._owners = key.owners

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Inference):
            return Inference, tuple(value)
        if is_dataclass(value) and type(value) in _READABLE:
            return type(value), tuple(getattr(value, part.name) for part in fields(value))
        if (
            not isinstance(value, Term)
            or value.op is not ops.UNSPECIFIED
            or value.value[1] == OWNER
        ):
            return NotImplemented
        name, owner, sort = value.value
        if owner not in self._owners:
            raise pickle.PicklingError("in another run this owner would mean something else")
        return Term, (value.op, value.args, (name, _Owner(self._owners.index(owner)), sort))

    def persistent_id(self, value: object) -> int | None:
        return int(value) if isinstance(value, _Owner) else None


class _EntryUnpickler(pickle.Unpickler):
    def __init__(self, content: bytes, key: Key) -> None:
        super().__init__(io.BytesIO(content))
        self._owners = key.owners

    def persistent_load(self, number: int) -> str:
        return self._owners[number]

    def find_class(self, module: str, name: str) -> Any:
        return _PLAIN[module, name]
