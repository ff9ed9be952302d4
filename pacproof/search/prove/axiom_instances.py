"""Ground instances of the axioms for the atoms of a goal: what z3 is told about them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from flint import arb, fmpq

from pacproof.kernel import Fact, Refused, always, detach, discharge, instantiate, suppose
from pacproof.kernel.arithmetic import arithmetic, rewrite
from pacproof.kernel.axioms import axiom, indicator_axiom
from pacproof.kernel.enclosure import compute
from pacproof.kernel.oracles.point import Point
from pacproof.logic.binding import fresh
from pacproof.logic.term import Term, conjunction, eq, floor, implies, indicator, is_integer, num
from pacproof.search.algebra import is_root, simplest_between
from pacproof.search.sampling import rational, value_at
from pacproof.theories.probability.rules import binomial_order, expectation


@lru_cache(maxsize=20_000)
def defining(atom: Term) -> tuple[Fact, ...]:
    """What pins an atom down, or at least gives its sign."""
    try:
        return (*enclosure(atom), *_defining(atom))
    except Refused:
        return ()


def _defining(atom: Term) -> Iterator[Fact]:
    args = atom.args
    match atom.op:
        case "pow" if is_root(atom):
            yield axiom("root", args[0], args[1].value.q)
        case "pow":
            yield axiom("power_sign", *args)
            yield axiom("power_of_zero", *args)
            yield _positive_power(atom)
            if all(map(is_integer, args)):
                yield axiom("integer_power", *args)
                yield axiom("floor", atom)
                yield from (axiom("integer_gap", floor(atom) + floor(-atom), k) for k in (-1, 0))
        case "abs" | "min" | "max" | "floor":
            yield axiom(atom.op, *args)
        case "ind":
            yield indicator_axiom(args[0])
        case "mean" if args[0].op == "ind":
            yield from _probability_range(args[0].args[0])
        case "factorial":
            yield axiom("factorial_positive", *args)
        case "binomial":
            yield axiom("binomial_sign", *args)
            yield axiom("binomial_outside", *args)
        case _ if not atom.free and not atom.random and "unspecified" not in atom.ops:
            return
        case "exp":
            yield axiom("exp_positive", *args)
            yield axiom("exp_order", args[0], 0)
        case "log":
            yield axiom("log_order", args[0], 1)
        case "Phi":
            yield axiom("Phi_range", *args)
            yield axiom("Phi_order", args[0], 0)


def _positive_power(atom: Term) -> Fact:
    rule = axiom("power_exp", *atom.args)
    as_exp = (rule.claim.args[1] if rule.claim.op == "implies" else rule.claim).args[1]
    positive = axiom("exp_positive", as_exp.args[0])
    claim = implies(atom.args[0] > 0, atom > 0)
    return arithmetic(claim, [rule, positive], opaque=(atom, as_exp, atom.args[0]))


def _probability_range(event: Term) -> Iterator[Fact]:
    value = indicator(event)
    for combination in ([(num(1), value)], [(num(-1), value), (num(1), num(1))]):
        rule = expectation(combination, ">=")
        (inequality,) = rule.claim.args[0].args
        fact = indicator_axiom(event)
        yield detach(rule, always(arithmetic(inequality, [fact], opaque=(value,))))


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
    """The two bounds on exp and on log that every proof uses first."""
    if not atom.free or atom.op not in ("exp", "log"):
        return ()
    (u,) = atom.args
    if atom.op == "exp":
        return (axiom("exp_tangent", u, 0),)
    return axiom("log_tangent", u, 1), axiom("log_pade", u)


def pairwise(atoms: Sequence[Term]) -> Iterator[Fact]:
    """Order and equality between two applications of one function."""
    for a, b in combinations(atoms, 2):
        if a.op == b.op and (a.free or b.free or a.op == "unspecified"):
            yield from _pair(a, b)


@lru_cache(maxsize=20_000)
def _pair(a: Term, b: Term) -> tuple[Fact, ...]:
    if a.op in ("exp", "log", "Phi"):
        return (axiom(f"{a.op}_order", a.args[0], b.args[0]),)
    if a.op == "mean":
        return _likelier(a, b)
    if a.op == "floor":
        pairs = [(a, b), (b, a), (a + b, num(-1)), (a + b, num(-2))]
        for f, g in ((a, b), (b, a)):  # the floor of a square root is settled by its square
            pairs += [(f**2, g), ((f + 1) ** 2, g)] if is_root(f.args[0]) else []
        return tuple(axiom("integer_gap", *pair) for pair in pairs)
    if a.op in ("unspecified", "factorial") and a.value == b.value and not (a.random or b.random):
        return _congruence(a, b)
    return ()


def _likelier(a: Term, b: Term) -> tuple[Fact, ...]:
    """Two binomial tails from one threshold are ordered as their parameters are."""
    events = [atom.args[0].args[0] for atom in (a, b) if atom.args[0].op == "ind"]
    if len(events) < 2 or any(e.op != "rel" or e.value not in ("<", "<=") for e in events):
        return ()
    (c, first), (d, second) = (event.args for event in events)
    if c is not d or c.random or events[0].value != events[1].value:
        return ()
    if any(s.op != "random" or s.value[1] != "binomial" for s in (first, second)):
        return ()
    strict = events[0].value == "<"
    return binomial_order(first, second, c, strict), binomial_order(second, first, c, strict)


def _congruence(a: Term, b: Term) -> tuple[Fact, ...]:
    """Equal arguments give equal values."""
    olds: list[Term] = []
    for _ in range(2 * len(a.args)):
        olds.append(fresh("real", a, b, olds, stem="u"))
    lefts, rights = olds[::2], olds[1::2]
    same = [eq(x, y) for x, y in zip(lefts, rights, strict=True)]
    general = discharge(rewrite(a.rebuilt(lefts), [suppose(e) for e in same]), *same)
    values = dict(zip(lefts + rights, a.args + b.args, strict=True))
    return (instantiate(general, values),)


def integer_splits(atoms: Sequence[Term], model: dict[Term, fmpq]) -> list[Fact]:
    """Rule out a model that gives an integer a fractional value."""
    fractional = [atom for atom in atoms if is_integer(atom) and model.get(atom, fmpq(0)).q > 1]
    splits = [axiom("integer_gap", atom, model[atom].floor()) for atom in fractional]
    for a, b in combinations([atom for atom in atoms if is_integer(atom) and atom in model], 2):
        if (model[a] - model[b]).q > 1 and abs(model[a] - model[b]) < 4:
            splits.append(axiom("integer_gap", a - b, (model[a] - model[b]).floor()))
    return splits
