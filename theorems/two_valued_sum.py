"""A sum of s terms that are a, and n - s that are b."""

from pacproof import Theorem

t = Theorem("A sum with two values")
t.let(s="int", n="int", a="real", b="real")
t.let("f(j: int)", "real")
t.given("0 <= s <= n", "forall(f(j) == a, (j, 1, s))", "forall(f(j) == b, (j, s + 1, n))")
t.have("Sum(f(j), (j, 1, s)) == s*a")
t.have("Sum(f(j), (j, s + 1, n)) == (n - s)*b")
t.have("Sum(f(j), (j, 1, n)) == Sum(f(j), (j, 1, s)) + Sum(f(j), (j, s + 1, n))")
t.conclude("Sum(f(j), (j, 1, n)) == s*a + (n - s)*b")
