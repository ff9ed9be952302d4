"""What is said for all values of some letters, at the values that a link has."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, product

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax, call
from pacproof.tex.posing.definitions import expanded, rule_of
from pacproof.tex.posing.extents import is_counted, is_spanned, keeps_to
from pacproof.tex.posing.known import Known
from pacproof.tex.terms.symbols import (
    all_of,
    free,
    free_texts,
    index_of,
    is_measure,
    is_symbol,
    kind_of,
    limits_of,
    over,
    placed,
    stem_in,
    substituted,
)

MOST_INSTANCES, _MOST_TRIED = 6, 30
Site = tuple[Syntax, tuple[Syntax, ...]]
"""A value, with the binders that it stands under."""


def instances(
    known: Known,
    claims: Sequence[Syntax],
    members: Container[tuple[Syntax, ...]],
    admits: Callable[[Known, Mapping[str, Syntax], Sequence[Syntax]], bool],
) -> Iterator[Syntax]:
    """`members` are the points that are said to be in a set, each with the size of that.

    `admits` is asked about each choice of values, with the binders that they stand under.
    """
    syntax = known.syntax
    if syntax.text in ("independent", "iid"):
        yield from _families(known, claims)
        return
    letters = [text for text in known.general if text in free_texts(known.syntax)]
    choices = {letter: _sites(known.syntax, letter, claims) for letter in letters}
    for letter in (x for x in letters if _is_averaged(syntax, x)):
        choices[letter] = [site for site in choices[letter] if _is_fixed(site, letter)]
    for letter in letters if known.said.role != "definition" else ():
        choices[letter] = [site for site in choices[letter] if not _is_in_a_region(site[0])]
    for point, size in (x.args for x in known.among if x.args[0].text in choices):
        choices[point.text] = [
            (value, around)
            for value, around in choices[point.text]
            if (value, size) in members
            or (
                kind_of(value) == "member"
                and (stem_in(value), value.args[:-1]) == (stem_in(size), size.args)
            )
        ]
    if not all(choices.values()):
        return
    present = set().union(*map(applications, claims))
    plausible = (c for c in product(*choices.values()) if len({*c}) == len(c))
    found = []
    for choice in islice(plausible, _MOST_TRIED):
        with suppress(FormulaError):
            values = dict(zip(choices, (value for value, _ in choice), strict=True))
            absent = applications(substituted(known.syntax, values)) - present
            foreign = sum(not _is_tangent(part) for part in absent)
            if (
                not letters
                or foreign <= (known.said.role == "result") * 2
                or (known.said.cited and len(letters) < 2)
            ):
                around = [binder for _, around in choice for binder in around]
                guarded = _guarded(known, values, around)
                if admits(known, values, around):
                    found.append((foreign, under(substituted(guarded, values), around)))
    least = min((foreign for foreign, _ in found), default=0)
    yield from islice((instance for foreign, instance in found if foreign == least), MOST_INSTANCES)


def overreaches(claim: Syntax, known: Sequence[Known]) -> bool:
    """Whether it takes a sequence outside the range that the text gives. That may well be meant."""
    ranged = [each for each in known if each.ranges]
    rules = tuple(filter(None, map(rule_of, known))) if ranged else ()
    claims = [claim, expanded(claim, rules)[0]]
    texts = {part.text for each in claims for part in applications(each)}
    return any(
        not keeps_to(each.ranges, {letter: value}, around)
        for each in ranged
        if any(part.text in texts for part in applications(each.syntax))
        for letter in each.general
        for value, around in _sites(each.syntax, letter, claims)
    )


def _is_in_a_region(value: Syntax) -> bool:
    """Whether an integral takes it through some set, of which the text may not have spoken."""
    return kind_of(value) == "member" and bool(re.match(r"\\int [A-Z]\b", stem_in(value)))


def _is_tangent(part: Syntax) -> bool:
    """A gradient at a mixture of points, from which convexity gives Jensen's inequality."""
    return stem_in(part).startswith(r"\nabla") and part.args[-1].kind in ("add", "mul")


def _guarded(known: Known, values: Mapping[str, Syntax], around: Sequence[Syntax]) -> Syntax:
    """An index that is not free must be in the range for which a thing is said."""
    guards = [*known.guards]
    is_bound = any(is_counted(value, around) for value in values.values())
    if is_bound or not keeps_to(known.ranges, values, around):
        ranges = [each for each in known.ranges if each and each.kind == "chain"]
        if len(ranges) < len(known.ranges):
            raise FormulaError("this range is not read")
        guards += [each for each in ranges if not is_spanned(each, values, around)]
    return Syntax("implies", "", (all_of(guards), known.syntax)) if guards else known.syntax


