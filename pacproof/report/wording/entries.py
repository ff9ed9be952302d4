"""The entries of a proof: which are shown, and in what words."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from pacproof.proofs.model.proof import Block, Declaration, Note, Proof, ProofEntry, Step
from pacproof.proofs.model.results import TheoremResult
from pacproof.report.wording.sentences import Equation, FormulaText, Sentence, joined, series
from pacproof.syntax.parser import parse
from pacproof.syntax.tree import Syntax, parameters_of

_SORTS = {
    "real": ("real", "real"),
    "int": ("an integer", "integers"),
    "integer": ("an integer", "integers"),
    "vector": ("a vector", "vectors"),
    "Vector": ("a vector", "vectors"),
    "random": ("a random variable", "random variables"),
    "event": ("an event", "events"),
}
_NOUNS = {
    "real": "real",
    "int": "integer",
    "integer": "integer",
    "vector": "vector",
    "Vector": "vector",
}
_LEADS = {"conclusion": "therefore ", "cover": "the cases cover: ", "cases": "in every case, "}


def declared(entry: Declaration) -> Sentence:
    """What follows "let"."""
    names = series(map(FormulaText, _heads(entry)))
    if entry.kind == "unspecified":
        return (*names, f" be {entry.words or entry.about or 'unspecified'}")
    if entry.kind != "define" and (sort := sort_in_words(entry, several=len(names) > 1)):
        return (*names, " be ", *sort)
    sign: Literal["=", "~"] = "=" if entry.kind == "define" else "~"
    equation = Equation(FormulaText(head(entry)), FormulaText(entry.meaning), sign)
    return (equation, *for_every(entry))


def head(entry: Declaration) -> str:
    """Its signature, less the kinds of its parameters."""
    if ":" not in entry.signature:
        return entry.signature
    written = parse(entry.signature)
    return f"{written.text}({', '.join(parameters_of(written))})"


def _heads(entry: Declaration) -> list[str]:
    return [head(entry)] if "(" in entry.signature else entry.signature.split(", ")


def sort_in_words(entry: Declaration, several: bool) -> Sentence:
    """What follows "be". Empty if the declaration gives a law."""
    kind = parse(entry.meaning)
    if kind.kind == "random" and (noun := _NOUNS[kind.args[0].text]) != "real":
        words = f"random {noun}s" if several else f"a random {noun}"
        return (words, *_dimension(kind.args[0]), *for_every(entry))
    if kind.text not in _SORTS:
        return ()
    return (_SORTS[kind.text][several], *_dimension(kind), *for_every(entry))


def for_every(entry: Declaration) -> Sentence:
    """The parameters of a sequence or a function; or those of a definition, if they have kinds."""
    is_function = entry.kind == "let" and parse(entry.meaning).text in _NOUNS
    if "(" not in entry.signature or not (is_function or ":" in entry.signature):
        return ()
    parameters = parse(entry.signature).args
    kinds = {p.args[1].text if p.args and not p.args[1].args else "" for p in parameters}
    if len(parameters) > 2 and len(kinds) == 1 and (noun := _NOUNS.get(kinds.pop())):
        return (f" for all {noun}s ", *series(FormulaText(p.args[0].text) for p in parameters))
    each = (
        ("every ", *variable_of(p.args[0].text, p.args[1]))
        if p.args
        else ("every ", FormulaText(p.text))
        for p in parameters
    )
    return (" for ", *joined(each, " and "))


def variable_of(name: str, kind: Syntax) -> Sentence:
    """As in "integer k" or "vector v of dimension d"."""
    return (f"{_NOUNS[kind.text]} ", FormulaText(name), *_dimension(kind))


def _dimension(kind: Syntax) -> Sentence:
    return (" of dimension ", FormulaText(str(kind.args[0]))) if kind.text == "Vector" else ()


def lead(step: Step) -> str:
    """The words before a step's claim, if its kind has any."""
    return _LEADS.get(step.kind, "")


def opening(block: Block) -> Sentence:
    conditions = series(block.conditions, " and ")
    if block.variable is None:
        return ("suppose " if block.kind == "suppose" else "case ", *conditions)
    named = variable_of(block.variable.name, parse(block.sort))
    return ("for every ", *named, *((" with ", *conditions) if conditions else ()))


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
    plain = first.kind == "let" and first.meaning.partition("(")[0] in _NOUNS
    plain = plain and "(" not in first.signature + second.signature
    return plain and replace(second, signature=first.signature, place=first.place) == first
