"""If no example of the sample speaks for one target over the other, the learner can only guess.

With probability at least m, an example under target a is at least as likely under target b.
"""

from pacproof import Theorem, load
from pacproof.samples import drawn, errors

two_point = load("two_point")

t = Theorem("Two targets that a sample may not tell apart")
t.let(K="int", n="int", a="int", b="int", m="real")
for name in ("law(c: int, x: int)", "chance(c: int, k: int, s: int)", "says(s: int)"):
    t.let(name, "real")
t.define("silent(x: int)", "Ind(law(a, x) <= law(b, x))")
t.given("K >= 1", "n >= 0", drawn("K"), "forall(0 <= says(s) <= 1, s: int)")
t.given("forall(law(a, x) >= 0 and law(b, x) >= 0, (x, 0, K - 1))")
t.given("0 <= m", "m <= Sum(law(a, x)*silent(x), (x, 0, K - 1))")
t.define(**errors("K", "a", "b"))

t.note("The evidence t is 1 until an example speaks for a, and 0 from then on.")
t.define("odds(t)", "Ind(t == 1)")
t.define("next(t, x: int)", "t*silent(x)")
t.define("W(k: int, t)", "Ind(t == 1)*m^k")
with t.fix("t", kind="real"), t.fix("x", "0 <= x <= K - 1"):
    ratio = t.have("law(a, x)*odds(next(t, x)) <= law(b, x)*odds(t)")
with t.fix("k", "k >= 0"), t.fix("t", kind="real"):
    t.have("W(k, t) >= 0 and W(k + 1, t) == W(k, t)*m")
    onward = t.calc(
        "W(k + 1, t)",
        "<= W(k, t)*Sum(law(a, x)*silent(x), (x, 0, K - 1))",
        "== Sum(law(a, x)*W(k, next(t, x)), (x, 0, K - 1))",
    )
t.have(
    "first_error + second_error >= W(n, 1)",
    by=two_point("K", "n", "a", "b", "1", "law", "chance", "says", "odds", "next", "W"),
    using=[ratio, onward],
)
t.conclude("first_error + second_error >= m^n")
