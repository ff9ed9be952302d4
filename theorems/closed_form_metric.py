"""One formula gives a metric on N points with any labels on a tree of triplets.

Anchor i compares each later point j with the next, and y(i, j) is 1 if j is to be the nearer and -1
if not. These are the triplets of Theorem 2.1. Anchor i + 1 also compares i with i + 2, with the
label z(i), which joins the paths into a tree. A distance is 6*N plus the labels on the way to it.
"""

from pacproof import Theorem

t = Theorem("A metric for every labeling")
t.let(N="int")
t.let("y(i: int, j: int)", "real")
t.let("z(i: int)", "real")
t.given("forall(forall(abs(y(i, j)) == 1, j: int), i: int)", "forall(abs(z(i)) == 1, i: int)")
t.define("rho(i: int, j: int)", "6*N + Sum(z(m), (m, 1, i - 1)) + Sum(y(i, m), (m, i + 1, j - 1))")

t.note("Any two distances add up to more than a third, so no triangle inequality fails.")
with t.fix("i", "1 <= i <= N"), t.fix("j", "i + 1 <= j <= N"):
    t.have("abs(Sum(z(m), (m, 1, i - 1))) <= i - 1")
    t.have("abs(Sum(y(i, m), (m, i + 1, j - 1))) <= j - i - 1")
    near = t.have("5*N <= rho(i, j) <= 7*N")
t.conclude("forall(forall(5*N <= rho(i, j) <= 7*N, (j, i + 1, N)), (i, 1, N))", using=near, name="metric")

t.note("Each triplet has its label.")
t.conclude("forall(forall(rho(i, j + 1) - rho(i, j) == y(i, j), (j, i + 1, N - 1)), (i, 1, N))", name="paths")
t.conclude("forall(rho(i + 1, i + 2) - rho(i, i + 1) == z(i), (i, 1, N - 2))", name="joins")
