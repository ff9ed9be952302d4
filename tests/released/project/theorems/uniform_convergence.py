"""With probability 1 - delta, all errors are within (4 + 2*sqrt(log(tau)))/(delta*sqrt(2*m)).

Here tau is the growth function at 2m, and Z is the largest gap between a concept's true and
empirical error on m examples. Over all classes and distributions, its mean is at most gap(m, tau).
"""

from pacproof import Theorem, load, step
from pacproof.lemmas import hoeffding_lower, hoeffding_upper, markov

tail_to_mean = load("tail_to_mean")

t = Theorem("Lemma 1", source="Yaffee 2024, Comp 585 scribe notes on uniform convergence")
t.let(m="int", tau="int", delta="real", eps="real", Z="random")
t.unspecified("gap(m, tau)")
t.share(tail_to_mean, "deviation")
t.given("m >= 1", "tau >= 1", "0 < delta < 1", "eps > 0", "0 <= Z <= 1", "Mean(Z) <= gap")
t.define(a="sqrt(2/m)", b="max(tau, E)", eps0="(4 + 2*sqrt(log(tau)))/(delta*sqrt(2*m))")

t.note(
    "Take all subsets of N equally likely points, labelled 0, so that tau is 2^(2m). The "
    "complement of the sample has no empirical error, and a true error of at least 1 - m/N. "
    "The printed eps must exceed that. Logarithms are natural, as in the proof of Lemma 2."
)
t.let(N="int")
t.erratum(
    "(4 + sqrt(2*m*log(2)))/(delta*sqrt(2*m)) > 1 - m/N",
    given=["m == 5000", "N == 10^6", "delta == 9/10"],
    where="Lemma 1: the value of eps, for the class of all subsets of N points",
    fix="Write 4 + 2*sqrt(log(tau(2m))) in the numerator.",
    affects="statement",
    name="printed_eps",
)

t.note("For one labeling, k <= m of the terms A are fair signs, and K of these are positive.")
t.let("K(k)", "Binomial(k, 1/2)")
with t.fix("alpha", "alpha > 0", kind="real"):
    with t.fix("k", "1 <= k <= m"):
        t.define(s="m*alpha/(2*k)")
        t.calc(
            "P(abs(2*K(k) - k) > m*alpha)",
            "<= P(K(k) >= (1/2 + s)*k) + P(K(k) <= (1/2 - s)*k)",
            step("<= exp(-2*k*s^2) + P(K(k) <= (1/2 - s)*k)", by=hoeffding_upper("K(k)", t="s")),
            step("<= 2*exp(-2*k*s^2)", by=hoeffding_lower("K(k)", t="s")),
            "<= 2*exp(-m*alpha^2/2)",
        )
    t.have("2*tau*exp(-m*alpha^2/2) <= 2*b*exp(-alpha^2/a^2)")

t.let(width="real")
t.erratum(
    "P(abs(2*K(m) - m) > m*width) <= 2*exp(-2*m*width^2)",
    given=["m >= 1", "width > 0"],
    where="the proof of Lemma 1: Hoeffding's bound on the sum of the A, and the union bound",
    fix="The terms range over [-1, 1], so the exponent is -m*alpha^2/2 and a is sqrt(2/m).",
    name="range_of_the_terms",
)

t.note("The union bound is over all z, which the lecture quantifies twice. Now apply Lemma 2.")
symmetrized = t.argued(
    "gap <= deviation(a, b)",
    why="By the symmetrization that the lecture recalls, the mean of Z is at most that of the "
    "largest of tau averages with random signs. By the union bound and the steps above, that "
    "has the tail 2*b*exp(-alpha^2/a^2).",
    name="symmetrization",
)
t.erratum(
    "deviation(a, tau) <= a*(2 + sqrt(log(tau)))",
    given=["m >= 1", "tau >= 1"],
    by=tail_to_mean("a", "tau"),
    where="the proof of Lemma 1: Lemma 2 with b = tau(2m), which need not exceed e",
    fix="Take b = max(tau(2m), e).",
    name="small_growth",
)
lemma = t.have("deviation(a, b) <= a*(1 + sqrt(log(b)))", by=tail_to_mean("a", "b"))
t.have("log(tau) >= 0 and 1 <= log(b) <= 1 + log(tau)")
root = t.have("sqrt(log(b)) <= 1 + sqrt(log(tau))")
mean = t.calc(
    "Mean(Z)",
    step("<= a*(1 + sqrt(log(b)))", using=[symmetrized, lemma]),
    step("<= a*(2 + sqrt(log(tau)))", using=root),
    "== delta*eps0",
)

t.note("That bounds a mean. Markov's inequality, which the lecture omits, gives the probability.")
t.unspecified("failure(m, tau, delta)")
t.erratum(
    "failure <= (2 + sqrt(log(tau)))/sqrt(2*m)",
    given=[
        "m >= 1 and tau >= 3 and 0 < delta < 1 and 0 <= failure <= 1",
        "0 <= gap <= (2 + sqrt(log(tau)))/sqrt(2*m)",
    ],
    where='the proof of Lemma 1: Lemma 2 is used "to bound the probability"',
    fix="It bounds the mean. Markov's inequality then costs the factor 1/delta.",
    name="mean_for_probability",
)
with t.suppose("Mean(Z) <= delta*eps"):
    t.calc("P(Z >= eps)", step("<= Mean(Z)/eps", by=markov("Z", "eps")), "<= delta")
    likely = t.calc("P(Z < eps)", "== 1 - P(Z >= eps)", ">= 1 - delta")
small = t.have("eps >= eps0 implies Mean(Z) <= delta*eps", using=mean)
t.conclude("eps >= eps0 implies P(Z < eps) >= 1 - delta", using=[small, likely], name="uniform")
