"""The names that a theorem or a question has declared, and formulas read among them."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from pacproof.logic import ops
from pacproof.logic.binding import fresh
from pacproof.logic.signature import LAWS, NUMBERS, Law
from pacproof.logic.term import Term, variable
from pacproof.syntax.binders import SORTS, marked_shape, shape_of
from pacproof.syntax.entries import Arbitrary, Definition, Entry, RandomFamily, Shape, Unspecified
from pacproof.syntax.errors import refusal
from pacproof.syntax.meaning import Reader
from pacproof.syntax.parser import parse
from pacproof.syntax.properties import as_function, as_random
from pacproof.syntax.tree import (
    ALIASES,
    FUNCTIONS,
    RESERVED,
    UNRESERVED,
    Syntax,
    declared_with,
    free_names,
    unmarked,
)
from pacproof.theories.asymptotics.symbols import ORDERS, Asymptotic
from pacproof.theories.vectors.symbols import UNNAMED

MAX_NAMES = 5_000
"""Before a definition or a random family, each of which keeps a table of them."""

_OF_VALUES = {"real": ops.ANY, "int": ops.ANY_INTEGER, "vector": ops.ANY_VECTOR}
_LAWS = {
    (name, len(law.parameters) - (name != law.name)): law
    for law in sorted(LAWS.values(), key=lambda law: law.is_arbitrary)
    for name in (law.name, *law.special_cases)
}
"""By a kind's name and its number of arguments."""


def _kinds() -> str:
    *others, last = (
        f"{name}({', '.join(law.parameters[-count:])})" if count else name
        for (name, count), law in _LAWS.items()
    )
    kinds = f"real, int, vector, Vector(d), {', '.join(others)} or {last}"
    kinds = kinds.replace("random vector", "random vector, random Vector(d)")
    return f"a kind is {kinds}. A sequence or a function is declared as a(i), of kind real"


