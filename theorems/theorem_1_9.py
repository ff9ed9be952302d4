"""A sample of size c*(VC + log(1/delta))/alpha^2 is an alpha-sample with probability 1 - delta.

It is assumed, as the paper only quotes it.
"""

from pacproof import Theorem

t = Theorem("Theorem 1.9", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(n="int", v="int", alpha="real", delta="real")
t.given("n >= 1", "v >= 1", "alpha > 0", "0 < delta < 1")
t.unspecified("c", about="a universal constant")
t.unspecified(
    "skewed(n, v, alpha)",
    about="the probability that n independent draws are no alpha-sample, for the worst "
    "distribution and the worst class of VC dimension at most v",
)

t.note("The constant c may be enlarged.")
statement = "c >= 1 and (n >= c/alpha^2*(v + log(1/delta)) implies skewed <= delta)"
t.cite(
    statement,
    source="A quoted result: uniform convergence at the best rate, which Zhao 2025 states without "
    "proof as Theorem 1.9",
    name="uniform_convergence",
)

holds = t.conclude(statement, asymptotic="O((v + log(1/delta))/alpha^2)", name="alpha_sample")

with t.fix("K", "K > 0", kind="real"):
    t.let(X="Bernoulli(1/2)")
    t.define(doubt="exp(-1/(16*K))")
    t.have("K/(1/4)^2*(0 + log(1/doubt)) == 1")
    t.calc("P(abs(1/2 - X) <= 1/4)", "== 0", "< 1 - doubt")
    t.erratum(
        "P(abs(1/2 - X) <= 1/4) >= 1 - doubt",
        given=["K > 0"],
        error="No constant serves for a class with one member",
        rank="edge case",
        where="Theorem 1.9",
        printed='"for any class … if n ≥ c/α² · (VCdim(H) + log(1/δ)) examples are drawn … they '
        'constitute an α-sample for H with probability at least 1 − δ"',
        construction="Take one set of probability 1/2, alpha = 1/4, and for delta the value doubt. "
        "With the constant K, one draw is then said to be enough. X says whether it is in the set.",
        fix="Assume VC dimension at least 1, as every use of the theorem does.",
        fixed=holds,
        affects="statement",
        name="one_member",
    )
