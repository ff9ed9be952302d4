"""The algebra behind the poster's trade-off: the weights that are best for T tasks are uneven.

Each task has r features, of which s are shared. This file is only about the two formulas gain and
squared. poster_complexity derives them from the model.
"""

from pacproof import Theorem

t = Theorem(
    "The best weights for a mixture of tasks",
    source="Shi et al., The Trade-off between Label Efficiency and Universality (poster)",
)
t.let(r="int", s="int", T="int")
t.let(a="real", b="real")  # the weights of a shared and of a private feature
t.given("0 < s < r", "T >= 2")
t.given("0 < a <= 1", "0 < b <= 1", "s*a + T*(r - s)*b <= r")
t.define("gain(a, b)", "s*a + (r - s)*b")  # minus the contrastive loss on the mixture
t.define("squared(a, b)", "(s/a + (r - s)/b)*(s*a + (r - s)*b)")  # m times the estimate squared

t.note("Pre-training on the target task alone gives each of its features the weight 1.")
t.have("squared(1, 1) == r^2")

t.note("Of the weights that treat all private features alike, 1 and 1/T alone are optimal.")
t.have("s*1 + T*(r - s)*(1/T) == r")
t.calc("gain(a, b)", "<= s*a + (r - s*a)/T", "== gain(1, 1/T) - s*(1 - a)*(1 - 1/T)")
with t.suppose("gain(a, b) >= gain(1, 1/T)"):
    t.have("a == 1")
    t.have("b == 1/T")
    t.calc("squared(a, b)", "== r^2 + s*(r - s)*(T - 1)^2/T", "> r^2")

t.note("With no shared feature, no private one or only one task, the two estimates are equal.")
t.conclude(
    "gain(a, b) >= gain(1, 1/T) implies squared(a, b) > squared(1, 1)", name="mixture_is_worse"
)
