"""Normal forms: a term as a product of irreducible polynomials in opaque atoms.

Cancelling ``x/x`` is valid only where x is not 0, so every normal form lists the polynomials that
it takes to be nonzero. An atom is any other term, with its arguments in normal form.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import comb
from typing import TypeAlias

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from pacproof.kernel.fact import require
from pacproof.kernel.integers import floor
from pacproof.kernel.oracles.exact import exact_value
from pacproof.logic import ops
from pacproof.logic.signature import ENCLOSING, NUMBERS
from pacproof.logic.term import (
    MIRRORED,
    ONE,
    ZERO,
    Term,
    add,
    is_integer,
    mul,
    num,
    ordered,
    power,
    relation,
)

MAX_EXPONENT = 32
"""A higher power is an atom."""
MAX_ROOT = 12
MAX_MONOMIALS = 20_000
FOLDED_BITS = 20_000

Monomial: TypeAlias = tuple[tuple[Term, int], ...]
Polynomial: TypeAlias = Mapping[Monomial, fmpq]

_EXPANSIONS: dict[Term, Polynomial] = {}


@dataclass(frozen=True)
class Form:
    """``coefficient * product of factor**exponent``, wherever nothing in `nonzero` is 0."""

    coefficient: fmpq
    factors: Monomial = ()
    nonzero: frozenset[Term] = frozenset()

    @cached_property
    def term(self) -> Term:
        return monomial_term(self.factors, self.coefficient)

    @property
    def is_zero(self) -> bool:
        return not self.coefficient

    @cached_property
    def atoms(self) -> list[Term]:
        return ordered({atom for base, _ in self.factors for atom in atoms_of(base)})


def expansion(factor: Term) -> Polynomial:
    """The monomials of one factor of a normal form."""
    return _EXPANSIONS.get(factor) or {((factor, 1),): fmpq(1)}


@lru_cache(maxsize=50_000)
def atoms_of(factor: Term) -> frozenset[Term]:
    return frozenset(atom for monomial in expansion(factor) for atom, _ in monomial)


def monomial_term(monomial: Monomial, coefficient: fmpq | int = 1) -> Term:
    return mul(coefficient, *[atom if k == 1 else power(atom, k) for atom, k in monomial])


@lru_cache(maxsize=200_000)
def normal(term: Term) -> Form:
    """The normal form of a number."""
    match term.op:
        case ops.NUM:
            return Form(term.value)
        case ops.ADD:
            return _sum([normal(arg) for arg in term.args])
        case ops.MUL:
            return _product((normal(arg), 1) for arg in term.args)
        case ops.POW:
            return _power(*map(normal, term.args))
    if term.op.averages and not term.args[0].random:
        return normal(term.args[0])
    atom, nonzero = tidy_arguments(term)
    if atom.op is floor and is_integer(atom.args[0]):
        return _product([(normal(atom.args[0]), 1), (Form(fmpq(1), (), nonzero), 1)])
    if atom.op.averages and not atom.args[0].random:
        return _product([(normal(atom.args[0]), 1), (Form(fmpq(1), (), nonzero), 1)])
    return _atom(atom, nonzero)


@lru_cache(maxsize=50_000)
def difference(comparison: Term) -> Form:
    """The normal form of the left side minus the right."""
    return normal(comparison.args[0] - comparison.args[1])


def multiplied_out(factors: Monomial) -> Polynomial:
    """The product of `factors`, which have positive exponents."""
    atoms = ordered({atom for base, _ in factors for atom in atoms_of(base)})
    return _from_flint(_expand(fmpq(1), dict(factors), atoms), atoms)


def polynomial_in(term: Term, atoms: list[Term]) -> fmpq_mpoly:
    """`term` with one variable for each of `atoms`. It must have no other atom and no divisor."""
    form = normal(term)
    require(all(k > 0 for _, k in form.factors) and not form.nonzero, "it has a denominator")
    require(set(form.atoms) <= set(atoms), "it has other atoms")
    return _expand(form.coefficient, dict(form.factors), atoms)


def _atom(atom: Term, nonzero: frozenset[Term]) -> Form:
    if atom.args and all(arg.op is ops.NUM for arg in atom.args):
        value = exact_value(atom.op, [arg.value for arg in atom.args], FOLDED_BITS)
        if value is not None:
            return Form(value, (), nonzero)
    return Form(fmpq(1), ((atom, 1),), nonzero)


def _product(powers: Iterable[tuple[Form, int]]) -> Form:
    coefficient = fmpq(1)
    exponents: dict[Term, int] = {}
    nonzero: set[Term] = set()
    for form, k in powers:
        coefficient *= form.coefficient if k == 1 else form.coefficient**k
        nonzero |= form.nonzero
        for base, j in form.factors:
            exponents[base] = exponents.get(base, 0) + j * k
            if k < 0:
                nonzero.add(base)
    if coefficient == 0:
        return Form(coefficient, (), frozenset(nonzero))
    factors = tuple([(base, exponents[base]) for base in ordered(exponents) if exponents[base]])
    degree = max(map(abs, exponents.values()), default=0)
    require(degree <= MAX_EXPONENT**2, "the degree is too high")
    require(coefficient.height_bits() <= 50 * FOLDED_BITS, "the numbers are too large")
    return Form(coefficient, factors, frozenset(nonzero))


def _power(base: Form, exponent: Form) -> Form:
    nonzero = base.nonzero | exponent.nonzero
    if base.term is ONE or exponent.term is ZERO:
        return Form(fmpq(1), (), nonzero)
    k = exponent.coefficient
    if exponent.factors or abs(k.p) > MAX_EXPONENT or k.q > MAX_ROOT or base.is_zero:
        return _atom(Term(ops.POW, (base.term, exponent.term)), nonzero)
    if k.q > 1:  # a**(p/q) is (a**(1/q))**p; for negative a both are off their domains
        base = _atom(power(base.term, num(1, k.q)), nonzero)
    return _product([(base, int(k.p)), (Form(fmpq(1), (), nonzero), 1)])


def _sum(forms: list[Form]) -> Form:
    nonzero = frozenset().union(*(form.nonzero for form in forms))
    summands = [(form.coefficient, dict(form.factors)) for form in forms if not form.is_zero]
    bases = {base for _, powers in summands for base in powers}
    common = {base: min([powers.get(base, 0) for _, powers in summands]) for base in bases}
    rests = [
        (c, {b: powers.get(b, 0) - k for b, k in common.items() if powers.get(b, 0) > k})
        for c, powers in summands
    ]
    atoms = ordered({atom for _, rest in rests for base in rest for atom in atoms_of(base)})
    total = _ring(len(atoms)).constant(0)
    for coefficient, rest in rests:
        total += _expand(coefficient, rest, atoms)
    if total.is_zero():
        return Form(fmpq(0), (), nonzero)
    content, factors = total.factor()
    for factor, k in factors:
        base = _factor_term(_from_flint(factor, atoms))
        common[base] = common.get(base, 0) + int(k)
    return _product([(Form(content, tuple(common.items()), nonzero), 1)])


def _expand(coefficient: fmpq, powers: Mapping[Term, int], atoms: list[Term]) -> fmpq_mpoly:
    by_terms = 1
    for base, k in powers.items():
        if base in _EXPANSIONS:
            by_terms *= comb(len(_EXPANSIONS[base]) + k - 1, k)
    if by_terms > MAX_MONOMIALS:
        degree = sum(
            k * max(sum(j for _, j in m) for m in expansion(base)) for base, k in powers.items()
        )
        require(comb(degree + len(atoms), degree) <= MAX_MONOMIALS, "the polynomial is too large")
    product = _ring(len(atoms)).constant(coefficient)
    for base, k in powers.items():
        factor = _to_flint(base, atoms)
        product *= factor if k == 1 else factor**k
    return product


@cache
def _ring(atoms: int) -> fmpq_mpoly_ctx:
    return fmpq_mpoly_ctx.get(("x", max(atoms, 1)), "lex")


def _to_flint(factor: Term, atoms: list[Term]) -> fmpq_mpoly:
    ring = _ring(len(atoms))
    if factor not in _EXPANSIONS:
        return ring.gen(atoms.index(factor))
    values = {}
    for monomial, value in _EXPANSIONS[factor].items():
        exponents = [0] * len(atoms)
        for atom, k in monomial:
            exponents[atoms.index(atom)] = k
        values[tuple(exponents)] = value
    return ring.from_dict(values)


def _from_flint(polynomial: fmpq_mpoly, atoms: list[Term]) -> Polynomial:
    return {
        tuple([(atoms[i], int(k)) for i, k in enumerate(exponents) if k]): value
        for exponents, value in polynomial.terms()
    }


def _factor_term(polynomial: Polynomial) -> Term:
    term = add(*(monomial_term(monomial, value) for monomial, value in polynomial.items()))
    if len(polynomial) > 1:
        # x**33 + 2 is a polynomial in x and in the atom x**33: caches rely on one reading.
        _EXPANSIONS.setdefault(term, polynomial)
    else:
        require(term.op not in (ops.ADD, ops.MUL), "a lone monomial is not irreducible")
    return term


@lru_cache(maxsize=100_000)
def tidy_arguments(term: Term) -> tuple[Term, frozenset[Term]]:
    """`term` with its arguments in normal form, and the polynomials taken to be nonzero."""
    if term.op is ops.CONVERGES:
        inner, needed = tidy_arguments(term.args[0])
        return term.rebuilt([inner]), needed
    enclosed = term.op.binds or term.op in ENCLOSING or term.sort not in NUMBERS
    args, nonzero = [], frozenset[Term]()
    for arg in term.args:
        if enclosed or arg.sort not in NUMBERS:
            tidied, needed = _tidy_enclosed(arg)
        else:
            tidied, needed = normal(arg).term, normal(arg).nonzero
        args.append(tidied)
        nonzero |= needed
    if term.op is ops.REL and term.value in (">", ">="):
        return relation(args[1], MIRRORED[term.value], args[0]), nonzero
    return term.rebuilt(args), nonzero


def _tidy_enclosed(term: Term) -> tuple[Term, frozenset[Term]]:
    """A condition on an index or an outcome cannot leave its binder, so nothing may cancel."""
    if term.sort == "limit":
        return term, frozenset()
    if term.sort not in NUMBERS:
        return tidy_arguments(term)
    form = normal(term)
    if not any(condition.loose or condition.random for condition in form.nonzero):
        return form.term, form.nonzero
    tidied = list(map(_tidy_enclosed, term.args))
    nonzero = frozenset().union(*(needed for _, needed in tidied))
    return term.rebuilt(arg for arg, _ in tidied), nonzero
