"""Formulas about one variable with infinitely many values.

pacproof is asked about a mean or a probability. The judge sees its textbook formula instead, which
is undefined just where the law or the mean is.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from tests.differential.generator import declared, several
from tests.differential.trees import RELATIONS, Case, names, num, read, substituted, text

_LAWS = {
    ("Uniform(a, b)", "a < b", "log(b - a)"): [
        ("Mean(V)", "(a + b)/2"),
        ("Var(V)", "(b - a)^2/12"),
        ("Mean(V^3)", "(a + b)*(a^2 + b^2)/4"),
        ("Mean(exp(V))", "(exp(b) - exp(a))/(b - a)"),
        ("Mean(abs(V))", "(b*abs(b) - a*abs(a))/(2*(b - a))"),
        ("P(V <= c)", "(min(max(c, a), b) - a)/(b - a)"),
        ("P(V == c)", "0*c"),
    ],
    ("Exponential(a)", "a > 0", "log(a)"): [
        ("Mean(V)", "1/a"),
        ("Var(V)", "1/a^2"),
        ("Mean(V^3)", "6/a^3"),
        ("Mean(exp(c*V))", "a/(a - c) + 0*log(a - c)"),
        ("Mean(min(V, 1))", "(1 - exp(-a))/a"),
        ("Mean(1/V)", "1/0"),
        ("P(V > c)", "exp(-a*max(c, 0))"),
    ],
    ("Laplace(a, b)", "b > 0", "log(b)"): [
        ("Mean(V)", "a"),
        ("Var(V)", "2*b^2 + 0*a"),
        ("Mean(abs(V - a))", "b + 0*a"),
        ("Mean(exp(c*V))", "exp(a*c)/(1 - b^2*c^2) + 0*log(1 - b^2*c^2)"),
        ("P(abs(V - a) >= c)", "exp(-max(c, 0)/b) + 0*a"),
        ("P(V >= a)", "1/2 + 0*a"),
    ],
    ("Poisson(a)", "a > 0", "log(a)"): [
        ("Mean(V)", "a"),
        ("Var(V)", "a"),
        ("Mean(V^3)", "a^3 + 3*a^2 + a"),
        ("Mean(c^V)", "exp(a*(c - 1))"),
        ("Mean(1/(V + 1))", "(1 - exp(-a))/a"),
        ("Mean(1/V)", "1/0"),
        ("P(V == 0)", "exp(-a)"),
        ("P(V < 3)", "exp(-a)*(1 + a + a^2/2)"),
    ],
    ("Geometric(a)", "0 < a <= 1", "log(a) + sqrt(1 - a)"): [
        ("Mean(V)", "1/a"),
        ("Var(V)", "(1 - a)/a^2"),
        ("Mean(c^V)", "a*c/(1 - (1 - a)*c) + 0*log(1 - (1 - a)*abs(c))"),
        ("P(V > c)", "(1 - a)^max(floor(c), 0)"),
        ("P(V == 2)", "a*(1 - a)"),
    ],
}
_VALUES = "0; 1; 2; 3; -1; 1/2; 1/3; 3/2; x; x; y; y; 2*x; x + 1; x^2; -y; 1/x"
_BOUNDS = "x > 0; x >= 0; x < 1; 0 < x <= 1/2; y > 0; y >= 1; x < y; y < 0"


@dataclass(frozen=True)
class AboutALaw(Case):
    law: tuple = ()
    asked: tuple = ()

    def question(self):
        return super().question() | {"vars": {"V": text(self.law)}, "claim": text(self.asked)}


def generate(seed, index):
    rng = Random(f"laws/{seed}/{index}")
    (law, valid, guard), rows = rng.choice([*_LAWS.items()])
    terms = {name: rng.choice(several(_VALUES)) for name in "abc"}
    sources = (law, valid, guard, *rng.choice(rows))
    law, valid, guard, quantity, value = (substituted(read(x), terms) for x in sources)
    hair = num(Fraction(rng.choice([1, -1]), 10 ** rng.randint(1, 6)))
    other = rng.choice([value, value, ("+", value, hair), rng.choice(several(_VALUES))])
    given = [valid] * (bool(names(valid)) and rng.random() < 0.8)
    given += [x for x in rng.sample(several(_BOUNDS), 2) if names(x) <= names(law, quantity)]
    sign, meant = rng.choice(["==", "<=", *RELATIONS]), ("+", value, ("*", num(0), guard))
    case = AboutALaw((sign, meant, other), tuple(given), {}, law=law)
    return declared(replace(case, asked=(sign, quantity, other)))
