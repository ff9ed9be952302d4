"""A random half of 2*m points seldom misses all the mistakes of any one of G labelings.

Labeling h has wrong(h) mistakes, which is at least eps*m/2. The half is drawn without replacement,
and clean(h, k) is 1 if the first k draws miss those mistakes.
"""

from pacproof import Theorem, induction, step

t = Theorem("A random half misses no labeling's mistakes")
t.let(m="int", G="int", eps="real")
t.let("wrong(h: int)", "real")
t.let("clean(h: int, k: int)", "random")
t.define("p(h: int, k: int)", "P(clean(h, k) == 1)")
t.given("m >= 1", "G >= 0", "0 <= eps <= 1", "forall(wrong(h) >= eps*m/2, (h, 1, G))")
t.given(
    "forall(forall(p(h, k + 1) == p(h, k)*max(1 - wrong(h)/(2*m - k), 0),"
    " (k, 0, m - 1)), (h, 1, G))"
)

with t.fix("h", "1 <= h <= G"):
    t.have("wrong(h) >= eps*m/2")
    first = t.have("p(h, 0) <= (1 - eps/4)^0")
    with t.fix("k", "0 <= k <= m - 1"):
        t.have("p(h, k + 1) == p(h, k)*max(1 - wrong(h)/(2*m - k), 0)")
        t.have("max(1 - wrong(h)/(2*m - k), 0) <= 1 - eps/4")
        t.have("p(h, k) >= 0")
        t.have("p(h, k + 1) <= p(h, k)*(1 - eps/4)")
        later = t.have("p(h, k) <= (1 - eps/4)^k implies p(h, k + 1) <= (1 - eps/4)^(k + 1)")
    each = t.have("p(h, m) <= (1 - eps/4)^m", by=induction("m"), using=[first, later])
t.calc(
    "P(exists(clean(h, m) == 1, (h, 1, G)))",
    "<= Sum(p(h, m), (h, 1, G))",
    step("<= G*(1 - eps/4)^m", using=each),
)
t.conclude("P(exists(clean(h, m) == 1, (h, 1, G))) <= G*(1 - eps/4)^m")
