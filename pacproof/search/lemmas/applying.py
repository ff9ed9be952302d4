"""From a lemma and values for its variables to a fact."""

from __future__ import annotations

from pacproof.kernel import Fact, instantiate
from pacproof.logic.term import Term
from pacproof.search.context import Context
from pacproof.search.lemmas.library import Lemma


def applied(context: Context, lemma: Lemma, values: dict[Term, Term], depth: int) -> Fact:
    """The conclusion of an instance, with its hypotheses proved."""
    fact = context.session.checked(lemma)
    return context.close(instantiate(fact, values), max(depth, 1))
