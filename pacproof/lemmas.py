"""Named results, for ``by=`` and for the search to apply by itself.

Each ``theories/SUBJECT/lemmas/NAME.py`` is an ordinary theorem file, and adding one is all that it
takes to add a lemma. A lemma is checked like any theorem in each run that needs it, and what uses
it inherits what it rests on.
"""

from __future__ import annotations

import os
from dataclasses import replace
from functools import cache, partial
from glob import escape, glob
from typing import cast

from pacproof.kernel import Fact
from pacproof.proofs.authoring.theorem import Theorem
from pacproof.proofs.checking.instances import as_lemma
from pacproof.proofs.checking.run import TIMEOUT, check_with
from pacproof.proofs.checking.tasks import Decide
from pacproof.proofs.loading.finding import theorem_files
from pacproof.proofs.loading.theorem_files import load_file
from pacproof.proofs.model.proof import Proof
from pacproof.runtime.files import PACKAGE
from pacproof.runtime.pool import Deliver, Inline, Job, T
from pacproof.search.lemmas.library import Lemma, Library

_FACTS: dict[Proof, Fact | None] = {}


@cache
def files() -> dict[str, str]:
    """The file of each lemma, by name."""
    folders = glob(os.path.join(escape(PACKAGE), "theories", "*", "lemmas"))
    return dict(sorted(pair for folder in folders for pair in theorem_files(folder).items()))


@cache
def bundled() -> tuple[Lemma, ...]:
    """The lemmas as the search sees them. Each is checked when it is first needed."""
    proofs = (load_file(path).proof for path in files().values())
    return tuple(as_lemma(proof, partial(_fact, proof)) for proof in proofs)


library = Library(bundled)


class _ProofsOnly(Inline):
    """The search needs a lemma's fact, and has no use for a counterexample to one of its steps."""

    def submit(self, job: Job[T], share: float, deliver: Deliver[T]) -> None:
        asked = cast(Job[T], replace(job, proof_only=True)) if isinstance(job, Decide) else job
        super().submit(asked, share, deliver)


def _fact(proof: Proof) -> Fact | None:
    """A lemma names the lemmas that it uses, so its check needs no library."""
    if proof not in _FACTS:
        _FACTS[proof] = None  # out of reach while it is being checked
        try:
            [result] = check_with(_ProofsOnly(TIMEOUT), [proof], None)
        finally:
            del _FACTS[proof]
        _FACTS[proof] = result.fact
    return _FACTS[proof]


__all__ = list(files())


def __getattr__(name: str) -> Theorem:
    if (path := files().get(name)) is None:
        raise AttributeError(f"there is no lemma named {name}")
    return load_file(path)


def __dir__() -> list[str]:
    return __all__
