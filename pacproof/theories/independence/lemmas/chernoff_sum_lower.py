"""The lower tail of a sum of independent variables in [0, 1], such as unequal coins."""

from pacproof import Theorem
from pacproof.lemmas import chernoff_method_sum, unit_generating

t = Theorem("Chernoff's bound")
t.let("X(i: int)", "random")
t.let(m="int", n="int", mu="real", gamma="real")
t.given("independent(X(i), (i, m, n))", "forall(0 <= X(i) <= 1, (i, m, n))")
t.given("Sum(Mean(X(i)), (i, m, n)) >= mu", "mu >= 0", "gamma >= 0")
t.define(c="exp(-gamma) - 1", M="Sum(c*Mean(X(i)), (i, m, n))")
with t.fix("k", "m <= k <= n"):
    t.have("Mean(exp(-gamma*X(k))) <= exp(c*Mean(X(k)))", by=unit_generating("X(k)", "-gamma"))
t.have(
    "P(Sum(-X(i), (i, m, n)) >= (gamma - 1)*mu) <= exp(M - gamma*(gamma - 1)*mu)",
    by=chernoff_method_sum(
        X="i -> -X(i)", c="i -> c*Mean(X(i))", m="m", n="n", s="gamma", t="(gamma - 1)*mu"
    ),
)
t.have("c <= 0 and c <= -gamma + gamma^2/2")
t.have("M - gamma*(gamma - 1)*mu <= -gamma^2*mu/2")
t.conclude("P(Sum(X(i), (i, m, n)) <= (1 - gamma)*mu) <= exp(-gamma^2*mu/2)")
