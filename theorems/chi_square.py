"""A sum of k independent squares of normal variables of variance V is seldom far from k*V.

Of each square Q(i), only a bound on the generating function is needed.
"""

from pacproof import Theorem, step
from pacproof.lemmas import chernoff_method_sum

t = Theorem(
    "The tails of a chi-square variable",
    source="Dasgupta and Gupta, An elementary proof of a theorem of Johnson and "
    "Lindenstrauss (2003)",
)
t.let("Q(i: int)", "random")
t.let(k="int", V="real", eps="real")
t.given("k >= 1", "V > 0", "0 < eps < 1", "independent(Q(i), (i, 1, k))")
t.given(
    "forall(forall(2*s*V < 1 implies integrable(exp(s*Q(i))) "
    "and Mean(exp(s*Q(i))) <= 1/sqrt(1 - 2*s*V), s), (i, 1, k))"
)
t.define(total="Sum(Q(i), (i, 1, k))", p="exp(-k*(eps^2/4 - eps^3/6))")
t.define(up="eps/(2*V*(1 + eps))", down="eps/(2*V*(1 - eps))")

t.note("Each tail is bounded by Chernoff's method, at its best rate.")
t.have("1/sqrt(1 - 2*up*V) == exp(log(1 + eps)/2)")
t.have("forall(Mean(exp(up*Q(i))) <= exp(log(1 + eps)/2), (i, 1, k))")
above = t.have(
    "P(total >= (1 + eps)*k*V) <= exp(k*(log(1 + eps) - eps)/2)",
    by=chernoff_method_sum(X="Q", c="i -> log(1 + eps)/2", m="1", n="k", s="up", t="(1 + eps)*k*V"),
)
t.have("log(1 + eps) - eps <= -eps^2/2 + eps^3/3")
small = t.have("exp(k*(log(1 + eps) - eps)/2) <= p")
t.conclude("P(total >= (1 + eps)*k*V) <= p", using=[above, small], name="above")

t.have("1/sqrt(1 + 2*down*V) == exp(log(1 - eps)/2)")
t.have("forall(Mean(exp(-down*Q(i))) <= exp(log(1 - eps)/2), (i, 1, k))")
below = t.calc(
    "P(total <= (1 - eps)*k*V)",
    "<= P(Sum(-Q(i), (i, 1, k)) >= (eps - 1)*k*V)",
    step(
        "<= exp(Sum(log(1 - eps)/2, (i, 1, k)) - down*((eps - 1)*k*V))",
        by=chernoff_method_sum(
            X="i -> -Q(i)", c="i -> log(1 - eps)/2", m="1", n="k", s="down", t="(eps - 1)*k*V"
        ),
    ),
    "== exp(k*(log(1 - eps) + eps)/2)",
)
t.have("log(1 - eps) + eps <= -eps^2/2 + eps^3/3")
small = t.have("exp(k*(log(1 - eps) + eps)/2) <= p")
t.conclude("P(total <= (1 - eps)*k*V) <= p", using=[below, small], name="below")
