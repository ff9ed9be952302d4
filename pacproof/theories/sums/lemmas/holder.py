"""A sum of products is at most the product of the norms, for conjugate exponents."""

from pacproof import Theorem

t = Theorem("Hölder's inequality")
t.let("a(i: int)", "real")
t.let("b(i: int)", "real")
t.let(p="real", q="real", m="int", n="int")
t.given("p > 1", "q > 1", "1/p + 1/q == 1")
t.define("u(i: int)", "abs(a(i))^p")
t.define("v(i: int)", "abs(b(i))^q")
t.define(A="Sum(u(i), (i, m, n))", B="Sum(v(i), (i, m, n))")
t.define(S="Sum(abs(a(i)*b(i)), (i, m, n))", N="A^(1/p)*B^(1/q)")
with t.fix("x", "x >= 0", kind="real"), t.fix("y", "y >= 0", kind="real"):
    young = t.have("x^(1/p)*y^(1/q) <= x/p + y/q")
with t.case("A > 0", "B > 0"):
    with t.fix("i", "m <= i <= n"):
        t.have("(u(i)/A)^(1/p)*(v(i)/B)^(1/q) <= u(i)/(p*A) + v(i)/(q*B)", using=young)
        t.have("abs(a(i)*b(i)) == N*(u(i)/A)^(1/p)*(v(i)/B)^(1/q)")
        t.have("abs(a(i)*b(i)) <= N*(u(i)/(p*A) + v(i)/(q*B))")
    t.calc("S", "<= Sum(N*(u(i)/(p*A) + v(i)/(q*B)), (i, m, n))", "== N")
with t.otherwise():
    t.have("forall(a(i)*b(i) == 0, (i, m, n))")
    t.have("S <= N")
t.conclude("abs(Sum(a(i)*b(i), (i, m, n))) <= S <= N")
