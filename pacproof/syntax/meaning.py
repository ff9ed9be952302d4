"""`Syntax` into a `Term`: names are looked up, definitions expanded and types checked.

Nothing is simplified, so that every domain condition of what the author wrote survives.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from itertools import pairwise

from flint import fmpq, fmpz

from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import at_random, fresh, is_borel
from pacproof.logic.operators import Function
from pacproof.logic.signature import OPS, IllSorted
from pacproof.logic.term import Term
from pacproof.syntax import averages, binders, blocks, properties, vectors
from pacproof.syntax.entries import (
    Arbitrary,
    Definition,
    Entry,
    RandomFamily,
    Shape,
    Unspecified,
    shapes_of,
)
from pacproof.syntax.errors import FormulaError, refusal
from pacproof.syntax.tree import (
    ALIASES,
    AVERAGES,
    CONSTANTS,
    FUNCTIONS,
    HIDEABLE,
    OF_ITEMS,
    OF_VECTORS,
    OVER_ALL,
    OVER_RANGES,
    PROPERTIES,
    RESERVED,
    UNRESERVED,
    Syntax,
    flattened,
)
from pacproof.theories.asymptotics.symbols import ORDERS
from pacproof.theories.elementary.symbols import (
    PI,
    E,
    absolute,
    ceil,
    exp,
    log,
    maximum,
    minimum,
    sqrt,
)
from pacproof.theories.functions.symbols import applied
from pacproof.theories.vectors.symbols import UNNAMED

MAX_SIZE = 1_000_000
"""Nodes in a term, once its definitions are expanded."""

MAX_EXPANDED_DEPTH = 150
"""Levels in such a term. ``ceil(x)`` has three, and the kernel recurses through them all."""

MAX_BITS = 2_000_000
"""Bits in the numbers of one sum or product, which is computed when it has nothing else."""


def literal(text: str) -> Term:
    """The exact value of a decimal such as ``1.5e-3``."""
    mantissa, _, exponent = text.lower().partition("e")
    whole, _, fraction = mantissa.partition(".")
    return t.num(fmpz(whole + fraction) * fmpq(10) ** (int(exponent or 0) - len(fraction)))


def _balanced(pair: Callable[..., Term], terms: Sequence[Term]) -> Term:
    if len(terms) == 1:
        return terms[0]
    middle = (len(terms) + 1) // 2
    return pair(_balanced(pair, terms[:middle]), _balanced(pair, terms[middle:]))


def logarithm(term: Term, base: Term | None = None) -> Term:
    return log(term) if base is None else log(term) / log(base)


def root(term: Term, index: Term) -> Term:
    """The real root, which has the sign of `term` if `index` is odd."""
    exponent = 1 / index
    if term.op in (exp, absolute) or (term.op is ops.NUM and term.value >= 0):
        return exp(exponent) if term is E else term**exponent
    if _parity(index) == 1:
        return maximum(term, 0) ** exponent - maximum(-term, 0) ** exponent
    if _parity(index) == 0 or index.op is ops.NUM:
        return term**exponent
    odd = t.eq(index, 2 * floor(index / 2) + 1)
    sign = 1 - 2 * t.indicator(t.conjunction(term < 0, odd))
    return sign * (sign * term) ** exponent


def _parity(term: Term) -> int | None:
    """0 or 1, if the form of an integer such as 2k + 1 shows it."""
    if not t.is_integer(term) or term.op not in (ops.NUM, ops.ADD, ops.MUL):
        return None
    if term.op is ops.NUM:
        return int(term.value.p % 2)
    parts = list(map(_parity, term.args))
    if term.op is ops.MUL and 0 in parts:
        return 0
    return None if None in parts else parts.count(1) % 2 if term.op is ops.ADD else 1


_NUMERIC: dict[str, Callable[..., Term]] = {
    **{name: op for name, op in OPS.items() if isinstance(op, Function)},
    "log": logarithm,
    "ln": log,
    "log2": lambda x: logarithm(x, t.num(2)),
    "sqrt": sqrt,
    "ceil": ceil,
    "cosh": lambda x: (exp(x) + exp(-x)) / 2,
    "sinh": lambda x: (exp(x) - exp(-x)) / 2,
    "tanh": lambda x: (exp(x) - exp(-x)) / (exp(x) + exp(-x)),
    "min": lambda *terms: _balanced(minimum, terms),
    "max": lambda *terms: _balanced(maximum, terms),
}
_MEANT = {
    "E": "for an expectation write Mean(...), for a product E*(...)",
    **dict.fromkeys(("o", "omega"), "the asymptotic claims are O, Omega and Theta"),
    "sum": "write Sum(f, (i, lower, upper))",
    **dict.fromkeys(("prod", "Product"), "write Prod(f, (i, lower, upper))"),
    "Binomial": "the coefficient is binomial(n, k); a random variable must be declared",
}

_CALLS = [*FUNCTIONS, *HIDEABLE, *ALIASES, "Sum", "Integral"]
_CALLS += sorted(OVER_RANGES | OVER_ALL | OF_VECTORS | PROPERTIES | OF_ITEMS | {"Cov"})

_OUT_OF_PLACE = {
    **dict.fromkeys(
        ("range", "each"),
        "a range stands only in Sum, Prod, Max, Min, Integral, forall and exists, "
        "in independent and iid, and after a '|'",
    ),
    "given": "'|' stands only in P(A | B), and in the built-in Mean, Var and Cov",
    "random": "this is a kind, not a formula: for a product write random*...",
    "marked": "a kind stands only on a parameter, or on the variable of Sup, Inf, forall or exists",
    "arrow": "'->' makes a function, which stands only in convex(...) and the like, or in by=: "
    "between propositions, write implies",
}


class Reader:
    """Reads syntax among the declared `entries`, which the `local` names hide.

    If `invented` is given, an undeclared name becomes a real variable and is recorded there.
    """

    def __init__(
        self,
        entries: Mapping[str, Entry],
        local: Mapping[str, Term] | None = None,
        invented: dict[str, Term] | None = None,
        expansions: dict[tuple[Definition, tuple[Term, ...]], Term] | None = None,
    ) -> None:
        self.entries = entries
        self.local = local or {}
        self.invented = invented
        self.expansions = {} if expansions is None else expansions

    def value(self, node: Syntax) -> Term:
        """A number or a vector."""
        term = self.read(node)
        if term.is_proposition:
            cause = "a number is needed here, not a proposition: Ind(A) is 1 where A holds"
            raise refusal(cause, node)
        return term

    def number(self, node: Syntax) -> Term:
        return vectors.as_number(self.value(node), node)

    def claim(self, node: Syntax) -> Term:
        term = self.read(node)
        if not term.is_proposition:
            given = "a vector" if term.sort == "vector" else "a number"
            raise refusal(f"a proposition such as x > 0 is needed here, not {given}", node)
        return term

    def shaped(self, node: Syntax, shape: Shape, role: str) -> Term:
        """A value for a parameter or a variable, which `role` names."""
        if shape.sort == "vector":
            return vectors.as_vector(self.value(node), node, shape.dimension)
        term = self.number(node)
        if shape.sort == "int" and not t.is_integer(term):
            raise refusal(f"{role} is an integer, and {node} is not known to be one", node)
        return term

    def knowing(self, local: Mapping[str, Term]) -> Reader:
        """The reader for what stands under a binder."""
        return Reader(self.entries, {**self.local, **local}, self.invented, self.expansions)

    def read(self, node: Syntax) -> Term:
        """A number, a vector or a proposition."""
        term = self._meaning(node)
        if term.size > MAX_SIZE:
            raise refusal(f"written out in full, this has more than {MAX_SIZE:,} parts", node)
        if term.depth > MAX_EXPANDED_DEPTH:
            cause = f"written out in full, this is nested over {MAX_EXPANDED_DEPTH} levels deep"
            raise refusal(cause, node)
        binders.check_for_each(term, node)
        return term

    def random(self, name: str, family: RandomFamily, indices: Sequence[Term], at: Syntax) -> Term:
        """One member of a family, with the parameters of its law read by this reader."""
        args = [*map(self.number, family.law_args), *indices]
        if any(arg.random for arg in args):
            raise refusal(f"the parameters of {name} must not be random", at)
        return t.random_variable(name, family.law, *args)

    def _meaning(self, node: Syntax) -> Term:
        args = node.args
        match node.kind:
            case "number":
                return literal(node.text)
            case "name":
                return self._name(node)
            case "call":
                return self._built_in(node) if node.text in FUNCTIONS else self._call(node)
            case "neg":
                return vectors.negated(self.value(args[0]))
            case "add" | "mul":
                return self._arithmetic(node)
            case "pow" if node.text == "root":
                return root(self.number(args[0]), self.number(args[1].args[1]))
            case "pow":
                base, exponent = map(self.number, args)
                return exp(exponent) if base is E else t.power(base, exponent)
            case "chain":
                sides = [self.value(arg) for arg in args]
                if any(side.sort == "vector" for side in sides):
                    return vectors.compared(sides, node)
                links = zip(node.operators, pairwise(sides), strict=True)
                return t.conjunction(*(t.relation(a, symbol, b) for symbol, (a, b) in links))
            case "not":
                return t.negation(self.claim(args[0]))
            case "and":
                return t.conjunction(*map(self.claim, args))
            case "or":
                return t.disjunction(*map(self.claim, args))
            case "implies":
                return t.implies(*map(self.claim, args))
            case "sum" | "integral":
                return binders.total(self, node)
            case "coordinate" | "list":
                return vectors.bracketed(self, node)
            case "range" | "each" | "marked" | "arrow" | "given" | "random":
                raise refusal(_OUT_OF_PLACE[node.kind], node)
        raise refusal("this is a description, not a formula", node)

    def _arithmetic(self, node: Syntax) -> Term:
        operands = [(operator, self.value(arg), arg) for operator, arg in flattened(node)]
        if any(term.sort == "vector" for _, term, _ in operands):
            return (vectors.added if node.kind == "add" else vectors.multiplied)(operands)
        terms = [-x if sign == "-" else x**-1 if sign == "/" else x for sign, x, _ in operands]
        if sum(term.value.height_bits() for term in terms if term.op is ops.NUM) > MAX_BITS:
            raise refusal("the numbers here are too long to compute with", node)
        return t.add(*terms) if node.kind == "add" else t.mul(*terms)

    def _name(self, node: Syntax) -> Term:
        name = node.text
        if name == "oo":
            raise refusal("oo stands only as a limit of a range, or in norm(v, oo)", node)
        if name in CONSTANTS:
            return E if name == "E" else PI
        if name in RESERVED:
            raise refusal(f"{name} is a function: write {name}(...)", node)
        entry = self.entry(name)
        if entry is None:
            return self._undeclared(node)
        if isinstance(entry, Term):
            return _as_used(entry)
        if isinstance(entry, Unspecified):
            declared = Reader(self.entries, None, self.invented, self.expansions)
            names = (
                Syntax("name", p, (), (), node.source, node.position) for p in entry.parameters
            )
            return t.unspecified(name, entry.owner, map(declared.number, names), entry.sort)
        return self._applied(node, entry)

    def entry(self, name: str) -> Entry | None:
        for table in (self.local, self.entries, self.invented or {}):
            if name in table:
                return table[name]
        return None

    def is_declared(self, name: str) -> bool:
        return self.entry(name) is not None and (
            name in self.local or name not in (self.invented or {})
        )

    def _undeclared(self, node: Syntax) -> Term:
        if node.text == "e":
            cause = "e is not declared: for Euler's number write E or exp(...), or else declare e"
            raise refusal(cause, node)
        if self.invented is None:
            hint = _nearest(node.text, [*self.local, *self.entries, "pi"])
            raise refusal(f"{node.text} is not declared{hint}", node)
        return self.invented.setdefault(node.text, t.variable(node.text))

    def _built_in(self, node: Syntax) -> Term:
        name, first = node.text, node.args[0]
        if name in OPS and self.entry(name) is not None:
            raise refusal(f"{name} is a variable here: for a product write {name}*(...)", node)
        if name in OVER_RANGES and binders.is_ranged(self, node):
            return binders.bound(self, node)
        if name in AVERAGES:
            return averages.averaged(self, node)
        if name == "integrable":
            return averages.integrable(self, node)
        if name == "Ind":
            return t.indicator(self.claim(first))
        return _NUMERIC[name](*map(self.number, node.args))

    def _call(self, node: Syntax) -> Term:
        name, entry = node.text, self.entry(node.text)
        if entry is not None and not isinstance(entry, Term) and entry.parameters:
            return self._applied(node, entry)
        if entry is None and name in HIDEABLE:
            try:
                return HIDEABLE[name](*map(self.number, node.args))
            except IllSorted:
                count = len(node.args)
                raise refusal(
                    f"{name} does not take {count} argument{'s' * (count > 1)}", node
                ) from None
        if entry is None and name in OVER_RANGES | OVER_ALL:
            return binders.bound(self, node)
        if entry is None and name in OF_VECTORS:
            return vectors.measured(self, node)
        if entry is None and name in AVERAGES:
            return averages.averaged(self, node)
        if entry is None and name in OF_ITEMS:
            return blocks.related(self, node)
        if entry is None and name in PROPERTIES:
            return properties.stated(self, node)
        if entry is None and name in ORDERS:
            raise refusal(
                f"{name}(...) stands only in a whole claim, f = {name}(g): "
                "anywhere else, write an inequality with a constant",
                node,
            )
        hint = f": {_MEANT.get(name, f'for a product write {name}*(...)')}"
        if entry is None and name not in _MEANT and len(name) > 1:
            own = [n for n, e in self.entries.items() if not isinstance(e, Term) and e.parameters]
            hint = _nearest(name, [*own, *_CALLS]) or hint
        if entry is None and name not in _MEANT and hint.startswith(": for a product"):
            hint += f", or else declare {name}({', '.join('ijk'[: len(node.args)])}) as a function"
        elif isinstance(entry, Arbitrary | RandomFamily):
            hint = f": for a coordinate write {name}[i]"
        if entry is not None and name in UNRESERVED:
            hint = f" here, since your own {name} hides the built-in one{hint}"
        raise refusal(f"{name} is not a function{hint}", node)

    def _applied(
        self, node: Syntax, entry: Arbitrary | Definition | RandomFamily | Unspecified
    ) -> Term:
        name = node.text
        if len(node.args) != len(entry.parameters):
            usage = f"{name}({', '.join(entry.parameters)})"
            count = f"{len(entry.parameters)} argument{'s' * (len(entry.parameters) > 1)}"
            raise refusal(f"{usage} takes {count}, not {len(node.args)}", node)
        places = zip(node.args, shapes_of(entry), entry.parameters, strict=True)
        args = tuple(self.shaped(arg, shape, f"{p} of {name}") for arg, shape, p in places)
        if isinstance(entry, Arbitrary):
            return entry.result.of(applied(entry.variable, *args) if args else entry.variable)
        if isinstance(entry, Unspecified):
            return t.unspecified(name, entry.owner, args, entry.sort)
        try:
            if isinstance(entry, RandomFamily):
                return self._member(name, entry, args, node)
            if (entry, args) not in self.expansions:
                self.expansions[entry, args] = self._expanded(entry, args, node)
        except FormulaError as error:
            raise refusal(error.cause, node) from None
        return self.expansions[entry, args]

    def _inside(self, entry: Definition | RandomFamily, args: Sequence[Term]) -> Reader:
        local = dict(zip(entry.parameters, args, strict=True))
        return Reader(entry.sees, local, None, self.expansions)

    def _member(self, name: str, family: RandomFamily, args: Sequence[Term], at: Syntax) -> Term:
        """At a random integer, it is taken outcome by outcome."""
        if any(arg.random and not t.is_integer(arg) for arg in args):
            cause = f"the parameters of {name} must not be random, unless they are integers"
            raise refusal(f"{cause}, such as a variable of kind random int", at)
        standing = _standing(family, args)
        member = self._inside(family, standing).random(name, family, standing, at)
        return _at_arguments(_as_used(family.result.of(member)), standing, args, at)

    def _expanded(self, definition: Definition, args: Sequence[Term], at: Syntax) -> Term:
        """The body at `args`. A random argument must not be averaged over by a P in the body."""
        standing = _standing(definition, args)
        places = zip(definition.shapes, standing, args, strict=True)
        values = [shape.of(x) if arg.random else x for shape, x, arg in places]
        body = self._inside(definition, values).read(definition.body)
        return _at_arguments(body, standing, args, at)


def _standing(entry: Definition | RandomFamily, args: Sequence[Term]) -> list[Term]:
    """The arguments, with a fresh variable for each that is random."""
    standing: list[Term] = []
    for name, arg in zip(entry.parameters, args, strict=True):
        standing.append(fresh(arg.sort, args, standing, UNNAMED, stem=name) if arg.random else arg)
    return standing


def _at_arguments(body: Term, standing: Sequence[Term], args: Sequence[Term], at: Syntax) -> Term:
    for parameter, arg in zip(standing, args, strict=True):
        if arg.random:
            if not is_borel(body, parameter):
                raise refusal(binders.NOT_RANDOM, at)
            try:
                body = at_random(body, parameter, arg)
            except IllSorted:
                cause = f"{binders.NO_VERSION}, so a random argument here must be an integer"
                raise refusal(cause, at) from None
            except ValueError as error:
                raise refusal(str(error), at) from None
    return body


def _as_used(term: Term) -> Term:
    return term > 0 if term.op is ops.RANDOM and term.value[1] is ops.EVENT else term


def _nearest(name: str, known: Sequence[str]) -> str:
    folded = {other.lower(): other for other in reversed(known)}
    begun = [other for other in folded if len(other) > 2 and name.lower().startswith(other)]
    matches = get_close_matches(name.lower(), folded, n=1) or begun
    return f": did you mean {folded[matches[0]]}?" if matches else ""
