"""The pages of the site: the index, the errata, and one for each theorem and each paper."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Step
from pacproof.proofs.model.results import TheoremResult, is_inline
from pacproof.report.advice import advice_for
from pacproof.report.papers import Paper, papers_of
from pacproof.report.site.chart import plot
from pacproof.report.site.contents import Contents
from pacproof.report.site.derivation import Derivation
from pacproof.report.site.graph import own_graph, whole_graph
from pacproof.report.site.manuscript import Row, manuscript
from pacproof.report.site.marks import Marks, tallied
from pacproof.report.site.mathml import typesetter
from pacproof.report.site.rendering import render
from pacproof.report.wording.errata import by_source
from pacproof.report.wording.grounds import Grounds
from pacproof.report.wording.links import label
from pacproof.tex.document import Document
from pacproof.tex.document.archives import archive_around


def site(
    results: Sequence[TheoremResult], documents: Mapping[str, Document] | None = None
) -> dict[str, str]:
    """Each file by name. The index is last: written in this order, it links to nothing missing.

    `documents` has the text of each paper, by its main file. A paper by itself is the index.
    """
    documents = documents or {}
    papers = [paper for paper in papers_of(results) if paper.file in documents]
    is_alone = [len(paper.scopes) for paper in papers] == [len(results)]
    contents = Contents([r for r in results if not _is_only_text(r)])
    names = {p.file: "index.html" if is_alone else contents.new_page(_stem(p)) for p in papers}
    # An erratum is on two pages, and sampling its curves is slow.
    plots = {found.step: plot(found) for r in results for found in (*r.steps, *r.errata)}
    errata = by_source(results)
    grounds = Grounds(result.proof for result in results)
    page = partial(
        render,
        contents=contents,
        plots=plots,
        sources=errata,
        all_errors=[error for errors in errata.values() for error in errors],
        grounds=grounds,
        is_alone=is_alone,
    )
    texts: dict[str, str] = {}
    addresses: dict[Step, str] = {}
    for paper in papers:
        marks = Marks(paper)
        addresses |= {m.found.step: f"{names[paper.file]}#{m.anchor}" for m in marks.all}
        texts[names[paper.file]] = _paper(page, paper, documents[paper.file], marks, grounds)
    files = {
        contents.pages[proof]: page(
            "theorem.html",
            result=result,
            math=typesetter(proof),
            derivation=Derivation(result, contents),
            graph=own_graph(proof, contents),
            addresses=addresses,
            where=partial(_where, proof.draft.file if proof.draft else None),
        )
        for proof, result in contents.results.items()
    }
    files |= texts
    if errata:
        files["errata.html"] = page("errata.html")
    if not is_alone:
        shown = contents.results.values()
        files["index.html"] = page(
            "index.html",
            standings=Counter(result.verdict for result in shown),
            verdicts=Counter(label(found) for result in shown for found in result.steps),
            graph=whole_graph(contents),
            papers=[(_name(paper), names[paper.file], paper) for paper in papers],
        )
    return files


def _is_only_text(result: TheoremResult) -> bool:
    """Such a scope is on the page of its paper, and needs none of its own."""
    return bool(result.steps) and all(is_inline(found.step) for found in result.steps)


def _paper(
    page: Callable[..., str], paper: Paper, document: Document, marks: Marks, grounds: Grounds
) -> str:
    return page(
        "paper.html",
        name=_name(paper),
        paper=paper,
        blocks=manuscript(document, marks),
        marks=marks,
        advice=advice_for(paper, grounds),
        addresses={mark.found.step: f"#{mark.anchor}" for mark in marks.all},
        where=partial(_where, paper.file),
        tallied=tallied,
        Row=Row,
    )


def _stem(paper: Paper) -> str:
    return os.path.splitext(os.path.basename(paper.file))[0]


def _name(paper: Paper) -> str:
    return _file(paper.file, paper.file)


def _where(main: str | None, at: Step | Place) -> str:
    place = at if isinstance(at, Place) else at.place
    return f"{_file(main or place.file, place.file)}:{place.line}"


def _file(main: str, file: str) -> str:
    """From the folder of the main file, or of its archive: a site is shown to strangers."""
    folder = os.path.join(os.path.dirname(archive_around(main) or main), "")
    return file.removeprefix(folder) if file.startswith(folder) else os.path.basename(file)
