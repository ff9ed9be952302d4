"""The author's form of a formula: its order, signs, decimals and names, as written.

=========  ========================  =========================================================
kind       text                      args
=========  ========================  =========================================================
number     the literal, unsigned
name       the name, in ASCII        also ``E``, ``pi`` and ``oo``
call       the function              its arguments
neg                                  one operand
add                                  operands, with ``+`` or ``-`` between them in `operators`
mul                                  operands, with ``*`` or ``/`` between them, left to right
pow                                  base, exponent
chain                                operands, with relations between them
not                                  one proposition
and, or                              two or more propositions
implies                              condition, claim
given                                subject, conditions: only last in ``P``, ``Mean`` and so on
each                                 item, range: only as a condition, or in ``independent``
random                               the kind of the values: ``random int`` is a kind
sum                                  body, index, lower limit, upper limit
integral                             body, variable, lower limit, upper limit
range                                index, lower limit, upper limit: only as an argument
marked                               a name, and its kind, as in ``k: int``: only as an argument
arrow                                parameters, perhaps marked, then a body: ``x -> x^2``
coordinate                           vector, place
list                                 the coordinates of a vector
=========  ========================  =========================================================

LaTeX has two marks that plain text lacks. A ``pow`` with the text ``root`` has the exponent 1/n,
and takes a negative base if n is odd. A ``sum`` may name in `operators` how each limit is rounded.

More kinds arise only when a term is quoted. They print as words and do not parse back.

=========  ========================  =========================================================
truth      ``true`` or ``false``
predicate  the words that follow     their subject
forall     the sort of the index     body, index
at                                   body, index, the random value of the index
related    the words between them    two items
block                                items that are taken as one
only                                 item, the condition without which it is left out
=========  ========================  =========================================================
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import is_
from typing import Literal, TypeAlias

import pacproof.theories  # noqa: F401
from pacproof.logic.operators import Function
from pacproof.logic.signature import OPS

Kind: TypeAlias = Literal[
    "number",
    "name",
    "call",
    "neg",
    "add",
    "mul",
    "pow",
    "chain",
    "not",
    "and",
    "or",
    "implies",
    "given",
    "each",
    "random",
    "sum",
    "integral",
    "range",
    "marked",
    "arrow",
    "coordinate",
    "list",
    "truth",
    "predicate",
    "forall",
    "at",
    "related",
    "block",
    "only",
]

FUNCTIONS: dict[str, tuple[int, int | None]] = {
    **dict.fromkeys(("exp", "ln", "log2", "sqrt", "abs", "floor", "ceil", "factorial"), (1, 1)),
    **dict.fromkeys(("cosh", "sinh", "tanh", "Phi", "P", "Mean", "Var", "Ind"), (1, 1)),
    "integrable": (1, 1),
    "log": (1, 2),
    "binomial": (2, 2),
    "min": (2, None),
    "max": (2, None),
}
"""The built-in functions, with the least and the most arguments that each takes."""

HIDEABLE = {
    name: op
    for name, op in OPS.items()
    if isinstance(op, Function) and name not in {*FUNCTIONS, "pi"}
}
"""The other functions of the signature. Their names are not reserved: a declaration hides one, and
without its bracket it is an ordinary variable."""

OVER_RANGES = frozenset({"Prod", "max", "min", "forall", "exists"})
OVER_ALL = frozenset({"Sup", "Inf", "forall", "exists"})
"""The calls whose second argument binds a name: a ``range``, or a name that may be ``marked``."""

OF_VECTORS = frozenset({"dot", "norm"})
PROPERTIES = frozenset({"convex", "concave", "increasing", "decreasing", "lipschitz"})

AVERAGES = frozenset({"P", "Mean", "Var", "Cov"})
"""The calls whose last argument may have conditions, after a bar."""

OF_ITEMS = frozenset({"independent", "iid"})
"""The calls in which a range binds the argument before it."""

UNRESERVED = frozenset(
    {*HIDEABLE, *OVER_RANGES, *OVER_ALL, *OF_VECTORS, *PROPERTIES, *AVERAGES, *OF_ITEMS}
    - {*FUNCTIONS}
)
"""Every built-in call that a declaration hides."""

ALIASES = {"Abs": "abs", "ceiling": "ceil", "Min": "min", "Max": "max", "Pr": "P"}
RANGES: dict[str, Kind] = {"Sum": "sum", "Integral": "integral"}
CONSTANTS = frozenset({"E", "pi", "oo"})
KEYWORDS = frozenset({"and", "or", "not", "implies"})

ALSO_VARIABLES = frozenset({"P", "Pr", "Phi", "Max", "Min"})
"""Functions where a bracket follows. Elsewhere, authors do use them for quantities."""

RESERVED = frozenset({*FUNCTIONS, *ALIASES, *RANGES, *CONSTANTS, *KEYWORDS} - ALSO_VARIABLES)
"""What cannot name a variable."""


@dataclass(frozen=True, slots=True)
class Syntax:
    """A node of the tree. Where it was written plays no part in equality."""

    kind: Kind
    text: str = ""
    args: tuple[Syntax, ...] = ()
    operators: tuple[str, ...] = ()
    source: str = field(default="", compare=False, repr=False)
    """The whole text that it was read from, if any."""
    position: int = field(default=0, compare=False, repr=False)
    depth: int = field(init=False, compare=False, repr=False)
    _hash: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        args = self.args
        object.__setattr__(self, "depth", 1 + max([arg.depth for arg in args]) if args else 1)
        object.__setattr__(self, "_hash", hash((self.kind, self.text, args, self.operators)))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type[Syntax], tuple[object, ...]]:
        """The hash of a text differs from one process to the next."""
        return Syntax, (self.kind, self.text, self.args, self.operators, self.source, self.position)

    def of(self, args: Iterable[Syntax]) -> Syntax:
        """The same node with other arguments."""
        new = tuple(args)
        if len(new) == len(self.args) and all(map(is_, new, self.args)):
            return self
        return Syntax(self.kind, self.text, new, self.operators, self.source, self.position)

    def __str__(self) -> str:
        from pacproof.syntax.printers.text import to_text

        return to_text(self)

    def walk(self) -> Iterator[Syntax]:
        """Every node, parents first, from left to right."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.args))


