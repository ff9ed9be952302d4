"""What the first n terms of the series of -log(1 - x) leave, where they are all positive."""

from pacproof import Theorem

t = Theorem("Taylor's theorem for log")
t.let(x="real", n="int")
t.given("0 < x < 1", "n >= 0")
t.define(rest="-log(1 - x) - Sum(x^i/i, (i, 1, n))", first="x^(n + 1)/(n + 1)")
t.define(area="Integral(s^n/(1 - s), (s, 0, x))")
t.have("first <= area <= first/(1 - x)")
t.have("area == rest")
t.conclude("first <= rest <= first/(1 - x)")
