"""If R_S(F') <= C*sqrt(n*k*d), then O(L^2*k*(C^2*d + R^2*log(4/delta))/eps^2) examples suffice.

The paper claims O(k*d) without proof. That drops eps and delta, and needs a bound on R_S(F') that
the paper does not state.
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

t.note(
    "Take one function, whose loss is 0 or 1 with equal chances. With probability 2^(-n) its "
    "sample mean is 0 and the gap is 1/2, so eps < 1/2 takes log2(1/delta) examples."
)
with t.suppose("2^(-n) <= delta"):
    t.have("n >= log2(1/delta)")
t.erratum(
    "log2(1/delta) = O(k*d)",
    given=["k >= 1", "d >= 1", "0 < eps < 1/2", "0 < delta < 1"],
    where="Corollary 4.4: n(eps, delta) = O(k*d), for one function with a fair 0/1 loss",
    fix="Keep eps and delta: n = O(L^2*k*(C^2*d + R^2*log(4/delta))/eps^2).",
    affects="statement",
    name="no_eps_or_delta",
)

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
t.conclude(
    "n >= (64*L^2*C^2*k*d + 72*L^2*R^2*(k + 1)*log(4/delta))/eps^2"
    " implies gap(n, k, L, R, R_F, delta) <= eps",
    asymptotic="O(L^2*k*(C^2*d + R^2*log(4/delta))/eps^2)",
    name="sample_size",
)
