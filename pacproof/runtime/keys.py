"""The key of a task in the cache: a digest of all that its answer may depend on."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from typing import TypeAlias

import flint

from pacproof.logic import ops
from pacproof.logic.term import Term, num
from pacproof.runtime.files import PACKAGE
from pacproof.theories.finite.checks import OWNER

_Digest: TypeAlias = tuple[bytes, tuple[str, ...]]
"""A hash in which owners are numbered as they first occur, and the owners in that order."""


_ATOMS = frozenset({str, int, bool, type(None)})


class _Uncacheable(Exception):
    """A value that no key can cover, such as a user's function."""


@dataclass(frozen=True)
class Key:
    digest: bytes
    owners: tuple[str, ...]
    """Of the task's unspecified quantities. They change with each load, so only their pattern
    is in the digest."""


def key_of(task: object) -> Key | None:
    """None unless the task is plain data through and through."""
    try:
        return Key(*_joined(software(), [_digest(task)]))
    except (_Uncacheable, OSError, RecursionError, ValueError):
        return None


def _sources(folder: str) -> str | None:
    digest = sha256()
    for parent, children, names in os.walk(folder):
        children[:] = sorted(child for child in children if child[0] != "_")
        for path in (os.path.join(parent, name) for name in sorted(names) if name.endswith(".py")):
            try:
                with open(path, "rb") as file:
                    digest.update(os.fsencode(path[len(folder) :]) + sha256(file.read()).digest())
            except OSError:
                return None
    return digest.hexdigest()


# Read now, because a process keeps the modules that it has loaded, through an upgrade too.
_MODULES = _sources(PACKAGE) if os.path.isdir(PACKAGE) else None


@cache
def software() -> str:
    """Pacproof's modules and lemmas, and the versions of what decides for it."""
    lemmas = _sources(os.path.join(PACKAGE, "theories"))  # each round of --watch loads these anew
    if _MODULES is None or lemmas is None:
        raise _Uncacheable
    return repr((_MODULES, lemmas, sys.version, flint.__version__, _z3_version()))


def _z3_version() -> tuple[object, ...]:
    """Importing z3, or even importlib.metadata, would take much of a cached run's time."""
    spec = find_spec("z3")
    if spec is None or spec.origin is None:
        return ()
    beside = os.listdir(os.path.dirname(os.path.dirname(spec.origin)))
    releases = sorted(name for name in beside if name.lower().startswith("z3_solver-"))
    # A system's own package may come with no record of its release.
    return tuple(releases) or (spec.origin, os.stat(spec.origin).st_mtime_ns)


def _digest(value: object) -> _Digest:
    if isinstance(value, Term):
        return _term(value)
    if isinstance(value, flint.fmpq):
        return _joined("rational", [_term(num(value))])
    if _is_plain(value):
        return sha256(ascii(value).encode()).digest(), ()
    if isinstance(value, tuple):
        return _joined("tuple", map(_digest, value))
    kind: type = type(value)
    if record := _record(kind):
        label, names = record
        values = tuple([getattr(value, name) for name in names])
        return _joined(label, [_digest(values)])
    if isinstance(value, Mapping):
        return _joined("mapping", map(_digest, value.items()))
    # The one function that the key covers: `software` has read all the lemmas that it can give.
    if value is getattr(sys.modules.get("pacproof.lemmas"), "bundled", None):
        return _joined("library", ())
    raise _Uncacheable


@cache
def _record(kind: type) -> tuple[str, list[str]] | None:
    """The name and the fields of a dataclass of pacproof's own."""
    if not (is_dataclass(kind) and kind.__module__.startswith("pacproof.")):
        return None
    return f"{kind.__module__}.{kind.__qualname__}", [field.name for field in fields(kind)]


def _is_plain(value: object) -> bool:
    """Whether its `ascii` tells it from every other value."""
    if type(value) is tuple:
        return _ATOMS.issuperset(map(type, value)) or all(map(_is_plain, value))
    return type(value) in _ATOMS


@cache
def _term(term: Term) -> _Digest:
    value, parts = term.value, list(map(_term, term.args))
    if term.op is ops.UNSPECIFIED and value[1] != OWNER:
        name, owner, sort = value
        value, parts = (name, sort), [(bytes(32), (owner,)), *parts]
    elif term.op is ops.NUM:
        value = f"{int(value.p):x}/{int(value.q):x}"
    return _joined(f"term {term.op} {value!r}", parts)


def _joined(label: str, parts: Iterable[_Digest]) -> _Digest:
    digest = sha256(sha256(label.encode(errors="backslashreplace")).digest())
    numbers: dict[str, int] = {}
    for part, owners in parts:
        pattern = [numbers.setdefault(owner, len(numbers)) for owner in owners] if owners else []
        digest.update(part + repr(pattern).encode())
    return digest.digest(), tuple(numbers)
