"""Labelings are sign patterns of polynomials, so Warren's bound counts them.

The cell C_h is the set where each polynomial P_i has the sign h_i. The paper's proof of this lemma
is empty. It assumes Warren's bound, which the paper only quotes, and the textbook fact that a
polynomial keeps its sign on a connected set where it is not zero.
"""

from pacproof import Theorem, load, step

claim_3_3 = load("claim_3_3")

t = Theorem("Lemma 3.4", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(m="int", l="int", k="int")
t.given("m >= l >= 2", "k >= 1")
t.share(claim_3_3, "components")
t.unspecified(
    "patterns(m, l, k)",
    kind="int",
    about="the most cells that are not empty, for m polynomials of degree k in l variables",
)
t.note("The paper writes R^d for R^(Nd), and both m and n for the number of polynomials.")

t.note("Part 1: cells are disjoint. Two labelings differ at some i, and P_i has only one sign.")
with t.fix("value", kind="real"):
    t.have("not (value > 0 and value < 0)", name="disjoint")

t.note("Part 2: a cell is a union of components. So there are no more cells than components.")
t.argued(
    "patterns <= components",
    why="A textbook fact: a polynomial keeps its sign on a connected set where it is not zero.",
    name="unions_of_components",
)
t.calc("patterns", "<= components", step("<= (4*E*k*m/l)^l", by=claim_3_3("m", "l", "k")))
t.conclude("patterns <= (4*E*k*m/l)^l", name="count")

t.note("Part 3: a cell holds the embeddings with its labels. Let y be at distance a, and z at b.")
with t.fix("a", "a >= 0", kind="real"), t.fix("b", "b >= 0", kind="real"):
    nearer = t.have("a < b implies a^k - b^k < 0", name="nearer")
    farther = t.have("a >= b implies a^k - b^k >= 0", name="not_nearer")

t.note("The paper gives the label the opposite sign. Four triplets on a line show that it matters.")
t.define("gap(x, y, z)", "(x - y)^2 - (x - z)^2")  # the paper's P, for d = 1 and p = 2
with (
    t.fix("x0", kind="real"),
    t.fix("x1", kind="real"),
    t.fix("x2", kind="real"),
    t.fix("x3", kind="real"),
):
    t.define(P1="gap(x0, x1, x2)", P2="gap(x0, x2, x3)", P3="gap(x1, x0, x2)", P4="gap(x1, x2, x3)")
    t.have("not (P1 > 0 and P2 > 0 and P3 > 0 and P4 > 0)", name="no_embedding")
    t.erratum(
        "max(P1, P2, P3, P4) >= 0",
        given=["x0 == 0", "x1 == 1", "x2 == 3", "x3 == 7"],
        error="The labels have the opposite sign to their polynomials",
        rank="typo",
        where="Lemma 3.4, part 3, with h as it is defined just before",
        printed='"hᵢ(S) = 1 if (xᵢ, yᵢ, zᵢ) is labeled as (xᵢ, yᵢ⁺, zᵢ⁻)", and then '
        '"sign Pᵢ(x) = hᵢ"',
        construction="That label means that P_i < 0, while the cell asks for P_i > 0. "
        "Take four triplets on a line, with p = 2. No embedding makes z the nearer in "
        "all four. So part 3 says that the cell of h = (−1, −1, −1, −1) is empty: that nowhere are "
        "all four polynomials negative.",
        fix="Let h_i be -1 when y_i is the nearer, as in Section 1.1. The count is unaffected.",
        fixed=[nearer, farther],
        affects="statement",
        name="wrong_sign",
    )
