"""From a link and some of what is known, through each of the steps in this folder, to a goal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from pacproof.kernel import Goal, Refused
from pacproof.logic.domain import domain
from pacproof.logic.signature import IllSorted
from pacproof.logic.term import TRUE, Term, conjuncts
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.hypotheses import as_hypothesis
from pacproof.syntax.scope import Scope
from pacproof.syntax.tree import Syntax, compare
from pacproof.tex.posing import abstraction, randomness
from pacproof.tex.posing.abstraction import atoms
from pacproof.tex.posing.conventions import conventions, differences, guesses
from pacproof.tex.posing.declaring import Declarations
from pacproof.tex.posing.definitions import Expansion, as_written, rule_of
from pacproof.tex.posing.instances import instances, under
from pacproof.tex.posing.known import Known
from pacproof.tex.posing.naming import Naming
from pacproof.tex.posing.vectors import Vectors
from pacproof.tex.terms.habits import Habits
from pacproof.tex.terms.reader import Read
from pacproof.tex.terms.stems import letter_of
from pacproof.tex.terms.symbols import (
    bound_in,
    free,
    free_texts,
    is_measure,
    is_symbol,
    kind_of,
    number,
    placed,
    stem_in,
    substituted,
)
from pacproof.theories.asymptotics.symbols import Asymptotic
from pacproof.theories.probability.symbols import surely

ILL_FORMED = (FormulaError, IllSorted, Refused, ValueError, RecursionError)


class Plan(NamedTuple):
    """Which of the things that are said a goal has, by their numbers, and in what form."""

    written_out: tuple[int, ...] = ()
    """The definitions and equations that are put in place of their names."""
    given: tuple[int, ...] = ()
    coarse: bool = False
    """Each mean, sum and norm is one number."""
    guessing: int = 0
    """The level of the guesses."""
    customary: bool = True
    """The conventions about letters hold."""


@dataclass(frozen=True)
class Origin:
    """Where a hypothesis of a goal comes from."""

    kind: Literal["said", "convention", "defined", "evident", "guess"]
    number: int = -1


class Item(NamedTuple):
    syntax: Syntax
    origin: Origin


@dataclass
class Posed:
    goal: Goal
    asymptotic: Asymptotic | None
    shown: Syntax
    written_out: Syntax
    spoken: set[Syntax]
    """The symbols of which the goal has a hypothesis or a law from the text."""
    scope: Scope
    naming: Naming
    origins: dict[Term, Origin]
    always: list[int]
    """The numbers of what shaped the goal: a definition, a law, a dimension."""
    remarks: list[str] = field(default_factory=list)
    """The conventions that did."""
    dropped: set[int] = field(default_factory=set)
    """What is said, and could not be put into the goal."""
    is_loose: bool = False
    """The goal allows more than the text does, so that a counterexample may be none."""


def posed(read: Read, known: Sequence[Known], plan: Plan, habits: Habits) -> Posed:
    """Raises one of `ILL_FORMED` if the link itself cannot be posed in this way."""
    return _Posing(read, known, plan, habits).posed()


class _Posing:
    def __init__(self, read: Read, known: Sequence[Known], plan: Plan, habits: Habits) -> None:
        self._plan, self._habits = plan, habits
        self._known = {each.number: each for each in known}
        self._wholes: dict[str, Syntax] = {}
        used = [self._known[n] for n in (*plan.written_out, *plan.given)]
        spellings = {n: x for each in (*used, read) for n, x in each.spellings.items()}
        self._naming = Naming(spellings, self._wholes)
        self._shown = self._naming.shown(read.syntax)
        self._dropped: set[int] = set()
        self._is_loose = bool(read.doubts - {"finite"})
        self._remarks: list[str] = []
        self._claim = read.syntax
        self._items: list[Item] = []
        self._declarations: list[Item] = []

    def posed(self) -> Posed:
        always = self._gather()
        self._written_out = self._claim
        self._spoken = set().union(*(atoms(x.syntax) for x in (*self._items, *self._declarations)))
        if self._plan.coarse:
            self._keep(lambda syntax: not any(n.text in ("forall", "exists", "independent", "iid") for n in syntax.walk()))
            self._declarations = []
            present = abstraction.compounds(self._claim).union(*(abstraction.compounds(x.syntax) for x in self._items if x.origin.kind == "said" and self._known[x.origin.number].said.role == "result"))
            self._keep(lambda syntax: abstraction.compounds(syntax) <= present)
            self._change(lambda node: abstraction.coarse(node, self._wholes))
        joint = self._choose_measures()
        self._all(abstraction.unlisted)
        kept = {x.syntax.args[0].text for x in self._declarations if x.syntax.text == "~"}
        kept |= {n.text for x in self._items if x.syntax.text in ("independent", "iid") for n in free(x.syntax) if n.args or x.syntax.args[1:]}
        self._laws = {x.syntax.args[0].text for x in self._declarations if x.syntax.text == "~"}
        vectors = Vectors(self._habits)
        self._settle_vectors(vectors)
        coordinates = self._coordinates(vectors)
        exact = bool(self._plan.guessing)
        self._all(lambda nodes: abstraction.scalarised(nodes, self._wholes, kept | coordinates, exact))
        for text, node in self._wholes.items():
            vectors.sorts.setdefault(text, vectors.of(node))
        stems = {text: stem_in(node) for text, node in self._wholes.items() if is_symbol(node)}
        chance = randomness.Randomness(self._habits, stems, copies=self._naming.copies)
        random = self._settle_randomness(chance, joint, kept)
        for text, (original, _) in chance.copies.items():
            vectors.copy(original, text)
        declarations = Declarations(self._habits, self._naming, vectors, random, stems)
        self._items += self._evident(random) + self._customary(declarations, random)
        scope = declarations.scope([self._claim, *(x.syntax for x in self._items)], self._declarations)
        always += declarations.used
        self._remarks += declarations.remarks
        return self._goal(scope, declarations, always)

    def _gather(self) -> list[int]:
        """Writes out the definitions, and takes what is given at the values that the link has."""
        rules = filter(None, (rule_of(self._known[n]) for n in self._plan.written_out))
        expansion = Expansion(list(rules))
        written, self._claim = self._claim, as_written(expansion.of(self._claim))
        claims = list(dict.fromkeys([self._claim, written]))
        given = [self._known[n] for n in self._plan.given]
        # What an earlier link says may bring in the terms that the hypotheses are about.
        for each in sorted(given, key=lambda each: each.said.role != "result"):
            origin = Origin("said", each.number)
            if each.syntax.kind == "related":
                self._declarations.append(Item(each.syntax, origin))
                continue
            found = [as_written(expansion.of(x)) for x in instances(each, claims)]
            self._items += [Item(syntax, origin) for syntax in dict.fromkeys(found)]
            self._is_loose |= bool(found and each.doubts - {"finite"}) or len(each.general) > 1 and bool(free_texts(self._claim) & {x.text for x in each.syntax.walk() if x.args})
            claims += found if each.said.role == "result" else []
        self._declarations = [x._replace(syntax=replace(x.syntax, args=(x.syntax.args[0], expansion.of(x.syntax.args[1])))) for x in self._declarations]
        if self._plan.guessing > 1 and written.operators != ("==",):
            defined = [compare(x, ">", number(0)) for x in sorted(atoms(written), key=str) if expansion.of(x) != x]
            likely = [*defined, *(differences(written) if self._plan.guessing > 2 else ())]
            self._items += [Item(as_written(expansion.of(x)), Origin("guess")) for x in likely]
        self._is_loose |= any(self._known[n].doubts - {"finite"} for n in expansion.used)
        return [*expansion.used, *self._members()]

    def _members(self) -> Iterator[int]:
        """A name for a member of a set that the link goes through is that of its place there."""
        listed = {stem_in(x): x for x in self._claim.walk() if kind_of(x) == "member"}
        for item in [x for x in self._declarations if x.syntax.text == "in"]:
            self._declarations.remove(item)
            member, size = item.syntax.args
            like = listed.get(stem_in(size))
            if like and member.kind == "name" and member.text in free_texts(self._claim):
                values = {member.text: replace(like, args=(*size.args, member))}
                self._change(lambda node: substituted(node, values))  # noqa: B023
                inside = Syntax("chain", "", (number(1), member, size), ("<=", "<="))
                self._items.append(Item(inside, item.origin))
                yield item.origin.number
        for like in listed.values():
            self._take_as_members(like)
        if listed:
            self._remarks.append("each set, and each range that is not written, is finite")
            others = [x for x in self._claim.walk() if is_symbol(x) and kind_of(x) != "member" for x in x.args]
            places = {(x.text, n) for x in self._claim.walk() for n, a in enumerate(x.args) if kind_of(a) == "member"}
            strays = any(kind_of(a) != "member" for x in self._claim.walk() for n, a in enumerate(x.args) if is_symbol(x) and (x.text, n) in places)
            self._is_loose |= len(listed) > 1 or strays or not others

    def _take_as_members(self, like: Syntax) -> None:
        r"""Beside ``\max_{h \in H} L(h)``, the ``\hat{h}`` of ``L(\hat{h})`` is in H."""
        parts = [part for part in self._claim.walk() if is_symbol(part)]
        places = {(x.text, n) for x in parts for n, arg in enumerate(x.args) if arg.text == like.text}
        letter, outer = letter_of(stem_in(like.args[-1])), free_texts(self._claim)
        others = {arg for x in parts for n, arg in enumerate(x.args) if (x.text, n) in places and arg.kind == "name"}
        sizes = [x for x in parts if kind_of(x) == "count" and stem_in(x) == stem_in(like) and not x.args]
        single = len({x.text for x in parts if kind_of(x) == "member"}) == 1
        for member in sorted(others, key=str) if sizes and single and self._plan.customary else ():
            if member.text in outer and letter_of(stem_in(member)) == letter:
                values = {member.text: replace(like, args=(member,))}
                self._change(lambda node: substituted(node, values))  # noqa: B023
                inside = Syntax("chain", "", (number(1), member, sizes[0]), ("<=", "<="))
                self._items.append(Item(inside, Origin("evident")))
                self._remarks.append(f"{self._naming.name(member)} is in the set that its letter ranges over")

    def _choose_measures(self) -> bool:
        """Leaves only what is said of the link's own measures. Returns whether they are one."""
        joint = randomness.is_joint(self._claim)
        if not joint:
            before = self._claim
            self._change(randomness.unnested)
            self._is_loose |= self._claim != before
        measures = randomness.measures_in(self._claim)
        laws = {randomness.law_of(each).text for each in measures}
        self._is_loose |= bool(measures)  # the text may make them independent, in words

        def fits(syntax: Syntax) -> bool:
            own = randomness.measures_in(syntax)
            if joint:
                return all(randomness.conditions_of(each) is not None for each in own)
            if syntax.text in ("independent", "iid"):
                return bool(measures) and not randomness.conditions_of(measures[0]) and len(laws) == 1
            return all(randomness.law_of(each).text in laws for each in own)

        def has_its_law(item: Item) -> bool:
            letter = stem_in(item.syntax.args[0]).removesuffix(" _")
            first = measures[0] if measures else None
            if first is None or joint or randomness.is_plain(first):
                return first is not None
            return not first.args[-1].args[1:] and letter in stem_in(randomness.law_of(first))

        self._keep(fits)
        unfit = [x for x in self._declarations if x.syntax.text == "~" and not has_its_law(x)]
        self._declarations = [x for x in self._declarations if x not in unfit]
        self._dropped.update(x.origin.number for x in unfit)
        return joint

    def _settle_vectors(self, vectors: Vectors) -> None:
        sized = [x.syntax.args[0] for x in self._declarations if x.syntax.text == "has the dimension"]
        vectors.sorts.update(dict.fromkeys((node.text for node in sized), "vector"))
        try:
            vectors.settle([self._claim, *(item.syntax for item in self._items)])
        except FormulaError:
            vectors.settle([self._claim])

            def fits(syntax: Syntax) -> bool:
                with suppress(FormulaError):
                    vectors.settle([syntax])
                    return True
                return False

            self._keep(fits)
        self._change(vectors.written)

    def _coordinates(self, vectors: Vectors) -> set[str]:
        """The sequences that may be the coordinates of a vector in the link."""
        parts = {part.text: part for part in self._claim.walk() if kind_of(part) == "plain"}
        bare = {stem_in(part): part for part in parts.values() if not part.args}
        twins = [(p, bare.get(stem_in(p).removesuffix(" _"))) for p in parts.values() if p.args]
        self._is_loose |= any(kind_of(part) == "value" for part in self._claim.walk())
        found = {p.text for p, twin in twins if twin and vectors.is_vector(twin.text) and not vectors.is_vector(p.text)}
        sized = {x.syntax.args[0].text for x in self._declarations if x.syntax.text == "has the dimension"}
        self._is_loose |= any(twin and (p.text not in found or twin.text not in sized) for p, twin in twins)
        return found

    def _settle_randomness(self, random: randomness.Randomness, joint: bool, declared: set[str]) -> set[str]:
        measures = randomness.measures_in(self._claim)
        if not measures:
            return set()
        random.random |= declared
        for syntax in (self._claim, *(item.syntax for item in self._items)):
            random.settle(syntax, joint)
        # A case, or a good event, says nothing of the outcomes that a mean goes through.
        unsure = [x for x in self._items if x.origin.number in self._known and not self._known[x.origin.number].said.sure]
        self._keep(lambda syntax: not any(x.syntax is syntax for x in unsure) or not random.varies(syntax))
        primary = randomness.law_of(measures[0])
        taken = sorted(random.fixed & free_texts(self._claim))
        self._change(lambda node: random.written(node, primary, joint))
        self._all(lambda nodes: list(random.with_outcome(nodes)))
        outer = {x.text: x for x in free(self._claim)}
        names = [self._naming.name(outer[text]) for text in taken if text in outer and kind_of(outer[text]) == "plain" and outer[text].text in random.stems]
        if names:
            self._remarks.append(f"{', '.join(names)}: not random, as it also stands outside the mean")
        return random.random

    def _evident(self, random: set[str]) -> list[Item]:
        """A size is not negative, and a probability is at most 1."""
        found = []
        for syntax in (self._claim, *(item.syntax for item in self._items)):
            for part, around in placed(syntax):
                if kind_of(part) in ("size", "count"):
                    with suppress(FormulaError):
                        found.append(under(compare(part, ">=", number(0)), around))
                    if self._wholes.get(part.text, part).text == "P":
                        found.append(compare(part, "<=", number(1)))
        return [Item(syntax, Origin("evident")) for syntax in dict.fromkeys(found)]

    def _customary(self, declarations: Declarations, random: set[str]) -> list[Item]:
        plan, found = self._plan, {}
        said = {text for item in self._items if item.origin.kind == "said" for text in _bounded(item.syntax)}
        for syntax in (self._claim, *(item.syntax for item in self._items if item.origin.kind == "said")):
            arguments = {id(x) for node in syntax.walk() if is_symbol(node) for arg in node.args for x in arg.walk()}
            for part, around in placed(syntax):
                stem = declarations.stem(part)
                plain = kind_of(part) in ("plain", "count", "unread", "size") and part.text not in bound_in(around)
                if not plain or id(part) in arguments or declarations.is_vector(part):
                    continue
                unspoken = not self._habits.has(stem, "bounded")
                if plan.customary and unspoken and not part.args and part.text not in random and part.text not in self._wholes:
                    found |= dict.fromkeys(conventions(part, stem), Origin("convention"))
                if plan.guessing and part.text not in said and (unspoken or not part.args):
                    if part.text not in self._laws:
                        level = 1 if part.text in random or not unspoken else plan.guessing
                        with suppress(FormulaError):
                            for guess in guesses(part, stem, level):
                                found.setdefault(under(guess, around), Origin("guess"))
        return [Item(syntax, origin) for syntax, origin in found.items()]

    def _goal(self, scope: Scope, declarations: Declarations, always: list[int]) -> Posed:
        claim = declarations.final(self._claim)
        asymptotic = scope.asymptotic(claim)
        term = asymptotic.f <= asymptotic.g if asymptotic else surely(scope.claim(claim))
        hypotheses: list[tuple[Term, Origin]] = []
        for syntax, origin in self._items:
            try:
                hypotheses.append((as_hypothesis(scope.claim(declarations.final(syntax))), origin))
            except ILL_FORMED:
                self._dropped.add(origin.number)
        origins: dict[Term, Origin] = {}
        for hypothesis, origin in sorted(hypotheses, key=lambda pair: domain(pair[0]) is not TRUE):
            if origin.kind != "guess" or domain(hypothesis) is TRUE:
                for part in _needs(hypothesis):
                    origins.setdefault(part, Origin("defined"))
                origins.setdefault(hypothesis, origin)
        for part in _needs(term):
            origins.setdefault(part, Origin("defined"))
        goal = Goal(term, tuple(origins))
        return Posed(
            goal, asymptotic, self._shown, self._written_out, self._spoken, scope, self._naming, origins, always,
            self._remarks, self._dropped - {-1}, self._is_loose,
        )  # fmt: skip

    def _change(self, change) -> None:  # type: ignore[no-untyped-def]
        self._all(lambda nodes: list(map(change, nodes)))

    def _all(self, change) -> None:  # type: ignore[no-untyped-def]
        self._claim, *rest = change([self._claim, *(item.syntax for item in self._items)])
        self._items = [Item(syntax, item.origin) for syntax, item in zip(rest, self._items, strict=True)]

    def _keep(self, fits) -> None:  # type: ignore[no-untyped-def]
        kept = [item for item in self._items if fits(item.syntax)]
        self._dropped.update(item.origin.number for item in self._items if item not in kept)
        self._items = kept


def _needs(term: Term) -> Iterator[Term]:
    """That it is defined, in parts that are each defined given those before."""
    return (part for part in conjuncts(domain(term)) if part is not TRUE)


def _bounded(syntax: Syntax) -> Iterator[str]:
    """The symbols that a hypothesis bounds below, or gives a mean or a set of values."""
    for node in syntax.walk():
        if node.kind == "chain":
            for small, sign, large in zip(node.args, node.operators, node.args[1:], strict=False):
                small, large = (large, small) if sign[0] == ">" else (small, large)
                if not free_texts(small) or small.kind == "neg" or sign == "==":
                    yield large.text
                if sign == "==" or (small.text == "abs") or (not free_texts(large) and (large.kind == "neg" or large.text == "0")):
                    yield from free_texts(small) if is_measure(small) or small.text == "abs" else [small.text]
