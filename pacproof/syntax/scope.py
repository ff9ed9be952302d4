"""The names that a theorem or a question has declared, and formulas read among them."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from pacproof.logic import ops
from pacproof.logic.binding import fresh
from pacproof.logic.signature import LAWS, Sort
from pacproof.logic.term import Term, variable
from pacproof.syntax.entries import Definition, Entry, RandomFamily, Unspecified
from pacproof.syntax.meaning import Reader, refusal
from pacproof.syntax.parser import parse
from pacproof.syntax.tree import ALIASES, FUNCTIONS, RESERVED, Syntax, free_names
from pacproof.theories.asymptotics.symbols import ORDERS, Asymptotic

_SORTS: dict[str, Sort] = {"real": "real", "int": "int", "integer": "int"}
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
    return f"a kind is real, int, {', '.join(others)} or {last}"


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

    def child(self) -> Scope:
        """The scope of a block: it sees these names, and its own end with it."""
        block = Scope(self.owner, self.implicit)
        block._entries = self._entries.new_child()
        block._spent = self._spent
        return block

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    @property
    def names(self) -> dict[str, Term]:
        """The variables and single random variables. An event holds where its term is positive."""
        return {name: entry for name, entry in self._entries.items() if isinstance(entry, Term)}

    @property
    def variables(self) -> tuple[Term, ...]:
        """The real and integer variables, in the order in which they appeared."""
        return tuple(term for term in self.names.values() if term.op is ops.VAR)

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
        if kind.kind == "name" and kind.text in _SORTS:
            if parameters:
                raise refusal("only random variables and events come in families", head)
            self._entries[name] = declared = variable(name, _SORTS[kind.text])
            return declared
        law = _LAWS.get((kind.text, len(kind.args)))
        if law is None:
            raise refusal(_kinds(), kind)
        self._check_unspent(head)
        first = law.special_cases.get(kind.text)
        law_args = (Syntax("number", first), *kind.args) if first else kind.args
        for arg in law_args:
            _check_not_circular(name, arg)
        with self._reader(kind, parameters) as reader:
            trial = RandomFamily(parameters, law, law_args, {})
            member = reader.random(name, trial, list(reader.local.values()), kind)
        family = RandomFamily(parameters, law, law_args, dict(self._entries))
        self._entries[name] = family if parameters else member
        self._spent.add(name)
        return None if parameters else member

    def declare_all(self, kinds: Mapping[str, str]) -> None:
        """Declare each, in an order in which a law comes after the names that it uses."""
        waiting = [(parse(signature), parse(kind)) for signature, kind in kinds.items()]
        while waiting:
            undeclared = {head.text for head, _ in waiting}
            ready = [(head, kind) for head, kind in waiting if not _uses(head, kind) & undeclared]
            if not ready:
                head, kind = waiting[0]
                raise refusal(f"the law of {head.text} rests on a circular declaration", kind)
            for head, kind in ready:
                self.declare(head, kind)
            done = set(ready)
            waiting = [pair for pair in waiting if pair not in done]

    def define(self, signature: str | Syntax, body: str | Syntax) -> None:
        """Name a number or a proposition, such as ``eps`` or ``g(k)``."""
        head, parameters = self._signature(signature)
        body = _syntax(body)
        _check_not_circular(head.text, body)
        with self._reader(body, parameters) as reader:
            used = reader.read(body).free
            for parameter in head.args:
                # Expanding would drop the argument, and with it any division by zero inside.
                if reader.local[parameter.text] not in used:
                    cause = f"the definition of {head.text} does not use {parameter.text}"
                    raise refusal(cause, parameter)
        self._entries[head.text] = Definition(parameters, body, dict(self._entries))

    def unspecified(self, signature: str | Syntax, sort: str = "real") -> None:
        """Declare a fixed but unknown quantity, which depends on its parameters only."""
        head, parameters = self._signature(signature)
        if sort not in _SORTS:
            raise refusal(f"an unspecified quantity is real or int, not {sort}", head)
        self._check_unspent(head)
        self._entries[head.text] = Unspecified(parameters, self.owner, _SORTS[sort])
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
    def _reader(self, node: Syntax, parameters: tuple[str, ...] = ()) -> Iterator[Reader]:
        """A reader whose implicit variables are kept only if all goes well."""
        invented: dict[str, Term] = {}
        local = {name: fresh("real", stem=name) for name in parameters}
        try:
            yield Reader(self._entries, local, invented if self.implicit else None)
        except RecursionError:
            raise refusal("the definitions that this uses are nested too deeply", node) from None
        self._entries.maps[-1].update(invented)

    def _signature(self, signature: str | Syntax) -> tuple[Syntax, tuple[str, ...]]:
        """The new name, and its parameters."""
        head = _syntax(signature)
        if head.kind not in ("name", "call"):
            raise refusal("expected a name, or a name with parameters such as g(k)", head)
        name = head.text
        if name in RESERVED or (head.args and (name in FUNCTIONS or name in ALIASES)):
            raise refusal(f"{name} has a meaning already: choose another name", head)
        if name in self._entries:
            raise refusal(f"{name} is already declared", head)
        parameters: list[str] = []
        for arg in head.args:
            if arg.kind != "name" or arg.text in RESERVED or arg.text in (name, *parameters):
                raise refusal("each parameter must be a name of its own", arg)
            parameters.append(arg.text)
        return head, tuple(parameters)

    def _check_unspent(self, head: Syntax) -> None:
        if head.text in self._spent:
            cause = f"{head.text} was declared in another block: declare it once, before both"
            raise refusal(cause, head)


def _syntax(formula: str | Syntax) -> Syntax:
    return formula if isinstance(formula, Syntax) else parse(formula)


def _uses(head: Syntax, kind: Syntax) -> set[str]:
    return {name for arg in kind.args for name in free_names(arg)} - {p.text for p in head.args}


def _check_not_circular(name: str, body: Syntax) -> None:
    if name in free_names(body):
        place = next(node for node in body.walk() if node.text == name)
        raise refusal(f"{name} cannot be given in terms of itself", place)
