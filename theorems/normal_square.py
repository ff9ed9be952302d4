"""A combination of independent normal variables is normal, and so its square is chi-square."""

from pacproof import Theorem

t = Theorem("The square of a normal sum")
t.let("G(j: int)", "Normal(0, 1)")
t.let("v(j: int)", "real")
t.let(d="int", s="real")
t.define(Z="Sum(G(j)*v(j), (j, 1, d))", V="Sum(v(j)^2, (j, 1, d))")
t.given("independent(G(j), (j, 1, d))", "V > 0", "2*s*V < 1")
t.note("Z has the generating function of a normal variable of variance V, and so its law.")
t.conclude("integrable(exp(s*Z^2))")
t.conclude("Mean(exp(s*Z^2)) == 1/sqrt(1 - 2*s*V)")
