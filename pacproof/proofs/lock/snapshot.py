"""From a checked theorem to its entry in the lock."""

from __future__ import annotations

import linecache
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from pacproof.kernel import Assumption
from pacproof.logic import ops
from pacproof.logic.term import TRUE, conjuncts, is_integer, subterms
from pacproof.proofs.authoring.chains import compose
from pacproof.proofs.loading.theorem_files import load_file
from pacproof.proofs.lock.file import Claim, Locked
from pacproof.proofs.lock.locked_text import bearing_on
from pacproof.proofs.model.extents import Exhausted, Sampled, exhausted
from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Block, Declaration, Draft, Grid, Proof, Statement, Step
from pacproof.proofs.model.results import StepResult, TheoremResult
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.quoting import describe
from pacproof.syntax.tree import UNRESERVED, compare, declared_with, free_names, parameters_of
from pacproof.theories.asymptotics.symbols import ORDERS
from pacproof.theories.finite.checks import Check
from pacproof.theories.finite.extent import Extent


def snapshot(result: TheoremResult, lemmas: Mapping[str, str]) -> Locked:
    """`lemmas` are the files of those that the search may have applied by itself, by name."""
    proof = result.proof
    names = _ProofNames(proof)
    conclusions = _outcomes(proof, proof.draft) if proof.draft else proof.conclusions
    return Locked(
        names.behind([*proof.hypotheses, *(step.statement for step in conclusions)]),
        tuple(
            Claim(h.text, built_in=names.built_in(h), place=hypothesis_place(proof, h))
            for h in proof.hypotheses
        ),
        tuple(_conclusion(step, names) for step in conclusions),
        tuple(_assumptions(result, lemmas)),
        tuple(_step(found, proof) for found in result.steps if not found.step.tentative),
        tuple(replace(names.claim(found.step), verdict=found.verdict) for found in result.errata),
    )


def hypothesis_place(proof: Proof, hypothesis: Statement) -> Place:
    """The line that spells it out, or else the theorem's."""
    if hypothesis.place:
        return hypothesis.place
    written, begun = hypothesis.formula.syntax.source, False
    for number, line in enumerate(linecache.getlines(proof.place.file), 1):
        begun = begun or ".given(" in line
        if begun and (f'"{written}"' in line or f"'{written}'" in line):
            return Place(proof.place.file, number)
    return proof.place


def declaration_place(proof: Proof, name: str) -> Place:
    """The line that declares a name of the statement."""
    found = _ProofNames(proof).declared.get((None, name))
    return found.place if found else proof.place


def declarations(proof: Proof) -> dict[str, str]:
    """Those behind any of its hypotheses and steps, outside blocks."""
    steps = (step.statement for step in proof.steps if not step.blocks)
    return _ProofNames(proof).behind([*proof.hypotheses, *steps])


def spans(proof: Proof) -> set[str]:
    """All that a draft's links say: each alone, and each stretch of a chain of its two ends."""
    steps = [step for step in proof.steps if not (step.skip or step.tentative)]
    said = {step.statement.text for step in steps}
    for chain in (step.using for step in steps if step.kind == "chain"):
        links = [step.statement.formula.syntax for step in chain]
        for start, first in enumerate(links):
            overall = "=="
            for last in links[start:]:
                overall = compose(overall, last.operators[0]) or overall
                said.add(str(compare(first.args[0], overall, last.args[1])))
    return said


def _outcomes(proof: Proof, draft: Draft) -> list[Step]:
    """What a draft concludes: its statement's displays, or else the ends of each of its chains."""
    own = [step for step in proof.steps if not step.borrowed]
    links = [step for step in own if step.kind != "chain"]
    stated = links[len(links) - draft.stated :]
    wanted = [step for step in stated if not step.skip] or links
    chains = [step for step in own if step.kind == "chain" and step.using[0] in wanted]
    inner = {link for chain in chains for link in chain.using}
    return [s for s in (*chains, *wanted) if not (s in inner or s.skip or s.tentative)]


