"""Guessing the instance of a lemma that speaks of a given mean or probability.

The random terms come from the shape of its conclusion, bounds and variances from its hypotheses,
and the threshold of its event comes last.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from pacproof.kernel import Refused, require, suppose
from pacproof.kernel.normal_form import Monomial, monomial_term, normal
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, body_at, substitute
from pacproof.logic.mentions import random_variables
from pacproof.logic.operators import Function
from pacproof.logic.signature import ENCLOSING, accepts
from pacproof.logic.term import ONE, ZERO, Term, add, mul, subterms, variable
from pacproof.search import budgets
from pacproof.search.algebra import canonical, coefficients, gap, grouped, roots
from pacproof.search.context import Context
from pacproof.search.lemmas.instantiation import statement
from pacproof.search.lemmas.library import Lemma
from pacproof.search.prove.stochastic.means.estimates import plainest, stated_bounds
from pacproof.search.prove.stochastic.stated.limits import limits
from pacproof.search.prove.stochastic.stated.patterns import Values, families, indices_of, tidy
from pacproof.search.prove.stochastic.stated.statements import stated_by, sure
from pacproof.search.prove.structured.quantifiers import new_variable
from pacproof.search.prove.structured.scalars import plainly
from pacproof.theories.elementary.symbols import absolute, exp, sqrt
from pacproof.theories.functions.symbols import MAX, function_of
from pacproof.theories.sums.symbols import SUM


def instances(
    context: Context, lemma: Lemma, target: Term, given: Values | None = None
) -> Iterator[Values]:
    """`target` is a mean, a conditional mean or a probability."""
    patterns = (
        p for p in subterms(lemma.claim, stop=ENCLOSING) if p.op is target.op and not p.loose
    )
    for pattern in sorted(patterns, key=lambda pattern: -pattern.size)[:1]:
        with suppress(Refused):
            guess = _Guess(context, lemma, dict(given or {}))
            guess.shape(pattern, target)
            yield from islice(guess.completions(pattern, target), budgets.STRUCTURED_INSTANCES)


class _Guess:
    def __init__(self, context: Context, lemma: Lemma, values: Values) -> None:
        self.context, self.lemma, self.values = context, lemma, values
        spoken = (lemma.claim, *lemma.hypotheses)
        self.holes = {x: variable(f"{x.name}#", x.sort) for t in spoken for x in t.free}
        used = frozenset().union(*map(families, spoken))
        named = (x for x in lemma.names.values() if x.value in used)
        self.members = {x.value: x if x in values else _with_own_indices(x) for x in named}
        self.scale, self.subject = ONE, ZERO
        """The event's random part is the lemma's times `scale`, and is 0 if `subject` is."""

    def assign(self, hole: Term, value: Term) -> None:
        """`hole` may be a function or a family at some indices, which are then bound in `value`."""
        if hole.op is ops.RANDOM:
            member = self.members[hole.value]
            indices = dict(zip(indices_of(hole), indices_of(member), strict=True))
            require(all(i.op is ops.VAR for i in indices), "not the general member")
            self.values.setdefault(member, substitute(value, indices))
        elif hole.op is APPLY and hole.args[0] in self.holes:
            require(all(i.op is ops.VAR for i in hole.args[1:]), "not the general value")
            self.assign(hole.args[0], function_of(hole.args[1:], value))
        elif hole in self.holes:
            require(accepts(hole.sort, value.sort) and not value.random, "it does not fit")
            self.values.setdefault(hole, value)
        else:
            require(bool(hole.free) or tidy(hole) is tidy(value), "it differs")

    def shape(self, pattern: Term, term: Term) -> None:
        op, inner = pattern.op, [arg for arg in pattern.args if arg.random]
        if op is ops.RANDOM:
            self._member(pattern, term)
        elif op is ops.REL:
            require(term.op is op and "=" not in (term.value[0], pattern.value[0]), "not a tail")
            require("!=" not in (term.value, pattern.value), "not a tail")
            self._linear(gap(pattern), gap(term))
        elif op is ops.ADD:  # less its mean, or its conditional mean
            self.shape(inner[0], term)
        elif op is ops.MUL and len(inner) == 1:
            self._multiple(mul(*(arg for arg in pattern.args if not arg.random)), inner[0], term)
        elif op is SUM or op is MAX:
            index = new_variable(self.context, "int", term, pattern, *self.values.values())
            self.context = self.context.assuming(variables=[index])
            body, *ends = _summand(term, index) if op is SUM else _terms(term, index)
            for own, end in zip(pattern.args[1:], ends, strict=True):
                self.assign(own, end)
            self.shape(body_at(pattern, index), body)
        elif op is APPLY:
            require(term.op is op and term.args[0].sort == pattern.args[0].sort, "another function")
            self.assign(pattern.args[0], term.args[0])
            self.shape(pattern.args[1], term.args[1])
        else:
            require(term.op is op and (op in ENCLOSING or op is ops.IND or _is_plain(op)), "no fit")
            self.shape(pattern.args[0], term.args[0])
            if op.conditional:
                self.assign(pattern.args[1].args[0], term.args[1])

    def _member(self, pattern: Term, term: Term) -> None:
        law = pattern.value[1]
        require(term.random and pattern.sort != "vector" and law is not ops.EVENT, "no fit")
        require(
            accepts(pattern.sort, term.sort) and (law.is_arbitrary or term.law is law), "no fit"
        )
        for own, parameter in zip(pattern.args[: len(law.parameters)], term.args, strict=False):
            self.assign(own, parameter)
        self.assign(pattern, term)

    def _multiple(self, factor: Term, pattern: Term, term: Term) -> None:
        if factor.op is ops.NUM:
            return self.shape(pattern, canonical(term / factor))
        form = normal(add(*(c * monomial_term(m) for m, c in _random_part(term).items())))
        fixed = tuple(pair for pair in form.factors if not pair[0].random)
        self.assign(factor, monomial_term(fixed, form.coefficient))
        return self.shape(pattern, monomial_term(tuple(f for f in form.factors if f not in fixed)))

    def _linear(self, pattern: Term, term: Term) -> None:
        """Of the gaps of two comparisons."""
        ours, theirs = _random_part(pattern), _random_part(term)
        require(len(ours) == 1, "the lemma's event is not a tail")
        [(monomial, c)] = ours.items()
        whole = add(*(d * monomial_term(m) for m, d in theirs.items()))
        lawful = not all(x.law and x.law.is_arbitrary for x in random_variables(pattern))
        if len(theirs) == 1:
            [d] = theirs.values()
            if lawful or plainly(self.context, d > 0):
                self.scale = d / c if lawful else d
            elif plainly(self.context, d < 0):
                self.scale = -d
        self.subject = whole
        self.shape(monomial_term(monomial), canonical(whole / (c * self.scale)))

    def partly(self, term: Term) -> Term:
        return statement(term, self.holes | self.values)

    def completions(self, pattern: Term, target: Term) -> Iterator[Values]:
        for hypothesis in self.lemma.hypotheses:
            self._conditions(hypothesis)
        require(all(member in self.values for member in self.members.values()), "a family is left")
        for values in self._from_hypotheses(0):
            self.values = values
            left = [x for x in self.holes if x not in values]
            if len(left) == 1 and pattern.args[0].op is ops.IND:
                yield from (
                    {**values, left[0]: v} for v in self._thresholds(pattern, target, left[0])
                )
            elif not left:
                yield values

    def _conditions(self, hypothesis: Term) -> None:
        """A condition of the lemma's is what a hypothesis of ours conditions the same term on."""
        for own in stated_by(suppose(hypothesis)):
            for average in (x for x in random_variables(own.body) if x.op.conditional):
                condition, *more = average.args[1].args
                key = self.members.get(condition.value)
                if more or key is None or key in self.values:
                    continue
                under, fact = stated_by(suppose(self.partly(own.fact.claim)))[0].inside(
                    self.context
                )
                [wanted, *_] = (x for x in random_variables(fact.claim) if x.op.conditional)
                for found in _stated_conditions(under.context, wanted.args[0]):
                    self.assign(wanted.args[1].args[0], found)

    def _from_hypotheses(self, place: int) -> Iterator[Values]:
        if place == len(self.lemma.hypotheses):
            yield self.values
            return
        names, before = {name: x for x, name in self.holes.items()}, self.values
        for own in stated_by(suppose(self.partly(self.lemma.hypotheses[place]))):
            left = [x for x in own.body.free if x in names]
            if (
                len(left) == 1
                and own.body.op is ops.REL
                and not any(x in g.free for g in own.guards for x in names)
            ):
                under, fact = own.inside(self.context)
                found = list(_values(under.context, fact.claim, left[0], under.indices))
                for value in found:
                    self.values = {**before, names[left[0]]: value}
                    yield from self._from_hypotheses(place)
                self.values = before
                if found:
                    return
        yield from self._from_hypotheses(place + 1)

    def _thresholds(self, pattern: Term, target: Term, hole: Term) -> Iterator[Term]:
        ours, theirs = gap(self.partly(pattern).args[0].args[0]), gap(target.args[0].args[0])
        difference = plainest(self.context, ours - theirs / self.scale)
        if not difference.random:
            yield from roots(difference, self.holes[hole], False)


