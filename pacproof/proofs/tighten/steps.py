"""A step of a theorem file as a claim by itself, with its hypotheses and conditions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from pacproof.logic import ops
from pacproof.logic.term import is_integer
from pacproof.proofs.authoring.theorem import Theorem
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.proof import Block, Declaration, Proof, Step
from pacproof.proofs.tighten.constants import StepQuestion, in_place_of, is_numeral, unused_name
from pacproof.syntax.formula import Formula
from pacproof.syntax.parser import parse
from pacproof.syntax.tree import Syntax


def questions(
    proof: Proof, step: Step, constant: str, assume: Sequence[str]
) -> Iterator[StepQuestion]:
    """One for each place at which the step has the constant."""
    if step.statement.check:
        raise TheoremError("this is a finite check, which has no constant to tighten", step.place)
    declared = _declarations(proof, step)
    claim = step.statement.formula.syntax
    if is_numeral(constant):
        taken = {parse(entry.signature).text for entry in declared}
        taken |= {x.text for each in (claim, *_given(proof, step)) for x in each.walk()}
        name = unused_name(taken)
        claims = list(in_place_of(constant, Syntax("name", name), claim))
        assume = [f"{name} > 0", *assume]
    else:
        name, claims = str(Formula(constant)), [claim]
        declared = [x for x in declared if (x.kind, x.signature) != ("define", name)]
    if claims and ops.UNSPECIFIED in step.claim.ops and not step.statement.asymptotic:
        cause = "this step is about an unspecified quantity, so no value of a constant decides it"
        raise TheoremError(cause, step.place)
    for each in claims:
        alone = _standalone(proof, step, declared, each, assume)
        yield StepQuestion(alone, name, tuple(_definitions(alone, declared)))


def _standalone(
    proof: Proof, step: Step, declared: Sequence[Declaration], claim: Syntax, assume: Sequence[str]
) -> Proof:
    theorem = Theorem("claim", implicit=True)
    theorem.name = "claim"
    names = {entry.signature for entry in declared}
    # A sympy or z3 integer needs no declaration.
    for variable in (x for x in step.variables if is_integer(x) and x.name not in names):
        theorem.let(variable.name, "int")
    for kind, entries in groupby(declared, lambda entry: entry.kind):
        meanings = {entry.signature: entry.meaning for entry in entries}
        if kind == "unspecified":
            for signature, sort in meanings.items():
                theorem.unspecified(signature, kind=sort)
        else:
            (theorem.let if kind == "let" else theorem.define)(**meanings)
    theorem.given(*_given(proof, step), *assume)
    theorem.conclude(claim)
    return theorem.proof


def _declarations(proof: Proof, step: Step) -> list[Declaration]:
    """Those in view at the step, with the variable of each block around it."""
    found = []
    for entry in proof.entries[: proof.entries.index(step)]:
        if isinstance(entry, Declaration) and {*entry.blocks} <= {*step.blocks}:
            found.append(entry)
        elif isinstance(entry, Block) and entry in step.blocks and entry.variable is not None:
            found.append(Declaration("let", entry.variable.name, entry.sort, entry.place, ()))
    return found


def _given(proof: Proof, step: Step) -> list[Syntax]:
    printed = step.misprint.given if step.misprint else None
    own = (*proof.hypotheses, *(c for block in step.blocks for c in block.conditions))
    return [each.formula.syntax for each in (own if printed is None else printed)]


def _definitions(alone: Proof, declared: Sequence[Declaration]) -> list[str]:
    statements = (*alone.hypotheses, alone.steps[0].statement)
    used = {node.text for each in statements for node in each.formula.syntax.walk()}
    found: list[str] = []
    for entry in reversed(declared):
        if entry.kind == "define" and parse(entry.signature).text in used:
            used.update(node.text for node in parse(entry.meaning).walk())
            found.insert(0, f"where    {entry.signature} = {entry.meaning}")
    return found
