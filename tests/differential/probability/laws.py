"""The named laws, from their textbook definitions. Both evaluators use these."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from mpmath import mp

from tests.differential.arithmetic import ONE, ZERO, real


@dataclass(frozen=True)
class Finite:
    points: list
    """Each positive probability, with its value."""


@dataclass(frozen=True)
class Countable:
    """On the integers from `first`. The masses fall from `mode` onwards."""

    first: int
    mode: int
    mass: Callable

    @property
    def points(self):
        """A few of its values, which show what a term reads and nothing else."""
        return [(Fraction(1, 3), Fraction(self.first + k)) for k in (0, 1, 5)]


@dataclass(frozen=True)
class Continuous:
    """That of ``centre + scale*z``, where z has the density between the two ends."""

    centre: object
    scale: object
    ends: tuple
    density: Callable
    below: Callable
    """The distribution function of z."""

    def value(self, z):
        return real(self.centre) + real(self.scale) * z

    @property
    def points(self):
        """As for a countable law."""
        places = (z / mp.pi for z in (-7, -1, 1, 3, 9))
        inside = [z for z in places if self.ends[0] < z < self.ends[1]]
        return [(Fraction(1, len(inside)), self.value(z)) for z in inside]

    def mass(self, a, b):
        """Of the z between a and b. A law with two tails is symmetric, which saves digits."""
        if a >= 0 and self.ends[0] < 0:
            return self.below(-a) - self.below(-b)
        return self.below(b) - self.below(a)


def law(name, parameters):
    """None if the parameters are not valid."""
    match name, parameters:
        case "Bernoulli", [p]:
            return law("Binomial", [ONE, p])
        case "Binomial", [n, p]:
            counted = type(n) is Fraction and n.denominator == 1 and n >= 0
            return Finite(_binomial(int(n), p)) if counted and 0 <= p <= 1 else None
        case "Rademacher", []:
            return Finite([(ONE / 2, -ONE), (ONE / 2, ONE)])
        case "Geometric", [1]:
            return Finite([(ONE, ONE)])
        case "Geometric", [p]:
            return (
                Countable(1, 1, lambda k: real(p) * real(1 - p) ** (k - 1)) if 0 < p < 1 else None
            )
        case "Poisson", [mean]:
            return Countable(0, int(mean), lambda k: _poisson(real(mean), k)) if mean > 0 else None
        case "Uniform", [a, b]:
            width = real(b) - real(a)
            return Continuous(a, width, (0, 1), lambda z: 1, lambda z: z) if width > 0 else None
        case "Normal", [mean, scale]:
            return Continuous(mean, scale, _LINE, mp.npdf, mp.ncdf) if scale > 0 else None
        case "Laplace", [mean, scale]:
            return Continuous(mean, scale, _LINE, *_LAPLACE) if scale > 0 else None
        case "Exponential", [rate]:
            return Continuous(ZERO, 1 / rate, (0, mp.inf), *_EXPONENTIAL) if rate > 0 else None
    raise NotImplementedError(name)


_LINE = -mp.inf, mp.inf
_LAPLACE = (
    lambda z: mp.exp(-abs(z)) / 2,
    lambda z: mp.exp(z) / 2 if z < 0 else 1 - mp.exp(-z) / 2,
)
_EXPONENTIAL = (lambda z: mp.exp(-z), lambda z: -mp.expm1(-z))


def _poisson(mean, k):
    return mp.exp(-mean) * mean**k / mp.factorial(k)


def _binomial(n, p):
    if p in (0, 1):
        return [(ONE, Fraction(n * int(p)))]
    p = p if n < 400 else real(p)
    points, mass = [], (1 - p) ** n
    for k in range(n + 1):
        points.append((mass, Fraction(k)))
        mass = mass * p * (n - k) / ((1 - p) * (k + 1))
    return points
