"""Each link of a document, displayed or inline, with what text and annotations say there."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pacproof.proofs.checking.drafts import ASSUMED_BY_LET
from pacproof.tex.annotations import heads, subjects
from pacproof.tex.annotations.setting import Setting
from pacproof.tex.document import Directive, DisplayLink, Document, DraftScope
from pacproof.tex.document.directives import SILENCING
from pacproof.tex.judging.results import LinkReading
from pacproof.tex.prose.asking import asked
from pacproof.tex.prose.entries import Entry, Link
from pacproof.tex.prose.ledger import Ledger
from pacproof.tex.prose.relations import listed, parameters_of, subject_of
from pacproof.tex.prose.sorts import Sorts
from pacproof.tex.terms.habits import Trait
from pacproof.tex.terms.reach import letters_bound_by
from pacproof.tex.terms.stems import index_letters, items_of, mentioned, rows

_LOG = re.compile(r"\\log(?![a-z_])")


class Readings:
    def __init__(self, document: Document) -> None:
        notes = (*document.directives, *(d for scope in document.scopes for d in scope.directives))
        annotated = frozenset().union(*(mentioned(d.text) for d in notes if d.word != "use"))
        self._views = Ledger(document, annotated).views
        self._sorts = Sorts(document)
        self._order = {
            link: number for number, link in enumerate(sorted(self._views, key=lambda x: x.number))
        }
        self._displayed = {id(link.written): link for link in self._views if not link.inline}
        self._inline: defaultdict[int, list[Link]] = defaultdict(list)
        for link in (link for link in self._order if link.inline):
            self._inline[document.parts[link.part].owner].append(link)
        self._all: dict[Link, LinkReading] = {}

    def inline(self, scope: DraftScope) -> list[Link]:
        return self._inline.get(scope.part, [])

    def link_of(self, written: DisplayLink) -> Link | None:
        return self._displayed.get(id(written))

    def reading(
        self, link: Link, scope: str, annotations: Annotations, annotated: bool
    ) -> LinkReading:
        written, question = link.written, None
        entries: list[Entry] = []
        skipped = written.directive is not None and written.directive.word in SILENCING
        sides = f"{written.left} {written.right}"
        if not annotated and r"\epsilon" in sides and r"\varepsilon" in sides:
            link.trouble = r"\epsilon and \varepsilon may be one letter here, or two"
        is_clear = (written.qualified or not written.trouble) and not link.trouble
        if link.role == "step" and is_clear and not skipped:
            notes = annotations.at(written)
            question, entries = asked(
                link, self._views[link], notes, self._sorts, annotations.log_base
            )
            question = replace(question, annotated=annotated)
        self._all[link] = LinkReading(link, self._order[link], question, entries, self._all, scope)
        has_a_base = annotations.log_base is None and self._views[link].log_base
        self._all[link].has_own_signs = bool(link.trouble or (has_a_base and _LOG.search(sides)))
        return self._all[link]


class Annotations:
    """Those of one scope, as if the text had said them."""

    def __init__(self, directives: Sequence[Directive], setting: Setting) -> None:
        base = setting.notation.log_base
        self.log_base = (
            None if not any(d.word == "log" for d in directives) else base.text if base else ""
        )
        assumed = setting.glossary.assumptions
        self._entries = [entry for d in directives for entry in _entries(d, assumed, setting)]
        self._spoken = {s for e in self._entries if e.latex for s in _outside_indices(e.latex)} | {
            e.subject for e in self._entries
        }

    def at(self, link: DisplayLink) -> list[Entry]:
        r"""``x_i \ge 0`` is said of every i only if the link binds i, and no annotation has i."""
        if not self._entries:
            return []
        items = (*items_of(link.left), *items_of(link.right))
        bound = {
            x.key
            for row in rows(items)
            for item in row
            if item.is_large
            for x in letters_bound_by(item)
        }
        return [
            replace(
                entry,
                general=tuple(sorted(index_letters(items_of(entry.latex)) & bound - self._spoken)),
            )
            if entry.role == "hypothesis"
            else entry
            for entry in self._entries
        ]


def _outside_indices(latex: str) -> frozenset[str]:
    return mentioned(latex) - index_letters(items_of(latex))


def _entries(
    directive: Directive, assumed: Sequence[Directive], setting: Setting
) -> Iterator[Entry]:
    word, text, place = directive.word, directive.text, directive.place

    def about(symbol: str, *traits: Trait) -> Entry:
        return Entry(
            "", "hypothesis", place, subject_of(symbol), traits=frozenset(traits), annotated=True
        )

    if word == "function":
        yield from (about(subjects.called(item)[0], "function") for item in subjects.items(text))
    elif word in ("symbol", "integer"):
        for symbol in (found for found in subjects.subjects(text) if heads.is_symbol(found)):
            sort: Trait = "integer" if word == "integer" else "scalar"
            yield about(symbol, sort, "scalar", "factor", "fixed", "variable")
        text = subjects.conditions(text)
    if word in ("assume", "symbol", "integer") and text:
        for latex in listed(text):
            yield Entry(latex, "hypothesis", place, subject_of(latex), annotated=True)
            yield from (
                [about(latex, "factor", "fixed")]
                if subject_of(latex) and not subject_of(latex).endswith(" _")
                else []
            )
    elif word == "let":
        head, is_law, body = subjects.definition(text)
        latex = rf"{head} \sim {body}" if is_law else f"{head} = {body}"
        entry = Entry(
            latex,
            "hypothesis" if is_law else "definition",
            place,
            subject_of(latex),
            annotated=True,
        )
        pieces = len(re.split(r",|;|\\\||\\mid|\|", head))
        is_function = (
            r"\|" in head
            and len(parameters_of(head)) == pieces
            and subject_of(head) not in mentioned(body)
        )
        if directive in assumed and not is_function:
            number = assumed.index(directive)
            statement = [h for h in setting.recording.hypotheses if h.assumed][number].text
            entry.role, entry.label, entry.statement, entry.source = (
                "result",
                f"let-{number + 1}",
                statement,
                ASSUMED_BY_LET,
            )
        elif not is_law:
            entry.general = (*parameters_of(head), *sorted(index_letters(items_of(head))))
            yield from [about(latex, "function")] if parameters_of(head) else []
        yield entry
