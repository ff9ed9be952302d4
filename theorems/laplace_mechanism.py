"""Laplace noise of scale Delta/eps makes an answer of sensitivity Delta eps-differentially private.

The true answers on two neighbouring databases are a and b. An observer who sees the output x
accepts with probability test(x), which may be any Borel function into [0, 1]. The indicator of any
Borel set of outputs is one.
"""

from pacproof import Theorem

t = Theorem(
    "The Laplace mechanism",
    source="Dwork, McSherry, Nissim and Smith, Calibrating noise to sensitivity in private data "
    "analysis (2006)",
)
t.let(a="real", b="real", Delta="real", eps="real", beta="real", N="Laplace(0, Delta/eps)")
t.let("test(x)", "real")
t.given("eps > 0", "Delta > 0", "abs(a - b) <= Delta", "0 < beta <= 1")
t.given("forall(0 <= test(x) <= 1, x)")

t.note("At every output, the two densities are within a factor exp(eps) of each other.")
with t.fix("y", kind="real"):
    t.have("exp(-eps*abs(y - a)/Delta) <= exp(eps)*exp(-eps*abs(y - b)/Delta)")
t.conclude("Mean(test(a + N)) <= exp(eps)*Mean(test(b + N))", name="privacy")

t.note("The price is an error of the order of Delta/eps.")
t.conclude("P(abs(N) >= Delta/eps*log(1/beta)) == beta", name="accuracy")
t.conclude("Mean(abs(N)) == Delta/eps", name="mean_error")
