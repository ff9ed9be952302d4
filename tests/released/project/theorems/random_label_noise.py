"""Labels flipped at rate eta < 1/2 turn error p into p + eta - 2*p*eta, which keeps the order."""

from pacproof import Theorem

t = Theorem(
    "Random label noise",
    source="Yaffee 2024, Comp 585 scribe notes on uniform convergence",
)
t.let(eta="real", q="real", eps="real", Wrong="event", Flipped="event")
t.define(p="P(Wrong)")  # the concept differs from the target
t.given("0 <= eta < 1/2", "P(Flipped) == eta")
t.given("P(Wrong and Flipped) == p*eta")  # the noise ignores the example
t.define(err="P((Wrong and not Flipped) or (Flipped and not Wrong))")
t.define("noisy(x)", "x + eta - 2*x*eta")

t.note(
    "Definition 1 names delta and never uses it: the guarantee is meant with probability "
    "1 - delta. It also needs eta < 1/2, which the lecture states only afterwards."
)

t.note("A concept misses the observed label when it is wrong or the label is flipped, not both.")
kept = t.calc("P(Wrong and not Flipped)", "== p - P(Wrong and Flipped)", "== p*(1 - eta)")
flipped = t.calc(
    "P(Flipped and not Wrong)", "== P(Flipped) - P(Wrong and Flipped)", "== (1 - p)*eta"
)
t.have("err == P(Wrong and not Flipped) + P(Flipped and not Wrong)")
t.conclude("err == p + eta - 2*p*eta", using=[kept, flipped], name="noisy_error")

t.note("Against a concept with true error q, the difference shrinks and keeps its sign.")
t.have("err - noisy(q) == (1 - 2*eta)*(p - q)")
t.conclude("(p <= q implies err <= noisy(q)) and (err <= noisy(q) implies p <= q)", name="order")
t.conclude("err <= noisy(q) + eps implies p <= q + eps/(1 - 2*eta)", name="excess_error")
