"""Negation keeps the VC dimension; unions and intersections have less than 4.7 times the sum.

The classes have VC dimensions a and b, and combined(a, b) is the largest VC dimension that their
unions, or their intersections, can have. So k is the size of any set that these shatter.

It assumes what a union and an intersection of classes are, and what Sauer's lemma does.
"""

from pacproof import Theorem, load
from pacproof.classes import for_all_classes

sauer_lemma = load("sauer_lemma")

t = Theorem("Lemma 1.5", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(a="int", b="int", k="int")
t.share(sauer_lemma, "growth")
t.unspecified(
    "combined(a, b)",
    kind="int",
    about="the largest VC dimension of the unions or the intersections of classes of dimensions a "
    "and b",
)
t.given("a >= 1", "b >= 1", "k <= combined")
t.define(s="a + b")

t.note("Part 1. Complementing permutes the labelings of any set of points.")
t.conclude(for_all_classes("VC(negation(H)) == VC(H)", points=4), name="negations")

t.note("Parts 2 and 3 are false. A class of dimension 0 has one member, and raises no dimension.")

t.note("The repair. First solve for k, bounding each logarithm by its tangent at 47/5.")
t.define(entropy="a*log(E*k/a) + b*log(E*k/b)")
with t.suppose("k > 0"):
    for x in "ab":
        t.have(f"log(5*k/(47*{x})) <= 5*k/(47*{x}) - 1")
        t.have(f"{x}*log(E*k/{x}) <= 5*k/47 + {x}*log(47/5)")
    with t.suppose("k*log(2) <= entropy"):
        t.have("k*log(2) <= 10*k/47 + s*log(47/5)")
        solved = t.have("k < 4.7*s")

t.note("Now count the labelings of the k shattered points by Sauer's lemma.")
with t.case("k > s"):
    pairs = t.argued(
        "growth(k, a) >= 1 and 2^k <= growth(k, a)*growth(k, b)",
        why='The meaning of "union" and "intersection": the labels that they give to k points are '
        "determined by those of h and those of f.",
        name="pairs_of_labelings",
    )
    first = t.have("growth(k, a) <= (E*k/a)^a", by=sauer_lemma("k", "a"))
    second = t.have("growth(k, b) <= (E*k/b)^b", by=sauer_lemma("k", "b"))
    product = t.have("2^k <= (E*k/a)^a*(E*k/b)^b", using=[pairs, first, second])
    logs = t.have("k*log(2) <= entropy", using=product)
    t.have("k < 4.7*s", using=[logs, solved])
with t.otherwise():
    t.have("k < 4.7*s")
repaired = t.conclude("k < 4.7*(a + b)", asymptotic="O(a + b)", name="repaired")

for part, operation, sign in ((2, "union", "∪"), (3, "intersection", "∩")):
    t.erratum(
        for_all_classes(f"VC({operation}(H, F)) <= VC(H) + VC(F) + 1", points=5),
        error="Unions and intersections can exceed the bound",
        where=f"Lemma 1.5, part {part}, which the paper does not use",
        printed=f'"The class of {operation}s {{h {sign} f | h ∈ H, f ∈ F}} has the VC-dimension at '
        'most VCdim(H) + VCdim(F) + 1"',
        construction="We search the classes on a few points. Each member is a set of points.",
        fix="For dimensions a and b of at least 1, the bound is 4.7*(a + b). The printed one is "
        "known for the class whose members are those of H and those of F.",
        fixed=repaired,
        affects="statement",
        name=f"{operation}s",
    )
