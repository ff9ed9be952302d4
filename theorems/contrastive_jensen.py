"""The unsupervised contrastive loss bounds the supervised loss of the mean classifier.

There are K latent classes, and class c has the probability rho(c). Two classes a and b are drawn
independently; then a point and a similar one from a, and a negative one from b. The
representations of these three are X(a), Y(a) and Z(b). Of the law of a class, only its mean mu(c)
needs to be common to the three. The two classes are the same with probability tau.

The supervised task is to tell two different classes apart, which are equally likely. The mean
classifier scores class c by the inner product with mu(c).
"""

from pacproof import Theorem, load

has_mean = load("convex_integrable")
jensen = load("jensen_independent")
collisions = load("class_collisions")

t = Theorem(
    "The contrastive loss bounds the supervised loss",
    source="Arora, Khandeparkar, Khodak, Plevrakis and Saunshi, A theoretical analysis of "
    "contrastive unsupervised representation learning (2019), Lemma 4.3",
)
t.let(K="int", R="real")
t.let("rho(c: int)", "real")
t.let("ell(x)", "real")
t.let("mu(c: int)", "vector")
for representation in ("X(c: int)", "Y(c: int)", "Z(c: int)"):
    t.let(representation, "random vector")
t.define(tau="Sum(rho(c)^2, (c, 1, K))")
t.given("convex(ell)", "ell(0) == 1")
t.given("forall(rho(c) >= 0, (c, 1, K))", "Sum(rho(c), (c, 1, K)) == 1", "tau < 1")
t.given("forall(norm(X(c)) <= R and norm(Y(c)) <= R and norm(Z(c)) <= R, (c, 1, K))")
t.given("forall(Mean(X(c)) == mu(c) and Mean(Y(c)) == mu(c) and Mean(Z(c)) == mu(c), (c, 1, K))")
t.given("forall(forall(independent(X(a), Y(a), Z(b)), (b, 1, K)), (a, 1, K))")
t.define("contrast(a: int, b: int)", "ell(dot(X(a), Y(a) - Z(b)))")
t.define("margin(a: int, b: int)", "ell(dot(X(a), mu(a) - mu(b)))")
t.define("task(a: int, b: int)", "(Mean(margin(a, b)) + Mean(margin(b, a)))/2")
t.define(
    L_un="Sum(Sum(rho(a)*rho(b)*Mean(contrast(a, b)), (b, 1, K)), (a, 1, K))",
    L_sup="Sum(Sum(Ind(a != b)*rho(a)*rho(b)*task(a, b), (b, 1, K)), (a, 1, K))/(1 - tau)",
)

t.note("By Jensen's inequality, the means of the classes do better than points drawn from them.")
with t.fix("a", "1 <= a <= K"), t.fix("b", "1 <= b <= K"):
    t.define(W="Y(a) - Z(b)", m="mu(a) - mu(b)")
    t.have("norm(W) <= 2*R")
    one = t.have("integrable(contrast(a, b))", by=has_mean(f="ell", X="dot(X(a), W)", c="2*R^2"))
    other = t.have(
        "integrable(margin(a, b))", by=has_mean(f="ell", X="dot(X(a), m)", c="R*norm(m)")
    )
    t.have("Mean(W) == m")
    each = t.have(
        "Mean(margin(a, b)) <= Mean(contrast(a, b))",
        by=jensen(f="ell", X="X(a)", W="W", m="m", R="R", B="2*R"),
        using=[one, other],
    )

t.note("A class has no margin against itself, and so the loss 1.")
with t.fix("a", "1 <= a <= K"):
    same = t.have("Mean(margin(a, a)) == 1", using=other)
t.conclude(
    "L_sup <= (L_un - tau)/(1 - tau)",
    by=collisions(low="(a, b) -> Mean(margin(a, b))", high="(a, b) -> Mean(contrast(a, b))"),
    using=[one, other, each, same],
)
