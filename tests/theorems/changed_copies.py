"""Bundled theorems with one change."""

from dataclasses import replace
from pathlib import Path

from pacproof import load
from pacproof.lemmas import library
from pacproof.proofs.checking.run import check
from pacproof.proofs.loading.finding import bundled


def changed(folder, name, old, new):
    """A copy of the theorem with `new` for `old`, and the line of that."""
    source = Path(bundled()[name]).read_text(encoding="utf-8")
    assert source.count(old) == 1
    path = folder / "changed.py"
    path.write_text(source.replace(old, new), encoding="utf-8")
    return load(path), source[: source.index(old)].count("\n") + 1


def checked_down_to(theorem, line, timeout):
    """The steps below a slip would each spend their time on doing without it."""
    proof = theorem.proof
    last = next(step for step in proof.steps if step.place.line == line and step.kind != "chain")
    above = replace(proof, entries=proof.entries[: proof.entries.index(last) + 1])
    [result] = check([above], library, timeout=timeout)
    return result
