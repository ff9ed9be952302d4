"""Places an acyclic graph in columns, with every edge running from left to right."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

_GAP = 10
_SWEEPS = 6


@dataclass(frozen=True)
class GraphLayout:
    column: dict[int, int]
    middle: dict[int, float]
    """How far down each node's centre is."""
    routes: list[list[int]]
    """Each edge, by way of a node of its own in each column that it crosses."""
    height: float


def arrange(heights: Mapping[int, float], edges: Sequence[tuple[int, int]]) -> GraphLayout:
    """Sugiyama's method: layers, then sweeps that draw each node towards its neighbours."""
    column = _columns(list(heights), edges)
    size = dict(heights)
    routes = []
    # Edges from one node share their way across a column, or a much used lemma would fill it.
    lanes: dict[tuple[int, int], int] = {}
    for start, end in edges:
        route = [start]
        for crossed in range(column[start] + 1, column[end]):
            lane = lanes.setdefault((start, crossed), -1 - len(lanes))
            column[lane], size[lane] = crossed, 0
            route.append(lane)
        routes.append([*route, end])
    near: dict[int, set[int]] = {node: set() for node in size}
    for a, b in (pair for route in routes for pair in pairwise(route)):
        near[a].add(b)
        near[b].add(a)
    layers = [[n for n in size if column[n] == c] for c in range(max(column.values()) + 1)]
    middle: dict[int, float] = {}
    for layer in layers:
        middle |= _stacked(dict.fromkeys(layer, 0.0), size)
    for sweep in range(_SWEEPS):
        for layer in layers[:: -1 if sweep % 2 else 1]:
            wanted = {n: fmean([middle[m] for m in near[n]] or [middle[n]]) for n in layer}
            middle |= _stacked(wanted, size)
    top = min(middle[n] - size[n] / 2 for n in size)
    bottom = max(middle[n] + size[n] / 2 for n in size)
    return GraphLayout(
        column, {n: round(y - top, 1) for n, y in middle.items()}, routes, bottom - top
    )


def _columns(nodes: list[int], edges: Sequence[tuple[int, int]]) -> dict[int, int]:
    before = {node: [a for a, b in edges if b == node] for node in nodes}
    order = list(TopologicalSorter(before).static_order())
    column: dict[int, int] = {}
    for node in order:
        column[node] = max((column[a] + 1 for a in before[node]), default=0)
    for node in reversed(order):
        column[node] = min((column[b] - 1 for a, b in edges if a == node), default=column[node])
    return column


def _stacked(wanted: Mapping[int, float], size: Mapping[int, float]) -> dict[int, float]:
    """The nearest positions at which no two overlap, by pooling adjacent violators."""
    order = sorted(wanted, key=wanted.__getitem__)
    offsets, depth = [], 0.0
    pools: list[list[float]] = []
    for node in order:
        offsets.append(depth + size[node] / 2)
        depth += size[node] + _GAP
        pools.append([wanted[node] - offsets[-1]])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    shifts = [fmean(pool) for pool in pools for _ in pool]
    return {n: offset + shift for n, offset, shift in zip(order, offsets, shifts, strict=True)}
