"""The table of axioms, which the subjects fill."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from pacproof.kernel.fact import Fact, mint, require, rule
from pacproof.logic import ops
from pacproof.logic.term import (
    Operand,
    Term,
    conjunction,
    disjunction,
    eq,
    implies,
    indicator,
    is_number,
    is_statement,
    lift,
    negation,
)

Axiom: TypeAlias = tuple[Term, Term]
"""A domain, and a statement that holds on it when functions are 0 off their own domains."""

AXIOMS: dict[str, Callable[..., Axiom]] = {}
both, either = conjunction, disjunction


def axioms(**rows: Callable[..., Axiom]) -> None:
    """Add rows to the table. Each takes any numbers."""
    require(AXIOMS.keys().isdisjoint(rows), "there is such an axiom already")
    AXIOMS.update(rows)


def same_order(a: Term, b: Term, fa: Term, fb: Term) -> Term:
    """That `fa` compares with `fb` as `a` does with `b`."""
    return either(both(a < b, fa < fb), both(eq(a, b), eq(fa, fb)), both(a > b, fa > fb))


def small_order(k: Term) -> int:
    require(k.op is ops.NUM and k.value.q == 1 and 1 <= k.value <= 64, "the order is 1 to 64")
    return int(k.value.p)


@rule
def axiom(name: str, *args: Operand) -> Fact:
    """``domain implies statement`` for one row of the table."""
    terms = [lift(arg) for arg in args]
    require(name in AXIOMS, f"there is no axiom {name}")
    require(all(map(is_number, terms)), "an axiom is about numbers")
    return mint(implies(*AXIOMS[name](*terms)))


@rule
def indicator_axiom(event: Term) -> Fact:
    """The indicator of `event` is 1 where it holds, and 0 elsewhere."""
    require(is_statement(event), "an event is a proposition")
    value = indicator(event)
    return mint(either(both(event, eq(value, 1)), both(negation(event), eq(value, 0))))
