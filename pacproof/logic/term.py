"""Terms: what a formula means, once its names are looked up and its definitions expanded.

Terms are immutable and interned, so ``is`` compares them. Building one never erases a domain:
``x/x`` stays ``x * x**-1``. Bound variables are de Bruijn indices (see `binding`), so terms that
differ only in the name of an index are the same term.
Each has a sort, which its op works out as the term is made: there is no ill-sorted term.
"""

from __future__ import annotations

import operator
import zlib
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache, lru_cache, reduce
from typing import Any, NoReturn, TypeAlias

from flint import fmpq, fmpz

from pacproof.logic import ops
from pacproof.logic.signature import NUMBERS, OPS, VALUES, IllSorted, Law, Op, Sort, TermSort

Operand: TypeAlias = "Term | int | fmpz | fmpq"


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
ORDERINGS = frozenset(SIGNS) - {"!="}
"""The relations that survive adding up, and so pass to sums, integrals and means."""

MIRRORED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">=": "<=", ">": "<"}

_INTERNED: dict[tuple[Op, tuple[Term, ...], Any], Term] = {}
_NO_TERMS: frozenset[Term] = frozenset()
_union = lru_cache(maxsize=20_000)(frozenset.union)
"""Terms share their sets of variables and of ops, which would be most of their memory."""


@cache
def _alone(op: Op) -> frozenset[Op]:
    return frozenset((op,))


class Term:
    """A number, a vector, a function or a proposition. The operators build terms of numbers."""

    __slots__ = (
        *("args", "op", "value", "sort", "is_proposition"),
        *("depth", "free", "key", "loose", "ops", "random", "size"),
    )

    op: Op
    args: tuple[Term, ...]
    value: Any
    sort: TermSort
    """`int` only if the form of the term shows it."""
    is_proposition: bool
    free: frozenset[Term]
    """The variables in it, those in the parameters of its random variables included."""
    ops: frozenset[Op]
    """Every op that occurs in it."""
    random: bool
    """Whether its value depends on the outcome."""
    loose: int
    """How many enclosing binders it refers to."""
    size: int
    depth: int
    key: tuple[int, int, int]
    """An order on terms that is the same in every process. Owners only break its ties."""

    def __new__(cls, op: Op, args: tuple[Term, ...] = (), value: Any = None) -> Term:
        identity = (op, args, (value.p, value.q) if op is ops.NUM else value)
        known = _INTERNED.get(identity)
        if known is not None:
            return known
        sort = _sort(op, args, value)
        if op.reduced and (simpler := op.reduced(*args)) is not None:
            return _INTERNED.setdefault(identity, simpler)
        self = object.__new__(cls)
        free = frozenset((self,)) if op is ops.VAR else _NO_TERMS
        inside = _alone(op)
        size, depth, random = 1, 0, op is ops.RANDOM
        loose = value[0] + 1 if op is ops.BOUND else 0
        label, owner = (value[::2], value[1]) if op is ops.UNSPECIFIED else (value, "")
        digest, owners = [zlib.crc32(f"{op.name}{label}".encode())], zlib.crc32(owner.encode())
        for position, arg in enumerate(args):
            if not arg.free <= free:
                free = _union(free, arg.free)
            if not arg.ops <= inside:
                inside = _union(inside, arg.ops)
            if arg.depth > depth:
                depth = arg.depth
            if arg.loose:
                loose = max(loose, arg.loose - (position == 0 and op.binds))
            size += arg.size
            random = random or arg.random
            _, hashed, owned = arg.key
            digest.append(hashed)
            owners = hash((owners, owned)) if owned else owners
        assign = object.__setattr__
        assign(self, "op", op)
        assign(self, "args", args)
        assign(self, "value", value)
        assign(self, "sort", sort)
        assign(self, "is_proposition", sort == "proposition")
        assign(self, "free", free)
        assign(self, "ops", inside)
        assign(self, "random", random and not op.averages)
        assign(self, "loose", loose)
        assign(self, "size", size)
        assign(self, "depth", depth + 1)
        assign(self, "key", (size, hash(tuple(digest)), owners))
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
        return mul(MINUS_ONE, self)

    def __mul__(self, other: Operand) -> Term:
        return mul(self, other)

    def __rmul__(self, other: Operand) -> Term:
        return mul(other, self)

    def __truediv__(self, other: Operand) -> Term:
        return mul(self, power(other, MINUS_ONE))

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
    def law(self) -> Law | None:
        """That of a random variable. Other terms have none."""
        return self.value[1] if self.op is ops.RANDOM else None

    def rebuilt(self, args: Iterable[Term]) -> Term:
        """The same op on other arguments."""
        return Term(self.op, tuple(args), self.value)


def _sort(op: Op, args: tuple[Term, ...], value: Any) -> TermSort:
    if not isinstance(op, Op) or OPS.get(op.name) is not op:
        raise IllSorted(f"{op!r} is not in the signature")
    sort = op.sort(args, value)
    if sort is None or (op.binds and not (value in VALUES and _binds(args[0], 0, value))):
        raise IllSorted(f"{op.name} cannot take {', '.join(a.sort for a in args) or value!r}")
    return sort


@lru_cache(maxsize=20_000)
def _binds(term: Term, depth: int, sort: Sort) -> bool:
    """Whether the index that is bound `depth` binders up has `sort` wherever it occurs."""
    if term.loose <= depth:
        return True
    if term.op is ops.BOUND:
        return bool(term.value[0] != depth or term.value[1] == sort)
    inner = (depth + (term.op.binds and i == 0) for i in range(len(term.args)))
    return all(_binds(arg, level, sort) for arg, level in zip(term.args, inner, strict=True))


