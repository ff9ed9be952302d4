"""What the server and a checking process say to each other."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from pacproof.lsp.marks import Mark

Undecided: TypeAlias = dict[tuple[bytes, float], str]
"""The advice for each question that stayed unknown, by its key and the seconds that it had."""


@dataclass(frozen=True)
class Request:
    """Each outdates those before it."""

    number: int
    encoding: str
    wanted: Mapping[str, int]
    """The files to check, the most urgent first, each with the line of its last edit."""
    buffers: Mapping[str, str] = field(default_factory=dict)
    saves: int = 0
    """It grows whenever a file on the disk may have changed."""
    undecided: Undecided = field(default_factory=dict)


@dataclass(frozen=True)
class Begun:
    asked: str
    main: str
    files: frozenset[str]
    labels: tuple[str, ...] = ()
    is_whole: bool = False
    """Whether it is a paper that was read to its end, and so has no other files."""


@dataclass(frozen=True)
class Found:
    main: str
    scope: int
    marks: tuple[Mark, ...]
    """They replace those that were found for the scope before."""


@dataclass(frozen=True)
class Finished:
    asked: str
    main: str


@dataclass(frozen=True)
class GaveUp:
    undecided: Undecided


Report: TypeAlias = Begun | Found | Finished | GaveUp
"""It travels with the number of the request that it answers."""
