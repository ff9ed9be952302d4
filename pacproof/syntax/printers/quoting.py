"""A `Term` back into `Syntax`, in the form in which a person would write it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, count

from flint import fmpq

from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, LAMBDA, substitute
from pacproof.logic.mentions import NAMED
from pacproof.logic.signature import Op
from pacproof.logic.term import (
    HALF,
    INF,
    NEG_INF,
    ONE,
    TRUE,
    ZERO,
    Term,
    conjunction,
    negation,
    num,
    ordered,
    subterms,
    variable,
)
from pacproof.syntax.printers.idioms import (
    OnEvent,
    bound_dimension,
    chosen_member,
    is_flipped,
    mean_on_event,
    property_of,
    range_of,
    written_out,
)
from pacproof.syntax.printers.text import to_text
from pacproof.syntax.tree import Kind, Syntax, call, compare, joined, name
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.elementary.symbols import PI, E, log
from pacproof.theories.functions.symbols import MAX, PROD, SUP
from pacproof.theories.independence.symbols import (
    ALIKE,
    DETERMINED,
    EACH,
    IID,
    INDEPENDENT,
    ONLY,
    TOGETHER,
    as_value,
)
from pacproof.theories.probability.symbols import MEAN, SURELY, VECTOR_MEAN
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
_FORMAL = {APPLY, LAMBDA, PROD, MAX, SUP, INDEPENDENT, IID, TOGETHER}
_RELATED = {ALIKE: "has the law of", DETERMINED: "is determined by"}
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


def unprimed(*terms: Term) -> list[Term]:
    """With a plain name, where that is unused, for each index of a general member: ``X(i)``."""
    free = ordered({x for term in terms for x in term.free} - {UNNAMED})
    taken, plain = {part.name for part in subterms(*terms) if part.op in NAMED}, {}
    for x in free:
        if (letter := x.name.rstrip("'")) not in taken:
            taken.add(letter)
            plain[x] = variable(letter, x.sort)
    return [substitute(term, plain) for term in terms]


class _Quoter:
    def __init__(self, taken: set[str], words: bool) -> None:
        self.taken, self.words = taken, words
        self.indices: list[Syntax] = []
        """What is written for each index that is bound around the place being quoted."""

    def quote(self, term: Term) -> Syntax:
        op, args = term.op, term.args
        if term in _CONSTANTS:
            return name(_CONSTANTS[term])
        if (idiom := self.structure(term)) is not None:
            return idiom
        if (idiom := self.chance(term)) is not None:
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
                return name(f"#{outside}") if outside >= 0 else self.indices[-1 - term.value[0]]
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
                member = chosen_member(left)
                is_event = (left if member is None else member).law is ops.EVENT
                if is_event and right is ZERO and term.value in (">", "<="):
                    event = self.quote(left)
                    return event if term.value == ">" else Syntax("not", "", (event,))
                return compare(self.quote(left), term.value, self.quote(right))
        return self.applied("Ind" if op is ops.IND else op.name, args)

    def applied(self, function: str, args: tuple[Term, ...]) -> Syntax:
        return call(function, *map(self.quote, args)) if args else name(function)

    def under(self, binder: Term, *parts: Term) -> list[Syntax]:
        """A name for its index, and then some parts of its body."""
        as_time = binder.op in (INTEGRAL, ops.AT) or (binder.op is ops.FORALL and self.words)
        letters = _LETTERS["time" if as_time and binder.value == "real" else binder.value]
        candidates = chain(letters, (f"{letters[0]}{number}" for number in count(1)))
        index = next(name(c) for c in candidates if self.is_unused(c))
        return [index, *self.with_index(index, *parts)]

    def is_unused(self, letter: str) -> bool:
        return letter not in self.taken and name(letter) not in self.indices

    def with_index(self, index: Syntax, *parts: Term) -> list[Syntax]:
        self.indices.append(index)
        quoted = [self.quote(part) for part in parts]
        self.indices.pop()
        return quoted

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
            self.indices += [index] * depth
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
        if op is ops.FORALL and term.random and term.value != "int":
            return self.binder(term)  # A call would mean "for each, almost surely".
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
        elif general.value != "int" and body.op is SURELY and body.args[0].random:
            body = body.args[0]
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

    def chance(self, term: Term) -> Syntax | None:
        """Means, blocks of random terms, and what is said of those."""
        op, args = term.op, term.args
        if op in (MEAN, VECTOR_MEAN):
            return self.mean(self.quote(args[0]), ())
        if op.conditional:
            conditions = tuple(self.conditions(args[1])) or (self.quote(ZERO),)
            return self.mean(self.quote(args[0]), conditions)
        if op in (INDEPENDENT, IID):
            return call(op.name, *map(self.quote, args))
        if op in _RELATED:
            wholes = (Term(TOGETHER, (x,)) if x.op in (EACH, ONLY) else x for x in args)
            return Syntax("related", _RELATED[op], tuple(map(self.quote, wholes)))
        if op is TOGETHER:
            return Syntax("block", "", tuple(map(self.quote, args)))
        if op is ONLY:
            return Syntax("only", "", (self.quote(args[1]), self.quote(args[0])))
        if op is EACH:
            limits = range_of(term)
            member = args[0].args[1] if limits else args[0]
            index, item, *ends = self.under(term, member, *(limits or (NEG_INF, INF)))
            return Syntax("each", "", (item, Syntax("range", "", (index, *ends))))
        if op is ops.AT and chosen_member(term) is not None:
            return self.with_index(self.quote(args[1]), args[0])[0]
        return None

    def conditions(self, given: Term) -> Iterator[Syntax]:
        """What stands after the bar. An event there would say that it happens."""
        if given.op is TOGETHER:
            for item in given.args:
                yield from self.conditions(item)
        else:
            yield self.quote(_as_values(given))

    def on_event(self, found: OnEvent) -> Syntax:
        body = self.with_index(name(""), found.body)[0] if found.bound else self.quote(found.body)
        return self.mean(body, (self.quote(found.event),))

    def mean(self, body: Syntax, conditions: Sequence[Syntax]) -> Syntax:
        if body.kind == "pow" and body.args[1] == Syntax("number", "2"):
            function, factors = "Var", body.args[:1]
        elif body.kind == "mul" and body.operators == ("*",) and "Cov" not in self.taken:
            function, factors = "Cov", body.args
        else:
            return _mean(body, conditions)
        for x in factors:
            centred = x.kind == "add" and x.operators == ("-",)
            if not centred or x.args[1] != self.mean(x.args[0], conditions):
                return _mean(body, conditions)
        return _average(function, [x.args[0] for x in factors], conditions)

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
            elif found := mean_on_event(factor):
                above.append(self.on_event(found))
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


def _average(function: str, subjects: Sequence[Syntax], conditions: Sequence[Syntax]) -> Syntax:
    last = Syntax("given", "", (subjects[-1], *conditions)) if conditions else subjects[-1]
    return call(function, *subjects[:-1], last)


def _mean(body: Syntax, conditions: Sequence[Syntax]) -> Syntax:
    if body.kind == "call" and body.text == "Ind":
        return _average("P", body.args, conditions)
    return _average("Mean", [body], conditions)


def _as_values(item: Term) -> Term:
    if item.op in (EACH, ONLY):
        return item.rebuilt([*item.args[:-1], _as_values(item.args[-1])])
    return as_value(item)


def _is_reciprocal(term: Term) -> bool:
    return term.op is ops.POW and term.args[1].op is ops.NUM and bool(term.args[1].value < 0)


def _signed(negative: bool, size: Syntax) -> Syntax:
    """With the sign on the first factor, where the parser would put it."""
    if not negative:
        return size
    if size.kind == "mul":
        return Syntax("mul", "", (_signed(True, size.args[0]), *size.args[1:]), size.operators)
    return Syntax("neg", "", (size,))
