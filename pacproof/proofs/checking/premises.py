"""Which earlier steps a step is offered, and how each looks from outside the blocks it stood in."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from pacproof.kernel import Fact, discharge, generalize
from pacproof.logic import ops
from pacproof.logic.binding import forall
from pacproof.logic.signature import ENCLOSING
from pacproof.logic.term import Term, conjunction, implies, subterms
from pacproof.proofs.model.proof import Block, Step, Use
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.probability.symbols import MEAN, SURELY, VECTOR_MEAN
from pacproof.theories.sums.symbols import SUM

LATEST, RELATED, INDIRECT = 2, 6, 3
"""How many premises of each sort a step gets at most, so that a long proof stays linear."""

_LOOK_BACK = 12
_ROUTINE = frozenset(
    {ops.NUM, ops.VAR, ops.BOUND, ops.INF, ops.ADD, ops.MUL, ops.IND}
    | {ops.TRUE, ops.FALSE, ops.REL, ops.NOT, ops.AND, ops.OR, ops.IMPLIES, ops.FORALL, SURELY}
)
_UNKNOWABLE, _OPAQUE, _COMPOUND, _PLAIN = 16, 8, 4, 2


def blocks_left(step: Step, viewer: Step) -> list[Block]:
    """The blocks that enclose `step` and not `viewer`, innermost first."""
    return [block for block in reversed(step.blocks) if block not in viewer.blocks]


def claim_seen_from(viewer: Step, step: Step) -> Term:
    """What `fact_seen_from` will state, before there is a fact."""
    claim = step.claim
    for block in blocks_left(step, viewer):
        claim = implies(conjunction(*block.terms), claim)
        if block.variable is not None:
            claim = forall(block.variable, claim)
    return claim


def fact_seen_from(viewer: Step, step: Step, fact: Fact) -> Fact:
    """The only way out of a block."""
    for block in blocks_left(step, viewer):
        fact = discharge(fact, *block.terms)
        if block.variable is not None:
            fact = generalize(fact, block.variable)
    return fact


class Relevance:
    """An index of a proof's steps by the terms that they speak of."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self._steps = steps
        self.checks = [
            step.statement.check
            for step in steps
            if step.statement.check and step.kind != "erratum" and ops.UNSPECIFIED in step.claim.ops
        ]
        """Those that bound a quantity. An assumed step must agree with later ones too."""
        self._number = {step: number for number, step in enumerate(steps)}
        self._topics = [_topics(step.subject) | _constrained(step) for step in steps]
        self._speaking_of: dict[Hashable, list[int]] = defaultdict(list)
        self._first: dict[tuple[Term, tuple[Block, ...]], Step] = {}
        for number, step in enumerate(steps):
            if step.kind not in ("erratum", "cover"):
                self._first.setdefault((step.claim, step.blocks), step)
                for topic in self._topics[number]:
                    self._speaking_of[topic].append(number)

    def related(self, viewer: Step, claim: Term) -> list[Step]:
        """A few steps before `viewer` that are likely to bear on `claim`, in the proof's order."""
        topics = _topics(claim)
        for condition in viewer.conditions:
            topics |= {t: w for t, w in _topics(condition).items() if w == _UNKNOWABLE}
        chosen = self._best(viewer, topics, RELATED, set())
        onward = {
            topic: weight
            for number in chosen
            for topic, weight in self._topics[number].items()
            if weight >= _OPAQUE and topic not in topics
        }
        chosen |= self._best(viewer, onward, INDIRECT, chosen)
        chosen.update(self._latest(viewer, claim))
        return [self._steps[number] for number in sorted(chosen)]

    def same(self, viewer: Step) -> Step | None:
        """An earlier step of the same block with the very same claim."""
        first = self._first.get((viewer.claim, viewer.blocks), viewer)
        return first if self._number[first] < self._number[viewer] else None

    def constraints(self, viewer: Step) -> list[Step]:
        """The earlier steps that may tell against a choice of quantities or of laws."""
        earlier = self._steps[: self._number[viewer]]
        return [
            step
            for step in earlier
            if step.kind != "erratum" and (is_new(step) or ops.UNSPECIFIED in step.subject.ops)
        ]

    def assumptions(self, viewer: Step, given: Iterable[Term] = ()) -> list[Step]:
        """Earlier steps, assumed or imported, that share an unspecified quantity, transitively.

        The quantities in what is `given` count as the viewer's.
        """
        found: set[int] = set()
        seen: set[Hashable] = set()
        queue = [self._topics[self._number[viewer]], *map(_topics, given)]
        while queue:
            for topic, weight in queue.pop().items():
                if weight == _UNKNOWABLE and topic not in seen:
                    seen.add(topic)
                    for number in self._earlier(topic, viewer, len(self._steps)):
                        step = self._steps[number]
                        if number not in found and is_new(step) and not step.statement.check:
                            found.add(number)
                            queue.append(self._topics[number])
        return [self._steps[number] for number in sorted(found)]

    def _earlier(self, topic: Hashable, viewer: Step, limit: int) -> list[int]:
        numbers = self._speaking_of.get(topic, [])
        end = bisect_left(numbers, self._number[viewer])
        return numbers[max(0, end - limit) : end]

    def _best(
        self, viewer: Step, topics: dict[Hashable, int], limit: int, taken: set[int]
    ) -> set[int]:
        scores: dict[int, float] = defaultdict(float)
        for topic, weight in topics.items():
            for number in self._earlier(topic, viewer, _LOOK_BACK):
                scores[number] += weight
        ranked = []
        for number, score in scores.items():
            step = self._steps[number]
            if number not in taken and not _in_rival_case(step, viewer):
                # A chain's ends say most of what its links do, and joined cases what each does.
                left = blocks_left(step, viewer)
                minor = (step.kind == "link") + sum(b.kind in ("case", "otherwise") for b in left)
                ranked.append((score / 3**minor, number))
        ranked = [(score, number) for score, number in ranked if score >= 1]
        return {number for _, number in sorted(ranked, reverse=True)[:limit]}

    def _latest(self, viewer: Step, claim: Term) -> Iterable[int]:
        # Probabilities and unspecified quantities are dear, and seldom help a claim without any.
        foreign = {MEAN, ops.UNSPECIFIED}.difference(claim.ops, *(c.ops for c in viewer.conditions))
        if not claim.ops.isdisjoint(ENCLOSING - {SURELY}):
            foreign.discard(MEAN)
        end = self._number[viewer]
        recent = [
            number
            for number in range(max(0, end - _LOOK_BACK), end)
            if self._steps[number].kind not in ("erratum", "cover", "link")
            and not self._steps[number].statement.check
            and foreign.isdisjoint(self._steps[number].subject.ops)
            and not blocks_left(self._steps[number], viewer)
        ]
        return recent[-LATEST:]


