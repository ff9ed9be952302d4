"""PAC learning with confidence 1 - delta takes log(1/(2*delta))/(4*eps) examples.

This is the term log(1/delta)/eps of the lecture's Theorem 1.1, which it leaves as an exercise. It
needs two concepts that agree on one point and differ on another, as any three concepts provide: one
example tells a concept from its negation.

The second point has the weight 2*eps. An example is of kind 1 if it is the first point, and of kind
0 or 2 if it is the second with the label of target 1 or 2. The learner is any function of its
sample, and says(s) is the probability that it labels the second point as target 2 does. A wrong
label there is an error above eps. Nothing is assumed.
"""

from pacproof import Theorem, load
from pacproof.samples import drawn, errors

t = Theorem(
    "Theorem 1.1, the term in delta", source="Haghtalab 2020, PAC Sample Complexity Lower Bound"
)
t.let(n="int", eps="real", delta="real")
t.let("chance(c: int, k: int, s: int)", "real")
t.let("says(s: int)", "real")
t.define("law(c: int, x: int)", "Ind(x == 1)*(1 - 2*eps) + Ind(x == 2*c - 2)*2*eps")
t.define(**errors("3", "1", "2"))
t.given("n >= 0", "0 < eps <= 1/4", "delta > 0", drawn("3"), "forall(0 <= says(s) <= 1, s: int)")
t.given("first_error <= delta", "second_error <= delta")

t.note("The sample misses the second point with probability (1 - 2*eps)^n.")
t.have(
    "first_error + second_error >= (1 - 2*eps)^n",
    by=load("no_evidence")("3", "n", "1", "2", "1 - 2*eps", "law", "chance", "says"),
)
t.have("2*delta >= (1 - 2*eps)^n")
t.have("log(2*delta) >= n*log(1 - 2*eps)")
t.have("log(1 - 2*eps) >= -4*eps")
t.have("log(1/(2*delta)) <= 4*eps*n")
t.conclude(
    "n >= log(1/(2*delta))/(4*eps)", asymptotic="Omega(log(1/delta)/eps)", name="sample_size"
)