class _ProofNames:
    """What the names of a proof mean."""

    def __init__(self, proof: Proof) -> None:
        self._proof = proof
        self.declared = {
            (entry.blocks[-1] if entry.blocks else None, parse(entry.signature).text): entry
            for entry in proof.entries
            if isinstance(entry, Declaration)
        }

    def claim(self, step: Step) -> Claim:
        """A step with all that it takes to know what it says."""
        under = _conditions(step)
        where = self.behind([step.statement, *under], step.blocks)
        texts = tuple(sorted(condition.text for condition in under))
        built_in = self.built_in(step.statement, step.blocks)
        return Claim(
            step.statement.text, under=texts, where=where, built_in=built_in, place=step.place
        )

    def inherited(self, step: Step) -> Claim:
        """An assumption for another theorem's entry, which has none of this one's hypotheses."""
        claim, hypotheses = self.claim(step), self._proof.hypotheses
        where = {**self.behind(hypotheses), **claim.where}
        given = bearing_on((claim.claim, *claim.under), (h.text for h in hypotheses), where)
        where = {**self.behind(h for h in hypotheses if h.text in given), **claim.where}
        where = dict(sorted(where.items()))
        return replace(claim, given=tuple(given), where=where, home=self._proof.place.file)

    def built_in(self, said: Statement, blocks: tuple[Block, ...] = ()) -> tuple[str, ...] | None:
        """A declaration hides a name only from there on, which a list of them cannot show."""
        calls = {node.text for node in said.formula.syntax.walk() if node.kind == "call"}
        written = set(free_names(said.formula.syntax)).intersection(ORDERS) | calls & UNRESERVED
        declared = {n for n in written for b in (*blocks, None) if (b, n) in self.declared}
        if not declared:
            return None
        orders = [said.asymptotic.order] if said.asymptotic else []
        return (*orders, *sorted(declared & UNRESERVED - said.hiding))

    def behind(
        self, statements: Iterable[Statement], blocks: tuple[Block, ...] = ()
    ) -> dict[str, str]:
        """The declarations that the statements mention, and those that these mention in turn."""
        waiting = [name for statement in statements for name in _mentioned(statement)]
        kinds = {n: "int" if is_integer(x) else "real" for n, x in self._proof.names.items()}
        kinds |= {b.variable.name: str(parse(b.sort)) for b in blocks if b.variable is not None}
        found, seen = {}, set()
        while waiting:
            if (name := waiting.pop()) in seen:
                continue
            seen.add(name)
            entry = next(
                filter(None, (self.declared.get((b, name)) for b in (*blocks, None))), None
            )
            if entry is None:
                if name in kinds:
                    found[name] = kinds[name]
                    waiting += (n for size in parse(kinds[name]).args for n in free_names(size))
                continue
            head, body = parse(entry.signature), parse(entry.meaning)
            meaning = "int" if entry.kind != "define" and str(body) == "integer" else str(body)
            if entry.kind == "unspecified":
                found[str(head)] = f"{'quantity' if entry.words else 'unspecified'} {meaning}"
                waiting += parameters_of(head)
            else:
                found[str(head)] = f"= {meaning}" if entry.kind == "define" else meaning
                waiting += declared_with(head, body) - self._hidden_later(entry)
        return dict(sorted(found.items()))

    def _hidden_later(self, entry: Declaration) -> set[str]:
        """The names that are still built in where `entry` stands, and are declared after it."""
        entries = self._proof.entries
        later = {id(each) for each in entries[entries.index(entry) + 1 :]}
        return {n for (_, n), e in self.declared.items() if n in UNRESERVED and id(e) in later}


def _mentioned(statement: Statement) -> Iterator[str]:
    yield from free_names(statement.formula.syntax)
    # A function that is written without its arguments still depends on them.
    yield from (part.name for part in statement.term.free if part.op is ops.VAR)
    if statement.check:
        yield from (part.name for part in subterms(statement.term) if part.op is ops.UNSPECIFIED)


def _conditions(step: Step) -> tuple[Statement, ...]:
    if step.misprint and step.misprint.given is not None:
        return step.misprint.given
    return tuple(condition for block in step.blocks for condition in block.conditions)


def _conclusion(step: Step, names: _ProofNames) -> Claim:
    facts = conjuncts(step.claim) if step.statement.check and step.claim is not TRUE else ()
    yields = tuple(sorted(map(describe, facts)))
    return Claim(
        step.statement.text,
        yields=yields,
        built_in=names.built_in(step.statement, step.blocks),
        place=step.place,
    )


def _step(result: StepResult, proof: Proof) -> Claim:
    step = result.step
    under = tuple(sorted(condition.text for condition in _conditions(step)))
    claim = Claim(step.statement.text, result.verdict, under, place=step.place)
    evidence = step.trust.evidence if step.trust else None
    if step.statement.check:
        return _ranged(claim, step.statement.check.extent)
    if isinstance(evidence, Check):
        return _ranged(replace(claim, evidence=evidence.statement), evidence.extent)
    if isinstance(evidence, Grid):
        return _ranged(claim, Sampled(evidence))
    if tried := exhausted(step, proof):
        return _ranged(claim, Exhausted(tuple(sorted(tried.bounds, key=lambda bound: bound.text))))
    return claim


def _ranged(claim: Claim, extent: Extent) -> Claim:
    return replace(claim, range=str(extent), extent=extent.boxes)


def _assumptions(result: TheoremResult, lemmas: Mapping[str, str]) -> Iterator[Claim]:
    proof = result.proof
    names = _ProofNames(proof)
    for step in (step for step in proof.steps if step.trust):
        yield replace(names.claim(step), home=step.place.file if step.borrowed else "")
    used = proof.with_all_used[1:]
    for assumption in result.rests_on:
        name = assumption.id.rpartition(":")[0]
        homes = [other for other in used if other.name == name and _made_by(other, assumption)]
        if not homes and _made_by(proof, assumption):
            continue
        if not homes and name in lemmas:
            homes = [load_file(lemmas[name]).proof]
        place = next(found.step.place for found in result.steps if assumption in found.rests_on)
        claims = [_ProofNames(h).inherited(step) for h in homes for step in _made_by(h, assumption)]
        for claim in claims or [Claim(assumption.statement)]:
            yield replace(claim, theorem=name, place=place)


def _made_by(proof: Proof, assumption: Assumption) -> list[Step]:
    wanted = assumption.id, assumption.statement
    return [s for s in proof.steps if (f"{proof.name}:{s.id}", s.statement.text) == wanted]