def num(numerator: int | fmpz | fmpq, denominator: int | fmpz = 1) -> Term:
    if type(numerator) is fmpq and denominator == 1:
        return Term(ops.NUM, (), numerator)
    if isinstance(numerator, bool) or not isinstance(numerator, (int, fmpz, fmpq)):
        raise TypeError(f"{numerator!r} is not an exact number")
    return Term(ops.NUM, (), fmpq(numerator) / denominator)


def lift(operand: Operand) -> Term:
    if isinstance(operand, Term):
        return operand
    return _small(operand) if type(operand) is int and -64 <= operand <= 64 else num(operand)


_small = cache(num)


ZERO, ONE, MINUS_ONE, HALF = num(0), num(1), num(-1), num(1, 2)
INF = Term(ops.INF)
TRUE, FALSE = Term(ops.TRUE), Term(ops.FALSE)


def variable(name: str, sort: Sort = "real") -> Term:
    return Term(ops.VAR, (), (name, sort))


def _gathered(
    op: Op, unit: Term, combine: Callable[[fmpq, fmpq], fmpq], operands: tuple[Operand, ...]
) -> Term:
    """The `op` of all but the units, worked out if they are numerals."""
    terms, numerals = [], True
    for operand in operands:
        term = operand if type(operand) is Term else lift(operand)
        if term is not unit:
            terms.append(term)
            numerals = numerals and term.op is ops.NUM
    if len(terms) < 2:
        return terms[0] if terms else unit
    if numerals:
        return num(reduce(combine, [term.value for term in terms]))
    return Term(op, tuple(terms))


def add(*operands: Operand) -> Term:
    return _gathered(ops.ADD, ZERO, operator.add, operands)


def mul(*operands: Operand) -> Term:
    return _gathered(ops.MUL, ONE, operator.mul, operands)


def power(base: Operand, exponent: Operand) -> Term:
    base, exponent = lift(base), lift(exponent)
    if exponent is ONE:
        return base
    if exponent is MINUS_ONE and base.op is ops.NUM and base is not ZERO:
        return num(1 / base.value)
    return Term(ops.POW, (base, exponent))


NEG_INF = mul(-1, INF)


def indicator(event: Term) -> Term:
    return Term(ops.IND, (event,))


def isint(operand: Operand) -> Term:
    return Term(ops.ISINT, (lift(operand),))


def converges(total: Term) -> Term:
    return Term(ops.CONVERGES, (total,))


def random_variable(name: str, law: Law, *args: Operand) -> Term:
    """The first `args` are the parameters of its law, and the others index a family."""
    terms = tuple(map(lift, args))
    if any(term.random for term in terms):
        raise ValueError(f"the parameters of {name} must not be random")
    return Term(ops.RANDOM, terms, (name, law))


def unspecified(name: str, owner: str, args: Iterable[Term] = (), sort: Sort = "real") -> Term:
    """A fixed but unknown function. `owner` keeps two theorems' constants ``c`` apart."""
    return Term(ops.UNSPECIFIED, tuple(args), (name, owner, sort))


def relation(left: Operand, symbol: str, right: Operand) -> Term:
    return Term(ops.REL, (lift(left), lift(right)), symbol)


def eq(left: Operand, right: Operand) -> Term:
    return relation(left, "==", right)


def ne(left: Operand, right: Operand) -> Term:
    return relation(left, "!=", right)


def negation(claim: Term) -> Term:
    if claim.op is ops.REL:
        return Term(ops.REL, claim.args, NEGATED[claim.value])
    if claim.op in (ops.TRUE, ops.FALSE):
        return FALSE if claim is TRUE else TRUE
    return claim.args[0] if claim.op is ops.NOT else Term(ops.NOT, (claim,))


def _junction(op: Op, unit: Term, claims: Iterable[Term]) -> Term:
    parts = dict.fromkeys(
        p for claim in claims for p in (claim.args if claim.op is op else (claim,))
    )
    parts.pop(unit, None)
    return Term(op, tuple(parts)) if len(parts) > 1 else next(iter(parts), unit)


def conjunction(*claims: Term) -> Term:
    return _junction(ops.AND, TRUE, claims)


def disjunction(*claims: Term) -> Term:
    return _junction(ops.OR, FALSE, claims)


def implies(condition: Term, claim: Term) -> Term:
    return claim if condition is TRUE else Term(ops.IMPLIES, (condition, claim))


def conjuncts(claim: Term) -> tuple[Term, ...]:
    if claim.op is ops.AND:
        return tuple([part for arg in claim.args for part in conjuncts(arg)])
    return () if claim is TRUE else (claim,)


def is_integer(term: Term) -> bool:
    """Whether the form of `term` alone shows that it is an integer."""
    return term.sort == "int"


def is_number(term: Term) -> bool:
    """Whether `term` is a real number that refers to no binder outside it."""
    return not term.loose and term.sort in NUMBERS


def is_fixed(term: Term) -> bool:
    """Whether `term` is a number that does not depend on the outcome."""
    return is_number(term) and not term.random


def is_statement(term: Term) -> bool:
    """Whether `term` is a proposition that refers to no binder outside it."""
    return not term.loose and term.is_proposition


def subterms(*terms: Term, stop: Container[Op] = ()) -> Iterator[Term]:
    """Each distinct subterm once, parents first. Does not look inside the ops in `stop`."""
    seen: set[Term] = set()
    stack = list(reversed(terms))
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            yield term
            if term.args and term.op not in stop:
                stack.extend(reversed(term.args))


def ordered(terms: Iterable[Term]) -> list[Term]:
    """Sorted, so that nothing depends on the order in which a set happens to iterate."""
    return sorted(terms, key=_KEY)


_KEY = operator.attrgetter("key")
