"""Triplets of N points under an arbitrary distance have VC dimension O(N^2): exactly C(N, 2) - 1.

A triplet (x, y, z) is an edge between the pairs {x, y} and {x, z}. Around a cycle of such edges,
some labeling asks each distance to be shorter than the next, which is impossible at any length. The
exhaustive checks number the points from 0.

The dimension assumes what "shattered" means, and the textbook fact that a graph with as many edges
as vertices has a cycle. The sample size also assumes Lemma 1.11, which the paper only quotes.
"""

from math import comb

import networkx as nx

from pacproof import Theorem, load, step
from pacproof.checks import CyclesObstruct, FormsForest, metric_vc
from pacproof.shatter import triplet_vc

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


def alternating(N: int, i: int, j: int) -> int:
    return (-1) ** (i + j)


# Below N = 5, no anchor has N triplets.
on_one_anchor = CyclesObstruct(cyclic_labeling, size=lambda N: N, N=[5, 6], one_anchor=True)
on_the_pairs = CyclesObstruct(cyclic_labeling, size=lambda N: comb(N, 2), N=[3, 4])
tree = FormsForest(spanning_tree, N=range(3, 8))

lemma_1_11, no_rising_cycle = load("lemma_1_11"), load("no_rising_cycle")
closed_form_metric = load("closed_form_metric")

t = Theorem("Theorem 3.1", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(N="int")
t.given("N >= 3")
t.quantity(metric_vc)
t.define(pairs="N*(N - 1)/2")
t.unspecified("busiest(N)", kind="int", about="the most triplets on one anchor in a shattered set")
t.unspecified("anchored(N, x)", kind="int", about="how many of a largest one have the anchor x")
t.unspecified("length(N, edges)", kind="int", about="the length of a cycle among so many edges")
t.unspecified(
    "r(N, edges, i)", about="the distances around it, if they realise the cyclic labeling"
)
t.define(
    "rising(edges)",
    "length(N, edges) >= 1 and r(N, edges, length(N, edges) + 1) == r(N, edges, 1)"
    " and forall(r(N, edges, i) < r(N, edges, i + 1), (i, 1, length(N, edges)))",
)
with t.fix("edges"):
    impossible = t.have(
        "not rising(edges)",
        by=no_rising_cycle("length(N, edges)", "i -> r(N, edges, i)"),
        name="impossible",
    )

t.note("The paper's argument. Its last edge, printed (y_n, z_n), is (y_N, z_N).")
t.verify(on_one_anchor, name="one_anchor")
t.argued(
    "VC == Sum(anchored(N, x), (x, 1, N)) and forall(anchored(N, x) <= busiest, (x, 1, N))",
    why='The meaning of "anchor": each triplet has one of the N points as its own.',
    name="pigeonhole",
)
t.have("Sum(anchored(N, x), (x, 1, N)) <= N*busiest")
t.have("VC <= N*busiest", name="shared_out")
t.argued(
    "busiest >= N implies rising(N)",
    why="A textbook fact: N edges on at most N vertices contain a cycle. A shattered set realises "
    "every labeling, and so the one that rises around that cycle.",
    name="cycle",
)
t.have("not rising(N)", using=impossible)
t.have("busiest < N")
t.calc("VC", step("<= N*busiest", using="shared_out"), "<= N*(N - 1)", "< N^2")
t.conclude("VC < N^2", asymptotic="O(N^2)", name="vc")

t.note("Beyond the paper: the same argument on all pairs at once gives the exact value.")
t.verify(on_the_pairs, name="all_pairs")
t.define(all_pairs="floor(pairs)")
t.argued(
    "VC >= pairs implies rising(all_pairs)",
    why="A textbook fact: as many edges as there are pairs of points contain a cycle. A shattered "
    "set realises the labeling that rises around it.",
    name="cycle_of_pairs",
)
t.have("not rising(all_pairs)", using=impossible)
upper = t.have("VC < pairs")

t.note("The paths of Theorem 2.1 are joined to a tree if anchor i + 1 also compares i with i + 2.")
t.verify(tree, name="spanning_tree")
t.unspecified("hardest(N, i, j)", about="the labeling of that tree that is hardest to realise")
t.define("y(i: int, j: int)", "2*Ind(hardest(N, i, j) > 0) - 1")
t.define("start(i: int)", "Sum(y(m, m), (m, 1, i - 1))")
t.define("rho(i: int, j: int)", "6*N + start(i) + Sum(y(i, m), (m, i + 1, j - 1))")
t.define(metric="forall(forall(5*N <= rho(i, j) <= 7*N, (j, i + 1, N)), (i, 1, N))")
t.define(
    labelled="forall(forall(rho(i, j + 1) - rho(i, j) == y(i, j), (j, i + 1, N - 1)), (i, 1, N))"
)
t.define(joined="forall(rho(i + 1, i + 2) - rho(i, i + 1) == y(i, i), (i, 1, N - 2))")
with t.fix("i", "1 <= i <= N"):
    t.have("start(i) <= i - 1 and start(i) >= 1 - i")
    near = t.have("abs(start(i)) <= i")
on_paths = t.have("metric and labelled", by=closed_form_metric("N", "y", "start"), using=near)
on_joins = t.have("joined")
t.argued(
    "metric and labelled and joined implies VC >= (N - 1)*(N - 2)/2 + (N - 2)",
    why='The meaning of "shattered": the tree is shattered if some metric realises even the '
    "hardest labeling. Distances between 5N and 7N form a metric.",
    evidence={"N": range(3, 8), "VC": lambda N: triplet_vc(N).lower, "hardest": alternating},
    name="tree_of_pairs",
)
lower = t.have("VC >= (N - 1)*(N - 2)/2 + (N - 2)", using=[on_paths, on_joins])
t.have("pairs == floor(pairs)")
t.conclude("VC == N*(N - 1)/2 - 1", using=[upper, lower], name="exact")

t.note("The sample size, by Lemma 1.11, which the paper cites as Lemma 2.11.")
t.share(lemma_1_11, "most", "C")
t.define(
    "suffices(eps, delta)", "most(VC, eps, delta) <= C*N^2/eps*(1 + log(1/eps) + log(1/delta))"
)
with t.fix("eps", "0 < eps < 1", kind="real"), t.fix("delta", "0 < delta < 1", kind="real"):
    each = t.have("suffices(eps, delta)", by=lemma_1_11("VC", "N^2", "eps", "delta"), using="vc")
t.conclude(
    "forall(forall(0 < eps < 1 and 0 < delta < 1 implies suffices(eps, delta), delta), eps)",
    using=each,
    asymptotic="O(N^2/eps*polylog(1/eps, 1/delta))",
    name="sample_size",
)
