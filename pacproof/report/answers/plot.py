"""Pictures of shattering certificates. matplotlib is the optional extra ``plot``."""

from __future__ import annotations

import io
import math
import warnings
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any

import networkx as nx

from pacproof.report.answers.shattering import headline
from pacproof.report.terminal.styles import printable
from pacproof.runtime.files import write_whole
from pacproof.vc.certificates.triplets import Labeling, Pair, Triplet, oriented, pair
from pacproof.vc.search.answer import Shattering

_FORMATS = (".png", ".svg", ".pdf")
_EDGES, _PANELS, _NAME = 40, 16, 14
_CLASH, _PLAIN, _INK = "#c0392b", "#9aa5b1", "#1f4e79"
# Names are the user's text: a dollar sign must not start mathematics, nor may TeX be run on them.
_STYLE: Any = {"text.parse_math": False, "text.usetex": False, "font.size": 9}


def check_target(path: Path) -> None:
    """Raise ValueError if no picture can go there. Ask before a long search, and not after it."""
    if path.suffix.lower() not in _FORMATS:
        raise ValueError(f"the name must end in one of {', '.join(_FORMATS)}")
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder {path.parent}")
    if find_spec("matplotlib") is None:
        raise ValueError("drawing needs matplotlib: pip install 'pacproof[plot]'")


