"""The VC dimension of a class is at least the rounded-down log2 of that of its dual."""

from pacproof import Theorem
from pacproof.classes import for_all_classes

t = Theorem("Claim 1.7", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(d="int", D="int")  # the VC dimensions of a class and of its dual
t.unspecified("largest_dual(d)", kind="int")  # over all classes of VC dimension d
t.given("d >= 0", "1 <= D <= largest_dual")

t.note("The paper gives no proof, and no base for the logarithm. Base 2 is the strongest reading.")
t.note("Definition 1.6 lacks a closing brace.")
t.erratum(
    "d >= floor(log2(D))",
    given=["d == 0", "D == 0"],
    where='Claim 1.7: "for every class"',
    fix="Assume that the dual has VC dimension at least 1. For the class whose only member is "
    "the empty set it is 0, which has no logarithm.",
    affects="statement",
    name="every_class",
)
t.verify(
    for_all_classes("VC(dual(H)) >= 1 implies VC(H) >= floor(log2(VC(dual(H))))", points=4),
    name="small_classes",
)

t.note("On any domain, the claim is Assouad's bound on the dual, solved for d.")
t.cite(
    "largest_dual < 2^(d + 1)",
    source="Assouad's bound, which Zhao 2025 states as Claim 1.7 without proof",
    name="assouad",
)
t.calc("D", "<= largest_dual", "< 2^(d + 1)")
t.have("log2(D) < d + 1")
t.conclude("d >= floor(log2(D))", name="vc")
