"""A theorem that holds, as a certificate that `pacproof replay` can check."""

from __future__ import annotations

import json
import re
from collections.abc import Container
from itertools import count

from flint import fmpq, fmpz

from pacproof.controls import printable, printable_json
from pacproof.kernel import Fact
from pacproof.kernel.certificate import FORMAT, HEADER, checksum
from pacproof.kernel.derivation import Made, Premise, derivation
from pacproof.kernel.enclosure import compute
from pacproof.logic.domain import domain
from pacproof.logic.signature import Law
from pacproof.logic.term import Term
from pacproof.proofs.model.proof import Proof
from pacproof.proofs.model.results import StepResult, TheoremResult
from pacproof.syntax.printers.quoting import describe

SUFFIX = ".cert"


def file_name(result: TheoremResult, taken: Container[str]) -> str:
    """After the theorem. Some file systems tell no cases apart, so `taken` is in lower case."""
    stem = re.sub(r"[^\w.-]+", "-", result.name).strip(".")[:200] or "theorem"
    names = (f"{stem}{f'-{n}' * (n > 1)}{SUFFIX}" for n in count(1))
    return next(name for name in names if name.lower() not in taken)


def certified(result: TheoremResult) -> list[tuple[StepResult, Fact]]:
    """Each step that has a fact, but for the links that need more of a paper than annotations."""
    steps = ((found, found.fact) for found in result.steps if found.fact)
    return [(found, fact) for found, fact in steps if not _needs_text(found, fact, result.proof)]


def _needs_text(found: StepResult, fact: Fact, proof: Proof) -> bool:
    if found.taking or found.resting:
        return True
    is_from_text = found.read is not None and fact.claim is not found.step.claim
    return is_from_text and not {*fact.hypotheses, *_defined(found, fact).hypotheses} <= {
        *proof.given
    }


def certificate(result: TheoremResult) -> str:
    """Of the `certified` steps. Errata are counterexamples, and are left out."""
    proof, steps = result.proof, certified(result)
    facts = [each for found, fact in steps for each in (fact, _defined(found, fact))]
    inferences, positions = derivation(facts)
    writer = _CertificateWriter()
    writer.say(f"{proof.title}. Only what `pacproof replay` prints of this file is checked.")
    for term in proof.given:
        writer.say(f"given {describe(term)}")
    for found, fact in steps:
        if found.step.kind == "conclusion":
            writer.say(f"conclusion {describe(fact.claim)}")
    for assumption in sorted({each for _, fact in steps for each in fact.rests_on}):
        writer.say(f"assumed {assumption.statement} ({assumption.id})")
    writer.write("theorem", proof.name, proof.title, list(map(writer.term, proof.given)))
    for name, arguments, options in inferences:
        named = {key: writer.value(value) for key, value in options}
        writer.write("infer", name, writer.value(arguments), named)
    for (found, _), holds, defined in zip(steps, positions[::2], positions[1::2], strict=True):
        keyword = "conclusion" if found.step.kind == "conclusion" else "step"
        writer.write(keyword, found.step.id, holds, defined)
    return "\n".join([*writer.lines, checksum(writer.lines), ""])


def _defined(found: StepResult, fact: Fact) -> Fact:
    """Only a finite check has no proof of that, and its claim is about numerals."""
    return found.defined() if found.defined else compute(domain(fact.claim))


class _CertificateWriter:
    def __init__(self) -> None:
        self.lines = [f"{HEADER} {FORMAT}"]
        self._numbers: dict[Term, int] = {}

    def say(self, words: str) -> None:
        plain = printable(words).encode("ascii", "backslashreplace").decode()
        self.lines.append(f"# {plain}".strip())

    def write(self, keyword: str, *parts: object) -> None:
        self.lines.append(f"{keyword} {printable_json(json.dumps(parts, separators=(',', ':')))}")

    def term(self, term: Term) -> int:
        if term not in self._numbers:
            self.write("term", term.op.name, self.value(term.value), *map(self.term, term.args))
            self._numbers[term] = len(self._numbers)
        return self._numbers[term]

    def value(self, value: object) -> object:
        match value:
            case None | bool() | int() | str():
                return value
            case tuple():
                return list(map(self.value, value))
            case Term():
                return {"term": self.term(value)}
            case Premise(position):
                return {"fact": position}
            case Law():
                return {"law": value.name}
            case fmpq() | fmpz():
                return {"rational": f"{fmpq(value).p}/{fmpq(value).q}"}
            case Made(kind, parts):
                return {"make": kind, "of": self.value(parts)}
        raise TypeError(f"a certificate cannot hold {value!r}")
