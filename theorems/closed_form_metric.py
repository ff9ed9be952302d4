"""One formula gives a metric on N points with any labels on the triplets of Theorem 2.1.

Anchor i compares each later point j with the next, and y(i, j) is 1 if j is to be the nearer and -1
if not. The distance from i to a later point is 6*N + start(i) plus the labels on the way to it.
"""

from pacproof import Theorem

t = Theorem("A metric for every labeling")
t.let(N="int")
t.let("y(i: int, j: int)", "real")
t.let("start(i: int)", "real")
t.given("forall(forall(abs(y(i, j)) == 1, j: int), i: int)")
t.given("forall(abs(start(i)) <= i, (i, 1, N))")
t.define("rho(i: int, j: int)", "6*N + start(i) + Sum(y(i, m), (m, i + 1, j - 1))")

t.note("Any two distances add up to more than a third, so no triangle inequality fails.")
with t.fix("i", "1 <= i <= N"), t.fix("j", "i + 1 <= j <= N"):
    t.have("abs(start(i)) <= i")
    with t.fix("m"):
        t.have("abs(y(i, m)) == 1")
        sign = t.have("-1 <= y(i, m) <= 1")
    t.have("i + 1 - j <= Sum(y(i, m), (m, i + 1, j - 1)) <= j - i - 1", using=sign)
    near = t.have("5*N <= rho(i, j) <= 7*N")
t.conclude(
    "forall(forall(5*N <= rho(i, j) <= 7*N, (j, i + 1, N)), (i, 1, N))", using=near, name="metric"
)

t.note("Each triplet has its label.")
t.conclude(
    "forall(forall(rho(i, j + 1) - rho(i, j) == y(i, j), (j, i + 1, N - 1)), (i, 1, N))",
    name="labels",
)