def _with_own_indices(member: Term) -> Term:
    """Those of the lemma's general member may be in use where it is applied."""
    return substitute(member, {i: variable(f"{i.name}#", i.sort) for i in indices_of(member)})


def _is_plain(op: object) -> bool:
    return isinstance(op, Function) or op is ops.POW


def _random_part(term: Term) -> dict[Monomial, Term]:
    return {m: c for m, c in grouped(term, lambda atom: atom.random).items() if m}


def _summand(term: Term, index: Term) -> tuple[Term, ...]:
    """Of a combination of random sums over one range: its term, and the limits."""
    found = _random_part(term)
    totals = [m[0][0] for m in found if len(m) == 1 and m[0][1] == 1 and m[0][0].op is SUM]
    if len(random_variables(term)) == 1 and not random_variables(term)[0].loose:
        return term, ONE, ONE
    require(len(totals) == len(found) and len({t.args[1:] for t in totals}) == 1, "it is no sum")
    terms = (c * body_at(total, index) for total, c in zip(totals, found.values(), strict=True))
    return add(*terms), *totals[0].args[1:]


def _terms(term: Term, index: Term) -> tuple[Term, ...]:
    require(term.op is MAX, "it is no maximum")
    return body_at(term, index), *term.args[1:]


def _stated_conditions(context: Context, body: Term) -> Iterator[Term]:
    own = {*map(tidy, random_variables(body))}
    for known in sure(context):
        for fact in (
            known.about(context, body) if any(op.conditional for op in known.body.ops) else ()
        ):
            for x in (x for x in random_variables(fact.claim) if x.op.conditional):
                if not own.isdisjoint(map(tidy, random_variables(x.args[0]))):
                    yield x.args[1]


