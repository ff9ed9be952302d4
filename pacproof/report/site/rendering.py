"""The templates, which hold all of the site's markup and escape every value."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pacproof.controls import printable_lines
from pacproof.logic.term import Term
from pacproof.proofs.model.proof import Block, Declaration, Note, Statement
from pacproof.proofs.model.results import is_inline
from pacproof.report.site.contents import anchor
from pacproof.report.site.mathml import Typesetter, typesetter
from pacproof.report.site.written import typeset, typeset_within
from pacproof.report.wording import entries, errata, findings, indices, links, sentences
from pacproof.tex.text import Run


class Hyperlink(NamedTuple):
    """A piece of a sentence that only the site has."""

    address: str
    words: str


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("pacproof.report.site"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(
        Typesetter=Typesetter,
        anchor=anchor,
        entries=entries,
        errata=errata,
        findings=findings,
        indices=indices,
        links=links,
        typeset=typeset,
        typeset_within=typeset_within,
        typesetter=typesetter,
        words=sentences,
    )
    environment.filters["capitalised"] = sentences.capitalised
    environment.tests["inline"] = lambda found: is_inline(found.step)
    kinds = (Block, Declaration, Hyperlink, Note, Run, Statement, Term, sentences.Written)
    for kind in (*kinds, sentences.Equation, sentences.FormulaText, sentences.Table):
        environment.tests[kind.__name__] = lambda value, kind=kind: isinstance(value, kind)
    return environment


def _printable(value: object) -> str:
    """Escaping leaves control characters alone.

    Jinja's `~` and `join` would make markup of text before it came here, so no template uses them
    on what a user wrote.
    """
    return value if isinstance(value, Markup) else printable_lines(str(value))
