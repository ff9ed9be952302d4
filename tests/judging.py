"""The names that tests of trusted code share, and the oracle's judgement of facts and values."""

from fractions import Fraction
from random import Random

from flint import arb, fmpq
from mpmath import mp, mpf

from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import forall, fresh
from pacproof.logic.domain import between
from pacproof.logic.signature import OPS
from pacproof.syntax.scope import Scope
from pacproof.theories.functions import symbols as functions
from pacproof.theories.functions.symbols import applied, function_of
from pacproof.theories.probability.symbols import surely
from pacproof.theories.sums.symbols import summation
from pacproof.theories.vectors import symbols as vectors
from pacproof.theories.vectors.symbols import dot, listed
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
        "d": "int",
        "u": "Vector(d)",
        "v": "Vector(d)",
        "w": "vector",
        "h(x)": "real",
        "s(i, j)": "real",
        "r(k: int)": "int",
        "G(i)": "Vector(d)",
        "F(z: Vector(d))": "real",
    }
)
_SCOPE.unspecified("c")
_SCOPE.unspecified("f(x)")
_SCOPE.define("g(k)", "P(B(k) >= 1)")
read = _SCOPE.term
a, b, p, q, x, y, i, m, n, S, T, C, Z, W, X, Y = map(read, "abpqxyimnSTCZWXY")
variables = _SCOPE.names
"""A vector or a function as a variable. A formula cuts the one off, and applies the other."""

REALS = [fmpq(k, 6) for k in (-15, -12, -6, -3, -1, 0, 0, 2, 3, 5, 6, 6, 9, 12, 18, 24)]
CHANCES = [fmpq(k, 6) for k in (-3, 0, 1, 2, 3, 5, 6, 9)]
INTEGERS = [fmpq(k) for k in range(-2, 6)]


def draw(rng, variables):
    """Small values, so that edges of domains and ties come up often."""
    return {v: _drawn(rng, v) for v in t.ordered(variables)}


def _drawn(rng, v):
    """A vector has any length, whatever its dimension."""
    if v.sort == "vector":
        return tuple(rng.choice(REALS) for _ in range(rng.randrange(6)))
    if "->" in v.sort:
        return random_function(rng, v.sort)
    return rng.choice(INTEGERS if t.is_integer(v) else CHANCES if v in (p, q) else REALS)


def random_function(rng, sort, leaves=()):
    """A total one, in its parameters and `leaves`."""
    *sorts, result = sort.split("->")
    parameters = [t.variable(f"parameter{k}", each) for k, each in enumerate(sorts)]
    direction = listed([t.num(rng.choice(REALS)) for _ in range(3)])
    leaves = [*leaves, *(dot(z, direction) if z.sort == "vector" else z for z in parameters)]
    bodies = [random_number(rng, leaves, 2, _TOTAL) for _ in range(rng.randint(1, 4))]
    body = {"real": bodies[0], "int": floor(bodies[0]), "vector": listed(bodies)}[result]
    return function_of(parameters, body)


def sample_space(rng):
    weights = fmpq(1, 2), fmpq(1, 3), fmpq(1, 6)
    return tuple((weight, {X: rng.choice(REALS), Y: rng.choice(REALS)}) for weight in weights)


def assert_sound(fact, at=None, points=30, thorough=False):
    """`fact` holds at seeded points, or at those given, and its conditions are met at some."""
    rng, given = Random(0), t.conjunction(*t.ordered(fact.hypotheses))
    whole = surely(t.implies(given, fact.claim))
    condition = fact.claim.args[0] if fact.claim.op is ops.IMPLIES else t.TRUE
    idle = surely(t.negation(t.conjunction(given, condition)))
    met = False
    for values in at or [draw(rng, whole.free) for _ in range(points if whole.free else 1)]:
        oracle = Oracle(values, sample_space(rng), total=True, digits=60, thorough=thorough)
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
_TOTAL = ("add", "sub", "mul", "abs", "min", "max", "ind")
EVERY_OP = (*SMOOTH, "floor", "min", "max", "ind", "factorial", "binomial")
WITH_SEQUENCES = ("add", "sub", "mul", "div", "div", "abs", "apply", "whole", "fold", "fold")
WITH_SEQUENCES += ("forall", "vector", "vector")


def random_number(rng, leaves, depth, ops=EVERY_OP):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(leaves) if rng.random() < 0.75 else t.num(rng.choice(REALS))
    op = rng.choice(ops)
    u, v = (random_number(rng, leaves, depth - 1, ops) for _ in range(2))
    match op:
        case "apply":
            return rng.choice([applied(variables["h"], u), applied(variables["s"], u, v)])
        case "whole":
            return applied(variables["r"], _random_integer(rng, leaves))
        case "fold" | "forall":
            return _random_fold(rng, leaves, depth - 1, ops, op)
        case "vector":
            return _measured(rng, leaves, depth - 1, ops)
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


def _random_integer(rng, leaves):
    return rng.choice([t.ONE, *filter(t.is_integer, leaves)]) + rng.randint(-1, 1)


def _random_range(rng, leaves):
    """An index, the leaves under it, and two limits."""
    index = fresh("int", leaves)
    return index, [index, index, *leaves], (t.num(rng.randint(0, 1)), _random_integer(rng, leaves))


def _random_fold(rng, leaves, depth, ops, op):
    index, leaves, (lower, upper) = _random_range(rng, leaves)
    if op == "forall":
        claim = random_claim(rng, leaves, depth, ops)
        return t.indicator(forall(index, t.implies(between(lower, index, upper), claim)))
    fold = rng.choice([summation, functions.product, functions.greatest, functions.least])
    return fold(index, random_number(rng, leaves, depth, ops), lower, upper)


def _measured(rng, leaves, depth, ops):
    first, second = (random_vector(rng, leaves, depth, ops) for _ in range(2))
    norm = vectors.norm(first, rng.choice([1, 2, t.INF, t.HALF, rng.choice(leaves)]))
    return rng.choice(
        [dot(first, second), dot(first, second), norm, applied(variables["F"], first)]
    )


def random_vector(rng, leaves, depth, ops=WITH_SEQUENCES):
    """One of dimension d."""
    size = variables["d"]
    if depth == 0:
        term = vectors.sized(applied(variables["G"], rng.choice(leaves)), size)
        axis = vectors.unit(_random_integer(rng, leaves), size)
        return rng.choice([read("u"), read("v"), term, term, axis, vectors.NULL])
    index, inner, ends = _random_range(rng, leaves)
    first, second = (random_vector(rng, leaves, rng.randrange(depth), ops) for _ in range(2))
    total = vectors.vector_sum(index, random_vector(rng, inner, depth - 1, ops), *ends)
    multiple = vectors.scaled(random_number(rng, leaves, depth, ("sub", "div")), first)
    return rng.choice([vectors.plus(first, second), multiple, total])


def random_claim(rng, leaves, depth, ops=EVERY_OP):
    if depth < 2 or rng.random() < 0.5:
        left, right = (random_number(rng, leaves, depth, ops) for _ in range(2))
        return t.relation(left, rng.choice(list(t.SIGNS)), right)
    join = rng.choice([t.conjunction, t.disjunction, t.implies])
    claim = join(*(random_claim(rng, leaves, depth - 1, ops) for _ in range(2)))
    return t.negation(claim) if rng.random() < 0.2 else claim
