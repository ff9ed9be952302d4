"""A sentence as pieces of text and mathematics, which each output renders in its own way."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, assert_never

from pacproof.logic.term import Term
from pacproof.proofs.model.proof import Statement, Step
from pacproof.syntax.printers.quoting import describe


@dataclass(frozen=True)
class FormulaText:
    """A formula that is known by its text. If that does not parse, it is shown as text."""

    text: str


class Written(str):
    """A formula in the author's LaTeX. It is text to every output that cannot typeset it."""


@dataclass(frozen=True)
class Abridged:
    """Mathematics for the eye, such as ``2.718...``, in which the dots mark what was cut."""

    text: str


@dataclass(frozen=True)
class Equation:
    """A name with its value, or with its law."""

    left: Term | FormulaText
    right: Term | FormulaText
    sign: Literal["=", "~"] = "="


@dataclass(frozen=True)
class StepsOnLine:
    """A reference to steps that stand on one line of a file."""

    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Break:
    """Where a list of findings starts a new line. Running text has `joint` there."""

    joint: str = "\n"


@dataclass(frozen=True)
class TableRow:
    """The values of a function along its last parameter. One that is not needed is empty."""

    function: str
    fixed: tuple[str, ...]
    """Its other arguments."""
    values: tuple[str, ...]

    def at(self, argument: str) -> str:
        return f"{self.function}({', '.join((*self.fixed, argument))})"


@dataclass(frozen=True)
class Table:
    """Sequences and functions at some values of a parameter. It stands on a line of its own."""

    parameter: str
    columns: tuple[str, ...]
    rows: tuple[TableRow, ...]

    @property
    def cells(self) -> list[tuple[str, ...]]:
        """Row by row, the heading first. Each is a formula, abridged digits, or empty."""
        body = ((row.at(self.parameter), *row.values) for row in self.rows)
        return [(self.parameter, *self.columns), *body]

    def lines(self) -> list[str]:
        """As plain text, in columns."""
        first, *widths = (max(map(len, column)) for column in zip(*self.cells, strict=True))
        heading, *rows = (
            "  ".join([f"  {head:{first}} |", *map(str.rjust, rest, widths)]).rstrip()
            for head, *rest in self.cells
        )
        return [heading, f"  {'-' * first}-+".ljust(len(heading), "-"), *rows]


@dataclass(frozen=True)
class OutcomeTable(Table):
    """Each column is an outcome, headed by its probability. Each row is a random variable."""

    @property
    def cells(self) -> list[tuple[str, ...]]:
        body = ((row.function, *row.values) for row in self.rows)
        return [(self.parameter, *self.columns), *body]


Piece: TypeAlias = (
    str | Term | Statement | FormulaText | Abridged | Equation | StepsOnLine | Break | Table
)
Sentence: TypeAlias = tuple[Piece, ...]
"""It has no capital and no full stop. Its text has its own spaces."""

ELLIPSIS = Abridged("...")


def joined(parts: Iterable[Sentence], joint: Piece = ", ") -> Sentence:
    """The parts that are not empty, with `joint` between them."""
    return tuple(piece for part in parts if part for piece in (joint, *part))[1:]


def series(pieces: Iterable[Piece], joint: str = ", ") -> Sentence:
    return joined(((piece,) for piece in pieces if piece != ""), joint)


def listed(items: Sequence[str]) -> str:
    """``a, b and c``."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def capitalised(sentence: Sentence) -> Sentence:
    """A single letter stays as it is, since it may be a variable."""
    if sentence and isinstance(first := sentence[0], str):
        word = first.partition(" ")[0].rstrip(",:")
        if word.isalpha() and len(word) > 1:
            return (first[0].upper() + first[1:], *sentence[1:])
    return sentence


def broken(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """One for each line of a list."""
    for sentence in sentences:
        line: Sentence = ()
        for piece in sentence:
            if isinstance(piece, Break):
                yield line
            line = () if isinstance(piece, Break) else (*line, piece)
        yield line


def as_text(sentence: Iterable[Piece]) -> str:
    """
    >>> as_text(("take ", Equation(FormulaText("x"), FormulaText("1/2")), Break(", "), "and stop"))
    'take x = 1/2, and stop'
    """
    return "".join(map(_text, sentence))


def as_lines(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Plain text, in which a table has its rows and columns."""
    for line in broken(sentences):
        yield from line[0].lines() if line and isinstance(line[0], Table) else [as_text(line)]


def _text(piece: Piece) -> str:
    match piece:
        case str():
            return piece
        case Term():
            return describe(piece)
        case Statement() | FormulaText() | Abridged():
            return piece.text
        case Equation():
            return f"{_text(piece.left)} {piece.sign} {_text(piece.right)}"
        case StepsOnLine():
            return f"line {piece.steps[0].place.line}"
        case Break():
            return piece.joint
        case OutcomeTable():
            (_, *names), *columns = zip(*piece.cells, strict=True)
            return "; ".join(
                f"with probability {p}: " + ", ".join(map("{} = {}".format, names, values))
                for p, *values in columns
            )
        case Table():
            return ", ".join(
                f"{row.at(argument)} = {value}"
                for row in piece.rows
                for argument, value in zip(piece.columns, row.values, strict=True)
                if value
            )
    assert_never(piece)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
