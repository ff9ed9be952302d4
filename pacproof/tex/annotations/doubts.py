"""What may make a link fail as it is read, though it holds as its author means it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pacproof.logic import ops
from pacproof.logic.term import Term, is_integer, ordered, subterms
from pacproof.proofs.model.proof import Doubt, Sign, Statement
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax
from pacproof.tex.annotations import heads
from pacproof.tex.annotations.glossary import Glossary
from pacproof.tex.formulas import Notation

_COUNT = re.compile(r"([a-wA-Z]|ell|tau)(_.*)?")
"""The letters that may be meant as integers, though no annotation says so."""


def doubt_about(glossary: Glossary, claim: Statement, hypotheses: Sequence[Statement]) -> Doubt:
    opaque = glossary.notation.opaque
    bearing = _bearing_on(claim, hypotheses)
    quantities = {term.name: term for s in bearing for term in _quantities(s.term)}
    limits = {n for s in bearing for n in _in_limits(glossary, s.formula.syntax)}
    readings = [glossary.doubts.get(n) or (n in opaque and opaque[n].doubt) for n in quantities]
    readings += [
        f"{opaque[n].latex} stands for a count, and nothing says that it is an integer"
        for n in sorted(limits & opaque.keys())
    ]
    variables = ordered(term for term in quantities.values() if term.op is ops.VAR)
    symbols = [x for x in variables if _is_compound(glossary, x.name)]
    return Doubt(
        next((cause for cause in readings if cause), ""),
        next(_relations(glossary, symbols, claim.term), ""),
        tuple(
            x
            for x in variables
            if x.name in limits and _COUNT.fullmatch(x.name) and not is_integer(x)
        ),
        tuple(bound for x in symbols for bound in _evident(x, _spelled(glossary, x))),
    )


def _quantities(term: Term) -> list[Term]:
    return [part for part in subterms(term) if part.op in (ops.VAR, ops.UNSPECIFIED)]


def _bearing_on(claim: Statement, hypotheses: Sequence[Statement]) -> list[Statement]:
    """The claim, and the hypotheses that share a name with it, directly or through others."""
    found = [claim]
    waiting = [(h, {term.name for term in _quantities(h.term)}) for h in hypotheses]
    for statement in found:
        names = {term.name for term in _quantities(statement.term)}
        found += [h for h, theirs in waiting if names & theirs]
        waiting = [(h, theirs) for h, theirs in waiting if not names & theirs]
    return found


def _in_limits(glossary: Glossary, syntax: Syntax) -> set[str]:
    """The names in its sums' limits and its roots' indices, but those that the author rounded."""
    found: set[str] = set()
    seen: set[tuple[str, bool]] = set()
    waiting = [(syntax, False)]
    while waiting:
        node, limit = waiting.pop()
        limit = limit and node.text not in ("floor", "ceil")
        if node.kind in ("name", "call") and (node.text, limit) not in seen:
            seen.add((node.text, limit))
            found |= {node.text} if limit else set()
            waiting += [(let.body, limit)] if (let := glossary.lets.get(node.text)) else []
        for place, arg in enumerate(node.args):
            whole = place > 1 if node.kind == "sum" else limit
            waiting.append((arg, whole or (node.kind, node.text, place) == ("pow", "root", 1)))
    return found


def _is_compound(glossary: Glossary, name: str) -> bool:
    return name in glossary.places and not heads.is_symbol(glossary.notation.spellings[name])


def _spelled(glossary: Glossary, term: Term) -> str:
    return glossary.notation.spellings.get(term.name, term.name)


def _relations(glossary: Glossary, symbols: Sequence[Term], claim: Term) -> Iterator[str]:
    """Two norms of one vector are not two unrelated numbers, whatever ``symbol`` makes of them."""
    for symbol in (x for x in symbols if x in claim.free):
        latex = _spelled(glossary, symbol)
        for other in (_spelled(glossary, x) for x in _quantities(claim) if x is not symbol):
            if heads.letters(latex) & heads.letters(other):
                yield f"{latex} and {other} were taken as unrelated: assume or cite what ties them"


def _evident(symbol: Term, latex: str) -> list[Term]:
    """The range that its form would have given it, had it not been declared."""
    blank = Notation()
    try:
        found = blank.read(latex)
    except FormulaError:
        return []
    sign: Sign = blank.opaque[found.text].kind if found.text in blank.opaque else "real"
    square = found.kind == "pow" and found.args[1].text == "2"
    if sign in ("probability", "indicator"):
        return [symbol >= 0, symbol <= 1]
    return [symbol >= 0] if sign == "nonnegative" or found.text == "abs" or square else []
