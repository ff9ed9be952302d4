"""Which instance of a theorem a step means when it names that theorem as its reason."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pacproof.kernel import Fact, Goal, Refused, conjoin, suppose
from pacproof.logic import ops
from pacproof.logic.mentions import mentioned, symbol
from pacproof.logic.term import Term, subterms
from pacproof.proofs.checking.tasks import Infer
from pacproof.proofs.model.proof import Proof, Use
from pacproof.runtime.schedule import Schedule
from pacproof.search.lemmas import instantiation
from pacproof.search.lemmas.library import Lemma
from pacproof.search.outcome import Inferred


@dataclass(frozen=True)
class Instance:
    values: Mapping[Term, Term]
    hypotheses: tuple[Term, ...]
    claim: Term
    doubt: str = ""
    """If it is a guess that may not be what the author meant: then it shows no gap."""


def as_lemma(proof: Proof, fact: Callable[[], Fact | None]) -> Lemma:
    assumes = any(step.trust for step in proof.steps)
    return Lemma(proof.name, proof.title, proof.names, proof.given, proof.claim, fact, assumes)


def instance_of(schedule: Schedule, use: Use, goal: Goal, claim: Term) -> Instance:
    """The instance of `claim`, which the theorem concludes. May be `Refused`."""
    proof = use.proof
    names, bindings = tuple(proof.names.items()), tuple(use.bindings.items())
    namesakes = tuple(use.namesakes.items())
    found = schedule.work_out(Infer(goal, names, proof.given, claim, bindings, namesakes))
    stated = mentioned(claim, *proof.given)
    left = [name for name, x in names if name not in use.bindings and symbol(x) in stated]
    example = ", ".join(f'{name}="..."' for name in left or proof.names)
    unclear = f"cannot tell how {proof.name} applies: write by={proof.name}({example})"
    if not isinstance(found, Inferred):
        raise Refused(unclear)
    values = dict(found.values)
    try:
        # On all of them at once, the kernel refuses whatever it would refuse of the real fact.
        instantiation.instance(conjoin(*map(suppose, (*proof.given, claim))), values)
    except Refused as refusal:
        raise Refused(f"{proof.name} does not apply: {refusal}") from None
    hypotheses = tuple(instantiation.statement(hypothesis, values) for hypothesis in proof.given)
    instance = instantiation.statement(claim, values)
    doubtful = _is_guess(use, claim, instance, goal)
    return Instance(values, hypotheses, instance, unclear if doubtful else "")


def _is_guess(use: Use, claim: Term, instance: Term, goal: Goal) -> bool:
    """Whether something was left out, and the step does not show that it was found rightly."""
    names = use.proof.names
    fixed = mentioned(
        *(names[name] for name in use.bindings if instantiation.is_family(names[name]))
    )
    left = [x for name, x in names.items() if name not in use.bindings and symbol(x) not in fixed]
    left = [x for x in left if symbol(x) in mentioned(claim, *use.proof.given)]
    if mentioned(claim).isdisjoint(map(symbol, left)) or instance is goal.claim:
        return False
    if any("->" in x.sort for x in left):
        return True
    shared = [
        term for term in {*subterms(instance)}.intersection(subterms(goal.claim)) if term.args
    ]
    if any(map(instantiation.is_family, left)):
        return not any(term.op is not ops.RANDOM and ops.RANDOM in term.ops for term in shared)
    return not any(term.free or term.ops & {ops.RANDOM, ops.UNSPECIFIED} for term in shared)
