"""Exponential weights lose little more than any one of N experts, for losses between 0 and 1."""

from pacproof import Theorem, induction

t = Theorem(
    "The regret of Hedge",
    source="Freund and Schapire, A decision-theoretic generalization of on-line learning (1997)",
)
t.let(T="int", N="int", j="int", eta="real")
t.let("ell(s, i)", "real")
t.given("T >= 1", "1 <= j <= N", "eta > 0")
t.given("forall(forall(0 <= ell(s, i) <= 1, (i, 1, N)), (s, 1, T))")
t.define("w(s: int, i)", "exp(-eta*Sum(ell(r, i), (r, 1, s - 1)))")
t.define("W(s: int)", "Sum(w(s, i), (i, 1, N))")
t.define("loss(s: int)", "Sum(w(s, i)*ell(s, i), (i, 1, N))/W(s)")
t.define(regret="Sum(loss(s), (s, 1, T)) - Sum(ell(s, j), (s, 1, T))")

t.note("The total weight falls with the learner's loss, and stays above that of expert j.")
with t.fix("s", "1 <= s <= T"):
    t.calc(
        "W(s + 1)",
        "== Sum(w(s, i)*exp(-eta*ell(s, i)), (i, 1, N))",
        "<= Sum(w(s, i)*(1 - eta*ell(s, i) + eta^2/2), (i, 1, N))",
        "== W(s)*(1 - eta*loss(s) + eta^2/2)",
    )
    t.have("log(W(s + 1)) <= log(W(s)) - eta*loss(s) + eta^2/2")
t.have("log(W(T + 1)) <= log(N) - eta*Sum(loss(s), (s, 1, T)) + eta^2*T/2", by=induction("T"))
t.have("log(W(T + 1)) >= -eta*Sum(ell(s, j), (s, 1, T))")
t.conclude("regret <= log(N)/eta + eta*T/2")
t.conclude("eta == sqrt(2*log(N)/T) implies regret <= sqrt(2*T*log(N))")
