"""Warren's bound (4*E*k*m/l)^l reaches 2^m only if m <= 5/4*l*log2(32*k).

This is the "sufficiently large constant" that each case of Theorem 3.2 calls for. At k = 2 it is
7.5, and the best possible is about 7.31.
"""

from pacproof import Theorem

t = Theorem(
    "The constant in Theorem 3.2", source="Zhao 2025, Contrastive Learning with Nasty Noise"
)
t.let(m="int", l="int", k="real", b="real")
t.given("m >= 1", "l >= 1", "k >= 1", "0 < b <= 4*E*k*m/l", "2^m <= b^l")
t.define(x="m/l")

t.note("Take logarithms, and bound log(x) by its tangent at 8.")
t.have("m*log(2) <= l*log(b)")
t.calc(
    "x*log(2)", "<= log(b)", "<= log(4*E*k*x)", "== log(32*k) + 1 + log(x/8)", "<= log(32*k) + x/8"
)
t.have("x <= 5/4*log2(32*k)")
t.conclude("m <= 5/4*l*log2(32*k)", name="threshold")
