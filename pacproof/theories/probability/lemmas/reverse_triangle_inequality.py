"""Two norms differ by at most the norm of the difference."""

from pacproof import Theorem
from pacproof.lemmas import cauchy_schwarz

t = Theorem("The reverse triangle inequality")
t.let(X="random", Y="random")
t.given("integrable(X^2)", "integrable(Y^2)")
t.define(a="sqrt(Mean(X^2))", b="sqrt(Mean(Y^2))")
t.have("abs(Mean(X*Y)) <= a*b", by=cauchy_schwarz("X", "Y"))
t.calc("Mean((X - Y)^2)", "== Mean(X^2) - 2*Mean(X*Y) + Mean(Y^2)", ">= (a - b)^2")
t.conclude("abs(sqrt(Mean(X^2)) - sqrt(Mean(Y^2))) <= sqrt(Mean((X - Y)^2))")
