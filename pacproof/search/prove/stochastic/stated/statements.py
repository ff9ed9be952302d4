"""What is known of random terms, one statement at a time, and its instances."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

from pacproof.kernel import (
    Fact,
    Refused,
    detach,
    discharge,
    instantiate,
    parts,
    require,
    specialize,
    suppose,
)
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.signature import Op
from pacproof.logic.term import Term, conjunction, conjuncts, is_integer, ordered, subterms
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.stated.patterns import Values, families, guesses, match, tidy
from pacproof.search.prove.stochastic.stated.sites import Under
from pacproof.search.prove.structured.quantifiers import is_made_up, new_variable
from pacproof.search.prove.structured.scalars import plainly
from pacproof.search.structure import is_structured
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.independence.rules import contained, identical
from pacproof.theories.independence.symbols import DETERMINED, IID
from pacproof.theories.probability.rules import always, pointwise
from pacproof.theories.probability.symbols import SURELY


@dataclass(frozen=True)
class Statement:
    """For all values of its holes that meet its guards, its body holds almost surely."""

    fact: Fact
    holes: tuple[Term, ...]
    guards: tuple[Term, ...]
    body: Term

    def at(self, context: Context, values: Values) -> Fact:
        """The body at these values, if the guards are easily seen to hold there."""
        fact = instantiate(self.fact, values) if values else self.fact
        if not self.guards:
            return fact
        guards = conjuncts(fact.claim.args[0])
        if not all(map(is_integer, self.holes)):  # such values are guesses, and not worth a search
            require(all(context.recall(g) for g in guards if ops.FORALL in g.ops), "not stated")
        return detach(fact, *(easily(context, guard) for guard in guards))

    def about(self, context: Context, term: Term) -> Iterator[Fact]:
        """The instances that speak of the same members as `term`."""
        if {*self.holes} <= self.body.free and families(self.body) & families(term):
            for values in guesses(self.body, self.holes, term):
                with suppress(Refused):
                    if not self._tuned or _has_part(term, self._tuned, values):
                        yield self.at(context, values)

    @cached_property
    def _tuned(self) -> list[Term]:
        """Its exponentials at any rate, which are of use only at a rate that is asked about."""
        reals = {hole for hole in self.holes if not is_integer(hole)}
        growths = (p for p in subterms(self.body) if p.op is exp and p.random and not p.loose)
        return [growth for growth in growths if growth.free & reals]

    def inside(self, context: Context) -> tuple[Under, Fact]:
        """The body at any values that meet the guards."""
        names: Values = {}
        for hole in self.holes:
            names[hole] = new_variable(context, hole.sort, self.fact.claim, *names.values())
        fact = instantiate(self.fact, names) if names else self.fact
        under = Under(context.assuming(variables=names.values()), tuple(names.values()))
        if not self.guards:
            return under, fact
        return under.given(fact.claim.args[0]), detach(fact, suppose(fact.claim.args[0]))


def _has_part(term: Term, patterns: list[Term], values: Values) -> bool:
    present = {tidy(part) for part in subterms(term) if part.op is exp}
    return any(tidy(substitute(pattern, values)) in present for pattern in patterns)


def easily(context: Context, claim: Term) -> Fact:
    """A side condition. One on indices alone gets one small query."""
    if fact := plainly(context, claim):
        return fact
    if ops.RANDOM in claim.ops or is_structured(claim):
        return context.evident(claim)
    raise Refused("it is not plain")


@lru_cache(maxsize=5000)
def stated_by(fact: Fact) -> tuple[Statement, ...]:
    return tuple(_opened(fact, (), ()))


def _opened(fact: Fact, holes: tuple[Term, ...], guards: tuple[Term, ...]) -> Iterator[Statement]:
    claim = fact.claim
    if claim.op is SURELY:
        yield from _opened(pointwise(fact), holes, guards)
    elif claim.op is ops.FORALL:
        hole = fresh(claim.value, claim, holes, fact.hypotheses, stem="?")
        yield from _opened(specialize(fact, hole), (*holes, hole), guards)
    elif claim.op is ops.IMPLIES and not claim.args[0].random:
        yield from _opened(detach(fact, suppose(claim.args[0])), holes, (*guards, claim.args[0]))
    elif claim.op is ops.AND:
        for part in parts(fact):
            yield from _opened(part, holes, guards)
    elif claim.op is DETERMINED and claim.args[0].sort == "block":
        rule = contained(*claim.args)
        yield from _opened(detach(rule, fact) if claim.args[0].random else rule, holes, guards)
    elif claim.args:
        whole = discharge(fact, *guards) if guards else fact
        yield Statement(whole, tuple(h for h in holes if h in whole.claim.free), guards, claim)
        if claim.op is IID:
            yield from _opened(detach(parts(identical(claim))[0], fact), holes, guards)


def statements(context: Context, *kinds: Op) -> list[Statement]:
    """Of the facts that speak of random terms; or only those with one of these ops at the top."""
    found = context.memo(
        "statements",
        lambda: [s for f in context.facts if ops.RANDOM in f.claim.ops for s in stated_by(f)],
    )
    return [statement for statement in found if statement.body.op in kinds] if kinds else found


def sure(context: Context) -> list[Statement]:
    return [statement for statement in statements(context) if statement.body.random]


def as_stated(context: Context, claim: Term, among: Iterable[Statement] | None = None) -> Fact:
    """`claim`, if it is an instance of a statement."""
    for statement in statements(context, claim.op) if among is None else among:
        with suppress(Refused):
            own = [hole for hole in statement.holes if hole in statement.body.free]
            if (values := match(statement.body, own, claim)) is not None:
                for hole in (hole for hole in statement.holes if hole not in own):
                    # Only its guards speak of it, as they do of a witness that was just named.
                    values[hole] = _newest(context, hole)
                return context.conclude(claim, statement.at(context, values))
    raise Refused("it is not stated")


def _newest(context: Context, hole: Term) -> Term:
    spoken = (x for claim in reversed(context.conditions) for x in ordered(claim.free))
    if (found := next((x for x in spoken if is_made_up(x) and x.sort == hole.sort), None)) is None:
        raise Refused("nothing has been named")
    return found


def home(context: Context) -> Context:
    """The outermost context that knows as much as this one, but for the search's own indices."""
    while (parent := context.parent) and parent.lemmas == context.lemmas:
        added = conjunction(*context.conditions[len(parent.conditions) :])
        made_up = all(any("'" in x.name for x in part.free) for part in conjuncts(added))
        if ops.RANDOM in added.ops or not made_up:
            break
        context = parent
    return context


def surely_holds(fact: Fact) -> Fact:
    return always(fact) if fact.claim.random else fact


def remembered(context: Context, key: Hashable, find: Callable[[], Fact]) -> Fact:
    """What `find` proves, or has proved from no more than is known here. It may not ask itself."""
    proved: list[Fact] = context.session.shared.setdefault(key, [])
    for fact in proved:
        if fact.hypotheses <= context.hypotheses:
            return fact
    tried: set[Hashable] = context.memo("tried", set)
    require(key not in tried, "tried already")
    tried.add(key)
    proved.append(find())
    return proved[-1]