def _values(context: Context, claim: Term, hole: Term, indices: tuple[Term, ...]) -> Iterator[Term]:
    """For the one variable that a hypothesis leaves open, if it bounds something by that."""
    open_side, known = claim.args if hole in claim.args[0].free else claim.args[::-1]
    if hole in known.free or open_side.random or not known.free | families(known):
        return
    above = (claim.value in ("<", "<=")) == (known is claim.args[0])
    if known.random:
        found = [limits(context, known)[above]]
    elif claim.value == "==":
        found = [plainest(context, known)]
    else:
        found = list(stated_bounds(context, known))
    unknown = next((p for p in subterms(open_side) if p.op is APPLY and p.args[0] is hole), hole)
    for bound in (each for each in found if each is not None):
        for value in _solutions(context, open_side, unknown, plainest(context, bound)):
            value = function_of(unknown.args[1:], value)
            if value.free.isdisjoint(indices) and accepts(hole.sort, value.sort):
                yield value


def _solutions(context: Context, side: Term, unknown: Term, value: Term) -> Iterator[Term]:
    if side.op is exp and value.op is exp:
        side, value = side.args[0], value.args[0]
    powers = coefficients(side, unknown) or {}
    if 2 in powers and powers.keys() <= {0, 2}:
        form = normal((value - powers.get(0, ZERO)) / powers[2])
        halves = (
            b ** (k // 2) if plainly(context, b >= 0) else absolute(b) ** (k // 2)
            for b, k in form.factors
            if k % 2 == 0
        )
        yield canonical(
            mul(
                *halves,
                sqrt(monomial_term(tuple(f for f in form.factors if f[1] % 2), form.coefficient)),
            )
        )
    else:
        yield from roots(side - value, unknown, False)[:1]
