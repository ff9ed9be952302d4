"""The VC dimension of a class is at least the rounded-down log2 of that of its dual.

It assumes Assouad's bound, which the paper only quotes.
"""

from pacproof import Theorem
from pacproof.classes import for_all_classes

t = Theorem("Claim 1.7", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(d="int", D="int")  # the VC dimensions of a class and of its dual
t.unspecified(
    "largest_dual(d)",
    kind="int",
    about="the largest dimension of the dual of a class of dimension d",
)
t.given("d >= 0", "1 <= D <= largest_dual")

t.note("The paper gives no proof, and no base for the logarithm. Base 2 is the strongest reading.")
t.note("Definition 1.6 lacks a closing brace.")
t.verify(
    for_all_classes("VC(dual(H)) >= 1 implies VC(H) >= floor(log2(VC(dual(H))))", points=4),
    name="small_classes",
)

t.note("On any domain, the claim is Assouad's bound on the dual, solved for d.")
t.cite(
    "largest_dual < 2^(d + 1)",
    source="A quoted result: Assouad's bound, which Zhao 2025 states as Claim 1.7 without proof",
    name="assouad",
)
t.calc("D", "<= largest_dual", "< 2^(d + 1)")
t.have("log2(D) < d + 1")
vc = t.conclude("d >= floor(log2(D))", name="vc")
t.erratum(
    "d >= floor(log2(D))",
    given=["d == 0", "D == 0"],
    error="The dual can have dimension 0, which has no logarithm",
    rank="edge case",
    where="Claim 1.7",
    printed='"For every class H, VCdim(H) ≥ ⌊log VCdim(H⊥)⌋"',
    construction="The class whose only member is the empty set has the dimension d = 0, and its "
    "dual the dimension D = 0.",
    fix="Assume that the dual has VC dimension at least 1.",
    fixed=vc,
    affects="statement",
    name="every_class",
)
