"""Where a finite check or an exhaustion was made, as data."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias


class Span(NamedTuple):
    """The integers from `low` to `high`, both included. None leaves that side unbounded."""

    low: int | None = None
    high: int | None = None


Values: TypeAlias = Span | frozenset[str]
"""A set holds exact numbers, as formulas write them."""


@dataclass(frozen=True)
class CaseBox:
    """The cases that meet all `conditions`, and at which each variable has one of its `values`."""

    values: Mapping[str, Values]
    conditions: frozenset[str] = frozenset()
    """What is no bound on one integer. These are only ever compared as they are written."""


class Extent(ABC):
    """A range of cases. Programs compare its `boxes`, and people read its `str`."""

    @property
    @abstractmethod
    def boxes(self) -> tuple[CaseBox, ...]:
        """The range is their union."""

    @abstractmethod
    def __str__(self) -> str: ...
