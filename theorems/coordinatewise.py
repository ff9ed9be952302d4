"""Bounds on the coordinates of a vector bound its length, and so the change in a Lipschitz loss."""

from pacproof import Theorem

t = Theorem("Lengths from coordinates")
t.let(d="int", K="real", R="real", L="real", x="Vector(d)", y="Vector(d)")
t.given("d >= 1", "K >= 0", "R >= 0", "L >= 0")
t.define(
    scaled="forall(abs(x[i]) <= K*y[i], (i, 1, d))", in_a_cube="forall(abs(x[i]) <= R, (i, 1, d))"
)

with t.suppose("scaled"):
    with t.fix("i", "1 <= i <= d"):
        t.have("x[i]^2 <= K^2*y[i]^2")
    t.have("norm(x)^2 <= K^2*norm(y)^2")
    t.have("norm(x) <= K*norm(y)")
    t.have("L*norm(x) <= K*L*norm(y)")
t.conclude("scaled implies L*norm(x) <= K*L*norm(y)", name="scaled")

with t.suppose("in_a_cube"):
    with t.fix("i", "1 <= i <= d"):
        t.have("x[i]^2 <= R^2")
    t.have("norm(x)^2 <= R^2*d")
    t.have("norm(x) <= R*sqrt(d)")
    t.have("L*norm(x) <= L*R*sqrt(d)")
t.conclude("in_a_cube implies L*norm(x) <= L*R*sqrt(d)", name="cube")
