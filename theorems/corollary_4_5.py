"""For triplets, if R_S(F') <= C*sqrt(n*d), then O(L^2*(C^2*d + R^2*log(4/delta))/eps^2) suffice.

This is the paper's binary case, whose loss is a function of h = |u - v| - |u - w|. The sample, gap
and R_F are as in Theorem 4.1. The paper's constant 4*L is right, though not for the reason
given, and its O(d) drops eps and delta and needs a bound on R_S(F').

It assumes Lemmas 4.2 and 4.3, which the paper only quotes, as they read for these losses.
"""

from pacproof import Theorem, load, step

lemma_4_2, lemma_4_3 = load("lemma_4_2"), load("lemma_4_3")
vector_contrast = load("vector_contrast")

t = Theorem("Corollary 4.5", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(n="int", d="int", L="real", R="real", R_F="real", C="real", eps="real", delta="real")
t.given("n >= 1", "d >= 1", "L > 0", "R > 0", "0 < eps < 1", "0 < delta < 1")
t.given("C > 0", "0 <= R_F <= C*sqrt(n*d)")
t.define(K="sqrt(6)", B="4*L*R", margin="3*sqrt(log(4/delta)/(2*n))")
t.define("contrast(u: vector, v: vector, w: vector)", "norm(u - v) - norm(u - w)")
t.unspecified(
    "gap(n, L, R, R_F, delta)",
    about="the most by which a loss L_con(f) exceeds its sample mean, on a sample for which "
    "Lemma 4.3 holds",
)
t.share(lemma_4_2, "composed")
t.share(lemma_4_3, "excess")

t.note("The first two lines of the paper's chain have stray terms and lost bars. Lemma 5.2 is 4.2.")
t.note("The contrast is K-Lipschitz in its triplet (u, v, w), and at most 2*R in size.")
t.define(
    "steady(u: vector, v: vector, w: vector, x: vector, y: vector, z: vector)",
    "abs(contrast(u, v, w) - contrast(x, y, z))"
    " <= K*sqrt(norm(u - x)^2 + norm(v - y)^2 + norm(w - z)^2)",
)
t.define(
    "small(u: vector, v: vector, w: vector)",
    "norm(v) <= R and norm(w) <= R implies abs(contrast(u, v, w)) <= 2*R",
)
with t.fix("u", kind="vector"), t.fix("v", kind="vector"), t.fix("w", kind="vector"):
    t.calc("abs(contrast(u, v, w))", "<= norm(v - w)", "<= norm(v) + norm(w)")
    at_most = t.have("small(u, v, w)")
    with t.fix("x", kind="vector"), t.fix("y", kind="vector"), t.fix("z", kind="vector"):
        lipschitz = t.have(
            "steady(u, v, w, x, y, z)", by=vector_contrast("u", "v", "w", "x", "y", "z")
        )
t.define(
    "everywhere(u: vector, v: vector, w: vector)",
    "small(u, v, w)"
    " and forall(forall(forall(steady(u, v, w, x, y, z), z: vector), y: vector), x: vector)",
)
t.define(tame="forall(forall(forall(everywhere(u, v, w), w: vector), v: vector), u: vector)")
tame = t.have("tame", using=[at_most, lipschitz])

t.note(
    "So the loss is K*L-Lipschitz in the coordinates, and its values are within B of each other."
)
t.argued(
    "tame implies gap <= 2*composed(K*L, R_F)/n + B*excess(n, delta)",
    why="A quoted result: Lemmas 4.2 and 4.3, as they read for the losses. A loss changes at most "
    "L times as much as the contrast. Shifted and divided by B, the losses are a class into [0, 1] "
    "as in Lemma 4.3, and Lipschitz images as in Lemma 4.2.",
    name="loss_class",
)
split = t.have("gap <= 2*composed(K*L, R_F)/n + B*excess(n, delta)", using=tame)
contracted = t.calc(
    "composed(K*L, R_F)",
    step("<= 2*sqrt(3)*L*R_F", by=lemma_4_2(L="K*L", A="R_F")),
    "<= 4*L*R_F",
)
t.have("excess(n, delta) <= margin", by=lemma_4_3(n="n", delta="delta"))
t.have("2*composed(K*L, R_F)/n + B*excess(n, delta) <= 8*L*R_F/n + B*margin")
bound = t.have("gap <= 8*L*R_F/n + B*margin", using=split)

t.note("Each term is at most eps/2.")
t.have("log(4/delta) > 0")
with t.suppose("n >= (256*L^2*C^2*d + 288*L^2*R^2*log(4/delta))/eps^2"):
    enough = t.have("n*eps^2 >= 256*L^2*C^2*d")
    t.calc("(16*L*C*sqrt(n*d))^2", "== 256*L^2*C^2*d*n", step("<= (n*eps)^2", using=enough))
    first = t.calc("8*L*R_F/n", "<= 8*L*C*sqrt(n*d)/n", "<= eps/2")
    t.have("n*eps^2 >= 18*B^2*log(4/delta)")
    second = t.have("B*margin <= eps/2")
    t.calc(
        "gap",
        step("<= 8*L*R_F/n + B*margin", using=bound),
        step("<= eps/2 + B*margin", using=first),
        step("<= eps", using=second),
    )
size = t.conclude(
    "n >= (256*L^2*C^2*d + 288*L^2*R^2*log(4/delta))/eps^2 implies gap <= eps",
    asymptotic="O(L^2*(C^2*d + R^2*log(4/delta))/eps^2)",
    name="sample_size",
)

LIPSCHITZ = "The contrast has the Lipschitz constant sqrt(6), and not 2"
with t.fix("a", kind="real"), t.fix("b", kind="real"), t.fix("c", kind="real"):
    root_six = t.calc(
        "2*a + b + c", "<= sqrt(6*(a^2 + b^2 + c^2))", "== sqrt(6)*sqrt(a^2 + b^2 + c^2)"
    )
    t.erratum(
        "2*a + b + c <= 2*sqrt(a^2 + b^2 + c^2)",
        given=["a >= 0", "b >= 0", "c >= 0"],
        error=LIPSCHITZ,
        where="the proof of the binary case, in the last line of the chain",
        printed="2‖u₁ − u₂‖ + ‖v₁ − v₂‖ + ‖w₁ − w₂‖ ≤ 2‖(u₁, v₁, w₁) − (u₂, v₂, w₂)‖",
        construction="We write a, b and c for the three lengths on the left.",
        fix="Cauchy-Schwarz gives sqrt(6) in place of 2.",
        fixed=root_six,
        name="last_triangle_step",
    )
t.define("h(u, v, w)", "abs(u - v) - abs(u - w)")
t.erratum(
    "abs(h(2, -4, 2) - h(0, -3, 3)) <= 2*sqrt(2^2 + 1^2 + 1^2)",
    given=[],
    error=LIPSCHITZ,
    where="the proof of the binary case",
    printed='h "is 2-Lipschitz"',
    construction="With d = 1, move the triplet from (0, -3, 3) to (2, -4, 2).",
    fix="The constant is sqrt(6), and these two points attain it.",
    fixed=lipschitz,
    name="h_is_2_lipschitz",
)
t.define(
    contrasts="(h(2, -4, 2) - h(0, -3, 3))/2",
    triples="(abs(2 - 1 - 1) + abs(2 - 1 + 1) + abs(2 + 1 - 1) + abs(2 + 1 + 1))/8",
)
t.erratum(
    "sqrt(2)*L*contrasts <= 4*L*triples",
    given=["L > 0"],
    error=LIPSCHITZ,
    where="the proof of the binary case, in the second inequality of the last display",
    printed="√2·L·E[sup Σⱼ σⱼ·h(f(xⱼ), f(xⱼ₁), f(xⱼ₂))] ≤ 4L·E[sup Σⱼ Σₜ …]",
    construction="These are the Rademacher averages of the contrasts and of the triplets. "
    "Take n = d = 1, and the two functions that give those two triplets. Their "
    "Rademacher average is half the mean size of a signed sum of their differences, which are 2, "
    "−1 and −1.",
    fix="Contract once instead, through the loss and the contrast together. That costs "
    "2*sqrt(3)*L, which is below the 4*L that the display ends with.",
    fixed=contracted,
    name="second_contraction",
)

t.erratum(
    "log2(1/delta) = O(d)",
    given=["d >= 1", "0 < delta < 1"],
    error="The sample size depends on eps and delta",
    where="Corollary 4.5",
    printed="n(ε, δ) = O(d)",
    construction="Take one function whose loss is 0 or 1 with equal chances. With probability "
    "2^(-n) its sample mean is 0. So an error below 1/2 takes log2(1/delta) examples.",
    fix="Keep eps and delta, and assume that R_F, which is R_S(F'), is at most C*sqrt(n*d).",
    fixed=size,
    affects="statement",
    name="no_eps_or_delta",
)
with t.fix("N", "N >= 12*n"):
    t.define(share="floor((N - 3*n)/2)/N")
    t.have("share >= 1/3")
    t.have("2*(2*share)*(2*share^2) > 1/4", name="overfitted")
    t.erratum(
        "N/12 = O(d)",
        given=["d == 1", "N >= 12"],
        error="Without a bound on the class, no sample size serves even for fixed eps and delta",
        where="Corollary 4.5",
        printed="n(ε, δ) = O(d)",
        construction="No condition is put on the class. "
        "Draw each point uniformly from N, and take all functions into [-1, 1]. The "
        "loss is the size of the contrast. If N >= 12*n, one function is 0 on the sample, 1 on a "
        "third of the points and -1 on another third. Its sample mean is 0 and its mean is above "
        "1/4. So eps = 1/4 takes more than N/12 examples, whatever delta is.",
        fix="Assume that R_F, which is R_S(F'), is at most C*sqrt(n*d).",
        fixed=size,
        affects="statement",
        name="unrestricted_class",
    )
