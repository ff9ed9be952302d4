"""Pre-training on T tasks raises the target task's estimated Rademacher complexity above r/sqrt(m).

The poster's proposition is informal. This is one way to make it exact, and the whole model stands
in the hypotheses. Nothing is assumed.

Each task has r invariant features Z(j) of variance 1: s are shared, and r - s are its own. The
target's come first. In the mixture of the tasks a shared feature has frequency 1, and a private one
1/T. The representation scales feature j by c(j), whose square is a if it is shared and b if not. By
poster_representation its loss is minus the sum of the F(j)*c(j)^2, which is least where
that sum reaches s + (r - s)/T.

The target's label is the sum of its r features, which the linear predictor theta gives. On m
examples, the estimate is the norm of theta, times the root mean square norm of the representation,
over sqrt(m). Pre-training on the target alone has c = 1, and so the estimate r/sqrt(m).
"""

from pacproof import Theorem, load

t = Theorem(
    "Pre-training trade-off (one formalisation of an informal claim)",
    source="Shi et al., The Trade-off between Label Efficiency and Universality (poster)",
)
t.let(r="int", s="int", T="int", a="real", b="real")
t.let("c(j: int)", "real")
t.let("theta(j: int)", "real")
t.let("Z(j: int)", "random")
t.define(D="s + T*(r - s)")
t.define("F(j: int)", "Ind(j <= s) + Ind(j > s)/T")
t.define(spent="Sum(c(j)^2, (j, 1, D))", gain="Sum(F(j)*c(j)^2, (j, 1, D))")
t.given("0 < s < r", "T >= 2", "0 < a <= 1", "0 < b <= 1")
t.given("forall(c(j)^2 == a, (j, 1, s))", "forall(c(j)^2 == b, (j, s + 1, D))")
t.given("spent <= r")
t.given("forall(integrable(Z(j)^2) and Mean(Z(j)^2) == 1 and theta(j)*c(j) == 1, (j, 1, r))")
t.define(predictor="Sum(theta(j)^2, (j, 1, r))", size="Mean(Sum(c(j)^2*Z(j)^2, (j, 1, r)))")

t.note("Each sum has s terms for the shared features, and the rest for the private ones.")
within = t.have("r <= D")
values = {}
for name, term, last, shared, private in (
    ("spent", "c(j)^2", "D", "a", "b"),
    ("gain", "F(j)*c(j)^2", "D", "a", "b/T"),
    ("predictor", "theta(j)^2", "r", "1/a", "1/b"),
    ("size", "c(j)^2*Mean(Z(j)^2)", "r", "a", "b"),
):
    values[name] = t.have(
        f"Sum({term}, (j, 1, {last})) == s*({shared}) + ({last} - s)*({private})",
        by=load("two_valued_sum")("s", last, shared, private, f"j -> {term}"),
        using=within,
    )
t.have("size == Sum(c(j)^2*Mean(Z(j)^2), (j, 1, r))")
t.have(
    "predictor*size == (s/a + (r - s)/b)*(s*a + (r - s)*b)",
    using=[values["predictor"], values["size"]],
)
t.conclude(
    "gain >= s + (r - s)/T implies predictor*size > r^2",
    by=load("pretraining_trade_off")("r", "s", "T", "a", "b"),
    using=[values["spent"], values["gain"]],
    name="mixture_is_worse",
)
