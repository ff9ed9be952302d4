"""What the lock keeps of sequences and vectors: all that a statement's meaning depends on."""

import pytest

from pacproof import Theorem
from pacproof.proofs.lock.regressions import regressions
from pacproof.proofs.lock.snapshot import snapshot
from pacproof.proofs.model.results import TheoremResult


def begun():
    theorem = Theorem("T")
    theorem.let(n="int")
    return theorem


def changes(before, after):
    old, new = (snapshot(TheoremResult(t.proof, (), ()), {}) for t in (before, after))
    return [found.message for found in regressions("t.py", after.proof, old, new, lambda _: None)]


@pytest.mark.parametrize(("signature", "kind"), [("a(i)", "int"), ("a(i: int)", "real")])
def test_a_sequence_that_is_declared_otherwise_changes_the_statement(signature, kind):
    before, after = begun(), begun()
    before.let("a(i)", "real")
    after.let(signature, kind)
    for theorem in (before, after):
        theorem.conclude("Prod(a(k), (k, 1, n)) >= 0")
    assert changes(before, before) == []
    assert changes(before, after) == [f"{signature}: {kind}, in place of a(i): real"]


def test_the_dimension_of_a_parameter_is_part_of_the_statement():
    before, after = begun(), begun()
    for theorem, size in ((before, "n"), (after, "1")):
        theorem.define(d=size)
        theorem.let("f(x: Vector(d))", "real")
        theorem.conclude("f(0) >= 0")
    assert changes(before, after) == ["d = 1, in place of d = n"]


def test_an_assumption_about_a_fixed_vector_has_its_dimension():
    before, after = begun(), begun()
    for theorem, kind in ((before, "Vector(1)"), (after, "Vector(n)")):
        with theorem.fix("v", kind=kind):
            theorem.argued("norm(v) == abs(v[1])", why="it has one coordinate")
    [change] = changes(before, after)
    assert "v: Vector(n), in place of v: Vector(1)" in change


def test_a_norm_of_ones_own_changes_the_statement():
    before, after = begun(), begun()
    after.define("norm(x: vector)", "0*dot(x, x)")
    for theorem in (before, after):
        theorem.let(v="vector")
        theorem.conclude("norm(v) <= 1")
    assert changes(before, after) == [
        "norm(x: vector) = 0*dot(x, x), in place of the built-in norm"
    ]