def _is_averaged(syntax: Syntax, letter: str) -> bool:
    measures = (part for part in syntax.walk() if is_measure(part))
    return any(letter in free_texts(arg) for measure in measures for arg in measure.args[:-1])


def _is_fixed(site: Site, letter: str) -> bool:
    """What is known of a mean at each fixed value is not known at one that the data choose."""
    value, around = site
    own = {letter, *(index_of(binder).text for binder in around)}
    return kind_of(value) == "member" or all(
        x.text in own or re.fullmatch(r"[nmtT]|.*(\*|\\star).*", stem_in(x)) for x in free(value)
    )


def applications(node: Syntax) -> set[Syntax]:
    """The values of functions and the members of sequences in it."""
    return {
        part for part in node.walk() if is_symbol(part) and part.args and kind_of(part) != "measure"
    }


def under(claim: Syntax, around: Sequence[Syntax]) -> Syntax:
    """That `claim` holds wherever the indices of these binders go."""
    for binder in reversed(list(dict.fromkeys(around))):
        if not is_measure(binder) and (index := index_of(binder)).text in free_texts(claim):
            limits = limits_of(binder)
            if binder.kind == "integral":
                inside = Syntax("chain", "", (binder.args[2], index, binder.args[3]), ("<", "<"))
                if any(node.text == "oo" for node in inside.walk()):
                    raise FormulaError("this range is not read")
                claim = Syntax("implies", "", (inside, claim))
            elif not limits and binder.args[2:]:
                claim = Syntax("implies", "", (binder.args[2], claim))
            claim = (
                over("forall", claim, index, *limits) if limits else call("forall", claim, index)
            )
    return claim


def _sites(syntax: Syntax, letter: str, claims: Sequence[Syntax]) -> list[Site]:
    """The letter itself where the claims have it, and what they have in its place in a function."""
    places = {
        (node.text, place)
        for node in syntax.walk()
        if is_symbol(node)
        for place, arg in enumerate(node.args)
        if arg.text == letter
    }
    # A recursion is taken only where it is written: one step of it is what a link uses.
    shifted = any(
        is_symbol(node) and arg.text != letter and letter in free_texts(arg) and not is_symbol(arg)
        for node in syntax.walk()
        for arg in node.args
    )
    own: dict[Site, None] = {}
    others: dict[Site, None] = {}
    for node, around in (pair for claim in claims for pair in placed(claim)):
        binders = tuple(each for each in around if not is_measure(each))
        if node.text == letter:
            own[_site(node, binders)] = None
        for place, arg in enumerate(node.args):
            if (node.text, place) in places and (not shifted or arg.kind == "name"):
                others[_site(arg, binders)] = None
    return list({**own, **others})


def _site(value: Syntax, binders: Sequence[Syntax]) -> Site:
    """With only the binders that it needs, each less its body, so that equal ranges are one."""
    needed, kept = free_texts(value), []
    for binder in reversed(binders):
        if (index := index_of(binder)).text in needed:
            limits = limits_of(binder)
            bare = (
                over("forall", index, index, *limits)
                if limits
                else Syntax(binder.kind, binder.text, (index, *binder.args[1:]))
            )
            kept.append(bare)
            needed = (needed - {index.text}).union(*map(free_texts, limits or binder.args[2:]))
    return value, tuple(reversed(kept))


def _families(known: Known, claims: Sequence[Syntax]) -> Iterator[Syntax]:
    """``independent(X_i)`` is said of the members over which the claims range."""
    syntax = known.syntax
    if len(syntax.args) > 1:
        if not any(letter in free_texts(syntax) for letter in known.general):
            yield syntax
        return
    [member] = syntax.args
    if len(member.args) != 1:
        return
    found: dict[Syntax, None] = {}
    for node, around in (pair for claim in claims for pair in placed(claim)):
        if node.text == member.text:
            for binder in (b for b in around if not is_measure(b) and limits_of(b)):
                span = Syntax("range", "", (index_of(binder), *limits_of(binder)))
                closed = not free_texts(Syntax("list", "", limits_of(binder))) & {
                    index_of(b).text for b in around if not is_measure(b)
                }
                values = dict.fromkeys(known.general, index_of(binder))
                closed &= keeps_to(known.ranges, values, [binder])
                if node.args[0] == index_of(binder) and closed:
                    found[call(syntax.text, Syntax("each", "", (node, span)))] = None
    yield from islice(found, 2)
