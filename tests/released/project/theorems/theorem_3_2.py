"""Triplets in lp have VC dimension O(N*d) for even p, O(N*d*log N) for odd p, O(N) for fixed d.

An embedding is a point with l = N*d coordinates, and its labels are read from the signs of
polynomials in them. A shattered set needs more sign patterns than Warren's bound allows, unless it
is small. The constants depend on p, and in the last case on d.
"""

from pacproof import Theorem, load, step
from pacproof.checks import lp_vc, metric_vc

lemma_3_4, warren_threshold = load("lemma_3_4"), load("warren_threshold")
lemma_1_11, theorem_3_1 = load("lemma_1_11"), load("theorem_3_1")

t = Theorem("Theorem 3.2", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(N="int", d="int", p="int", B="real", eps="real", delta="real")
t.given("N >= 3", "d >= 1", "p >= 1")
t.given("0 < eps < 1", "0 < delta < 1")
t.quantity(lp_vc, metric_vc)
t.share(lemma_3_4, "patterns")
t.share(lemma_1_11, "most", "C")
t.define(l="N*d", even="p == 2*floor(p/2)")
t.define("warren(k)", "(4*E*k*VCp/l)^l")
t.define("threshold(k)", "5/4*l*log2(32*k)")

t.note(
    "The paper mixes n, m and N, and cites Claim 3.3, Lemma 3.4 and Lemma 1.11 as 4.3, 4.4 and "
    '2.11. Its "integer p" is at least 1, so lp is a metric and Theorem 3.1 applies.'
)
t.argued("VCp <= VC", why="An lp distance is one of the metrics.", name="metric")
t.calc("VCp", "<= VC", step("< N^2", by=theorem_3_1("N")))
t.conclude("VCp < N^2", name="quadratic")

t.note("Even p: each triplet of a shattered set has one polynomial of degree p.")
with t.suppose("even"):
    with t.case("VCp >= l"):
        t.argued(
            "2^VCp <= patterns(VCp, l, p)",
            why="The sign of |x - y|^p - |x - z|^p, summed over the coordinates, is the label.",
            name="even_signs",
        )
        t.calc(
            "2^VCp", "<= patterns(VCp, l, p)", step("<= warren(p)", by=lemma_3_4("VCp", "l", "p"))
        )
        t.have("VCp <= threshold(p)", by=warren_threshold("VCp", "l", "p", "4*E*p*VCp/l"))
    with t.otherwise():
        t.calc("VCp", "<= l", "<= threshold(p)")
t.conclude("even implies VCp <= 5/4*N*d*log2(32*p)", asymptotic="O(N*d)", name="even_p")

t.note("Odd p: fix the order of the points in each coordinate. This works for even p too.")
with t.case("VCp >= l"):
    t.argued(
        "2^VCp <= factorial(N)^d*patterns(VCp, l, p)",
        why="Under each of the (N!)^d orders every absolute value has a known sign, so each label "
        "is again the sign of one polynomial.",
        name="ordered_signs",
    )
    t.have("factorial(N) <= N^N")
    orders = t.have("factorial(N)^d <= N^l")
    count = t.have("patterns(VCp, l, p) <= warren(p)", by=lemma_3_4("VCp", "l", "p"))
    t.calc(
        "2^VCp",
        "<= factorial(N)^d*patterns(VCp, l, p)",
        step("<= factorial(N)^d*warren(p)", using=count),
        step("<= N^l*warren(p)", using=orders),
        "== warren(p*N)",
    )
    t.have("VCp <= threshold(p*N)", by=warren_threshold("VCp", "l", "p*N", "4*E*p*N*VCp/l"))
with t.otherwise():
    t.calc("VCp", "<= l", "<= threshold(p*N)")
t.conclude("VCp <= 5/4*N*d*log2(32*p*N)", asymptotic="O(N*d*log(N))", name="odd_p")

t.note("Constant d: give each triplet a polynomial for each of the 4^d signs of its differences.")
t.define(m="floor(4^d*VCp)")  # floor changes nothing, and marks it as an integer
t.have("4^d >= 1")
with t.case("VCp >= l"):
    t.argued(
        "2^VCp <= patterns(m, l, p)",
        why="The label is positive just when some signs for x - y make the polynomial positive "
        "whatever the signs for x - z, so the pattern determines it. A small move of the embedding "
        "keeps the labels and makes no polynomial zero.",
        name="all_signs",
    )
    t.have("m >= l")
    t.define(k="p*m/VCp")
    base = t.have("0 < 4*E*p*m/l <= 4*E*(p*4^d)*VCp/l")
    t.calc("2^VCp", "<= patterns(m, l, p)", step("<= (4*E*p*m/l)^l", by=lemma_3_4("m", "l", "p")))
    t.have(
        "VCp <= threshold(p*4^d)",
        by=warren_threshold("VCp", "l", "p*4^d", "4*E*p*m/l"),
        using=base,
    )
with t.otherwise():
    t.calc("VCp", "<= l", "<= threshold(p*4^d)")
t.have("log2(32*(p*4^d)) == 2*d + log2(32*p)")
t.conclude("VCp <= 5/4*N*d*(2*d + log2(32*p))", asymptotic="O(N*d^2)", name="constant_d")

t.note("Let B be any of the four bounds, such as the least. Lemma 1.11 gives the sample size.")
t.define(
    large="B >= N^2"
    " or (even and B >= 5/4*N*d*log2(32*p))"
    " or B >= 5/4*N*d*log2(32*p*N)"
    " or B >= 5/4*N*d*(2*d + log2(32*p))"
)
t.have("B >= N^2 implies max(VCp, 1) <= B", using="quadratic", name="B1")
t.have("5/4*N*d*log2(32*p) >= 1")
t.have("even and B >= 5/4*N*d*log2(32*p) implies max(VCp, 1) <= B", using="even_p", name="B2")
t.have("5/4*N*d*log2(32*p*N) >= 1")
t.have("B >= 5/4*N*d*log2(32*p*N) implies max(VCp, 1) <= B", using="odd_p", name="B3")
t.have("5/4*N*d*(2*d + log2(32*p)) >= 1")
t.have("B >= 5/4*N*d*(2*d + log2(32*p)) implies max(VCp, 1) <= B", using="constant_d", name="B4")
t.conclude("large implies max(VCp, 1) <= B", using=["B1", "B2", "B3", "B4"], name="dimension")
t.define(suffices="most(VCp, eps, delta) <= C*B/eps*(1 + log(1/eps) + log(1/delta))")
with t.suppose("large"):
    bounded = t.have("max(VCp, 1) <= B", using="dimension")
    t.have("suffices", by=lemma_1_11("VCp", "B", "eps", "delta"), using=bounded)
t.conclude(
    "large implies suffices",
    asymptotic="O(B/eps*polylog(1/eps, 1/delta))",
    name="sample_size",
)
