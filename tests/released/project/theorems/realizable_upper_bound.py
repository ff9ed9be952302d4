"""A consistent learner needs at most (8/eps)*(d*log(16/eps) + log(2/delta)) examples.

This is the realizable case of Theorem 0.4, whose proof the lecture heads "Theorem 0.3". For the
worst class of VC dimension d and distribution, bad is the probability that some hypothesis with
error above eps is consistent with the sample S, and ghost that one such also errs on more than
eps/2 of a second sample.
"""

from pacproof import Theorem, load, step
from pacproof.lemmas import chernoff_lower

sauer_lemma = load("sauer_lemma")

t = Theorem(
    "Theorem 0.4, realizable case",
    source="Sorrell, lecture notes on VC Dimension and PAC Learnability",
)
t.let(m="int", d="int", eps="real", delta="real")
t.define(m0="8/eps*(d*log(16/eps) + log(2/delta))")
t.given("d >= 1", "0 < eps < 1", "0 < delta < 1", "m >= 1")
t.share(sauer_lemma, "growth")
t.unspecified("bad(m, d, eps)", "ghost(m, d, eps)", "hardest(m, eps)")

t.note("Steps 1 to 3. A hypothesis with error rho >= eps makes T mistakes on the ghost sample.")
t.define(rho="min(1, max(eps, hardest))")  # the error at which they are least likely to show
t.let(T="Binomial(m, rho)")
hidden = t.calc(
    "P(T <= eps*m/2)",
    "<= P(T <= rho*m/2)",
    step("<= exp(-rho*m/8)", by=chernoff_lower("T", t="1/2")),
    "<= exp(-eps*m/8)",
)

t.let(r="real", R="Binomial(m, r)")
t.erratum(
    "P(R/m - r <= -eps/2) <= P(R/m - r <= -r/2)",
    given=["0 < eps < r <= 1", "m >= 8*log(2)/eps"],
    where="Step 3 of the proof of Theorem 0.4: the first link of the Chernoff chain",
    fix="Skip the deviation eps/2: an empirical error of at most eps/2 is at most rho/2.",
    name="wrong_direction",
)
t.erratum(
    "exp(-eps*m/8) <= 1/2",
    given=["0 < eps < 1", "m >= 1", "m >= 8*log(1/2)/eps"],
    where="Step 3 of the proof of Theorem 0.4: m >= 8 ln(1/2)/eps",
    fix="That bound is negative. Write m >= 8*log(2)/eps.",
    name="negative_bound",
)

t.note("Step 4. Draw S from the 2m points, of which a labeling gets more than eps*m/2 wrong.")
split = t.argued(
    "ghost <= growth(2*m, d)*(1 - eps/4)^m",
    why="Given the 2m points, S is a random half of them. Each of its m draws misses the mistakes "
    "of a fixed labeling with probability at most 1 - eps/4. Sum over the labelings.",
    name="random_half",
)
missed = t.have("0 <= (1 - eps/4)^m <= exp(-eps*m/4)")
with t.suppose("m >= d"):
    counted = t.have("growth(2*m, d) <= (2*E*m/d)^d", by=sauer_lemma("2*m", "d"))
    union = t.calc(
        "ghost",
        step("<= (2*E*m/d)^d*(1 - eps/4)^m", using=[split, counted, missed]),
        step("<= (2*E*m/d)^d*exp(-eps*m/4)", using=missed),
    )

t.note("Step 3 concludes, once those mistakes show at least half of the time.")
with t.suppose("P(T <= eps*m/2) <= 1/2"):
    doubled = t.argued(
        "bad <= 2*ghost",
        why="Given a bad S, fix a hypothesis that makes it bad. The ghost sample is independent of "
        "S, so the mistakes on it are binomial, and rho is the least favourable error in [eps, 1].",
        name="ghost_sample",
    )

t.note("Step 5. The lecture leaves m on both sides. A tangent to the logarithm solves for it.")
t.have("log(eps*m/(8*d)) <= eps*m/(8*d) - 1")
t.have("log(2*E*m/d) == 1 + log(eps*m/(8*d)) + log(16/eps)")
tangent = t.have("d*log(2*E*m/d) <= eps*m/8 + d*log(16/eps)")
t.note("Its arrows point from the goal to the condition. They are equivalences, used backwards.")
with t.suppose("m >= m0"):
    t.have("log(16/eps) >= 1 and log(2/delta) >= log(2)")
    enough = t.have("eps*m/8 >= d*log(16/eps) + log(2/delta)")
    large = t.have("eps*m/8 >= log(2) and m >= d")
    half = t.calc(
        "P(T <= eps*m/2)",
        step("<= exp(-eps*m/8)", using=hidden),
        step("<= exp(-log(2))", using=large),
        "== 1/2",
    )
    solved = t.have("d*log(2*E*m/d) + log(2/delta) <= eps*m/4", using=[tangent, enough])
    t.calc(
        "bad",
        step("<= 2*ghost", using=[doubled, half]),
        step("<= 2*(2*E*m/d)^d*exp(-eps*m/4)", using=[union, large]),
        "== 2*exp(d*log(2*E*m/d) - eps*m/4)",
        step("<= 2*exp(-log(2/delta))", using=solved),
        "== delta",
    )
t.conclude("m >= m0 implies bad <= delta", name="consistent_is_accurate")

with t.suppose("eps <= 1/2"):
    t.have("log(1/eps) >= log(2) and log(1/delta) > 0")
    t.have("log(16/eps) <= 5*log(1/eps)")
    t.have("d*log(16/eps) + log(2/delta) <= 6*(d*log(1/eps) + log(1/delta))")
t.conclude(
    "eps <= 1/2 implies m0 <= 48*(d*log(1/eps) + log(1/delta))/eps",
    asymptotic="O((d*log(1/eps) + log(1/delta))/eps)",
    name="sample_size",
)
