"""Take an instance of a lemma about sequences, functions or vectors as one more fact."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from pacproof.kernel import Fact, Refused, cut, instantiate, suppose
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.domain import span
from pacproof.logic.term import FALSE, Term, ordered
from pacproof.search import budgets
from pacproof.search.explanation import lemma_instance
from pacproof.search.lemmas import index, sequences
from pacproof.search.lemmas.library import Lemma
from pacproof.search.prove.moves import Move
from pacproof.search.prove.structured.examples import is_plausible
from pacproof.search.prove.structured.ground import Ground
from pacproof.search.prove.structured.termwise import Start
from pacproof.search.structure import has_structure


def own(start: Start) -> Iterator[Move]:
    library = start.ground.context.session.library
    return _moves(start, library.own if library else (), close_only=False)


def bundled(start: Start) -> Iterator[Move]:
    context = start.ground.context
    if start.goal is FALSE and any(ops.UNSPECIFIED in fact.claim.ops for fact in context.lemmas):
        return iter(())  # a glance at assumed steps is not worth loading the library
    # One whose conclusion is about plain numbers would fit any claim.
    lemmas = [it for it in context.session.bundled() if has_structure(it.claim)]
    return _moves(start, lemmas, close_only=True)


def _moves(start: Start, lemmas: Iterable[Lemma], close_only: bool) -> Iterator[Move]:
    """The best guess of each lemma, and then the second best."""
    ground, context = start.ground, start.ground.context
    if "lemma" in context.within or "induction" in context.within:
        return
    find = partial(_instances, start, lemmas, close_only)
    for _, lemma, values in context.memo(("lemmas", close_only, ground.claim), find):
        yield Move(lemma.title, partial(_through, ground, lemma, values))


def _instances(
    start: Start, lemmas: Iterable[Lemma], close_only: bool
) -> list[tuple[int, Lemma, sequences.Values]]:
    ground, said = start.ground, set[tuple[str, frozenset[object]]]()
    goal = (ground.claim, ground.expander.value(ground.claim))
    known = [*ordered(start.given), *(fact.claim for fact in start.facts)]

    def likely(lemma: Lemma) -> Iterator[sequences.Values]:
        # Whether a function is convex cannot be told from examples, so no such guess bars another.
        kind = (
            lemma.name
            if any(h.op is ops.FORALL and not span(h) for h in lemma.hypotheses)
            else lemma.title
        )
        for guess in sequences.guesses(lemma, goal, known, {}):
            if (guess.is_close or not close_only) and (kind, guess.sums) not in said:
                needs = (
                    substitute(hypothesis, guess.values)
                    for hypothesis in (*lemma.hypotheses, lemma.claim)
                )
                if all(is_plausible(ground.context, need) for need in needs):
                    said.add((kind, guess.sums))
                    yield guess.values

    found = (
        (rank, lemma, values)
        for lemma in index.on_structures(lemmas, goal, known)
        for rank, values in enumerate(islice(likely(lemma), budgets.STRUCTURED_INSTANCES))
    )
    return sorted(found, key=lambda item: item[0])


def _through(ground: Ground, lemma: Lemma, values: dict[Term, Term], depth: int) -> Fact:
    """The lemma itself is checked only once it has turned out to help."""
    context = ground.context.entering("lemma").entering("induction")
    claim, trail = substitute(lemma.claim, values), context.session.trail
    mark, hypotheses = len(trail), ordered(substitute(h, values) for h in lemma.hypotheses)
    met = [context.prove(hypothesis, depth) for hypothesis in hypotheses]
    del trail[mark:]
    context.session.remark(mark, partial(lemma_instance, lemma.title, values, claim))
    proof = context.knowing(suppose(claim)).prove(ground.claim, depth)
    if claim not in proof.hypotheses:
        raise Refused("the lemma played no part")
    return cut(proof, cut(instantiate(context.session.checked(lemma), values), *met))
