"""Triplets under any metric, where each is an edge between two pairs of points."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, pairwise

import networkx as nx

from pacproof.vc.certificates.triplets import Labeling, Pair, Triplet, count_points, oriented, pair


def find_cycle(triplets: Sequence[Triplet]) -> tuple[Labeling, tuple[int, ...]] | None:
    """A labeling and its cycle, as the kernel's `check_cycle` takes them; None for a forest.

    A repeated or mirrored triplet is a cycle of two.
    """
    trees, forest = nx.utils.UnionFind(), nx.Graph()
    for position, (a, y, z) in enumerate(triplets):
        one, other = pair(a, y), pair(a, z)
        if trees[one] == trees[other]:
            path = nx.bidirectional_shortest_path(forest, one, other)
            cycle = (*(forest.edges[edge]["position"] for edge in pairwise(path)), position)
            labeling = [1] * len(triplets)
            for nearer, member in zip(path, cycle, strict=True):
                labeling[member] = int(pair(*triplets[member][:2]) == nearer)
            return tuple(labeling), cycle
        trees.union(one, other)
        forest.add_edge(one, other, position=position)
    return None


def find_metric(
    triplets: Sequence[Triplet], labeling: Sequence[int]
) -> tuple[tuple[int, ...], ...] | None:
    """A table of integer distances that realises the labeling, or None if it has a cycle."""
    order = nx.DiGraph(
        [(pair(a, near), pair(a, far)) for a, near, far in oriented(triplets, labeling)]
    )
    try:
        layers: list[list[Pair]] = list(nx.topological_generations(order))
    except nx.NetworkXUnfeasible:
        return None
    rank = {node: height for height, layer in enumerate(layers) for node in layer}
    size = count_points(triplets)
    table = [[0] * size for _ in range(size)]
    for a, b in combinations(range(size), 2):
        # No distance is twice another, so every triangle holds.
        table[a][b] = table[b][a] = len(layers) + rank.get((a, b), 0)
    return tuple(map(tuple, table))
