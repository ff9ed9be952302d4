"""``pacproof prove --batch``: one JSON line out for each line in."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from typing import BinaryIO, NoReturn

from pacproof.cli.batch_keys import Object, check_unrepeated, mistyped
from pacproof.cli.conventions import BAD_INPUT, exit_code, warn
from pacproof.lemmas import library
from pacproof.proofs.checking.run import check
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.proof import Proof
from pacproof.report.json_data import claim_data, dumps
from pacproof.report.terminal.styles import ProgressLine
from pacproof.runtime.files import Decoded, decode, read_at_most
from pacproof.syntax.errors import FormulaError

MAX_FILE_BYTES = 50_000_000
MAX_LINES = 100_000

Ask = Callable[[str, Sequence[str], Mapping[str, str]], Proof]
"""Reads a claim, its hypotheses and its declarations."""


def prove_all(
    file: BinaryIO, ask: Ask, timeout: float, jobs: int | None, cache: bool = True
) -> int:
    name = getattr(file, "name", "the batch")
    lines = enumerate(_lines(file, name), 1)
    entries = [_read(line, number, ask) for number, line in lines if line.text.strip()]
    if not entries:
        raise TheoremError(f"{name} has no claims in it")
    proofs = [entry for _, entry in entries if isinstance(entry, Proof)]
    standings = set()
    with (
        ProgressLine() as progress,
        closing(
            check(proofs, library, timeout=timeout, jobs=jobs, progress=progress, cache=cache)
        ) as results,
    ):
        for identifier, entry in entries:
            if isinstance(entry, Proof):
                result = next(results)
                standings.add(result.verdict)
                data = claim_data(identifier, result)
            else:
                data = {"id": identifier, "verdict": "error", "message": entry}
            progress.clear()
            print(dumps(data), flush=True)
    return BAD_INPUT if len(proofs) < len(entries) else exit_code(standings)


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
