"""Warren: m polynomials of degree k in l variables leave at most (4*E*k*m/l)^l components.

It is assumed, as the paper only quotes it.
"""

from pacproof import Theorem

t = Theorem("Claim 3.3", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(m="int", l="int", k="int")
t.given("m >= l >= 2", "k >= 1")
t.unspecified("components(m, l, k)", kind="int")

t.note(
    "components is the largest number of connected components of the set where none of m "
    "polynomials in l variables, each of degree at most k, is zero. The paper leaves k >= 1 unsaid."
)
t.cite(
    "components <= (4*E*k*m/l)^l",
    source="A quoted result: Warren's bound, which Zhao 2025 states without proof as Claim 3.3",
    name="warren",
)
t.conclude("components <= (4*E*k*m/l)^l", name="components")
