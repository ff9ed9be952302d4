"""The lemmas that the search may apply by itself. Plain data, which goes to a worker."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from pacproof.kernel import Assumption, Fact, postulate
from pacproof.logic.term import Term, subterms


@dataclass(frozen=True)
class Lemma:
    name: str
    title: str
    names: Mapping[str, Term] = field(hash=False)
    """Its variables and random variables, by the names that its file gives them."""
    hypotheses: tuple[Term, ...]
    claim: Term
    fact: Callable[[], Fact | None]
    """Checks the lemma, once, and returns ``hypotheses |- claim`` if it holds."""
    assumes: bool = False
    """It has an assumed step, so that any other lemma is to be preferred."""

    @property
    def needed(self) -> list[Term]:
        """The names that its statement mentions. Others serve only its proof, and need no value."""
        mentioned = set(subterms(self.claim, *self.hypotheses))
        return [term for term in self.names.values() if term in mentioned]


@dataclass(frozen=True)
class Library:
    load: Callable[[], Iterable[Lemma]]
    """Gives the bundled lemmas. A function at the top of a module, so that it can be pickled."""
    own: tuple[Lemma, ...] = ()
    """Those that the author of the theorem offers."""
    without: str = ""
    """The name of the bundled lemma that is being checked, if one is."""

    @property
    def bundled(self) -> list[Lemma]:
        return [lemma for lemma in self.load() if lemma.name != self.without]

    def unchecked(self) -> Library:
        """For advice, which is no verdict. To check a lemma could take longer than the step may."""
        return replace(self, load=partial(_as_stated, self.load))


def _as_stated(load: Callable[[], Iterable[Lemma]]) -> Iterator[Lemma]:
    """The lock vouches for those that assume nothing."""
    for lemma in (lemma for lemma in load() if not lemma.assumes):
        promise = Assumption(lemma.name, lemma.title, "a bundled lemma")
        yield replace(lemma, fact=partial(postulate, lemma.claim, lemma.hypotheses, promise))
