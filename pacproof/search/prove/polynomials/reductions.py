"""Simpler problems whose proofs give that of a problem: with no equations, on an orthant, weak."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations, islice, product
from random import Random

from flint import fmpq, fmpq_mat, fmpq_mpoly

from pacproof.kernel import Fact, cut, instantiate, suppose
from pacproof.kernel.arithmetic import arithmetic
from pacproof.logic.binding import fresh
from pacproof.logic.term import Term, eq, relation
from pacproof.search import budgets
from pacproof.search.context import Context
from pacproof.search.explanation import Parts, listing
from pacproof.search.prove.polynomials.problem import (
    A,
    P,
    Problem,
    R,
    Sign,
    by_identity,
    distinct,
    is_homogeneous,
    ring_of,
    transferred,
    variables_of,
)


@dataclass(frozen=True)
class Reduction:
    problem: Problem
    back: Callable[[Fact], Fact] = lambda proof: proof
    """From a proof of `problem`, one of the problem that was reduced."""
    words: Parts = ()

    def then(self, other: Reduction) -> Reduction:
        words = self.words + other.words
        return Reduction(other.problem, lambda proof: self.back(other.back(proof)), words)


_Rewritten = tuple[fmpq_mpoly, fmpq_mpoly]
"""A polynomial's new form, and the positive factor by which that is the larger."""
_Rewrite = Callable[[fmpq_mpoly], _Rewritten | None]


def without_equations(problem: Problem) -> Reduction:
    """Each equation that can be is used up, to make the target homogeneous or to remove an atom."""
    for equation in problem.equations:
        for words, rewrite in (*_homogenising(problem, equation), *_solving(problem, equation)):
            if found := _rewritten(problem, equation, rewrite, words):
                return found.then(without_equations(found.problem))
    return Reduction(problem)


def _rewritten(problem: Problem, equation: Sign, how: _Rewrite, words: Parts) -> Reduction | None:
    one, target = problem.ring.constant(1), how(problem.target)
    if target is None or target[0].total_degree() > budgets.POLYNOMIAL_DEGREE:
        return None

    def moved(sign: Sign, new: _Rewritten) -> Fact:
        return transferred(
            problem, sign.prove(), (sign.polynomial, new[1]), (new[0], one), equation
        )

    known = [
        Sign(new[0], sign.symbol, cache(partial(moved, sign, new)))
        if new[0] != sign.polynomial
        else sign
        for sign in problem.known
        if sign is not equation and (new := how(sign.polynomial))
    ]
    wanted = problem.target, target[1]
    back = partial(transferred, problem, known=(target[0], one), wanted=wanted, equation=equation)
    return Reduction(replace(problem, target=target[0], known=distinct(known)), back, words)


def _gathered(p: fmpq_mpoly, key: Callable[[Sequence[int]], int]) -> dict[int, fmpq_mpoly]:
    groups: dict[int, dict[tuple[int, ...], fmpq]] = {}
    for exponents, value in p.terms():
        groups.setdefault(int(key(exponents)), {})[exponents] = value
    return {k: p.context().from_dict(terms) for k, terms in groups.items()}


def _positive_side(problem: Problem, polynomial: fmpq_mpoly) -> int:
    sign = problem.context.sign(problem.term(polynomial))
    return {">": 1, "<": -1}.get(sign.claim.value, 0) if sign else 0


def _homogenising(problem: Problem, equation: Sign) -> Iterator[tuple[Parts, _Rewrite]]:
    """With ``high == low`` of two degrees, their quotient is a 1 that raises any degree."""
    parts = _gathered(equation.polynomial, sum)
    if len(parts) != 2 or not (side := -_positive_side(problem, parts[min(parts)])):
        return
    high, low, step = side * parts[max(parts)], -side * parts[min(parts)], max(parts) - min(parts)

    def rewrite(polynomial: fmpq_mpoly) -> _Rewritten | None:
        own = _gathered(polynomial, sum)
        if not own or any((max(own) - k) % step for k in own):
            return None
        most, lacks = (max(own) - min(own)) // step, {k: (max(own) - k) // step for k in own}
        raised = (part * high ** lacks[k] * low ** (most - lacks[k]) for k, part in own.items())
        return sum(raised, 0 * high), low**most

    stated = eq(problem.term(high), problem.term(low))
    yield ("Make it homogeneous by ", stated, ". "), rewrite


