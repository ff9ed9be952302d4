"""What the bridges share: names, refusals, and a foreign expression restated as text.

On the way in, a bridge builds a term only to have it written out. That text is then parsed like
any other, so the parser's limits apply, and a scope decides what its names mean.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, count, islice
from typing import NamedTuple

from pacproof.logic.binding import body_at, substitute
from pacproof.logic.mentions import NAMED
from pacproof.logic.term import Term, ordered, subterms, unspecified, variable
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.meaning import MAX_SIZE
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.quoting import describe
from pacproof.syntax.tree import ALIASES, FUNCTIONS, RESERVED, Syntax
from pacproof.theories.independence.symbols import ALIKE, DETERMINED, IID, INDEPENDENT
from pacproof.theories.probability.symbols import VECTOR_MEAN
from pacproof.theories.vectors.symbols import UNNAMED

MAX_EXPANSION = 1000
"""Factors of a power, or terms of a sum, a product or a maximum, that are written out."""


class Imported(NamedTuple):
    syntax: Syntax
    hypotheses: tuple[Syntax, ...]
    kinds: dict[str, str]
    functions: tuple[tuple[str, str], ...] = ()
    """The signature and the kind of each uninterpreted function."""


def restated(term: Term) -> Syntax:
    if term.size > MAX_SIZE:
        raise FormulaError(f"written out in full, this has more than {MAX_SIZE:,} parts")
    return parse(describe(term, words=False))


def applied(function: str, args: Iterable[Term]) -> Term:
    """A term that is written ``function(args)``."""
    return unspecified(function, "", args)


def signature(function: str, arity: int) -> str:
    letters = (x for x in chain("xyz", (f"x{n}" for n in count(4))) if x != function)
    return f"{function}({', '.join(islice(letters, arity))})"


def plainly_opened(binder: Term) -> tuple[Term, Term]:
    """An index with a name that a person would give it, and the body in terms of that."""
    taken = {part.name for part in subterms(binder) if part.op in NAMED}
    letters = "ijk" if binder.value == "int" else "tuv"
    names = chain(letters, (f"{letters[0]}{number}" for number in count(1)))
    index = variable(next(name for name in names if name not in taken), binder.value)
    return index, body_at(binder, index)


def unsayable(library: str, term: Term, why: str = "") -> FormulaError:
    primed = [x for x in ordered(term.free) if x.name.endswith("'") and x is not UNNAMED]
    plain = substitute(term, {x: variable(x.name.rstrip("'"), x.sort) for x in primed})
    return FormulaError(f"{library} cannot express {describe(plain)}{why}")


def check_sayable(library: str, term: Term) -> None:
    """Neither library has joint laws, and a random vector must not pass for a fixed one."""
    for part in subterms(term):
        if part.op.conditional:
            raise unsayable(library, term, ": it has no conditional mean")
        if part.op in (INDEPENDENT, IID, ALIKE, DETERMINED):
            raise unsayable(library, term, ": it cannot say how random terms are related")
        if part.sort == "vector" and (part.random or part.op is VECTOR_MEAN):
            raise unsayable(library, term, ": it has no random vectors")


def plain_name(name: str, *, function: bool = False) -> str:
    """`name` as the parser spells it, provided that it would be read as nothing but a name."""
    try:
        node = parse(name)
    except FormulaError:
        node = None
    if node is None or node.kind != "name":
        raise FormulaError(f"rename {name!r}: a name has letters, digits and underscores only")
    if node.text in RESERVED or (function and (node.text in FUNCTIONS or node.text in ALIASES)):
        raise FormulaError(f"rename {name!r}: it has another meaning in a formula")
    return node.text


def qualified_name(quantity: Term) -> str:
    """A name that no other theorem's unspecified quantity, and no variable, has."""
    name, owner, _ = quantity.value
    return f"{name}@{owner}"


def inexact(value: object) -> FormulaError:
    return FormulaError(
        f'{value} is a float, which is not exact: write the formula as text, such as "x < 1/3", '
        "or use sympy.Rational(1, 3) or z3.Q(1, 3)"
    )


def already_evaluated(value: object) -> FormulaError:
    return FormulaError(
        f"this was evaluated to {value} before pacproof could see it: write the formula as text, "
        'such as "x == 1", or use sympy.Eq(x, 1, evaluate=False)'
    )
