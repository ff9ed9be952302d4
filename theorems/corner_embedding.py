"""An anchor can be put nearer to or farther from each of k - 1 unit vectors than from the first.

The label y(j) is 1 if the j-th unit vector is to be nearer than the first, and 0 if farther. The
anchor has the coordinates 1/2, y(2), ..., y(k), and zeros up to d.
"""

from pacproof import Theorem, step

t = Theorem("An anchor for every labeling")
t.let(d="int", k="int", p="real")
t.let("y(j: int)", "real")
t.given("p > 0", "2 <= k <= d", "forall(y(j) == 0 or y(j) == 1, j: int)")
t.define("x(c: int)", "Ind(c == 1)/2 + Ind(2 <= c <= k)*y(c)")
t.define("term(j: int, c: int)", "abs(x(c) - Ind(c == j))^p")
t.define("power(j: int)", "Sum(term(j, c), (c, 1, d))")  # of the distance to the j-th unit vector

with t.fix("j", "2 <= j <= k"):
    t.note("The two distances differ only in coordinate j.")
    with t.fix("c", "1 <= c <= d"):
        t.define(gap="term(1, c) - term(j, c) == Ind(c == j)*(2*y(j) - 1)")
        with t.case("c == j"):
            t.have("term(1, c) == y(j) and term(j, c) == 1 - y(j)")
            t.have("gap")
        with t.otherwise():
            t.have("abs(x(c) - Ind(c == 1)) == abs(x(c) - Ind(c == j))")
            t.have("gap")
        gap = t.have("gap")
    each = t.calc(
        "power(1) - power(j)",
        step("== Sum(Ind(c == j)*(2*y(j) - 1), (c, 1, d))", using=gap),
        "== 2*y(j) - 1",
    )
t.conclude("forall(power(1) - power(j) == 2*y(j) - 1, (j, 2, k))", using=each)
