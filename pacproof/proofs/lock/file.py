"""The lock file: what it holds, and how it is read and written.

The file is sorted JSON in UTF-8, with one claim to a line. `format` is 1, and a newer format is
refused. `theorems` maps a key to a `Locked`, whose claims have the fields of `Claim`. The key is
the file's path from the lock's folder, ``bundled:NAME``, ``lemma:NAME``, or ``PATH#LABEL`` for a
scope of a paper. A scope's conclusions are its statement's displays, or else the ends of each
chain.

An `extent` is a union of boxes. In each, `values` gives a variable a list of exact numbers, or the
integers from `low` to `high`, of which either may be null. Any other `conditions` are compared as
text. This is ``0 <= k <= n and n < 9``::

    [{"values": {"k": {"low": 0, "high": null}, "n": {"low": null, "high": 8}},
      "conditions": ["k <= n"]}]

An older lock may lack `extent`, which is then worked out from `range`. If it lacks `given`, the
hypotheses behind an inherited assumption are compared only if its own theorem is locked too.
"""

from __future__ import annotations

import io
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from pacproof.controls import printable_json
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.extents import in_order
from pacproof.proofs.model.place import Place
from pacproof.runtime.files import decode, read_at_most
from pacproof.theories.finite.extent import CaseBox, Span, Values

FILE = "pacproof.lock"
MAX_FILE_BYTES = 50_000_000
FORMAT = 1
_SECTIONS = ("hypotheses", "conclusions", "assumptions", "steps", "errata")


@dataclass(frozen=True)
class Claim:
    """One line of the lock. What has its default is not written. Older locks lack what is None."""

    claim: str
    verdict: str = ""
    under: tuple[str, ...] = ()
    """The conditions of the blocks around it, or an erratum's own hypotheses."""
    range: str = ""
    extent: tuple[CaseBox, ...] | None = None
    """With a `range`: the same as data, which is what is compared."""
    evidence: str = ""
    """With an assumed step: the statement of the finite check that `range` belongs to."""
    yields: tuple[str, ...] = ()
    """With a finite check as a conclusion: the facts that other theorems get from it."""
    theorem: str = ""
    """With an inherited assumption: the theorem that makes it."""
    where: Mapping[str, str] = field(default_factory=dict)
    """With an assumption or an erratum: the declarations that it depends on."""
    given: tuple[str, ...] | None = None
    """With an inherited assumption: the hypotheses of its theorem that bear on it."""
    built_in: tuple[str, ...] | None = None
    """Of the built-in calls in it that are also declared: those declared too late to be hidden."""
    place: Place | None = field(default=None, compare=False)
    """Where it stands today. Never written, and nor is what follows."""
    home: str = field(default="", compare=False)
    """With an assumption that is inherited, or that a draft borrows: the file that makes it."""


@dataclass(frozen=True)
class Locked:
    """One theorem."""

    declarations: Mapping[str, str]
    hypotheses: tuple[Claim, ...]
    conclusions: tuple[Claim, ...]
    assumptions: tuple[Claim, ...]
    steps: tuple[Claim, ...]
    errata: tuple[Claim, ...]


def lock_text(theorems: Mapping[str, Locked]) -> str:
    """JSON, with one claim to a line, in an order that moving lines does not change."""
    entries = [f"{_json(key)}: {_entry_text(theorems[key])}" for key in sorted(theorems)]
    return _nested("{}", [f'"format": {FORMAT}', f'"theorems": {_nested("{}", entries)}']) + "\n"


def read_lock(path: str) -> dict[str, Locked]:
    """The theorems in a lock file, by key."""
    repair = "restore it, or delete it and run pacproof lock"
    try:
        with open(path, "rb") as file:
            # JSON has its own rule for encodings, so `--locked` need not pay for `decode`.
            data = json.loads(read_at_most(file, MAX_FILE_BYTES))
        version = _typed(data["format"], int)
        if version > FORMAT:
            cause = f"{path} has format {version}, and this pacproof reads up to {FORMAT}"
            raise TheoremError(f"{cause}: upgrade pacproof")
        return {key: _entry(entry) for key, entry in data["theorems"].items()}
    except OSError as error:
        raise TheoremError(f"cannot read {path}: {error.strerror}") from None
    except json.JSONDecodeError as error:
        place = Place(path, error.lineno, error.colno)
        raise TheoremError(f"the lock is not valid JSON: {repair}", place) from None
    except TheoremError:
        raise
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
        raise TheoremError(f"{path} is not a lock that pacproof wrote: {repair}") from None


def place_in_lock(path: str, key: str) -> Place:
    """The line on which a theorem's entry begins."""
    with open(path, "rb") as file:
        lines = io.StringIO(decode(file.read()).text, newline=None)
    found = (n for n, line in enumerate(lines, 1) if line.lstrip().startswith(_json(key)))
    return Place(path, next(found, 1))


def _entry_text(entry: Locked) -> str:
    declared = [f"{_json(k)}: {_json(v)}" for k, v in sorted(entry.declarations.items())]
    parts = [f'"declarations": {_nested("{}", declared)}']
    for section in _SECTIONS:
        lines = sorted(map(_claim_text, getattr(entry, section)))
        parts.append(f'"{section}": {_nested("[]", lines)}')
    return _nested("{}", parts)


def _claim_text(claim: Claim) -> str:
    blank = Claim("")
    values = {part.name: getattr(claim, part.name) for part in fields(claim) if part.compare}
    if claim.extent:
        values["extent"] = list(map(_box_data, claim.extent))
    return _json({key: value for key, value in values.items() if value != getattr(blank, key)})


def _box_data(box: CaseBox) -> dict[str, Any]:
    values = {
        name: found._asdict() if isinstance(found, Span) else in_order(found)
        for name, found in sorted(box.values.items())
    }
    return {"values": values} | ({"conditions": sorted(box.conditions)} if box.conditions else {})


def _nested(brackets: str, items: list[str]) -> str:
    inside = ",\n".join(items).replace("\n", "\n  ")
    return f"{brackets[0]}\n  {inside}\n{brackets[1]}" if items else brackets


def _json(value: object) -> str:
    return printable_json(json.dumps(value, ensure_ascii=False))


def _entry(data: Any) -> Locked:
    sections = (tuple(map(_claim, _typed(data[section], list))) for section in _SECTIONS)
    return Locked(_declarations(data["declarations"]), *sections)


def _claim(data: Any) -> Claim:
    found: dict[str, Any] = {"where": _declarations(data.get("where", {}))}
    for key in ("verdict", "range", "evidence", "theorem"):
        found[key] = _typed(data.get(key, ""), str)
    for key in data.keys() & {"under", "yields", "given", "built_in"}:
        found[key] = _texts(data[key])
    if "extent" in data:
        found["extent"] = tuple(map(_box, _typed(data["extent"], list)))
    return Claim(_typed(data["claim"], str), **found)


def _box(data: Any) -> CaseBox:
    values = {name: _values(found) for name, found in data["values"].items()}
    return CaseBox(values, frozenset(_texts(data.get("conditions", []))))


def _values(data: Any) -> Values:
    if isinstance(data, list):
        return frozenset(_texts(data))
    return Span(*(None if data[end] is None else _typed(data[end], int) for end in Span._fields))


def _texts(data: Any) -> tuple[str, ...]:
    return tuple(_typed(text, str) for text in _typed(data, list))


def _declarations(data: Any) -> dict[str, str]:
    return {signature: _typed(meaning, str) for signature, meaning in data.items()}


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(kind)
    return value
