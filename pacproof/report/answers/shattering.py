"""A shattering certificate, as text and as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from pacproof.report.terminal.styles import StyledLine
from pacproof.vc.certificates.triplets import Labeling, oriented, pair
from pacproof.vc.search.answer import Shattering

_SHOWN = 16
_LABELS_SHOWN = 64


def shattering_data(answer: Shattering) -> dict[str, Any]:
    space = answer.space
    data: dict[str, Any] = {"shattered": answer.shattered, "method": answer.method}
    if answer.labeling is not None:
        data |= {"labeling": answer.labeling, "core": answer.core}
    if answer.shattered is None:
        data |= {"realised": len(answer.embeddings), "stuck": answer.stuck}
    data |= {"dim": space.dim, "p": str(space.p) if space.dim else None}
    data |= {"points": list(map(str, answer.points)), "triplets": answer.triplets}
    if answer.method == "embeddings":
        data["embeddings"] = [
            {"labeling": labeling, "coordinates": [list(map(str, row)) for row in rows]}
            for labeling, rows in sorted(answer.embeddings.items())
        ]
    return data


def headline(answer: Shattering) -> tuple[str, str]:
    """The verdict, and the question that it answers."""
    verdict = {True: "shattered", False: "not shattered", None: "unknown"}[answer.shattered]
    count = len(answer.triplets)
    subject = f"{count} triplet{'s' * (count != 1)} on {len(answer.points)} points"
    return verdict, f"{subject}, {answer.space}"


def shattering_lines(answer: Shattering, lines: Sequence[int]) -> Iterator[StyledLine]:
    """`lines` says where in the file each triplet stands."""
    verdict, question = headline(answer)
    colour = {True: "green", False: "red", None: "yellow"}[answer.shattered]
    yield [(verdict, f"bold {colour}"), f": {question}"]
    if answer.labeling is not None:
        body = _clash(answer, answer.labeling, lines)
    elif answer.method == "forest":
        body = _forest(answer)
    else:
        body = _embeddings(answer) if answer.shattered else _undecided(answer)
    yield from (["  ", text] for text in body)


def _forest(answer: Shattering) -> Iterator[str]:
    pairs = len({pair(a, b) for a, y, z in answer.triplets for b in (y, z)})
    trees = pairs - len(answer.triplets)
    yield (
        f"Each triplet joins two pairs of points, and they form a forest: {pairs} pairs "
        f"in {trees} tree{'s' * (trees != 1)}."
    )
    yield "So for any labeling the pairs can be sorted, and given rising distances from 1 to 2."


def _clash(answer: Shattering, labeling: Labeling, lines: Sequence[int]) -> Iterator[str]:
    core, names = answer.core, answer.points
    which = f"the labeling {_bits(labeling)}" if len(labeling) <= _LABELS_SHOWN else "these labels"
    if answer.method == "z3":
        yield f"No embedding realises {which}. z3 shows that these cannot all hold:"
    elif len(core) == 2:
        same = answer.triplets[core[0]] == answer.triplets[core[1]]
        yield (
            f"No distance realises {which}, as line {lines[core[1]]} "
            f"{'repeats' if same else 'mirrors'} line {lines[core[0]]}:"
        )
    else:
        yield f"No distance realises {which}, as these {len(core)} comparisons form a cycle:"
    shown = core[: 3 * _SHOWN]
    demands = oriented([answer.triplets[i] for i in shown], [labeling[i] for i in shown])
    width = max(len(str(lines[i])) for i in shown)
    for i, (a, near, far) in zip(shown, demands, strict=True):
        claim = f"d({names[a]}, {names[near]}) < d({names[a]}, {names[far]})"
        yield f"  line {lines[i]:<{width}}  label {labeling[i]}  {claim}"
    if len(core) > len(shown):
        yield f"  and {len(core) - len(shown)} more, which --json lists"


def _embeddings(answer: Shattering) -> Iterator[str]:
    count = len(answer.embeddings)
    yield f"Each of the {count} labelings has an embedding, confirmed exactly:"
    table = [["labeling", *map(str, answer.points)]]
    for labeling in sorted(answer.embeddings)[:_SHOWN]:
        cells = (", ".join(map(str, row)) for row in answer.embeddings[labeling])
        table.append([_bits(labeling), *(c if answer.space.dim == 1 else f"({c})" for c in cells)])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        yield "  " + "  ".join(map(str.ljust, row, widths))
    if count > _SHOWN:
        yield f"  and {count - _SHOWN} more, which --json lists"


def _undecided(answer: Shattering) -> Iterator[str]:
    yield "Some metric realises each labeling. In this space none was shown to be impossible."
    if answer.embeddings:
        yield f"{len(answer.embeddings)} of the 2^{len(answer.triplets)} labelings were embedded."
    if answer.stuck:
        yield f"The labeling {_bits(answer.stuck)} was neither embedded nor ruled out."
        if answer.space.dim != 1 and not isinstance(answer.space.p, int):
            yield "Ruling it out needs an integer p."
    longer = "a longer --timeout, or " * answer.late
    yield f"Try {longer}fewer triplets: if a part is not shattered, nor is the whole."


def _bits(labeling: Labeling) -> str:
    return "".join(map(str, labeling))
