"""No learner tells two targets apart better than one that follows the likelihood ratio.

The learner is any function of its sample: says(s) is the probability that it names target b on
seeing the sample s. Samples are numbered as in pacproof.samples. The evidence so far is a number t,
which example x moves to next(t, x), and odds(t) is at most the likelihood ratio of b to a.

W(k, t) is any lower bound that can be carried back one example at a time from the last, when the
better guess errs with the weight min(1, odds(t)). The learner's two errors add up to at least W.
"""

from pacproof import Theorem, induction, load, step
from pacproof.samples import drawn, errors

sum_in_blocks = load("sum_in_blocks")

t = Theorem("The two-point argument")
t.let(K="int", n="int", a="int", b="int", start="real")
for name in ("law(c: int, x: int)", "chance(c: int, k: int, s: int)", "says(s: int)"):
    t.let(name, "real")
for name in ("odds(t)", "next(t, x: int)", "W(k: int, t)"):
    t.let(name, "real")
t.define("onward(k: int, t)", "Sum(law(a, x)*W(k, next(t, x)), (x, 0, K - 1))")
t.given("K >= 1", "n >= 0", drawn("K"), "forall(0 <= says(s) <= 1, s: int)", "odds(start) == 1")
t.given("forall(forall(law(a, x)*odds(next(t, x)) <= law(b, x)*odds(t), (x, 0, K - 1)), t)")
t.given("forall(law(a, x) >= 0, (x, 0, K - 1))")
t.given("forall(W(0, t) <= min(1, odds(t)), t)")
t.given("forall(forall(W(k + 1, t) <= onward(k, t), t), (k, 0, n - 1))")
t.define(**errors("K", "a", "b"))
t.define("least(k: int, t, s: int)", "min(chance(a, k, s), odds(t)*chance(b, k, s))")
t.define("overlap(k: int, t, m: int)", "Sum(least(k, t, s), (s, 0, m - 1))")

t.note("Sort the samples of k + 1 examples by their last one.")
with (
    t.fix("k", "0 <= k <= n - 1"),
    t.fix("m", "m >= 0"),
    t.suppose("forall(overlap(k, u, m) >= W(k, u), u)"),
    t.fix("t", kind="real"),
):
    t.define("column(x: int)", "Sum(least(k + 1, t, K*s + x), (s, 0, m - 1))")
    with t.fix("x", "0 <= x <= K - 1"):
        with t.fix("s"):
            t.have("chance(a, k + 1, K*s + x) == law(a, x)*chance(a, k, s)")
            t.have("chance(b, k + 1, K*s + x) == law(b, x)*chance(b, k, s)")
            t.have(
                "law(a, x)*odds(next(t, x))*chance(b, k, s) <= odds(t)*chance(b, k + 1, K*s + x)"
            )
            t.have("least(k + 1, t, K*s + x) >= law(a, x)*least(k, next(t, x), s)")
        t.have("overlap(k, next(t, x), m) >= W(k, next(t, x))")
        t.calc(
            "column(x)",
            ">= law(a, x)*overlap(k, next(t, x), m)",
            ">= law(a, x)*W(k, next(t, x))",
        )
    with t.fix("M", "M == K*m"):
        grows = t.calc(
            "overlap(k + 1, t, M)",
            "== overlap(k + 1, t, K*m)",
            step(
                "== Sum(column(x), (x, 0, K - 1))",
                by=sum_in_blocks("K", "m", "s -> least(k + 1, t, s)"),
            ),
            ">= onward(k, t)",
            ">= W(k + 1, t)",
        )

t.note("So the overlap of the two laws is at least W, by induction on the number of examples.")
t.define("enough(k: int)", "forall(overlap(k, u, floor(K^k)) >= W(k, u), u)")
first = t.have("enough(0)")
with t.fix("k", "0 <= k <= n - 1"):
    t.have("floor(K^k) == K^k and floor(K^(k + 1)) == K^(k + 1) and K^(k + 1) == K*K^k")
    count = t.have("floor(K^k) >= 0 and floor(K^(k + 1)) == K*floor(K^k)")
    later = t.have("enough(k) implies enough(k + 1)", using=[grows, count])
t.have("enough(n)", by=induction("n"), using=[first, later])

t.note("On each sample, the learner errs with at least the weight of the less likely target.")
with t.fix("s"):
    t.have("0 <= says(s) <= 1 and least(n, start, s) == min(chance(a, n, s), chance(b, n, s))")
    t.have("chance(a, n, s)*says(s) + chance(b, n, s)*(1 - says(s)) >= least(n, start, s)")
t.calc("first_error + second_error", ">= overlap(n, start, floor(K^n))", ">= W(n, start)")
t.conclude("first_error + second_error >= W(n, start)")
