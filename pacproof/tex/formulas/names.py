"""The names of one scope: equal LaTeX gets one name, and different LaTeX never shares one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal, TypeAlias

from pacproof.proofs.model.proof import Sign
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import RESERVED
from pacproof.tex.formulas.items import Items, key
from pacproof.tex.formulas.usage import Usage
from pacproof.theories.asymptotics.symbols import ORDERS

Role: TypeAlias = Literal["number", "function", "overloaded", "random", "event"]
"""An `overloaded` function is another for each number of arguments, as an entropy is."""

_MOST_CHARACTERS = 32
_CALLED = frozenset({"P", "Pr", "Phi", *ORDERS})
_SPOKEN = {
    **dict.fromkeys(("mathrm", "mathsf", "mathtt", "mathit", "mathbf", "mathbb", "mathcal"), ""),
    **dict.fromkeys(("mathscr", "mathfrak", "boldsymbol", "text", "endtext", "textsc"), ""),
    **dict.fromkeys(("rvert", "rVert", "rangle", "cdot"), ""),
    "lvert": "size",
    "lVert": "norm",
    "langle": "inner",
    "overline": "bar",
    "mid": "given",
    "'": "prime",
    "*": "star",
    "+": "plus",
    "-": "minus",
    "|": "given",
    "infty": "inf",
    "<": "lt",
    "<=": "le",
    "=": "eq",
    "!=": "ne",
    ">=": "ge",
    ">": "gt",
}


@dataclass(frozen=True)
class Opaque:
    """An unspecified quantity: a call with `arity` arguments, or a bare name if that is 0."""

    name: str
    latex: str
    kind: Sign
    arity: int
    indices: tuple[str, ...]
    doubt: str = ""
    """Why it may be meant as something more definite. What holds of it holds of that too."""


@dataclass(frozen=True)
class Declared:
    name: str
    roles: frozenset[Role]

    @property
    def is_random(self) -> bool:
        return bool(self.roles & {"random", "event"})


class Names:
    def __init__(self) -> None:
        self.by_key: dict[str, str] = {}
        self.spellings: dict[str, str] = {}
        self.opaque: dict[str, Opaque] = {}
        self.declared: dict[str, Declared] = {}
        self.longest = 1
        """The most items in anything declared."""
        self.sequences: set[str] = set()
        self.applied: set[str] = set()
        """Letters that were seen as in f(x), which nobody writes for a product."""
        self.usage: Usage | None = None
        """Of the whole scope. A formula by itself has none."""
        self.whole: set[str] = set()
        """The names that may be taken for integers in showing a formula."""

    def name(self, identity: str, latex: str, wanted: str, called: bool = False) -> str:
        if identity not in self.by_key:
            tails = (f"_{'v' if n > 1 else ''}{n if n > 1 else ''}" if n else "" for n in count())
            self.by_key[identity] = found = next(
                name
                for name in (wanted + tail for tail in tails)
                if name not in self.spellings
                and name not in RESERVED
                and not (called and name in _CALLED)
            )
            self.spellings[found] = latex
        return self.by_key[identity]

    def declare(self, items: Items, latex: str, role: Role, name: str | None) -> str:
        identity = key(items)
        before = self.declared.get(identity)
        if name is None:
            if role == "function" and before is None and self.by_key.get(identity) in _CALLED:
                del self.by_key[identity]
            name = self.name(identity, latex, suggested(identity), called=role == "function")
        elif self.by_key.get(identity) != name:
            if name in RESERVED or name in self.spellings:
                raise FormulaError(f"the name {name} is taken: choose another", latex)
            self.by_key[identity], self.spellings[name] = name, latex
        roles = before.roles if before else frozenset()
        self.declared[identity] = Declared(name, roles | {role})
        self.opaque.pop(name, None)
        if role != "function" and len(items) == 2 and items[1].text == "( )":
            self.applied.add(items[0].key)  # Beside g(k), g(k + 1) is no product.
        self.longest = max(self.longest, len(items))
        return name

    def mark(self) -> tuple[int, ...]:
        return len(self.by_key), len(self.spellings), len(self.opaque)

    def forget(self, mark: tuple[int, ...]) -> None:
        """Drop the names that were met since `mark`."""
        tables: list[dict[str, Any]] = [self.by_key, self.spellings, self.opaque]
        for table, size in zip(tables, mark, strict=True):
            while len(table) > size:
                table.popitem()

    @contextmanager
    def tentatively(self) -> Iterator[None]:
        """What is refused leaves no names behind."""
        mark = self.mark()
        try:
            yield
        except FormulaError:
            self.forget(mark)
            raise


def may_be_random(name: str) -> bool:
    """By custom a capital or an estimate is random, so it must not be taken for a constant."""
    return bool(re.match(r"[A-Z](?![a-z])|.*_(hat|bar|tilde)", name))


def suggested(identity: str) -> str:
    r"""A readable identifier: ``p_hat_1`` for the key of ``\hat{p}_1``."""
    accent = r"\\(hat|tilde|bar|overline|underline|check|breve|vec|dot) \{ (\S+) \}"
    tokens = (t.split(":")[-1].lstrip("\\") for t in re.sub(accent, r"\2 \1", identity).split())
    parts = (re.sub(r"[^A-Za-z0-9]+", "_", _SPOKEN.get(t, t)).strip("_") for t in tokens)
    name = "_".join(filter(None, parts))[:_MOST_CHARACTERS].rstrip("_")
    return name if name[:1].isalpha() else f"q_{name}".rstrip("_")