def _solving(problem: Problem, equation: Sign) -> Iterator[tuple[Parts, _Rewrite]]:
    """With ``a*x == b`` and a positive, x is b/a."""
    xs = problem.ring.gens()
    for i in (i for i, degree in enumerate(equation.polynomial.degrees()) if degree == 1):
        slope = equation.polynomial.derivative(i)
        if side := _positive_side(problem, slope):
            a, b = side * slope, side * (slope * xs[i] - equation.polynomial)
            words = ("Put ", problem.term(b) / problem.term(a), " for ", problem.atoms[i], ". ")
            yield words, partial(_at_quotient, i, b, a)


def _at_quotient(i: int, b: fmpq_mpoly, a: fmpq_mpoly, polynomial: fmpq_mpoly) -> _Rewritten:
    own = _gathered(polynomial, lambda exponents: exponents[i])
    most = max(own, default=0)
    return sum((p.subs({i: 1}) * b**k * a ** (most - k) for k, p in own.items()), 0 * a), a**most


def weakened(problem: Problem) -> Reduction | None:
    """A polynomial is positive if it is at least a small multiple of a positive monomial."""
    if problem.symbol == ">=":
        return Reduction(problem)
    strict = [sign.polynomial for sign in problem.known if sign.symbol == ">"]
    xs, one = problem.ring.gens(), problem.ring.constant(1)
    usable = [
        (value, exponents)
        for exponents, value in problem.target.terms()
        if value > 0 and all(x in strict for x, k in zip(xs, exponents, strict=True) if k)
    ]
    if not usable and is_homogeneous(problem.target):
        return None
    size, exponents = max(usable, default=(min(map(abs, problem.target.coeffs())), one.monomial(0)))
    slack = problem.ring.term(size / budgets.SLACK, exponents)
    weak = replace(problem, target=problem.target - slack, symbol=">=")

    def back(proof: Fact) -> Fact:
        values = {A: slack, P: problem.target, R: weak.target}
        terms = {letter: problem.term(value) for letter, value in values.items()}
        premises = (A > 0, problem.positive(slack)), (R >= 0, proof)
        return by_identity(problem.context, P > 0, eq(P, R + A), terms, *premises)

    return Reduction(weak, back)


def orthants(problem: Problem) -> Iterator[Reduction]:
    """The target as a form in new variables, each of which stands for a known linear inequality."""
    used = variables_of(problem.target)
    linear = [sign for sign in problem.inequalities if sign.polynomial.total_degree() == 1]
    groups = _joined(used, [variables_of(sign.polynomial) for sign in linear])
    options = [list(_frames(group, linear)) for group in groups]
    for frames in islice(product(*options), budgets.ORTHANTS):
        found = _on_orthant(problem, frames)
        if not is_negative_somewhere(found.problem.target):
            yield found


def is_negative_somewhere(form: fmpq_mpoly) -> bool:
    """At some points of the orthant, which include faces and very unequal coordinates."""
    rng, sizes = Random(0), [fmpq(k) for k in (0, 1, 1, 2, 3, 5, 11, 40, 1000)]
    count = form.context().nvars()
    return any(form(*rng.choices(sizes, k=count)) < 0 for _ in range(60))


def _joined(used: frozenset[int], links: Sequence[frozenset[int]]) -> list[frozenset[int]]:
    groups = [frozenset([i]) for i in sorted(used)]
    for link in links:
        if link <= used:
            joined = link.union(*(group for group in groups if group & link))
            groups = [*(group for group in groups if not group & link), joined]
    return groups


@dataclass(frozen=True)
class _Frame:
    """Linear inequalities of which some variables, and 1 if they bound a simplex, are made."""

    variables: tuple[int, ...]
    signs: tuple[Sign, ...]
    inverse: fmpq_mat
    """Its rows give each variable, and then 1, in the inequalities and (for a cone) 1."""

    @property
    def is_simplex(self) -> bool:
        return len(self.signs) > len(self.variables)


