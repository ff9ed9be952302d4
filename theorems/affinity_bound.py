"""A learner cannot tell two targets apart unless the affinity of their n examples is small.

The two laws of one example differ only in that the probabilities u and v change places. Their
Hellinger affinity is rho. The bound is a tangent to Le Cam's 1 - sqrt(1 - rho^(2*n)).
"""

from pacproof import Theorem, load
from pacproof.samples import drawn, errors

t = Theorem("The two-point bound by Hellinger affinity")
t.let(n="int", u="real", v="real", rho="real")
for name in ("law(c: int, x: int)", "chance(c: int, k: int, s: int)", "says(s: int)"):
    t.let(name, "real")
t.given("n >= 0", "u > 0", "v > 0", "u + v <= 1", "rho == 1 - u - v + 2*sqrt(v*u)")
t.given(drawn("3"), "forall(0 <= says(s) <= 1, s: int)")
t.given("law(1, 0) == u", "law(1, 1) == 1 - u - v", "law(1, 2) == v")
t.given("law(2, 0) == v", "law(2, 1) == 1 - u - v", "law(2, 2) == u")
t.define(**errors("3", "1", "2"))

t.note(
    "The evidence t is the root of the likelihood ratio. One example multiplies its mean by rho."
)
t.define(root="sqrt(v*u)")
t.define("factor(x: int)", "(x - 1)*(x - 2)/2*root/u + x*(2 - x) + x*(x - 1)/2*root/v")
t.define("W(k: int, t)", "15/8*t*rho^k - 9/16*(1 + t^2)")
square = t.have("root^2 == v*u and rho > 0")
with t.fix("t", kind="real"):
    last = t.have("W(0, t) <= min(1, t^2)")
    ratio = t.have("forall(law(1, x)*(t*factor(x))^2 <= law(2, x)*t^2, (x, 0, 2))", using=square)
    with t.fix("k", "k >= 0"):
        t.have("rho^(k + 1) == rho*rho^k")
        onward = t.have("W(k + 1, t) <= Sum(law(1, x)*W(k, t*factor(x)), (x, 0, 2))", using=square)
t.conclude(
    "first_error + second_error >= 15/8*rho^n - 9/8",
    by=load("two_point")(
        "3", "n", "1", "2", "1", "law", "chance", "says", "t -> t^2", "(t, x) -> t*factor(x)", "W"
    ),
    using=[last, ratio, onward],
)
