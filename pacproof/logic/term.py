"""Terms: what a formula means, once its names are looked up and its definitions expanded.

Terms are immutable and interned, so ``is`` compares them. Building one never erases a domain:
``x/x`` stays ``x * x**-1``. Bound variables are de Bruijn indices (see `binding`), so terms that
differ only in the name of an index are the same term.

=============  ==================  ==========================================================
op             value               args
=============  ==================  ==========================================================
num            the rational
var            (name, sort)
bound          (index, sort)
pi, inf                            ``inf`` and ``-inf`` stand only as limits
add, mul                           any number of terms
pow                                  base, exponent; also division and roots
exp log abs floor factorial Phi    one term; ``Phi`` is the standard normal distribution
min max binomial                   two terms
ind                                a proposition: 1 where it holds, else 0
sum, integral  sort of the index   body, lower limit, upper limit
at             sort of the index   body, argument: a function evaluated at a random argument
random         (name, law)         the law's parameters, then the indices of a family
mean                               one term
unspecified    (name, owner, sort) all that it may depend on
true, false
rel            < <= == != >= >     two terms
not and or implies                 propositions, guarding from left to right
isint                              one term
forall         sort of the index   body
surely                             a proposition that holds with probability 1
converges                          a sum, integral or mean that converges absolutely
=============  ==================  ==========================================================
"""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, Literal, NoReturn, TypeAlias

from flint import fmpq, fmpz

Sort: TypeAlias = Literal["int", "real"]
Law: TypeAlias = Literal["binomial", "normal", "any", "event"]
Operand: TypeAlias = "Term | int | fmpz | fmpq"

BINDERS = frozenset({"sum", "integral", "at", "forall"})
"""Ops whose first argument binds an index."""

AVERAGES = frozenset({"mean", "surely"})
"""Ops that speak of all outcomes at once, and so are not random themselves."""

SIGNS: dict[str, frozenset[int]] = {
    "<": frozenset({-1}),
    "<=": frozenset({-1, 0}),
    "==": frozenset({0}),
    "!=": frozenset({-1, 1}),
    ">=": frozenset({0, 1}),
    ">": frozenset({1}),
}
"""For each relation, the signs of ``left - right`` at which it holds."""

NEGATED = {"<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<="}
MIRRORED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">=": "<=", ">": "<"}

_PROPOSITIONS = frozenset(
    {
        "true",
        "false",
        "rel",
        "not",
        "and",
        "or",
        "implies",
        "isint",
        "forall",
        "surely",
        "converges",
    }
)
_INTERNED: dict[tuple[str, tuple[Term, ...], Any], Term] = {}