def _frames(group: frozenset[int], linear: Sequence[Sign]) -> Iterator[_Frame]:
    own = [sign for sign in linear if variables_of(sign.polynomial) <= group]
    variables, count = tuple(sorted(group)), len(group)
    for signs in (*combinations(own, count + 1), *combinations(own, count))[: budgets.FRAMES]:
        rows = [_coefficients(sign.polynomial, variables) for sign in signs]
        matrix = fmpq_mat([*rows, [fmpq(0)] * count + [fmpq(1)]][: count + 1])
        if matrix.det() != 0:
            frame = _Frame(variables, signs, matrix.inv())
            if not frame.is_simplex or min(frame.inverse.tolist()[-1]) > 0:
                yield frame


def _coefficients(linear: fmpq_mpoly, variables: Sequence[int]) -> list[fmpq]:
    zero = [fmpq(0)] * linear.context().nvars()
    return [*(linear.derivative(i)(*zero) for i in variables), linear(*zero)]


def _on_orthant(problem: Problem, frames: Sequence[_Frame]) -> Reduction:
    """Each simplex makes its own variables homogeneous. The cones share one more, which is 1."""
    one = Sign(problem.ring.constant(1), ">", lambda: arithmetic(relation(1, ">", 0)))
    signs = [*(sign for frame in frames for sign in frame.signs), one]
    ring = ring_of(len(signs))
    us = dict(zip(signs, ring.gens(), strict=True))
    values, of_cones = [ring.constant(0)] * len(problem.atoms), list[int]()
    units: list[tuple[list[int], fmpq_mpoly]] = []
    for frame in frames:
        own = [*(us[sign] for sign in frame.signs), ring.constant(1)]
        *rows, last = (
            sum((c * u for c, u in zip(row, own, strict=False)), ring.constant(0))
            for row in frame.inverse.tolist()
        )
        for i, row in zip(frame.variables, rows, strict=True):
            values[i] = row
        places = [signs.index(sign) for sign in frame.signs]
        if frame.is_simplex:
            units.append((places, last))
        else:
            of_cones += places
    form = problem.target.compose(*values, ctx=ring)
    for places, unit in [*units, (of_cones, us[one])]:
        parts = _gathered(form, lambda ks, places=places: sum(ks[i] for i in places))  # type: ignore[misc]
        form = sum((part * unit ** (max(parts) - k) for k, part in parts.items()), 0 * unit)
    return _in_new_variables(problem, form, signs)


def _in_new_variables(problem: Problem, form: fmpq_mpoly, signs: Sequence[Sign]) -> Reduction:
    """With each variable's inequality put for it, `form` is the target."""
    kept = [i for i in range(len(signs)) if i in variables_of(form)] or [0]
    ring = ring_of(len(kept))
    images = [ring.gen(kept.index(i)) if i in kept else ring.constant(0) for i in range(len(signs))]
    names: dict[Term, Sign] = {}
    for i in kept:
        names[fresh("real", problem.context.variables, names, stem="u")] = signs[i]
    conditions = [relation(u, sign.symbol, 0) for u, sign in names.items()]
    known = tuple(
        Sign(x, condition.value, partial(suppose, condition))
        for x, condition in zip(ring.gens(), conditions, strict=True)
    )
    context = Context(problem.context.session, conditions)
    inner = Problem(context, tuple(names), form.compose(*images, ctx=ring), problem.symbol, known)
    terms = {u: problem.term(sign.polynomial) for u, sign in names.items()}

    def back(proof: Fact) -> Fact:
        instance = cut(instantiate(proof, terms), *(sign.prove() for sign in names.values()))
        values = {P: problem.term(problem.target), R: instance.claim.args[0]}
        wanted, given = (relation(letter, problem.symbol, 0) for letter in (P, R))
        return by_identity(problem.context, wanted, eq(P, R), values, (given, instance))

    words = ("Write it as a form in ", *listing(terms.values()), ", which are not negative. ")
    return Reduction(inner, back, words)
