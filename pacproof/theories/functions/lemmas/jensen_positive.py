"""Jensen's inequality for a function that is convex on the positive numbers, as -log is."""

from pacproof import Theorem, induction

t = Theorem("Jensen's inequality")
t.let("f(y)", "real")
t.let("x(i: int)", "real")
t.let("p(i: int)", "real")
t.let(m="int", n="int")
t.given(
    "convex(f, 0, oo)", "forall(p(i) >= 0 and x(i) > 0, (i, m, n))", "Sum(p(i), (i, m, n)) == 1"
)
t.define("W(k: int)", "Sum(p(i), (i, m, k))")
t.define("S(k: int)", "Sum(p(i)*x(i), (i, m, k))")
t.define("F(k: int)", "Sum(p(i)*f(x(i)), (i, m, k))")
t.define("holds(k: int)", "W(k) > 0 implies S(k) > 0 and W(k)*f(S(k)/W(k)) <= F(k)")
with t.fix("k", "m <= k <= n", "holds(k - 1)"):
    with t.case("W(k - 1) > 0"):
        t.have("holds(k)")
    with t.otherwise():
        t.have("forall(p(i) == 0, (i, m, k - 1))")
        t.have("W(k - 1) == 0 and F(k - 1) == 0 and S(k - 1) == 0")
        t.have("holds(k)")
t.have("holds(n)", by=induction("n"))
t.conclude("f(S(n)) <= F(n)")
