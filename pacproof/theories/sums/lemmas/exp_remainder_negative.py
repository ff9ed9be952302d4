"""Where the exponential series alternates, what its first n terms leave is less than the next."""

from pacproof import Theorem

t = Theorem("Taylor's theorem for exp")
t.let(x="real", n="int")
t.given("x < 0", "n >= 0")
t.define(rest="exp(x) - Sum(x^i/factorial(i), (i, 0, n - 1))", first="(-x)^n/factorial(n)")
t.define(area="Integral(s^(n - 1)*exp(-s)/factorial(n - 1), (s, x, 0))")
t.define(size="Integral((-s)^(n - 1)*exp(-s)/factorial(n - 1), (s, x, 0))")
bounds = "-first <= rest <= first"
with t.case("n >= 2"):
    t.calc("area", "== exp(-x)*(1 + Sum(x^i/factorial(i), (i, 1, n - 1))) - 1", "== -exp(-x)*rest")
    t.have("area == (-1)^(n - 1)*size")
    t.have("0 <= size <= exp(-x)*first")
    t.have("(-1)^(n - 1) == 1 or (-1)^(n - 1) == -1")
    t.have("-exp(-x)*first <= area <= exp(-x)*first")
    t.have(bounds)
with t.case("n == 1"):
    t.have(bounds)
with t.case("n == 0"):
    t.have(bounds)
t.conclude(bounds)
