"""The training error of AdaBoost falls exponentially in the edges of its weak hypotheses.

m(s, i) is the margin of the hypothesis of round s on example i: 1 if it is right, and else -1.
"""

from pacproof import Theorem, induction

t = Theorem(
    "The training error of AdaBoost",
    source="Freund and Schapire, A decision-theoretic generalization of on-line learning (1997)",
)
t.let(T="int", n="int")
t.let("m(s, i)", "real")
t.let("gamma(s)", "real")
t.define("alpha(s)", "log((1 + 2*gamma(s))/(1 - 2*gamma(s)))/2")
t.define("w(s: int, i)", "exp(-Sum(alpha(r)*m(r, i), (r, 1, s - 1)))")
t.define("W(s: int)", "Sum(w(s, i), (i, 1, n))")
t.define(error="Sum(Ind(Sum(alpha(s)*m(s, i), (s, 1, T)) <= 0), (i, 1, n))/n")
t.given("T >= 0", "n >= 1", "forall(abs(gamma(s)) < 1/2, (s, 1, T))")
t.given("forall(forall(abs(m(s, i)) == 1, (i, 1, n)), (s, 1, T))")
t.given("forall(Sum(w(s, i)*m(s, i), (i, 1, n)) == 2*gamma(s)*W(s), (s, 1, T))")

t.note(
    "Each round multiplies the total weight by its normaliser, and that weight bounds the error."
)
with t.fix("s", "1 <= s <= T"):
    t.define(Z="sqrt(1 - 4*gamma(s)^2)")
    with t.fix("i", "1 <= i <= n"):
        t.have("exp(-alpha(s)*m(s, i)) == (1 - 2*gamma(s)*m(s, i))/Z")
    t.calc(
        "W(s + 1)",
        "== Sum(w(s, i)*exp(-alpha(s)*m(s, i)), (i, 1, n))",
        "== Sum(w(s, i)*(1 - 2*gamma(s)*m(s, i))/Z, (i, 1, n))",
        "== W(s)*Z",
    )
t.have("W(T + 1) == n*Prod(sqrt(1 - 4*gamma(s)^2), (s, 1, T))", by=induction("T"))
t.calc(
    "error",
    "<= W(T + 1)/n",
    "== Prod(sqrt(1 - 4*gamma(s)^2), (s, 1, T))",
    "<= exp(-2*Sum(gamma(s)^2, (s, 1, T)))",
)
t.conclude("error <= exp(-2*Sum(gamma(s)^2, (s, 1, T)))")
