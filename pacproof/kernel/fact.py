"""Facts, and the rules of logic that make them.

A fact ``hypotheses |- claim`` says: for all values of the variables and almost every outcome, if
the hypotheses hold then so does the claim, provided that what the fact rests on is true.

It holds on every probability space, and for every joint law that gives each variable its declared
law. Countably many null sets make one, and uncountably many need not. So a random claim is
generalised over integers only.

Inside a fact every function is total, with the value 0 off its domain. A function variable is any
total Borel function of its sort, which only `instantiate` replaces: no quantifier binds it. A
function with a formula is expanded where it is applied.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import wraps
from typing import Any, NoReturn, ParamSpec

from pacproof.kernel.derivation import RULES, Answers, datum, derivation, replayed
from pacproof.logic import ops
from pacproof.logic.binding import LAMBDA, at_random, body_at, forall, is_borel, opened, substitute
from pacproof.logic.signature import Refused as Refused
from pacproof.logic.signature import accepts
from pacproof.logic.term import (
    Operand,
    Term,
    conjunction,
    conjuncts,
    implies,
    is_integer,
    is_number,
    is_statement,
    subterms,
)

_P = ParamSpec("_P")


@datum
@dataclass(frozen=True, order=True)
class Assumption:
    """A step that is taken on trust, as the report names it."""

    id: str
    statement: str
    source: str


class Fact:
    """Something proved. Only the rules of this package make one."""

    __slots__ = ("claim", "hypotheses", "origin", "rests_on")

    claim: Term
    hypotheses: frozenset[Term]
    rests_on: frozenset[Assumption]
    origin: tuple[Callable[..., Fact], tuple[Any, ...], dict[str, Any]]
    """The rule that made it, with its arguments and options."""

    def __init__(self) -> None:
        raise TypeError("only the kernel's rules make a Fact")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Fact is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        """It leaves a process as its derivation, and whoever reads that replays it."""
        inferences, [position] = derivation([self])
        return replayed, (inferences, position)

    def __repr__(self) -> str:
        return f"{', '.join(sorted(map(repr, self.hypotheses)))} |- {self.claim!r}"


def require(condition: bool, reason: str) -> None:
    if not condition:
        raise Refused(reason)


def genuine(*facts: Fact) -> None:
    for fact in facts:
        if type(fact) is not Fact:
            raise Refused("a premise must be a Fact")


def mint(claim: Term, hypotheses: Iterable[Term] = (), rests_on: Iterable[Assumption] = ()) -> Fact:
    """Make a fact. It is for rules alone: the import contracts keep everyone else out."""
    require(is_statement(claim), "a fact states a whole proposition")
    fact = object.__new__(Fact)
    object.__setattr__(fact, "claim", claim)
    object.__setattr__(fact, "hypotheses", frozenset(hypotheses))
    object.__setattr__(fact, "rests_on", frozenset(rests_on))
    return fact


def derive(claim: Term, premises: Iterable[Fact]) -> Fact:
    """Make a fact that inherits all that its premises carry. It too is for rules alone."""
    hypotheses: set[Term] = set()
    rests_on: set[Assumption] = set()
    for premise in premises:
        genuine(premise)
        hypotheses |= premise.hypotheses
        rests_on |= premise.rests_on
    return mint(claim, hypotheses, rests_on)


def rule(make: Callable[_P, Fact]) -> Callable[_P, Fact]:
    """Lets a derivation name the rule, and has each fact that it makes record its `origin`."""

    @wraps(make)
    def recorded(*arguments: Any, **options: Any) -> Fact:
        given = [a if type(a) in _PLAIN else _kept(a) for a in arguments]
        fact = make(*given, **options)
        kept = [Answers(tuple(a.items())) if type(a) is _Consulted else a for a in given]
        object.__setattr__(fact, "origin", (recorded, tuple(kept), options))
        return fact

    require(RULES.setdefault(make.__name__, recorded) is recorded, "there is such a rule already")
    return recorded


_PLAIN = {Term, Fact, str, int, tuple}


class _Consulted(dict[Any, Any]):
    """A function that a rule is given, with all that it has answered."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function

    def __call__(self, question: Any) -> Any:
        return self.setdefault(question, self._function(question))


def _kept(argument: Any) -> Any:
    """As it is now, whatever its caller does to it later."""
    if type(argument) is list:
        return tuple(argument)
    if callable(argument):
        return _Consulted(argument)
    if isinstance(argument, Mapping):
        return dict(argument)
    return tuple(argument) if isinstance(argument, Iterable) else argument


@rule
def suppose(claim: Term) -> Fact:
    """``A |- A``."""
    return mint(claim, [claim])


@rule
def postulate(claim: Term, hypotheses: Iterable[Term], assumption: Assumption) -> Fact:
    """``hypotheses |- claim``, resting on `assumption`."""
    hypotheses = tuple(hypotheses)
    named = type(assumption) is Assumption and all(type(x) is str for x in astuple(assumption))
    require(named, "what is assumed must have a name")
    require(all(map(is_statement, hypotheses)), "a hypothesis is a whole proposition")
    return mint(claim, hypotheses, [assumption])


