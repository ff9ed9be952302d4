"""A `Term` back into `Syntax`, in the form in which a person would write it."""

from __future__ import annotations

from itertools import chain, count

from flint import fmpq

from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, LAMBDA
from pacproof.logic.mentions import NAMED
from pacproof.logic.signature import Op
from pacproof.logic.term import (
    HALF,
    INF,
    ONE,
    TRUE,
    ZERO,
    Term,
    conjunction,
    negation,
    num,
    subterms,
)
from pacproof.syntax.printers.idioms import (
    bound_dimension,
    is_flipped,
    property_of,
    range_of,
    written_out,
)
from pacproof.syntax.printers.text import to_text
from pacproof.syntax.tree import Kind, Syntax, call, compare, joined, name
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.elementary.symbols import PI, E, log
from pacproof.theories.functions.symbols import MAX, PROD, SUP
from pacproof.theories.probability import symbols as probability_symbols
from pacproof.theories.probability.symbols import SURELY, variance
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.vectors.symbols import (
    DOT,
    NORM,
    PLUS,
    SCALED,
    SIZED,
    TWO,
    UNIT,
    UNNAMED,
    VECTOR_SUM,
    compared_vectors,
)

_MINUS_ONE = num(-1)
_CONSTANTS = {E: "E", PI: "pi", INF: "oo", UNNAMED: "dim"}
_LETTERS = {"int": "ijk", "real": "xyz", "time": "tuv", "vector": "uvw"}
_FORMAL = {APPLY, LAMBDA, PROD, MAX, SUP}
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
_BINDERS: dict[Op, Kind] = {
    SUM: "sum",
    VECTOR_SUM: "sum",
    INTEGRAL: "integral",
    ops.AT: "at",
    ops.FORALL: "forall",
}


def quote(term: Term, words: bool = True) -> Syntax:
    """Syntax with the value and the domain of `term`.

    With `words`, a quantifier in a term that has only numbers reads "for every". Without, or
    among functions and vectors, it is a call of ``forall``, which parses back.
    """
    parts = list(subterms(term))
    words = words and not any(part.sort == "vector" or part.op in _FORMAL for part in parts)
    return _Quoter({part.name for part in parts if part.op in NAMED}, words).quote(term)


def describe(term: Term, words: bool = True) -> str:
    """`term` as one line of text."""
    return to_text(quote(term, words))


