"""A link of a paper as a claim by itself, with what the text and the annotations say there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pacproof.kernel import Assumption
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.place import Place
from pacproof.proofs.tighten.constants import StepQuestion, in_place_of, is_numeral
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.formula import Formula
from pacproof.syntax.printers.latex_names import name_to_latex
from pacproof.tex.judging.relevance import Relevance
from pacproof.tex.judging.results import LinkReading
from pacproof.tex.posing.goal import ILL_FORMED, Posed, posed
from pacproof.tex.posing.known import besides, claims_of, known_of
from pacproof.tex.posing.question import Question
from pacproof.tex.prose.relations import subject_of
from pacproof.tex.question import as_proof
from pacproof.tex.terms.habits import Trait
from pacproof.tex.terms.reader import Read, readings
from pacproof.tex.terms.stems import mentioned
from pacproof.tex.terms.symbols import stem_in

_SPARE_LETTERS = "CUVWQJ"
_OF_A_CONSTANT: tuple[Trait, ...] = ("scalar", "factor", "fixed", "variable", "bounded")
"""As it is `bounded`, no convention limits its range."""


def questions(link: LinkReading, constant: str, assume: Sequence[str]) -> Iterator[StepQuestion]:
    """One for each place at which the link has the constant."""
    question, place = link.question, link.link.written.place
    if question is None:
        cause = f"this is a {link.role}" if link.role != "step" else link.link.written.trouble
        raise TheoremError(f"there is no claim to tighten: {cause or 'it is set aside'}", place)
    letter = _letter(question, constant)
    # To call it a constant settles that C(a + b) is a product.
    traits = dict(question.habits.traits) | {subject_of(letter): _OF_A_CONSTANT}
    if question.habits.has(subject_of(letter), "integer"):
        traits[subject_of(letter)] += ("integer",)
    question = replace(question, habits=replace(question.habits, traits=(*traits.items(),)))
    try:
        read, *others = claims_of(question)
    except FormulaError as error:
        raise TheoremError(f"this link cannot be read: {error.cause}", place) from None
    if others or "reading" in read.doubts:
        cause = read.ambiguity or "it has two readings"
        raise TheoremError(f"this link cannot be read: {cause}", place)
    reads = [read]
    if is_numeral(constant):
        [symbol] = readings(letter, question.habits)
        spellings = {**read.spellings, **symbol.spellings}
        claims = in_place_of(constant, symbol.syntax, read.syntax)
        reads = [replace(read, syntax=claim, spellings=spellings) for claim in claims]
    for each in reads:
        found, left_out = _posed(question, read, each, letter, place)
        if found.asymptotic:
            cause = "O, Omega and Theta hide their constant: write it out, as in f <= C*g"
            raise TheoremError(cause, place)
        names = (name for name, latex in found.naming.latex.items() if latex == letter)
        name = next(names, letter if is_numeral(constant) else constant)
        limits = [f"{name} > 0"] * is_numeral(constant)
        taken, assumed = _grounds(link, found)
        remarks = (*taken, *(f"not used {latex}" for latex in left_out))
        proof = as_proof(found, [*limits, *assume])
        yield StepQuestion(proof, name, remarks, tuple(assumed), is_binding=False)


def _letter(question: Question, constant: str) -> str:
    """As LaTeX. For a numeral it is one that nothing there speaks of."""
    if not is_numeral(constant):
        return constant if "\\" in constant else name_to_latex(str(Formula(constant)))
    taken = " ".join([question.latex, *(said.latex for said in question.said)])
    return next((x for x in _SPARE_LETTERS if x not in taken), r"\Xi")


def _posed(
    question: Question, written: Read, read: Read, letter: str, place: Place
) -> tuple[Posed, list[str]]:
    """With all that is firmly said of its letters, but for a definition of the constant.

    The list holds what else is said of them, and is not in the goal.
    """
    said = (
        known_of(number, each, question.habits)
        for number, each in enumerate(question.said)
        if each.role != "definition" or subject_of(each.latex) != subject_of(letter)
    )
    known = besides([each for each in said if each], written.syntax)
    relevance = Relevance(question, read.syntax, known)
    plan = relevance.widest(firm_only=True)._replace(guessing=0, customary=not question.annotated)
    try:
        found = posed(read, known, plan, question.habits)
    except ILL_FORMED as error:
        cause = getattr(error, "cause", "") or "it could not be put into the language"
        raise TheoremError(f"this link cannot be read: {cause}", place) from None
    free = (x for x in relevance.strange() if stem_in(x) not in mentioned(letter))
    if names := sorted(str(found.naming.shown(atom)) for atom in free):
        cause = f"nothing that was read bounds {', '.join(names)}, so no constant can be found"
        raise TheoremError(f"{cause}; add `% pacproof: assume ...`", place)
    left_out = (said.latex for said in relevance.excuses(plan, found.dropped, found.always))
    return found, [latex for latex in left_out if subject_of(latex) != subject_of(letter)]


def _grounds(link: LinkReading, found: Posed) -> tuple[list[str], list[Assumption]]:
    """What the goal takes from the text, and the earlier links that it takes to be true."""
    numbers = {*found.always, *(x.number for x in found.origins.values() if x.kind == "said")}
    taken, assumed = [], []
    for entry in (link.entries[number] for number in sorted(numbers)):
        where = f"{entry.place.path}:{entry.place.line}"
        if entry.role == "result":
            assumed.append(Assumption(where, entry.latex, "an earlier link, taken to be true"))
        else:
            taken.append(f"taking   {where}: {entry.latex}")
    return [*taken, *(f"taking   by convention: {remark}" for remark in found.remarks)], assumed
