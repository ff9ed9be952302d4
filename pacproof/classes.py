"""Shattering and VC dimension for any class: finite, or given by a formula with parameters."""

from __future__ import annotations

import multiprocessing
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Generic, Literal, TypeVar

from pacproof.kernel import Refused
from pacproof.runtime.pool import Loss, Pool
from pacproof.runtime.schedule import outcome_of
from pacproof.syntax.formula import Formula
from pacproof.syntax.tree import Syntax
from pacproof.theories.finite.checks import Check, Quantity
from pacproof.vc.certificates.all_classes import MAX_POINTS, decide_on
from pacproof.vc.certificates.class_checks import (
    NAMED,
    AllClasses,
    HasDimension,
    Shatters,
    dimension_of,
)
from pacproof.vc.certificates.class_claims import ClassClaim, ClassCounterexample
from pacproof.vc.certificates.formula_classes import (
    ClassShattering,
    Parametric,
    Question,
    Vector,
    confirm_answer,
    read_class,
)
from pacproof.vc.certificates.set_systems import (
    ClassError,
    SetSystem,
    natarajan_dimension,
    rational,
)
from pacproof.vc.search.parameters import propose

__all__ = [
    "ClassError",
    "FormulaClass",
    "SetSystem",
    "for_all_classes",
    "half_planes",
    "intervals",
    "natarajan_dimension",
    "smallest_counterexample",
    "thresholds",
]

_TIMEOUT = 60.0
_MAX_SHATTERED = 12
_T = TypeVar("_T")


class Answer(ClassShattering):
    """As a user gets it: ``not H.shatters(k)`` must not take undecided for no."""

    def __bool__(self) -> bool:
        if self.shattered is None:
            raise ValueError("undecided, so neither true nor false: look at .shattered")
        return self.shattered


@dataclass(frozen=True)
class Dimension:
    """A bracket on a VC dimension. `upper` is None if no bound was found."""

    lower: int
    upper: int | None
    shattered: ClassShattering
    """The `lower` points, and the parameters for each of their labelings."""

    @property
    def exact(self) -> int | None:
        return self.lower if self.lower == self.upper else None

    def __str__(self) -> str:
        return f"at least {self.lower}" if self.exact is None else str(self.exact)


class FormulaClass:
    """The sets ``{point: member}``, one for each real value of the parameters that `where` allows.

    >>> rays = FormulaClass("s*(x - t) >= 0", point="x", parameters="s, t", where="s^2 == 1")
    >>> print(rays.shatters([0, 1, 2]))
    not shattered: no parameters give 0, 1, 2 the labels (0, 1, 0)
    """

    def __init__(
        self, member: object, point: str, parameters: str, where: object | None = None
    ) -> None:
        condition = None if where is None else _syntax(where)
        self._family = read_class(_syntax(member), point, parameters, condition)

    def __repr__(self) -> str:
        return f"<{self._family}>"

    def shatters(self, points: Iterable[object] | int, timeout: float = _TIMEOUT) -> Answer:
        """Are these points shattered? Given a number: is some set of that size?"""
        question = self._question(points)
        with _TimedWorker(timeout) as worker:
            return Answer(**vars(self._ask(worker, question)))

    def vc_dimension(self, timeout: float = _TIMEOUT) -> Dimension:
        """The VC dimension, or what is certain of it when the time is up."""
        best = ClassShattering(None)
        with _TimedWorker(timeout) as worker:
            for k in range(_MAX_SHATTERED + 1):
                answer = self._ask(worker, k)
                if answer.shattered is False and k == 0:
                    raise ClassError("the class is empty: no parameters meet its condition")
                if not answer:
                    break
                best = answer
        lower = len(best.points)
        return Dimension(lower, lower if answer.shattered is False else None, best)

    @property
    def dimension(self) -> Quantity:
        """Its VC dimension, for ``t.quantity``. Formulas call it by ``dimension.name``."""
        return dimension_of(self._family)

    def does_shatter(self, points: Iterable[object] | int) -> Check:
        """For a theorem: these points are shattered, or some set of this size is."""
        return Shatters(self._family, self._question(points), True, propose)

    def does_not_shatter(self, points: Iterable[object] | int) -> Check:
        """For a theorem: these points are not shattered, or no set of this size is."""
        return Shatters(self._family, self._question(points), False, propose)

    def has_vc_dimension(self, d: int) -> Check:
        """For a theorem: some d points are shattered, and no d + 1."""
        return HasDimension(self._family, _size(d, 0, _MAX_SHATTERED - 1), propose)

    def _ask(self, worker: _TimedWorker, question: Question) -> ClassShattering:
        try:
            return worker.call(partial(_answer, self._family, question))
        except Refused:
            return ClassShattering(None)

    def _question(self, points: Iterable[object] | int) -> Question:
        if isinstance(points, str) or not isinstance(points, Iterable):
            return _size(points, 0, _MAX_SHATTERED)
        vectors = tuple(map(self._vector, points))
        _size(len(vectors), 0, _MAX_SHATTERED)
        if len(set(vectors)) < len(vectors):
            raise ClassError("a point is listed twice")
        return vectors

    def _vector(self, point: object) -> Vector:
        several = isinstance(point, Iterable) and not isinstance(point, str)
        vector = tuple(map(rational, point if isinstance(point, Iterable) and several else [point]))
        if len(vector) != len(self._family.point):
            names = ", ".join(x.name for x in self._family.point)
            raise ClassError(f"the point {point!r} must have one number for each of {names}")
        return vector


