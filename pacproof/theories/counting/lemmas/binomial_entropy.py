"""A binomial coefficient is at least the exponential of its entropy, over twice the root of n."""

from pacproof import Theorem

t = Theorem("Stirling's bound on a binomial coefficient")
t.let(n="int", k="int")
t.given("1 <= k < n")
t.define("main(j)", "(j + 1/2)*log(j) - j + log(2*pi)/2")
t.define(entropy="k*log(n/k) + (n - k)*log(n/(n - k))")
t.have("log(factorial(n)) >= main(n)")
t.have("log(factorial(k)) <= main(k) + 1/12")
t.have("log(factorial(n - k)) <= main(n - k) + 1/12")
t.have("log(k) + log(n - k) <= 2*log(n) - 2*log(2)")
t.have("log(binomial(n, k)) >= entropy - log(n)/2 - log(2)")
t.conclude("binomial(n, k) >= (n/k)^k*(n/(n - k))^(n - k)/(2*sqrt(n))")
