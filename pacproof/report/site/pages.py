"""The pages of the site: the index, the errata, and one for each theorem."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial

from pacproof.proofs.model.results import TheoremResult
from pacproof.report.site.chart import plot
from pacproof.report.site.contents import Contents
from pacproof.report.site.derivation import Derivation
from pacproof.report.site.graph import own_graph, whole_graph
from pacproof.report.site.mathml import Typesetter
from pacproof.report.site.rendering import render


def site(results: Sequence[TheoremResult]) -> dict[str, str]:
    """Each file by name. The index is last: written in this order, it links to nothing missing."""
    contents = Contents(results)
    # An erratum is on two pages, and sampling its curves is slow.
    plots = {found.step: plot(found) for r in results for found in (*r.steps, *r.errata)}
    errata = [erratum for result in results for erratum in result.errata]
    page = partial(render, contents=contents, plots=plots, all_errata=errata)
    files = {
        contents.pages[proof]: page(
            "theorem.html",
            result=result,
            math=Typesetter(proof.notation),
            derivation=Derivation(result, contents),
            graph=own_graph(proof, contents),
        )
        for proof, result in contents.results.items()
    }
    if errata:
        files["errata.html"] = page("errata.html")
    shown = contents.results.values()
    files["index.html"] = page(
        "index.html",
        standings=Counter(result.verdict for result in shown),
        verdicts=Counter(found.verdict for result in shown for found in result.steps),
        graph=whole_graph(contents),
    )
    return files
