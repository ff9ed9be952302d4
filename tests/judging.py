"""The names that tests of trusted code share, and the oracle's judgement of facts and values."""

from fractions import Fraction
from random import Random

from flint import arb, fmpq
from mpmath import mp, mpf

from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.signature import OPS
from pacproof.syntax.scope import Scope
from pacproof.theories.probability.symbols import surely
from tests.oracle import Oracle, fraction, real

_SCOPE = Scope("test")
_SCOPE.declare_all(
    {
        **dict.fromkeys("abpqxy", "real"),
        **dict.fromkeys("imn", "int"),
        "S": "Binomial(n, p)",
        "T": "Binomial(m, q)",
        "C": "Bernoulli(1/3)",
        "B(k)": "Binomial(k, 1/2)",
        "Z": "Normal(0, 1)",
        "W": "Normal(a, b)",
        "X": "random",
        "Y": "random",
    }
)
_SCOPE.unspecified("c")
_SCOPE.unspecified("f(x)")
_SCOPE.define("g(k)", "P(B(k) >= 1)")
read = _SCOPE.term
a, b, p, q, x, y, i, m, n, S, T, C, Z, W, X, Y = map(read, "abpqxyimnSTCZWXY")

REALS = [fmpq(k, 6) for k in (-15, -12, -6, -3, -1, 0, 0, 2, 3, 5, 6, 6, 9, 12, 18, 24)]
CHANCES = [fmpq(k, 6) for k in (-3, 0, 1, 2, 3, 5, 6, 9)]
INTEGERS = [fmpq(k) for k in range(-2, 6)]


def draw(rng, variables):
    """Small values, so that edges of domains and ties come up often."""
    return {
        v: rng.choice(INTEGERS if t.is_integer(v) else CHANCES if v in (p, q) else REALS)
        for v in t.ordered(variables)
    }


def sample_space(rng):
    weights = fmpq(1, 2), fmpq(1, 3), fmpq(1, 6)
    return tuple((weight, {X: rng.choice(REALS), Y: rng.choice(REALS)}) for weight in weights)


def assert_sound(fact, at=None, points=30):
    """`fact` holds at seeded points, or at those given, and its conditions are met at some."""
    rng, given = Random(0), t.conjunction(*t.ordered(fact.hypotheses))
    whole = surely(t.implies(given, fact.claim))
    condition = fact.claim.args[0] if fact.claim.op is ops.IMPLIES else t.TRUE
    idle = surely(t.negation(t.conjunction(given, condition)))
    met = False
    for values in at or [draw(rng, whole.free) for _ in range(points if whole.free else 1)]:
        oracle = Oracle(values, sample_space(rng), total=True, digits=60)
        assert oracle.value(whole), f"{fact} fails at {values}"
        met = met or not oracle.value(idle)
    assert met, f"the conditions of {fact} were never met"


def excludes(fact, values):
    """Whether the conclusion of `fact` is false at a point, which its condition keeps out."""
    oracle = Oracle(values, sample_space(Random(0)), total=True, digits=60)
    return not any(oracle.value(surely(part)) for part in fact.claim.args)


def guessing(values):
    """The signs that the parameters have at a point."""

    def guess(term):
        value = Oracle(values, total=True).value(term)
        return (value > 0) - (value < 0)

    return guess


def encloses(value, truth, slack=1e-40):
    """Whether a kernel's rational or ball is the oracle's number, up to the oracle's own error."""
    if not isinstance(value, arb) and isinstance(truth, Fraction):
        return fraction(value) == truth
    with mp.workdps(100):
        ball = arb(value)
        centre, radius = (mpf(tuple(map(int, part.man_exp()))) for part in (ball.mid(), ball.rad()))
        return abs(centre - real(truth)) <= radius + slack * abs(real(truth))


def within(interval, truth, slack=Fraction(1, 10**12)):
    exact = truth if isinstance(truth, Fraction) else Fraction(mp.nstr(truth, 30))
    margin = abs(exact) * slack
    lo, hi = (fmpq(v.numerator, v.denominator) for v in (exact - margin, exact + margin))
    return interval.lo <= hi and lo <= interval.hi


_EXPONENTS = [t.num(k, 6) for k in (-12, -6, -3, 0, 2, 3, 9, 12, 18)]
SMOOTH = ("add", "add", "sub", "mul", "mul", "div", "pow", "power", "exp", "log", "abs", "Phi")
EVERY_OP = (*SMOOTH, "floor", "min", "max", "ind", "factorial", "binomial")


def random_number(rng, leaves, depth, ops=EVERY_OP):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(leaves) if rng.random() < 0.75 else t.num(rng.choice(REALS))
    op = rng.choice(ops)
    u, v = (random_number(rng, leaves, depth - 1, ops) for _ in range(2))
    match op:
        case "sub":
            return u - v
        case "div":
            return u / v
        case "pow":
            return u ** rng.choice(_EXPONENTS)
        case "power":
            return u ** rng.choice(leaves)
        case "exp" | "Phi" | "factorial":  # towers would overflow
            return t.Term(OPS[op], (random_number(rng, leaves, 1, ("add", "sub", "mul")),))
        case "ind":
            return t.indicator(random_claim(rng, leaves, depth - 1, ops))
    return t.Term(OPS[op], (u,) if op in ("log", "abs", "floor") else (u, v))


def random_claim(rng, leaves, depth, ops=EVERY_OP):
    if depth < 2 or rng.random() < 0.5:
        left, right = (random_number(rng, leaves, depth, ops) for _ in range(2))
        return t.relation(left, rng.choice(list(t.SIGNS)), right)
    join = rng.choice([t.conjunction, t.disjunction, t.implies])
    claim = join(*(random_claim(rng, leaves, depth - 1, ops) for _ in range(2)))
    return t.negation(claim) if rng.random() < 0.2 else claim
