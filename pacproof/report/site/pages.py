"""The pages of the site: the index, the errata, and one for each theorem."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from pacproof.proofs.model.results import FAULTS, TheoremResult
from pacproof.report.site.contents import Contents
from pacproof.report.site.derivation import Derivation, standing
from pacproof.report.site.faults import erratum, figure
from pacproof.report.site.graph import own_graph, whole_graph
from pacproof.report.site.markup import badge, link, page, text
from pacproof.report.site.mathml import Typesetter
from pacproof.report.site.wording import opening
from pacproof.report.wording.findings import counted

_MEANINGS = {
    "proved": "Defined and true for all allowed values, given what it rests on.",
    "checked": "Verified case by case on a finite range, and on that range only.",
    "assumed": "Cited, or argued in prose. Not proved here.",
    "refuted": "False at a point that the hypotheses allow.",
    "undefined": "A term has no value at an allowed point.",
    "vacuous": "The hypotheses and assumed steps contradict each other.",
    "unjustified": "A gap: the reason given does not carry the step, which may still be true.",
    "unknown": "Not decided, or blocked by an earlier step.",
    "skipped": "A link of a LaTeX file that could not be read, or that its author set aside.",
}


def site(results: Sequence[TheoremResult]) -> dict[str, str]:
    """Each file by name. The index is last: written in this order, it links to nothing missing."""
    contents = Contents(results)
    has_errata = any(result.errata for result in results)
    files, errata = {}, []
    for proof, result in contents.results.items():
        plots = [(found, figure(found, proof)) for found in result.errata]
        own = "".join(erratum(found, proof, plot, identified=True) for found, plot in plots)
        body = "\n".join(_theorem(result, contents, own))
        files[contents.pages[proof]] = page(proof.title, body, has_errata)
        if plots:
            errata.append(f"<h2>{link(contents.address(proof), proof.title)}</h2>")
            errata.append(f'<p class="small">{text(proof.source)}</p>')
            errata += (erratum(found, proof, plot, identified=False) for found, plot in plots)
    if has_errata:
        lead = (
            f"<h1>Errata</h1><p>What the sources print, where it differs from the proofs here: "
            f"{_tally(results)}. Each theorem’s page defines the symbols.</p>"
        )
        files["errata.html"] = page("Errata", "\n".join([lead, *errata]), has_errata)
    files["index.html"] = page("Proof report", "\n".join(_index(contents)), has_errata)
    return files


def _tally(results: Sequence[TheoremResult]) -> str:
    verdicts = [found.verdict for result in results for found in result.errata]
    confirmed, gaps = sum(v in FAULTS for v in verdicts), verdicts.count("unjustified")
    parts = [counted(n, noun) for n, noun in ((confirmed - gaps, "error"), (gaps, "gap")) if n]
    if confirmed < len(verdicts):
        parts.append(
            counted(len(verdicts) - confirmed, "unconfirmed erratum", "unconfirmed errata")
        )
    return " and ".join(parts)


def _as_printed(result: TheoremResult) -> str:
    confirmed = [found.step.misprint for found in result.errata if found.verdict in FAULTS]
    affected = {misprint.affects for misprint in confirmed if misprint}
    part = "statement" if "statement" in affected else "proof"
    return f"As printed it has {_tally([result])}" + f": its {part} needs the fix" * bool(affected)


def _theorem(result: TheoremResult, contents: Contents, errata: str) -> Iterator[str]:
    proof, derivation = result.proof, Derivation(result, contents)
    yield f'<h1>{text(proof.title)}</h1><p class="small">{text(proof.source)}</p>'
    yield derivation.statement()
    if errata:
        yield f"<p>{link('#errata', _as_printed(result))}.</p>"
    yield f"<h2>{'Proof' if result.verdict == 'holds' else 'Attempted proof'}</h2>"
    yield derivation.steps()
    if result.rests_on:
        yield "<h2>Rests on</h2>"
    for assumption in result.rests_on:
        origin = contents.origin(assumption, proof)
        if origin is None:
            name, claim = text(assumption.id), Typesetter({})(assumption.statement)
        else:
            owner, step = origin
            name = link(contents.address(owner, step), f"in {owner.title}")
            math = Typesetter(owner.symbols)
            claim = ": ".join(
                [*(opening(block, math) for block in step.blocks), math.statement(step.statement)]
            )
        yield (
            f'<div class="card assumed"><div class="small">{badge("assumed")} {name}</div>'
            f'<div class="formula">{claim}</div><p>{text(assumption.source)}</p></div>'
        )
    if graph := own_graph(proof, contents):
        yield f"<h2>Dependencies</h2>{graph}"
    if errata:
        yield f'<h2 id="errata">Errata</h2>{errata}'


def _index(contents: Contents) -> Iterator[str]:
    results = list(contents.results.values())
    standings = Counter(result.verdict for result in results)
    verbs = {"holds": "hold", "fails": "fail", "open": "open"}
    counts = (badge(s, f"{n} {s if n == 1 else verbs[s]}") for s, n in sorted(standings.items()))
    steps: Counter[str] = Counter(found.verdict for result in results for found in result.steps)
    yield f"<h1>Proof report</h1><p>{counted(len(results), 'theorem')}: {' '.join(counts)}</p>"
    by_verdict = " ".join(badge(v, f"{steps[v]:,} {v}") for v in _MEANINGS if steps[v])
    yield f"<p>{counted(steps.total(), 'step')}: {by_verdict}</p>"
    if tally := _tally(results):
        yield f"<p>As printed, the sources have {link('errata.html', tally)}.</p>"
    yield '<h2 id="graph">Dependencies</h2>'
    yield (
        '<p class="small">An arrow runs from a theorem to one that uses it. Each dot is an '
        "assumption that the theorem makes, and passes on along its arrows.</p>"
    )
    yield whole_graph(contents)
    yield '<h2 id="theorems">Theorems</h2>'
    yield '<p class="small">Each with its last conclusion. Its page defines the symbols.</p>'
    for result in results:
        proof, address = result.proof, contents.address(result.proof)
        math = Typesetter(proof.symbols)
        claim = "".join(math.statement(step.statement) for step in proof.conclusions[-1:])
        if claim and proof.hypotheses:
            given = ", ".join(map(math.statement, proof.hypotheses))
            claim += f'<div class="small">given {given}</div>'
        rests = standing(result).partition(", ")[2]
        errata = link(f"{address}#errata", _tally([result])) if result.errata else ""
        yield (
            f'<div class="row"><div><b>{link(address, proof.title)}</b>'
            f'<div class="small">{errata and errata + " as printed"}</div></div>'
            f'<div class="formula">{claim}</div>'
            f'<div>{badge(result.verdict)}<div class="small">{rests}</div></div></div>'
        )
    yield "<h2>The verdicts on a step</h2>"
    yield from (f"<p>{badge(verdict)} {meaning}</p>" for verdict, meaning in _MEANINGS.items())
