"""What is bounded at every rate s is bounded at the best one, or in the limit if none is best."""

from pacproof import Theorem

t = Theorem("The best rate")
t.let(x="real", a="real", c="real")
t.given("a >= 0", "c >= 0", "forall(s > 0 implies x <= a/s + s*c^2/2, s)")
t.define("bound(s)", "a/s + s*c^2/2")
with t.case("x > 0 and c > 0"):
    t.have("x <= bound(x/c^2)")
    t.have("x <= c*sqrt(2*a)")
with t.case("x > 0 and c == 0"):
    t.have("x <= bound((1 + a)/x)")
    t.have("x <= c*sqrt(2*a)")
with t.otherwise():
    t.have("x <= c*sqrt(2*a)")
t.conclude("x <= c*sqrt(2*a)")
