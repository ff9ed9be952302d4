"""A proof as the author wrote it: immutable data, with nothing checked yet."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Protocol, TypeAlias, get_args

from pacproof.logic import ops
from pacproof.logic.term import Term, conjunction, implies, subterms
from pacproof.proofs.model.place import Place
from pacproof.search.outcome import Hint
from pacproof.syntax.entries import Arbitrary
from pacproof.syntax.formula import Formula
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.latex import with_own
from pacproof.syntax.tree import UNRESERVED
from pacproof.theories.asymptotics.symbols import Asymptotic
from pacproof.theories.finite.checks import Check

StepKind: TypeAlias = Literal[
    "claim", "link", "chain", "cover", "cases", "assumption", "conclusion", "erratum"
]
"""A `chain` joins the ends of its links; `cover` says that cases cover, and `cases` joins them."""


@dataclass(frozen=True)
class Statement:
    """A proposition, in the author's form and as the kernel reads it."""

    text: str
    formula: Formula
    term: Term
    asymptotic: Asymptotic | None = None
    """With ``f == O(g)`` and the like, whose `term` has unspecified constants of its own."""
    check: Check | None = None
    """With a finite check: `text` is prose, `term` the fact that it yields, `formula` a filler."""
    unread: bool = False
    """With a link that could not be read: `text` is its LaTeX, and the rest says nothing."""
    place: Place | None = field(default=None, compare=False)
    """With a hypothesis or a condition: where it is stated."""
    assumed: bool = False
    """In a draft: it is a ``let`` that defines no name, so what uses it rests on it."""
    hiding: frozenset[str] = field(default=frozenset(), compare=False)
    """The built-in calls, such as ``norm``, that a declaration had hidden when it was read."""


@dataclass(frozen=True, eq=False)
class Block:
    """A stretch of the proof with conditions of its own."""

    kind: Literal["case", "otherwise", "suppose", "fix"]
    conditions: tuple[Statement, ...]
    place: Place
    blocks: tuple[Block, ...]
    """The blocks around it, outermost first."""
    variable: Term | None = None
    """With `fix`: the variable that is generalised on the way out."""
    first_case: Block | None = None
    """With a case other than the first: the one that opened the split."""
    sort: str = ""
    """With `fix`: the kind of its variable, as it was written."""

    @property
    def terms(self) -> tuple[Term, ...]:
        return tuple(condition.term for condition in self.conditions)


@dataclass(frozen=True)
class Declaration:
    kind: Literal["let", "define", "unspecified"]
    signature: str
    meaning: str
    place: Place
    blocks: tuple[Block, ...]
    words: str = ""
    """With a quantity that the kernel names: what it is."""
    about: str = ""
    """With any other unspecified quantity: what its author says that it is."""


@dataclass(frozen=True)
class Note:
    """The author's prose."""

    text: str
    place: Place
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Use:
    """Another theorem as a reason, with what some of its names stand for."""

    proof: Proof
    bindings: Mapping[str, Term]
    namesakes: Mapping[str, Term] = field(default_factory=dict)
    """For its other families and random variables, those of the same name where the step stands."""


@dataclass(frozen=True)
class Pointwise:
    """A general or almost sure fact as a reason, applied outcome by outcome."""

    step: Step


@dataclass(frozen=True)
class Grid:
    """Values for some variables, at which an assumed claim is put to the test."""

    points: tuple[tuple[tuple[Term, Term], ...], ...]
    quantities: tuple[tuple[str, Callable[..., object]], ...] = ()
    """The author's functions that compute its unspecified quantities, by name."""


@dataclass(frozen=True)
class Trust:
    """Why an assumed step is believed."""

    kind: Literal["argued", "cited"]
    source: str
    evidence: Grid | Check | Callable[[], object] | None = None


Rank: TypeAlias = Literal["false statement", "false step", "gap", "typo", "edge case"]
RANKS: tuple[Rank, ...] = get_args(Rank)
"""The worst comes first."""


