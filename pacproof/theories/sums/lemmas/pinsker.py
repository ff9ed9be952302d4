"""The total variation distance of two distributions is at most the root of half a divergence."""

from pacproof import Theorem
from pacproof.lemmas import cauchy_schwarz_weighted

t = Theorem("Pinsker's inequality")
t.let("p(i: int)", "real")
t.let("q(i: int)", "real")
t.let(m="int", n="int")
t.given("forall(p(i) > 0 and q(i) > 0, (i, m, n))")
t.given("Sum(p(i), (i, m, n)) == 1", "Sum(q(i), (i, m, n)) == 1")
t.define(KL="Sum(p(i)*log(p(i)/q(i)), (i, m, n))", L1="Sum(abs(p(i) - q(i)), (i, m, n))")
t.define("weight(i: int)", "(2*p(i) + 4*q(i))/3")
t.define("excess(i: int)", "p(i)*log(p(i)/q(i)) - p(i) + q(i)")
t.note("At each i, the square of p(i) - q(i) is at most weight(i)*excess(i).")
t.have(
    "L1^2 <= Sum(weight(i), (i, m, n))*Sum(excess(i), (i, m, n))",
    by=cauchy_schwarz_weighted(
        "i -> weight(i)", "i -> excess(i)", "i -> abs(p(i) - q(i))", "m", "n"
    ),
)
t.conclude("L1^2 <= 2*KL")
t.conclude("L1/2 <= sqrt(KL/2)")
