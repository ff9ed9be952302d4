"""A variable is often above any level between 0 and its mean, if its second moment is small."""

from pacproof import Theorem

t = Theorem("The Paley-Zygmund inequality")
t.let(X="random", a="real")
t.given("integrable(X^2)", "Mean(X^2) > 0", "0 <= a <= Mean(X)")
t.define(above="Mean(X*Ind(X > a))")
t.have("Mean(X) - a <= above")
t.have("above^2 <= Mean(X^2)*P(X > a)")
t.conclude("P(X > a) >= (Mean(X) - a)^2/Mean(X^2)")
