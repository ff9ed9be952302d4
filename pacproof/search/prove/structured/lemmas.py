"""Take an instance of a lemma about sequences, functions or vectors as one more fact."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from pacproof.kernel import Fact, Refused, cut, instantiate, suppose
from pacproof.logic.binding import substitute
from pacproof.logic.term import Term
from pacproof.search import budgets
from pacproof.search.explanation import lemma_instance
from pacproof.search.lemmas import index, sequences
from pacproof.search.lemmas.library import Lemma
from pacproof.search.prove.moves import Move
from pacproof.search.prove.structured.ground import Ground


def own(ground: Ground) -> Iterator[Move]:
    library = ground.context.session.library
    return _moves(ground, library.own if library else (), strict=False)


def bundled(ground: Ground) -> Iterator[Move]:
    library = ground.context.session.library
    return _moves(ground, library.bundled if library else (), strict=True)


def _moves(ground: Ground, lemmas: Iterable[Lemma], strict: bool) -> Iterator[Move]:
    context = ground.context
    if "lemma" in context.within or "induction" in context.within:
        return
    goal, known = (
        (ground.claim, ground.expander.value(ground.claim)),
        sorted(ground.given, key=lambda c: c.key),
    )
    ranked = []
    for lemma in index.on_structures(lemmas, goal, known):
        find = partial(sequences.instances, lemma, goal, known, strict=strict)
        found = context.memo(("instances", lemma.name, ground.claim), find)
        ranked += [
            (rank, lemma, values) for rank, values in enumerate(found[: budgets.LEMMA_INSTANCES])
        ]
    for _, lemma, values in sorted(ranked, key=lambda item: item[0]):
        yield Move(lemma.title, partial(_through, ground, lemma, values))


def _through(ground: Ground, lemma: Lemma, values: dict[Term, Term], depth: int) -> Fact:
    """The lemma itself is checked only once it has turned out to help."""
    context, claim = (
        ground.context.entering("lemma").entering("induction"),
        substitute(lemma.claim, values),
    )
    trail = context.session.trail
    mark, hypotheses = (
        len(trail),
        sorted((substitute(h, values) for h in lemma.hypotheses), key=lambda h: h.size),
    )
    met = [context.prove(hypothesis, 1) for hypothesis in hypotheses]
    del trail[mark:]
    context.session.remark(mark, partial(lemma_instance, lemma.title, values, claim))
    proof = context.knowing(suppose(claim)).prove(ground.claim, depth)
    if claim not in proof.hypotheses or (fact := lemma.fact()) is None:
        raise Refused("the lemma played no part, or could not be checked")
    return cut(proof, cut(instantiate(fact, values), *met))
