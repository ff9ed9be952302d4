"""The one place that talks to z3. Only the exact answer ``unsat`` is ever believed."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, Literal, TypeAlias

from flint import fmpq, fmpz

from pacproof.logic.term import Term

Engine: TypeAlias = Literal["nlsat", "reordered", "integers", "default"]
Legend: TypeAlias = Callable[[], Mapping[Term, str]]
"""The terms that a query's constants stand for."""

LISTENERS: list[Callable[[str, Legend | None], None]] = []
"""Each is told of every query whose ``unsat`` is believed."""
_COMMANDS: dict[Engine, str] = {
    "nlsat": "(check-sat-using (then simplify tseitin-cnf nlsat))",
    "reordered": "(check-sat-using qfnra-nlsat)",
    "integers": "(check-sat-using (then simplify smt))",
    "default": "(check-sat-using default)",
}
OLDEST = (4, 16)
"""Earlier versions answer ``unsat`` to some satisfiable polynomial queries."""
_BACKSTOP = 3.0
"""Seconds of processor time, for where z3 ignores its own count of effort."""
_BRIEF, _NO_TIMER = 12_000, 0
"""So little effort needs no backstop. Most queries take less, and z3's timer is a thread that each
query would wait for, on cores that the workers keep busy."""
_HANDLERS: list[object] = []
"""z3 holds only their addresses."""


class OutdatedSolver(RuntimeError):
    """The installed z3 is one whose answers cannot be believed."""


def require_version() -> None:
    from z3 import get_version

    found = get_version()[:3]
    if found < OLDEST:
        raise OutdatedSolver(
            "z3 {}.{}.{} can prove false claims, so pacproof does not use it: ".format(*found)
            + 'run pip install "z3-solver>={}.{}"'.format(*OLDEST)
        )


@cache
def _context(process: int) -> Any:
    """One context a process: a forked worker must not share its parent's timers."""
    from z3 import z3core

    require_version()
    config = z3core.Z3_mk_config()
    context = z3core.Z3_mk_context(config)
    z3core.Z3_del_config(config)
    # Left to itself, z3 ends the process at an error. With a handler, the call raises instead.
    _HANDLERS.append(z3core.Z3_set_error_handler(context, lambda *_: None))
    return context


def _run(script: str) -> str:
    from z3 import Z3Exception, z3core

    try:
        return str(z3core.Z3_eval_smtlib2_string(_context(os.getpid()), script)).strip()
    except Z3Exception:
        z3core.Z3_del_context(_context(os.getpid()))
        _context.cache_clear()  # its assertion stack is now in doubt
        return "error"


def check(
    script: str,
    engine: Engine,
    effort: int,
    wanted: Sequence[str] = (),
    legend: Legend | None = None,
) -> tuple[str, list[fmpq]]:
    """z3's answer within `effort` resource units, and with ``sat`` rough values of `wanted`."""
    answer, values = _answer(script, engine, effort, wanted)
    for listen in LISTENERS if answer == "unsat" else ():
        listen(script, legend)
    return answer, values


@lru_cache(maxsize=4000)
def _answer(
    script: str, engine: Engine, effort: int, wanted: Sequence[str]
) -> tuple[str, list[fmpq]]:
    if engine == "nlsat":
        answer = _ask(script, engine, min(effort, _BRIEF), _NO_TIMER, wanted)
        if answer[0] != "unknown" or effort <= _BRIEF:
            return answer
    patience = _BACKSTOP
    while True:
        clock, processor = time.monotonic(), time.process_time()
        answer = _ask(script, engine, effort, patience, wanted)
        waited, worked = time.monotonic() - clock, time.process_time() - processor
        if answer[0] in ("sat", "unsat") or waited < patience or worked > 0.8 * _BACKSTOP:
            return answer
        # z3's timeout is on the clock, and a busy machine has taken most of it.
        patience *= _BACKSTOP / max(worked, _BACKSTOP / 20)


def _ask(
    script: str, engine: Engine, effort: int, seconds: float, wanted: Sequence[str]
) -> tuple[str, list[fmpq]]:
    limits = f"(set-option :rlimit {effort:d})(set-option :timeout {round(1000 * seconds)})"
    try:
        answer = _run(f"(push){script}{limits}{_COMMANDS[engine]}(set-option :rlimit 0)")
        values = _values(wanted) if answer == "sat" and wanted else []
        if _context.cache_info().currsize:
            _run("(pop)")
    except BaseException:
        _context.cache_clear()  # assertions left behind would make a later query unsat
        raise
    return answer, values


def _values(wanted: Sequence[str]) -> list[fmpq]:
    shown = "".join(f"(eval {name} :completion true)" for name in wanted)
    text = _run(f"(set-option :pp.decimal true)(set-option :pp.decimal_precision 45){shown}")
    return [] if text == "error" else [_decimal(line) for line in text.splitlines()]


def _decimal(text: str) -> fmpq:
    whole, _, fraction = re.sub(r"[^0-9.]", "", text).partition(".")
    value = fmpq(fmpz(whole + fraction or "0"), 10 ** len(fraction))
    return -value if "-" in text else value
