"""The pages of the site: the index, the errata, and one for each theorem."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial

from pacproof.proofs.model.results import FAULTS, StepResult, TheoremResult
from pacproof.report.site.chart import plot
from pacproof.report.site.contents import Contents
from pacproof.report.site.derivation import Derivation
from pacproof.report.site.graph import own_graph, whole_graph
from pacproof.report.site.mathml import Typesetter
from pacproof.report.site.rendering import render
from pacproof.report.wording.sentences import counted


def site(results: Sequence[TheoremResult]) -> dict[str, str]:
    """Each file by name. The index is last: written in this order, it links to nothing missing."""
    contents = Contents(results)
    # An erratum is on two pages, and sampling its curves is slow.
    plots = {found.step: plot(found) for r in results for found in (*r.steps, *r.errata)}
    errata = [erratum for result in results for erratum in result.errata]
    page = partial(render, contents=contents, plots=plots, all_errata=errata, tally=_tally)
    files = {
        contents.pages[proof]: page(
            "theorem.html",
            result=result,
            math=Typesetter(proof.symbols),
            derivation=Derivation(result, contents),
            graph=own_graph(proof, contents),
            affected=_affected(result),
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


def _tally(errata: Sequence[StepResult]) -> str:
    verdicts = [found.verdict for found in errata]
    confirmed, gaps = sum(v in FAULTS for v in verdicts), verdicts.count("unjustified")
    parts = [counted(n, noun) for n, noun in ((confirmed - gaps, "error"), (gaps, "gap")) if n]
    if confirmed < len(verdicts):
        parts.append(
            counted(len(verdicts) - confirmed, "unconfirmed erratum", "unconfirmed errata")
        )
    return " and ".join(parts)


def _affected(result: TheoremResult) -> str:
    """The part of the source that needs a fix, if an erratum is confirmed."""
    confirmed = [found.step.misprint for found in result.errata if found.verdict in FAULTS]
    parts = {misprint.affects for misprint in confirmed if misprint}
    return "statement" if "statement" in parts else "proof" if parts else ""
