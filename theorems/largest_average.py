"""Of tau averages of m terms in [-1, 1] with random signs, the largest has a Gaussian tail."""

from pacproof import Theorem, step
from pacproof.lemmas import hoeffding

t = Theorem("Hoeffding's bound and the union bound for signed averages")
t.let(m="int", tau="int", alpha="real")
t.let("A(h: int, i: int)", "real")
t.let("s(i: int)", "random")
t.given(
    "m >= 1", "tau >= 1", "alpha > 0", "forall(forall(abs(A(h, i)) <= 1, (i, 1, m)), (h, 1, tau))"
)
t.given("independent(s(i), (i, 1, m))", "forall(abs(s(i)) == 1 and Mean(s(i)) == 0, (i, 1, m))")
t.define("total(h: int)", "Sum(s(i)*A(h, i), (i, 1, m))")
t.define(tail="exp(-m*alpha^2/2)")

with t.fix("h", "1 <= h <= tau"):
    for sign in ("", "-"):
        with t.fix("i", "1 <= i <= m"):
            bounded = t.have(f"-1 <= {sign}s(i)*A(h, i) <= 1")
        t.have(
            f"P({sign}total(h) >= m*alpha) <= tail",
            by=hoeffding(
                X=f"i -> {sign}s(i)*A(h, i)",
                a="i -> -1",
                b="i -> 1",
                m="1",
                n="m",
                t="m*alpha",
                v="4*m",
            ),
            using=bounded,
        )
    each = t.calc(
        "P(abs(total(h))/m > alpha)",
        "<= P(total(h) >= m*alpha) + P(-total(h) >= m*alpha)",
        "<= 2*tail",
    )
t.calc(
    "P(Max(abs(total(h))/m, (h, 1, tau)) > alpha)",
    "<= P(exists(abs(total(h))/m > alpha, (h, 1, tau)))",
    "<= Sum(P(abs(total(h))/m > alpha), (h, 1, tau))",
    step("<= 2*tau*tail", using=each),
)
t.conclude("P(Max(abs(total(h))/m, (h, 1, tau)) > alpha) <= 2*tau*tail")
