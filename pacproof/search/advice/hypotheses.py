"""That a claim which fails holds with one more hypothesis: of independence, or of a mean."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from pacproof.kernel import Counterexample, Goal, Proved, Refused
from pacproof.logic import ops
from pacproof.logic.binding import forall, opened, substitute
from pacproof.logic.domain import between, domain, span
from pacproof.logic.mentions import mentioned, symbol
from pacproof.logic.term import TRUE, Term, conjuncts, implies, variable
from pacproof.search import budgets
from pacproof.search.lemmas.library import Library
from pacproof.search.prove import posedness, prover
from pacproof.search.refute import models
from pacproof.search.refute.stochastic.small_spaces import SmallSpaces
from pacproof.search.session import OutOfTime, Session
from pacproof.search.structure import RANGED
from pacproof.theories.independence.evaluation import limits_of
from pacproof.theories.independence.symbols import EACH, IID, INDEPENDENT, each, independent
from pacproof.theories.probability.symbols import MEAN, integrable
from pacproof.theories.vectors.symbols import SIZED, norm

_Range = tuple[Term, Term, Term]
"""An index and its limits."""


class _Item(NamedTuple):
    """A random variable, or the general member of a family with the ranges around it."""

    term: Term
    ranges: tuple[_Range, ...]

    def text(self, term: Term | None = None) -> str:
        term = _variable(self.term) if term is None else term
        letters = [name for name in "ijkl" if name not in {x.name for x in term.free}]
        pairs = zip(self.ranges, letters, strict=False)
        return repr(substitute(term, {r[0]: variable(name, "int") for r, name in pairs}))


class _Offer(NamedTuple):
    hypothesis: Term
    words: str
    """That it holds; or for a mean, what has one."""
    is_mean: bool = False


def wanting(
    goal: Goal,
    failure: Counterexample | None,
    seconds: float,
    library: Library | None,
    briefly: Callable[[Goal, Session], Proved | None],
) -> str:
    """The advice, or else nothing. `briefly` is a short try at proving a goal."""
    seconds = min(seconds, budgets.ADVICE_SECONDS)
    plain = Session(prover.prove, seconds)
    session = Session(prover.prove, seconds, library and library.unchecked())

    def prove(wider: Goal) -> Proved | None:
        # Other questions share the fact that it is well posed, so that takes no unchecked lemma.
        with suppress(Refused), session.aside(budgets.ADVICE_TICKS):
            return briefly(wider, session) if posedness.shown(plain, wider.given, 1) else None
        return None

    with suppress(OutOfTime, Refused):
        return _first_that_serves(goal, failure, plain, prove)
    return ""


def _first_that_serves(
    goal: Goal,
    failure: Counterexample | None,
    session: Session,
    prove: Callable[[Goal], Proved | None],
) -> str:
    items = _items(goal)
    refuted = failure is not None and failure.verdict == "refuted"
    options: list[list[_Offer]] = [] if refuted else [[]]
    if refuted and failure and goal.claim.op not in (INDEPENDENT, IID):
        options += ([o] for o in _independence(items) if _is_broken(o.hypothesis, failure))
    means = [[o for o in kind if o.hypothesis not in goal.given] for kind in _means(goal, items)]
    for option in options:
        if option and _fails(_with(goal, option), session):
            continue
        with_means = [option + more for more in means if more]
        defined = replace(_with(goal, option), claim=domain(goal.claim))
        for offers in [option] if option and prove(defined) else with_means:
            if (proof := prove(_with(goal, offers))) is not None:
                needed = [o for o in offers if o.hypothesis in proof.used]
                if needed and models.witness(_with(goal, needed).given, session) is not None:
                    return f"it holds if {_said(needed)}"
    return ""


def _said(offers: Sequence[_Offer]) -> str:
    clauses = [offer.words for offer in offers if not offer.is_mean]
    if means := [offer.words for offer in offers if offer.is_mean]:
        clauses.append(_listed(means) + (" have means" if means[1:] else " has a mean"))
    return ", and ".join(clauses)


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _with(goal: Goal, offers: Sequence[_Offer]) -> Goal:
    """Earlier steps are left out, since they may yet fail."""
    hypotheses = (*goal.hypotheses, *(offer.hypothesis for offer in offers))
    return Goal(goal.claim, hypotheses, goal.conditions, variables=goal.variables)


def _is_broken(hypothesis: Term, failure: Counterexample) -> bool:
    with suppress(Refused):
        return failure.site.status(hypothesis) is not True
    return True


def _fails(goal: Goal, session: Session) -> bool:
    return SmallSpaces(goal, session).search(0) is not None


def _independence(items: Sequence[_Item]) -> Iterator[_Offer]:
    """Within each family, within each of its rows, and of everything."""
    for item in (item for item in items if item.ranges):
        *rows, last = item.ranges
        if rows:
            claim = _for_all(rows, independent(each(last[0], item.term, *last[1:])))
            letters = " and ".join(item.text(row[0]) for row in rows)
            yield _Offer(claim, f"for each {letters}, the {item.text()} are independent")
        yield _Offer(independent(_block(item)), f"the {item.text()} are independent")
    if len(items) > 1:
        names = ["the " * bool(item.ranges) + item.text() for item in items]
        claim = independent(*map(_block, items))
        yield _Offer(claim, f"{_listed(names)} are independent")


def _means(goal: Goal, items: Sequence[_Item]) -> Iterator[list[_Offer]]:
    """Of the variables, of their squares, and those that the claim takes."""
    arbitrary = [item for item in items if _variable(item.term).value[1].is_arbitrary]
    valued = [item for item in arbitrary if not item.term.is_proposition]
    for power in (1, 2):
        offers = []
        for item in valued:
            body = (norm(item.term) if item.term.sort == "vector" else item.term) ** power
            words = f"{'each ' * bool(item.ranges)}{item.text(body)}"
            offers.append(_Offer(_for_all(item.ranges, integrable(body)), words, True))
        yield offers
    needs = (need for need in conjuncts(domain(goal.claim)) if need.op is ops.CONVERGES)
    yield [_Offer(n, repr(n.args[0].args[0]), True) for n in needs if n.args[0].op is MEAN]


def _block(item: _Item) -> Term:
    return reduce(lambda inner, r: each(r[0], inner, r[1], r[2]), reversed(item.ranges), item.term)


def _for_all(ranges: Sequence[_Range], claim: Term) -> Term:
    for index, lower, upper in reversed(ranges) if claim is not TRUE else ():
        claim = forall(index, implies(between(lower, index, upper), claim))
    return claim


def _variable(term: Term) -> Term:
    return term if term.op is ops.RANDOM else _variable(term.args[0])


def _items(goal: Goal) -> list[_Item]:
    """Those of the claim. Where it takes a family at a random index, a hypothesis has its range."""
    own = mentioned(goal.claim)
    found = [*_occurrences(goal.claim, ())]
    unseen = own - {symbol(_variable(item.term)) for item in found}
    others = (item for claim in goal.given for item in _occurrences(claim, ()))
    found += [item for item in others if symbol(_variable(item.term)) in unseen]
    families: dict[object, _Item] = {}
    for item in sorted(found, key=lambda item: -len(item.ranges)):
        name = symbol(_variable(item.term))
        if item.ranges or name not in families:
            families.setdefault(name if item.ranges else item.term, item)
    items = (item for item in families.values() if _variable(item.term).law is not ops.ANY_INTEGER)
    return sorted(items, key=_Item.text)


def _occurrences(term: Term, ranges: tuple[_Range, ...]) -> Iterator[_Item]:
    if ops.RANDOM not in term.ops:
        return
    is_event = term.op is ops.REL and term.args[0].law is ops.EVENT
    if is_event or term.op is ops.RANDOM or (term.op is SIZED and term.args[0].op is ops.RANDOM):
        own = tuple(r for r in ranges if r[0] in term.free)
        spoken = term.free.union(*(limit.free for r in own for limit in r[1:]))
        if all(x in (r[0] for r in own) for x in spoken if x.name.startswith(("i'", "t'"))):
            yield _Item(term, own)
        return
    if term.op.binds:
        index, body = opened(term, [r[0] for r in ranges])
        limits = term.args[1:] if term.op in RANGED else None
        limits = (
            span(term) if term.op is ops.FORALL else limits_of(term) if term.op is EACH else limits
        )
        yield from _occurrences(
            body, (*ranges, (index, limits[0], limits[1])) if limits else ranges
        )
    for arg in term.args[term.op.binds :]:
        yield from _occurrences(arg, ranges)
