"""Hoeffding's lemma, given Z. That may stand for all that a step conditions on."""

from pacproof import Theorem

t = Theorem("Hoeffding's lemma")
t.let(X="random", Z="random", a="real", b="real", s="real")
t.given("a <= X <= b")
t.note("The exponential lies below a line whose slope Z determines, as it does with no condition.")
t.conclude("Mean(exp(s*X) | Z) <= exp(s*Mean(X | Z) + s^2*(b - a)^2/8)")
