"""The entries of a proof: which are shown, and in what words."""

from __future__ import annotations

from dataclasses import replace

from pacproof.proofs.model.proof import Block, Declaration, Note, Proof, ProofEntry, Step
from pacproof.proofs.model.results import TheoremResult
from pacproof.report.wording.sentences import Equation, FormulaText, Sentence, series

_SORTS = {
    "real": ("real", "real"),
    "int": ("an integer", "integers"),
    "integer": ("an integer", "integers"),
    "random": ("a random variable", "random variables"),
    "event": ("an event", "events"),
}
_LEADS = {"conclusion": "therefore ", "cover": "the cases cover: ", "cases": "in every case, "}


def declared(entry: Declaration) -> Sentence:
    """What follows "let"."""
    signature = entry.signature
    names = series(map(FormulaText, [signature] if "(" in signature else signature.split(", ")))
    if entry.kind == "unspecified":
        return (*names, f" be {entry.words or 'unspecified'}")
    if entry.kind == "define":
        return (Equation(FormulaText(signature), FormulaText(entry.meaning)),)
    if sort := sort_in_words(entry, several=len(names) > 1):
        return (*names, f" be {sort}")
    return (Equation(FormulaText(signature), FormulaText(entry.meaning), "~"),)


def sort_in_words(entry: Declaration, several: bool) -> str:
    """What follows "be". Empty if the declaration gives a law."""
    return _SORTS.get(entry.meaning, ("", ""))[several]


def lead(step: Step) -> str:
    """The words before a step's claim, if its kind has any."""
    return _LEADS.get(step.kind, "")


def opening(block: Block) -> Sentence:
    conditions = series(block.conditions, " and ")
    if block.variable is None:
        return ("suppose " if block.kind == "suppose" else "case ", *conditions)
    sort = "integer" if block.variable.value[1] == "int" else "real"
    return (f"for every {sort} ", block.variable, *((" with ", *conditions) if conditions else ()))


def local_declarations(step: Step, proof: Proof) -> list[Declaration]:
    """Those that the blocks around a step make before it."""
    before = proof.entries[: proof.entries.index(step)]
    made = (entry for entry in before if isinstance(entry, Declaration))
    return [entry for entry in made if entry.blocks and entry.blocks[-1] in step.blocks]


def setting_and_body(result: TheoremResult) -> tuple[list[ProofEntry], list[ProofEntry]]:
    """What is shown before the hypotheses, and what after them."""
    entries = _shown(result)
    begins = next((n for n, e in enumerate(entries) if isinstance(e, Block | Step)), len(entries))
    while begins and isinstance(entries[begins - 1], Note):
        begins -= 1
    return entries[:begins], entries[begins:]


def _shown(result: TheoremResult) -> list[ProofEntry]:
    """Less the errata, the blocks that hold nothing else, and a line for each plain variable."""
    steps = {found.step for found in result.steps}
    blocks = {block for step in steps for block in step.blocks}
    shown: list[ProofEntry] = []
    for entry in result.proof.entries:
        if isinstance(entry, Step | Block):
            shown += [entry] * (entry in steps or entry in blocks)
        elif blocks.issuperset(entry.blocks):
            last = shown[-1] if shown else None
            if (
                isinstance(entry, Declaration)
                and isinstance(last, Declaration)
                and _alike(last, entry)
            ):
                shown[-1] = replace(last, signature=f"{last.signature}, {entry.signature}")
            else:
                shown.append(entry)
    return shown


def _alike(first: Declaration, second: Declaration) -> bool:
    plain = first.kind == "let" and first.meaning in ("real", "int")
    return plain and replace(second, signature=first.signature, place=first.place) == first
