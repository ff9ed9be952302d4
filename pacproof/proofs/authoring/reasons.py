"""The reasons that an author can give for a step, and their meaning among the names in scope."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.signature import accepts
from pacproof.logic.term import Term, is_integer, subterms, variable
from pacproof.proofs.authoring.recording import Recording
from pacproof.proofs.model.errors import TheoremError, suggestion
from pacproof.proofs.model.proof import Pointwise, Proof, ProofEntry, Statement, Step, Use
from pacproof.search.outcome import Hint
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.printers.quoting import unprimed
from pacproof.theories.probability.symbols import SURELY


@dataclass(frozen=True)
class Applied:
    """A theorem with formulas for some of its names, as ``chernoff_upper("M", t="1/17")``."""

    proof: Proof
    bindings: Mapping[str, object]


@dataclass(frozen=True)
class Method:
    method: Literal["induction", "exhaustion"]
    names: tuple[str, ...]


Reason = Applied | Method | Pointwise


def induction(name: str) -> Method:
    """As ``by=``: prove the step by induction on this integer variable."""
    return Method("induction", (name,))


def exhaustion(name: str, *more: str) -> Method:
    """As ``by=``: try every value that the hypotheses allow these integers. It is `checked`."""
    return Method("exhaustion", (name, *more))


def pointwise(step: Step) -> Pointwise:
    """As ``by=``: apply a general or an almost sure step at each outcome, and average."""
    if not isinstance(step, Step):
        raise TheoremError("pointwise takes an earlier step, such as t.have(...) returns")
    if step.claim.op is not SURELY and all(block.variable is None for block in step.blocks):
        raise TheoremError("pointwise needs a step from a fix block, or one about random variables")
    return Pointwise(step)


def as_own_lemma(proof: Proof) -> Proof:
    """A countermodel is free to choose unspecified quantities, and could not know of the lemma."""
    if not proof.conclusions:
        raise TheoremError(f"{proof.name} concludes nothing, so it cannot be a lemma")
    vague = any(step.statement.asymptotic for step in proof.conclusions)
    if vague or any(ops.UNSPECIFIED in term.ops for term in (*proof.given, proof.claim)):
        raise TheoremError(
            f"{proof.name} speaks of an unspecified quantity or an order of growth, "
            "so a step must name it with by="
        )
    return proof


def needs(proofs: Sequence[Proof], entries: Sequence[object]) -> bool:
    """Whether `proofs` use, at any remove, a theorem that has a step among `entries`."""
    steps = {entry for entry in entries if isinstance(entry, Step)}
    reached = (used for proof in proofs for used in proof.with_all_used)
    return any(not steps.isdisjoint(proof.steps) for proof in reached)


def narrowed(
    names: Mapping[str, Term], hypotheses: Sequence[Statement], entries: Sequence[ProofEntry]
) -> dict[str, Term]:
    """With an integer index for each that the statement of a theorem takes only at integers.

    A family that stands for one of these then need have no other members.
    """
    claims = [
        step.claim for step in entries if isinstance(step, Step) and step.kind == "conclusion"
    ]
    parts = subterms(*claims, *(hypothesis.term for hypothesis in hypotheses))
    members = [part for part in parts if part.op is ops.RANDOM]
    found = dict(names)
    for name, general in names.items():
        if general.law:
            uses = [member for member in members if member.value == general.value]
            places = range(len(general.law.parameters), len(general.args))
            whole = (general.args[k] for k in places if all(is_integer(u.args[k]) for u in uses))
            found[name] = substitute(general, {i: variable(i.name, "int") for i in whole})
    return found


def applied(proof: Proof, positional: tuple[object, ...], named: Mapping[str, object]) -> Applied:
    """Positional values go to its names in the order of `Proof.parameters`."""
    if not proof.conclusions:
        raise TheoremError(f"{proof.name} concludes nothing, so it cannot be a reason")
    order = proof.parameters
    takes = f"{proof.name} takes {', '.join(order) or 'nothing'}"
    if len(positional) > len(order):
        raise TheoremError(f"too many values: {takes}")
    bindings = dict(zip(order, positional, strict=False))
    for name in named:
        if name not in proof.names:
            raise TheoremError(f"{takes}, not {name}{suggestion(name, order)}")
        if name in bindings:
            raise TheoremError(f"{name} is given twice: {takes}")
    return Applied(proof, {**bindings, **named})


def resolve(reason: Reason, recording: Recording) -> Use | Pointwise | Hint:
    """Read the formulas in a reason where the step stands."""
    if isinstance(reason, Pointwise):
        return reason
    if isinstance(reason, Method):
        variables = tuple(map(recording.number, reason.names))
        for name, term in zip(reason.names, variables, strict=True):
            if term.op is not ops.VAR or not is_integer(term):
                raise TheoremError(f"{reason.method} needs an int variable, and {name} is not one")
        return Hint(reason.method, variables)
    proof = reason.proof
    bindings = {n: recording.standing_for(proof.names[n], v) for n, v in reason.bindings.items()}
    for name, value in bindings.items():
        _check_fit(f"{name} of {proof.name}", proof.names[name], value)
    return Use(proof, bindings, _namesakes(proof, bindings, recording))


def _namesakes(proof: Proof, given: Mapping[str, Term], recording: Recording) -> dict[str, Term]:
    """A goal shows only some members of a family, so its name is looked up here."""
    found = {}
    for name, declared in proof.names.items():
        if declared.random and name not in given and name in recording.scope:
            with suppress(FormulaError, TheoremError):
                value = recording.scope.standing_for(declared, name)
                _check_fit(name, declared, value)
                found[name] = value
    return found


def _check_fit(role: str, declared: Term, value: Term) -> None:
    """The kernel would refuse these too, but could not say where they were written."""
    if not declared.random and value.random:
        raise TheoremError(f"{role} is not random, so it cannot stand for {value!r}")
    law = declared.law
    if is_integer(declared) and not is_integer(value) and (law is None or law.is_arbitrary):
        raise TheoremError(
            f"{role} is an integer, and {unprimed(value)[0]!r} is not known to be one"
        )
    if "->" in declared.sort and not accepts(declared.sort, value.sort):
        wanted = {"int": "integers", "real": "numbers", "vector": "vectors"}[
            declared.sort.split("->")[-1]
        ]
        raise TheoremError(f"the values of {role} are {wanted}, and those of {value!r} may not be")
    if law and not law.is_arbitrary and value.law is not law:
        kind = f"{'an' if law.name[0] in 'AEIO' else 'a'} {law.name.lower()} random variable"
        raise TheoremError(f"{role} is {kind}, and {unprimed(value)[0]!r} is not one")
