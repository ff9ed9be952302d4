"""A tail of at most 2*b*exp(-s^2/a^2) gives a mean of at most a*(1 + sqrt(log(b))).

This is Lemma 2 of the lecture on uniform convergence, for any random variable that is not negative.
"""

from pacproof import Theorem, load

t = Theorem("The mean of a variable with a Gaussian tail")
t.let(X="random", a="real", b="real")
t.given("a > 0", "b >= E", "X >= 0")
t.given("forall(s > 0 implies P(X > s) <= 2*b*exp(-s^2/a^2), s)")
t.define(u="sqrt(log(b))")

t.note("Beyond a*u the tail falls at least exponentially.")
t.have("log(b) >= 1")
t.have("u >= 1")
with t.fix("s", "s >= a*u", kind="real"):
    t.have("s > 0 and s^2/a^2 >= log(b) + 2*(s - a*u)/a")
    t.have("2*b*exp(-s^2/a^2) <= 2*exp(-2*(s - a*u)/a)")
    t.have("P(X > s) <= 2*b*exp(-s^2/a^2)")
    tail = t.have("P(X > s) <= 2*exp(-2*(s - a*u)/a)")
t.conclude(
    "integrable(X) and Mean(X) <= a*(1 + sqrt(log(b)))",
    by=load("exponential_tail")("X", "a", "a*u"),
    using=tail,
)
