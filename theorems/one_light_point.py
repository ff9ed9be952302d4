"""Two targets that differ at one point of weight w show the same example with probability 1 - w.

The kinds of example are those of light_points in pacproof.samples, and u and v are their two laws.
"""

from pacproof import Theorem, load, step

t = Theorem("Two targets that differ at one light point")
t.let(L="int", j="int", w="real", eta="real")
t.let("u(x: int)", "real")
t.let("v(x: int)", "real")
t.define("alike(i: int)", "u(2*i) == v(2*i) and u(2*i + 1) == v(2*i + 1)")
t.given("1 <= j <= L", "forall(u(x) >= 0, (x, 0, 2*L + 2))")
t.given("forall(u(2*i) + u(2*i + 1) == w and (i == j or alike(i)), (i, 1, L))")
t.given("u(0) == v(0) == eta", "u(1) == v(1) == eta", "u(2*L + 2) == v(2*L + 2) == 1 - 2*eta - L*w")
t.define("kept(x: int)", "u(x)*Ind(u(x) <= v(x))")
t.define("point(i: int)", "kept(2*i) + kept(2*i + 1)")

with t.fix("i", "1 <= i <= L"):
    t.have("u(2*i) >= 0 and u(2*i + 1) >= 0 and u(2*i) + u(2*i + 1) == w and (i == j or alike(i))")
    t.have("point(i) + w*Ind(i == j) >= w")
t.have("Sum(point(i), (i, 1, L)) + Sum(w*Ind(i == j), (i, 1, L)) >= L*w")
t.have("Sum(w*Ind(i == j), (i, 1, L)) == w")
t.calc(
    "Sum(kept(x), (x, 0, 2*L + 1))",
    step(
        "== Sum(Sum(kept(2*i + y), (y, 0, 1)), (i, 0, L))",
        by=load("sum_in_blocks")("2", "L + 1", "kept"),
    ),
    "== Sum(point(i), (i, 0, L))",
    "== point(0) + Sum(point(i), (i, 1, L))",
    ">= 2*eta + L*w - w",
)
t.have("Sum(kept(x), (x, 0, 2*L + 2)) == Sum(kept(x), (x, 0, 2*L + 1)) + kept(2*L + 2)")
t.conclude("Sum(kept(x), (x, 0, 2*L + 2)) >= 1 - w")
