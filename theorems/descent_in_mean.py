"""The bookkeeping of stochastic gradient descent, with numbers in place of vectors.

D(s) is the squared distance to the target, which a step of size eta lowers by its gain and raises
by its squared length. The excess loss is at most the gain, on average.
"""

from pacproof import Theorem

t = Theorem("A potential that falls on average")
t.let(T="int", eta="real", G="real", R="real", error="random")
for family in ("D", "gain", "square", "excess"):
    t.let(f"{family}(s: int)", "random")
t.given("T >= 1", "eta > 0", "D(1) <= R^2", "D(T + 1) >= 0")
t.given("forall(D(s + 1) <= D(s) - 2*eta*gain(s) + eta^2*square(s), (s, 1, T))")
t.given("forall(integrable(square(s)) and Mean(square(s)) <= G^2, (s, 1, T))")
t.given("forall(integrable(gain(s)) and integrable(excess(s)), (s, 1, T))")
t.given("forall(Mean(excess(s)) <= Mean(gain(s)), (s, 1, T))")
t.given("integrable(error)", "error <= Sum(excess(s), (s, 1, T))/T")
t.define("net(s: int)", "2*eta*gain(s) - eta^2*square(s)")
t.calc(
    "Sum(net(s), (s, 1, T))", "<= Sum(D(s) - D(s + 1), (s, 1, T))", "== D(1) - D(T + 1)", "<= R^2"
)
t.calc("Sum(Mean(net(s)), (s, 1, T))", "== Mean(Sum(net(s), (s, 1, T)))", "<= R^2")
with t.fix("s", "1 <= s <= T"):
    t.have("Mean(excess(s)) <= Mean(net(s))/(2*eta) + eta*G^2/2")
t.calc(
    "Sum(Mean(excess(s)), (s, 1, T))",
    "<= Sum(Mean(net(s)), (s, 1, T))/(2*eta) + eta*G^2*T/2",
    "<= R^2/(2*eta) + eta*G^2*T/2",
)
t.conclude("Sum(Mean(excess(s)), (s, 1, T)) <= R^2/(2*eta) + eta*G^2*T/2")
t.calc("Mean(error)", "<= Sum(Mean(excess(s)), (s, 1, T))/T", "<= R^2/(2*eta*T) + eta*G^2/2")
t.conclude("Mean(error) <= R^2/(2*eta*T) + eta*G^2/2")
