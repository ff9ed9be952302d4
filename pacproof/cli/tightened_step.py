"""From ``FILE:LINE`` and a constant to the one question that they mean."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from pacproof.defaults import defaults_for
from pacproof.lemmas import files
from pacproof.proofs.loading.finding import bundled, find, is_latex
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.place import Place
from pacproof.proofs.tighten.constants import StepQuestion


def question_at(
    target: str,
    line: int,
    constant: str,
    nth: int | None,
    assume: Sequence[str],
    preambles: Sequence[str],
) -> StepQuestion:
    if os.path.isdir(target) and target not in bundled() | files():
        raise TheoremError(f"{target} is a folder: name the file in which the step stands")
    [path] = find(target, bundled() | files())
    place = Place(os.path.abspath(path), line)
    if is_latex(path):
        found = list(_in_a_paper(place, constant, assume, preambles))
    else:
        found = list(_in_a_theorem(place, constant, assume))
    found = [each for each in found if _has_its_constant(each)]
    if not found:
        cause = f"no step on this line has the constant {constant}: give a numeral or a variable"
        raise TheoremError(cause, place)
    if (nth or 1) <= len(found) and (nth or len(found) == 1):
        return found[(nth or 1) - 1]
    choices = (f"--nth {n}: {x.proof.steps[0].statement.text}" for n, x in enumerate(found, 1))
    times = f"{len(found)} times" if found[1:] else "once"
    raise TheoremError(f"{constant} stands {times} on this line", place, "\n".join(choices))


def _has_its_constant(question: StepQuestion) -> bool:
    proof = question.proof
    return any(x.name == question.constant for t in (proof.claim, *proof.given) for x in t.free)


def _in_a_theorem(place: Place, constant: str, assume: Sequence[str]) -> Iterator[StepQuestion]:
    from pacproof.proofs.loading.theorem_files import load_file
    from pacproof.proofs.tighten.steps import questions

    proof = load_file(place.file).proof
    written = [x for x in proof.steps if x.kind not in ("chain", "cases", "cover")]
    if not (steps := [step for step in written if step.place == place]):
        raise _no_step(place, [step.place.line for step in written])
    for step in steps:
        yield from questions(proof, step, constant, assume)


def _in_a_paper(
    place: Place, constant: str, assume: Sequence[str], preambles: Sequence[str]
) -> Iterator[StepQuestion]:
    from pacproof.tex.judging.results import LinkReading
    from pacproof.tex.loading import load_document
    from pacproof.tex.projects import declared_main, including_main
    from pacproof.tex.tightening import questions

    file = os.path.realpath(place.file)
    main = declared_main(file) or including_main(file, defaults_for(file)) or file
    steps = (step for proof in load_document(main, preambles)[0] for step in proof.steps)
    readings = [x.reading for x in steps if os.path.realpath(x.place.file) == file]
    links = sorted((x for x in readings if isinstance(x, LinkReading)), key=lambda x: x.order)
    if not (here := [x for x in links if x.link.written.place.line == place.line]):
        raise _no_step(place, [x.link.written.place.line for x in links])
    # One link that cannot be tightened need not keep its neighbours from it.
    found: list[StepQuestion] = []
    refusals = []
    for link in here:
        try:
            found += questions(link, constant, assume)
        except TheoremError as refusal:
            refusals.append(refusal)
    if refusals and not any(map(_has_its_constant, found)):
        raise refusals[0]
    yield from found


def _no_step(place: Place, lines: Sequence[int]) -> TheoremError:
    nearest = min(lines, key=lambda line: abs(line - place.line), default=None)
    hint = f"; the nearest is on line {nearest}" if nearest else ""
    return TheoremError(f"there is no step on this line{hint}", place)
