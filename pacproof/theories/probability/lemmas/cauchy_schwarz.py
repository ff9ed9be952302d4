"""The inner product is at most the product of the norms."""

from pacproof import Theorem

t = Theorem("The Cauchy-Schwarz inequality")
t.let(X="random", Y="random")
t.given("integrable(X^2)", "integrable(Y^2)")
t.have("integrable(X*Y)")
t.have("Mean(X^2) >= 0 and Mean(Y^2) >= 0")
t.have("Mean(X*Y)^2 <= Mean(X^2)*Mean(Y^2)")
t.conclude("abs(Mean(X*Y)) <= sqrt(Mean(X^2))*sqrt(Mean(Y^2))")
