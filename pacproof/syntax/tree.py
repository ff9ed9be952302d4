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
given                                event, condition: only as the argument of ``P``
sum                                  body, index, lower limit, upper limit
integral                             body, variable, lower limit, upper limit
range                                index, lower limit, upper limit: only as an argument
marked                               a name, and its kind, as in ``k: int``: only as an argument
arrow                                parameters, then a body: a function, as in ``x -> x^2``
coordinate                           vector, place
list                                 the coordinates of a vector
=========  ========================  =========================================================

LaTeX has two marks that plain text lacks. A ``pow`` with the text ``root`` has the exponent 1/n,
and takes a negative base if n is odd. A ``sum`` may name in `operators` how each limit is rounded.

Four more kinds arise only when a term is quoted. They print as words and do not parse back.

=========  ========================  =========================================================
truth      ``true`` or ``false``
predicate  the words that follow     their subject
forall     the sort of the index     body, index
at                                   body, index, the random value of the index
=========  ========================  =========================================================
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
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
"""These names, and those of the binders but for max and min, can be hidden in the same way."""

ALIASES = {"Abs": "abs", "ceiling": "ceil", "Min": "min", "Max": "max", "Pr": "P"}
RANGES: dict[str, Kind] = {"Sum": "sum", "Integral": "integral"}
CONSTANTS = frozenset({"E", "pi", "oo"})
KEYWORDS = frozenset({"and", "or", "not", "implies"})

RESERVED = frozenset({*FUNCTIONS, *ALIASES, *RANGES, *CONSTANTS, *KEYWORDS} - {"P", "Pr", "Phi"})
"""What cannot name a variable. Authors do use the letters P and Phi for quantities."""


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

    def __post_init__(self) -> None:
        object.__setattr__(self, "depth", 1 + max((arg.depth for arg in self.args), default=0))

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


def free_names(node: Syntax) -> Iterator[str]:
    """The names of variables and functions in `node`, other than as an index. May repeat."""
    bound: Sequence[Syntax] = ()
    inner: Sequence[Syntax] = ()
    outer = node.args
    if node.kind in ("name", "call"):
        yield node.text
    if node.kind in ("sum", "integral", "forall", "at"):
        inner, bound, outer = outer[:1], outer[1:2], outer[2:]
    elif node.kind == "arrow":
        inner, bound, outer = outer[-1:], outer[:-1], outer[:-1]
    elif node.kind == "call" and len(outer) > 1 and outer[1].kind in ("range", "marked"):
        inner, bound, outer = (outer[0], *outer[2:]), outer[1:2], outer[1:2]
    elif node.kind == "range":
        outer = outer[1:]
    elif node.kind == "marked":
        outer = outer[1].args
    hidden = {unmarked(each).text for each in bound}
    yield from (found for arg in inner for found in free_names(arg) if found not in hidden)
    for arg in outer:
        if arg not in bound or arg.kind != "name" or node.kind != "arrow":
            yield from free_names(arg)
