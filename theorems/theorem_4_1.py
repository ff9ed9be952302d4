"""With k negatives, the loss exceeds its sample mean by O(L*R_S/n + L*R*sqrt(k*log(1/delta)/n)).

The loss is an L-Lipschitz function of the k + 1 distances from an anchor, and no representation is
longer than R. R_F is the paper's R_S(F'). The paper's constant 4*L is right, though not for the
reason given, and its last term lacks the range B of the loss.

It assumes Lemmas 4.2 and 4.3, which the paper only quotes, as they read for these losses.
"""

from pacproof import Theorem, load

lemma_4_2, lemma_4_3 = load("lemma_4_2"), load("lemma_4_3")
vector_distance, coordinatewise = load("vector_distance"), load("coordinatewise")

t = Theorem("Theorem 4.1", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(n="int", k="int", L="real", R="real", R_F="real", delta="real")
t.given("n >= 1", "k >= 1", "L > 0", "R > 0", "R_F >= 0", "0 < delta < 1")
t.define(K="sqrt(2)", B="2*L*R*sqrt(k + 1)", margin="3*sqrt(log(4/delta)/(2*n))")
t.unspecified(
    "gap(n, k, L, R, R_F, delta)",
    about="the most by which a loss L_con(f) exceeds its sample mean, on a sample for which "
    "Lemma 4.3 holds",
)
t.unspecified(
    "R_G(n, k, L, R, R_F, delta)",
    "R_dist(n, k, L, R, R_F, delta)",
    about="the two averages of the printed proof, which this one skips",
)
t.share(lemma_4_2, "composed")
t.share(lemma_4_3, "excess")
t.note(
    "The loss takes k + 1 distances, not k, and each f in R_S(F') is the coordinate f_t. Theorem "
    "5.1 and Lemmas 5.2 and 5.3 mean 4.1 to 4.3."
)

t.note("One distance. It is K-Lipschitz in its pair (u, v), and at most 2*R.")
t.define(
    "steady(u: vector, v: vector, x: vector, y: vector)",
    "abs(norm(u - v) - norm(x - y)) <= K*sqrt(norm(u - x)^2 + norm(v - y)^2)",
)
t.define("short(u: vector, v: vector)", "norm(u) <= R and norm(v) <= R implies norm(u - v) <= 2*R")
with t.fix("u", kind="vector"), t.fix("v", kind="vector"):
    at_most = t.have("short(u, v)")
    with t.fix("x", kind="vector"), t.fix("y", kind="vector"):
        lipschitz = t.have("steady(u, v, x, y)", by=vector_distance("u", "v", "x", "y"))
t.define(
    one_distance="forall(forall(short(u, v) and "
    "forall(forall(steady(u, v, x, y), y: vector), x: vector), v: vector), u: vector)"
)
one = t.have("one_distance", using=[at_most, lipschitz])

t.note("All k + 1 distances. They change by the vector x when their pairs move by the lengths y.")
t.define(
    "together(x: Vector(k + 1), y: Vector(k + 1))",
    "(forall(abs(x[i]) <= K*y[i], (i, 1, k + 1)) implies L*norm(x) <= K*L*norm(y))"
    " and (forall(abs(x[i]) <= 2*R, (i, 1, k + 1)) implies L*norm(x) <= B)",
)
with t.fix("x", kind="Vector(k + 1)"), t.fix("y", kind="Vector(k + 1)"):
    stacked = t.have("together(x, y)", by=coordinatewise("k + 1", "K", "2*R", "L", "x", "y"))
t.define(all_distances="forall(forall(together(x, y), y: Vector(k + 1)), x: Vector(k + 1))")
every = t.have("all_distances", using=stacked)

t.note(
    "So the loss is K*L-Lipschitz in the coordinates, and its values are within B of each other."
)
t.argued(
    "one_distance and all_distances implies gap <= 2*composed(K*L, R_F)/n + B*excess(n, delta)",
    why="A quoted result: Lemmas 4.2 and 4.3, as they read for the losses. A loss changes by at "
    "most L*norm(x). Shifted and divided by B, the losses are a class into [0, 1] as in Lemma 4.3, "
    "and Lipschitz images as in Lemma 4.2.",
    name="loss_class",
)
split = t.have("gap <= 2*composed(K*L, R_F)/n + B*excess(n, delta)", using=[one, every])
contracted = t.have("composed(K*L, R_F) <= 2*L*R_F", by=lemma_4_2(L="K*L", A="R_F"))
t.have("excess(n, delta) <= margin", by=lemma_4_3(n="n", delta="delta"))
t.have("2*composed(K*L, R_F)/n + B*excess(n, delta) <= 4*L*R_F/n + B*margin")
bound = t.conclude(
    "gap <= 4*L*R_F/n + 3*B*sqrt(log(4/delta)/(2*n))",
    using=split,
    asymptotic="O(L*R_F/n + L*R*sqrt(k*log(4/delta)/n))",
    name="generalization",
)

with t.suppose("n >= 1"):
    t.let(S="Binomial(n, 1/2)")
    t.erratum(
        "P(L*R > 2*L*R*S/n + margin) <= delta",
        given=["n >= 1", "L > 0", "R > 0", "0 < delta < 1"],
        error="The bound lacks the range of the loss",
        where="Theorem 4.1, and the last display of its proof",
        printed="… + 4L·R_S(F')/n + 3·√(log(4/δ)/(2n))",
        construction="The last term has neither L nor R. "
        "Lemma 4.3 needs values in [0, 1]. Take a single function, so that R_S(F') "
        "is 0, whose first distance is 0 or 2*R with equal chances. Let the loss be L times that "
        "distance. Its mean is L*R, and S counts the examples on which it is not 0.",
        fix="Multiply the last term by the range B of the loss.",
        fixed=bound,
        affects="statement",
        name="range_of_the_loss",
    )
with t.fix("loss", kind="real"), t.fix("fit", kind="real"), t.fix("term", kind="real"):
    t.erratum(
        "fit + term <= loss + term",
        given=["loss == 1/2", "fit == 1"],
        error="The statement is not what the proof shows, and f* is never defined",
        rank="typo",
        where="Theorem 4.1",
        printed="L_con(f*) ≤ L_con(f) + O(…)",
        construction="The proof ends with the sample mean of f in place of L_con(f). "
        "To get the statement from that, the sample mean fit must not exceed the "
        "mean loss. Take a loss that is 0 or 1 with equal chances, and one example on which it is "
        "1.",
        fix="State that L_con(f) is at most its sample mean plus the bound, for every f at once.",
        fixed=bound,
        affects="statement",
        name="undefined_f_star",
    )

LIPSCHITZ = "The distance has the Lipschitz constant sqrt(2), and not 1"
with t.fix("a", kind="real"), t.fix("b", kind="real"):
    t.erratum(
        "abs(a - b) <= sqrt(a^2 + b^2)",
        error=LIPSCHITZ,
        where="the proof of Theorem 4.1",
        printed='"the ℓ₂-norm distance function is 1-Lipschitz"',
        construction="With d = 1, move the pair (u, v) from (0, 0) to (a, b).",
        fix="The constant is sqrt(2).",
        fixed=lipschitz,
        name="distance_is_1_lipschitz",
    )
t.define("lead(j: int)", "Sum(binomial(j, i)*max(0, 2*i - j), (i, 0, j))/2^j")
t.define(distance="2*lead(1)", pair="lead(2)", distances="2*lead(3)", pairs="lead(6)")
t.erratum(
    "distance <= sqrt(2)*pair",
    given=[],
    error=LIPSCHITZ,
    where="the proof of Theorem 4.1, in the first use of Lemma 4.2",
    printed="E[sup Σⱼ σⱼ·(ρ∘f')(x, xᵢ)] ≤ √2·E[sup Σⱼ Σₜ …]",
    construction="These are the Rademacher averages of one distance and of the pair. "
    "Take n = d = 1 and two functions. One is 0, and the other is 1 at the anchor "
    "and −1 at every other point. If the second has j values of size 1, the Rademacher average "
    "is lead(j). Here it has one distance of 2, and two coordinates.",
    fix="The factor is 2, which this class attains.",
    fixed=contracted,
    name="contraction_of_one_distance",
)
t.erratum(
    "sqrt(2)*L*distances <= 2*L*pairs",
    given=["L > 0"],
    error=LIPSCHITZ,
    where="the proof of Theorem 4.1, in the second inequality of the chain",
    printed="√2·L·E[sup Σⱼ Σᵢ σⱼᵢ·‖f(xⱼ) − f(xⱼᵢ)‖] ≤ 2L·E[sup Σⱼ Σᵢ Σₜ …]",
    construction="These are the Rademacher averages of the distances and of the pairs. Take the "
    "same two functions, and k = 2. There are 3 distances and 6 coordinates.",
    fix="Two contractions cost 2*sqrt(2)*L. Contract once instead, through the loss and the "
    "distances together. That gives the 2*L which the chain ends with.",
    fixed=contracted,
    name="second_contraction",
)
