"""Triplets of N points under an arbitrary distance have VC dimension O(N^2): exactly C(N, 2) - 1.

A triplet (x, y, z) is an edge between the pairs {x, y} and {x, z}. Around a cycle of such edges,
some labeling asks each distance to be shorter than the next. Points are numbered from 0 here.
"""

from math import comb

import networkx as nx

from pacproof import Theorem, load
from pacproof.checks import CyclesObstruct, FormsForest, metric_vc

Triplet = tuple[int, int, int]


def cyclic_labeling(triplets: tuple[Triplet, ...]) -> tuple[list[int], list[int]] | None:
    """A labeling that no distance realises, and the positions of the triplets on its cycle."""
    graph = nx.Graph()
    for position, (x, y, z) in enumerate(triplets):
        graph.add_edge(frozenset((x, y)), frozenset((x, z)), position=position)
    for pairs in nx.cycle_basis(graph):
        labeling, cycle = [0] * len(triplets), []
        for shorter, longer in nx.utils.pairwise(pairs, cyclic=True):
            position = graph[shorter][longer]["position"]
            labeling[position] = int(triplets[position][1] in shorter)
            cycle.append(position)
        return labeling, cycle
    return None


def spanning_tree(N: int) -> list[Triplet]:
    """The paths of Theorem 2.1, each joined to the next."""
    paths = [(i, j, j + 1) for i in range(N) for j in range(i + 1, N - 1)]
    return paths + [(i + 1, i, i + 2) for i in range(N - 2)]


# Below N = 5, no anchor has N triplets.
on_one_anchor = CyclesObstruct(cyclic_labeling, size=lambda N: N, N=[5, 6], one_anchor=True)
on_the_pairs = CyclesObstruct(cyclic_labeling, size=lambda N: comb(N, 2), N=[3, 4])
tree = FormsForest(spanning_tree, N=range(3, 8))

lemma_1_11 = load("lemma_1_11")

t = Theorem("Theorem 3.1", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(N="int")
t.given("N >= 3")
t.quantity(metric_vc)
t.define(pairs="N*(N - 1)/2")
t.unspecified("busiest(N)", kind="int")  # the most triplets on one anchor in any shattered set

t.note("The paper's argument. Its last edge, printed (y_n, z_n), is (y_N, z_N).")
t.argued(
    "VC <= N*busiest",
    why="Pigeonhole: each triplet of a shattered set has one of the N points as its anchor.",
    name="pigeonhole",
)
t.verify(on_one_anchor, name="one_anchor")
t.argued(
    "busiest < N",
    why="N edges on at most N vertices contain a cycle, and no distance from the anchor rises all "
    "the way round it.",
    evidence=on_one_anchor,
    name="cycle",
)
t.calc("VC", "<= N*busiest", "<= N*(N - 1)", "< N^2")
t.conclude("VC < N^2", asymptotic="O(N^2)", name="vc")

t.note("Beyond the paper: the same argument on all pairs at once gives the exact value.")
upper = t.verify(on_the_pairs, name="all_pairs")
lower = t.verify(tree, name="spanning_tree")
with t.case("N <= 4"):
    t.have("VC == pairs - 1", using=[upper, lower], name="on_the_range")
with t.otherwise():
    t.argued(
        "VC <= pairs - 1",
        why="As many edges as there are pairs contain a cycle.",
        evidence=on_the_pairs,
        name="cycle_of_pairs",
    )
    t.argued(
        "VC >= (N - 1)*(N - 2)/2 + (N - 2)",
        why="The paths of Theorem 2.1 and N - 2 edges that join them form a tree. Any orientation "
        "of it has a topological order, and distances that rise in it within [1, 2] are a metric.",
        evidence=tree,
        name="tree_of_pairs",
    )
    t.have("(N - 1)*(N - 2)/2 + (N - 2) == pairs - 1")
    t.have("VC == pairs - 1")
t.conclude("VC == N*(N - 1)/2 - 1", name="exact")

t.note(
    "The sample size, by Lemma 1.11, which the paper cites as Lemma 2.11. No class of this "
    "dimension needs more than most(VC, eps, delta) examples."
)
t.share(lemma_1_11, "most", "C")
with t.fix("eps", "0 < eps < 1", kind="real"), t.fix("delta", "0 < delta < 1", kind="real"):
    t.have(
        "most(VC, eps, delta) <= C*N^2/eps*(1 + log(1/eps) + log(1/delta))",
        by=lemma_1_11("VC", "N^2", "eps", "delta"),
        using="vc",
        name="sample_size",
    )
