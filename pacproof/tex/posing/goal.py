"""From a link and some of what is known, through each of the steps in this folder, to a goal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pacproof.kernel import Goal, Refused
from pacproof.logic.domain import domain
from pacproof.logic.signature import IllSorted
from pacproof.logic.term import TRUE, Term, conjuncts
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.hypotheses import as_hypothesis
from pacproof.syntax.scope import Scope
from pacproof.syntax.tree import Syntax, compare
from pacproof.tex.posing import abstraction, randomness, sharing
from pacproof.tex.posing.conventions import conventions, guesses, positive_parts
from pacproof.tex.posing.declaring import Declarations
from pacproof.tex.posing.descent import core_of
from pacproof.tex.posing.gathering import Gathering, Item, Origin, Plan
from pacproof.tex.posing.instances import under
from pacproof.tex.posing.known import Known, is_asymptotic
from pacproof.tex.posing.measures import spelled_out, with_laws
from pacproof.tex.posing.naming import Naming
from pacproof.tex.posing.vectors import Vectors
from pacproof.tex.terms.habits import COUNTS, Habits
from pacproof.tex.terms.reader import Read
from pacproof.tex.terms.symbols import (
    bound_in,
    free,
    free_texts,
    is_binder,
    is_measure,
    is_symbol,
    kind_of,
    limits_of,
    number,
    placed,
    stem_in,
)
from pacproof.theories.asymptotics.symbols import Asymptotic
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.probability.symbols import surely

ILL_FORMED = (FormulaError, IllSorted, Refused, ValueError, RecursionError)


@dataclass
class Posed:
    goal: Goal
    asymptotic: Asymptotic | None
    shown: Syntax
    written_out: Syntax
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
    is_partial: bool = False
    presumed: set[int] = field(default_factory=set)
    """What is said for the members of a set, and used at points that are not said to be any."""


def posed(read: Read, known: Sequence[Known], plan: Plan, habits: Habits) -> Posed:
    """Raises one of `ILL_FORMED` if the link itself cannot be posed in this way."""
    return _Posing(read, known, plan, habits).posed()


class _Posing(Gathering):
    def __init__(self, read: Read, known: Sequence[Known], plan: Plan, habits: Habits) -> None:
        super().__init__(read, known, plan, habits)
        self._habits = habits
        self._wholes: dict[str, Syntax] = {}
        self._core: Syntax | None = None
        used = [self.known[n] for n in (*plan.written_out, *plan.given)]
        spellings = {n: x for each in used for n, x in each.spellings.items()} | {**read.spellings}
        self._naming = Naming(spellings, self._wholes)
        self._shown = self._naming.shown(read.syntax)
        self._written_out = self.claim
        self._laws = {x.syntax.args[0].text for x in self.declarations if x.syntax.text == "~"}
        self._remarks = [
            f"{self._naming.name(x)} is in the set that its letter ranges over"
            for x in self.members
        ]
        if any(kind_of(part) == "member" for part in self.claim.walk()):
            self._remarks.append("each set, and each range that is not written, is finite")
        if self.coordinates and not self.is_sized:
            self._remarks.append("the sum goes through all coordinates of its vectors")

    def posed(self) -> Posed:
        always = self.always[:]
        if self.plan.coarse:
            self.change(lambda node: abstraction.coarse(node, self._wholes))
        joint = self._choose_measures()
        self.change_all(abstraction.unlisted)
        kept = {x.syntax.args[0].text for x in self.declarations if x.syntax.text == "~"}
        binders = (x for node in self.formulas for x in node.walk() if is_binder(x))
        limits = {text for x in binders for limit in limits_of(x) for text in free_texts(limit)}
        kept |= {
            n.text
            for x in self.items
            if x.syntax.text in ("independent", "iid")
            for n in free(x.syntax)
            if n.args or (x.syntax.args[1:] and n.text not in limits)
        }
        vectors = Vectors(self._habits)
        self._settle_vectors(vectors)
        coordinates = self._coordinates(vectors)
        exact = bool(self.plan.guessing)
        self.change_all(
            lambda nodes: abstraction.scalarised(nodes, self._wholes, kept | coordinates, exact)
        )
        for text, node in self._wholes.items():
            vectors.sorts.setdefault(text, vectors.of(node))
        stems = {text: stem_in(node) for text, node in self._wholes.items() if is_symbol(node)}
        chance = randomness.Randomness(self._habits, stems, copies=self._naming.copies)
        random = self._settle_randomness(chance, joint, kept)
        for text, (original, _) in chance.copies.items():
            vectors.copy(original, text)
        if self.plan.is_sharing:
            self._name_shared_parts(vectors, chance, random)
        declarations = Declarations(self._habits, self._naming, vectors, random, stems)
        declarations.integers = self.places
        if self.plan.has_whole_counts:
            counts = (x for node in self.formulas for x in free(node) if not x.args)
            declarations.integers = self.places | (
                {x.text for x in counts if stem_in(x) in COUNTS} - random
            )
        self.items += self._evident(random) + self._customary(declarations, random)
        self.items += [Item(x, Origin("defined")) for x in randomness.squares_of(self.formulas)]
        if self.plan.to_core and not is_asymptotic(self.claim):
            self._core = core_of(self.claim, random)
        if self._core and random and not (self._laws or _is_about_chance(self._core)):
            self._take_outcomes_for_numbers(self._core, random)
        scope = declarations.scope([self.claim, *(x.syntax for x in self.items)], self.declarations)
        always += declarations.used
        self._remarks += declarations.remarks
        return self._goal(scope, declarations, always)

    def _take_outcomes_for_numbers(self, core: Syntax, random: set[str]) -> None:
        """What holds of all numbers holds at each outcome, and is easier to prove."""
        self.claim = core
        self.keep(lambda syntax: not _is_about_chance(syntax))
        random.clear()

    def _choose_measures(self) -> bool:
        """Leaves only what is said of the link's own measures. Returns whether they are one."""
        longer = spelled_out(self.claim) if self.plan.customary else {}
        self.change(lambda node: with_laws(node, longer))
        self._remarks += ["a short subscript of a mean stands for the long one"] * bool(longer)
        joint = randomness.is_joint(self.claim)
        if not joint:
            before = self.claim
            self.change(randomness.unnested)
            self.is_loose |= self.claim != before
        measures = randomness.measures_in(self.claim)
        laws = {randomness.law_of(each).text for each in measures}
        self.is_loose |= bool(measures)  # the text may make them independent, in words

        def fits(syntax: Syntax) -> bool:
            own = randomness.measures_in(syntax)
            if joint:
                return all(randomness.conditions_of(each) is not None for each in own)
            if syntax.text in ("independent", "iid"):
                return (
                    bool(measures) and not randomness.conditions_of(measures[0]) and len(laws) == 1
                )
            return all(randomness.law_of(each).text in laws for each in own)

        def has_its_law(item: Item) -> bool:
            letter = stem_in(item.syntax.args[0]).removesuffix(" _")
            first = measures[0] if measures else None
            if first is None or joint or randomness.is_plain(first):
                return first is not None
            return not first.args[-1].args[1:] and letter in stem_in(randomness.law_of(first))

        self.keep(fits)
        unfit = [x for x in self.declarations if x.syntax.text == "~" and not has_its_law(x)]
        self.declarations = [x for x in self.declarations if x not in unfit]
        self.dropped.update(x.origin.number for x in unfit)
        return joint

    def _settle_vectors(self, vectors: Vectors) -> None:
        sized = [
            x.syntax.args[0] for x in self.declarations if x.syntax.text == "has the dimension"
        ]
        vectors.sorts.update(dict.fromkeys((node.text for node in sized), "vector"))
        for entry in self.coordinates.entries.values() if self.coordinates else ():
            vectors.sorts[entry.node.text] = "number"
        try:
            vectors.settle([self.claim, *(item.syntax for item in self.items)])
        except FormulaError:
            vectors.settle_or_forget(self.claim)

            def fits(syntax: Syntax) -> bool:
                with suppress(FormulaError):
                    vectors.settle([syntax])
                    return True
                return False

            self.keep(fits)
        self.change(vectors.written)

    def _coordinates(self, vectors: Vectors) -> set[str]:
        """The sequences that may be the coordinates of a vector in the link."""
        parts = {part.text: part for part in self.claim.walk() if kind_of(part) == "plain"}
        bare = {stem_in(part): part for part in parts.values() if not part.args}
        twins = [(p, bare.get(stem_in(p).removesuffix(" _"))) for p in parts.values() if p.args]
        self.is_loose |= any(kind_of(part) == "value" for part in self.claim.walk())
        found = {
            p.text
            for p, twin in twins
            if twin and vectors.is_vector(twin.text) and not vectors.is_vector(p.text)
        }
        sized = {
            x.syntax.args[0].text for x in self.declarations if x.syntax.text == "has the dimension"
        }
        self.is_loose |= any(
            twin and (p.text not in found or twin.text not in sized) for p, twin in twins
        )
        return found

    def _settle_randomness(
        self, random: randomness.Randomness, joint: bool, declared: set[str]
    ) -> set[str]:
        measures = randomness.measures_in(self.claim)
        if not measures:
            return set()
        random.random |= declared
        for syntax in (self.claim, *(item.syntax for item in self.items)):
            random.settle(syntax, joint)
        # A case, or a good event, says nothing of the outcomes that a mean goes through.
        unsure = [
            x
            for x in self.items
            if x.origin.number in self.known and not self.known[x.origin.number].said.sure
        ]
        self.keep(
            lambda syntax: not any(x.syntax is syntax for x in unsure) or not random.varies(syntax)
        )
        primary = randomness.law_of(measures[0])
        taken = sorted(random.fixed & free_texts(self.claim))
        self.change(lambda node: random.written(node, primary, joint))
        self.change_all(lambda nodes: list(random.with_outcome(nodes)))
        outer = {x.text: x for x in free(self.claim)}
        names = [
            self._naming.name(outer[text])
            for text in taken
            if text in outer
            and kind_of(outer[text]) == "plain"
            and outer[text].text in random.stems
        ]
        averaged = (x for measure in measures for x in free(measure.args[0]) if not x.args)
        customary = {x.text: x for x in averaged if x.text in outer and x.text not in taken}
        if letters := [
            self._naming.name(x)
            for t, x in customary.items()
            if t not in random.random and kind_of(x) == "plain"
        ]:
            self._remarks.append(f"{', '.join(letters)}: not random, by custom")
        if names:
            self._remarks.append(
                f"{', '.join(names)}: not random, as it also stands outside the mean"
            )
        return random.random

    def _name_shared_parts(
        self, vectors: Vectors, chance: randomness.Randomness, random: set[str]
    ) -> None:
        names = sharing.shared_parts(self.claim)
        for part, name in names.items():
            vectors.sorts[name.text] = vectors.of(part)
            for place, index in enumerate(name.args):
                vectors.sorts[name.text, place] = vectors.of(index)
            if chance.varies(part) or any(x.kind == "given" for x in part.walk()):
                random.add(name.text)
        self.change_all(lambda nodes: sharing.named(nodes, names))
        texts = free_texts(self.claim)
        self.keep(lambda syntax: not texts.isdisjoint(free_texts(syntax)))

    def _evident(self, random: set[str]) -> list[Item]:
        """A size is not negative, and a probability is at most 1."""
        found = []
        for syntax in (self.claim, *(item.syntax for item in self.items)):
            for part, around in placed(syntax):
                is_extreme = part.text in ("max", "min") and is_binder(part) and limits_of(part)
                if is_extreme and kind_of(size := limits_of(part)[1]) == "count":
                    found.append(under(compare(size, ">=", number(1)), around))  # so not empty
                if kind_of(part) in ("size", "count"):
                    with suppress(FormulaError):
                        found.append(under(compare(part, ">=", number(0)), around))
                    if self._wholes.get(part.text, part).text == "P":
                        found.append(compare(part, "<=", number(1)))
        return [Item(syntax, Origin("evident")) for syntax in dict.fromkeys(found)]

    def _customary(self, declarations: Declarations, random: set[str]) -> list[Item]:
        plan = self.plan
        found: dict[Syntax, Origin] = {}
        said = {
            text
            for item in self.items
            if item.origin.kind == "said"
            for text in _bounded(item.syntax)
        }
        for syntax in (
            self.claim,
            *(item.syntax for item in self.items if item.origin.kind == "said"),
        ):
            arguments = {
                id(x)
                for node in syntax.walk()
                if is_symbol(node)
                for arg in node.args
                for x in arg.walk()
            }
            for part, around in placed(syntax):
                stem = declarations.stem(part)
                plain = kind_of(part) in (
                    "plain",
                    "count",
                    "unread",
                    "size",
                ) and part.text not in bound_in(around)
                if not plain or id(part) in arguments or declarations.is_vector(part):
                    continue
                unspoken = not self._habits.has(stem, "bounded")
                if (
                    plan.customary
                    and unspoken
                    and not part.args
                    and part.text not in random
                    and part.text not in self._wholes
                ):
                    found |= dict.fromkeys(conventions(part, stem), Origin("convention"))
                is_open = part.text not in said | self._laws and (unspoken or not part.args)
                if stem in COUNTS and compare(part, ">", number(0)) in self.formulas:
                    is_open = unspoken = True  # a count that is positive is hardly 1/2
                if plan.guessing and is_open:
                    level = 1 if part.text in random or not unspoken else plan.guessing
                    with suppress(FormulaError):
                        for guess in guesses(part, stem, level):
                            found.setdefault(under(guess, around), Origin("guess"))
        for part, around in positive_parts(self.claim, declarations.stem) if plan.customary else ():
            letters = [x for x in free(part) if x.text not in bound_in(around)]
            is_spoken = any(
                x.text in said | self._laws | random
                or declarations.is_vector(x)
                or (self._habits.has(declarations.stem(x), "bounded") and stem_in(x) not in COUNTS)
                for x in letters
            )
            if letters and not is_spoken:
                with suppress(FormulaError):
                    positive = under(compare(part, ">", number(0)), around)
                    found.setdefault(positive, Origin("convention"))
        return [Item(syntax, origin) for syntax, origin in found.items()]

    def _goal(self, scope: Scope, declarations: Declarations, always: list[int]) -> Posed:
        claim = declarations.final(self.claim)
        asymptotic = scope.asymptotic(claim)
        term = asymptotic.f <= asymptotic.g if asymptotic else surely(scope.claim(claim))
        hypotheses: list[tuple[Term, Origin]] = []
        for syntax, origin in self.items:
            try:
                hypotheses.append((as_hypothesis(scope.claim(declarations.final(syntax))), origin))
            except ILL_FORMED:
                self.dropped.add(origin.number)
        origins: dict[Term, Origin] = {}
        for hypothesis, origin in sorted(hypotheses, key=lambda pair: domain(pair[0]) is not TRUE):
            for part in _needs(hypothesis):
                origins.setdefault(part, Origin("defined"))
            origins.setdefault(hypothesis, origin)
        is_iff = claim.kind == "and" and all(x.kind == "implies" for x in claim.args)
        sides = [surely(scope.claim(x)) for x in claim.args[0].args] if is_iff else [term]
        for part in (part for side in sides for part in _needs(side)):
            origins.setdefault(part, Origin("defined"))
        if self.plan.to_core:
            core = None if asymptotic else self._core
            term = surely(scope.claim(declarations.final(core))) if core else term
            origins |= {part: Origin("defined") for part in _needs(term) if part not in origins}
            if INTEGRAL not in term.ops:  # to witness that one converges would take all the time
                origins = {
                    x: origin
                    for x, origin in origins.items()
                    if origin.kind != "defined" or INTEGRAL not in x.ops
                }
        goal = Goal(term, tuple(origins))
        return Posed(
            goal, asymptotic, self._shown, self._written_out, scope, self._naming, origins, always,
            self._remarks, self.dropped - {-1}, self.is_loose, self.is_partial, self.presumed,
        )  # fmt: skip


def _is_about_chance(syntax: Syntax) -> bool:
    return any(
        is_measure(x) or kind_of(x) == "event" or x.text in ("independent", "iid", "integrable")
        for x in syntax.walk()
    )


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
                if (
                    sign == "=="
                    or (small.text == "abs")
                    or (not free_texts(large) and (large.kind == "neg" or large.text == "0"))
                ):
                    yield from (
                        free_texts(small)
                        if is_measure(small) or small.text == "abs"
                        else [small.text]
                    )
