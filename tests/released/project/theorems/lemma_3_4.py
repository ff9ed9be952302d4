"""Labelings are sign patterns of polynomials, so Warren's bound counts them.

The cell C_h is the set where each P_i has the sign h_i. The paper's proof of this lemma is empty.
"""

from pacproof import Theorem, load, step

claim_3_3 = load("claim_3_3")

t = Theorem("Lemma 3.4", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(m="int", l="int", k="int")
t.given("m >= l >= 2", "k >= 1")
t.share(claim_3_3, "components")
t.unspecified("patterns(m, l, k)", kind="int")
t.define("has_sign(value, h)", "h*value > 0")
t.define("gap(x, y, z)", "(x - y)^2 - (x - z)^2")  # P_{x,y,z} on a line, with p = 2

t.note(
    "patterns is the largest number of nonempty cells of m polynomials in l variables, each of "
    "degree at most k. The paper writes R^d for R^(Nd), and both m and n for their number."
)
t.note("Part 1. Two labelings differ in some place, where no value has both signs.")
with t.fix("value", kind="real"):
    t.have("not (has_sign(value, 1) and has_sign(value, -1))", name="disjoint")

t.note("Part 2, and the count that follows from it.")
t.argued(
    "patterns <= components",
    why="A polynomial keeps its sign on a connected set where it is not zero. So each cell is a "
    "union of components, and the cells are disjoint.",
    name="unions_of_components",
)
t.calc("patterns", "<= components", step("<= (4*E*k*m/l)^l", by=claim_3_3("m", "l", "k")))
t.conclude("patterns <= (4*E*k*m/l)^l", name="count")

t.note("Part 3. A triplet at distances a and b has y nearer just when a^k - b^k has the sign -1.")
with t.fix("a", "a >= 0", kind="real"), t.fix("b", "b >= 0", kind="real"):
    t.have("a < b implies has_sign(a^k - b^k, -1)", name="nearer")
    t.have("a >= b implies not has_sign(a^k - b^k, -1)", name="not_nearer")

t.note(
    "The paper gives that label h_i = 1 instead. Take four triplets on a line, each with z the "
    "nearer. No embedding has these labels, so part 3 says that the cell of (-1, -1, -1, -1) is "
    "empty. It is not."
)
GAPS = ["gap(x0, x1, x2)", "gap(x0, x2, x3)", "gap(x1, x0, x2)", "gap(x1, x2, x3)"]
with (
    t.fix("x0", kind="real"),
    t.fix("x1", kind="real"),
    t.fix("x2", kind="real"),
    t.fix("x3", kind="real"),
):
    z_is_nearer = " and ".join(f"{gap} > 0" for gap in GAPS)
    in_the_cell = " and ".join(f"has_sign({gap}, -1)" for gap in GAPS)
    t.have(f"not ({z_is_nearer})", name="no_embedding")
    t.erratum(
        f"x0 < x1 < x2 < x3 implies not ({in_the_cell})",
        where="Lemma 3.4, part 3, with h as defined just before the lemma",
        fix="Let h_i be -1 when y_i is the nearer, as in Section 1.1. The count is unaffected.",
        affects="statement",
        name="wrong_sign",
    )
