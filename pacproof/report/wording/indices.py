"""Plain names for the indices that the kernel and the search name with a prime."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count

from pacproof.logic.binding import substitute
from pacproof.logic.mentions import NAMED
from pacproof.logic.term import Term, subterms, variable
from pacproof.proofs.model.proof import Step
from pacproof.proofs.model.results import StepResult
from pacproof.search.explanation import Explanation
from pacproof.syntax.tree import scoping
from pacproof.theories.vectors.symbols import UNNAMED

_LETTERS = {"int": "ijklm", "real": "txyzs", "vector": "uvwz"}


def plain_names(terms: Iterable[Term], step: Step, own: bool = False) -> dict[Term, Term]:
    """For each primed variable, one that neither the terms nor the step have.

    With `own`, the indices that the step itself binds are tried first, from the outside in.
    """
    named = [part for part in subterms(*terms) if part.op in NAMED]
    taken = {part.name for part in (*named, *step.variables)}
    written = [x for node in step.statement.formula.syntax.walk() for x in scoping(node)[0]]
    renamed = {}
    for index in (x for x in named if x in x.free and x.name.endswith("'") and x is not UNNAMED):
        candidates = chain(written * own, _spellings(index))
        taken.add(name := next(name for name in candidates if name not in taken))
        renamed[index] = variable(name, index.sort)
    return renamed


def unprimed(term: Term, step: Step) -> Term:
    return substitute(term, plain_names([term], step))


def explained(result: StepResult) -> Explanation:
    """How a step was proved, with one name for each index throughout."""
    lines = result.explanation
    names = plain_names(
        (p for line in lines for p in line.parts if isinstance(p, Term)), result.step
    )
    return tuple(
        replace(
            line, parts=tuple(p if isinstance(p, str) else substitute(p, names) for p in line.parts)
        )
        for line in lines
    )


def _spellings(index: Term) -> Iterator[str]:
    stem = index.name.rstrip("'")
    letters = _LETTERS.get(index.sort, "fgh")
    # To the kernel, whatever is not an integer is a t.
    yield from letters if stem == "t" else (stem, *letters)
    yield from (f"{letters[0]}{number}" for number in count(1))
