"""The upper tail of a sum of independent variables in [0, 1], such as unequal coins."""

from pacproof import Theorem
from pacproof.lemmas import chernoff_method_sum, unit_generating

t = Theorem("Chernoff's bound")
t.let("X(i: int)", "random")
t.let(m="int", n="int", mu="real", gamma="real")
t.given("independent(X(i), (i, m, n))", "forall(0 <= X(i) <= 1, (i, m, n))")
t.given("Sum(Mean(X(i)), (i, m, n)) <= mu", "gamma >= 0")
t.define(S="Sum(X(i), (i, m, n))", M="Sum(gamma*Mean(X(i)), (i, m, n))", s="log(1 + gamma)")
t.have("mu >= 0")
with t.fix("k", "m <= k <= n"):
    t.have("Mean(exp(s*X(k))) <= exp(gamma*Mean(X(k)))", by=unit_generating("X(k)", "s"))
t.have(
    "P(S >= (1 + gamma)*mu) <= exp(M - s*(1 + gamma)*mu)",
    by=chernoff_method_sum(
        X="X", c="i -> gamma*Mean(X(i))", m="m", n="n", s="s", t="(1 + gamma)*mu"
    ),
)
t.have("gamma - s*(1 + gamma) <= -gamma^2/(2 + gamma)")
t.have("M - s*(1 + gamma)*mu <= -gamma^2*mu/(2 + gamma)")
t.conclude("P(Sum(X(i), (i, m, n)) >= (1 + gamma)*mu) <= exp(-gamma^2*mu/(2 + gamma))")
