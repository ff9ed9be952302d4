"""Ground instances of the axioms for the atoms of a goal: what z3 is told about them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import gcd

from flint import arb, fmpq, fmpq_mat

from pacproof.kernel import Fact, Refused, discharge, instantiate, suppose
from pacproof.kernel.arithmetic import rewrite
from pacproof.kernel.axioms import axiom, indicator_axiom
from pacproof.kernel.enclosure import compute
from pacproof.kernel.integers import floor
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import fresh
from pacproof.logic.term import Term, add, conjunction, eq, is_integer, is_number
from pacproof.search import budgets
from pacproof.search.algebra import constant, monomials, simplest_between
from pacproof.search.prove.subjects import for_atom
from pacproof.search.sampling import rational, value_at


@lru_cache(maxsize=20_000)
def defining(atom: Term) -> tuple[Fact, ...]:
    """What pins an atom down, or at least gives its sign."""
    try:
        own = (
            [indicator_axiom(atom.args[0])] if atom.op is ops.IND else for_atom(atom).defining(atom)
        )
        return (*enclosure(atom), *own)
    except Refused:
        return ()


@lru_cache(maxsize=5000)
def enclosure(term: Term, digits: int = 9) -> tuple[Fact, ...]:
    """Rational bounds on a constant."""
    value = None if term.free else value_at(Point({}), term)
    if value is None:
        return ()
    if not isinstance(value, arb):
        return (compute(eq(term, value)),)
    middle = rational(value)
    slack = abs(middle) / 10**digits + 4 * rational(value.rad()) + fmpq(1, 10**40)
    low = simplest_between(middle - 2 * slack, middle - slack)
    high = simplest_between(middle + slack, middle + 2 * slack)
    return (compute(conjunction(term > low, term < high)),)


@lru_cache(maxsize=20_000)
def tangents(atom: Term) -> tuple[Fact, ...]:
    """The bounds that every proof uses first."""
    return tuple(for_atom(atom).tangents(atom)) if atom.free else ()


def is_varying(atom: Term) -> bool:
    """Whether it has no `enclosure`, which would say more than any axiom."""
    return bool(atom.free) or atom.random or ops.UNSPECIFIED in atom.ops


def pairwise(atoms: Sequence[Term]) -> Iterator[Fact]:
    """Order and equality between two applications of one function."""
    for a, b in combinations(atoms, 2):
        if a.op == b.op and (a.free or b.free or a.op is ops.UNSPECIFIED):
            yield from _pair(a, b)


@lru_cache(maxsize=20_000)
def _pair(a: Term, b: Term) -> tuple[Fact, ...]:
    return tuple(congruence(a, b) if a.op is ops.UNSPECIFIED else for_atom(a).compared(a, b))


def congruence(a: Term, b: Term) -> tuple[Fact, ...]:
    return () if a.value != b.value or a.random or b.random else (equal_values(a, b),)


def equal_values(a: Term, b: Term) -> Fact:
    """Of two terms that differ only in some numbers: where those are equal, so are the terms."""
    values: dict[Term, Term] = {}
    same: list[Term] = []

    def shape(x: Term, y: Term, top: bool = False) -> Term:
        if x is y:
            return x
        if top or not is_number(x):
            return x.rebuilt(shape(*pair) for pair in zip(x.args, y.args, strict=True))
        sort = "int" if is_integer(x) and is_integer(y) else "real"
        for side in (x, y):
            values[fresh(sort, a, b, values, stem="u")] = side
        same.append(eq(*list(values)[-2:]))
        return same[-1].args[0]

    general = rewrite(shape(a, b, top=True), [suppose(equation) for equation in same])
    return instantiate(discharge(general, *same), values)


def integer_splits(atoms: Sequence[Term], model: dict[Term, fmpq]) -> list[Fact]:
    """Rule out a model that gives an integer a fractional value."""
    fractional = [atom for atom in atoms if is_integer(atom) and model.get(atom, fmpq(0)).q > 1]
    splits = [axiom("integer_gap", atom, model[atom].floor()) for atom in fractional]
    for a, b in combinations([atom for atom in atoms if is_integer(atom) and atom in model], 2):
        if (model[a] - model[b]).q > 1 and abs(model[a] - model[b]) < 4:
            splits.append(axiom("integer_gap", a - b, (model[a] - model[b]).floor()))
    return splits


def carries(atoms: Sequence[Term]) -> Iterator[Fact]:
    """Where one floor is of a whole combination of what others are of, their few differences."""
    floors = [atom for atom in atoms if atom.op is floor and atom.free]
    rows = [{m: c for m, c in monomials(atom.args[0]).items() if m} for atom in floors]
    keys = list(dict.fromkeys(key for row in rows for key in row))
    matrix, _ = fmpq_mat([[row.get(key, 0) for row in rows] for key in keys]).numer_denom()
    kernel, rank = matrix.nullspace()
    for column in kernel.transpose().tolist()[:rank]:
        weights = [int(weight) // gcd(*map(int, column)) for weight in column]
        if (size := sum(map(abs, weights))) <= budgets.FEW_VALUES:
            pairs = list(zip(weights, floors, strict=True))
            exact = constant(add(*(weight * atom.args[0] for weight, atom in pairs))) or fmpq(0)
            whole = add(*(weight * atom for weight, atom in pairs))
            yield from (axiom("integer_gap", whole, exact.floor() + k) for k in range(-size, size))
