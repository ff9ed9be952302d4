"""Triplets of N points under an arbitrary metric have VC dimension Omega(N^2).

Anchor i compares each later point with the next. One formula gives a metric with any labels on
these triplets, for every N. The paper's own construction, by a topological sort, is checked
exhaustively on up to 10 points, which it numbers from 0.

The bound on the dimension assumes only what "shattered" means. The sample size also assumes
Lemma 1.11, which the paper only quotes.
"""

import networkx as nx

from pacproof import Theorem, induction, load
from pacproof.checks import LabelsDetermine, MetricsShatter, metric_vc
from pacproof.shatter import triplet_vc


def paths(N: int) -> list[tuple[int, int, int]]:
    """The paper's S."""
    return [(i, j, j + 1) for i in range(N) for j in range(i + 1, N - 1)]


def distances(N: int, anchor: int, demands: tuple[tuple[int, int], ...]) -> dict[int, int]:
    graph = nx.DiGraph()
    graph.add_edges_from(demands)  # from the nearer point to the farther
    return {point: N + rank for rank, point in enumerate(nx.topological_sort(graph), 1)}


def alternating(N: int, i: int, j: int) -> int:
    return (-1) ** (i + j)


construction = MetricsShatter(paths, distances, elsewhere=lambda N: N + 1, N=range(3, 11))

lemma_1_11, closed_form_metric = load("lemma_1_11"), load("closed_form_metric")

t = Theorem("Theorem 2.1", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(N="int")
t.given("N >= 3")
t.quantity(metric_vc)
t.define(size="Sum(i, (i, 1, N - 2))")  # of S: an anchor with i + 1 later points has i triplets

t.note("Count S, anchor by anchor.")
count = t.have("size == (N - 1)*(N - 2)/2", by=induction("N"), name="count")
t.erratum(
    "(N - 1)*(N - 2)/2 == binomial(N, 3)",
    error="S is not the set of all triplets",
    rank="typo",
    where="the proof of Theorem 2.1",
    printed='"Let S be the set of all possible three-element combination"',
    construction="The S that is displayed next has as many triplets as the left side says. The "
    "right side counts all combinations of three points.",
    fix="Call S a union of paths, as it is displayed.",
    fixed=count,
    name="all_combinations",
)

t.note("The paper's construction, in which it writes n for N, on each labeling of a few points.")
t.verify(construction, name="construction")

t.note("For every N: the labels y(i, j) are met by the distances rho(i, j), where i < j.")
t.unspecified("hardest(N, i, j)", about="the labeling of S that is hardest to realise")
t.define("y(i: int, j: int)", "2*Ind(hardest(N, i, j) > 0) - 1")
t.define("rho(i: int, j: int)", "6*N + Sum(y(i, m), (m, i + 1, j - 1))")
t.define(metric="forall(forall(5*N <= rho(i, j) <= 7*N, (j, i + 1, N)), (i, 1, N))")
t.define(
    labelled="forall(forall(rho(i, j + 1) - rho(i, j) == y(i, j), (j, i + 1, N - 1)), (i, 1, N))"
)
realised = t.have("metric and labelled", by=closed_form_metric("N", "y", "i -> 0"), name="realised")
shattered = t.argued(
    "metric and labelled implies VC >= size",
    why='The meaning of "shattered": S is shattered if some metric realises even the hardest '
    "labeling. Distances between 5N and 7N form a metric.",
    evidence={"N": range(3, 8), "VC": lambda N: triplet_vc(N).lower, "hardest": alternating},
    name="shattered",
)
t.have("VC >= size", using=[realised, shattered])
on_paths = t.conclude("VC >= (N - 1)*(N - 2)/2", using=count, name="paths")
t.conclude("VC >= N^2/9", asymptotic="Omega(N^2)", name="vc")
t.erratum(
    LabelsDetermine(paths, N=[3, 4]),
    error="The labels on S do not determine the others",
    where="the proof of Theorem 2.1",
    printed='"So this classifier performs well on any arbitrary query from dataset V"',
    construction="The classifier is any that is right on S. "
    "Two metrics that agree on S would then agree on every triplet. Points are "
    "numbered from 0, and the first point of a triplet is its anchor.",
    fix="Delete the paragraph. The bound does not need it.",
    fixed=on_paths,
    name="right_on_any_query",
)

t.note("The sample size, by Lemma 1.11, which the paper cites as Lemma 2.11.")
t.share(lemma_1_11, "fewest", "c")
t.define("needs(eps, delta)", "fewest(VC, eps, delta) >= c*N^2/(9*eps)")
t.define("small(eps, delta)", "0 < eps <= 1/8 and 0 < delta <= 1/100")
with t.fix("eps", kind="real"), t.fix("delta", "N >= 4", "small(eps, delta)", kind="real"):
    each = t.have("needs(eps, delta)", by=lemma_1_11("VC", "N^2/9", "eps", "delta"), using="vc")
t.conclude(
    "forall(forall(N >= 4 and small(eps, delta) implies needs(eps, delta), delta), eps)",
    using=each,
    asymptotic="Omega(N^2/eps)",
    name="sample_size",
)
