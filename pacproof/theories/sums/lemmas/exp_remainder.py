"""What the first n terms of the exponential series leave, where they are all positive."""

from pacproof import Theorem

t = Theorem("Taylor's theorem for exp")
t.let(x="real", n="int")
t.given("x >= 0", "n >= 0")
t.define(rest="exp(x) - Sum(x^i/factorial(i), (i, 0, n - 1))", first="x^n/factorial(n)")
t.define(area="Integral(s^(n - 1)*exp(-s)/factorial(n - 1), (s, 0, x))")
bounds = "0 <= rest <= first*exp(x) and (x < n + 1 implies rest <= first*(n + 1)/(n + 1 - x))"
with t.case("x > 0", "n >= 1"):
    t.calc("area", "== 1 - exp(-x)*(1 + Sum(x^i/factorial(i), (i, 1, n - 1)))", "== exp(-x)*rest")
    t.have("0 <= area <= first")
    with t.suppose("x < n + 1"):
        t.have("area <= exp(-x)*first*(n + 1)/(n + 1 - x)")
    t.have(bounds)
with t.case("x == 0", "n >= 1"):
    t.have("rest == -Sum(x^i/factorial(i), (i, 1, n - 1)) == 0")
    t.have(bounds)
with t.case("n == 0"):
    t.have("rest == exp(x) and first == 1")
    t.have("1 - x <= exp(-x)")
    t.have(bounds)
t.conclude(bounds)
