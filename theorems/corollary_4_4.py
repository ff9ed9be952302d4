"""If R_S(F') <= C*sqrt(n*k*d), then O(L^2*k*(C^2*d + R^2*log(4/delta))/eps^2) examples suffice.

The paper claims O(k*d) without proof. That drops eps and delta, and needs a bound on R_S(F') that
the paper does not state. It assumes what Theorem 4.1 does: Lemmas 4.2 and 4.3, which the paper only
quotes, and what "Lipschitz" means.
"""

from pacproof import Theorem, load, step

theorem_4_1 = load("theorem_4_1")

t = Theorem("Corollary 4.4", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(n="int", k="int", d="int", L="real", R="real", R_F="real", C="real")
t.let(eps="real", delta="real")
t.given("n >= 1", "k >= 1", "d >= 1", "L > 0", "R > 0", "0 < eps < 1", "0 < delta < 1")
t.given("C > 0", "0 <= R_F <= C*sqrt(n*k*d)")
t.define(B="2*L*R*sqrt(k + 1)", margin="3*sqrt(log(4/delta)/(2*n))")
t.share(theorem_4_1, "gap")

t.note("Each term of Theorem 4.1 is at most eps/2.")
bound = t.have(
    "gap(n, k, L, R, R_F, delta) <= 4*L*R_F/n + B*margin",
    by=theorem_4_1(n="n", k="k", L="L", R="R", R_F="R_F", delta="delta"),
)
t.have("log(4/delta) > 0")
with t.suppose("n >= (64*L^2*C^2*k*d + 72*L^2*R^2*(k + 1)*log(4/delta))/eps^2"):
    t.have("n*eps^2 >= 64*L^2*C^2*k*d")
    t.calc("(8*L*C*sqrt(n*k*d))^2", "== n*64*L^2*C^2*k*d", "<= (n*eps)^2")
    first = t.calc("4*L*R_F/n", "<= 4*L*C*sqrt(n*k*d)/n", "<= eps/2")
    t.have("n*eps^2 >= 18*B^2*log(4/delta)")
    second = t.have("B*margin <= eps/2")
    t.calc(
        "gap(n, k, L, R, R_F, delta)",
        step("<= 4*L*R_F/n + B*margin", using=bound),
        step("<= eps/2 + B*margin", using=first),
        step("<= eps", using=second),
    )
size = t.conclude(
    "n >= (64*L^2*C^2*k*d + 72*L^2*R^2*(k + 1)*log(4/delta))/eps^2"
    " implies gap(n, k, L, R, R_F, delta) <= eps",
    asymptotic="O(L^2*k*(C^2*d + R^2*log(4/delta))/eps^2)",
    name="sample_size",
)

t.erratum(
    "log2(1/delta) = O(k*d)",
    given=["k >= 1", "d >= 1", "0 < delta < 1"],
    error="The sample size depends on eps and delta",
    where="Corollary 4.4",
    printed="n(ε, δ) = O(kd)",
    construction="Take one function whose loss is 0 or 1 with equal chances. With probability "
    "2^(-n) its sample mean is 0. So an error below 1/2 takes log2(1/delta) examples.",
    fix="Keep eps and delta, and assume that R_F, which is R_S(F'), is at most C*sqrt(n*k*d).",
    fixed=size,
    affects="statement",
    name="no_eps_or_delta",
)
with t.fix("N", "N >= 12*n"):
    t.define(share="floor((N - 3*n)/2)/N")
    t.have("share >= 1/3")
    t.have("2*(2*share^2) > 1/4", name="overfitted")
    t.erratum(
        "N/12 = O(k*d)",
        given=["k == 1", "d == 1", "N >= 12"],
        error="Without a bound on the class, no sample size serves even for fixed eps and delta",
        where="Corollary 4.4",
        printed="n(ε, δ) = O(kd)",
        construction="No condition is put on the class. "
        "Draw each point uniformly from N, and take all functions into [-1, 1]. The "
        "loss is the first distance. If N >= 12*n, one function is 0 on the sample, 1 on a third "
        "of the points and -1 on another third. Its sample mean is 0 and its mean is above 1/4. "
        "So eps = 1/4 takes more than N/12 examples, whatever delta is.",
        fix="Assume that R_F, which is R_S(F'), is at most C*sqrt(n*k*d).",
        fixed=size,
        affects="statement",
        name="unrestricted_class",
    )
