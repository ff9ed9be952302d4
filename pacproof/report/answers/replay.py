"""What a certificate proves, as text and as JSON.

Formulas are printed from the kernel's terms. The author's own words are checked by nothing, and so
stand in quotation marks.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pacproof.controls import printable
from pacproof.kernel import Assumption
from pacproof.kernel.certificate import Replayed
from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.term import TRUE, Term, conjuncts
from pacproof.report.terminal.styles import StyledLine
from pacproof.syntax.printers.statements import PlainNames, PlainStatement

_WIDTH = 90
_BLANKS = re.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0]+")
"""With the letters and signs that show as a space."""


def replayed_data(found: Replayed) -> dict[str, Any]:
    main = [claim for claim in found.claims if claim.is_conclusion] or found.claims
    stated = [*found.given, *(term for claim in main for term in (claim.term, *claim.conditions))]
    names = PlainNames(
        [*stated, *(term for _, claim, given in found.assumed for term in (claim, *given))]
    )
    theorem = PlainStatement(stated, names)
    # What says only that another is defined is printed with that one.
    domains = {(a, domain(claim), given) for a, claim, given in found.assumed if claim is not TRUE}
    return {
        "name": found.name,
        "title": found.title,
        "verdict": "holds",
        "declarations": theorem.declarations(),
        "hypotheses": list(map(theorem.text, found.given)),
        "proved": [
            {
                "id": claim.name,
                "statement": theorem.text(claim.term),
                "conditions": list(map(theorem.text, claim.conditions)),
            }
            for claim in main
        ],
        "rests_on": [_assumed(*each, names) for each in found.assumed if each not in domains],
        "steps": len(found.claims),
        "inferences": found.inferences,
    }


def _assumed(
    assumption: Assumption, claim: Term, given: Sequence[Term], names: PlainNames
) -> dict[str, Any]:
    """With what makes it defined: ``x > 0 if log(x) <= log(x)`` looks true, and yields 0 > 0."""
    granted = {part for term in given if domain(term) is TRUE for part in conjuncts(term)}
    defined = []
    for part in (part for term in (*given, claim) for part in conjuncts(domain(term))):
        if not granted.issuperset(conjuncts(part.args[1] if part.op is ops.IMPLIES else part)):
            defined.append(part)
            granted.add(part)
    statement = PlainStatement([claim, *given, *defined], names)
    return {
        "id": assumption.id,
        "statement": statement.text(claim),
        "conditions": list(map(statement.text, given)),
        "defined": list(map(statement.text, defined)),
        "declarations": statement.declarations(),
        "as_written": assumption.statement,
        "source": assumption.source,
    }


def replayed_lines(data: Mapping[str, Any]) -> Iterator[StyledLine]:
    yield [(_quoted(data["title"]), "bold")]
    yield from _wrapped("  where   ", data["declarations"])
    yield from _wrapped("  given   ", data["hypotheses"])
    for claim in [c for c in data["proved"] if c["statement"] != "true"] or data["proved"][:1]:
        yield ["  ", ("proved", "green"), f"  {claim['statement']}"]
        yield from _wrapped("          if ", claim["conditions"])
    if data["rests_on"]:
        yield ["Rests on these, each for all values of its own variables"]
    for number, assumption in enumerate(data["rests_on"], 1):
        said = assumption["statement"]
        yield [f"  {number}. ", _quoted(assumption["as_written"]) if said == "true" else said]
        yield from _wrapped("     if ", assumption["conditions"])
        yield from _wrapped("     to be defined, it also says ", assumption["defined"])
        yield from _wrapped("     where ", assumption["declarations"])
        yield [(f"     from {_name(assumption['id'])}: {_quoted(assumption['source'])}", "dim")]
    count = len(data["rests_on"])
    given = f", given {count} assumption{'s' * (count > 1)}" if count else ""
    size = f"{_counted(data['steps'], 'step')}, {_counted(data['inferences'], 'inference')}"
    yield [f"{_name(data['name'])} ", ("holds", "bold green"), f"{given} ({size} replayed)"]


def _quoted(words: str) -> str:
    """With single spaces, so that not even a terminal's wrapping can lay it out as a line."""
    plain = _BLANKS.sub(" ", printable(words)).strip().replace('"', "'")
    return f'"{plain}"'


def _name(name: str) -> str:
    return name if re.fullmatch(r"[\w.:-]+", name, re.ASCII) else _quoted(name)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _wrapped(lead: str, items: Sequence[str]) -> Iterator[StyledLine]:
    """As many on a line as fit, and none broken."""
    rows: list[str] = []
    for item in items:
        if rows and len(lead) + len(rows[-1]) + len(item) < _WIDTH:
            rows[-1] += f"; {item}"
        else:
            rows.append(item)
    return ([lead + row] for row in rows)
