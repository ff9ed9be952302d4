"""With k negatives, the loss exceeds its sample mean by O(L*R_S/n + L*R*sqrt(k*log(1/delta)/n)).

Fix a sample among those, of probability at least 1 - delta/2, on which Lemma 4.3 holds. On it, gap
is the largest L_con(f) less its sample mean, R_F is the paper's R_S(F'), and R_G is the Rademacher
average of the losses. The paper's constant 4*L is right, though not for the reason given, and its
last term lacks the range of the loss.
"""

from pacproof import Theorem, load
from pacproof.rademacher import rademacher_average

lemma_4_2, lemma_4_3 = load("lemma_4_2"), load("lemma_4_3")

t = Theorem("Theorem 4.1", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(n="int", k="int", L="real", R="real", R_F="real", delta="real")
standing = ["n >= 1", "k >= 1", "L > 0", "R > 0", "R_F >= 0", "0 < delta < 1"]
t.given(*standing)
t.define(K="sqrt(2)", B="2*L*R*sqrt(k + 1)", margin="3*sqrt(log(4/delta)/(2*n))")
t.unspecified("gap(n, k, L, R, R_F, delta)", "R_G(n, k, L, R, R_F, delta)")
t.share(lemma_4_2, "composed")
t.share(lemma_4_3, "excess")

t.note(
    "The paper never defines f*, and its statement has L_con(f) where its proof has the sample "
    "mean: we read f for f*, and follow the proof. The loss takes k + 1 distances, not k, and "
    "each f in R_S(F') is the coordinate f_t. Theorem 5.1 and Lemmas 5.2 and 5.3 mean 4.1 to 4.3."
)

t.note("By distance_lipschitz, moving u and v by lengths a and b changes |u - v| by at most a + b.")
with t.fix("a", "a >= 0", kind="real"), t.fix("b", "b >= 0", kind="real"):
    t.have("a + b <= K*sqrt(a^2 + b^2)")
with t.fix("u", kind="real"), t.fix("v", kind="real"):
    t.erratum(
        "abs(u - v) <= sqrt(u^2 + v^2)",
        where='the proof of Theorem 4.1: "the distance function is 1-Lipschitz", with d = 1',
        fix="It is sqrt(2)-Lipschitz in the pair (u, v).",
        name="distance_is_1_lipschitz",
    )

t.note("Take n = d = 1 and two functions: one is 0, and one is 1 at x and -1 at every x_i.")
t.define(one_distance=rademacher_average([0], [2]), one_pair=rademacher_average([0, 0], [1, -1]))
t.have("one_distance == 1 and one_pair == 1/2")
t.erratum(
    "one_distance <= sqrt(2)*one_pair",
    where="the proof of Theorem 4.1: the first use of Lemma 4.2, with the factor sqrt(2)",
    fix="The factor is sqrt(2)*sqrt(2) = 2, which this class attains.",
    name="contraction_of_one_distance",
)
t.define(distances=rademacher_average([0] * 3, [2] * 3))  # k = 2
t.define(pairs=rademacher_average([0] * 6, [1, -1] * 3))
t.have("distances == 3/2 and pairs == 15/16")
t.erratum(
    "sqrt(2)*L*distances <= 2*L*pairs",
    where="the proof of Theorem 4.1: the second inequality of the chain, with k = 2",
    fix="This step costs 2*sqrt(2)*L. Contract once instead, through the loss and the distances.",
    name="second_contraction",
)
t.unspecified("R_dist(n, k, L, R, R_F, delta)")  # the average of the k + 1 distances
t.erratum(
    "R_G <= 2*L*R_F",
    given=[*standing, "0 <= R_G <= sqrt(2)*L*R_dist", "R_dist <= 2*R_F"],
    where="the proof of Theorem 4.1: R_S(G) <= 2*L*R_S(F'), from two contractions",
    fix="Two contractions give only 2*sqrt(2)*L. One contraction of the composite gives 2*L.",
    name="two_contractions",
)

t.note("Lemma 4.3 needs values in [0, 1]. One function, at distance 0 or 2*R, shows that it must.")
with t.suppose("n >= 1"):
    t.let(S="Binomial(n, 1/2)")  # how often the loss, L times the first distance, is 2*L*R
    t.erratum(
        "P(L*R > 2*L*R*S/n + margin) <= delta",
        where="Theorem 4.1, and the last display of its proof, for one function (R_S(F') = 0)",
        fix="Multiply the last term by the range of the loss, which is at most 2*L*R*sqrt(k + 1).",
        affects="statement",
        name="range_of_the_loss",
    )

t.argued(
    "gap <= 2*composed(K*L, R_F)/n + B*excess(n, delta)",
    why="The distances lie in a cube of side 2*R, so the losses lie in an interval of length B: "
    "shift and scale that to [0, 1] for Lemma 4.3. Each distance is K-Lipschitz in its own pair, "
    "so the loss is K*L-Lipschitz in the 2*(k + 1)*d coordinates that R_S(F') gives signs to.",
    name="loss_class",
)
t.have("composed(K*L, R_F) <= 2*L*R_F", by=lemma_4_2(L="K*L", A="R_F"))
t.have("excess(n, delta) <= margin", by=lemma_4_3(n="n", delta="delta"))
t.calc(
    "gap",
    "<= 2*composed(K*L, R_F)/n + B*excess(n, delta)",
    "<= 4*L*R_F/n + B*excess(n, delta)",
    "<= 4*L*R_F/n + B*margin",
)
t.conclude(
    "gap <= 4*L*R_F/n + 3*B*sqrt(log(4/delta)/(2*n))",
    asymptotic="O(L*R_F/n + L*R*sqrt(k*log(4/delta)/n))",
    name="generalization",
)
