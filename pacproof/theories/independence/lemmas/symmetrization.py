"""The largest gap between means and their estimates is, on average, at most twice the largest
correlation with random signs. The class is f(1, .), ..., f(N, .), and the sample is X.
"""

from pacproof import Theorem

t = Theorem("Symmetrization")
t.let("f(h: int, x)", "real")
t.let("X(i: int)", "random")
t.let("s(i: int)", "Rademacher")
t.let(n="int", N="int")
t.given("n >= 0", "N >= 1", "independent(X(i), (i, 1, n), s(i), (i, 1, n))")
t.given("forall(forall(integrable(f(h, X(i))), (i, 1, n)), (h, 1, N))")
t.define(
    gap="Max(Sum(Mean(f(h, X(i))) - f(h, X(i)), (i, 1, n)), (h, 1, N))",
    fit="Max(Sum(s(i)*f(h, X(i)), (i, 1, n)), (h, 1, N))",
)
t.cite(
    "Mean(gap) <= 2*Mean(fit)",
    source="Giné and Zinn, Some limit theorems for empirical processes (1984)",
    name="symmetrization",
)
t.conclude("Mean(gap) <= 2*Mean(fit)")