class _Quoter:
    def __init__(self, taken: set[str], words: bool) -> None:
        self.taken, self.words = taken, words
        self.indices: list[str] = []

    def quote(self, term: Term) -> Syntax:
        op, args = term.op, term.args
        if term in _CONSTANTS:
            return name(_CONSTANTS[term])
        if (idiom := self.structure(term)) is not None:
            return idiom
        if op in _BINDERS:
            return self.binder(term)
        if op in _CONNECTIVES:
            return Syntax(_CONNECTIVES[op], "", tuple(map(self.quote, args)))
        if op in _PREDICATES:
            words = "exists" if args[0].op is SUP and op is ops.CONVERGES else _PREDICATES[op]
            return Syntax("predicate", words, (self.quote(args[0]),))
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

    def under(self, binder: Term, *parts: Term) -> list[Syntax]:
        """A name for its index, and then some parts of its body."""
        as_time = binder.op in (INTEGRAL, ops.AT) or (binder.op is ops.FORALL and self.words)
        letters = _LETTERS["time" if as_time and binder.value == "real" else binder.value]
        candidates = chain(letters, (f"{letters[0]}{number}" for number in count(1)))
        index = next(c for c in candidates if c not in self.taken and c not in self.indices)
        self.indices.append(index)
        quoted = [self.quote(part) for part in parts]
        self.indices.pop()
        return [name(index), *quoted]

    def binder(self, term: Term) -> Syntax:
        index, body = self.under(term, term.args[0])
        args = (body, index, *map(self.quote, term.args[1:]))
        return Syntax(_BINDERS[term.op], term.value if term.op is ops.FORALL else "", args)

    def marked(self, index: Syntax, binder: Term) -> Syntax:
        """With its kind. That of a vector is in how the body cuts it off."""
        if binder.value == "real":
            return index
        kind = name(binder.value)
        size, depth = (binder.value == "vector" and bound_dimension(binder)) or (UNNAMED, 0)
        if size is not UNNAMED:
            self.indices += [index.text] * depth
            kind = call("Vector", self.quote(size))
            del self.indices[-depth:]
        return Syntax("marked", "", (index, kind))

    def ranged(self, function: str, term: Term, body: Term) -> Syntax:
        index, inner = self.under(term, body)
        return call(function, inner, Syntax("range", "", (index, *map(self.quote, term.args[1:]))))

    def extreme(self, term: Term, negated: bool) -> Syntax:
        """Max or Sup; or for its negative, Min or Inf."""
        body, *condition = term.args[0].args if term.op is SUP else term.args[:1]
        body = body.args[1] if negated else body
        if term.op is MAX:
            return self.ranged("min" if negated else "max", term, body)
        index, inner, *rest = self.under(term, body, *(c for c in condition if c is not TRUE))
        return call("Inf" if negated else "Sup", inner, self.marked(index, term), *rest)

    def structure(self, term: Term) -> Syntax | None:
        """Functions, vectors, and what binds an index over them."""
        op, args = term.op, term.args
        if op is APPLY:
            return self.applied(args[0].name, args[1:])
        if op is LAMBDA:
            index, body = self.under(term, args[0])
            inner = body.args if args[0].op is LAMBDA else (body,)
            return Syntax("arrow", "", (self.marked(index, term), *inner))
        if op is PROD:
            return self.ranged("Prod", term, args[0])
        if op in (MAX, SUP):
            return _signed(is_flipped(term), self.extreme(term, is_flipped(term)))
        if op is ops.NOT and args[0].op is ops.FORALL and property_of(args[0]) is None:
            return self.quantified("exists", args[0])
        if op is ops.FORALL and (found := property_of(term)):
            return self.applied(found.word, (found.function, *found.rest))
        if op is ops.FORALL and not self.words:
            return self.quantified("forall", term)
        if sides := compared_vectors(term):
            return compare(self.quote(sides[0]), term.value, self.quote(sides[1]))
        if op is NORM:
            return self.applied("norm", args[:1] if args[1] is TWO else args)
        if op is DOT and any(arg.op is UNIT for arg in args):
            vector, place = args if args[1].op is UNIT else args[::-1]
            return Syntax("coordinate", "", (self.quote(vector), self.quote(place.args[0])))
        return self.vector(term) if op in (SIZED, PLUS, SCALED) else None

    def quantified(self, word: str, general: Term) -> Syntax:
        """A `forall`, or with the word exists its negation."""
        body = general.args[0]
        if limits := range_of(general):
            claim = body.args[1] if word == "forall" else negation(body.args[1])
            index, inner, *ends = self.under(general, claim, *limits)
            return call(word, inner, Syntax("range", "", (index, *ends)))
        if word == "exists" and body.op is ops.IMPLIES:
            body = conjunction(body.args[0], negation(body.args[1]))
        elif word == "exists":
            body = negation(body)
        index, inner = self.under(general, body)
        return call(word, inner, self.marked(index, general))

    def vector(self, term: Term) -> Syntax:
        if term.op is SIZED:
            return self.quote(term.args[0])
        if term.op is SCALED:
            return _signed(*self.product(term))
        if coordinates := written_out(term):
            return Syntax("list", "", tuple(map(self.quote, coordinates)))
        if len(term.args) < 2:
            return self.quote(term.args[0] if term.args else ZERO)
        return self.sum(term)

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
            elif factor.op is SCALED:
                factors.extend(reversed(factor.args))
            elif factor.op in (MAX, SUP) and is_flipped(factor):
                coefficient = -coefficient
                above.append(self.extreme(factor, True))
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
