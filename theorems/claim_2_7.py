"""A bounded random variable with a large mean is often large."""

from pacproof import Theorem, step
from pacproof.lemmas import reverse_markov

t = Theorem("Claim 2.7", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(S="random", N="real", alpha="real", beta="real")
t.given("0 < beta < alpha <= 1", "N > 0", "0 <= S <= N", "Mean(S) == alpha*N")

t.note("The paper gives no proof. This is Markov's inequality for N - S.")
t.calc(
    "P(S >= beta*N)",
    ">= P(S > beta*N)",
    step(">= (Mean(S) - beta*N)/(N - beta*N)", by=reverse_markov("S", a="beta*N", b="N")),
    "== (alpha - beta)/(1 - beta)",
)

t.note("For alpha < 1 it is strict: either S sometimes falls short of beta*N, or it never does.")
t.define(shortfall="max(beta*N - S, 0)")
with t.suppose("alpha < 1"):
    with t.case("P(shortfall > 0) > 0"):
        t.have("Mean(shortfall) > 0")
        t.have("Mean(S) + Mean(shortfall) <= beta*N + (1 - beta)*N*P(S >= beta*N)")
        t.have("P(S >= beta*N) > (alpha - beta)/(1 - beta)")
    with t.otherwise():
        t.calc("P(S >= beta*N)", "== 1 - P(shortfall > 0)", ">= 1", "> (alpha - beta)/(1 - beta)")

weak = t.conclude("P(S >= beta*N) >= (alpha - beta)/(1 - beta)", name="weak")
t.conclude("alpha < 1 implies P(S >= beta*N) > (alpha - beta)/(1 - beta)", name="strict")
t.erratum(
    "P(S >= beta*N) > (alpha - beta)/(1 - beta)",
    error="The inequality is not strict at alpha = 1",
    rank="edge case",
    where="Claim 2.7",
    fix="Write >=, which is all that Theorem 2.6 needs, or assume alpha < 1.",
    fixed=[weak, "strict"],
    affects="statement",
    name="strict_at_one",
)
