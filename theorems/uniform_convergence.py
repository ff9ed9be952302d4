"""With probability 1 - delta, all errors are within (4 + 2*sqrt(log(tau)))/(delta*sqrt(2*m)).

Here tau is the growth function at 2m, and Z is the largest gap between a concept's true and
empirical error on m examples.

It assumes the symmetrization that the lecture only quotes, and what random signs are.
"""

from pacproof import Theorem, load, step
from pacproof.lemmas import markov

tail_to_mean, tail_integral = load("tail_to_mean"), load("tail_integral")

t = Theorem("Lemma 1", source="Yaffee 2024, Comp 585 scribe notes on uniform convergence")
t.let(m="int", tau="int", delta="real", eps="real", Z="random")
t.unspecified("gap(m, tau)", about="the largest mean of Z, over all classes and distributions")
t.share(tail_to_mean, "deviation")
t.given("m >= 1", "tau >= 1", "0 < delta < 1", "eps > 0", "0 <= Z <= 1", "Mean(Z) <= gap")
t.define(a="sqrt(2/m)", b="max(tau, E)", eps0="(4 + 2*sqrt(log(tau)))/(delta*sqrt(2*m))")
t.let(N="int")
t.let("K(k)", "Binomial(k, 1/2)")
t.let(width="real")
t.unspecified("failure(m, tau, delta)")

t.note(
    "On the worst double sample, labeling h has the differences A(h, i) between its two losses. "
    "A uniform seed U decides the signs s(i)."
)
t.unspecified("difference(m, tau, h, i)", about="the difference of two losses of labeling h")
t.unspecified("sign(m, i, u)", about="a fair sign, independent of the others for a uniform u")
t.define("A(h: int, i: int)", "difference(m, tau, h, i)")
with t.suppose("m >= 1"):
    t.let(U="Uniform(0, 1)")
    t.define("s(i: int)", "sign(m, i, U)")
    t.define(X="Max(abs(Sum(s(i)*A(h, i), (i, 1, m)))/m, (h, 1, tau))")
    signs = t.argued(
        "independent(s(i), (i, 1, m))"
        " and forall(integrable(s(i)) and abs(s(i)) == 1 and Mean(s(i)) == 0, (i, 1, m))",
        why='The meaning of "random signs": they are independent and fair.',
        name="signs",
    )
    symmetrized = t.cite(
        "forall(forall(abs(A(h, i)) <= 1, (i, 1, m)), (h, 1, tau))"
        " and (integrable(X) implies gap <= Mean(X))",
        source="A quoted result: symmetrization, which the lecture recalls from an earlier one",
        name="symmetrization",
    )

    t.note("Hoeffding's bound and the union bound, in which the lecture quantifies z twice.")
    with t.fix("alpha", "alpha > 0", kind="real"):
        t.have(
            "P(X > alpha) <= 2*tau*exp(-m*alpha^2/2)",
            by=load("largest_average")(m="m", tau="tau", alpha="alpha", A="A", s="i -> s(i)"),
            using=[signs, symmetrized],
        )
        t.have("2*tau*exp(-m*alpha^2/2) <= 2*b*exp(-alpha^2/a^2)")
        tail = t.have("P(X > alpha) <= 2*b*exp(-alpha^2/a^2)")

    t.note("Lemma 2 turns that tail into a mean.")
    t.have("X >= 0")
    t.have(
        "integrable(X) and Mean(X) <= a*(1 + sqrt(log(b)))",
        by=tail_integral("X", "a", "b"),
        using=tail,
    )
    t.have("gap <= Mean(X)", using=symmetrized)
    lemma = t.have("gap <= a*(1 + sqrt(log(b)))")
bound = t.have("gap <= a*(1 + sqrt(log(b)))", using=lemma)
t.have("log(tau) >= 0 and 1 <= log(b) <= 1 + log(tau)")
root = t.have("sqrt(log(b)) <= 1 + sqrt(log(tau))")
mean = t.calc(
    "Mean(Z)",
    step("<= a*(1 + sqrt(log(b)))", using=bound),
    step("<= a*(2 + sqrt(log(tau)))", using=root),
    "== delta*eps0",
)

t.note("That bounds a mean. Markov's inequality, which the lecture omits, gives the probability.")
with t.suppose("Mean(Z) <= delta*eps"):
    t.calc("P(Z >= eps)", step("<= Mean(Z)/eps", by=markov("Z", "eps")), "<= delta")
    likely = t.calc("P(Z < eps)", "== 1 - P(Z >= eps)", ">= 1 - delta")
small = t.have("eps >= eps0 implies Mean(Z) <= delta*eps", using=mean)
uniform = t.conclude(
    "eps >= eps0 implies P(Z < eps) >= 1 - delta", using=[small, likely], name="uniform"
)

RANGE = "The constant is too small, as the terms range over [-1, 1]"
t.erratum(
    "(4 + sqrt(2*m*log(2)))/(delta*sqrt(2*m)) > 1 - m/N",
    given=["m == 5000", "N == 10^6", "delta == 9/10"],
    error=RANGE,
    where="Lemma 1",
    printed="ε = (4 + √log τ(2m))/(δ·√(2m))",
    construction="Take all subsets of N equally likely points, labelled 0, so that tau is 2^(2*m). "
    "The complement of the sample has no empirical error, and a true error of at least 1 - m/N. "
    "The printed eps must exceed that. Logarithms are natural, as in the proof of Lemma 2.",
    fix="Write 4 + 2*sqrt(log(tau)) in the numerator. Z is the largest gap between the two errors.",
    fixed=uniform,
    affects="statement",
    name="printed_eps",
)
t.erratum(
    "P(abs(2*K(m) - m) > m*width) <= 2*exp(-2*m*width^2)",
    given=["m >= 1", "width > 0"],
    error=RANGE,
    where="the proof of Lemma 1, in Hoeffding's bound and the union bound",
    printed="Pr[|Σ A(σᵢ)| > mα] ≤ 2·exp(−2mα²)",
    construction="Let each term be 1 or -1, and let K(m) of them be positive. We write width for "
    "α.",
    fix="The exponent is -m*alpha^2/2, and so a is sqrt(2/m).",
    fixed=tail,
    name="range_of_the_terms",
)
t.erratum(
    "P(abs(2*K(m) - m) > m*width) <= (2 + sqrt(log(tau)))/sqrt(2*m)",
    given=["m >= 1", "width > 0", "tau >= 3"],
    error="Lemma 2 bounds a mean, and not the probability",
    rank="gap",
    where="the end of the proof of Lemma 1",
    printed='"to bound the probability above by: (2 + √log τ(2m))/√(2m)"',
    construction="That probability is at least the one for a single labeling, whose terms we take "
    "to be 1 or -1. Of them K(m) are positive, and we write width for α.",
    fix="Bound the mean of the largest gap Z. Markov's inequality then costs the factor 1/delta.",
    fixed=uniform,
    name="mean_for_probability",
)
t.erratum(
    "tau > E",
    given=["tau >= 1"],
    error="The growth function need not exceed e",
    rank="edge case",
    where="the end of the proof of Lemma 1",
    printed="b = τ(2m)",
    construction="Lemma 2 is used with this b, and has the following hypothesis on it. That fails "
    "for a class of one or two concepts.",
    fix="Take b = max(tau, e).",
    fixed=bound,
    name="small_growth",
)
