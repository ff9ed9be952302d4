"""Which lemmas may say something of a goal, judged by the shape of their conclusions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from pacproof.logic import ops
from pacproof.logic.mentions import random_variables
from pacproof.logic.signature import Law, Op
from pacproof.logic.term import Term, subterms
from pacproof.search.algebra import all_atoms
from pacproof.search.lemmas.bindings import events
from pacproof.search.lemmas.library import Lemma
from pacproof.search.structure import is_stochastic, is_structured_condition
from pacproof.theories.elementary.symbols import exp, log
from pacproof.theories.functions.symbols import MAX, PROD, SUP
from pacproof.theories.vectors.symbols import NORM, SIZED, VECTOR_SUM


def on_tails(lemmas: Iterable[Lemma], law: Law) -> list[Lemma]:
    """Those that bound the probability of an event about one variable, which may have `law`.

    The ones made for that law come first, and the simplest of those.
    """
    fitting = [lemma for lemma in lemmas if _law_of(lemma.claim) in (law, ops.ANY)]
    return sorted(
        fitting, key=lambda it: (it.assumes, _law_of(it.claim) is ops.ANY, it.claim.size, it.name)
    )


def on_functions(lemmas: Iterable[Lemma], f: Term) -> list[Lemma]:
    """Those that conclude something of a function that `f` has too, or of no function at all."""
    plain = (it for it in lemmas if not _is_structured(it))
    return [it for it in plain if not _heads(it.claim) or _heads(it.claim) & _heads(f)]


def on_structures(
    lemmas: Iterable[Lemma], goal: Sequence[Term], known: Sequence[Term]
) -> list[Lemma]:
    """Those about sequences, functions or vectors that bring in no new kind of operation."""
    present = _telling(*goal, *known)
    lemmas = (it for it in lemmas if not is_stochastic(it.claim))
    return [it for it in lemmas if _is_structured(it) and _telling(it.claim) <= present]


_TELLING = frozenset({exp, log, PROD, MAX, SUP, SIZED, VECTOR_SUM, NORM})


def _telling(*claims: Term) -> set[tuple[Op, bool]]:
    """Each with whether it stands under a binder."""
    parts = [part for part in subterms(*claims) if part.op in _TELLING]
    return {(part.op, False) for part in parts} | {
        (p.op, True) for p in parts if p.loose and p.op in (exp, log)
    }


def _is_structured(lemma: Lemma) -> bool:
    return any(map(is_structured_condition, (lemma.claim, *lemma.hypotheses)))


@lru_cache(maxsize=1000)
def _law_of(claim: Term) -> Law | None:
    variables = {x for event in events(claim) for x in random_variables(event)}
    return variables.pop().law if len(variables) == 1 else None


def _heads(term: Term) -> set[Op]:
    return {atom.op for atom in all_atoms(term) if atom.args}
