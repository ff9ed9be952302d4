"""Pre-training on T tasks raises the target task's estimated Rademacher complexity above r/sqrt(m).

This is one formalisation of an informal claim, in the linear model of optimal_representation. Each
task has r invariant features of variance 1: s are shared by all tasks, and r - s are its own. In
the mixture of the tasks, a shared feature has frequency 1 and a private one 1/T. The target's label
is the sum of its r features. On m examples, the estimate is the norm of the linear predictor that
gives this label, times the root mean square norm of the representation, over sqrt(m).
"""

from pacproof import Theorem

t = Theorem(
    "Pre-training trade-off (one formalisation of an informal claim)",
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
