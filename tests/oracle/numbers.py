"""The functions of numbers and vectors, and sums of them."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from itertools import zip_longest
from typing import Any

from mpmath import mp, mpf

from pacproof.logic.term import INF, Term
from tests.differential.arithmetic import Unsure

Number = Any  # a Fraction while it is exact, else an mpf

_RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
ZERO, ONE = Fraction(0), Fraction(1)
_EXACT_BITS = 20_000
LONG_SUM = 5000


class NoValue(Exception):
    """The term is undefined."""


def real(x: Number) -> mpf:
    return mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def fraction(x: Any) -> Fraction:
    """Of an int, a Fraction or a FLINT rational."""
    return Fraction(int(x.p), int(x.q)) if hasattr(x, "q") else Fraction(x)


def floor(x: Number) -> Fraction:
    return Fraction(math.floor(x) if isinstance(x, Fraction) else int(mp.floor(x)))


def integers(lower: Number, upper: Number) -> list[Fraction]:
    if not (is_integer(lower) and is_integer(upper)):
        raise NoValue("a limit")
    if upper - lower > 100 * LONG_SUM:
        raise Unsure("a long range")
    return [Fraction(i) for i in range(int(lower), int(upper) + 1)]


def gathered(term: Term, terms: list[Any]) -> Any:
    if term.op.name == "vector_sum":
        return vector_sum(terms)
    if term.op.name == "prod":
        return rounded(multiply(terms))
    return _largest(terms)


def _largest(numbers: list[Number]) -> Number:
    if not numbers:
        raise NoValue("a maximum of nothing")
    return reduce(lambda x, y: y if add([x, -y]) < 0 else x, numbers)


def vector_sum(vectors: list[tuple[Number, ...]]) -> tuple[Number, ...]:
    return tuple(rounded(add([*column])) for column in zip_longest(*vectors, fillvalue=ZERO))


def of_vectors(term: Term, args: list[Any]) -> Any:
    match term.op.name, args:
        case "plus", vectors:
            return vector_sum(vectors)
        case "scaled", [factor, vector]:
            return tuple(rounded(multiply([factor, x])) for x in vector)
        case "dot", vectors:
            return rounded(add([*map(multiply, zip(*vectors, strict=False))]))
        case "unit", [place, size] if is_integer(place) and 1 <= place <= size:
            return (ZERO,) * (int(place) - 1) + (ONE,)
        case "norm", [vector, p] if term.args[1] is INF:
            return _largest([ZERO, *map(abs, vector)])
        case "norm", [vector, p] if p > 0:
            return rounded(_power(add([_power(abs(x), p) for x in vector]), 1 / p))
    raise NoValue(term)


def _tolerance() -> mpf:
    return mpf(2) ** -(mp.prec * 2 // 3)


def rounded(x: Number) -> Number:
    """An inexact number next to an integer is that integer, and a long fraction is inexact."""
    if isinstance(x, Fraction):
        return x if _bits(x) < _EXACT_BITS else real(x)
    if x == 0 or 0.5 < abs(x) < 1e9:
        nearest = int(mp.nint(x))
        if abs(x - nearest) <= _tolerance() * abs(x):
            return Fraction(nearest)
    return x


def _bits(x: Fraction) -> int:
    return max(x.numerator.bit_length(), x.denominator.bit_length())


def is_integer(x: Number) -> bool:
    return isinstance(x, Fraction) and x.denominator == 1


def is_natural(x: Number) -> bool:
    return is_integer(x) and x >= 0


def add(terms: list[Number]) -> Number:
    if len(terms) < 400 and all(isinstance(x, Fraction) for x in terms):
        return sum(terms, ZERO)
    total = mp.fsum(map(real, terms))
    return ZERO if abs(total) <= _tolerance() * max(abs(real(x)) for x in terms) else total


def multiply(factors: Iterable[Number]) -> Number:
    factors = list(factors)
    if all(isinstance(x, Fraction) for x in factors):
        return math.prod(factors, start=ONE)
    return mp.fprod(map(real, factors))


def elementary(term: Term, args: list[Any], branches: list[object]) -> Any:
    """`branches` collects each choice that is made, so that quadrature can find the jumps."""
    x = args[0] if args else None
    match term.op.name:
        case "pi":
            return +mp.pi
        case "add":
            return add(args)
        case "mul":
            return multiply(args)
        case "pow":
            return _power(*args)
        case "exp":
            return mp.exp(real(x))
        case "log" if x > 0:
            return mp.log(real(x))
        case "sin" | "cos":
            return _wave(term.op.name, x)
        case "tan" if _wave("cos", x) != 0:
            return mp.tan(real(x))
        case "atan":
            return mp.atan(real(x))
        case "Phi":
            return mp.ncdf(real(x)) if abs(x) < 10**6 else Fraction(x > 0)
        case "factorial" if is_natural(x):
            return Fraction(math.factorial(int(x))) if x < 1500 else mp.factorial(real(x))
        case "binomial" if is_natural(x) and is_integer(args[1]):
            n, k = map(int, args)
            if not 0 <= k <= n:
                return ZERO
            return Fraction(math.comb(n, k)) if min(k, n - k) < 5000 else mp.binomial(n, k)
        case "log" | "factorial" | "binomial" | "tan":
            raise NoValue(term)
        case "floor":
            branches.append(floor(x))
            return branches[-1]
        case "abs":
            branches.append(x < 0)
            return abs(x)
        case "min" | "max":
            branches.append(add([x, -args[1]]) < 0)
            return x if branches[-1] == (term.op.name == "min") else args[1]
        case "rel":
            gap = add([x, -args[1]])
            branches.append(_RELATIONS[term.value](gap, 0))
            return branches[-1]
        case "ind":
            return Fraction(x)
        case "not":
            return not x
        case "isint":
            return is_integer(x)
    raise NotImplementedError(term.op.name)


def _wave(name: str, x: Number) -> Number:
    """At an inexact multiple of pi, a rounding error counts as 0."""
    value = getattr(mp, name)(real(x))
    return ZERO if not isinstance(x, Fraction) and abs(value) <= _tolerance() * abs(x) else value


def _power(base: Number, exponent: Number) -> Number:
    if (base == 0 and exponent < 0) or (base < 0 and not is_integer(exponent)):
        raise NoValue("a power")
    if base == 0:
        return Fraction(exponent == 0)
    exact = isinstance(base, Fraction) and is_integer(exponent)
    if exact and abs(exponent) * _bits(base) < _EXACT_BITS:
        return base ** int(exponent)
    size = real(abs(base)) ** real(exponent)
    return -size if base < 0 and exponent % 2 else size


def decays(f: Callable[[int], Number], near: int = 10**6) -> bool:
    """Whether ``s*|f(s)|`` falls as a power of s does, so that f is summable."""
    first, second = (s * abs(real(f(s))) for s in (near, near**3))
    return bool(second <= first / 4)


def series(f: Callable[[Number], Number], lower: Number, upper: Number) -> Number | None:
    if not all(is_integer(end) or mp.isinf(real(end)) for end in (lower, upper)):
        raise NoValue("a limit of a sum")
    if lower == mp.inf or upper == -mp.inf:
        return ZERO
    if lower == -mp.inf:
        cut = upper if is_integer(upper) else ZERO
        halves = [series(lambda i: f(-i), -cut, mp.inf), series(f, cut + 1, upper)]
        return None if None in halves else add(halves)
    if upper != mp.inf and upper - lower < LONG_SUM:
        return add([f(Fraction(i)) for i in range(int(lower), int(upper) + 1)])
    if upper == mp.inf and not decays(lambda i: f(Fraction(i))):
        return None
    start = max(int(lower), 0) + 300
    head = [f(Fraction(i)) for i in range(int(lower), start)]
    total = real(add(head))
    if upper == mp.inf and all(abs(real(last)) <= mp.eps * abs(total) for last in head[-2:]):
        return total
    return add([total, _smooth_sum(lambda i: real(f(i)), mpf(start), real(upper))])


def _smooth_sum(f: Callable[[mpf], mpf], a: mpf, b: mpf) -> mpf:
    """By the Euler-Maclaurin formula, with differences for the derivatives."""

    def correction(x: mpf) -> mpf:
        near, far = f(x + 1) - f(x - 1), f(x + 2) - f(x - 2)
        return (8 * near - far) / 144 - (far - 2 * near) / 1440

    with mp.workdps(20):
        if b == mp.inf:
            area = mp.quad(lambda u: f(a / u**2) * 2 * a / u**3, [0, 1])
            return area + f(a) / 2 - correction(a)
        area = mp.quad(lambda u: f(mp.exp(u)) * mp.exp(u), mp.linspace(mp.log(a), mp.log(b), 6))
        return area + (f(a) + f(b)) / 2 + correction(b) - correction(a)
