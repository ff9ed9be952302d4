"""The functions of a counterexample: as tables of the values that matter, or by their formulas."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from flint import arb, ctx

from pacproof.kernel import Counterexample
from pacproof.kernel.oracles.interval import Undefined, Unsure, Value
from pacproof.logic import ops
from pacproof.logic.binding import APPLY
from pacproof.logic.term import Term
from pacproof.proofs.model.values import Values
from pacproof.report.wording.sentences import Table, TableRow
from pacproof.report.wording.sides import shown
from pacproof.report.wording.visits import Visit, visits
from pacproof.syntax.printers.quoting import describe
from pacproof.theories.vectors.symbols import Coordinates

T = TypeVar("T")

_SHORT = 40
"""The characters in a formula that is read at a glance."""
_WIDTH = 72
"""The characters in a row. A longer table goes on in another."""
_MOST_VALUES = 60
_PRECISION = 256


class _Cell(NamedTuple):
    order: tuple[tuple[float, ...], ...]
    arguments: tuple[str, ...]
    value: str


class Shown(NamedTuple):
    formulas: list[Term]
    """The functions that are shown by their formulas."""
    tables: list[Table]


def functions_at(point: Counterexample, values: Values, terms: Sequence[Term]) -> Shown:
    """Those that `terms` evaluate. One that they need at infinitely many places has its formula."""
    if not any(APPLY in term.ops for term in terms):
        return Shown([], [])
    cells: dict[Term, dict[tuple[str, ...], _Cell]] = {}
    everywhere: set[Term] = set()
    with ctx.workprec(_PRECISION):
        for visit in visits(terms, point.site.point()):
            if visit.term.op is APPLY:
                function = visit.term.args[0]
                found = cells.setdefault(function, {})
                try:
                    cell = _cell(visit, values)
                    found[cell.arguments] = cell
                except Unsure:
                    everywhere.add(function)
                except Undefined:
                    continue
    formulas, rows = [], []
    for function in (name for name in values.names if cells.get(name) or name in everywhere):
        head, formula = values.equation(function)
        used = sorted(cells[function].values())
        is_short = len(describe(formula)) <= _SHORT
        is_sequence = all(a.lstrip("-").isdigit() for cell in used for a in cell.arguments)
        is_telling = is_short and not is_sequence and ops.IND not in formula.ops
        if function in everywhere or is_telling or len(used) > _MOST_VALUES:
            formulas.append(function)
        if len(used) <= _MOST_VALUES and not (is_short and function in formulas):
            rows += _rows(head, used)
    return Shown(formulas, list(_tables(rows)))


def _cell(visit: Visit, values: Values) -> _Cell:
    if not visit.is_pinned:
        raise Unsure("it is needed at many places")
    function, *args = visit.term.args
    found: list[Value | Coordinates] = [visit.point.number(arg) for arg in args]
    order = tuple(
        tuple(float(arb(x)) for x in (v if isinstance(v, tuple) else (v,))) for v in found
    )
    arguments = tuple(shown(v, size=values.dimension(function, k)) for k, v in enumerate(found))
    value = shown(visit.point.number(visit.term), size=values.dimension(function))
    return _Cell(order, arguments, value)


class _Row(NamedTuple):
    parameter: str
    function: str
    fixed: tuple[str, ...]
    cells: list[_Cell]


def _rows(head: Term, cells: Sequence[_Cell]) -> list[_Row]:
    """The last parameter runs along a row, and the others stay fixed in it."""
    function, *_, last = head.args
    rows: dict[tuple[str, ...], _Row] = {}
    for cell in cells:
        fixed = cell.arguments[:-1]
        rows.setdefault(fixed, _Row(last.name, function.name, fixed, [])).cells.append(cell)
    return list(rows.values())


def _tables(rows: Sequence[_Row]) -> Iterator[Table]:
    """Rows that run along one letter share their columns."""
    for parameter in dict.fromkeys(row.parameter for row in rows):
        alike = [row for row in rows if row.parameter == parameter]
        places = sorted({(c.order[-1], c.arguments[-1]) for row in alike for c in row.cells})
        entries = [{cell.arguments[-1]: cell.value for cell in row.cells} for row in alike]
        widths = {at: max(len(at), *(len(e.get(at, "")) for e in entries)) + 2 for _, at in places}
        for columns in fitting(widths):
            filled = (
                TableRow(row.function, row.fixed, tuple(entry.get(at, "") for at in columns))
                for row, entry in zip(alike, entries, strict=True)
            )
            yield Table(parameter, columns, tuple(row for row in filled if any(row.values)))


def fitting(widths: dict[T, int]) -> Iterator[tuple[T, ...]]:
    """The columns, in runs that each fit on a line."""
    columns: tuple[T, ...] = ()
    for column, width in widths.items():
        if columns and sum(map(widths.__getitem__, columns)) + width > _WIDTH:
            yield columns
            columns = ()
        columns += (column,)
    yield columns
