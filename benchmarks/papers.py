"""How much of some papers is proved as they stand, and how many planted slips are flagged.

    python benchmarks/papers.py [--slips N] [--list] MAIN.tex...

A slip is one random edit of one side of a displayed link that is proved. Where that side is shared
with the next link of a chain, it changes there too, as it would in the source. Each slip is checked
in a copy of the document of its own. With --list, the suspects, the proved links and each slip that
is not flagged are printed, to be read against the source: some edits leave a link true.
"""

from __future__ import annotations

import argparse
import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from pacproof.lemmas import library
from pacproof.proofs.checking.run import check
from pacproof.proofs.model.proof import Proof
from pacproof.proofs.model.results import StepResult, is_inline
from pacproof.tex.document import DisplayLink, Document, read_document
from pacproof.tex.theorems import proofs_of

GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
LETTER = (
    r"(?<![\\A-Za-z])[a-df-zA-DF-OQ-Z](?![A-Za-z]|\s*(\\left)?[(\[_])|\\(alpha|beta|gamma"
    r"|delta|eta|lambda|mu|sigma|(var)?epsilon)\b(?!\s*_)"
)
TURNED = {"<=": ">=", ">=": "<=", "<": ">", ">": "<"}


def open_places(latex: str) -> str:
    """With subscripts, limits and names blanked, so that no edit falls in one."""
    names = (
        r"\\(?:text\w*|math[a-z]+|operatorname\*?|boldsymbol|hat|bar|tilde|widehat"
        rf"|vec)\s*(?:{GROUP}|\\?\w)"
    )
    limits = rf"\\(?:sum|prod|int)(?:\\limits)?(?:\s*[_^]\s*(?:{GROUP}|\\[A-Za-z]+|.))+"
    return re.sub(
        rf"{limits}|{names}|_\s*(?:{GROUP}|\\[A-Za-z]+|.)|\^\s*\{{?\s*[*(]\w*\)?",
        lambda m: "_" * (m[0][0] == "_") + "\0" * (len(m[0]) - (m[0][0] == "_")),
        latex,
    )


def edits_of(kind: str, latex: str, whole: str) -> Iterator[str]:
    masked = open_places(latex)

    def put(found: re.Match[str], text: str) -> str:
        return latex[: found.start()] + text + latex[found.end() :]

    if kind == "sign":
        yield from (put(m, "-" if m[0] == "+" else "+") for m in re.finditer(r"[-+]", masked))
    elif kind == "factor":
        for found in re.finditer(r"(?<![\d.^])(?<!\^\{)\d(?![\d.])", masked):
            yield put(found, {"1": "2", "2": "4", "4": "2", "8": "4"}.get(found[0], "2"))
    elif kind == "exponent":
        yield from (put(m, "^{3}") for m in re.finditer(r"\^\s*(2|\{2\})", masked))
        yield from (put(m, "") for m in re.finditer(r"\^\s*(2|\{2\})", masked))
    elif kind == "inverse":
        for found in re.finditer(rf"\\[dt]?frac\s*{GROUP}\s*{GROUP}", latex):
            if masked[found.start()] != "\0":
                yield put(found, rf"\frac{{{found[2]}}}{{{found[1]}}}")
    elif kind == "letter":
        letters = sorted({found[0] for found in re.finditer(LETTER, open_places(whole))})
        for found in re.finditer(LETTER, masked):
            yield from (put(found, f" {other} ") for other in letters if other != found[0])


def slip_in(link: DisplayLink, chance: random.Random) -> tuple[str, DisplayLink] | None:
    kinds = ["sign", "factor", "exponent", "inverse", "letter", "direction"]
    for kind in chance.sample(kinds, len(kinds)):
        if kind == "direction" and link.relation in TURNED:
            return kind, replace(link, relation=TURNED[link.relation])
        if found := [
            x for x in edits_of(kind, link.right, f"{link.left} {link.right}") if x != link.right
        ]:
            return kind, replace(link, right=chance.choice(found))
    return None


