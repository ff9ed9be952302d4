"""What ends a command from outside: a signal, a closed pipe, a full disk, a lack of memory."""

from __future__ import annotations

import errno
import gc
import io
import os
import signal
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from pacproof.cli.conventions import BAD_INPUT
from pacproof.cli.failures import explain
from pacproof.controls import printable, printable_lines

INTERRUPTED, PIPE_CLOSED = 130, 141

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Terminated(BaseException):
    """Unwinding is what stops the workers. `SystemExit` would be blamed on a theorem file."""


def prepare_process() -> None:
    gc.set_threshold(200_000, 100)  # modules, terms and facts live until the end
    signal.signal(signal.SIGTERM, _terminate)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        signal.signal(signal.SIGHUP, _terminate)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Python's own warnings about a theorem file quote its name and its lines.
    as_text = warnings.formatwarning
    warnings.formatwarning = lambda *args, **named: printable_lines(as_text(*args, **named))


def close_output() -> None:
    """What a theorem file left behind, such as a buffer in C, may still print as Python ends."""
    gc.freeze()  # or Python would visit every term once more on its way out
    with suppress(OSError):
        sys.stdout.flush()
        os.dup2(2, 1)


def _terminate(number: int, frame: object) -> NoReturn:
    raise Terminated(128 + number)


def exit_code_of(command: Callable[[], int]) -> int:
    """Its own, or that of whatever ended it."""
    try:
        try:
            code = command()
            sys.stdout.flush()
        except BrokenPipeError:
            raise
        except Exception as error:
            return _failure(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Terminated as stop:
        return int(stop.args[0])
    except BrokenPipeError:
        _drop_output()
        return PIPE_CLOSED
    return code


def _failure(error: Exception) -> int:
    from pacproof.kernel.oracles.solver import OutdatedSolver
    from pacproof.runtime.processes import SettingError

    if isinstance(error, MemoryError):
        cause = "out of memory: the input is too large for this machine"
    elif isinstance(error, SettingError | OutdatedSolver):
        cause = str(error)
    elif isinstance(error, OSError) and error.errno in _NO_ROOM:
        cause = f"cannot write the output: {error.strerror}"
    else:
        return explain(error)
    with suppress(OSError):
        print(printable(f"error: {cause}"), file=sys.stderr)
    _drop_output()
    return BAD_INPUT


def _drop_output() -> None:
    """What cannot be written, or Python would complain again as it flushes on its way out."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