def name(text: str) -> Syntax:
    return Syntax("name", text)


def call(function: str, *args: Syntax) -> Syntax:
    return Syntax("call", function, args)


def compare(left: Syntax, relation: str, right: Syntax) -> Syntax:
    return Syntax("chain", "", (left, right), (relation,))


def joined(kind: Kind, operator: str, operands: Sequence[Syntax]) -> Syntax:
    """One or more operands, with the same operator between them."""
    if len(operands) == 1:
        return operands[0]
    return Syntax(kind, "", tuple(operands), (operator,) * (len(operands) - 1))


def flattened(node: Syntax) -> Iterator[tuple[str, Syntax]]:
    """The operands of an ``add`` or a ``mul``, each with its operator, less needless brackets."""
    neutral = "+" if node.kind == "add" else "*"
    for operator, operand in zip((neutral, *node.operators), node.args, strict=True):
        if operand.kind == node.kind and operator == neutral:
            yield from flattened(operand)
        else:
            yield operator, operand


def unmarked(node: Syntax) -> Syntax:
    """The name that a parameter, an index or a range declares."""
    return node.args[0] if node.kind in ("marked", "range") else node


def scoping(
    node: Syntax, own: Container[str] = ()
) -> tuple[set[str], Sequence[Syntax], Sequence[Syntax]]:
    """The names that `node` binds, its parts that stand under them, and its other parts.

    `own` are the names that the author has declared: a function named Sup binds nothing.
    """
    args = node.args
    if node.kind in ("sum", "integral", "forall", "at"):
        return {args[1].text}, args[:1], args[2:]
    if node.kind == "arrow":
        kinds = [parameter for parameter in args[:-1] if parameter.kind == "marked"]
        return {unmarked(parameter).text for parameter in args[:-1]}, args[-1:], kinds
    if node.kind in ("call", "each") and len(args) > 1:
        if args[1].kind in ("range", "marked"):
            return {unmarked(args[1]).text}, (args[0], *args[2:]), args[1:2]
        if args[1].kind == "name" and node.text in OVER_ALL and node.text not in own:
            return {args[1].text}, (args[0], *args[2:]), ()
    if node.kind in ("marked", "random"):
        return set(), (), args[-1].args
    return set(), (), args[1:] if node.kind == "range" else args


def free_names(node: Syntax, own: Container[str] = OVER_ALL) -> Iterator[str]:
    """The names of variables and functions in `node`, other than as an index. May repeat.

    Unless `own` says which names are declared, the x of ``Sup(f, x)`` is among them.
    """
    if node.kind in ("name", "call"):
        yield node.text
    bound, inner, outer = scoping(node, own)
    yield from (found for arg in inner for found in free_names(arg, own) if found not in bound)
    for arg in outer:
        yield from free_names(arg, own)


def parameters_of(signature: Syntax) -> list[str]:
    return [unmarked(parameter).text for parameter in signature.args]


def declared_with(signature: Syntax, meaning: Syntax, own: Container[str] = OVER_ALL) -> set[str]:
    """The names that a declaration needs: those of its kind or its body, and its dimensions."""
    marks = (name for p in signature.args if p.kind == "marked" for name in free_names(p, own))
    return {*free_names(meaning, own)} - {*parameters_of(signature)} | {*marks}
