"""The linear programme behind the poster's optimal representation, for any features.

A feature is drawn at random. F is its frequency, and w its weight in some representation. The best
weights v are 1 above a threshold of frequency and 0 below it. This file says nothing of
representations themselves: poster_representation proves that their loss is minus the total of F*w.
"""

from pacproof import Theorem, pointwise

t = Theorem(
    "The best weights for features of given frequencies",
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
