"""What hypotheses say of numbers, if every function is taken to be constant."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pacproof.kernel import Refused, require
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, opened, substitute
from pacproof.logic.domain import span
from pacproof.logic.term import Term, conjunction, disjunction, num, ordered, subterms, variable
from pacproof.theories.elementary.symbols import maximum
from pacproof.theories.sums.symbols import SUM


def letters_for(claims: Sequence[Term]) -> dict[Term, Term]:
    """A number for each function, and for each unspecified quantity by one of its terms."""
    functions = [x for x in ordered({x for c in claims for x in c.free}) if "->" in x.sort]
    require(all("vector" not in f.sort.split("->")[-1] for f in functions), "it has vectors")
    quantities = {part.value: part for part in subterms(*claims) if part.op is ops.UNSPECIFIED}
    names = [*functions, *quantities.values()]
    return {f: variable(f"level#{k}", f.sort.split("->")[-1]) for k, f in enumerate(names)}


def levelled(term: Term, letters: Mapping[Term, Term]) -> Term:
    """A guess at what `term` comes to. A quantifier is tried at a few values."""
    if term.op is APPLY:
        require(term.args[0] in letters, "not a function variable")
        return letters[term.args[0]]
    if term.op is ops.UNSPECIFIED:
        return next(x for name, x in letters.items() if name.value == term.value)
    if term.op is SUM and ops.INF not in term.ops:
        lower, upper = (levelled(limit, letters) for limit in term.args[1:])
        return _body(term, letters) * maximum(upper - lower + 1, 0)
    if term.op is ops.FORALL and (limits := span(term)):
        empty = levelled(limits[1] < limits[0], letters)
        try:
            return disjunction(empty, _body(term, letters))
        except Refused:
            return empty
    if term.op is ops.FORALL:
        return _body(term, letters)
    require(not term.op.binds, "no other binder is worked out")
    return term.rebuilt(levelled(arg, letters) for arg in term.args) if term.args else term


def _body(binder: Term, letters: Mapping[Term, Term]) -> Term:
    index, body = opened(binder)
    guarded = body.op is ops.IMPLIES and index in body.args[0].free
    found = levelled(body.args[1] if guarded else body, letters)
    if index not in found.free:
        return found
    require(found.is_proposition and binder.value != "vector", "it depends on the index")
    tried = (-1, 0, 1) if binder.value == "real" else (1,)
    return conjunction(*(substitute(found, {index: num(k)}) for k in tried))
