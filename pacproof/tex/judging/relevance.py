"""Which of the things that are said go into each attempt at a link, and which may excuse it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from pacproof.syntax.tree import Syntax
from pacproof.tex.posing.abstraction import atoms, compounds, unbalanced
from pacproof.tex.posing.definitions import Rule, expanded, rule_of
from pacproof.tex.posing.gathering import Plan
from pacproof.tex.posing.instances import applications
from pacproof.tex.posing.known import Known, stems_of
from pacproof.tex.posing.question import Question, Said
from pacproof.tex.prose.relations import subject_of
from pacproof.tex.terms.habits import COUNTS, INDICES
from pacproof.tex.terms.stems import INDEXED, mentioned
from pacproof.tex.terms.symbols import free, free_texts, is_symbol, kind_of, stem_in

_MOST_HYPOTHESES, _MOST_RESULTS, _MOST_WRITTEN_OUT, _MOST_LONG_SHOTS = 10, 3, 4, 16
_IDLE = re.compile(
    r"\\(notin|neq?)\b|\\in\s*\{?\s*\\math(bb|bf|ds)\s*\{?\s*R\W*(\^\s*\{?\s*\w\s*\}?)?\W*$"
    r"|^[^=]*\\subset(eq)?\s*\\(R|math\w+\W*R)\W*(\^\W*\w\W*)?$"
    r"|^[ij, ]+=\s*[01]\s*,\s*\\[lc]?dots\W*\w$"
)
"""What rules out next to nothing."""


def quantities(node: Syntax) -> set[str]:
    """Its free symbols, less those that only stand in an index."""
    indices = {
        x.text
        for part in free(node)
        if "_" in part.text.rpartition("#")[2]
        for arg in part.args[:1]
        for x in arg.walk()
    }
    return {
        x.text
        for x in free(node)
        if kind_of(x) != "measure" and not (x.text in indices and stem_in(x) in INDICES)
    }


def one_sided(claim: Syntax) -> set[str]:
    if claim.kind != "chain":
        return set()
    return quantities(claim.args[0]) ^ quantities(claim.args[-1])


def _is_about(spoken: tuple[Syntax, bool], atom: Syntax) -> bool:
    """What is said of every member of a sequence, or of its sum, is said of each."""
    other, general = spoken
    return other == atom or (
        other.text == atom.text and (general or not other.args or not atom.args)
    )


class Relevance:
    def __init__(self, question: Question, claim: Syntax, known: Sequence[Known]) -> None:
        self._question, self._claim, self._known = question, claim, known
        self._firm = [each for each in known if each.said.firm]
        self._rules_by_numbers: dict[tuple[int, ...], tuple[Rule, ...]] = {}

    def plans(self) -> Iterator[Plan]:
        """The attempts at a proof, from the least that may serve."""
        customary = not self._question.annotated
        for written_out, with_results in dict.fromkeys(
            [
                ((), False),
                (self._fewest(self._rules), False),
                (self._rules, False),
                ((), True),
                (self._fewest(self._all_rules), True),
                (self._rules, True),
                (self._all_rules, True),
            ]
        ):
            claim, rules = self._expanded(self._claim, written_out)
            results = self._results(claim, written_out) if with_results else []
            is_led = any(self._known_by_number[n].said.role == "result" for n in rules)
            if (with_results and not results and not is_led) or (
                written_out and not rules and not results
            ):
                continue
            texts = [self._expanded(each.syntax, written_out) for each in results]
            reach = free_texts(claim).union(*(free_texts(syntax) for syntax, _ in texts))
            given = [*self._hypotheses(self._firm, reach, written_out), *results]
            spoken = set().union(*(each.symbols for each in given))
            alone = one_sided(claim) - spoken
            if any(
                self._known_by_number[n].syntax.args[0].text in alone
                for n in self._rules
                if n not in written_out and self._expanded(claim, (n,))[1]
            ):
                continue
            plan = Plan(written_out, tuple(each.number for each in given), customary=customary)
            sides = [compounds(side) for side in claim.args]
            stated = set().union(
                *(compounds(each.syntax) for each in given), *(compounds(s) for s, _ in texts)
            )
            if any(sides) and (
                len(sides) != 2
                or not all(sides)
                or sides[0] & sides[1]
                or stated & (sides[0] | sides[1])
            ):
                yield plan._replace(coarse=True)
            inside = set().union(*(free_texts(part) for side in sides for part in side))
            inside = {text for text in inside if stem_in(Syntax("name", text)) not in COUNTS}
            is_apart = alone & inside and all(map(free_texts, claim.args))
            yield plan._replace(is_long_shot=bool(is_apart) and not self._drops_a_term(claim))

    def long_shots(self) -> Iterator[Plan]:
        """With each few of its names written out. The others may be in the way."""
        usable = [
            each
            for each in self._known
            if (each.said.is_recalled or (each.said.firm and each.said.sure)) and rule_of(each)
        ]
        usable.sort(key=lambda each: (each.said.role == "result", -each.number))
        waiting: list[tuple[int, ...]] = [()]
        seen = {self._claim}
        for chosen in waiting:
            claim = self._expanded(self._claim, chosen)[0]
            for more in ((*chosen, x.number) for x in usable if x.number not in chosen):
                if len(seen) > _MOST_LONG_SHOTS or len(more) > _MOST_WRITTEN_OUT:
                    return
                if not self._expanded(claim, more[-1:])[1]:
                    continue
                if (written := self._expanded(self._claim, more)[0]) not in seen:
                    seen.add(written)
                    waiting.append(more)
                    given = self._hypotheses(self._firm, free_texts(written), more)
                    numbers = tuple(x.number for x in given if x.number not in self._rules)
                    customary = not self._question.annotated
                    yield Plan(more, numbers, customary=customary, is_long_shot=True)

    def balancing(self) -> list[Plan]:
        """For an equation with a strange quantity: a long shot that leaves none on one side."""
        if self._question.relation != "==" or not self.strange():
            return []
        for plan in self.long_shots():
            if not unbalanced(self._expanded(self._claim, plan.written_out)[0]):
                return [plan]
        return []

    def _drops_a_term(self, claim: Syntax) -> bool:
        """As ``E[X^2 + Y^2] >= E[X^2]`` does: one side has all the other's symbols."""
        left, right = map(quantities, (claim.args[0], claim.args[-1]))
        return left <= right or right <= left

    def strange(self) -> set[Syntax]:
        """The quantities that stand once, on one side, and of which nothing firm is said."""
        claim = self._expanded(self._claim, self._rules)[0]
        counts = Counter(
            part.text if not part.args else part for part in claim.walk() if is_symbol(part)
        )
        families = Counter(part.text for part in claim.walk() if part.args)
        once = (
            x
            for x in unbalanced(claim)
            if (counts[x] if x.args else counts[x.text] + families[x.text]) < 2
        )
        return {atom for atom in once if not any(_is_about(each, atom) for each in self._spoken)}

    def stray(self) -> set[Syntax]:
        """The strange ones that a slip may have brought in, as it has not the limit of a sum."""
        sums = (part for part in self._claim.walk() if part.kind == "sum")
        return self.strange() - {limit for each in sums for limit in each.args[2:]}

    def screening(self) -> list[Plan]:
        """Each way to write the link out, with the least that is given and with the most."""
        plans = list(self.plans())
        first = {plan.coarse: plan for plan in reversed(plans)}
        last = {(plan.coarse, plan.written_out): plan for plan in plans}
        ends = (first[coarse] for coarse in (True, False) if coarse in first)
        return list(dict.fromkeys([*ends, *(x for x in plans if x in last.values())]))

    @cached_property
    def symbols(self) -> set[str]:
        """Those of which something firm is said."""
        return set().union(*(each.symbols for each in self._firm))

    @property
    def letters(self) -> set[str]:
        stems = (stem_in(Syntax("name", text)).removesuffix(INDEXED) for text in self.symbols)
        return {stem for stem in stems if re.fullmatch(r"[A-Za-z]|\\[A-Za-z]+", stem)}

    def knows(self, other: Syntax) -> bool:
        """Whether an edited link takes no function at a point where this one does not."""
        return applications(other) <= applications(self._claim)

    @cached_property
    def _spoken(self) -> list[tuple[Syntax, bool]]:
        found = []
        for each in (each for each in self._firm if each.number not in self._rules):
            syntax = self._expanded(each.syntax, self._rules)[0]
            found += [
                (atom, not free_texts(atom).isdisjoint(each.general)) for atom in atoms(syntax)
            ]
        return found

    def letters_in(self, strange: set[Syntax]) -> set[str] | None:
        """Those of which a slip may have put one for another. None if it may be any slip."""
        parts = (part for atom in strange for part in free(atom))
        tokens = (token for part in parts for token in stem_in(part).split())
        return {token.rstrip("'") for token in tokens} if strange else None

    def is_algebra(self, plan: Plan) -> bool:
        """Whether both sides have the same means, sums and norms."""
        sides = self._expanded(self._claim, plan.written_out)[0].args
        return compounds(sides[0]) == compounds(sides[-1])

    def widest(self, firm_only: bool = False, with_results: bool = True) -> Plan:
        """With all that may be meant, for a counterexample to meet."""
        known = self._firm if firm_only else self._known
        rules = tuple(self._rules_among(known, with_results=False))
        claim, _ = self._expanded(self._claim, rules)
        results = self._results(
            claim,
            rules,
            [each for each in known if with_results and self._constrains(each, claim, rules)],
        )
        reach = free_texts(claim).union(
            *(free_texts(self._expanded(x.syntax, rules)[0]) for x in results)
        )
        given = self._hypotheses(known, reach, rules, every=True)
        return Plan(rules, tuple(each.number for each in (*given, *results)), guessing=1)

    def _constrains(self, known: Known, claim: Syntax, rules: tuple[int, ...]) -> bool:
        """Whether a result is about the link's quantities alone, or ties one to one other."""
        if known.said.role != "result":
            return True
        mine = {part for part in claim.walk() if is_symbol(part)}
        texts = {part.text for part in mine}
        theirs = atoms(self._expanded(known.syntax, rules)[0])
        general = {x for x in theirs if not x.args or not free_texts(x).isdisjoint(known.general)}
        foreign = {x for x in theirs if x not in mine and not (x in general and x.text in texts)}
        return not foreign or (
            len(foreign) == 1
            and not texts.isdisjoint(x.text for x in theirs)
            and bool(unbalanced(claim) & theirs)
        )

    def excuses(
        self,
        plan: Plan,
        dropped: Iterable[int],
        written_out: Sequence[int],
        unread_only: bool = False,
    ) -> list[Said]:
        """What is said of the link's letters, and is not in the goal."""
        question, read = self._question, {each.number for each in self._known}
        stems = mentioned(question.latex).union(
            *(mentioned(question.said[n].latex) for n in written_out)
        )
        stems |= {stem.removesuffix(INDEXED) for stem in stems}
        found = []
        for number, said in enumerate(question.said):
            own = stems_of(said)
            about = subject_of(said.latex) in stems - INDICES or (
                own - INDICES and own - INDICES <= stems
            )
            left_out = (
                number not in read
                or number in dropped
                or (not said.firm and number not in (*plan.given, *plan.written_out))
            )
            if unread_only:
                left_out = number not in read
            is_boundary = (
                said.role == "definition" and not said.general and number not in written_out
            )
            left_out |= is_boundary and bool(re.search(r"_\s*\{[^=]*[-+][^=]*=", said.latex))
            if about and left_out and not _IDLE.search(said.latex):
                found.append(said)
        return found

    @cached_property
    def _known_by_number(self) -> dict[int, Known]:
        return {each.number: each for each in self._known}

    @cached_property
    def _rules(self) -> tuple[int, ...]:
        return tuple(self._rules_among(self._firm, with_results=False))

    @cached_property
    def _all_rules(self) -> tuple[int, ...]:
        return tuple(self._rules_among(self._firm, with_results=True))

    def _rules_among(self, known: Sequence[Known], with_results: bool) -> Iterator[int]:
        """The latest for each name, with the firm before the others."""
        heads = set()
        for each in sorted(
            known, key=lambda x: (x.said.role == "result", not x.said.firm, -x.number)
        ):
            rule = rule_of(each)
            wanted = each.said.role != "result" or (
                with_results and rule and rule.head.text in one_sided(self._claim)
            )
            if (
                rule
                and wanted
                and rule.head not in heads
                and each.said.sure
                and (each.said.firm or each.said.role == "definition")
            ):
                heads.add(rule.head)
                yield each.number

    def _expanded(self, syntax: Syntax, numbers: tuple[int, ...]) -> tuple[Syntax, Sequence[int]]:
        if numbers not in self._rules_by_numbers:
            rules = (rule_of(self._known_by_number[n]) for n in numbers)
            self._rules_by_numbers[numbers] = tuple(filter(None, rules))
        return expanded(syntax, self._rules_by_numbers[numbers])

    def _fewest(self, rules: tuple[int, ...]) -> tuple[int, ...]:
        """Those that bring the sides together, one by one. A later name may be of earlier ones."""
        chosen: tuple[int, ...] = ()
        for _ in range(_MOST_WRITTEN_OUT):
            claim = self._expanded(self._claim, chosen)[0]
            alone = {atom.text for atom in unbalanced(claim)}
            useful = (
                n
                for n in sorted(rules, reverse=True)
                if n not in chosen
                and self._known_by_number[n].syntax.args[0].text in alone
                and self._expanded(claim, (n,))[1]
            )
            chosen += tuple(islice(useful, 1))
        return rules if {*chosen} == {*self._expanded(self._claim, rules)[1]} else chosen

    def _hypotheses(
        self, known: Sequence[Known], reach: set[str], rules: tuple[int, ...], every: bool = False
    ) -> list[Known]:
        """Those about the link's symbols alone, and then those that tie one to others."""
        waiting = {}
        for each in reversed(known):
            is_rule = each.number in rules or (
                each.said.role == "definition" and rule_of(each) and not every
            )
            if each.said.role != "result" and not is_rule:
                syntax = self._expanded(each.syntax, rules)[0]
                own = quantities(syntax.args[0] if syntax.kind == "related" else syntax) - {
                    *each.general
                }
                waiting[each.number] = own
        stems = {text.partition(" ")[2].rpartition("#")[0].removesuffix(INDEXED) for text in reach}
        chosen: list[int] = []
        for step in range(3):
            for number, own in waiting.items():
                each = self._known_by_number[number]
                sized = (
                    each.syntax.kind == "related"
                    and stem_in(each.syntax.args[0]).removesuffix(INDEXED) in stems
                )
                inside = own and (own <= reach or sized)
                tied = (
                    step == 1 and own & reach and len(own - reach) <= (2 if each.said.firm else 0)
                )
                if (
                    number not in chosen
                    and (inside or tied)
                    and (every or len(chosen) < _MOST_HYPOTHESES)
                ):
                    chosen.append(number)
            reach = reach.union(*(waiting[n] | self._known_by_number[n].symbols for n in chosen))
        return [self._known_by_number[number] for number in sorted(chosen)]

    def _results(
        self, claim: Syntax, rules: tuple[int, ...], among: Sequence[Known] | None = None
    ) -> list[Known]:
        """Earlier links that speak of nothing else, or of what only one side has."""
        own, alone = free_texts(claim), one_sided(claim)
        ranked = []
        for age, each in enumerate(reversed(self._firm if among is None else among)):
            if (
                each.said.role == "result"
                and each.number not in rules
                and each.syntax.kind != "related"
            ):
                theirs = quantities(self._expanded(each.syntax, rules)[0]) - {*each.general}
                if theirs & own and (theirs <= own or theirs & alone or each.said.cited):
                    ranked.append((not each.said.cited, len(theirs - own), age, each))
        ranked.sort(key=lambda entry: entry[:3])
        chosen = [each for *_, each in ranked[: _MOST_RESULTS + (among is not None) * 2]]

        # What the link does not have must cancel between two of them, or have a given bound.
        def is_closed(each: Known) -> bool:
            others = (
                x.symbols
                for x in (*chosen, *self._firm)
                if x is not each and (x in chosen or x.said.role != "result")
            )
            return quantities(self._expanded(each.syntax, rules)[0]) - {*each.general} <= own.union(
                *others
            )

        return [each for each in chosen if is_closed(each) or each.said.cited or among is not None]
