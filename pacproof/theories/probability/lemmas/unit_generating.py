"""A variable in [0, 1] has a generating function no larger than that of a Poisson one."""

from pacproof import Theorem

t = Theorem("The generating function on [0, 1]")
t.let(X="random", s="real")
t.given("0 <= X <= 1")
t.have("exp(s*X) <= 1 + (exp(s) - 1)*X")
t.calc("Mean(exp(s*X))", "<= 1 + (exp(s) - 1)*Mean(X)", "<= exp((exp(s) - 1)*Mean(X))")
t.conclude("Mean(exp(s*X)) <= exp((exp(s) - 1)*Mean(X))")
