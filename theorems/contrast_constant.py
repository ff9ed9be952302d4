"""Changes of at most a + b and a + c differ by at most sqrt(6)*sqrt(a^2 + b^2 + c^2)."""

from pacproof import Theorem

t = Theorem("The constant sqrt(6)", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(p="real", q="real", a="real", b="real", c="real")
t.given("abs(p) <= a + b", "abs(q) <= a + c")

t.have("(2*a + b + c)^2 <= 6*(a^2 + b^2 + c^2)")
t.calc(
    "abs(p - q)",
    "<= 2*a + b + c",
    "<= sqrt(6*(a^2 + b^2 + c^2))",
    "== sqrt(6)*sqrt(a^2 + b^2 + c^2)",
)
t.conclude("abs(p - q) <= sqrt(6)*sqrt(a^2 + b^2 + c^2)")
