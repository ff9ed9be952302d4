"""Triplets of N points in lp of dimension d have VC dimension Omega(min(N*d, N^2)).

The points y_1, ..., y_d are the unit vectors, and each other point is an anchor that compares y_1
with every y_j. Its first coordinate is 1/2, and its j-th is 1 just when y_j is to be the nearer.
Points are numbered from 0 here, the y's first.
"""

from fractions import Fraction

from pacproof import Theorem, load
from pacproof.checks import EmbeddingsShatter, lp_vc

Demands = tuple[tuple[int, int], ...]  # one anchor's triplets, each as (nearer, farther)


def stars(N: int, d: int) -> list[tuple[int, int, int]]:
    """The paper's S."""
    return [(x, 0, j) for x in range(d, N) for j in range(1, d)]


def unit_vectors(N: int, d: int) -> dict[int, list[int]]:
    return {j: [int(i == j) for i in range(d)] for j in range(d)}


def corner(N: int, d: int, anchor: int, demands: Demands) -> list[Fraction | int]:
    return [Fraction(1, 2), *(int((j, 0) in demands) for j in range(1, d))]


def disjoint(N: int, d: int) -> list[tuple[int, int, int]]:
    return [(3 * i, 3 * i + 1, 3 * i + 2) for i in range(N // 3)]


def spaced(N: int, d: int) -> dict[int, list[int]]:
    return {point: [point] for point in range(N)}


def beside_the_nearer(N: int, d: int, anchor: int, demands: Demands) -> list[Fraction]:
    [(nearer, _)] = demands
    return [nearer + Fraction(1, 4)]


POWERS = ["1/2", "1", "2", "3"]
SIZES = [(N, d) for N in range(3, 8) for d in range(2, N)]
in_space = EmbeddingsShatter(stars, unit_vectors, corner, sizes=SIZES, p=POWERS)
on_a_line = EmbeddingsShatter(
    disjoint, spaced, beside_the_nearer, sizes=[(N, 1) for N in range(3, 10)], p=POWERS
)

lemma_1_11 = load("lemma_1_11")

t = Theorem("Theorem 2.2", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(N="int", d="int", p="real")
t.given("N >= 3", "d >= 1", "p > 0")
t.quantity(lp_vc)
t.define(k="min(d, ceil(N/2))")  # how many dimensions the construction uses
# |x - y_1|^p - |x - y_j|^p, if x has b in place j. The other coordinates add the same to both.
t.define("gap(b)", "(abs(1/2 - 1)^p + abs(b)^p) - (abs(1/2)^p + abs(b - 1)^p)")

t.erratum(
    "d >= N implies VCp >= (N - 1)*(N - 2)/2",
    by=load("theorem_2_1")("N"),
    where="the first line of the proof of Theorem 2.2, which takes d >= N from Theorem 2.1 (cited "
    "as 3.1)",
    fix="That metric is not shown to embed in lp. Use this construction in ceil(N/2) dimensions.",
    name="high_dimension",
)
t.erratum(
    "(d - 1)*(N - d) = Omega(N*d)",
    given=["2 <= d < N"],
    where='the proof of Theorem 2.2: the lower bound "is Omega(Nd) when d < N"',
    fix="Use only min(d, ceil(N/2)) dimensions, and pad with zeros.",
    name="near_full_dimension",
)

t.note("The j-th coordinate of an anchor decides its j-th label, for every p.")
below = t.have("gap(0) == -1", name="gap_at_0")
above = t.have("gap(1) == 1", name="gap_at_1")

t.note("The paper's two constructions, for d > 1 and for d = 1. It writes n for N.")
t.verify(in_space, name="construction")
t.verify(on_a_line, name="construction_on_a_line")

with t.case("d == 1"):
    t.argued(
        "VCp >= floor(N/3)",
        why="Disjoint triplets share no point, so each anchor can be put beside its nearer point.",
        evidence=on_a_line,
        name="shattered_on_a_line",
    )
    t.calc("VCp", ">= floor(N/3)", ">= N/5", ">= N*min(d, N)/9")
with t.otherwise():
    t.have("2 <= k < N and k <= d")
    shattered = t.argued(
        "gap(0) < 0 < gap(1) implies VCp >= (k - 1)*(N - k)",
        why="Each of N - k anchors has k - 1 triplets and a coordinate of its own for each, which "
        "sets the sign of the gap. Zeros in the other d - k coordinates change no distance.",
        evidence=in_space,
        name="shattered",
    )
    t.have("VCp >= (k - 1)*(N - k)", using=[shattered, below, above])
    t.calc("VCp", ">= (k - 1)*(N - k)", ">= N*min(d, N)/9")

t.conclude("VCp >= N*min(d, N)/9", asymptotic="Omega(min(N*d, N^2))", name="vc")

t.note(
    "The sample size, by Lemma 1.11. Every class of this dimension needs fewest(VCp, eps, delta) "
    "examples or more. The lemma needs a dimension above 1."
)
t.share(lemma_1_11, "fewest", "c")
with (
    t.fix("eps", "0 < eps <= 1/8", kind="real"),
    t.fix("delta", "0 < delta <= 1/100", kind="real"),
    t.suppose("N*min(d, N) > 9"),
):
    t.have(
        "fewest(VCp, eps, delta) >= c*N*min(d, N)/(9*eps)",
        by=lemma_1_11("VCp", "N*min(d, N)/9", "eps", "delta"),
        using="vc",
        name="sample_size",
    )
