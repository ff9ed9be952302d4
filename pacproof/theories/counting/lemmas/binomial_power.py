"""Each of the k quotients that make up a binomial coefficient is at least the first."""

from pacproof import Theorem, induction

t = Theorem("The lower bound on a binomial coefficient")
t.let(n="int", k="int")
t.given("1 <= k <= n")
t.have(
    "log(factorial(n)) - log(factorial(k)) - log(factorial(n - k)) >= k*log(n/k)", by=induction("n")
)
t.conclude("binomial(n, k) >= (n/k)^k")
