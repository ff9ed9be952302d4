"""Majority vote errs with probability Mean(g(M)), and no learner errs less.

The targets and the examples are those of bayes_rule. Of n examples M name a target, and of k such
examples B(k) name the wrong one. A coin breaks ties.
"""

from pacproof import Theorem, load
from pacproof.samples import drawn, errors

bayes_rule, binomial_step = load("bayes_rule"), load("binomial_step")

t = Theorem("The error of majority vote")
t.let(n="int", eps="real", p="real", M="Binomial(n, eps)")
t.let("B(k)", "Binomial(k, p)")
for name in ("law(c: int, x: int)", "chance(c: int, k: int, s: int)", "says(s: int)"):
    t.let(name, "real")
t.given("n >= 0", "0 < eps < 1", "0 < p <= 1/2", drawn("3"), "forall(0 <= says(s) <= 1, s: int)")
t.given("law(1, 0) == eps*(1 - p)", "law(1, 1) == 1 - eps", "law(1, 2) == eps*p")
t.given("law(2, 2) == eps*(1 - p)", "law(2, 1) == 1 - eps", "law(2, 0) == eps*p")
t.define(**errors("3", "1", "2"))
t.define("g(k)", "P(B(k) > k/2) + P(B(k) == k/2)/2")
t.define("loses(t)", "Ind(t < 0) + Ind(t == 0)/2")
t.define("mass(k: int, i: int, q)", "binomial(k, i)*q^i*(1 - q)^(k - i)")
t.define("G(m: int, t)", "Sum(mass(m, i, p)*loses(t + m - 2*i), (i, 0, m))")
t.define("F(k: int, t)", "Sum(mass(k, m, eps)*G(m, t), (m, 0, k))")

t.note("From a lead of t, it loses with probability G(m, t) on m votes, and F(k, t) on k examples.")
with t.fix("t", kind="real"):
    first = t.have("F(0, t) <= loses(t)")
    with t.fix("m", "m >= 0"):
        t.have(
            "G(m + 1, t) == (1 - p)*G(m, t + 1) + p*G(m, t - 1)",
            by=binomial_step("m", "p", "i -> loses(t + m + 1 - 2*i)"),
        )
    with t.fix("k", "k >= 0"):
        t.define(voted="Sum(mass(k, m, eps)*G(m + 1, t), (m, 0, k))")
        t.have("voted == (1 - p)*F(k, t + 1) + p*F(k, t - 1)")
        later = t.have(
            "F(k + 1, t) == (1 - eps)*F(k, t) + eps*(1 - p)*F(k, t + 1) + eps*p*F(k, t - 1)",
            by=binomial_step("k", "eps", "m -> G(m, t)"),
        )
t.have(
    "first_error + second_error >= 2*F(n, 0)",
    by=bayes_rule("n", "eps", "p", "law", "chance", "says", "F"),
    using=[first, later],
)
with t.fix("m", "m >= 0"):
    t.have("g(m) == G(m, 0)")
t.calc("Mean(g(M))", "== Sum(mass(n, m, eps)*g(m), (m, 0, n))", "== F(n, 0)")
t.conclude("first_error + second_error >= 2*Mean(g(M))")
