"""A binomial distribution is close to the normal one with its mean and variance."""

from pacproof import Theorem

t = Theorem("The Berry-Esseen theorem")
t.let(n="int", p="real", S="Binomial(n, p)", x="real")
t.given("n >= 1", "0 < p < 1")
t.define(sigma="sqrt(n*p*(1 - p))")
t.define(normal="Phi((x - n*p)/sigma)", error="0.4748*(p^2 + (1 - p)^2)/sigma")
close = "normal - error <= P(S < x) and P(S <= x) <= normal + error"
t.cite(
    close,
    source="A quoted result: the Berry-Esseen theorem, with the constant of Shevtsova 2011 "
    "(arXiv:1111.6554)",
    name="berry_esseen",
)
t.conclude(close)