@rule
def discharge(fact: Fact, *conditions: Term) -> Fact:
    """From ``G, A, B |- C``, ``G |- A and B implies C``."""
    genuine(fact)
    claim = implies(conjunction(*conditions), fact.claim)
    return mint(claim, fact.hypotheses.difference(conditions), fact.rests_on)


@rule
def cut(fact: Fact, *proofs: Fact) -> Fact:
    """From ``G, A |- C`` and ``H |- A``, ``G, H |- C``."""
    genuine(fact, *proofs)
    left = fact.hypotheses.difference(proof.claim for proof in proofs)
    used = [proof for proof in proofs if proof.claim in fact.hypotheses]
    return derive(fact.claim, [mint(fact.claim, left, fact.rests_on), *used])


@rule
def conjoin(*facts: Fact) -> Fact:
    """From ``A`` and ``B``, ``A and B``."""
    return derive(conjunction(*(fact.claim for fact in facts)), facts)


@rule
def alongside(fact: Fact, *others: Fact) -> Fact:
    """From ``G |- A`` and ``H |- B``, ``G, H |- A``."""
    return derive(fact.claim, [fact, *others])


def parts(fact: Fact) -> list[Fact]:
    """From ``A and B``, ``A`` and ``B``."""
    return [conjunct(fact, position) for position in range(len(conjuncts(fact.claim)))]


@rule
def conjunct(fact: Fact, position: int) -> Fact:
    """One of the `parts`."""
    return derive(conjuncts(fact.claim)[position], [fact])


@rule
def detach(fact: Fact, *proofs: Fact) -> Fact:
    """From ``A and B implies C``, ``A`` and ``B``, ``C``."""
    require(fact.claim.op is ops.IMPLIES, "only an implication can be detached")
    condition, claim = fact.claim.args
    proved = {part for proof in proofs for part in conjuncts(proof.claim)}
    require(proved.issuperset(conjuncts(condition)), "the condition is not what was proved")
    return derive(claim, [fact, *proofs])


@rule
def generalize(fact: Fact, index: Term) -> Fact:
    """From ``G |- A(x)``, ``G |- for all x, A(x)``, if x is not free in G."""
    require(index.op is ops.VAR, "only a variable can be generalised")
    require(
        all(index not in hypothesis.free for hypothesis in fact.hypotheses),
        f"{index.name} is free in a hypothesis",
    )
    # Z != x holds almost surely for each real x, but never for all x at once.
    require(is_integer(index) or not fact.claim.random, "uncountably many null sets")
    return derive(forall(index, fact.claim), [fact])


@rule
def specialize(fact: Fact, value: Operand) -> Fact:
    """From ``for all x, A(x)``, ``A(value)``. A random value is put in outcome by outcome."""
    require(fact.claim.op is ops.FORALL, "only a general fact has instances")
    try:
        return derive(body_at(fact.claim, value), [fact])
    except ValueError as error:
        raise Refused(str(error)) from None


@rule
def instantiate(fact: Fact, values: Mapping[Term, Term]) -> Fact:
    """Put terms for variables of any sort, in the hypotheses and the claim at once.

    An arbitrary random variable may become any term; one with a law, another with the same law.
    """
    genuine(fact)
    laws = []
    for old, new in values.items():
        if old.op is ops.VAR:
            require(not new.random, f"{old.name} is not random")
            require(is_integer(new) or not is_integer(old), f"{old.name} must be an integer")
            require(accepts(old.sort, new.sort) and not new.loose, f"{old.name} has another sort")
            while new.op is LAMBDA:
                parameter, new = opened(new)
                require(is_borel(new, parameter), f"{old.name} must be a Borel function")
            continue
        require(is_number(old) and is_number(new), "a value must be a number")
        require(old.op is ops.RANDOM, "only variables can be instantiated")
        require(accepts(old.sort, new.sort), "a random integer must stay one")
        family = {
            term
            for term in subterms(fact.claim, *fact.hypotheses)
            if term.op is ops.RANDOM and term.value == old.value
        }
        require(family <= {old}, f"{old.name} is one of a family")
        if not old.value[1].is_arbitrary:
            require(new.law is old.law, "another law")
            laws.append((old, new))
    for old, new in laws:
        # A parameter such as P(A) changes with A, just as n does with n.
        count = len(old.value[1].parameters)
        wanted = tuple(substitute(parameter, values) for parameter in old.args[:count])
        require(new.args[:count] == wanted, f"{new.name} has other parameters than {old.name}")
    hypotheses = (substitute(hypothesis, values) for hypothesis in fact.hypotheses)
    return mint(substitute(fact.claim, values), hypotheses, fact.rests_on)


@rule
def outcomewise(fact: Fact, values: Sequence[tuple[Term, Term]]) -> Fact:
    """From ``G |- A(x)``, ``G |- A(X)`` for a random X, if x is not free in G."""
    claim = fact.claim
    for index, value in values:
        generalize(fact, index)
        require(not fact.claim.random and is_number(value), "not a function")
        require(is_integer(value) or not is_integer(index), f"{index.name} must be an integer")
        require(all(x not in value.free for x, _ in values), "a value mentions an index")
        try:
            claim = at_random(claim, index, value)
        except ValueError as error:
            raise Refused(str(error)) from None
    return derive(claim, [fact])
