"""The norm of a sum of any number of vectors is at most the sum of their norms."""

from pacproof import Theorem, induction

t = Theorem("The triangle inequality")
t.let("v(i: int)", "vector")
t.let(m="int", n="int")
t.conclude("norm(Sum(v(i), (i, m, n))) <= Sum(norm(v(i)), (i, m, n))", by=induction("n"))