def planted(document: Document, link: DisplayLink, slip: DisplayLink) -> Document:
    changes = {id(link): slip}
    for passage in document.passages:
        for before, after in zip(passage.links, passage.links[1:], strict=False):
            if before is link and not after.first:
                changes[id(after)] = replace(after, left=slip.right)

    def changed(links: tuple[DisplayLink, ...]) -> tuple[DisplayLink, ...]:
        return tuple(changes.get(id(each), each) for each in links)

    scopes = (replace(s, links=changed(s.links), stated=changed(s.stated)) for s in document.scopes)
    passages = (replace(p, links=changed(p.links)) if p.links else p for p in document.passages)
    return replace(document, scopes=tuple(scopes), passages=tuple(passages))


def only(proofs: list[Proof], link: DisplayLink) -> Proof:
    """The proof that has this link, with no other step."""
    for proof in proofs:
        for step in proof.steps:
            if getattr(getattr(step.reading, "link", None), "written", None) is link:
                return replace(proof, entries=(step,))
    raise LookupError(link)


def outcome(result: StepResult) -> str:
    if result.suspect or result.verdict == "refuted":
        return "suspect"
    return result.verdict if result.role == "step" else "stating"


def show(word: str, result: StepResult) -> None:
    taken = "; ".join(each.statement for each in result.taking if each.origin == "text")
    notes = [
        result.repair and f"repair {result.repair}",
        taken and f"taking {taken}",
        result.advice,
    ]
    notes += [f"rests on {each.statement}" for each in result.rests_on]
    print(
        f"{word} {result.step.place.file}:{result.step.place.line}: {' '.join(result.step.written)}"
    )
    print("    " + " | ".join([result.statement, *filter(None, notes)]), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("papers", nargs="+")
    parser.add_argument("--slips", type=int, default=10, help="at most so many in each paper")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--list", action="store_true")
    options = parser.parse_args()
    links: Counter[str] = Counter()
    slips: Counter[tuple[str, str]] = Counter()
    for path in options.papers:
        began, document = time.monotonic(), read_document(path)
        results = [
            found for scope in check(proofs_of(document, path), library) for found in scope.steps
        ]
        own = Counter(("inline " * is_inline(r.step)) + outcome(r) for r in results)
        own["proved, resting on an undecided link"] = sum(
            bool(r.fact and r.rests_on and not is_inline(r.step)) for r in results
        )
        own["displayed"] = sum(not is_inline(r.step) for r in results)
        print(
            f"{path}: {own['proved']} of {own['displayed']} in {time.monotonic() - began:.0f} s",
            flush=True,
        )
        links += own
        for result in (r for r in results if options.list and outcome(r) in ("suspect", "proved")):
            show(outcome(result), result)
        chance = random.Random(f"{options.seed} {len(results)}")
        proved = [
            r.step.reading.link.written
            for r in results
            if r.fact and r.step.reading and not is_inline(r.step)
        ]
        made = [
            (link, slip)
            for link in chance.sample(proved, len(proved))
            if (slip := slip_in(link, chance))
        ]
        made = made[: options.slips]
        copies = [
            only(proofs_of(planted(document, link, slip), path), slip) for link, (_, slip) in made
        ]
        for (_, (kind, _)), scope in zip(made, check(copies, library), strict=False):
            [result] = scope.steps
            slips[kind, outcome(result)] += 1
            if options.list and outcome(result) != "suspect":
                show(f"slip ({kind}) {outcome(result)}", result)
    for word, count in sorted(links.items()):
        print(f"{count:6}  {word}  ({count / links['displayed']:.1%} of displayed links)")
    for kind in sorted({kind for kind, _ in slips}):
        print(
            f"{kind:10}",
            ", ".join(f"{n} {word}" for (own, word), n in sorted(slips.items()) if own == kind),
        )
    flagged, proved_still = (
        sum(n for (_, word), n in slips.items() if word == w) for w in ("suspect", "proved")
    )
    print(f"{slips.total()} slips: {flagged} flagged, {proved_still} still proved")


if __name__ == "__main__":
    main()
