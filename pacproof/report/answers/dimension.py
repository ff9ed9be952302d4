"""The VC dimension of the triplet class, as text, as JSON, and while it is being computed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from pacproof.report.json_data import Json
from pacproof.report.terminal.styles import StatusLine, StyledLine
from pacproof.vc.search.answer import Shattering
from pacproof.vc.search.dimension import SEARCHED_POINTS, TripletVC

_SHOWN, _IN_A_ROW = 30, 8


def dimension_data(found: TripletVC) -> Json:
    space = found.space
    return {
        "lower": found.lower,
        "upper": found.upper,
        "shattered_set": found.shattered_set,
        "points": found.points,
        "dim": space.dim,
        "p": None if space.dim is None else str(space.p),
        "labelings": found.labelings,
        "stopped": found.stopped,
        "rests_on": list(map(asdict, found.rests_on)),
    }


def dimension_lines(found: TripletVC) -> Iterator[StyledLine]:
    yield [(_headline(found), "green" if found.exact else "bold yellow")]
    yield [f"    at least {found.lower}: {found.lower_method}"]
    shown = [f"({a},{y},{z})" for a, y, z in found.shattered_set[:_SHOWN]]
    for start in range(0, len(shown), _IN_A_ROW):
        yield [" " * 8 + " ".join(shown[start : start + _IN_A_ROW])]
    if found.lower > _SHOWN:
        yield [f"        and {found.lower - _SHOWN} more, which --json lists"]
    yield [f"    at most {found.upper}: {found.upper_method}"]
    if found.labelings is not None:
        yield [f"    {found.labelings} labelings of all the triplets are realisable"]
    for assumption in found.rests_on:
        yield [f"    rests on {assumption.id}: {assumption.statement}"]
        yield [f"        ({assumption.source})"]
    if found.stopped:
        yield [f"    not exact: {found.stopped}"]


def draw_dimension(found: TripletVC, path: Path) -> None:
    """The certificate of the lower bound."""
    from pacproof.report.answers.plot import draw

    triplets = found.shattered_set
    if found.embeddings:
        triplets = triplets[: len(next(iter(found.embeddings)))]
    points = tuple(range(max(SEARCHED_POINTS, 1 + max(map(max, triplets)))))
    answer = Shattering(
        found.space,
        points,
        triplets,
        True,
        "embeddings" if found.embeddings else "forest",
        embeddings=found.embeddings,
    )
    draw(answer, path, _headline(found))


def _headline(found: TripletVC) -> str:
    value = found.lower if found.exact else f"between {found.lower} and {found.upper}"
    return f"the VC dimension is {value}, for {found.points} points and {found.space}"


class ProgressLog(StatusLine):
    """Tells standard error how a long run is going, and remembers the bounds in case of Ctrl-C."""

    def __init__(self) -> None:
        super().__init__(patience=0.5, pause=0.5, pause_in_a_log=5.0)
        self.found: TripletVC | None = None

    def __call__(self, found: TripletVC, doing: str) -> None:
        self.found = found
        self.update(f"{found.lower} <= VC <= {found.upper}; {doing};")
