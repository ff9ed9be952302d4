"""An optimal linear representation keeps the most frequent invariant features, and no spurious one.

The poster's proposition is informal, and fixes neither the loss nor the class. This is one way to
make it exact, and the whole model stands in the hypotheses.

The input has D uncorrelated features Z(j) with mean 0, and its representation is the sum of the
Z(j)*c(j). A positive pair shares the invariant features and redraws the spurious ones, so feature j
has the covariance F(j) with its counterpart Y(j): its frequency, or 0 if it is spurious. The loss
of a margin is its negative. No c(j) is longer than 1, and their squared lengths add up to at most
r.

The closed form v is 1 where F is above a threshold tau, and 0 below it. It exists if at least r
features have a positive frequency: tau is the r-th largest. Nothing is assumed.
"""

from pacproof import Theorem, pointwise

t = Theorem(
    "Optimal representation (one formalisation of an informal claim)",
    source="Shi et al., The Trade-off between Label Efficiency and Universality (poster)",
)
t.let(D="int", r="real", tau="real")
t.let("c(j: int)", "vector")
t.let("F(j: int)", "real")
t.let("v(j: int)", "real")  # the weights of the closed form
t.let("Z(j: int)", "random")
t.let("Y(j: int)", "random")
t.define("w(j: int)", "norm(c(j))^2")
t.define(anchor="Sum(Z(j)*c(j), (j, 1, D))", positive="Sum(Y(j)*c(j), (j, 1, D))")
t.given("D >= 1", "forall(integrable(Z(j)) and Mean(Z(j)) == 0, (j, 1, D))")
t.given(
    "forall(forall(integrable(Z(i)*Y(j)) and Mean(Z(i)*Y(j)) == Ind(i == j)*F(i),"
    " (j, 1, D)), (i, 1, D))"
)
t.given("forall(w(j) <= 1, (j, 1, D))", "Sum(w(j), (j, 1, D)) <= r")
t.given("tau > 0", "forall(0 <= v(j) <= 1 and (F(j) - tau)*v(j) == max(F(j) - tau, 0), (j, 1, D))")
t.given("Sum(v(j), (j, 1, D)) == r")
t.define(negative="Sum(Mean(Z(j))*c(j), (j, 1, D))")
t.define(loss="-Mean(dot(anchor, positive - negative))", least="-Sum(F(j)*v(j), (j, 1, D))")
t.define(spurious="Sum(w(j)*Ind(F(j) == 0), (j, 1, D))")

t.define("pair(i: int, j: int)", "Mean(Z(i)*Y(j))*dot(c(i), c(j))")
t.define(products="Sum(Sum(Z(i)*Y(j)*dot(c(i), c(j)), (j, 1, D)), (i, 1, D))")
t.define(gain="Sum(F(j)*w(j), (j, 1, D))")

t.note("The negative has mean 0, and different features are uncorrelated.")
t.have("negative == 0")
margin = t.calc("dot(anchor, positive - negative)", "== dot(anchor, positive)", "== products")
t.have("Mean(products) == Sum(Sum(pair(i, j), (j, 1, D)), (i, 1, D))")
with t.fix("i", "1 <= i <= D"):
    with t.fix("j", "1 <= j <= D"):
        t.have("Mean(Z(i)*Y(j)) == Ind(i == j)*F(i)")
        t.have("pair(i, j) == Ind(i == j)*F(i)*dot(c(i), c(j))")
    row = t.calc(
        "Sum(pair(i, j), (j, 1, D))",
        "== Sum(Ind(i == j)*F(i)*dot(c(i), c(j)), (j, 1, D))",
        "== F(i)*dot(c(i), c(i))",
        "== F(i)*w(i)",
    )
t.have("Sum(Sum(pair(i, j), (j, 1, D)), (i, 1, D)) == gain", using=row)
t.have("Mean(products) == gain")
t.have("Mean(dot(anchor, positive - negative)) == Mean(products)", by=pointwise(margin))
linear = t.conclude("loss == -gain", name="loss")

t.note("Feature by feature, v gains over w at least tau times the weight that w wastes.")
with t.fix("j", "1 <= j <= D"):
    t.have("0 <= w(j) <= 1 and 0 <= v(j) <= 1 and (F(j) - tau)*v(j) == max(F(j) - tau, 0)")
    t.have("w(j)*Ind(F(j) == 0) >= 0", name="wasted")
    better = t.have("(F(j) - tau)*(v(j) - w(j)) >= tau*w(j)*Ind(F(j) == 0)")
t.have("spurious >= 0", using="wasted")
t.define(spent="Sum(w(j), (j, 1, D))", budget="Sum(v(j), (j, 1, D))")
t.have("-least - gain >= tau*(budget - spent + spurious)", using=better)
t.conclude("loss >= least", using=linear, name="closed_form_is_optimal")
t.conclude("loss <= least implies spurious == 0", using=linear, name="no_spurious_weight")
