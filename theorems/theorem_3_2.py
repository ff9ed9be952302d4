"""Triplets in lp have VC dimension O(N*d) for even p, O(N*d*log N) for odd p, O(N) for fixed d.

An embedding is a point with N*d coordinates, and its labels are read from the signs of polynomials
in them. A shattered set needs more sign patterns than Warren's bound allows, unless it is small:
that count is in sign_patterns. The constants depend on p, and in the last case on d.

It assumes what "shattered" and "sign pattern" mean, textbook facts on polynomials, on graphs and on
lp, and Warren's bound and Lemma 1.11, which the paper only quotes.
"""

from pacproof import Theorem, load, step
from pacproof.checks import lp_vc, metric_vc

lemma_1_11, lemma_3_4, theorem_3_1 = load("lemma_1_11"), load("lemma_3_4"), load("theorem_3_1")
sign_patterns = load("sign_patterns")

t = Theorem("Theorem 3.2", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(N="int", d="int", p="int", B="real", eps="real", delta="real")
t.given("N >= 3", "d >= 1", "p >= 1")
t.given("0 < eps < 1", "0 < delta < 1")
t.quantity(lp_vc, metric_vc)
t.share(lemma_3_4, "patterns")
t.share(lemma_1_11, "most", "C")
t.define(even="p == 2*floor(p/2)")

t.note(
    "The paper mixes n, m and N, and cites Claim 3.3, Lemma 3.4 and Lemma 1.11 as 4.3, 4.4 and "
    '2.11. Its "integer p" is at least 1, so Theorem 3.1 applies.'
)
t.argued("VCp <= VC", why="A textbook fact: for p >= 1 an lp distance is a metric.", name="metric")
t.calc("VCp", "<= VC", step("< N^2", by=theorem_3_1("N")))
t.conclude("VCp < N^2", name="quadratic")

t.note("Upper bound for even p. Each triplet has one polynomial of degree p.")
with t.suppose("even"):
    t.argued(
        "2^VCp <= patterns(VCp, N*d, p)",
        why="A textbook fact: for even p, |x - y|^p - |x - z|^p summed over the coordinates is a "
        "polynomial. A label is its sign, and each labeling of a shattered set has an embedding.",
        name="even_signs",
    )
    t.have(
        "VCp <= 5/4*N*d*log2(32*p)",
        by=sign_patterns(V="VCp", l="N*d", p="p", r="1", G="1", systems="1"),
    )
t.conclude("even implies VCp <= 5/4*N*d*log2(32*p)", asymptotic="O(N*d)", name="even_p")

t.note("Upper bound for odd p. Fix the order of the points in each coordinate. Any p will do.")
t.have("factorial(N) <= N^N")
t.have("0 <= factorial(N)^d <= N^(N*d)")
t.argued(
    "2^VCp <= factorial(N)^d*patterns(VCp, N*d, p)",
    why="A textbook fact: in each of the (N!)^d orders of the coordinates, every absolute value "
    "has a known sign, so a label is the sign of a polynomial. Each labeling of a shattered set "
    "has an embedding, and so one of these orders.",
    name="ordered_signs",
)
t.conclude(
    "VCp <= 5/4*N*d*log2(32*p*N)",
    by=sign_patterns(V="VCp", l="N*d", p="p", r="1", G="N", systems="factorial(N)^d"),
    asymptotic="O(N*d*log(N))",
    name="odd_p",
)

t.note("Upper bound for constant d. A triplet has a polynomial for each of the 4^d signs tau.")
t.define(signs="floor(4^d)")
t.have("signs == 4^d and signs >= 1")
t.argued(
    "2^VCp <= patterns(signs*VCp, N*d, p)",
    why="A textbook fact: a small move of an embedding keeps its labels and makes no polynomial "
    "zero. A label is positive just when some signs for x - y make the polynomial positive "
    "whatever the signs for x - z, so the sign pattern determines the labeling.",
    name="all_signs",
)
t.have(
    "VCp <= 5/4*N*d*log2(32*p*signs)",
    by=sign_patterns(V="VCp", l="N*d", p="p", r="signs", G="1", systems="1"),
)
t.calc("log2(32*p*signs)", "== log2(32*p*4^d)", "== 2*d + log2(32*p)")
t.conclude("VCp <= 5/4*N*d*(2*d + log2(32*p))", asymptotic="O(N*d^2)", name="constant_d")

t.note("The sample size. Let B be any of the four bounds, such as the least, and use Lemma 1.11.")
t.define(
    large="B >= N^2"
    " or (even and B >= 5/4*N*d*log2(32*p))"
    " or B >= 5/4*N*d*log2(32*p*N)"
    " or B >= 5/4*N*d*(2*d + log2(32*p))"
)
t.have("5/4*N*d*log2(32*p) >= 1 and 5/4*N*d*log2(32*p*N) >= 1 and 5/4*N*d*(2*d + log2(32*p)) >= 1")
positive = t.have("large implies 1 <= B")
enough = t.have("large implies VCp <= B", using=["quadratic", "even_p", "odd_p", "constant_d"])
t.have("1 <= B and VCp <= B implies max(VCp, 1) <= B")
t.conclude("large implies max(VCp, 1) <= B", using=[positive, enough], name="dimension")
t.define(suffices="most(VCp, eps, delta) <= C*B/eps*(1 + log(1/eps) + log(1/delta))")
t.conclude(
    "large implies suffices",
    by=lemma_1_11("VCp", "B", "eps", "delta"),
    using="dimension",
    asymptotic="O(B/eps*polylog(1/eps, 1/delta))",
    name="sample_size",
)
