"""The random variables of a counterexample: a table of outcomes, and what is said beside it."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from math import prod
from typing import NamedTuple

from flint import fmpq

from pacproof.kernel import Counterexample
from pacproof.kernel.counterexample import as_constants
from pacproof.kernel.enclosure import precisely
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.logic import ops
from pacproof.logic.mentions import mentioned, symbol
from pacproof.logic.term import Term, lift, num, subterms, variable
from pacproof.report.wording.sentences import (
    ELLIPSIS,
    Equation,
    FormulaText,
    OutcomeTable,
    Piece,
    Sentence,
    TableRow,
    counted,
    joined,
    series,
)
from pacproof.report.wording.sides import sides_at, sides_said
from pacproof.report.wording.tables import fitting
from pacproof.syntax.printers.idioms import written_out
from pacproof.syntax.printers.quoting import describe
from pacproof.theories.probability.symbols import SURELY

_WHOLE, _MOST = 8, 64
"""With more outcomes, a table is split into its independent parts; and it is left out."""
_NAMED = 4

_Law = dict[tuple[Term, ...], fmpq]


class Others(NamedTuple):
    """The random variables that no table lists."""

    equal: list[tuple[Term, Term]]
    """Those that are given as one term."""
    laws: dict[str, str]
    """Of the variables in such terms that the counterexample brings in."""
    independent: list[Term]
    """Those that are independent of all else. The general member stands for a family."""


def value_of(member: Term, value: Term) -> str | bool | list[str]:
    """An event is true or false, and a vector is a list."""
    if member.law is ops.EVENT:
        return bool(value.value > 0)
    if member.sort == "vector" and (coordinates := written_out(value)):
        return [describe(x) for x in coordinates]
    return describe(value)


def name_of(member: Term) -> str:
    return describe(member > 0 if member.law is ops.EVENT else member)


def others(point: Counterexample) -> Others:
    model, claims = point.model, (point.goal.claim, *point.goal.bearing)
    matter, listed = (
        mentioned(*claims),
        mentioned(*(model.outcomes[0][1] if model.outcomes else ())),
    )
    row = point.outcomes[0][1] if point.outcomes else ()
    equal = [(x, value) for x, value in row if symbol(x) in matter - listed]
    new = (x for x in subterms(*(v for _, v in equal)) if x.law and symbol(x) not in matter)
    laws = {x.name: _declaration(x) for x in new}
    families: dict[Hashable, set[Term]] = {}
    for x in subterms(*(as_constants(claim, model.constants) for claim in claims)):
        if model.apart and x.law and not x.law.is_arbitrary and symbol(x) not in listed:
            families.setdefault(symbol(x), set()).add(x)
    found = [_general(members) for members in families.values()]
    is_alone = [{*found}] == [*families.values()] and not model.outcomes
    return Others(equal, laws, [] if is_alone else found)


def _declaration(x: Term) -> str:
    law = x.value[1]
    parameters = ", ".join(map(describe, x.args[: len(law.parameters)]))
    return f"{law.name}({parameters})" if parameters else str(law.name)


def _general(members: set[Term]) -> Term:
    member = min(members, key=lambda x: x.key)
    count = len(member.value[1].parameters)
    if len(members) == 1 and not member.loose:
        return member
    indices = (variable(f"i{k or ''}") for k in range(len(member.args) - count))
    return member.rebuilt([*[lift(1)] * count, *indices])


def joint_law(point: Counterexample, matter: Collection[Hashable]) -> list[Sentence]:
    """Of the variables that matter. Each sentence has a line to itself."""
    rest, space = others(point), point.model.outcomes
    members = sorted((x for x in (space[0][1] if space else ()) if symbol(x) in matter), key=_order)
    said = list(_tabulated(point, members)) if members else []
    if rest.equal:
        laws = [Equation(FormulaText(x), FormulaText(law), "~") for x, law in rest.laws.items()]
        equations = series(Equation(*pair) for pair in rest.equal)
        said.append(
            ("with probability 1: ", *equations, *(", where ",) * bool(laws), *series(laws))
        )
    if rest.independent and (members or rest.independent[1:] or _is_general(rest.independent[0])):
        said.append(_are_independent(rest.independent, beside_a_table=bool(members)))
    return said


def _are_independent(variables: Sequence[Term], beside_a_table: bool) -> Sentence:
    *names, last = (("the ", x) if _is_general(x) else (x,) for x in variables)
    subject = joined([joined(names), last], " and ")
    if len(subject) == 1:
        return *subject, " is independent of the table"
    return *subject, " are independent" + ", of each other and of the table" * beside_a_table


def _is_general(member: Term) -> bool:
    return any(index.op is ops.VAR and index.sort == "real" for index in _indices(member))


def _indices(member: Term) -> tuple[Term, ...]:
    return member.args[len(member.value[1].parameters) :]


def _order(member: Term) -> tuple[object, ...]:
    return member.name, [arg.value for arg in _indices(member)]


def _law(point: Counterexample, members: Sequence[Term]) -> _Law:
    masses: _Law = {}
    for weight, row in point.model.outcomes:
        values = tuple(_seen(x, lift(row[x])) for x in members)
        masses[values] = masses.get(values, fmpq(0)) + weight
    return masses


def _seen(member: Term, value: Term) -> Term:
    return num(int(value.value > 0)) if member.law is ops.EVENT else value


def _tabulated(point: Counterexample, members: list[Term]) -> Iterator[Sentence]:
    whole = _law(point, members)
    groups = _independent_parts(point, members) if len(whole) > _WHOLE else [members]
    alike: dict[object, list[list[Term]]] = {}
    for group in groups:
        names = tuple(x.name for x in group)
        alike.setdefault((names, frozenset(_law(point, group).items())), []).append(group)
    for first, *copies in alike.values():
        if len(groups) > 1:
            names_ = [_together(group) for group in (first, *copies)]
            shown = names_ if len(names_) <= _NAMED else [*names_[:2], ELLIPSIS, names_[-1]]
            verb = "each has this law" if copies else "this law"
            yield *series(shown), f": {verb}, independently of all else"
        yield from _tables(first, _law(point, first))


def _together(group: Sequence[Term]) -> Piece:
    names = ", ".join(map(name_of, group))
    return FormulaText(names if len(group) == 1 else f"[{names}]")


def _independent_parts(point: Counterexample, members: list[Term]) -> list[list[Term]]:
    """Those that depend on each other in pairs go together, if the rest then factors."""
    groups = [[member] for member in members]
    for a, b in combinations(members, 2):
        first, second = (next(group for group in groups if x in group) for x in (a, b))
        if first is not second and not _factors(point, [[a], [b]]):
            first += second
            groups.remove(second)
    return groups if _factors(point, groups) else [members]


def _factors(point: Counterexample, groups: Sequence[Sequence[Term]]) -> bool:
    laws, members = [_law(point, group) for group in groups], [x for g in groups for x in g]
    for values, mass in _law(point, members).items():
        rest = iter(values)
        parts = (tuple(next(rest) for _ in group) for group in groups)
        if mass != prod(law[part] for law, part in zip(laws, parts, strict=True)):
            return False
    return True


def _tables(members: Sequence[Term], law: _Law) -> Iterator[Sentence]:
    """Each outcome is a column. Those that do not fit go on in another table."""
    if len(law) > _MOST:
        yield (f"the table of {counted(len(law), 'outcome')} is too long to show: --json has it",)
        return
    columns = [(str(p), *map(_cell, members, values)) for values, p in law.items()]
    for places in fitting({k: max(map(len, column)) + 2 for k, column in enumerate(columns)}):
        heading, *rows = zip(*(columns[k] for k in places), strict=True)
        body = (TableRow(name_of(x), (), row) for x, row in zip(members, rows, strict=True))
        yield (OutcomeTable("probability", heading, tuple(body)),)


def _cell(member: Term, value: Term) -> str:
    shown = value_of(member, value)
    if isinstance(shown, list):
        return f"[{', '.join(shown)}]"
    return str(shown).lower() if isinstance(shown, bool) else shown


def failing_outcome(point: Counterexample) -> Sentence:
    """Where a comparison that is to hold almost surely does not, and its sides there."""
    claim = as_constants(point.goal.claim, point.model.constants)
    if point.term is not None or claim.op is not SURELY or claim.args[0].op is not ops.REL:
        return ()
    comparison, matter = claim.args[0], mentioned(claim)

    def first() -> Sentence:
        whole = point.site.point()
        for _, row in point.model.outcomes:
            if not whole.given(row).truth(comparison):
                members = sorted((x for x in row if symbol(x) in matter), key=_order)
                cells = ((name_of(x), _cell(x, lift(row[x]))) for x in members)
                values = series(Equation(FormulaText(x), FormulaText(v)) for x, v in cells)
                sides = sides_at(point, whole.given(row), comparison)
                return "where ", *values, ", ", *sides_said(sides)
        return ()

    with suppress(Unsure, Undefined):
        return precisely(first)
    return ()
