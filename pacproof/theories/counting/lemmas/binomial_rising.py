"""From k to n - k, a row of binomial coefficients is at least its value at k."""

from pacproof import Theorem

t = Theorem("The rise of binomial coefficients")
t.let(n="int", k="int", j="int")
t.given("0 <= k <= j", "j <= n - k")
t.have("factorial(j)*factorial(n - j) <= factorial(k)*factorial(n - k)")
t.conclude("binomial(n, k) <= binomial(n, j)")
