"""Judges what the kernel offers as a counterexample."""

from __future__ import annotations

from typing import Any

from pacproof.logic import ops
from pacproof.logic.signature import OPS
from pacproof.logic.term import Term, subterms
from tests.oracle.numbers import NoValue
from tests.oracle.terms import Oracle

_EVERYWHERE = {"num", "bound", "add", "mul", "abs", "min", "max", "floor", "exp", "ind", "rel"}
_EVERYWHERE |= {"true", "false", "not", "and", "or", "implies", "plus", "scaled", "dot"}


def check_counterexample(counterexample: Any) -> None:
    """Judge a kernel's `Counterexample` anew, and raise `AssertionError` if it is not one.

    Finite ranges are gone through. Other quantifiers, suprema and that a function is total are
    sampled. `Unsure` says that sampling could not tell the value of a supremum.
    """
    goal, values = counterexample.goal, dict(counterexample.values)
    outcomes = [(weight, dict(row)) for weight, row in counterexample.outcomes]
    oracle = Oracle(values, outcomes, thorough=True)
    for name, value in values.items():
        _check_value(name, value, oracle)
    if outcomes:
        weights = [oracle.value(weight) for weight, _ in outcomes]
        assert min(weights) > 0, "an outcome has no probability"
        assert sum(weights) == 1, "the probabilities do not add up to 1"
    given = [oracle.status(term) for term in (*goal.hypotheses, *goal.conditions)]
    status = None if None in given or False in given else oracle.status(goal.claim)
    assert not oracle.lawless(), "a variable has another law"
    assert False not in given, "a hypothesis excludes the point"
    assert status is not True, "the claim holds at the point"
    assert not oracle.overlong, f"{oracle.overlong} has more coordinates than its dimension"
    assert (status is None) == (counterexample.term is not None), "false and undefined are mixed up"
    picked = any(name.op.name == "unspecified" for name in values)
    verdict = "unjustified" if picked else "undefined" if status is None else "refuted"
    assert counterexample.verdict == verdict, f"the verdict should be {verdict}"


def _check_value(name: Term, value: Term, oracle: Oracle) -> None:
    """That it is a constant of the variable's sort, and has a value at all arguments."""
    *parameters, result = name.sort.split("->")
    assert not value.free, f"{name} is no constant"
    for sort in parameters:
        assert value.op.name == "lambda", f"{name} has too few parameters"
        assert value.value == sort, f"a parameter of {name} is not {sort}"
        value = value.args[0]
    assert value.sort in (("vector",) if result == "vector" else ("int", "real")), "another sort"
    partial = [part for part in subterms(value) if part.op.name not in _EVERYWHERE]
    if result != "int" and all(map(_has_value, partial)):
        return
    if result == "vector":
        value = Term(OPS["dot"], (value, value))
    fits = Term(ops.ISINT, (value,)) if result == "int" else Term(ops.REL, (value, value), "==")
    for sort in reversed(parameters):
        fits = Term(ops.FORALL, (fits,), sort)
    status = oracle.status(fits)
    assert status is not None, f"{name} is not defined everywhere"
    assert status, f"{name} is no integer"


def _has_value(term: Term) -> bool:
    try:
        return not term.loose and Oracle().value(term) is not None
    except NoValue:
        return False
