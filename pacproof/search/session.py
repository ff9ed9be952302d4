"""What all the contexts of one question share: its budget, its library and its trail."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING, Any

from pacproof.kernel import Fact, Goal, Refused
from pacproof.logic.term import Term
from pacproof.search.explanation import Parts
from pacproof.search.lemmas.library import Lemma, Library
from pacproof.search.trail import Remark

if TYPE_CHECKING:
    from pacproof.search.context import Context


class OutOfTime(Exception):
    """The budget of the whole question is spent."""


class _Spent(Exception):
    """The effort that was allowed for an aside is spent."""


@dataclass
class Session:
    prover: Callable[[Context, Term, int], Fact]
    seconds: float
    """Of processor time, which a busy machine does not eat."""
    library: Library | None = None
    goals: list[Goal] = field(default_factory=list)
    """If they are structured: examples of their hypotheses then stand in for samples."""
    methods: list[str] = field(default_factory=list)
    """The strategies in the proof so far."""
    open: list[Term] = field(default_factory=list)
    """The claims that are being proved, outermost first."""
    stuck: tuple[int, Term | None] = (0, None)
    """The first comparison to resist the deepest search so far, and one more than that depth."""

    trail: list[Remark] = field(default_factory=list)
    """The moves in the proof so far. Nothing in the search depends on it."""
    supposed: tuple[Term, ...] = ()
    """The conditions of the innermost open claim."""
    ticks: int = 0
    """How much has been tried: a measure of effort that is the same on every machine."""
    asides: int = 0
    """How many side conditions are open."""
    is_standardising: bool = False
    """A known fact is being brought into standard form."""
    has_verdict: bool = False
    """The verdict stands, and what more is said of it is not worth the wait for sympy."""
    shared: dict[Any, Any] = field(default_factory=dict)
    """What one context has worked out, and another may reuse."""
    _last_tick: float = inf

    def __post_init__(self) -> None:
        self._ends = time.process_time() + self.seconds

    @property
    def time_left(self) -> float:
        return self._ends - time.process_time()

    def remark(
        self,
        mark: int,
        say: Callable[[], Parts] | None,
        standing_for: Mapping[Term, Term] | None = None,
    ) -> None:
        """Record a move, whose own proof is the trail from `mark` on."""
        self.trail[mark:] = [Remark(say, tuple(self.trail[mark:]), standing_for)]

    def extend(self, seconds: float) -> None:
        self._ends += seconds

    def bundled(self) -> list[Lemma]:
        """The lemmas of the library, which the first question in a process has to load."""
        with self.uncounted():
            return self.library.bundled if self.library else []

    def checked(self, lemma: Lemma) -> Fact:
        """``hypotheses |- claim`` of the lemma, or `Refused`."""
        with self.uncounted():
            fact = lemma.fact()
        if fact is None:
            raise Refused(f"{lemma.title} could not be checked")
        return fact

    @contextmanager
    def uncounted(self) -> Iterator[None]:
        """For work that is done once in a process: no verdict should depend on who pays for it."""
        started = time.process_time()
        try:
            yield
        finally:
            self.extend(time.process_time() - started)

    def allow(self, seconds: float) -> None:
        """At most this much more work."""
        self._ends = min(self._ends, time.process_time() + seconds)

    @contextmanager
    def aside(self, ticks: int) -> Iterator[None]:
        """Leave the block after so much effort. Its contexts are then of no further use."""
        outer, stuck = self._last_tick, self.stuck
        self._last_tick = min(outer, self.ticks + ticks)
        try:
            yield
        except _Spent:
            if self.ticks > outer:
                raise
        finally:
            self._last_tick, self.stuck = outer, stuck

    def tick(self) -> None:
        self.ticks += 1
        if self.ticks > self._last_tick:
            raise _Spent
        self.check_time()

    def check_time(self) -> None:
        if time.process_time() > self._ends:
            raise OutOfTime
