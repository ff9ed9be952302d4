"""``pacproof prove --batch``: one JSON line out for each line in."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import BinaryIO, NoReturn

from pacproof.cli.batch_keys import Object, check_unrepeated, mistyped
from pacproof.cli.conventions import BAD_INPUT, FAULT, exit_code, warn
from pacproof.cli.interruptions import exit_code_of, prepare_process
from pacproof.lemmas import library
from pacproof.proofs.checking.run import check
from pacproof.proofs.checking.tasks import SEARCH
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.proof import Proof
from pacproof.report.json_data import claim_data, dumps
from pacproof.report.terminal.styles import ProgressLine, tell
from pacproof.runtime import processes
from pacproof.runtime.files import Decoded, decode, read_at_most
from pacproof.runtime.pool import Loss, Pool
from pacproof.syntax.errors import FormulaError

MAX_FILE_BYTES = 50_000_000
MAX_LINES = 100_000
PART = 500
"""Claims for one process. Terms are never freed, so each part of a longer batch gets a new one."""

Ask = Callable[[str, Sequence[str], Mapping[str, str]], Proof]
"""Reads a claim, its hypotheses and its declarations."""


def prove_all(
    file: BinaryIO, ask: Ask, timeout: float, jobs: int | None, cache: bool = True
) -> int:
    name = getattr(file, "name", "the batch")
    lines = [(n, line) for n, line in enumerate(_lines(file, name), 1) if line.text.strip()]
    if not lines:
        raise TheoremError(f"{name} has no claims in it")
    starts = range(0, len(lines), PART)
    parts = [_Part(lines[start : start + PART], ask, timeout, jobs, cache) for start in starts]
    verdicts: set[str] = set()
    for part in parts:
        code, found = _in_a_worker(part) if len(parts) > 1 else (0, part.prove())
        if code:
            return code
        verdicts |= found
    return BAD_INPUT if "error" in verdicts else exit_code(verdicts)


@dataclass(frozen=True)
class _Part:
    lines: Sequence[tuple[int, Decoded]]
    ask: Ask
    timeout: float
    jobs: int | None
    cache: bool

    def prove(self) -> set[str]:
        """Prints the answers, and returns their verdicts."""
        entries = [_read(line, number, self.ask) for number, line in self.lines]
        proofs = [entry for _, entry in entries if isinstance(entry, Proof)]
        checking = partial(check, timeout=self.timeout, jobs=self.jobs, cache=self.cache)
        verdicts: set[str] = set()
        with (
            ProgressLine() as progress,
            closing(checking(proofs, library, progress=progress)) as results,
        ):
            for identifier, entry in entries:
                if isinstance(entry, Proof):
                    result = next(results)
                    verdicts.add(result.verdict)
                    data = claim_data(identifier, result)
                else:
                    verdicts.add("error")
                    data = {"id": identifier, "verdict": "error", "message": entry}
                progress.clear()
                print(dumps(data), flush=True)
        return verdicts

    def run(self, seconds: float) -> tuple[int, set[str]]:
        """The exit code of whatever cut it short, or else 0; and the verdicts."""
        prepare_process()
        verdicts: set[str] = set()

        def proved() -> int:
            verdicts.update(self.prove())
            return 0

        code = exit_code_of(proved)
        processes.accept_signals()  # nothing is left for a signal to unwind
        return code, verdicts


def _in_a_worker(part: _Part) -> tuple[int, set[str]]:
    imports = SEARCH if processes.start_method() == "fork" else ()
    with Pool(1, inf, imports=imports, confined=False) as pool:
        answer = pool.result(part)
    if isinstance(answer, Loss):
        cause = answer.detail or answer.reason
        tell(f"error: the part from line {part.lines[0][0]} on ended without an answer ({cause})")
        return FAULT, set()
    return answer


def _lines(file: BinaryIO, name: str) -> list[Decoded]:
    try:
        content = read_at_most(file, MAX_FILE_BYTES)
    except OSError as error:
        raise TheoremError(f"cannot read {name}: {error.strerror}") from None
    text, is_unicode = decode(content)
    # Not `splitlines`, which also breaks at characters that a JSON string may hold.
    lines = re.split(r"\r\n?|\n", text.removesuffix("\n").removesuffix("\r"))
    if len(lines) > MAX_LINES:
        raise TheoremError(f"{name} has more than {MAX_LINES:,} lines: split it")
    if is_unicode:
        return [Decoded(line, is_unicode) for line in lines]
    return list(map(decode, content.splitlines()))  # a stray byte costs only its own line


def _read(line: Decoded, number: int, ask: Ask) -> tuple[object, Proof | str]:
    """The line's id, or else its number; and its question, or what is wrong with it."""
    if not line.is_unicode:  # a wrong guess at a code page could change the claim
        return number, f"line {number}: not JSON: save the file in UTF-8"
    try:
        data = json.loads(line.text, parse_constant=_not_json, object_pairs_hook=Object)
    except json.JSONDecodeError as error:
        return number, f"line {number}, column {error.colno}: not JSON: {error.msg}"
    except (ValueError, RecursionError) as error:
        return number, f"line {number}: not JSON: {error}"
    if not isinstance(data, Object):
        return number, f'line {number}: expected an object such as {{"claim": "x^2 >= 0"}}'
    warn(f"line {number}: {warning}" for warning in mistyped(data))
    identifier = data.get("id", number)
    try:
        json.dumps([[identifier]], allow_nan=False)
    except (ValueError, RecursionError):  # such as 1e999, which was read as infinity
        return number, f'line {number}: this "id" cannot be written back as JSON'
    try:
        return identifier, _question(data, ask)
    except FormulaError as error:
        where = f" (column {error.position + 1} of {error.text[:200]!r})" if error.text else ""
        return identifier, f"line {number}: {error.cause}{where}"
    except TheoremError as error:
        return identifier, f"line {number}: {error.cause}"


def _not_json(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a value")


def _question(data: Object, ask: Ask) -> Proof:
    check_unrepeated(data)
    claim, assume, kinds = data.get("claim"), data.get("assume", []), data.get("vars", {})
    if not isinstance(claim, str):
        raise TheoremError('"claim" must be there, as text')
    if not isinstance(assume, list) or not all(isinstance(text, str) for text in assume):
        raise TheoremError('"assume" must be a list of texts')
    if not isinstance(kinds, dict) or not all(isinstance(kind, str) for kind in kinds.values()):
        raise TheoremError('"vars" must give each name a kind, as in {"n": "int"}')
    return ask(claim, assume, kinds)
