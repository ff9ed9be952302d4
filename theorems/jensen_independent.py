"""A convex function of an inner product of independent bounded vectors can only fall, on average,
when one of them is replaced by its mean.
"""

from pacproof import Theorem, load, pointwise
from pacproof.lemmas import jensen

has_mean = load("convex_integrable")

t = Theorem("Jensen's inequality in one of two independent vectors")
t.let("f(x)", "real")
t.let(X="random vector", W="random vector", m="vector", R="real", B="real")
t.given("convex(f)", "norm(X) <= R", "norm(W) <= B", "independent(X, W)", "Mean(W) == m")
t.define("phi(v: vector)", "Mean(f(dot(v, W)))")
with t.fix("v", kind="vector"):
    defined = t.have("integrable(f(dot(v, W)))", by=has_mean(f="f", X="dot(v, W)", c="norm(v)*B"))
    t.have("Mean(dot(v, W)) == dot(v, m)")
    t.have("f(Mean(dot(v, W))) <= phi(v)", by=jensen(f="f", X="dot(v, W)"))
    fixed = t.have("f(dot(v, m)) <= phi(v)", using=defined)
t.define(before="f(dot(X, W))", after="f(dot(X, m))")
one = t.have("integrable(before)", by=has_mean(f="f", X="dot(X, W)", c="R*B"))
other = t.have("integrable(after)", by=has_mean(f="f", X="dot(X, m)", c="R*norm(m)"))
t.note("Since W is independent of X, to condition on X is to treat it as fixed.")
t.have("Mean(before | X) == phi(X)", using=[one, defined])
t.have("after <= phi(X)", by=pointwise(fixed), using=defined)
t.have("after <= Mean(before | X)", using=[one, defined])
t.conclude("Mean(after) <= Mean(before)", using=[one, other])