@dataclass(frozen=True)
class Misprint:
    """What an erratum says about the source."""

    where: str
    fix: str
    affects: Literal["statement", "proof"]
    given: tuple[Statement, ...] | None = None
    """The hypotheses as printed, if they take the place of the theorem's."""
    error: str = ""
    """Errata of one source that have the same words here are places of one error."""
    rank: Rank | None = None
    printed: str = ""
    """The source's own words."""
    construction: str = ""
    """If the claim is not printed as it stands: how it comes from what is."""
    fixed: tuple[Step, ...] = ()
    """The steps that check the fix."""


@dataclass(frozen=True)
class Skip:
    """Why a link of a draft is not checked."""

    reason: str
    deliberate: bool = False
    """The author asked for it, so it leaves nothing open."""
    suggestion: str = ""


@dataclass(frozen=True)
class Doubt:
    """Why a link of a draft may fail as it is read, and yet hold as it is meant."""

    reading: str = ""
    """A form in it has two readings, and was read so as to allow both."""
    relation: str = ""
    """Two of its symbols are about the same thing."""
    counts: tuple[Term, ...] = ()
    """The real variables in the limits of its sums that may be meant as integers."""
    signs: tuple[Term, ...] = ()
    """What is evident of its symbols, such as a norm that is declared as one variable."""


Role: TypeAlias = Literal["step", "definition", "hypothesis"]
"""Only a step claims something."""


class Reading(Protocol):
    """A link as it stands in a paper, with the hypotheses and definitions of the text."""

    @property
    def role(self) -> Role: ...

    @property
    def inline(self) -> bool: ...

    @property
    def order(self) -> int:
        """Its place in the text."""

    def begin(self, run: Any) -> None:
        """Puts its question, so that the workers are busy while others are awaited."""

    async def result(self, run: Any, annotated: Any) -> Any: ...


Sign: TypeAlias = Literal["probability", "indicator", "nonnegative", "real"]


