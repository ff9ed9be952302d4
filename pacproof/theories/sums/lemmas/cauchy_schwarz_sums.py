"""The square of a sum of products is at most the product of the sums of squares."""

from pacproof import Theorem
from pacproof.lemmas import cauchy_schwarz_weighted

t = Theorem("The Cauchy-Schwarz inequality")
t.let("a(i: int)", "real")
t.let("b(i: int)", "real")
t.let(m="int", n="int")
t.conclude(
    "Sum(a(i)*b(i), (i, m, n))^2 <= Sum(a(i)^2, (i, m, n))*Sum(b(i)^2, (i, m, n))",
    by=cauchy_schwarz_weighted(a="i -> a(i)^2", b="i -> b(i)^2", c="i -> a(i)*b(i)"),
)
