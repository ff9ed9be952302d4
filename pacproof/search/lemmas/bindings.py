"""Choosing the values of a lemma's variables, so that it speaks of a given event."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from pacproof.kernel import Goal, Refused
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import Term, is_integer, subterms
from pacproof.search.algebra import comparisons, gap, roots
from pacproof.search.lemmas.library import Lemma
from pacproof.search.structure import has_structure
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.probability.symbols import MEAN


def events(claim: Term) -> list[Term]:
    """The events whose probabilities occur in `claim`."""
    found = (part.args[0] for part in subterms(claim) if part.op is MEAN and not part.loose)
    return [body.args[0] for body in found if body.op is ops.IND]


def infer(lemma: Lemma, explicit: Mapping[str, Term], goal: Goal) -> dict[Term, Term] | None:
    """Complete an author's instance from the goal's events, and else by the variables' names."""
    given = {lemma.names[name]: value for name, value in explicit.items()}
    if any(map(has_structure, (lemma.claim, *lemma.hypotheses))):
        from pacproof.search.lemmas.sequences import completed

        return completed(lemma, given, goal)
    in_scope = {x.name: x for x in goal.unknowns}
    in_scope.update((x.name, x) for x in subterms(goal.claim) if x.op is ops.RANDOM and not x.loose)
    partial = _with_laws(given)
    if partial is None:
        return None
    fitting = [
        values
        for event in events(goal.claim)
        for values in matches(lemma, event, partial)
        if all(term in values for term in lemma.needed)
    ]
    if fitting:
        ours = _means(goal.claim)
        return max(fitting, key=lambda values: len(ours & _means(substitute(lemma.claim, values))))
    named = {term: in_scope[n] for n, term in lemma.names.items() if n in in_scope}
    randoms = _with_laws({**{old: new for old, new in named.items() if old.random}, **partial})
    values = {**named, **(randoms or partial)}
    return values if all(term in values for term in lemma.needed) else None


def _means(claim: Term) -> set[Term]:
    """Of several instances that fit an event, the one meant has the claim's own means in it."""
    return {part for part in subterms(claim) if part.op is MEAN and part.args[0].op is not ops.IND}


def _with_laws(values: Mapping[Term, Term]) -> dict[Term, Term] | None:
    """A random variable with a law fixes the parameters of that law."""
    completed = dict(values)
    for old, new in values.items():
        if (law := old.law) and not law.is_arbitrary:
            if new.law is not law:
                return None
            pairs = zip(old.args[: len(law.parameters)], new.args, strict=False)
            completed.update((x, v) for x, v in pairs if x.op is ops.VAR and x not in values)
    return completed


def matches(lemma: Lemma, event: Term, given: Mapping[Term, Term]) -> Iterator[dict[Term, Term]]:
    """Instances in which a threshold of the lemma's event is one of `event`."""
    own = [term for term in lemma.needed if term.random]
    if len(own) != 1:
        return
    for subject in [given[own[0]]] if own[0] in given else _subjects(event):
        values = _with_laws({**given, own[0]: subject})
        if values is None:
            continue
        missing = [term for term in lemma.needed if term not in values]
        if not missing:
            yield values
        elif len(missing) == 1 and not is_integer(missing[0]):
            try:
                yield from _solved(lemma, event, own[0], missing[0], values)
            except Refused:
                continue


def _subjects(event: Term) -> list[Term]:
    """What a lemma's random variable may stand for: a variable, or a whole side of the event."""
    sides = [side for part in comparisons(event) for side in part.args if side.random]
    inner = [side.args[0] for side in sides if side.op is absolute]
    variables = random_variables(event)
    return list(dict.fromkeys([*(variables if len(variables) == 1 else []), *inner, *sides]))


def _cuts(event: Term, subject: Term) -> list[Term]:
    x = fresh("real", event, subject)
    found = (roots(gap(part), x) for part in comparisons(_put(event, subject, x)))
    return [cut for cuts in found for cut in cuts if not cut.random]


def _put(term: Term, subject: Term, x: Term) -> Term:
    if term is subject or not term.random:
        return x if term is subject else term
    return term.rebuilt(_put(arg, subject, x) for arg in term.args)


def _solved(
    lemma: Lemma, event: Term, variable: Term, missing: Term, values: dict[Term, Term]
) -> Iterator[dict[Term, Term]]:
    unknown = fresh("real", event, values.values(), lemma.claim, stem="u")
    seen: set[Term] = set()
    for pattern in events(lemma.claim):
        for template in _cuts(pattern, variable):
            ours = substitute(template, {**values, missing: unknown})
            for cut in _cuts(event, values[variable]):
                for value in roots(ours - cut, unknown, False):
                    if value not in seen:
                        seen.add(value)
                        yield {**values, missing: value}
