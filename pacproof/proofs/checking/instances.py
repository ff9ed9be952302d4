"""Which instance of a theorem a step means when it names that theorem as its reason."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pacproof.kernel import Fact, Goal, Refused, conjoin, instantiate, suppose
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.term import Term, subterms
from pacproof.proofs.checking.tasks import Infer
from pacproof.proofs.model.proof import Proof, Use
from pacproof.runtime.schedule import Schedule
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
    found = schedule.work_out(Infer(goal, names, proof.given, claim, bindings))
    left = [name for name in proof.names if name not in use.bindings]
    example = ", ".join(f'{name}="..."' for name in left or proof.names)
    unclear = f"cannot tell how {proof.name} applies: write by={proof.name}({example})"
    if not isinstance(found, Inferred):
        raise Refused(unclear)
    values = dict(found.values)
    try:
        # On all of them at once, the kernel refuses whatever it would refuse of the real fact.
        instantiate(conjoin(*map(suppose, (*proof.given, claim))), values)
    except Refused as refusal:
        raise Refused(f"{proof.name} does not apply: {refusal}") from None
    hypotheses = tuple(substitute(hypothesis, values) for hypothesis in proof.given)
    instance = substitute(claim, values)
    guessed = not {proof.names[name] for name in left}.isdisjoint(subterms(claim))
    shared = set(subterms(instance)).intersection(subterms(goal.claim))
    fits = any(
        term.args and (term.free or term.ops & {ops.RANDOM, ops.UNSPECIFIED}) for term in shared
    )
    if any("->" in proof.names[name].sort for name in left):
        fits = instance is goal.claim
    return Instance(values, hypotheses, instance, unclear if guessed and not fits else "")
