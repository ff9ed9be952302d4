"""Between two targets that differ in one noisy label, no learner errs less than majority vote.

An example of kind 0 votes for target 1, one of kind 2 for target 2, and one of kind 1 abstains. It
votes with probability eps, and then for the wrong target with probability p. F(k, t) is the
probability that majority vote is wrong, if the true target leads by t with k examples to come.
"""

from pacproof import Theorem, load
from pacproof.samples import drawn, errors

two_point = load("two_point")

t = Theorem("Majority vote is the Bayes rule")
t.let(n="int", eps="real", p="real")
for name in (
    "law(c: int, x: int)",
    "chance(c: int, k: int, s: int)",
    "says(s: int)",
    "F(k: int, t)",
):
    t.let(name, "real")
t.define("after(k: int, t)", "(1 - eps)*F(k, t) + eps*(1 - p)*F(k, t + 1) + eps*p*F(k, t - 1)")
t.given("n >= 0", "0 <= eps <= 1", "0 < p <= 1/2", drawn("3"), "forall(0 <= says(s) <= 1, s: int)")
t.given("law(1, 0) == eps*(1 - p)", "law(1, 1) == 1 - eps", "law(1, 2) == eps*p")
t.given("law(2, 2) == eps*(1 - p)", "law(2, 1) == 1 - eps", "law(2, 0) == eps*p")
t.given("forall(F(0, t) <= Ind(t < 0) + Ind(t == 0)/2, t)")
t.given("forall(forall(F(k + 1, t) == after(k, t), t), (k, 0, oo))")
t.define(**errors("3", "1", "2"))

t.note("The evidence is the lead t of target 1, and each vote multiplies the odds by p/(1 - p).")
t.define("odds(t)", "exp(-t*log((1 - p)/p))")
t.define("next(t, x: int)", "t + 1 - x")
t.define("W(k: int, t)", "F(k, t) + odds(t)*F(k, -t)")
t.have("(1 - p)/p >= 1")
t.have("log((1 - p)/p) >= 0")
with t.fix("t", kind="real"):
    t.have("(t >= 0 implies odds(t) <= 1) and (t <= 0 implies odds(t) >= 1)")
    last = t.have("W(0, t) <= min(1, odds(t))")
    t.have("(1 - p)*odds(t + 1) == p*odds(t) and p*odds(t - 1) == (1 - p)*odds(t)")
    ratio = t.have("forall(law(1, x)*odds(next(t, x)) <= law(2, x)*odds(t), (x, 0, 2))")
    with t.fix("k", "k >= 0"):
        t.have("F(k + 1, t) == after(k, t) and F(k + 1, -t) == after(k, -t)")
        onward = t.have("W(k + 1, t) <= Sum(law(1, x)*W(k, next(t, x)), (x, 0, 2))")
t.conclude(
    "first_error + second_error >= 2*F(n, 0)",
    by=two_point("3", "n", "1", "2", "0", "law", "chance", "says", "odds", "next", "W"),
    using=[last, ratio, onward],
)
