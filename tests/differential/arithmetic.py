"""The manual's functions on numbers: a Fraction while it is exact, else an mpf."""

import math
from fractions import Fraction

from mpmath import mp, mpf

ZERO, ONE = Fraction(0), Fraction(1)
_EXACT_BITS = 6000
_LARGEST_EXPONENT = 10**30


class Undefined(Exception):
    """The term has no value."""


class Unsure(Exception):
    """The evaluator cannot tell."""


def real(x):
    return mpf(x.numerator) / x.denominator if type(x) is Fraction else x


def whole(x):
    if type(x) is Fraction:
        return x.denominator == 1
    if abs(x) > 10**15:
        raise Unsure("whether a large rounded number is an integer")
    return False


def _bits(x):
    return max(x.numerator.bit_length(), x.denominator.bit_length())


def _require(condition):
    if not condition:
        raise Undefined


class Arithmetic:
    """At mpmath's working precision. Numbers that agree to 3/4 of its digits are a tie: equal."""

    def __init__(self):
        self.tolerance = mpf(2) ** -(mp.prec * 3 // 4)
        self._range = mp.prec // 7
        self.tied = self._extreme = False

    @property
    def doubtful(self):
        """Whether a tie may have swallowed a tiny number, as in ``1 - exp(-10^6) < 1``."""
        return self.tied and self._extreme

    def settled(self, x):
        if type(x) is Fraction:
            size = x.numerator.bit_length() - x.denominator.bit_length()
            self._extreme |= abs(size) > self._range
            return x if _bits(x) < _EXACT_BITS else real(x)
        if not x:
            return ZERO
        size = mp.mag(x)
        self._extreme |= abs(size) > self._range
        if 0 <= size < 50 and abs(x - mp.nint(x)) <= self.tolerance * abs(x):
            self.tied = True
            return Fraction(int(mp.nint(x)))
        return x

    def add(self, x, y):
        if type(x) is type(y) is Fraction:
            return x + y
        x, y = real(x), real(y)
        total = x + y
        if not x or mp.mag(x) - mp.mag(total) < mp.prec // 5:
            return total
        self.tied = True  # or so near to it that what is left has too few digits
        return ZERO if abs(total) <= self.tolerance * abs(x) else total

    def multiply(self, x, y):
        return x * y if type(x) is type(y) is Fraction else real(x) * real(y)

    def apply(self, op, args):
        return self.settled(self._apply(op, *args))

    def _apply(self, op, x=None, y=None, *more):
        match op:
            case "+":
                return self.add(x, y)
            case "-":
                return self.add(x, -y)
            case "*":
                return self.multiply(x, y)
            case "/":
                _require(y != 0)
                return self.multiply(x, 1 / y)
            case "neg":
                return -x
            case "^":
                return self._power(x, y)
            case "sqrt":
                return self._power(x, Fraction(1, 2))
            case "abs":
                return abs(x)
            case "min" | "max":
                best = x if (self.add(x, -y) < 0) == (op == "min") else y
                return self._apply(op, best, *more) if more else best
            case "E":
                return +mp.e
            case "pi":
                return +mp.pi
            case "log" | "log2":
                base = 2 if op == "log2" else y
                _require(x > 0 and (base is None or (base > 0 and base != 1)))
                return mp.log(real(x)) / (1 if base is None else mp.log(real(base)))
            case "floor":
                return Fraction(
                    math.floor(x) if whole(x) or type(x) is Fraction else int(mp.floor(x))
                )
            case "ceil":
                return -self._apply("floor", -x)
            case "factorial":
                _require(x >= 0 and whole(x))
                return Fraction(math.factorial(int(x))) if x < 500 else mp.factorial(self._sized(x))
            case "binomial":
                _require(x >= 0 and whole(x) and whole(y))
                if not 0 <= y <= x:
                    return ZERO
                if min(y, x - y) > 3000:
                    raise Unsure("a large binomial coefficient")
                return Fraction(math.comb(int(x), int(y)))
            case "exp" | "cosh" | "sinh":
                return getattr(mp, op)(self._sized(x))
            case "sin" | "cos":
                return self._wave(op, x)
            case "tan":
                return self._apply("/", self._wave("sin", x), self._wave("cos", x))
            case "atan":
                self._extreme |= abs(x) > 10**6
                return mp.atan(real(x))
            case "tanh" | "Phi" | "zeta":
                self._extreme |= abs(x) > (8 if op == "Phi" else 50)
                if abs(x) > 10**4:
                    raise Unsure(f"{op} far out")
                return getattr(mp, "ncdf" if op == "Phi" else op)(real(x))
        raise NotImplementedError(op)

    def _wave(self, op, x):
        if abs(x) > 10**4:
            raise Unsure(f"{op} far out")
        value = getattr(mp, op)(real(x))
        if abs(x) < 1 or abs(value) > mpf(2) ** -(mp.prec // 5):
            return self.settled(value)
        self.tied = True
        return ZERO if abs(value) <= self.tolerance else value

    def _sized(self, x):
        if abs(x) > _LARGEST_EXPONENT:
            raise Unsure("a tower of powers")
        return real(x)

    def _power(self, base, exponent):
        if base == 0:
            _require(exponent >= 0)
            return Fraction(exponent == 0)
        _require(base > 0 or whole(exponent))
        if type(base) is type(exponent) is Fraction and abs(exponent) * _bits(base) < _EXACT_BITS:
            if exponent.denominator == 1:
                return base**exponent.numerator
            if exponent.denominator == 2:
                root = Fraction(math.isqrt(base.numerator), math.isqrt(base.denominator))
                if root * root == base:
                    return root**exponent.numerator
        size = real(abs(base)) ** self._sized(exponent)
        return -size if base < 0 and exponent % 2 else size
