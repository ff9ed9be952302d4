"""A variable whose tail falls exponentially beyond c has a mean not far above c."""

from pacproof import Theorem

t = Theorem("The mean of a variable with an exponential tail")
t.let(X="random", a="real", c="real")
t.given("a > 0", "c >= 0", "X >= 0", "forall(s >= c implies P(X > s) <= 2*exp(-2*(s - c)/a), s)")

t.note("A mean is the integral of its tail, which is at most 1 up to c.")
t.conclude("integrable(X) and Mean(X) <= c + a")
