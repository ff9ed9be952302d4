"""Projected online gradient descent has small regret, and smooth descent has the rate 1/T.

The convex set is where c is at most 0. Of the projection onto it, only the obtuse angle is needed.
The two results share no hypothesis but those on the step size and the horizon.
"""

from pacproof import Theorem, induction

t = Theorem(
    "Gradient descent",
    source="Zinkevich, Online convex programming and generalized infinitesimal gradient ascent "
    "(2003); Nesterov, Introductory lectures on convex optimization (2004)",
)
t.let(T="int", eta="real", G="real", L="real", u="vector")
t.let("ell(s, v: vector)", "real")
t.let("c(v: vector)", "real")
t.let("Pi(v: vector)", "vector")
t.let("f(v: vector)", "real")
t.let("grad(v: vector)", "vector")
for sequence in ("x(s)", "g(s)", "z(s)"):
    t.let(sequence, "vector")
t.given("T >= 1", "eta > 0")

t.define(
    projected="c(u) <= 0 and forall(forall(c(b) <= 0 implies dot(a - Pi(a), b - Pi(a)) <= 0, "
    "b: vector), a: vector) and forall(x(s + 1) == Pi(x(s) - eta*g(s)), (s, 1, T))",
    subgradients="forall(norm(g(s)) <= G and forall(ell(s, v) >= ell(s, x(s)) "
    "+ dot(g(s), v - x(s)), v: vector), (s, 1, T))",
    regret="Sum(ell(s, x(s)) - ell(s, u), (s, 1, T))",
)
t.define("D(s)", "norm(x(s) - u)^2")
with t.suppose("projected", "subgradients"):
    with t.fix("s", "1 <= s <= T"):
        t.calc(
            "D(s + 1)",
            "<= norm(x(s) - eta*g(s) - u)^2",
            "== D(s) - 2*eta*dot(g(s), x(s) - u) + eta^2*norm(g(s))^2",
        )
        t.have("ell(s, x(s)) - ell(s, u) <= (D(s) - D(s + 1))/(2*eta) + eta*G^2/2")
    t.calc(
        "regret",
        "<= Sum((D(s) - D(s + 1))/(2*eta) + eta*G^2/2, (s, 1, T))",
        "== (D(1) - D(T + 1))/(2*eta) + eta*G^2*T/2",
        "<= D(1)/(2*eta) + eta*G^2*T/2",
    )
t.conclude("projected and subgradients implies regret <= D(1)/(2*eta) + eta*G^2*T/2")

t.define(
    smooth="forall(forall(0 <= f(b) - f(a) - dot(grad(a), b - a) <= L/2*norm(b - a)^2, "
    "b: vector), a: vector)",
    descent="eta*L <= 1 and forall(z(s + 1) == z(s) - eta*grad(z(s)), (s, 1, T))",
)
t.define("Z(s)", "norm(z(s) - u)^2")
with t.suppose("smooth", "descent"):
    with t.fix("s", "1 <= s <= T"):
        t.have("f(z(s + 1)) <= f(z(s)) - eta/2*norm(grad(z(s)))^2")
        t.have("f(z(s + 1)) - f(u) <= (Z(s) - Z(s + 1))/(2*eta)")
    t.have("T*(f(z(T + 1)) - f(u)) <= (Z(1) - Z(T + 1))/(2*eta)", by=induction("T"))
    t.have("f(z(T + 1)) - f(u) <= Z(1)/(2*eta*T)")
t.conclude("smooth and descent implies f(z(T + 1)) - f(u) <= Z(1)/(2*eta*T)")
