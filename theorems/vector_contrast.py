"""The contrast norm(u - v) - norm(u - w) is sqrt(6)-Lipschitz in (u, v, w), in every dimension."""

from pacproof import Theorem, load

vector_distance, contrast_constant = load("vector_distance"), load("contrast_constant")

t = Theorem("The contrast of three vectors is Lipschitz")
t.let(u="vector", v="vector", w="vector", x="vector", y="vector", z="vector")
t.define(a="norm(u - x)", b="norm(v - y)", c="norm(w - z)")  # (u, v, w) moves to (x, y, z)
t.define(near="norm(u - v) - norm(x - y)", far="norm(u - w) - norm(x - z)")

t.note("Each of the two distances changes by at most the moves of its ends.")
t.have("abs(near) <= a + b", by=vector_distance("u", "v", "x", "y"))
t.have("abs(far) <= a + c", by=vector_distance("u", "w", "x", "z"))
t.conclude(
    "abs(near - far) <= sqrt(6)*sqrt(a^2 + b^2 + c^2)",
    by=contrast_constant("near", "far", "a", "b", "c"),
)
