"""How every child process is started, confined and stopped."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf
from types import ModuleType

START_METHOD = "PACPROOF_START_METHOD"
WORKER_MEMORY = "PACPROOF_WORKER_MEMORY"

_SAFE_PATH, _FOR_THE_START = "PYTHONSAFEPATH", "pacproof"

MAX_WORKER_MEGABYTES = 4000
"""What a worker may add to the memory that it starts with."""

MAX_JOBS_PER_CORE = 4

STOPS = [getattr(signal, x) for x in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, x)]
"""The signals that ask a program to end."""


class SettingError(ValueError):
    """An environment variable has a value that cannot be used."""


def start_method() -> str:
    methods = [m for m in ("fork", "spawn") if m in multiprocessing.get_all_start_methods()]
    # The system libraries of macOS do not always survive a fork.
    chosen = os.environ.get(START_METHOD) or ("spawn" if sys.platform == "darwin" else methods[0])
    if chosen not in methods:
        raise SettingError(f"{START_METHOD} must be {' or '.join(methods)}, not {chosen!r}")
    return chosen


def worker_memory() -> int:
    """In bytes. It does not depend on the number of jobs, because a verdict must not."""
    chosen = os.environ.get(WORKER_MEMORY) or str(MAX_WORKER_MEGABYTES)
    if not (chosen.isdecimal() and len(chosen) < 10 and int(chosen)):
        raise SettingError(f"{WORKER_MEMORY} must be a number of megabytes, not {chosen!r}")
    return int(chosen) * 10**6


def worker_count(jobs: int | None) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(jobs or cores or 1, MAX_JOBS_PER_CORE * (cores or 1))


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C and its kin take effect after the block."""
    in_main = threading.current_thread() is threading.main_thread()
    handlers = {n: handler for n in STOPS if in_main and callable(handler := signal.getsignal(n))}
    received: list[int] = []
    try:
        for number in handlers:
            signal.signal(number, lambda number, _: received.append(number))
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])


@contextmanager
def _safe_path(is_needed: bool) -> Iterator[None]:
    """A new Python would look for its own modules in the current folder, which may be anyone's."""
    if not is_needed or os.environ.get(_SAFE_PATH):
        yield
        return
    os.environ[_SAFE_PATH] = _FOR_THE_START
    try:
        yield
    finally:
        del os.environ[_SAFE_PATH]


@contextmanager
def starting(method: str) -> Iterator[None]:
    """For the block that starts children and takes note of them. Each must call `become_child`.

    Until then a child holds signals back, or Ctrl-C would end its imports with a traceback.
    """
    main, can_mask = sys.modules["__main__"], hasattr(signal, "pthread_sigmask")
    with uninterrupted(), _safe_path(method == "spawn"):
        if can_mask and method == "spawn":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # or it would start in the block, and lift the mask
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOPS) if can_mask else ()
        # A spawned process reruns the main script, which may be a theorem file that calls `check`.
        sys.modules["__main__"] = ModuleType("__main__") if method == "spawn" else main
        try:
            yield
        finally:
            sys.modules["__main__"] = main
            if can_mask:
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def accept_signals() -> None:
    """In a child. Ctrl-C and the closing of the terminal are its parent's to handle."""
    if os.environ.get(_SAFE_PATH) == _FOR_THE_START:
        del os.environ[_SAFE_PATH]  # a script that a theorem file starts needs its own folder
    for number in STOPS:
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPS)


def become_child() -> None:
    """Take signals, and from now on end with the parent, even with one that is killed outright."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    # Started first, so that it keeps the mask of `starting` and leaves signals to the main thread.
    threading.Thread(target=follow_parent, daemon=True).start()
    accept_signals()


@contextmanager
def time_limit(processor: float, clock: float) -> Iterator[None]:
    """End this process, even inside C, if the block takes more seconds of either kind."""
    if not hasattr(signal, "setitimer") or processor == inf:
        yield
        return
    timers = {
        signal.ITIMER_PROF: (signal.SIGPROF, processor),
        signal.ITIMER_REAL: (signal.SIGALRM, clock),
    }
    for timer, (number, seconds) in timers.items():
        signal.signal(number, signal.SIG_DFL)
        signal.setitimer(timer, seconds)
    try:
        yield
    finally:
        for timer in timers:
            signal.setitimer(timer, 0)


def confine(memory: int) -> None:
    """In a child: no standard output, no core dump, and at most `memory` more bytes."""
    # The collector would visit, and so copy, every page that a forked worker shares. And most of
    # what the search makes lives long.
    gc.freeze()
    gc.set_threshold(200_000, 5000)
    # FLINT prints to standard output as it aborts, which would corrupt the JSON there.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    # numpy would reserve memory for a thread on every core, and the other workers have those.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform == "win32":
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Only Linux has this file, and only Linux enforces the limit.
    with suppress(OSError, ValueError), open("/proc/self/statm", "rb") as sizes:
        most = int(sizes.read().split()[0]) * resource.getpagesize() + memory
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or most < soft:
            resource.setrlimit(resource.RLIMIT_AS, (most, hard))
