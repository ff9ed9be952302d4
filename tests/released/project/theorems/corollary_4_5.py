"""For triplets, if R_S(F') <= C*sqrt(n*d), then O(L^2*(C^2*d + R^2*log(4/delta))/eps^2) suffice.

This is the paper's binary case, whose loss is a function of h = |u - v| - |u - w|. The sample, gap
and R_F are as in Theorem 4.1. The paper's constant 4*L is right, though not for the reason
given, and its O(d) drops eps and delta and needs a bound on R_S(F').
"""

from pacproof import Theorem, load, step
from pacproof.rademacher import rademacher_average

lemma_4_2, lemma_4_3 = load("lemma_4_2"), load("lemma_4_3")

t = Theorem("Corollary 4.5", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(n="int", d="int", L="real", R="real", R_F="real", C="real", eps="real", delta="real")
t.given("n >= 1", "d >= 1", "L > 0", "R > 0", "0 < eps < 1", "0 < delta < 1")
t.given("C > 0", "0 <= R_F <= C*sqrt(n*d)")
t.define(K="sqrt(6)", B="4*L*R", margin="3*sqrt(log(4/delta)/(2*n))")
t.define("h(u, v, w)", "abs(u - v) - abs(u - w)")  # with d = 1
t.unspecified("gap(n, L, R, R_F, delta)")
t.share(lemma_4_2, "composed")
t.share(lemma_4_3, "excess")

t.note("The first two lines of the paper's chain have stray terms and lost bars. Lemma 5.2 is 4.2.")
t.note("Moves of lengths a, b and c change h by at most 2*a + b + c: see contrast_lipschitz.")
with (
    t.fix("a", "a >= 0", kind="real"),
    t.fix("b", "b >= 0", kind="real"),
    t.fix("c", "c >= 0", kind="real"),
):
    t.have("2*a + b + c <= K*sqrt(a^2 + b^2 + c^2)")
    t.erratum(
        "2*a + b + c <= 2*sqrt(a^2 + b^2 + c^2)",
        where="the proof of the binary case: the line after the triangle inequalities",
        fix="Cauchy-Schwarz gives sqrt(6) in place of 2.",
        name="last_triangle_step",
    )

t.note("The points (0, -3, 3) and (2, -4, 2) attain K. They also make a class of two functions.")
t.define(change="abs(h(2, -4, 2) - h(0, -3, 3))", move="sqrt(2^2 + 1^2 + 1^2)")
t.have("change == K*move")
t.erratum(
    "change <= 2*move",
    where='the proof of the binary case: "h is 2-Lipschitz"',
    fix="It is sqrt(6)-Lipschitz.",
    name="h_is_2_lipschitz",
)
t.define(contrasts=rademacher_average(["h(0, -3, 3)"], ["h(2, -4, 2)"]))
t.define(triples=rademacher_average([0, -3, 3], [2, -4, 2]))
t.have("contrasts == 3 and triples == 1")
t.erratum(
    "sqrt(2)*L*contrasts <= 4*L*triples",
    where="the proof of the binary case: the second inequality of the last display",
    fix="This step costs 2*sqrt(6)*L. One contraction of the composite gives 2*sqrt(3)*L in all.",
    name="second_contraction",
)

t.argued(
    "gap <= 2*composed(K*L, R_F)/n + B*excess(n, delta)",
    why="As |h| <= |v - w| <= 2*R, the losses lie in an interval of length B: shift and scale that "
    "to [0, 1] for Lemma 4.3. The loss is K*L-Lipschitz in the 3*d coordinates of a triplet.",
    name="loss_class",
)
t.calc(
    "composed(K*L, R_F)",
    step("<= 2*sqrt(3)*L*R_F", by=lemma_4_2(L="K*L", A="R_F")),
    "<= 4*L*R_F",
)
t.have("excess(n, delta) <= margin", by=lemma_4_3(n="n", delta="delta"))
bound = t.calc(
    "gap",
    "<= 2*composed(K*L, R_F)/n + B*excess(n, delta)",
    "<= 8*L*R_F/n + B*excess(n, delta)",
    "<= 8*L*R_F/n + B*margin",
)

t.note("As in Corollary 4.4, one function with a fair 0/1 loss takes log2(1/delta) examples.")
t.erratum(
    "log2(1/delta) = O(d)",
    given=["d >= 1", "0 < eps < 1/2", "0 < delta < 1"],
    where="Corollary 4.5: n(eps, delta) = O(d), for one function with a fair 0/1 loss",
    fix="Keep eps and delta: n = O(L^2*(C^2*d + R^2*log(4/delta))/eps^2), if R_S <= C*sqrt(n*d).",
    affects="statement",
    name="no_eps_or_delta",
)

t.have("log(4/delta) > 0")
with t.suppose("n >= (256*L^2*C^2*d + 288*L^2*R^2*log(4/delta))/eps^2"):
    t.have("n*eps^2 >= 256*L^2*C^2*d")
    t.have("(16*L*C*sqrt(n*d))^2 <= (n*eps)^2")
    first = t.calc("8*L*R_F/n", "<= 8*L*C*sqrt(n*d)/n", "<= eps/2")
    t.have("n*eps^2 >= 18*B^2*log(4/delta)")
    second = t.have("B*margin <= eps/2")
    t.calc(
        "gap",
        step("<= 8*L*R_F/n + B*margin", using=bound),
        step("<= eps/2 + B*margin", using=first),
        step("<= eps", using=second),
    )
t.conclude(
    "n >= (256*L^2*C^2*d + 288*L^2*R^2*log(4/delta))/eps^2 implies gap <= eps",
    asymptotic="O(L^2*(C^2*d + R^2*log(4/delta))/eps^2)",
    name="sample_size",
)
