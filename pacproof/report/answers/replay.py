"""What a certificate proves, as text and as JSON. All of it is printed from the kernel's terms."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pacproof.kernel.certificate import Replayed
from pacproof.logic.domain import domain
from pacproof.logic.term import TRUE, Term
from pacproof.report.terminal.styles import StyledLine
from pacproof.syntax.printers.statements import PlainNames

_WIDTH = 90


def replayed_data(found: Replayed) -> dict[str, Any]:
    stated = [term for claim in found.claims for term in (claim.term, *claim.conditions)]
    assumed = [
        (a, claim, given)
        for a, claim, given in found.assumed
        if not _is_domain(claim, given, found)
    ]
    names = PlainNames(
        [*found.given, *stated, *(t for _, claim, given in assumed for t in (claim, *given))]
    )
    main = [claim for claim in found.claims if claim.is_conclusion] or found.claims

    def claimed(term: Term, conditions: Sequence[Term]) -> dict[str, Any]:
        return {"statement": names.text(term), "conditions": list(map(names.text, conditions))}

    return {
        "name": found.name,
        "title": found.title,
        "verdict": "holds",
        "declarations": names.declarations(
            [*found.given, *(term for claim in main for term in (claim.term, *claim.conditions))]
        ),
        "hypotheses": list(map(names.text, found.given)),
        "proved": [{"id": claim.name, **claimed(claim.term, claim.conditions)} for claim in main],
        "rests_on": [
            {
                "id": assumption.id,
                **claimed(claim, given),
                "declarations": names.declarations([claim, *given]),
                "as_written": assumption.statement,
                "source": assumption.source,
            }
            for assumption, claim, given in assumed
        ],
        "steps": len(found.claims),
        "inferences": found.inferences,
    }


def _is_domain(claim: Term, given: tuple[Term, ...], found: Replayed) -> bool:
    """To assume a claim is to assume that it is defined, which needs no line of its own."""
    others = (other for _, other, under in found.assumed if under == given and other is not claim)
    return any(other is not TRUE and domain(other) is claim for other in others)


def replayed_lines(data: Mapping[str, Any]) -> Iterator[StyledLine]:
    yield [(data["title"], "bold")]
    yield from _wrapped("where", data["declarations"])
    yield from _wrapped("given", data["hypotheses"])
    for claim in data["proved"]:
        if claim["statement"] != "true":
            yield ["  ", ("proved", "green"), f"  {claim['statement']}"]
            yield from _wrapped("if", claim["conditions"], 10)
    if data["rests_on"]:
        yield ["Rests on"]
    for number, assumption in enumerate(data["rests_on"], 1):
        said = assumption["statement"] != "true"
        yield [f"  {number}. ", assumption["statement" if said else "as_written"]]
        yield from _wrapped("if", assumption["conditions"], 5)
        yield from _wrapped("where", assumption["declarations"], 5)
        yield [(f"     {assumption['id']}: {assumption['source']}", "dim")]
    count = len(data["rests_on"])
    given = f", given {count} assumption{'s' * (count > 1)}" if count else ""
    size = f"{data['steps']:,} step{'s' * (data['steps'] > 1)}, {data['inferences']:,} inferences"
    yield [f"{data['name']} ", ("holds", "bold green"), f"{given} ({size} replayed)"]


def _wrapped(word: str, items: Sequence[str], indent: int = 2) -> Iterator[StyledLine]:
    """As many on a line as fit, and none broken."""
    rows: list[str] = []
    for item in items:
        if rows and len(rows[-1]) + len(item) < _WIDTH - indent:
            rows[-1] += f"; {item}"
        else:
            rows.append(item)
    yield from (
        [f"{' ' * indent}{word:<6}  {row}" if indent == 2 else f"{' ' * indent}{word} {row}"]
        for row in rows
    )
