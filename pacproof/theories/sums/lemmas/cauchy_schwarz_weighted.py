"""The form of Cauchy-Schwarz that needs no square roots, and so covers weights and vectors."""

from pacproof import Theorem, induction

t = Theorem("The Cauchy-Schwarz inequality")
t.let("a(i: int)", "real")
t.let("b(i: int)", "real")
t.let("c(i: int)", "real")
t.let(m="int", n="int")
t.given("forall(a(i) >= 0 and b(i) >= 0 and c(i)^2 <= a(i)*b(i), (i, m, n))")
t.conclude("Sum(c(i), (i, m, n))^2 <= Sum(a(i), (i, m, n))*Sum(b(i), (i, m, n))", by=induction("n"))
