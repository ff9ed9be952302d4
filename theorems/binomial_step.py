"""One more trial adds 1 to the number of successes with probability p."""

from pacproof import Theorem

t = Theorem("One more trial")
t.let(n="int", p="real")
t.let("f(i: int)", "real")
t.given("n >= 0", "0 < p < 1")
t.define("mass(k: int, i: int)", "binomial(k, i)*p^i*(1 - p)^(k - i)")
t.define(after="Sum(mass(n + 1, i)*f(i), (i, 0, n + 1))")
t.define(failed="Sum(mass(n, i)*f(i), (i, 0, n))", won="Sum(mass(n, i)*f(i + 1), (i, 0, n))")
t.define(
    stays="Sum(mass(n, i)*f(i), (i, 0, n + 1))", moves="Sum(mass(n, i - 1)*f(i), (i, 0, n + 1))"
)

t.have("stays == failed")
t.have("moves == won")
with t.fix("i", "0 <= i <= n + 1"):
    t.define(identity="binomial(n + 1, i) == binomial(n, i) + binomial(n, i - 1)")
    for place in ("i == 0", "1 <= i <= n", "i == n + 1"):
        with t.case(place):
            t.have("identity")
    t.have("identity")
    pascal = t.have("mass(n + 1, i)*f(i) == (1 - p)*mass(n, i)*f(i) + p*mass(n, i - 1)*f(i)")
t.have("after == (1 - p)*stays + p*moves", using=pascal)
t.conclude("after == (1 - p)*failed + p*won")