class Term:
    """A number or a proposition. The arithmetic and order operators build terms."""

    __slots__ = ("args", "depth", "free", "key", "loose", "op", "ops", "random", "size", "value")

    op: str
    args: tuple[Term, ...]
    value: Any
    free: frozenset[Term]
    """The variables in it, those in the parameters of its random variables included."""
    ops: frozenset[str]
    """Every op that occurs in it."""
    random: bool
    """Whether its value depends on the outcome."""
    loose: int
    """How many enclosing binders it refers to."""
    size: int
    depth: int
    key: tuple[int, int]
    """An order on terms that is the same in every process."""

    def __new__(cls, op: str, args: tuple[Term, ...] = (), value: Any = None) -> Term:
        identity = (op, args, (value.p, value.q) if op == "num" else value)
        known = _INTERNED.get(identity)
        if known is not None:
            return known
        self = object.__new__(cls)
        free: frozenset[Term] = frozenset((self,) if op == "var" else ())
        ops = frozenset((op,))
        size, depth, random = 1, 0, op == "random"
        loose = value[0] + 1 if op == "bound" else 0
        digest = [zlib.crc32(f"{op}{value}".encode())]
        for position, arg in enumerate(args):
            free = free if arg.free <= free else free | arg.free
            ops = arg.ops if ops <= arg.ops else ops | arg.ops
            size += arg.size
            depth = max(depth, arg.depth)
            random = random or arg.random
            loose = max(loose, arg.loose - (position == 0 and op in BINDERS))
            digest.append(arg.key[1])
        assign = object.__setattr__
        assign(self, "op", op)
        assign(self, "args", args)
        assign(self, "value", value)
        assign(self, "free", free)
        assign(self, "ops", ops)
        assign(self, "random", random and op not in AVERAGES)
        assign(self, "loose", loose)
        assign(self, "size", size)
        assign(self, "depth", depth + 1)
        assign(self, "key", (size, hash(tuple(digest))))
        _INTERNED[identity] = self
        return self

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a term is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return Term, (self.op, self.args, self.value)

    def __bool__(self) -> NoReturn:
        raise TypeError("a term has no truth value in Python")

    def __repr__(self) -> str:
        from pacproof.syntax.printers.quoting import describe

        return describe(self)

    def __add__(self, other: Operand) -> Term:
        return add(self, other)

    def __radd__(self, other: Operand) -> Term:
        return add(other, self)

    def __sub__(self, other: Operand) -> Term:
        return add(self, -lift(other))

    def __rsub__(self, other: Operand) -> Term:
        return add(other, -self)

    def __neg__(self) -> Term:
        return mul(-1, self)

    def __mul__(self, other: Operand) -> Term:
        return mul(self, other)

    def __rmul__(self, other: Operand) -> Term:
        return mul(other, self)

    def __truediv__(self, other: Operand) -> Term:
        return mul(self, power(other, -1))

    def __rtruediv__(self, other: Operand) -> Term:
        return mul(other, power(self, -1))

    def __pow__(self, other: Operand) -> Term:
        return power(self, other)

    def __rpow__(self, other: Operand) -> Term:
        return power(other, self)

    def __lt__(self, other: Operand) -> Term:
        return relation(self, "<", other)

    def __le__(self, other: Operand) -> Term:
        return relation(self, "<=", other)

    def __gt__(self, other: Operand) -> Term:
        return relation(self, ">", other)

    def __ge__(self, other: Operand) -> Term:
        return relation(self, ">=", other)

    @property
    def name(self) -> str:
        """The name of a variable, a random variable or an unspecified quantity."""
        return str(self.value[0])

    @property
    def is_proposition(self) -> bool:
        return self.args[0].is_proposition if self.op == "at" else self.op in _PROPOSITIONS

    def rebuilt(self, args: Iterable[Term]) -> Term:
        """The same op on other arguments."""
        return Term(self.op, tuple(args), self.value)


def num(numerator: int | fmpz | fmpq, denominator: int | fmpz = 1) -> Term:
    if isinstance(numerator, bool) or not isinstance(numerator, int | fmpz | fmpq):
        raise TypeError(f"{numerator!r} is not an exact number")
    return Term("num", (), fmpq(numerator) / denominator)


def lift(operand: Operand) -> Term:
    if isinstance(operand, Term):
        return operand
    return _small(operand) if type(operand) is int and -64 <= operand <= 64 else num(operand)


_small = cache(num)


ZERO, ONE, HALF = num(0), num(1), num(1, 2)
PI, INF = Term("pi"), Term("inf")
TRUE, FALSE = Term("true"), Term("false")


def variable(name: str, sort: Sort = "real") -> Term:
    return Term("var", (), (name, sort))


def _all_numerals(terms: tuple[Term, ...]) -> bool:
    return not terms or (terms[-1].op == "num" and all(term.op == "num" for term in terms))


def add(*operands: Operand) -> Term:
    terms = tuple([term for term in map(lift, operands) if term is not ZERO])
    if _all_numerals(terms):
        return num(sum((term.value for term in terms), fmpq(0)))
    return terms[0] if len(terms) == 1 else Term("add", terms)


def mul(*operands: Operand) -> Term:
    terms = tuple([term for term in map(lift, operands) if term is not ONE])
    if _all_numerals(terms):
        product = fmpq(1)
        for term in terms:
            product *= term.value
        return num(product)
    return terms[0] if len(terms) == 1 else Term("mul", terms)


def power(base: Operand, exponent: Operand) -> Term:
    base, exponent = lift(base), lift(exponent)
    if exponent is ONE:
        return base
    if base.op == "num" and base is not ZERO and exponent.op == "num" and exponent.value == -1:
        return num(1 / base.value)
    return Term("pow", (base, exponent))


def _function(op: str, arity: int = 1) -> Callable[..., Term]:
    def build(*operands: Operand) -> Term:
        if len(operands) != arity:
            raise TypeError(f"{op} takes {arity} arguments")
        return Term(op, tuple(map(lift, operands)))

    return build


