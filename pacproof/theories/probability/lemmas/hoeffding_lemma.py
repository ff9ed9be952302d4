"""A bounded variable has a generating function no larger than that of a normal one."""

from pacproof import Theorem

t = Theorem("Hoeffding's lemma")
t.let(X="random", a="real", b="real", s="real")
t.given("a <= X <= b")
t.note(
    "The exponential lies below its chord from a to b. As a function of s, the logarithm of the "
    "chord's mean starts flat at 0, and its second derivative is at most (b - a)^2/4."
)
t.conclude("Mean(exp(s*(X - Mean(X)))) <= exp(s^2*(b - a)^2/8)")
