"""An optimal linear representation keeps the most frequent invariant features, and no spurious one.

This is one formalisation of an informal claim: the poster fixes neither the loss nor the class.
The input is x = M*z with M orthonormal, phi(x) = W*x, and the loss of a margin is its negative.
The features z_j are uncorrelated, and a positive pair redraws the spurious ones. The contrastive
loss is then minus the sum of F_j*w_j, where w_j is the squared norm of W*M*e_j, and the frequency
F_j is the variance of z_j if it is invariant and 0 if it is spurious. If W has spectral norm at
most 1 and squared Frobenius norm at most r, the weights lie in [0, 1] and add up to at most r.
"""

from pacproof import Theorem, pointwise

t = Theorem(
    "Optimal representation (one formalisation of an informal claim)",
    source="Shi et al., The Trade-off between Label Efficiency and Universality (poster)",
)
# Of a feature drawn uniformly: its frequency, any weight, and its weight in the closed form.
t.let(F="random", w="random", v="random", tau="real")
t.given("0 <= F <= 1", "0 <= w <= 1", "0 <= v <= 1", "tau > 0")
t.given("(F - tau)*v == max(F - tau, 0)")  # v is 1 above the threshold tau, and 0 below it
t.given("Mean(w) <= Mean(v)")  # v spends the whole budget r
t.define(spurious="Mean(w*Ind(F == 0))")

t.note(
    "Such a v exists if at least r features have a positive frequency: tau is the r-th largest. "
    "Features whose frequency is tau may share what is left in any way, so v need not be unique."
)
t.note("Feature by feature, v gains over w at least tau times the weight that w wastes.")
gain = t.have("(F - tau)*(v - w) >= tau*w*Ind(F == 0)")
mean_gain = t.have(
    "Mean(F*v) - Mean(F*w) >= tau*(Mean(v) - Mean(w) + spurious)", by=pointwise(gain)
)
t.have("Mean(F*v) - Mean(F*w) >= tau*spurious", using=mean_gain)
t.have("spurious >= 0")
t.conclude("Mean(F*w) <= Mean(F*v)", name="closed_form_is_optimal")
t.conclude("Mean(F*w) >= Mean(F*v) implies spurious == 0", name="no_spurious_weight")
