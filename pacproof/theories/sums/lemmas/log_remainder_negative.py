"""Where the series of -log(1 - x) alternates, its first n terms leave less than the next."""

from pacproof import Theorem

t = Theorem("Taylor's theorem for log")
t.let(x="real", n="int")
t.given("x < 0", "n >= 1")
t.define(rest="-log(1 - x) - Sum(x^i/i, (i, 1, n))", first="(-x)^(n + 1)/(n + 1)")
t.define(area="Integral(s^n/(1 - s), (s, x, 0))", size="Integral((-s)^n/(1 - s), (s, x, 0))")
t.have("area == -rest")
t.have("area == (-1)^n*size")
t.have("0 <= size <= first")
t.have("(-1)^n == 1 or (-1)^n == -1")
t.conclude("-first <= rest <= first")
