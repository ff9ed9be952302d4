"""Triplets of N points under an arbitrary metric have VC dimension Omega(N^2).

Anchor i compares each later point with the next. A labeling orients that path, a topological sort
ranks its points, and the distance from i is N plus the rank. Points are numbered from 0 here.
"""

import networkx as nx

from pacproof import Theorem, induction, load
from pacproof.checks import LabelsDetermine, MetricsShatter, metric_vc


def paths(N: int) -> list[tuple[int, int, int]]:
    """The paper's S."""
    return [(i, j, j + 1) for i in range(N) for j in range(i + 1, N - 1)]


def distances(N: int, anchor: int, demands: tuple[tuple[int, int], ...]) -> dict[int, int]:
    graph = nx.DiGraph()
    graph.add_edges_from(demands)  # from the nearer point to the farther
    return {point: N + rank for rank, point in enumerate(nx.topological_sort(graph), 1)}


construction = MetricsShatter(paths, distances, elsewhere=lambda N: N + 1, N=range(3, 11))

lemma_1_11 = load("lemma_1_11")

t = Theorem("Theorem 2.1", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(N="int")
t.given("N >= 3")
t.quantity(metric_vc)
t.define(size="Sum(i, (i, 1, N - 2))")  # of S: an anchor with i + 1 later points has i triplets
t.define(shortest="N + 1", longest="N + (N - 1)")  # ranks run from 1 to at most N - 1

t.note("Count S, anchor by anchor.")
count = t.have("size == (N - 1)*(N - 2)/2", by=induction("N"), name="count")
t.erratum(
    "(N - 1)*(N - 2)/2 == binomial(N, 3)",
    where='the proof of Theorem 2.1: S is "the set of all possible three-element combination"',
    fix="S is the displayed union of paths, which has (N - 1)*(N - 2)/2 triplets.",
    name="all_combinations",
)
t.erratum(
    LabelsDetermine(paths, N=[3, 4]),
    where='the proof of Theorem 2.1: a classifier that is right on S "performs well on any '
    'arbitrary query"',
    fix="Delete the paragraph. The proof does not use it.",
    name="right_on_any_query",
)

t.note("The paper writes n for N in its distances. They lie in [N, 2N], so no triangle fails.")
triangle = t.have("N <= shortest and longest <= 2*N and longest <= 2*shortest", name="triangle")

t.note("S is shattered. The anchors touch disjoint distances, so each is enumerated alone.")
small = t.verify(construction, name="construction")
with t.case("N <= 10"):
    t.have("VC >= (N - 1)*(N - 2)/2", using=small, name="on_the_range")
with t.otherwise():
    beyond = t.argued(
        "longest <= 2*shortest implies VC >= size",
        why="An oriented path has no cycle, so it has a topological order, and distances that rise "
        "in that order give each triplet its label. No two anchors set the same distance.",
        evidence=construction,
        name="shattered",
    )
    t.have("VC >= (N - 1)*(N - 2)/2", using=[beyond, triangle, count])

t.conclude("VC >= (N - 1)*(N - 2)/2", name="paths")
t.conclude("VC >= N^2/9", asymptotic="Omega(N^2)", name="vc")

t.note(
    "The sample size, by Lemma 1.11, which the paper cites as Lemma 2.11. Every class of this "
    "dimension needs at least fewest(VC, eps, delta) examples, if VC is above 1."
)
t.share(lemma_1_11, "fewest", "c")
with (
    t.fix("eps", "0 < eps <= 1/8", kind="real"),
    t.fix("delta", "0 < delta <= 1/100", kind="real"),
    t.suppose("N >= 4"),
):
    t.have(
        "fewest(VC, eps, delta) >= c*N^2/(9*eps)",
        by=lemma_1_11("VC", "N^2/9", "eps", "delta"),
        using="vc",
        name="sample_size",
    )
