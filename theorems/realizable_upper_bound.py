"""A consistent learner needs at most (8/eps)*(d*log(16/eps) + log(2/delta)) examples.

This is the realizable case of Theorem 0.4, whose proof the lecture heads "Theorem 0.3". It assumes
two textbook facts, that mistakes on a ghost sample are binomial and that S is a random half of the
two samples, and what Sauer's lemma assumes.
"""

from pacproof import Theorem, load, step
from pacproof.lemmas import chernoff_lower

sauer_lemma, random_half = load("sauer_lemma"), load("random_half")

t = Theorem(
    "Theorem 0.4, realizable case",
    source="Sorrell, lecture notes on VC Dimension and PAC Learnability",
)
t.let(m="int", d="int", eps="real", delta="real")
t.define(m0="8/eps*(d*log(16/eps) + log(2/delta))")
t.given("d >= 1", "0 < eps < 1", "0 < delta < 1", "m >= 1")
t.share(sauer_lemma, "growth")
t.unspecified(
    "bad(m, d, eps)",
    about="the probability that some hypothesis with an error above eps is consistent with the "
    "sample S, for the worst distribution and class of VC dimension d",
)
t.unspecified(
    "ghost(m, d, eps)",
    about="the probability that one such also errs on more than eps/2 of a second",
)
t.unspecified("hardest(m, eps)", about="the error at which that is least likely")

t.note("Steps 1 to 3. A hypothesis with error rho >= eps makes T mistakes on the ghost sample.")
t.define(rho="min(1, max(eps, hardest))")
t.let(T="Binomial(m, rho)")
hidden = t.calc(
    "P(T <= eps*m/2)",
    "<= P(T <= rho*m/2)",
    step("<= exp(-rho*m/8)", by=chernoff_lower("T", t="1/2")),
    "<= exp(-eps*m/8)",
)

t.let(r="real", R="Binomial(m, r)")
independent = t.argued(
    "ghost >= bad*(1 - P(T <= eps*m/2)) and bad >= 0",
    why="A textbook fact: given a bad S, the mistakes of a hypothesis that makes it bad are "
    "binomial on an independent ghost sample. The worst error from eps to 1 is rho.",
    name="ghost_sample",
)
with t.suppose("P(T <= eps*m/2) <= 1/2"):
    doubled = t.have("bad <= 2*ghost", using=independent)

t.note(
    "Step 4. Of the labelings of the worst 2m points, G have more than eps*m/2 mistakes. A uniform "
    "seed U draws S from these points, and clean(h, k) is 1 if its first k miss the mistakes of h."
)
t.unspecified("mistaken(m, d, eps)", kind="int")
t.unspecified("mistakes(m, d, eps, h)", "missed(m, d, eps, h, k, u)")
t.define(G="mistaken(m, d, eps)")
t.define("wrong(h: int)", "mistakes(m, d, eps, h)")
with t.suppose("m >= 1"):
    t.let(U="Uniform(0, 1)")
    t.define("clean(h: int, k: int)", "missed(m, d, eps, h, k, U)")
    t.define("p(h: int, k: int)", "P(clean(h, k) == 1)")
    t.define("draw(h: int, k: int)", "p(h, k + 1) == p(h, k)*max(1 - wrong(h)/(2*m - k), 0)")
    t.define(some="P(exists(clean(h, m) == 1, (h, 1, G)))")
    half = t.argued(
        "ghost <= some and 0 <= G <= growth(2*m, d) and forall(wrong(h) >= eps*m/2, (h, 1, G))"
        " and forall(forall(draw(h, k), (k, 0, m - 1)), (h, 1, G))",
        why="A textbook fact: the order of independent examples with one law is uniformly random. "
        "So given the 2m points, S is drawn from them without replacement.",
        name="random_half",
    )
    t.have(
        "some <= G*(1 - eps/4)^m",
        by=random_half("m", "G", "eps", "wrong", "(h, k) -> clean(h, k)"),
        using=half,
        name="union_bound",
    )
    t.have("ghost <= G*(1 - eps/4)^m and 0 <= G <= growth(2*m, d)", using=half)
    t.have("0 <= (1 - eps/4)^m <= exp(-eps*m/4)")
    summed = t.have("ghost <= growth(2*m, d)*exp(-eps*m/4)")
split = t.have("ghost <= growth(2*m, d)*exp(-eps*m/4)", using=summed)
with t.suppose("m >= d"):
    t.have("growth(2*m, d) <= (2*E*m/d)^d", by=sauer_lemma("2*m", "d"))
    union = t.have("ghost <= (2*E*m/d)^d*exp(-eps*m/4)", using=split)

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

t.erratum(
    "P(R/m - r <= -eps/2) <= P(R/m - r <= -r/2)",
    given=["0 < eps < r <= 1", "m >= 8*log(2)/eps"],
    error="The first link of the Chernoff chain goes the wrong way",
    where="Step 3 of the proof of Theorem 0.4",
    printed="Pr[R_T(h_S) − R_D(h_S) ≤ −ε/2] ≤ Pr[R_T(h_S) − R_D(h_S) ≤ −ρ/2]",
    construction="We write r for the true error ρ, and R for the number of mistakes on the ghost "
    "sample.",
    fix="Skip the deviation eps/2. An empirical error of at most eps/2 is at most half of the "
    "true one.",
    fixed=hidden,
    name="wrong_direction",
)
with t.suppose("m >= 8*log(2)/eps"):
    t.have("-eps*m/8 <= log(1/2)")
    corrected = t.have("exp(-eps*m/8) <= 1/2")
t.erratum(
    "exp(-eps*m/8) <= 1/2",
    given=["0 < eps < 1", "m >= 1", "m >= 8*log(1/2)/eps"],
    error="The bound on m is negative",
    rank="typo",
    where="Step 3 of the proof of Theorem 0.4",
    fix="Write log(2) for log(1/2).",
    fixed=corrected,
    name="negative_bound",
)
