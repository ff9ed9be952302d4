"""How a fact was made, as plain data, and making it again from that.

A derivation is a list of inferences, each of which names a rule and gives its arguments. Replaying
one calls those rules, so whatever it holds, its result is proved or it is refused.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pacproof.logic.signature import IllSorted, Refused
from pacproof.logic.term import Term

if TYPE_CHECKING:
    from pacproof.kernel.fact import Fact

_T = TypeVar("_T")

RULES: dict[str, Callable[..., Fact]] = {}
DATA: dict[str, Callable[..., Any]] = {"dict": lambda *pairs: dict(pairs)}
"""What an argument may be, besides a term, a fact, a tuple, text, a number, a bool and None."""
SECOND_TRIES: dict[str, tuple[Mapping[str, Any], ...]] = {}
"""Other options for a rule whose oracle may need more effort here than it did the first time."""


def datum(kind: type[_T]) -> type[_T]:
    """Lets a frozen dataclass be an argument. A replay makes it by its constructor."""
    DATA[kind.__name__] = kind
    return kind


@datum
@dataclass(frozen=True)
class Answers:
    """Stands for a function that a rule consulted: what it answered, and no more."""

    pairs: tuple[tuple[Any, Any], ...]

    def __call__(self, question: Any) -> Any:
        return dict(self.pairs)[question]


@dataclass(frozen=True)
class Premise:
    """The fact of an earlier inference."""

    position: int


@dataclass(frozen=True)
class Made:
    """A datum, by the name of its kind and its fields."""

    kind: str
    parts: tuple[Any, ...]


class Inference(NamedTuple):
    rule: str
    arguments: tuple[Any, ...]
    options: tuple[tuple[str, Any], ...] = ()


def derivation(facts: Iterable[Fact]) -> tuple[list[Inference], list[int]]:
    """Inferences that make `facts`, each after its premises; and which of them gives each fact."""
    inferences: list[Inference] = []
    premises: dict[Fact, Premise] = {}
    equal: dict[Inference, Premise] = {}
    wanted = list(facts)
    waiting = wanted[::-1]

    def plain(value: Any) -> Any:
        if isinstance(value, Term):
            return value
        if isinstance(value, (tuple, list)):
            return tuple(map(plain, value))
        if isinstance(value, dict):
            return Made("dict", plain(tuple(value.items())))
        if type(value).__name__ in DATA:
            parts = (getattr(value, part.name) for part in fields(value))
            return Made(type(value).__name__, tuple(map(plain, parts)))
        if hasattr(value, "origin"):
            if value not in premises:
                waiting.append(value)
            return premises.get(value)
        return value

    while waiting:
        fact, size = waiting[-1], len(waiting)
        if fact not in premises:
            make, arguments, options = fact.origin
            inference = Inference(make.__name__, plain(arguments), plain(tuple(options.items())))
            if len(waiting) > size:
                continue  # its premises first
            premise = premises[fact] = equal.setdefault(inference, Premise(len(inferences)))
            if premise.position == len(inferences):
                inferences.append(inference)
        waiting.pop()
    return inferences, [premises[fact].position for fact in wanted]


def infer(inference: Inference, facts: Sequence[Fact]) -> Fact:
    """The fact that an inference makes from the earlier `facts`, or `Refused`."""

    def linked(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(linked, value))
        if isinstance(value, Made):
            return Made(value.kind, linked(value.parts))
        if isinstance(value, Premise):
            if not 0 <= value.position < len(facts):
                raise Refused("a premise does not come before its use")
            return facts[value.position]
        return value

    name, arguments, options = inference
    if name not in RULES:
        raise Refused(f"there is no rule {name}")
    try:
        return _applied(name, linked(arguments), linked(options))
    except IllSorted:
        raise
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise Refused(f"{name} does not take these arguments") from error


@lru_cache(maxsize=100_000)
def _applied(name: str, arguments: tuple[Any, ...], options: tuple[tuple[str, Any], ...]) -> Fact:
    """The steps of a theorem share many inferences, and all those of a lemma."""
    make = partial(RULES[name], *_made(arguments), **dict(_made(options)))
    refusals = []
    for more in ({}, *SECOND_TRIES.get(name, ())):
        try:
            return make(**more)
        except Refused as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _made(value: Any) -> Any:
    if isinstance(value, Made):
        return DATA[value.kind](*_made(value.parts))
    return tuple(map(_made, value)) if isinstance(value, tuple) else value


def replayed(inferences: Sequence[Inference], position: int) -> Fact:
    """The fact of the inference at `position`, by making them all again."""
    facts: list[Fact] = []
    for inference in inferences:
        facts.append(infer(inference, facts))
    return facts[position]
