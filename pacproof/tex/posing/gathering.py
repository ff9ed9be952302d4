"""The formulas of one goal: the link with its definitions written out, and what is given."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from pacproof.syntax.tree import Syntax, compare
from pacproof.tex.posing.abstraction import atoms, compounds, is_analytic
from pacproof.tex.posing.conventions import differences, free_indices, sizes
from pacproof.tex.posing.coordinates import Coordinates, coordinates_of
from pacproof.tex.posing.definitions import expanded, rule_of
from pacproof.tex.posing.instances import MOST_INSTANCES, instances, overreaches
from pacproof.tex.posing.known import Known, claims_of
from pacproof.tex.posing.question import Question
from pacproof.tex.posing.regions import Regions, Standing
from pacproof.tex.posing.seminorms import laws_of_norms
from pacproof.tex.posing.sharing import gathered
from pacproof.tex.terms.habits import Habits
from pacproof.tex.terms.reader import Read
from pacproof.tex.terms.stems import letter_of
from pacproof.tex.terms.symbols import (
    free,
    free_texts,
    index_of,
    is_binder,
    is_symbol,
    kind_of,
    number,
    rebuilt,
    shape_of,
    stem_in,
    substituted,
    symbol,
)

_OVER_MEMBERS = ("forall", "exists", "independent", "iid")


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
    to_core: bool = False
    """What the two sides share is taken off."""
    is_sharing: bool = False
    """Each large part that both sides have is one name."""
    is_long_shot: bool = False
    """It is worth an attempt only if the link holds at some random points."""
    has_whole_counts: bool = False
    """The letters that count by custom are integers, as they are where a suspect is false."""
    repaired: tuple[str, ...] = ()
    """The sides of an identity that is proved, and that a point is to meet."""


@dataclass(frozen=True)
class Origin:
    """Where a hypothesis of a goal comes from."""

    kind: Literal["said", "convention", "defined", "evident", "guess"]
    number: int = -1


class Item(NamedTuple):
    syntax: Syntax
    origin: Origin


class Gathering:
    def __init__(self, read: Read, known: Sequence[Known], plan: Plan, habits: Habits) -> None:
        self.plan, self.known = plan, {each.number: each for each in known}
        self._rules = tuple(filter(None, (rule_of(self.known[n]) for n in plan.written_out)))
        self._used: dict[int, None] = {}
        self.claim = self.written_out(read.syntax)
        self.claim = gathered(self.claim, habits) if plan.is_sharing else self.claim
        self.coordinates: Coordinates | None = None
        self.is_sized = False
        """The text gives the vectors that have `coordinates` their dimension."""
        if not plan.coarse:
            self._take_coordinates(read.syntax, habits)
        self.items: list[Item] = []
        self.declarations: list[Item] = []
        """The laws and the dimensions."""
        self.dropped: set[int] = set()
        self.members: list[Syntax] = []
        """The symbols that were taken to be in a set, though the text does not say so."""
        self._regions = Regions(known)
        self.presumed: set[int] = set()
        """The numbers of what is said for the members of a set, and used at such other points."""
        self.is_partial = False
        """What is said of all pairs of points has more consequences than the goal can have."""
        self.places: set[str] = set()
        """The texts of all those that now stand for their place in a set."""
        self.is_loose = bool(read.doubts - {"finite"} or (self.coordinates and not self.is_sized))
        self._take_given(read.syntax, habits)
        if plan.repaired:
            left, right = plan.repaired
            identity = claims_of(Question(left, "==", right, habits=habits))[0].syntax
            self.items.append(Item(self.written_out(identity), Origin("evident")))
        self.items += [Item(x, Origin("evident")) for x in laws_of_norms(self.formulas, habits)]
        if plan.guessing > 1 and not is_analytic(read.syntax):
            self._guess(read.syntax)
        self.always = [*self._used]
        """The numbers of what has shaped the link itself."""
        self.is_loose |= any(self.known[n].doubts - {"finite"} for n in self.always)
        self._list_members(habits)
        self._place_free_indices(habits)
        if plan.coarse:
            self._keep_what_is_whole()

    def written_out(self, syntax: Syntax) -> Syntax:
        found, used = expanded(syntax, self._rules)
        self._used |= dict.fromkeys(used)
        return found

    def _take_coordinates(self, written: Syntax, habits: Habits) -> None:
        given = (self.known[n] for n in self.plan.given)
        stated = {x.number: x.syntax for x in given if x.syntax.text == "has the dimension"}
        said = [self.known[n].syntax for n in self.plan.given]
        found = coordinates_of(written, habits, said) or coordinates_of(self.claim, habits, said)
        sized = [n for n, x in stated.items() if found and x.args[0].text in found.entries]
        if found and (sized or self.plan.customary):
            self.coordinates, self.is_sized = found, bool(sized)
            self._used |= dict.fromkeys(sized)
            self.claim = self._in_coordinates(self.claim)

    def _in_coordinates(self, syntax: Syntax) -> Syntax:
        return self.written_out(self.coordinates.written(syntax)) if self.coordinates else syntax

    def change(self, change: Callable[[Syntax], Syntax]) -> None:
        self.change_all(lambda nodes: list(map(change, nodes)))

    def change_all(self, change: Callable[[Sequence[Syntax]], Sequence[Syntax]]) -> None:
        self.claim, *rest = change(self.formulas)
        self.items = [Item(x, item.origin) for x, item in zip(rest, self.items, strict=True)]

    def keep(self, fits: Callable[[Syntax], bool]) -> None:
        kept = [item for item in self.items if fits(item.syntax)]
        self.dropped.update(item.origin.number for item in self.items if item not in kept)
        self.items = kept

    @property
    def formulas(self) -> list[Syntax]:
        return [self.claim, *(item.syntax for item in self.items)]

    def _take_given(self, written: Syntax, habits: Habits) -> None:
        """Each at the values that the link has. A result may bring in more of those."""
        claims = list(dict.fromkeys([self.claim, written]))
        given = [self.known[n] for n in self.plan.given]
        members = {x.syntax.args for x in given if x.syntax.text == "in"}
        for each in sorted(given, key=lambda each: each.said.role != "result"):
            origin, syntax = Origin("said", each.number), each.syntax
            if syntax.text == "~" and not is_symbol(syntax.args[0]):
                self.dropped.add(each.number)  # only a name can be given a law
                continue
            if syntax.text == "~" and (overreaches(written, [each]) or _is_mixed(syntax, habits)):
                self.dropped.add(each.number)
                self.is_loose = True
                continue
            if syntax.kind == "related":
                args = syntax.args[0], self.written_out(syntax.args[1])
                self.declarations.append(Item(replace(syntax, args=args), origin))
                continue
            admitted = instances(each, claims, members, self._admits)
            found = list(dict.fromkeys(map(self.written_out, admitted)))
            found = list(map(self._in_coordinates, found))
            self.items += [Item(instance, origin) for instance in found]
            if len(each.general) > 1 and len(found) == MOST_INSTANCES:
                self.is_partial = True
            claims += found if each.said.role == "result" else []
            applied = {part.text for part in syntax.walk() if part.args}
            self.is_loose |= bool(found and each.doubts - {"finite"})
            self.is_loose |= len(each.general) > 1 and not applied.isdisjoint(
                free_texts(self.claim)
            )

    def _admits(self, known: Known, values: Mapping[str, Syntax], around: Sequence[Syntax]) -> bool:
        """A point that may be in the set proves nothing, and a counterexample allows for it."""
        standing = self._regions.standing(known, values, around)
        if standing is Standing.PRESUMED:
            self.presumed.add(known.number)
        elif standing is Standing.ELSEWHERE and not self.plan.guessing:
            self.dropped.add(known.number)
            self.is_loose = True
            return False
        return True

    def _guess(self, written: Syntax) -> None:
        names = (atom for atom in sorted(atoms(written), key=str) if self.written_out(atom) != atom)
        likely = [compare(atom, ">", number(0)) for atom in names]
        likely += (*differences(written), *sizes(written)) if self.plan.guessing > 2 else ()
        self.items += [Item(self.written_out(guess), Origin("guess")) for guess in likely]

    def _place_free_indices(self, habits: Habits) -> None:
        for index, within in free_indices(self.claim) if self.plan.customary else ():
            if not (self.plan.coarse or habits.has(stem_in(index), "bounded", "placed", "random")):
                self.places.add(index.text)
                self.items.append(Item(within, Origin("convention")))

    def _list_members(self, habits: Habits) -> None:
        """A name for a member of a set that the link goes through is that of its place there."""
        listed = {stem_in(x): x for x in self.claim.walk() if kind_of(x) == "member"}
        for item in [x for x in self.declarations if x.syntax.text == "in"]:
            self.declarations.remove(item)
            member, size = item.syntax.args
            like = listed.get(stem_in(size))
            if like and _is_single(member) and member in self.claim.walk():
                self._put_in(member, like, size, item.origin)
                self.always.append(item.origin.number)
        for like in listed.values() if len(listed) == 1 and self.plan.customary else ():
            counts = [
                x
                for x in self.claim.walk()
                if kind_of(x) == "count" and stem_in(x) == stem_in(like)
            ]
            for other in self._beside_members():
                same = letter_of(stem_in(other)) == letter_of(stem_in(like.args[-1]))
                same &= not habits.has(stem_in(other), "placed") and r"\setminus" not in stem_in(
                    like
                )
                is_one = other.kind == "name" or _is_last(other, self.claim)
                if same and is_one and other.text in free_texts(self.claim):
                    self._put_in(other, like, counts[0], Origin("evident"))
                    self.members.append(other)
        self.is_loose |= len(listed) > 1 or bool(self._beside_members())

    def _beside_members(self) -> list[Syntax]:
        """What a function is taken at, where it is also taken at each member of a set."""
        args = [
            (x.text, n, arg)
            for x in self.claim.walk()
            if is_symbol(x)
            for n, arg in enumerate(x.args)
        ]
        places = {(text, n) for text, n, arg in args if kind_of(arg) == "member"}
        return list(
            dict.fromkeys(
                arg for text, n, arg in args if (text, n) in places and kind_of(arg) != "member"
            )
        )

    def _put_in(self, member: Syntax, like: Syntax, size: Syntax, origin: Origin) -> None:
        if member.args:  # as f_0 is
            written = member
            member = symbol("plain", f"{stem_in(member)} {member.args[0]}")
            self.change(lambda node: rebuilt(node, lambda x: member if x == written else x))
        self.places.add(member.text)
        values = {member.text: replace(like, args=(*size.args, member))}
        self.change(lambda node: substituted(node, values))
        self.items.append(
            Item(Syntax("chain", "", (number(1), member, size), ("<=", "<=")), origin)
        )

    def _keep_what_is_whole(self) -> None:
        """With a number for each mean and sum, nothing is of use that looks inside one."""
        self.declarations = []
        self.keep(lambda syntax: not any(part.text in _OVER_MEMBERS for part in syntax.walk()))
        said = (x for x in self.items if x.origin.kind == "said")
        results = (x.syntax for x in said if self.known[x.origin.number].said.role == "result")
        present = compounds(self.claim).union(*map(compounds, results))
        self.keep(lambda syntax: compounds(syntax) <= present)


def _is_mixed(declaration: Syntax, habits: Habits) -> bool:
    """Whether a parameter of the law may be random, so that the law is only a conditional one."""
    stems = (stem_in(x) for x in free(declaration.args[1]) if kind_of(x) == "plain")
    return any(habits.has(x, "random") or letter_of(x) in ("X", "Y", "Z") for x in stems)


def _is_last(node: Syntax, claim: Syntax) -> bool:
    """As ``w_{T+1}`` is: a member of a sequence whose index the link does not bind."""
    indices = {index_of(x).text for x in claim.walk() if is_binder(x)}
    return (
        kind_of(node) == "plain" and shape_of(node) == "_" and indices.isdisjoint(free_texts(node))
    )


def _is_single(node: Syntax) -> bool:
    """Whether it is a name, with at most a numeral for an index."""
    is_numbered = node.text.endswith("#_") and node.args[0].kind == "number"
    return node.kind == "name" or (kind_of(node) == "plain" and is_numbered)
