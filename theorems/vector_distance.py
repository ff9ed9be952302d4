"""The distance between two vectors is sqrt(2)-Lipschitz in the pair, in every dimension."""

from pacproof import Theorem

t = Theorem("The distance between two vectors is Lipschitz")
t.let(u="vector", v="vector", x="vector", y="vector")  # the pair (u, v) moves to (x, y)
t.define(change="abs(norm(u - v) - norm(x - y))", a="norm(u - x)", b="norm(v - y)")

t.calc("change", "<= norm((u - x) - (v - y))", "<= a + b")
t.conclude("change <= a + b", name="each_move")
t.have("a + b <= sqrt(2)*sqrt(a^2 + b^2)")
t.conclude("change <= sqrt(2)*sqrt(a^2 + b^2)", name="lipschitz")
