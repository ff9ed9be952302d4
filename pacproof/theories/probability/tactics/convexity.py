"""The mean of a convex or concave function: against its tangent at the mean, and its chord."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial

from pacproof.kernel import Fact, Refused, discharge, instantiate, parts, suppose
from pacproof.kernel.arithmetic import arithmetic, rewrite
from pacproof.kernel.axioms import axiom
from pacproof.kernel.normal_form import monomial_term
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.domain import domain
from pacproof.logic.term import (
    ONE,
    Term,
    conjunction,
    eq,
    implies,
    indicator,
    relation,
    subterms,
)
from pacproof.search import budgets
from pacproof.search.algebra import ENCLOSED, grouped, linear
from pacproof.search.context import Context
from pacproof.search.prove.offered_bounds import OfferedBound, strongest
from pacproof.search.structure import has_structure
from pacproof.theories.calculus.derivative import derivative
from pacproof.theories.elementary.symbols import absolute, exp, log, maximum, minimum
from pacproof.theories.probability.rules import expectation, null_mean, pathwise
from pacproof.theories.probability.symbols import MEAN, mean
from pacproof.theories.probability.tactics import means
from pacproof.theories.probability.tactics.one_variable import (
    Numbers,
    averaged,
    ends_of,
    limits,
    with_variable,
    within,
)

JENSEN = "Jensen's inequality"
_BENT = (absolute, maximum, minimum)


def curves(context: Context, body: Term) -> list[Curve]:
    """The ways to read `body` as an explicit function of one random term, outermost first."""
    return context.memo(("curves", body), lambda: list(_curves(context, body)))


def _curves(context: Context, body: Term) -> Iterator[Curve]:
    x = fresh("real", body, context.variables, stem="x")
    inner = (part for part in subterms(body, stop=ENCLOSED) if part.random and part is not body)
    subjects = [y for y in inner if not y.is_proposition and not with_variable(body, y, x).random]
    for y in subjects:
        f = with_variable(body, y, x)
        # A function of s*X + 1 is one of X, about which more is known.
        affine = any(z is not y and linear(with_variable(y, z, x), x) for z in subjects)
        if not (affine or ops.IND in f.ops or has_structure(f) or linear(f, x)):
            yield Curve(context, body, y, x, f)


def bounds(context: Context, average: Term) -> Iterator[OfferedBound]:
    for curve in curves(context, average.args[0]):
        if side := curve.side:
            value = curve.at(mean(curve.subject))
            yield OfferedBound(value, side, partial(_compared, curve, value), JENSEN)


def _compared(curve: Curve, value: Term, depth: int) -> Fact:
    fact = curve.jensen(depth + 2)
    return strongest(curve.context, mean(curve.body), curve.side, value, fact)


@dataclass
class Curve:
    """`body` is `f` where `x` is the random `subject`."""

    context: Context
    body: Term
    subject: Term
    x: Term
    f: Term

    def at(self, value: Term) -> Term:
        return substitute(self.f, {self.x: value})

    @cached_property
    def _names(self) -> dict[Term, Term]:
        """A variable for each mean in f or in its range, which no sample could evaluate."""
        terms = (self.f, *(end for _, end in limits(self.context, self.subject)))
        names: dict[Term, Term] = {}
        for part in subterms(*terms, stop={MEAN}):
            if part.op is MEAN:
                names[part] = fresh("real", terms, self.context.variables, names.values(), stem="m")
        return names

    @cached_property
    def _c(self) -> Term:
        return fresh("real", self.f, self.context.variables, stem="c")

    @cached_property
    def _slope(self) -> Term:
        return substitute(_subgradient(self.f, self.x), {self.x: self._c})

    def _conditions(self, x: Term, c: Term) -> list[Term]:
        known = limits(self.context, self.subject)
        return [*within(x, known), *within(c, known), *self._regular(c)]

    def _regular(self, c: Term) -> list[Term]:
        """The end of the range, if the tangent there may be upright, as that of a root is."""
        partial_slope = domain(self._slope).op is not ops.TRUE
        known = limits(self.context, self.subject) if partial_slope else []
        return [relation(c, symbol[0], end) for symbol, end in known if symbol in (">=", "<=")]

    @cached_property
    def _excess(self) -> Term:
        """Of f over its tangent."""
        return self.f - self.at(self._c) - self._slope * (self.x - self._c)

    @cached_property
    def _numbers(self) -> Numbers:
        conditions = [substitute(c, self._names) for c in self._conditions(self.x, self._c)]
        return Numbers(self.context, conditions, substitute(self._excess, self._names))

    @cached_property
    def side(self) -> int:
        """1 if f seems convex on the range of the subject, -1 if concave, and else 0."""
        try:
            excess = substitute(self._excess, self._names)
            seen = self._numbers.context.signs(excess) - {0}
        except Refused:
            return 0
        return sum(seen) if seen and self._numbers.context.plausible(domain(excess)) else 0

    def tangent(self, depth: int) -> Fact:
        """That f is on its side of the tangent at c, if x and c are in range."""
        inside, claim = self._numbers.context, self.side * self._excess >= 0
        plain = substitute(claim, self._names)
        try:
            proof = arithmetic(plain, [*inside.facts, *self._axioms()], effort=budgets.QUICK)
        except Refused:
            proof = inside.prove(plain, depth)
        conditions = (substitute(c, self._names) for c in self._conditions(self.x, self._c))
        general = self._numbers.outside(discharge(proof, *conditions))
        return instantiate(general, {name: part for part, name in self._names.items()})

    def _axioms(self) -> Iterator[Fact]:
        for part in subterms(substitute(self.f, self._names)):
            if part.op in (exp, log) and self.x in part.free:
                (u,) = part.args
                yield axiom(f"{part.op.name}_tangent", u, substitute(u, {self.x: self._c}))

    def jensen(self, depth: int) -> Fact:
        """Compare the mean of f with f at the mean."""
        context, centre = self.context, mean(self.subject)
        claim = self.side * (mean(self.body) - self.at(centre)) >= 0
        known = [context.prove(c, 1) for c in within(centre, limits(context, self.subject))]
        inner = context.knowing(*known)
        cases = []
        for condition in self._regular(centre):
            if inner.attempt(condition) is None:
                cases.append(self._at_the_end(inner, claim, condition))
                inner = inner.assuming(condition)
        slope = substitute(self._slope, {self._c: centre})
        line = [(ONE, self.body), (-slope, self.subject), (slope * centre - self.at(centre), ONE)]
        fact = self._averaged(inner, instantiate(self.tangent(depth), {self._c: centre}), line)
        fact = discharge(inner.conclude(claim, fact), *inner.conditions[len(context.conditions) :])
        return context.conclude(claim, fact, *cases, *known, opaque=claim.args[:1])

    def _at_the_end(self, context: Context, claim: Term, condition: Term) -> Fact:
        """A mean at the end of the range is the only value that is taken."""
        centre, end = condition.args
        case = eq(centre, end)
        there = context.assuming(case)
        distance = (self.subject - end) * (1 if condition.value == ">" else -1)
        constant = there.use(null_mean(distance), 1)
        same = rewrite(self.f, [suppose(eq(self.x, end))])
        general = discharge(same, eq(self.x, end))
        fact = self._averaged(
            there.knowing(constant), general, [(ONE, self.body), (-self.at(end), ONE)], "=="
        )
        height = rewrite(self.at(centre), [suppose(case)])
        return discharge(context.conclude(claim, fact, height), case)

    def _averaged(
        self, context: Context, general: Fact, line: list[tuple[Term, Term]], symbol: str = ""
    ) -> Fact:
        """From what holds at each x in range, the same of the means in `line`."""
        rule = expectation(line, symbol or (">=" if self.side > 0 else "<="))
        instance = pathwise(general, [(self.x, (), self.subject)])
        return averaged(context, rule, instance)

    def chord(self, depth: int) -> Fact:
        """Compare the mean of f with the chord between the ends of the range, at the mean."""
        known, x, c = limits(self.context, self.subject), self.x, self._c
        if (
            (ends := ends_of(known)) is None
            or self._regular(c)
            or any(len(s) < 2 for s, _ in known)
        ):
            raise Refused("no tangents reach both ends")
        (a, b), tangent = ends, self.tangent(depth)
        low, high, slope = self.at(a), self.at(b), substitute(self._slope, {c: x})
        under = (b - x) * low + (x - a) * high - (b - a) * self.f
        claim = implies(conjunction(*within(x, known)), self.side * under >= 0)
        tangents = [instantiate(tangent, {c: x, x: end}) for end in ends]
        general = arithmetic(claim, tangents, opaque=(self.f, low, high, slope))
        line = [(a - b, self.body), (high - low, self.subject), (b * low - a * high, ONE)]
        return self._averaged(self.context, general, line)


def _subgradient(f: Term, x: Term) -> Term:
    """The derivative of `f`, and at a kink that of one of its branches."""
    bent = next((p for p in subterms(f) if p.op in _BENT and x in p.free), None)
    if bent is None:
        return derivative(f, x)
    u, v = (bent.args[0], -bent.args[0]) if bent.op is absolute else bent.args
    first = indicator(u <= v if bent.op is minimum else u >= v)
    one, other = (_subgradient(substitute(f, {bent: branch}), x) for branch in (u, v))
    return first * one + (1 - first) * other


def _summands(term: Term) -> list[Term]:
    return [monomial_term(monomial) for monomial in grouped(term, lambda atom: atom.random)]


def relations(context: Context, bodies: list[Term]) -> Iterator[Fact]:
    """Both bounds, for each of `bodies` that is a function of another.

    Squares have their own, and what is linear in pieces is quicker to take outcome by outcome.
    """
    for body in (body for body in bodies if body.ops & {exp, log, ops.POW}):
        for curve in curves(context, body):
            summands = [g for g in _summands(curve.subject) if g.random]
            spread = curve.subject not in bodies and {*summands} <= {*bodies}
            if (spread or curve.subject in bodies) and body is not curve.subject**2 and curve.side:
                if spread:
                    with suppress(Refused):
                        yield parts(means.expanded(context, curve.subject))[-1]
                for bound in (curve.jensen, curve.chord):
                    with suppress(Refused):
                        yield bound(2)
