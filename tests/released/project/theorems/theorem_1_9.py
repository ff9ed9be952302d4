"""A sample of size c*(VC + log(1/delta))/alpha^2 is an alpha-sample with probability 1 - delta."""

from pacproof import Theorem

t = Theorem("Theorem 1.9", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(n="int", v="int", alpha="real", delta="real")
t.given("n >= 1", "v >= 1", "alpha > 0", "0 < delta < 1")
t.unspecified("c", "skewed(n, v, alpha)")

t.note(
    "skewed is the probability that n independent draws are not an alpha-sample, for the worst "
    "distribution and the worst class of VC dimension at most v. The constant c may be enlarged."
)
statement = "c >= 1 and (n >= c/alpha^2*(v + log(1/delta)) implies skewed <= delta)"
t.cite(
    statement,
    source="Zhao 2025, Theorem 1.9, which is stated there without proof",
    name="uniform_convergence",
)

t.note(
    "No constant K serves at VC dimension 0. Take one set of probability 1/2, alpha = 1/4 and "
    "delta = exp(-1/(16*K)). Then one draw is said to be enough, and it is never a 1/4-sample."
)
with t.fix("K", "K > 0", kind="real"):
    t.let(X="Bernoulli(1/2)")
    t.define(doubt="exp(-1/(16*K))")
    t.have("K/(1/4)^2*(0 + log(1/doubt)) == 1")
    t.calc("P(abs(1/2 - X) <= 1/4)", "== 0", "< 1 - doubt")
    t.erratum(
        "P(abs(1/2 - X) <= 1/4) >= 1 - doubt",
        where='Theorem 1.9: "for any class", at a class with one member',
        fix="Assume VC dimension at least 1, as every use of the theorem does.",
        affects="statement",
        name="one_member",
    )

t.conclude(statement, asymptotic="O((v + log(1/delta))/alpha^2)", name="alpha_sample")