def _syntax(source: object) -> Syntax:
    formula = Formula(source)
    if formula.hypotheses or "int" in formula.kinds.values():
        raise ClassError("use plain real symbols, and put conditions on parameters in where=")
    return formula.syntax


thresholds = FormulaClass(*NAMED["thresholds"])
intervals = FormulaClass(*NAMED["intervals"])
half_planes = FormulaClass(*NAMED["half_planes"])


@dataclass(frozen=True)
class Searched:
    """What a search through all classes found. It has no truth value: look at `verdict`."""

    verdict: Literal["checked", "refuted", "undefined", "unknown"]
    holds_up_to: int
    """The claim holds for all classes on at most so many points."""
    counterexample: ClassCounterexample | None = None
    reason: str = ""
    """With `unknown`: why the search stopped."""

    def __bool__(self) -> bool:
        raise TypeError("look at the verdict, or at the counterexample")

    def __str__(self) -> str:
        n = self.holds_up_to
        if self.verdict == "checked":
            return f"checked: no counterexample for n <= {n}"
        smaller = f", and holds for n <= {n}" if n else ""
        return f"{self.verdict} at n = {n + 1}{smaller}\n{self.counterexample or self.reason}"


def smallest_counterexample(claim: str, points: int, timeout: float = _TIMEOUT) -> Searched:
    """Search all classes on 1, 2, ... `points` points for some at which `claim` fails.

    >>> print(smallest_counterexample("VC(negation(H)) == VC(H)", points=4))
    checked: no counterexample for n <= 4
    """
    formula, points = _claim(claim), _size(points, 1, MAX_POINTS)
    with _TimedWorker(timeout) as worker:
        for n in range(1, points + 1):
            try:
                found = worker.call(partial(decide_on, formula, n))
            except Refused as error:
                return Searched("unknown", n - 1, reason=str(error))
            if found:
                return Searched("undefined" if found.undefined else "refuted", n - 1, found)
    return Searched("checked", points)


def for_all_classes(claim: str, points: int) -> Check:
    """For a theorem: `claim` holds for all classes on at most so many points."""
    return AllClasses(_claim(claim), _size(points, 1, MAX_POINTS))


def _claim(claim: object) -> ClassClaim:
    if not isinstance(claim, str):
        raise ClassError('a claim about classes is text, such as "size(H) >= 2^VC(H)"')
    return ClassClaim(claim)


def _size(k: object, least: int, most: int) -> int:
    if type(k) is not int or not least <= k <= most:
        raise ClassError(f"the number of points must be from {least} to {most}, not {k!r}")
    return k


def _answer(family: Parametric, question: Question) -> ClassShattering:
    return confirm_answer(family, question, propose(family, question))


@dataclass(frozen=True)
class _TimedCall(Generic[_T]):
    function: Callable[[], _T]

    def run(self, seconds: float) -> tuple[_T, float] | Refused:
        """The function's result, with the processor time that it took."""
        started = time.process_time()
        try:
            return self.function(), time.process_time() - started
        except Refused as error:
            return Refused(str(error))


class _TimedWorker:
    """Calls that share one timeout, in a process that is killed if z3 overruns it."""

    def __init__(self, timeout: float) -> None:
        if not isinstance(timeout, int | float) or not 0 < timeout <= 1e6:
            raise ClassError(f"the timeout is a positive number of seconds, not {timeout!r}")
        self._timeout, self._end = timeout, time.process_time() + timeout
        self._pool = Pool(1, timeout)

    def __enter__(self) -> _TimedWorker:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.__exit__(*error)

    def call(self, function: Callable[[], _T]) -> _T:
        if multiprocessing.current_process().daemon:  # a worker already, which may start no other
            return function()
        share = (self._end - time.process_time()) / self._timeout
        answer = self._pool.result(_TimedCall(function), share) if share > 0 else Loss("late")
        if isinstance(answer, Loss):
            late = f"not decided in {self._timeout:g} s"
            raise Refused(late if answer.reason == "late" else outcome_of(answer).advice)
        if isinstance(answer, Refused):
            raise answer
        result, seconds = answer
        self._end -= seconds
        return result
