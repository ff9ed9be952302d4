"""Triplets of N points in lp of dimension d have VC dimension Omega(min(N*d, N^2)).

The points y_1, ..., y_k are unit vectors, and each other point is an anchor that compares y_1 with
every y_j. Its first coordinate is 1/2, and its j-th is 1 just when y_j is to be the nearer. That is
proved for every N, d, p and labeling, and checked exhaustively on a few points, numbered from 0.

The bound on the dimension assumes only what "shattered" means. The sample size also assumes
Lemma 1.11, which the paper only quotes.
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

lemma_1_11, corner_embedding = load("lemma_1_11"), load("corner_embedding")

t = Theorem("Theorem 2.2", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(N="int", d="int", p="real")
t.given("N >= 3", "d >= 1", "p > 0")
t.quantity(lp_vc)
t.define(k="min(d, ceil(N/2))")  # how many dimensions the construction uses
t.unspecified("hardest(N, d, p, i, j)", about="the labeling that is hardest to realise")
t.define("y(i: int, j: int)", "Ind(hardest(N, d, p, i, j) > 0)")

t.note("The paper's two constructions, for d > 1 and for d = 1, on each labeling of a few points.")
t.verify(in_space, name="construction")
t.verify(on_a_line, name="construction_on_a_line")

with t.case("d == 1"):
    t.note(
        "Triplet i compares the points 3*i and 3*i + 1 of the line, from an anchor between them."
    )
    t.define("anchor(i: int)", "3*i + 1/4 + y(i, 1)/2")
    t.define("gap(i: int)", "abs(anchor(i) - 3*i) - abs(anchor(i) - (3*i + 1))")
    t.define(labelled="forall(gap(i) == y(i, 1) - 1/2, (i, 1, floor(N/3)))")
    t.have("labelled", name="realised_on_a_line")
    t.argued(
        "labelled implies VCp >= floor(N/3)",
        why='The meaning of "shattered": these disjoint triplets are shattered if some embedding '
        "realises even the hardest labeling.",
        name="shattered_on_a_line",
    )
    t.calc("VCp", ">= floor(N/3)", ">= N/5", ">= N*min(d, N)/9")
with t.otherwise():
    t.note(
        "Anchor i has the coordinates x(i, .), and power is its distance from y_j to the power p."
    )
    t.define("x(i: int, a: int)", "Ind(a == 1)/2 + Ind(2 <= a <= k)*y(i, a)")
    t.define("power(i: int, j: int)", "Sum(abs(x(i, a) - Ind(a == j))^p, (a, 1, d))")
    t.define("placed(i: int)", "forall(power(i, 1) - power(i, j) == 2*y(i, j) - 1, (j, 2, k))")
    t.define(labelled="forall(placed(i), (i, 1, N - k))")
    room = t.have("2 <= k < N and k <= d")
    with t.fix("i"):
        each = t.have("placed(i)", by=corner_embedding("d", "k", "p", "j -> y(i, j)"), using=room)
    t.have("labelled", using=each, name="realised")
    t.argued(
        "labelled implies VCp >= (k - 1)*(N - k)",
        why='The meaning of "shattered": the k - 1 triplets of each of the N - k anchors are '
        "shattered if some embedding realises even the hardest labeling.",
        name="shattered",
    )
    t.calc("VCp", ">= (k - 1)*(N - k)", ">= N*min(d, N)/9")

vc = t.conclude("VCp >= N*min(d, N)/9", asymptotic="Omega(min(N*d, N^2))", name="vc")

t.note("Four points of a Euclidean space have diagonals no longer than this.")
with t.fix("u", kind="vector"), t.fix("v", kind="vector"), t.fix("w", kind="vector"):
    t.have(
        "norm(u)^2 + norm(v - w)^2 <= norm(v)^2 + norm(w)^2 + norm(u - v)^2 + norm(u - w)^2",
        name="quadrilateral",
    )
t.erratum(
    "(2*N - 1)^2 + (2*N - 3)^2 <= 2*(N + 1)^2 + 2*(N + 2)^2",
    given=["N >= 4"],
    error="The metric of Theorem 2.1 is not one of the ℓₚ distances",
    rank="gap",
    where="the first line of the proof of Theorem 2.2",
    printed='"As shown in theorem 3.1, for any distance function, the lower bound of VC-dimension '
    'is Ω(N²)"',
    construction="This is taken to settle the case d ≥ N. "
    "In the metric of Theorem 2.1, let v₁ rank v₃ first, v₄ second and v₂ last. Let "
    "v₂ rank v₃ first and v₄ second, and let v₃ rank v₄ last. The left side adds the squared "
    "distances of the pairs (v₁, v₂) and (v₃, v₄), and the right side those of the four other "
    "pairs. Points of a Euclidean space satisfy this inequality, so these have no embedding for p "
    "= 2.",
    fix="Use the construction that follows, in ceil(N/2) dimensions.",
    fixed=vc,
    name="high_dimension",
)
t.erratum(
    "(d - 1)*(N - d) = Omega(N*d)",
    given=["2 <= d < N"],
    error="The shattered set is too small when d is near N",
    where="the last line of the proof of Theorem 2.2",
    printed='"the lower bound of VC-dimension is Ω(Nd) when d < N"',
    construction="The left side is the size of the set that the proof shatters.",
    fix="Use only min(d, ceil(N/2)) dimensions, and pad with zeros.",
    fixed=vc,
    name="near_full_dimension",
)

t.note("The sample size, by Lemma 1.11, which needs a dimension above 1.")
t.share(lemma_1_11, "fewest", "c")
t.define("needs(eps, delta)", "fewest(VCp, eps, delta) >= c*N*min(d, N)/(9*eps)")
t.define("small(eps, delta)", "0 < eps <= 1/8 and 0 < delta <= 1/100")
t.define(large="N*min(d, N) > 9")
with t.fix("eps", kind="real"), t.fix("delta", "large", "small(eps, delta)", kind="real"):
    each = t.have(
        "needs(eps, delta)", by=lemma_1_11("VCp", "N*min(d, N)/9", "eps", "delta"), using=vc
    )
t.conclude(
    "forall(forall(large and small(eps, delta) implies needs(eps, delta), delta), eps)",
    using=each,
    asymptotic="Omega(min(N*d, N^2)/eps)",
    name="sample_size",
)
