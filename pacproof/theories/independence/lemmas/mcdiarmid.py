"""A function of independent variables, none of which can move it far, stays near its mean.

That X(i) moves F by at most c(i) is said by some G(i) that does not depend on X(i), with F between
G(i) and G(i) + c(i). The usual G(i) is the least that F could be, whatever X(i) is. Each
conditional mean says that a term is a function of what it is conditioned on.
"""

from pacproof import Theorem

t = Theorem("McDiarmid's inequality")
t.let(F="random", n="int", t="real", v="real")
t.let("X(i: int)", "random")
t.let("G(i: int)", "random")
t.let("c(i: int)", "real")
t.given("independent(X(i), (i, 1, n))", "integrable(F)", "Mean(F | X(j), (j, 1, n)) == F")
t.given("forall(integrable(G(i)) and G(i) <= F <= G(i) + c(i), (i, 1, n))")
t.given("forall(Mean(G(i) | X(j), (j, 1, i - 1), X(j), (j, i + 1, n)) == G(i), (i, 1, n))")
t.given("Sum(c(i)^2, (i, 1, n)) <= v", "v > 0", "t >= 0")
t.cite(
    "P(F - Mean(F) >= t) <= exp(-2*t^2/v)",
    source="McDiarmid, On the method of bounded differences (1989)",
    name="mcdiarmid",
)
t.conclude("P(F - Mean(F) >= t) <= exp(-2*t^2/v)")
