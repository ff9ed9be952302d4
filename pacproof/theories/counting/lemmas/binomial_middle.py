"""In a row of binomial coefficients, the one that is nearer the middle is the larger."""

from pacproof import Theorem
from pacproof.lemmas import binomial_rising

t = Theorem("The peak of binomial coefficients")
t.let(n="int", k="int", j="int")
t.given("n >= 0", "abs(2*j - n) <= abs(2*k - n)")
claim = "binomial(n, k) <= binomial(n, j)"
with t.case("k < 0 or k > n"):
    t.have(claim)
with t.case("0 <= k <= j", "j <= n - k"):
    t.have(claim, by=binomial_rising(n="n", k="k", j="j"))
with t.case("0 <= n - k <= j", "j <= k"):
    t.have("binomial(n, n - k) <= binomial(n, j)", by=binomial_rising(n="n", k="n - k", j="j"))
    t.have("binomial(n, k) == binomial(n, n - k)")
    t.have(claim)
t.conclude(claim)
