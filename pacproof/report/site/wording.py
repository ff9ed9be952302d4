"""Declarations and the openings of blocks, as phrases with typeset mathematics."""

from __future__ import annotations

from dataclasses import replace

from pacproof.proofs.model.proof import Block, Declaration
from pacproof.report.site.markup import text
from pacproof.report.site.mathml import Typesetter
from pacproof.report.terminal.theorem import declaration
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import parse


def declared(entry: Declaration, math: Typesetter) -> str:
    """What follows "Let"."""
    several = "(" not in entry.signature
    names = ", ".join(map(math, entry.signature.split(", ") if several else [entry.signature]))
    if entry.kind == "define" or (entry.kind == "let" and "(" in entry.meaning):
        try:
            meaning = math(parse(entry.meaning), "=" if entry.kind == "define" else r"\sim")
            return f'<span class="together">{names}{meaning}</span>'
        except FormulaError:
            return text(declaration(entry))
    # The signature tells it only whether to use the plural.
    stand_in = "x, y" if several and "," in entry.signature else "x"
    return names + text(declaration(replace(entry, signature=stand_in)).removeprefix(stand_in))


def opening(block: Block, math: Typesetter) -> str:
    conditions = " and ".join(map(math.statement, block.conditions))
    if block.variable is None:
        return f"{'Suppose' if block.kind == 'suppose' else 'Case'} {conditions}"
    sort = "integer" if block.variable.value[1] == "int" else "real"
    return f"For every {sort} {math(block.variable)}{conditions and ' with ' + conditions}"