def is_new(step: Step) -> bool:
    """Whether it may say of a quantity what does not follow from the steps before it.

    A theorem that states nothing about unspecified quantities holds whatever their values.
    """
    if isinstance(step.reason, Use):
        used = step.reason.proof
        return any(ops.UNSPECIFIED in term.ops for term in (*used.given, used.claim))
    return step.trust is not None or step.statement.check is not None


def _constrained(step: Step) -> dict[Hashable, int]:
    """The quantities in the conditions of an assumed step: it may say that those cannot hold."""
    topics = _topics(conjunction(*step.conditions)) if step.trust else {}
    return {topic: weight for topic, weight in topics.items() if weight == _UNKNOWABLE}


def _in_rival_case(step: Step, viewer: Step) -> bool:
    splits = {block.first_case or block for block in viewer.blocks}
    return any((block.first_case or block) in splits for block in blocks_left(step, viewer))


def _topics(claim: Term) -> dict[Hashable, int]:
    """What a claim speaks of, each with how telling it is that another claim does too."""
    topics: dict[Hashable, int] = {}
    for term in subterms(claim):
        if term.op is ops.UNSPECIFIED:
            topics[term.value] = _UNKNOWABLE
        elif term.op is ops.RANDOM:
            topics[term.value] = _COMPOUND
        elif term.op in (MEAN, VECTOR_MEAN, SUM, INTEGRAL) or term.op.conditional:
            topics[term] = _OPAQUE
        elif term.op not in _ROUTINE and not _is_integer_power(term):
            topics[term] = _COMPOUND
        elif term.op is ops.REL:
            for side in term.args:
                if side.op not in (ops.NUM, ops.BOUND):
                    topics.setdefault(side, _COMPOUND if side.args else _PLAIN)
    return topics


def _is_integer_power(term: Term) -> bool:
    return term.op is ops.POW and term.args[1].op is ops.NUM and term.args[1].value.q == 1
