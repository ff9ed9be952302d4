"""An author's lemmas go to a worker as statements, and their proofs are put in afterwards."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from pacproof.kernel import Assumption, Fact, Proved, postulate
from pacproof.kernel.derivation import derivation, infer
from pacproof.logic.term import Term
from pacproof.proofs.checking.instances import as_lemma
from pacproof.proofs.model.proof import Proof
from pacproof.search.lemmas.library import Lemma
from pacproof.search.outcome import Outcome


@dataclass(frozen=True)
class Promise:
    """Stands for the fact of a lemma. Whatever is not `kept` shows as an assumption."""

    name: str
    hypotheses: tuple[Term, ...]
    claim: Term

    def __call__(self) -> Fact:
        assumption = Assumption(self.name, repr(self.claim), "a lemma of the author's")
        return postulate(self.claim, self.hypotheses, assumption)


def promised(proof: Proof) -> Lemma:
    return as_lemma(proof, Promise(proof.name, proof.given, proof.claim))


def kept(outcome: Outcome, lemmas: Mapping[Proof, Fact]) -> Outcome:
    """`outcome`, with the fact of each lemma in place of its promise."""
    record = outcome.record
    if record is None or not lemmas:
        return outcome
    real = {}
    for proof, fact in lemmas.items():
        [promise], _ = derivation([Promise(proof.name, proof.given, proof.claim)()])
        real[promise] = fact
    inferences, positions = derivation([record.well_posed, record.defined, record.holds])
    facts: list[Fact] = []
    for inference in inferences:
        facts.append(real.get(inference) or infer(inference, facts))
    return replace(outcome, record=Proved(record.goal, *(facts[at] for at in positions)))