class Scope:
    """A table of names. With `implicit`, an undeclared name becomes a real variable.

    `owner` keeps the unspecified quantities of this scope apart from those of any other.
    A method that raises `FormulaError` declares nothing, except that `declare_all` may stop midway.

    >>> scope = Scope("example", implicit=True)
    >>> scope.define("gap(x)", "1 - x")
    >>> scope.claim("gap(p)^2 <= 1"), scope.variables
    ((1 - p)^2 <= 1, (p,))
    """

    def __init__(self, owner: str = "", implicit: bool = False) -> None:
        self.owner = owner
        self.implicit = implicit
        self._entries: ChainMap[str, Entry] = ChainMap()
        # Shared with every block: these terms are told apart by name alone, and facts about
        # them outlive the block, so a second one of the same name would inherit those facts.
        self._spent: set[str] = set()
        self._invented: dict[str, Term] = {}

    def child(self) -> Scope:
        """The scope of a block: it sees these names, and its own end with it."""
        block = Scope(self.owner, self.implicit)
        block._entries = self._entries.new_child()
        block._spent, block._invented = self._spent, self._invented
        return block

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    @property
    def names(self) -> dict[str, Term]:
        """The variables and random variables. An event holds where its term is positive.

        A vector is a variable, and so is a function. A family is its general member, ``X(i')``.
        """
        terms = {name: _term_of(entry) for name, entry in self._entries.items()}
        return {name: term for name, term in terms.items() if term is not None}

    @property
    def variables(self) -> tuple[Term, ...]:
        """Those that are not random, in the order in which they appeared."""
        return tuple(term for term in self.names.values() if term.op is ops.VAR)

    @property
    def arbitrary(self) -> tuple[Arbitrary, ...]:
        """The vectors, sequences and functions."""
        return tuple(entry for entry in self._entries.values() if isinstance(entry, Arbitrary))

    @property
    def hiding(self) -> frozenset[str]:
        """The declared names that hide a built-in call."""
        return frozenset(name for name in UNRESERVED if name in self._entries)

    def value(self, formula: str | Syntax) -> Term:
        """A number or a vector."""
        node = _syntax(formula)
        with self._reader(node) as reader:
            return reader.value(node)

    def standing_for(self, declared: Term, formula: str | Syntax) -> Term:
        """A value for one of the `names` of another theorem.

        That of a family is in terms of the indices of its general member.
        """
        node, (*parameters, sort) = _syntax(formula), declared.sort.split("->")
        with self._reader(node) as reader:
            if declared.law:
                return as_random(reader, node, declared)
            if parameters:
                return as_function(reader, node, parameters)
            return reader.shaped(node, Shape(sort), "") if sort == "vector" else reader.number(node)

    def number(self, formula: str | Syntax) -> Term:
        node = _syntax(formula)
        with self._reader(node) as reader:
            return reader.number(node)

    def claim(self, formula: str | Syntax) -> Term:
        """A proposition. It may be random: `surely` makes a statement of it."""
        node = _syntax(formula)
        with self._reader(node) as reader:
            return reader.claim(node)

    def asymptotic(self, formula: str | Syntax) -> Asymptotic | None:
        """The claim, if the whole of it is ``f == O(g)`` or the like. A declared O hides that."""
        node = _syntax(formula)
        if node.kind != "chain" or node.operators != ("==",):
            return None
        left, right = node.args
        if right.kind != "call" or right.text not in ORDERS or right.text in self:
            return None
        if len(right.args) != 1:
            raise refusal(f"{right.text} takes 1 argument, not {len(right.args)}", right)
        with self._reader(node) as reader:
            f, g = reader.number(left), reader.number(right.args[0])
            if f.random or g.random:
                cause = (
                    f"{right.text} compares numbers that are not random: use P(...) or Mean(...)"
                )
                raise refusal(cause, left if f.random else right)
        return Asymptotic(f, right.text, g)

    def term(self, formula: str | Syntax) -> Term:
        """A number or a proposition, whichever it is."""
        node = _syntax(formula)
        with self._reader(node) as reader:
            return reader.read(node)

    def declare(self, signature: str | Syntax, kind: str | Syntax) -> Term | None:
        """Declare a variable or a random variable and return it, or a family such as ``B(k)``."""
        head, parameters = self._signature(signature)
        name, kind = head.text, _syntax(kind)
        values = kind.args[0] if kind.kind == "random" else kind
        for arg in values.args:
            self._check_not_circular(name, arg)
        with self._reader(kind) as reader:
            if values.text == "Vector" and not {*free_names(values)}.isdisjoint(parameters):
                raise refusal(f"all values of {name} have one dimension", values)
            shape = shape_of(reader, values)
            shapes = tuple(marked_shape(reader, parameter) for parameter in head.args)
        if shape is not None and values is kind:
            declared = variable(name, "->".join(each.sort for each in (*shapes, shape)))
            plain = declared.sort in NUMBERS
            written = head.source.strip()
            if not (written and written.isascii() and written.isprintable() and parameters):
                written = str(head)
            self._entries[name] = (
                declared if plain else Arbitrary(parameters, shapes, shape, declared, written)
            )
            return declared
        for parameter, marked in zip(head.args, shapes, strict=True):
            if marked.sort == "vector":
                raise refusal("the parameters of a random variable are numbers", parameter)
        law, law_args = _law(kind) if shape is None else (_OF_VALUES[shape.sort], ())
        self._check_unspent(head)
        family = RandomFamily(parameters, shapes, shape or Shape(), law, law_args, {})
        with self._reader(kind, head.args) as reader:
            member = reader.random(name, family, list(reader.local.values()), kind)
        plain = not parameters and member.sort in NUMBERS
        self._entries[name] = (
            member if plain else replace(family, sees=self._seen_from(head), general=member)
        )
        self._spent.add(name)
        return None if parameters else member

    def declare_all(self, kinds: Mapping[str, str]) -> None:
        """Declare each, in an order in which a kind comes after the names that it uses."""
        waiting = [(parse(signature), parse(kind)) for signature, kind in kinds.items()]
        while waiting:
            undeclared = {head.text for head, _ in waiting}
            ready = [(head, kind) for head, kind in waiting if not _uses(head, kind) & undeclared]
            if not ready:
                head, kind = waiting[0]
                raise refusal(f"the kind of {head.text} rests on a circular declaration", kind)
            for head, kind in ready:
                self.declare(head, kind)
            done = set(ready)
            waiting = [pair for pair in waiting if pair not in done]

    def define(self, signature: str | Syntax, body: str | Syntax) -> None:
        """Name a number, a vector or a proposition, such as ``eps`` or ``g(k)``."""
        head, parameters = self._signature(signature)
        body = _syntax(body)
        self._check_not_circular(head.text, body)
        with self._reader(body, head.args) as reader:
            used = reader.read(body).free
            shapes = tuple(marked_shape(reader, parameter) for parameter in head.args)
            for parameter in map(unmarked, head.args):
                # Expanding would drop the argument, and with it any division by zero inside.
                if not reader.local[parameter.text].free <= used:
                    cause = f"the definition of {head.text} does not use {parameter.text}"
                    raise refusal(cause, parameter)
        self._entries[head.text] = Definition(parameters, shapes, body, self._seen_from(head))

    def unspecified(self, signature: str | Syntax, sort: str = "real") -> None:
        """Declare a fixed but unknown quantity, which depends on its parameters only."""
        head, parameters = self._signature(signature)
        for parameter in head.args:
            if parameter.kind == "marked":
                cause = "the parameters of an unspecified quantity are numbers, and have no kind"
                raise refusal(cause, parameter)
        if sort not in SORTS:
            raise refusal(f"an unspecified quantity is real or int, not {sort}", head)
        self._check_unspent(head)
        self._entries[head.text] = Unspecified(parameters, self.owner, SORTS[sort])
        self._spent.add(head.text)

    def adopt(self, name: str, other: Scope) -> None:
        """Let `name` mean here the very quantity that is unspecified in `other`."""
        head = parse(name)
        entry = other._entries.get(head.text)
        if not isinstance(entry, Unspecified):
            raise refusal(f"{other.owner} has no unspecified quantity {head.text}", head)
        if self._entries.get(head.text) != entry:
            self._signature(head)
            self._entries[head.text] = entry

    @contextmanager
    def _reader(self, node: Syntax, parameters: tuple[Syntax, ...] = ()) -> Iterator[Reader]:
        """A reader whose implicit variables are kept only if all goes well."""
        invented = {n: x for n, x in self._invented.items() if self._entries.get(n) is x}
        reader = Reader(self._entries, None, invented if self.implicit else None)
        try:
            shapes = {unmarked(each).text: marked_shape(reader, each) for each in parameters}
            yield reader.knowing(
                {n: s.of(fresh(s.sort, UNNAMED, stem=n)) for n, s in shapes.items()}
            )
        except RecursionError:
            raise refusal("the definitions that this uses are nested too deeply", node) from None
        self._entries.maps[-1].update(invented)
        self._invented.update(invented)

    def _signature(self, signature: str | Syntax) -> tuple[Syntax, tuple[str, ...]]:
        """The new name, and its parameters."""
        head = _syntax(signature)
        if head.kind == "coordinate":
            forms = "a sequence is declared as a(i), and a vector v as a Vector(d)"
            raise refusal(f"expected a name, with no square brackets: {forms}", head)
        if head.kind not in ("name", "call"):
            raise refusal("expected a name, or a name with parameters such as g(k)", head)
        name = head.text
        if name in RESERVED or (head.args and (name in FUNCTIONS or name in ALIASES)):
            raise refusal(f"{name} has a meaning already: choose another name", head)
        if name in self._entries:
            raise refusal(f"{name} is already declared", head)
        parameters: list[str] = []
        for arg in (each.args[0] if each.kind == "marked" else each for each in head.args):
            if arg.kind != "name" or arg.text in RESERVED or arg.text in (name, *parameters):
                raise refusal("each parameter must be a name of its own", arg)
            parameters.append(arg.text)
        return head, tuple(parameters)

    def _seen_from(self, head: Syntax) -> dict[str, Entry]:
        seen: dict[str, Entry] = {}
        for names in reversed(self._entries.maps):
            seen.update(names)
        if len(seen) > MAX_NAMES:
            raise refusal(f"a definition or a family follows at most {MAX_NAMES:,} names", head)
        return seen

    def _check_not_circular(self, name: str, body: Syntax) -> None:
        if name in free_names(body, {*self.hiding, name}):
            place = next(node for node in body.walk() if node.text == name)
            raise refusal(f"{name} cannot be given in terms of itself", place)

    def _check_unspent(self, head: Syntax) -> None:
        if head.text in self._spent:
            cause = f"{head.text} was declared in another block: declare it once, before both"
            raise refusal(cause, head)


def _syntax(formula: str | Syntax) -> Syntax:
    return formula if isinstance(formula, Syntax) else parse(formula)


def _term_of(entry: Entry) -> Term | None:
    if isinstance(entry, Arbitrary):
        return entry.variable
    if isinstance(entry, RandomFamily):
        return entry.general
    return entry if isinstance(entry, Term) else None


def _uses(head: Syntax, kind: Syntax) -> set[str]:
    return declared_with(head, kind if kind.kind == "random" else Syntax("list", "", kind.args))


def _law(kind: Syntax) -> tuple[Law, tuple[Syntax, ...]]:
    """The law that a kind names, and its parameters."""
    if kind.kind == "random":
        forms = "random, random int, random vector or random Vector(d)"
        raise refusal(f"write {forms}; a law or event stands without the word random", kind.args[0])
    law = _LAWS.get((kind.text, len(kind.args)))
    if law is None:
        raise refusal(_kinds(), kind)
    first = law.special_cases.get(kind.text)
    return law, (Syntax("number", first), *kind.args) if first else kind.args