exp, log, absolute = _function("exp"), _function("log"), _function("abs")
floor, factorial, Phi = _function("floor"), _function("factorial"), _function("Phi")
minimum, maximum, binomial = _function("min", 2), _function("max", 2), _function("binomial", 2)
indicator, mean = _function("ind"), _function("mean")
isint, converges = _function("isint"), _function("converges")
E, NEG_INF = exp(1), mul(-1, INF)


def sqrt(operand: Operand) -> Term:
    return power(operand, HALF)


def ceil(operand: Operand) -> Term:
    return -floor(-lift(operand))


def probability(event: Term) -> Term:
    return mean(indicator(event))


def variance(term: Term) -> Term:
    return mean((term - mean(term)) ** 2)


def random_variable(name: str, law: Law, *args: Operand) -> Term:
    """``binomial`` takes n and p, ``normal`` the mean and deviation; further args index a family.

    An ``event`` is the proposition that its variable is positive.
    """
    terms = tuple(map(lift, args))
    if any(term.random for term in terms):
        raise ValueError(f"the parameters of {name} must not be random")
    return Term("random", terms, (name, law))


def unspecified(name: str, owner: str, args: Iterable[Term] = (), sort: Sort = "real") -> Term:
    """A fixed but unknown function. `owner` keeps two theorems' constants ``c`` apart."""
    return Term("unspecified", tuple(args), (name, owner, sort))


def relation(left: Operand, symbol: str, right: Operand) -> Term:
    return Term("rel", (lift(left), lift(right)), symbol)


def eq(left: Operand, right: Operand) -> Term:
    return relation(left, "==", right)


def ne(left: Operand, right: Operand) -> Term:
    return relation(left, "!=", right)


def negation(claim: Term) -> Term:
    if claim.op == "rel":
        return Term("rel", claim.args, NEGATED[claim.value])
    if claim.op in ("true", "false"):
        return FALSE if claim is TRUE else TRUE
    return claim.args[0] if claim.op == "not" else Term("not", (claim,))


def _junction(op: str, unit: Term, claims: Iterable[Term]) -> Term:
    parts = dict.fromkeys(
        p for claim in claims for p in (claim.args if claim.op == op else (claim,))
    )
    parts.pop(unit, None)
    return Term(op, tuple(parts)) if len(parts) > 1 else next(iter(parts), unit)


def conjunction(*claims: Term) -> Term:
    return _junction("and", TRUE, claims)


def disjunction(*claims: Term) -> Term:
    return _junction("or", FALSE, claims)


def implies(condition: Term, claim: Term) -> Term:
    return claim if condition is TRUE else Term("implies", (condition, claim))


def surely(claim: Term) -> Term:
    """That `claim` holds with probability 1: how a formula about random variables is meant."""
    return Term("surely", (claim,)) if claim.random else claim


def conjuncts(claim: Term) -> tuple[Term, ...]:
    if claim.op == "and":
        return tuple(part for arg in claim.args for part in conjuncts(arg))
    return () if claim is TRUE else (claim,)


def is_integer(term: Term) -> bool:
    """Whether the form of `term` alone shows that it is an integer."""
    match term.op:
        case "num":
            return bool(term.value.q == 1)
        case "var" | "bound" | "unspecified":
            return bool(term.value[-1] == "int")
        case "floor" | "ind" | "factorial" | "binomial":
            return True
        case "add" | "mul" | "abs" | "min" | "max":
            return all(map(is_integer, term.args))
        case "pow":
            exponent = term.args[1]
            return all(map(is_integer, term.args)) and exponent.op == "num" and exponent.value >= 0
        case "random":
            return bool(term.value[1] == "binomial")
        case "sum" | "at":
            return is_integer(term.args[0])
    return False


def subterms(*terms: Term, stop: frozenset[str] = frozenset()) -> Iterator[Term]:
    """Each distinct subterm once, parents first. Does not look inside the ops in `stop`."""
    seen: set[Term] = set()
    stack = list(reversed(terms))
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            yield term
            if term.op not in stop:
                stack.extend(reversed(term.args))


def ordered(terms: Iterable[Term]) -> list[Term]:
    """Sorted, so that nothing depends on the order in which a set happens to iterate."""
    return sorted(terms, key=lambda term: term.key)
