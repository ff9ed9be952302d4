"""A `Term` back into `Syntax`, in the form in which a person would write it."""

from __future__ import annotations

from itertools import chain, count

from flint import fmpq

from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic.mentions import NAMED
from pacproof.logic.signature import Op
from pacproof.logic.term import HALF, INF, ONE, ZERO, Term, num, subterms
from pacproof.syntax.printers.text import to_text
from pacproof.syntax.tree import Kind, Syntax, call, compare, joined, name
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.elementary.symbols import PI, E, log
from pacproof.theories.probability import symbols as probability_symbols
from pacproof.theories.probability.symbols import SURELY, variance
from pacproof.theories.sums.symbols import SUM

_MINUS_ONE = num(-1)
_CONSTANTS = {E: "E", PI: "pi", INF: "oo"}
_PREDICATES = {
    ops.ISINT: "is an integer",
    SURELY: "almost surely",
    ops.CONVERGES: "converges absolutely",
}
_CONNECTIVES: dict[Op, Kind] = {
    ops.NOT: "not",
    ops.AND: "and",
    ops.OR: "or",
    ops.IMPLIES: "implies",
}
_BINDERS: dict[Op, Kind] = {SUM: "sum", INTEGRAL: "integral", ops.AT: "at", ops.FORALL: "forall"}


def quote(term: Term) -> Syntax:
    """Syntax with the value and the domain of `term`."""
    return _Quoter({part.name for part in subterms(term) if part.op in NAMED}).quote(term)


def describe(term: Term) -> str:
    """`term` as one line of text."""
    return to_text(quote(term))


class _Quoter:
    def __init__(self, taken: set[str]) -> None:
        self.taken = taken
        self.indices: list[str] = []

    def quote(self, term: Term) -> Syntax:
        op, args = term.op, term.args
        if term in _CONSTANTS:
            return name(_CONSTANTS[term])
        if op in _BINDERS:
            return self.binder(term)
        if op in _CONNECTIVES:
            return Syntax(_CONNECTIVES[op], "", tuple(map(self.quote, args)))
        if op in _PREDICATES:
            return Syntax("predicate", _PREDICATES[op], (self.quote(args[0]),))
        match term.op:
            case ops.TRUE | ops.FALSE:
                return Syntax("truth", op.name)
            case ops.VAR | ops.UNSPECIFIED:
                return self.applied(term.name, args)
            case ops.RANDOM:
                return self.applied(term.name, args[len(term.value[1].parameters) :])
            case ops.BOUND:
                outside = term.value[0] - len(self.indices)
                return name(f"#{outside}" if outside >= 0 else self.indices[-1 - term.value[0]])
            case ops.NUM | ops.MUL:
                return _signed(*self.product(term))
            case ops.ADD:
                return self.sum(term)
            case ops.POW if _is_reciprocal(term):
                return _signed(*self.product(term))
            case ops.POW:
                return self.power(*args)
            case ops.REL:
                left, right = args
                is_event = left.op is ops.RANDOM and left.value[1] is ops.EVENT
                if is_event and right is ZERO and term.value in (">", "<="):
                    event = self.quote(left)
                    return event if term.value == ">" else Syntax("not", "", (event,))
                return compare(self.quote(left), term.value, self.quote(right))
            case probability_symbols.MEAN:
                return self.mean(term)
        return self.applied("Ind" if op is ops.IND else op.name, args)

    def applied(self, function: str, args: tuple[Term, ...]) -> Syntax:
        return call(function, *map(self.quote, args)) if args else name(function)

    def binder(self, term: Term) -> Syntax:
        letters = "ijk" if term.value == "int" else "tuv"
        candidates = chain(letters, (f"{letters[0]}{number}" for number in count(1)))
        index = next(c for c in candidates if c not in self.taken and c not in self.indices)
        self.indices.append(index)
        body = self.quote(term.args[0])
        self.indices.pop()
        args = (body, name(index), *map(self.quote, term.args[1:]))
        return Syntax(_BINDERS[term.op], term.value if term.op is ops.FORALL else "", args)

    def mean(self, term: Term) -> Syntax:
        body = term.args[0]
        if body.op is ops.IND:
            return self.applied("P", body.args)
        if body.op is ops.POW and body.args[0].op is ops.ADD:
            subject = body.args[0].args[0]
            if variance(subject) is term:
                return self.applied("Var", (subject,))
        return self.applied("Mean", (body,))

    def power(self, base: Term, exponent: Term) -> Syntax:
        if exponent is ONE:
            return self.quote(base)
        if exponent is HALF:
            return self.applied("sqrt", (base,))
        return Syntax("pow", "", (self.quote(base), self.quote(exponent)))

    def sum(self, term: Term) -> Syntax:
        (negative, first), *rest = map(self.product, term.args)
        operands = (_signed(negative, first), *(size for _, size in rest))
        return Syntax("add", "", operands, tuple("-" if minus else "+" for minus, _ in rest))

    def product(self, term: Term) -> tuple[bool, Syntax]:
        """Whether `term` is written with a minus sign, and what follows that sign."""
        coefficient = fmpq(1)
        above: list[Syntax] = []
        below: list[Syntax] = []
        factors = [term]
        while factors:
            factor = factors.pop()
            if factor.op is ops.NUM:
                coefficient *= factor.value
            elif factor.op is ops.MUL:
                if idiom := self.idiom(factor):
                    above.append(idiom)
                else:
                    factors.extend(reversed(factor.args))
            elif _is_reciprocal(factor):
                below.append(self.power(factor.args[0], -factor.args[1]))
            else:
                above.append(self.quote(factor))
        if abs(coefficient.p) != 1 or not above:
            above.insert(0, Syntax("number", str(abs(coefficient.p))))
        if coefficient.q != 1:
            below.insert(0, Syntax("number", str(coefficient.q)))
        if not below:
            return coefficient < 0, joined("mul", "*", above)
        operators = ("*",) * (len(above) - 1) + ("/",)
        return coefficient < 0, Syntax("mul", "", (*above, joined("mul", "*", below)), operators)

    def idiom(self, product: Term) -> Syntax | None:
        """The function whose meaning is this product, if there is one."""
        if len(product.args) != 2:
            return None
        left, right = product.args
        if left.op is log and right is log(2) ** -1:
            return self.applied("log2", left.args)
        if left is _MINUS_ONE and right.op is floor:
            inner = right.args[0]
            if inner.op is ops.NUM or (inner.op is ops.MUL and inner.args[0] is _MINUS_ONE):
                return self.applied("ceil", (-inner,))
        return None


def _is_reciprocal(term: Term) -> bool:
    return term.op is ops.POW and term.args[1].op is ops.NUM and bool(term.args[1].value < 0)


def _signed(negative: bool, size: Syntax) -> Syntax:
    """With the sign on the first factor, where the parser would put it."""
    if not negative:
        return size
    if size.kind == "mul":
        return Syntax("mul", "", (_signed(True, size.args[0]), *size.args[1:]), size.operators)
    return Syntax("neg", "", (size,))
