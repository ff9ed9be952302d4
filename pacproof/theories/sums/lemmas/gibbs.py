"""The Kullback-Leibler divergence is not negative."""

from pacproof import Theorem

t = Theorem("Gibbs' inequality")
t.let("p(i: int)", "real")
t.let("q(i: int)", "real")
t.let(m="int", n="int")
t.given("forall(p(i) > 0 and q(i) > 0, (i, m, n))")
t.given("Sum(q(i), (i, m, n)) <= Sum(p(i), (i, m, n))")
t.have("Sum(p(i)*log(p(i)/q(i)), (i, m, n)) >= Sum(p(i) - q(i), (i, m, n))")
t.conclude("Sum(p(i)*log(p(i)/q(i)), (i, m, n)) >= 0")
