"""A power lies above its tangent at 1."""

from pacproof import Theorem

t = Theorem("Bernoulli's inequality")
t.let(r="real", m="int")
t.given("r > 0", "m >= 0")
t.conclude("r^m >= 1 - m*(1 - r)")