@dataclass(frozen=True)
class Draft:
    """What is special to a proof that was read from an author's LaTeX."""

    file: str
    """The main file of the document."""
    key: str
    """Its label or its title: what tells it from the others in that file."""
    signs: Mapping[str, Sign]
    """Its unspecified quantities. Nobody has said what they depend on, so it may be anything."""
    stated: int = 0
    """How many of its links, the last ones, stand in the statement and not in the proof."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    """The LaTeX in which each name was first written."""
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """One claim of a proof. Pass it to ``using=`` or `pointwise` to refer to it later."""

    id: str
    kind: StepKind
    statement: Statement
    place: Place
    blocks: tuple[Block, ...]
    variables: tuple[Term, ...]
    reason: Use | Pointwise | Hint | None = None
    using: tuple[Step, ...] = ()
    trust: Trust | None = None
    misprint: Misprint | None = None
    link: tuple[str, str, str] | None = None
    """With a link: its left side, its relation and its right side."""
    first_link: bool = False
    asymptotic: str = ""
    written: tuple[str, str, str] = ("", "", "")
    """With a link of a draft: its sides and its sign, as LaTeX."""
    skip: Skip | None = None
    doubt: Doubt = Doubt()
    reading: Reading | None = None
    """With a link of a draft: how the text around it reads."""
    is_annotated: bool = False
    """With a link in the running text: an annotation reaches it, so that it can be refuted."""
    tentative: bool = False
    """No annotation says what its letters are: it may be a definition, and so cannot fail."""
    borrowed: bool = False
    """A link of another scope, which ``use`` brings in as a premise. It is shown only there."""
    arbitrary: tuple[Arbitrary, ...] = ()
    """How the vectors and functions among its `variables` were declared."""

    @property
    def claim(self) -> Term:
        return self.statement.term

    @property
    def seeks_constant(self) -> bool:
        """Whether its fact is not `claim`, but a bound that only its check will find."""
        return self.statement.asymptotic is not None and self.trust is None

    @property
    def subject(self) -> Term:
        """What it speaks of, for matching it with other steps and lemmas. Not a claim to use."""
        found = self.statement.asymptotic
        if found is None or self.trust:
            return self.claim
        return found.f <= found.g if found.order == "O" else found.f >= found.g

    @property
    def conditions(self) -> tuple[Term, ...]:
        return tuple(term for block in self.blocks for term in block.terms)

    def to_sympy(self) -> Any:
        """The claim, with its definitions expanded, as a sympy expression."""
        return _to_sympy(self.claim)

    def to_z3(self) -> Any:
        """The claim as a z3 expression, where z3 can say it."""
        return _to_z3(self.claim)

    def __repr__(self) -> str:
        return f"<step {self.id}: {self.statement.text}>"


ProofEntry: TypeAlias = Declaration | Note | Block | Step


@dataclass(frozen=True, eq=False, repr=False)
class Proof:
    """A whole theorem. It can only refer to proofs older than itself, so none is circular."""

    name: str
    title: str
    source: str
    place: Place
    names: Mapping[str, Term]
    """Its variables and random variables, in the order declared. A family is its general member."""
    hypotheses: tuple[Statement, ...]
    entries: tuple[ProofEntry, ...]
    symbols: Mapping[str, str] = field(default_factory=dict)
    """The LaTeX that the author chose for some names."""
    draft: Draft | None = None
    lemmas: tuple[Proof, ...] = ()
    """The author's own, which the search may apply in any step."""

    @cached_property
    def notation(self) -> Mapping[str, str]:
        """Its `symbols`, with those that keep a name of its own from looking like a built-in."""
        heads = (entry.signature for entry in self.entries if isinstance(entry, Declaration))
        names = (parse(head).text for head in heads if any(name in head for name in UNRESERVED))
        return with_own(self.symbols, UNRESERVED.intersection(names))

    @property
    def uses(self) -> list[Proof]:
        """The theorems that it names: as reasons, those of its errata too, or as lemmas."""
        reasons = (step.reason.proof for step in self.steps if isinstance(step.reason, Use))
        return list(dict.fromkeys([*reasons, *self.lemmas]))

    @property
    def with_all_used(self) -> list[Proof]:
        """It, and then every theorem that it `uses`, however indirectly."""
        found = [self]
        for user in found:
            found += [other for other in user.uses if other not in found]
        return found

    @property
    def given(self) -> tuple[Term, ...]:
        return tuple(hypothesis.term for hypothesis in self.hypotheses)

    @property
    def parameters(self) -> list[str]:
        """The order in which it takes values as a reason: random variables first, families last.

        A family of a named law that no hypothesis speaks of is given by keyword only.
        """
        spoken = {part.value for part in subterms(*self.given) if part.op is ops.RANDOM}
        ranks = {}
        for name, term in self.names.items():
            if term.law is None or len(term.args) == len(term.law.parameters):
                ranks[name] = int(term.law is None)
            elif term.law.is_arbitrary or term.value in spoken:
                ranks[name] = 2
        return sorted(ranks, key=ranks.__getitem__)

    @property
    def steps(self) -> list[Step]:
        """The errata too."""
        return [entry for entry in self.entries if isinstance(entry, Step)]

    @property
    def conclusions(self) -> list[Step]:
        return [step for step in self.steps if step.kind == "conclusion"]

    @property
    def claim(self) -> Term:
        return conjunction(*(step.claim for step in self.conclusions))

    def assumption_id(self, step: Step) -> str:
        """The name of one of its assumed steps under "rests on"."""
        return f"{self.name}:{step.id}"

    def to_sympy(self) -> Any:
        return _to_sympy(implies(conjunction(*self.given), self.claim))

    def to_z3(self) -> Any:
        return _to_z3(implies(conjunction(*self.given), self.claim))

    def __repr__(self) -> str:
        return f"<proof {self.name}>"


def _to_sympy(term: Term) -> Any:
    from pacproof.syntax.bridges.sympy_bridge import term_to_sympy

    return term_to_sympy(term)


def _to_z3(term: Term) -> Any:
    from pacproof.syntax.bridges.z3_bridge import term_to_z3

    return term_to_z3(term)
