"""The overlap of two distributions is at least half the square of their Hellinger affinity."""

from pacproof import Theorem
from pacproof.lemmas import cauchy_schwarz_weighted

t = Theorem("Le Cam's inequality")
t.let("p(i: int)", "real")
t.let("q(i: int)", "real")
t.let(m="int", n="int")
t.given("forall(p(i) >= 0 and q(i) >= 0, (i, m, n))")
t.given("Sum(p(i), (i, m, n)) == 1", "Sum(q(i), (i, m, n)) == 1")
t.define(overlap="Sum(min(p(i), q(i)), (i, m, n))", affinity="Sum(sqrt(p(i)*q(i)), (i, m, n))")
t.have(
    "affinity^2 <= overlap*Sum(p(i) + q(i), (i, m, n))",
    by=cauchy_schwarz_weighted(
        "i -> min(p(i), q(i))", "i -> p(i) + q(i)", "i -> sqrt(p(i)*q(i))", "m", "n"
    ),
)
t.conclude("overlap >= affinity^2/2")
