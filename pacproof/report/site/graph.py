"""The geometry of the dependency graph: an arrow runs from what is used to what uses it."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from pacproof.proofs.model.proof import Proof
from pacproof.report.site.contents import Contents, ancestry, assumed, uses
from pacproof.report.site.layout import arrange
from pacproof.report.wording.links import is_undecided, written
from pacproof.report.wording.spellings import spelled

_WIDTH, _BETWEEN, _LINE, _LETTERS = 156, 44, 15, 20
_BEAD, _BEADS = 15, 9
_SIGNS = {"holds": "✓", "fails": "✗", "open": "?"}


@dataclass(frozen=True)
class _Node:
    label: str
    verdict: str
    address: str
    hint: str
    beads: tuple[_Node, ...] = ()
    """Assumptions, drawn small inside the theorem that makes them."""

    @property
    def lines(self) -> list[str]:
        label = f"{_SIGNS.get(self.verdict, '')} {self.label}".strip()
        return textwrap.wrap(label, _LETTERS, max_lines=3, placeholder="…") or [""]

    @property
    def height(self) -> int:
        return 14 + _LINE * len(self.lines) + _BEAD * -(-len(self.beads) // _BEADS)


class _PlacedNode(NamedTuple):
    node: _Node
    x: float
    top: float
    lines: list[tuple[str, float, float]]
    beads: list[tuple[_Node, float, float]]
    """These two with their x and y."""


class Drawing(NamedTuple):
    width: int
    height: int
    paths: list[tuple[str, str]]
    """The edges and their arrowheads, each as a CSS class and the data of an SVG path."""
    boxes: list[_PlacedNode]
    box_width: int = _WIDTH


def whole_graph(contents: Contents) -> list[Drawing]:
    """One drawing for each connected part, so that the small ones wrap to fit the screen."""
    # A lemma that assumes nothing adds many arrows and no news. Each theorem's own page has it.
    proofs = [
        proof
        for proof in dict.fromkeys(p for user in contents.results for p in ancestry(user))
        if proof in contents.results or any(map(assumed, ancestry(proof)))
    ]
    parts: list[list[Proof]] = [[proof] for proof in proofs]
    for user in proofs:
        joined = [part for part in parts if not {user, *uses(user)}.isdisjoint(part)]
        parts = [part for part in parts if part not in joined]
        parts.append(sorted((proof for part in joined for proof in part), key=proofs.index))
    parts.sort(key=lambda part: -len(part))
    return [
        _drawing([_theorem(proof, contents, beads=True) for proof in part], _edges(part))
        for part in parts
    ]


def own_graph(proof: Proof, contents: Contents) -> list[Drawing]:
    """A theorem and all that it stands on, with each assumption by name. Empty if it is alone."""
    proofs = ancestry(proof)
    nodes = [_theorem(used, contents, beads=False) for used in proofs]
    edges = _edges(proofs)
    for number, used in enumerate(proofs):
        for node in _assumptions(used, contents):
            edges.append((len(nodes), number))
            nodes.append(node)
    return [_drawing(nodes, edges)] if edges else []


def _edges(proofs: list[Proof]) -> list[tuple[int, int]]:
    return [
        (proofs.index(p), n) for n, user in enumerate(proofs) for p in uses(user) if p in proofs
    ]


def _theorem(proof: Proof, contents: Contents, beads: bool) -> _Node:
    result = contents.results.get(proof)
    verdict = "outside" if result is None else result.verdict
    hint = f"{proof.title}: {'not in this report' if result is None else verdict}"
    inside = tuple(_assumptions(proof, contents)) if beads else ()
    return _Node(proof.title, verdict, contents.address(proof), hint, inside)


def _assumptions(proof: Proof, contents: Contents) -> Iterator[_Node]:
    result = contents.results.get(proof)
    steps = {found.step: found for found in result.steps} if result is not None else {}
    for step in assumed(proof):
        found = steps.get(step)
        word = "assumed" if found is None else found.verdict
        verdict = "assumed" if found is None or found.fact else found.standing
        hint = f"{word}: {written(step) or step.statement.text}"
        name = f"line {step.place.line}" if proof.draft else step.id.replace("_", " ")
        yield _Node(name, verdict, contents.address(proof, step), hint)
    if result is not None:
        # What a lemma brought that the search applied by itself.
        named = {f"{p.name}:{step.id}" for p in ancestry(proof) for step in assumed(p)}
        for brought in result.rests_on:
            if brought.id not in named and not is_undecided(brought):
                label = brought.id.partition(":")[0].replace("_", " ")
                yield _Node(label, "assumed", "", f"assumed: {spelled(brought.statement, proof)}")


def _drawing(nodes: Sequence[_Node], edges: Sequence[tuple[int, int]]) -> Drawing:
    layout = arrange({n: node.height for n, node in enumerate(nodes)}, edges)
    left = {n: column * (_WIDTH + _BETWEEN) for n, column in layout.column.items()}
    paths = []
    for a, b in dict.fromkeys(pair for route in layout.routes for pair in pairwise(route)):
        x, y, end = left[a] + _WIDTH, layout.middle[a], layout.middle[b]
        bend = f"M{x} {y}C{x + 22} {y} {x + 16} {end} {left[b] - 6} {end}"
        paths.append(("edge", bend + f"h{_WIDTH + 6}" * (b < 0)))
        if b >= 0:
            paths.append(("arrow", f"M{left[b]} {end}l-7 -3.5v7z"))
    boxes = [_placed(node, left[n], layout.middle[n]) for n, node in enumerate(nodes)]
    return Drawing(max(left.values()) + _WIDTH + 4, round(layout.height) + 4, paths, boxes)


def _placed(node: _Node, x: float, middle: float) -> _PlacedNode:
    top = round(middle - node.height / 2, 1)
    lines = [(line, x + 9, round(top + 19 + n * _LINE, 1)) for n, line in enumerate(node.lines)]
    beads = []
    for number, bead in enumerate(node.beads):
        row, place = divmod(number, _BEADS)
        y = top + 16 + _LINE * len(lines) + _BEAD * row
        beads.append((bead, x + 15 + _BEAD * place, round(y, 1)))
    return _PlacedNode(node, x, top, lines, beads)
