"""Projected stochastic gradient descent on a convex function has the rate 1/sqrt(T).

The function f is convex, with the subgradient grad(v) at v. The learner sees only g(s), which given
the iterates so far has the mean grad(x(s)). Of the projection Pi, all that is needed is that it
takes no point further from the target u: that onto a convex set with u in it does not, and nor
does the identity.
"""

from pacproof import Theorem, induction, load

t = Theorem(
    "Stochastic gradient descent",
    source="Nemirovski, Juditsky, Lan and Shapiro, Robust stochastic approximation approach to "
    "stochastic programming (2009)",
)
t.let(T="int", eta="real", G="real", R="real", u="vector")
t.let("f(v: vector)", "real")
t.let("grad(v: vector)", "vector")
t.let("Pi(v: vector)", "vector")
t.let("x(s: int)", "random vector")
t.let("g(s: int)", "random vector")
t.given("T >= 1", "eta > 0", "G > 0", "norm(x(1) - u) <= R")
t.given("forall(forall(f(b) >= f(a) + dot(grad(a), b - a), b: vector), a: vector)")
t.given("forall(norm(Pi(a) - u) <= norm(a - u), a: vector)")
t.given("forall(x(s + 1) == Pi(x(s) - eta*g(s)), (s, 1, T))")
t.given("forall(integrable(norm(g(s))^2) and Mean(norm(g(s))^2) <= G^2, (s, 1, T))")
t.given("forall(Mean(g(s) | x(r), (r, 1, s)) == grad(x(s)), (s, 1, T))")
t.define("D(s: int)", "norm(x(s) - u)^2")
t.define("gain(s: int)", "dot(g(s), x(s) - u)")
t.define(average="Sum(x(s), (s, 1, T))/T")

t.note("A step changes the distance to u as it does without noise. So its square has a mean.")
with t.fix("s", "1 <= s <= T"):
    descent = t.have("D(s + 1) <= D(s) - 2*eta*gain(s) + eta^2*norm(g(s))^2")
    with t.suppose("integrable(D(s))"):
        t.have("integrable(D(s + 1))")
t.have("integrable(D(1))")
with t.fix("s", "1 <= s <= T + 1"):
    finite = t.have("integrable(D(s))", by=induction("s"))

t.note("Given the past, the mean gain is at least the excess of f.")
t.define("expected(s: int)", "Mean(gain(s) | x(r), (r, 1, s))")
t.define("excess(s: int)", "f(x(s)) - f(u)")
with t.fix("s", "1 <= s <= T"):
    gains = t.have("integrable(gain(s))", using=finite)
    t.have("expected(s) == dot(grad(x(s)), x(s) - u)", using=finite)
    t.have("dot(grad(u), x(s) - u) <= excess(s) <= expected(s)", using=gains)
    values = t.have("integrable(excess(s))", using=[finite, gains])
    each = t.have("Mean(excess(s)) <= Mean(gain(s))", using=[finite, gains])

t.note("By convexity, the excess at the average is at most the average excess.")
t.define(error="f(average) - f(u)", regret="Sum(Mean(excess(s)), (s, 1, T))")
above = t.calc(
    "error",
    "== Sum(error + dot(grad(average), x(s) - average), (s, 1, T))/T",
    "<= Sum(excess(s), (s, 1, T))/T",
)
t.have("error >= Sum(dot(grad(u), x(s) - u), (s, 1, T))/T")
exists = t.have("integrable(error)", using=[finite, values, above])

t.note("The distances telescope, which bounds the sum of the mean gains.")
t.define(rate="R^2/(2*eta*T) + eta*G^2/2")
both = t.have(
    "regret <= R^2/(2*eta) + eta*G^2*T/2 and Mean(error) <= rate",
    by=load("descent_in_mean")(
        D="D", gain="gain", square="s -> norm(g(s))^2", excess="excess", error="error"
    ),
    using=[descent, gains, values, each, above, exists],
)
t.conclude("regret <= R^2/(2*eta) + eta*G^2*T/2", using=[both, values], name="regret")
t.conclude("Mean(error) <= rate", using=[both, exists], name="average")
with t.suppose("eta == R/(G*sqrt(T))"):
    tuned = t.have("rate == R*G/sqrt(T)")
t.conclude(
    "eta == R/(G*sqrt(T)) implies Mean(error) <= R*G/sqrt(T)", using=[exists, tuned], name="tuned"
)