def draw(answer: Shattering, path: Path, title: str | None = None) -> None:
    """The embedded points if there are any, and otherwise the graph on the pairs."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    names = [_short(str(point)) for point in answer.points]
    picture = io.BytesIO()
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(layout="constrained")
        if answer.embeddings and answer.triplets:
            caption = _draw_embeddings(figure, answer.embeddings, names)
        else:
            caption = _draw_pairs(figure, answer, names)
        figure.suptitle(title or ": ".join(headline(answer)), fontsize=12)
        figure.supxlabel(caption, fontsize=9)
        figure.savefig(picture, format=path.suffix[1:].lower(), dpi=130)
    write_whole(path, picture.getvalue())


def _short(name: str) -> str:
    return printable(name if len(name) <= _NAME else name[: _NAME - 1] + "…")


def _draw_pairs(figure: Any, answer: Shattering, names: list[str]) -> str:
    count, core = len(answer.triplets), set(answer.core)
    others = (i for i in range(count) if i not in core)
    shown = [*answer.core, *islice(others, _EDGES if count <= _EDGES or not core else 0)][:_EDGES]
    labels = [answer.labeling[i] if answer.labeling else 1 for i in shown]
    demands: list[Triplet] = oriented([answer.triplets[i] for i in shown], labels)
    edges = [(pair(a, near), pair(a, far)) for a, near, far in demands]
    ring = [near for near, _ in edges[: len(core)]] if answer.method == "cycle" else []
    places = _layout(nx.Graph(edges), ring)
    axes = figure.subplots()
    side = min(16.0, 4 + 0.3 * len(places))
    figure.set_size_inches(1.3 * side, side)
    boxes = {}
    for (a, b), place in places.items():
        box = {"boxstyle": "round,pad=0.35", "facecolor": "white", "edgecolor": _INK}
        text = axes.text(*place, f"{names[a]}, {names[b]}", ha="center", va="center", bbox=box)
        boxes[a, b] = text.get_bbox_patch()
    for position, (near, far) in zip(shown, edges, strict=True):
        arrow = {
            "arrowstyle": "-|>" if answer.labeling else "-",
            "color": _CLASH if position in core else _PLAIN,
            "linewidth": 2 if position in core else 1.2,
            "mutation_scale": 16,
            "connectionstyle": f"arc3,rad={0.25 * ((far, near) in edges)}",
            "patchA": boxes[near],
            "patchB": boxes[far],
        }
        axes.annotate("", places[far], places[near], arrowprops=arrow, zorder=4)
    axes.update_datalim(list(places.values()) or [(0, 0)])
    axes.margins(0.12)
    axes.autoscale_view()
    axes.set_axis_off()
    caption = "A box is a pair of points, and a line is a triplet that compares two pairs."
    if answer.labeling:
        red = "the cycle" if ring else "what no embedding realises together"
        caption = f"An arrow is a triplet, from its nearer pair to its farther.\nIn red: {red}."
    return caption + (f"\n{len(shown)} of {count} triplets are shown." * (len(shown) < count))


def _layout(graph: Any, ring: list[Pair]) -> dict[Pair, tuple[float, float]]:
    """Trees in which each leaf has its own slot: around the cycle if there is one, or in rows."""
    tree = nx.Graph(graph)
    tree.add_edges_from(("root", node) for node in ring)
    for part in nx.connected_components(graph):
        if part.isdisjoint(ring):
            tree.add_edge("root", min(nx.center(graph.subgraph(part))))
    if not graph:
        return {}
    order = {node: index for index, node in enumerate(ring)}
    tree = nx.bfs_tree(tree, "root", sort_neighbors=lambda ns: sorted(ns, key=_ranked(order)))
    depth = nx.shortest_path_length(tree, "root")
    slots: dict[Any, float] = {}
    leaves = 0
    for node in nx.dfs_postorder_nodes(tree, "root"):
        below = [slots[child] for child in tree[node]]
        slots[node] = sum(below) / len(below) if below else leaves
        leaves += not below
    if not ring:
        return {node: (depth[node], -slots[node]) for node in graph}
    turn = {node: 2 * math.pi * slots[node] / leaves for node in graph}
    radius = {node: depth[node] + (node not in order) / 2 for node in graph}
    return {n: (radius[n] * math.cos(turn[n]), radius[n] * math.sin(turn[n])) for n in graph}


def _ranked(order: dict[Pair, int]) -> Any:
    return lambda node: order.get(node, len(order))


def _draw_embeddings(
    figure: Any, embeddings: Mapping[Labeling, Sequence[Sequence[int]]], names: list[str]
) -> str:
    every = sorted(embeddings)
    count = min(_PANELS, len(every))
    shown = [every[i * (len(every) - 1) // max(count - 1, 1)] for i in range(count)]
    dim = len(embeddings[shown[0]][0])
    columns = min(count, 2 if dim == 1 or count == 4 else 4)
    rows = math.ceil(count / columns)
    width, height = (5.0, 1.15) if dim == 1 else (2.8, 2.8)
    figure.set_size_inches(max(columns * width, 6.5), rows * height + 0.9)
    for index, labeling in enumerate(shown):
        axes = figure.add_subplot(rows, columns, index + 1)
        axes.set_title("".join(map(str, labeling)), family="monospace", fontsize=9)
        places = [(row[0], row[1] if dim > 1 else 0) for row in embeddings[labeling]]
        colours = [f"C{point % 10}" for point in range(len(places))]
        axes.scatter(*zip(*places, strict=True), c=colours, zorder=3)
        for rank, place in enumerate(sorted(set(places))):
            here = ", ".join(name for name, at in zip(names, places, strict=False) if at == place)
            lift = 15 if dim == 1 and rank % 2 else 5
            axes.annotate(here, place, (0, lift), textcoords="offset points", ha="center")
        axes.margins(0.18)
        axes.locator_params(integer=True, nbins=5)
        if dim == 1:
            axes.set(ylim=(-0.3, 1.2), yticks=[])
            axes.spines[["left", "right", "top"]].set_visible(False)
        else:
            low, high = min(map(min, places)), max(map(max, places))
            limits = (low - 0.18 * (high - low or 1), high + 0.18 * (high - low or 1))
            axes.set(xlim=limits, ylim=limits, aspect="equal")
    caption = f"{count} of {len(every)} embeddings, each titled with its labeling."
    return caption + f"\nOnly the first 2 of {dim} coordinates are drawn." * (dim > 2)
