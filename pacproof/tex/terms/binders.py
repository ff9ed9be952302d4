"""Sums, products and extremes, over whatever their subscripts say.

A set is read as a list: ``\\sum_{h \\in H} f(h)`` is the sum of ``f(H(h))`` for h from 1
to the size of H, where nothing is known of the list ``H``.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax, call
from pacproof.tex.formulas.context import Cursor
from pacproof.tex.formulas.items import RELATIONS, Item, Items, has, key, split
from pacproof.tex.formulas.ranges import limit_of
from pacproof.tex.formulas.tokens import commands
from pacproof.tex.terms import reach
from pacproof.tex.terms.context import TermContext
from pacproof.tex.terms.habits import COUNTS, INDICES
from pacproof.tex.terms.integrals import integral
from pacproof.tex.terms.stems import index_letters, rows
from pacproof.tex.terms.survey import counts_up, space_of
from pacproof.tex.terms.symbols import all_of, number, over, substituted

_FOLDS = {
    r"\sum": "Sum",
    r"\prod": "Prod",
    r"\max": "max",
    r"\sup": "max",
    r"\min": "min",
    r"\inf": "min",
}
_INCLUSIONS = commands("subset subseteq")
_OVER_ALL = {"max": "Sup", "min": "Inf"}


class Domain(NamedTuple):
    """What one letter ranges over: integers between limits, a set, or all that meet conditions."""

    letter: Item
    limits: tuple[Items, ...] = ()
    strict: tuple[bool, bool] = (False, False)
    members: Items | None = None
    conditions: tuple[Items, ...] = ()


def large(context: TermContext, row: Cursor) -> Syntax:
    start, head = row.index, row.take()
    if head.text == r"\int":
        return integral(context, row, head)
    if row.next is None:
        raise context.error(f"something is missing after {head.text}", head)
    letters = {item.nucleus.key for item in reach.letters_bound_by(head)}
    end = reach.end_of(context, row, head, letters)
    body, row.index = row.items[row.index : end], end
    below = head.sub or (only_index(context, body) if head.text == r"\sum" else ())
    domains = domains_of(context, below, head.sup, body) if head.text in _FOLDS else None
    if not domains:
        if not letters and end < len(row.items):
            raise context.error(f"it is unclear how far {head.text} reaches: use brackets", head)
        context.number(body)  # what is no number does not become one
        return context.opaque(row.since(start), "real")
    return bound(context, _FOLDS[head.text], domains, lambda: context.number(body))


def only_index(context: TermContext, body: Items) -> Items:
    """What a sum with no subscript goes through, if one letter alone can be meant."""
    indices = index_letters(body) - context.indices.keys()
    if indices not in ({"i"}, {"j"}) or any(x.is_large for row in rows(body) for x in row):
        return ()
    context.doubts.add("loose")
    return next((x,) for row in rows(body) for x in row if x.key in indices)


def bound(
    context: TermContext, function: str, domains: Sequence[Domain], body: Callable[[], Syntax]
) -> Syntax:
    """`function` is Sum, Prod, max, min, forall or exists."""
    if not domains:
        return body()
    domain = domains[0]
    limits = _limits(context, domain)
    whole = not limits and domain.members is None
    listed = None
    if (
        whole
        and (function not in _OVER_ALL or context.averaging)
        and not (function in ("forall", "exists") and not context.averaging)
    ):
        # Any finite set, which is the same wherever the same subscript stands.
        written = tuple(item for each in domain.conditions for item in each) or (domain.letter,)
        domain, whole = domain._replace(members=written, conditions=()), False
        context.doubts.add("loose")
    if domain.members is not None:
        with context.bind(domain.letter) as index:
            del context.indices[domain.letter.key]  # the set does not depend on its own member
            limits = number(1), context.standing_for("count", domain.members)
            listed = context.standing_for("member", domain.members, index)
        context.doubts.add("finite")
    with context.bind(domain.letter) as index:
        conditions = [context.claim(each) for each in domain.conditions]
        inner = _restricted(
            function, bound(context, function, domains[1:], body), conditions, whole
        )
    if whole:
        if not conditions and not domain.limits:
            context.doubts.add("loose")
        extreme = function in _OVER_ALL
        rest = [all_of(conditions)] if conditions and extreme else []
        return call(_OVER_ALL.get(function, function), inner, index, *rest)
    if listed:
        inner = substituted(inner, {index.text: listed})
    return over(function, inner, index, *limits)


def _restricted(function: str, body: Syntax, conditions: list[Syntax], whole: bool) -> Syntax:
    if not conditions or (whole and function in _OVER_ALL):
        return body
    condition = all_of(conditions)
    if function == "Sum":
        return Syntax("mul", "", (call("Ind", condition), body), ("*",))
    if function == "forall":
        return Syntax("implies", "", (condition, body))
    if function == "exists":
        return Syntax("and", "", (condition, body))
    raise FormulaError("a condition on this index is not read")


def _limits(context: TermContext, domain: Domain) -> tuple[Syntax, ...]:
    if len(domain.limits) != 2:
        return ()
    ends = [limit_of(context, each, domain.letter) for each in domain.limits]
    for place, sign in enumerate("+-"):
        if domain.strict[place] and not any(node.text == "oo" for node in ends[place].walk()):
            ends[place] = Syntax("add", "", (ends[place], number(1)), (sign,))
    return tuple(ends)


def domains_of(
    context: TermContext, below: Items, above: Items | None, body: Items
) -> list[Domain] | None:
    """From the subscript of an operator, or what follows a quantifier."""
    if above is not None:
        (listed_letters, *low), _ = split(below, "=")
        letters = split(listed_letters, ",")[0]
        if len(low) != 1 or not all(map(_is_letter, letters)):
            return None
        start, *others = split(low[0], ",")[0]
        is_plain = all(has(x, ("!=",)) for x in others) and not (others and letters[1:])
        if not start or has(start, ("!=",)) or not is_plain:
            return None
        return [Domain(x[0], (start, above), conditions=tuple(others)) for x in letters]
    if _is_letter(below[:1]) and key(below[1:2]) == "=" and (ends := _listed_ends(below[2:])):
        return [Domain(below[0], ends)]
    (first, *conditions), _ = split(below, (":", "|", r"\mid"))
    pieces = split(first, ",")[0]
    found: list[Domain] = []
    waiting: list[Item] = []
    for piece in pieces:
        if _is_letter(piece):
            waiting.append(piece[0])
        elif found and not waiting and not has(piece, (r"\in",)) and _speaks_of(piece, found):
            conditions.append(piece)
        elif not waiting and (pair := _pair(context, piece)):
            found += pair
        elif domain := _domain(context, piece, body):
            found += [*(_shared(domain, letter) for letter in waiting), domain]
            waiting = []
        else:
            return None
    ranged = [letter for letter in waiting if letter.key in context.ranges]
    for letter in waiting:  # as j has the range of i in a sum over i, j of a_i a_j
        is_alike = ranged and letter not in ranged and _are_alike(letter, ranged[0], body)
        like = _unwritten(context, ranged[0] if is_alike else letter, body)
        found.append(_shared(like, letter) if is_alike else like)
    if not found or any(
        each.letter.key in (x.letter.key for x in found[:n]) for n, each in enumerate(found)
    ):
        return None
    last = found[-1]
    listed = [piece for each in conditions for piece in split(each, ",")[0]]
    found[-1] = last._replace(conditions=(*last.conditions, *listed))
    return found


def _pair(context: TermContext, piece: Items) -> list[Domain]:
    """Those of ``1 <= i < j <= n``, or the same with != in the middle."""
    sides, signs = split(piece, RELATIONS)
    shape = [sign.text for sign in signs]
    if shape not in (["<=", "<", "<="], ["<=", "!=", "<="]) or not all(sides):
        return []
    low, first, second, high = sides
    if {key(first), key(second)} != {"i", "j"} - context.indices.keys():
        return []
    between = (*first, signs[1], *second)
    return [Domain(first[0], (low, high)), Domain(second[0], (low, high), conditions=(between,))]


def _are_alike(one: Item, other: Item, body: Items) -> bool:
    """Whether each is the index of one sequence."""
    members = [x for row in rows(body) for x in row if x.is_symbol and x.sub]
    mine, theirs = (
        {x.nucleus.key for x in members if key(x.sub or ()) == y.key} for y in (one, other)
    )
    return not mine.isdisjoint(theirs)


def _shared(domain: Domain, letter: Item) -> Domain:
    conditions = (
        tuple(letter if x.key == domain.letter.key else x for x in c) for c in domain.conditions
    )
    return domain._replace(letter=letter, conditions=tuple(conditions))


def _speaks_of(piece: Items, found: list[Domain]) -> bool:
    return reach.mentions_freely(piece, {each.letter.nucleus.key for each in found})


def _is_letter(items: Items) -> bool:
    return len(items) == 1 and items[0].is_symbol and items[0].sup is None


def _is_discrete(letter: Item, body: Items) -> bool:
    return letter.key in index_letters(body) or letter.key in {*INDICES, "a"} - {"s", "t"}


def _unwritten(context: TermContext, letter: Item, body: Items) -> Domain:
    """A range that is left out is the one that the same letter has elsewhere in the formula."""
    other = context.ranges.get(letter.key)
    if other and (found := domains_of(context, other.sub or (), other.sup, body)):
        return found[0]
    return Domain(letter, members=(letter,)) if _is_discrete(letter, body) else Domain(letter)


def _domain(context: TermContext, piece: Items, body: Items) -> Domain | None:
    sides, signs = split(piece, (*RELATIONS, r"\in", *_INCLUSIONS))
    shape = [sign.text for sign in signs]
    if not all(sides) or not shape:
        return None
    if not _INCLUSIONS.isdisjoint(shape):  # the subsets are the members of some other set
        may_vary = _is_letter(sides[1]) and reach.mentions_freely(body, {sides[1][0].nucleus.key})
        is_plain = len(shape) == 1 and _is_letter(sides[0]) and not may_vary
        return Domain(sides[0][0], members=(signs[0], *sides[1])) if is_plain else None
    if shape == [r"\in"] and _is_letter(sides[0]):
        return _membership(context, sides[0][0], sides[1], piece)
    if len(shape) == 2 and {*shape} <= {"<", "<="} and _is_letter(sides[1]):
        letter, is_summed = sides[1][0], _is_summed(context, piece)
        is_discrete = _is_discrete(letter, body) and key(sides[2]) != "1"
        if is_discrete and _is_under(context, piece, r"\sup", r"\inf") and key(sides[0]) != "1":
            return None  # the time of a process may be continuous
        if is_discrete or is_summed:
            return Domain(letter, (sides[0], sides[2]), (shape[0] == "<", shape[1] == "<"))
        return Domain(letter, conditions=(piece,))
    if _is_letter(sides[0]) and len(shape) == 1:
        letter = sides[0][0]
        if _is_summed(context, piece) and shape[0] in (">=", ">") and key(sides[1]).isdigit():
            infinity = (replace(signs[0], text=r"\infty"),)
            return Domain(letter, (sides[1], infinity), (shape[0] == ">", False))
        if _may_be_a_pair(context, letter, sides[1], body):
            return None
        if _is_discrete(letter, body) or _is_summed(context, piece):
            other = _unwritten(context, letter, body) if shape == ["!="] else None
            if other and other.limits and _is_summed(context, piece):
                return other._replace(conditions=(piece,))
            whole = context.ranges.get(letter.key)
            if shape == ["<="] and whole and key(whole.sup or ()) == key(sides[1]):
                return _unwritten(context, letter, body)  # as i <= n beside i from 1 to n
            known = all(
                x.key in context.indices or x.kind != "letter" or x.key not in "ijl"
                for x in sides[1]
            )
            return Domain(letter, members=piece) if known else None
        return Domain(letter, conditions=(piece,))
    letters = {x.nucleus.key: x.nucleus for row in rows(sides[0]) for x in row if x.is_symbol}
    if len(letters) == 1 and not _is_summed(context, piece) and sides[0][0].kind == "fence":
        return Domain(next(iter(letters.values())), conditions=(piece,))
    return None


def _may_be_a_pair(context: TermContext, letter: Item, other: Items, body: Items) -> bool:
    """Whether ``i < j`` may go through both letters, as it does unless j has a value already."""
    if not _is_letter(other) or other[0].key in {*context.indices, *context.outside}:
        return False
    second = other[0].nucleus.key
    if second == letter.nucleus.key:  # as in x != x', but x^* and y_t are points of their own
        return bool(other[0].primes) or (other[0].sub is not None and letter.sub is not None)
    if other[0].sub is not None or second in COUNTS - {"m"}:
        return False
    if not reach.mentions_freely(body, {second}):
        is_constant = not reach.mentions_freely(body, {letter.nucleus.key})
        return is_constant and second in INDICES - {"m", "t"}
    return second not in ("m", "t") or _share_a_role(letter, other[0], body)


def _share_a_role(one: Item, other: Item, body: Items) -> bool:
    """Whether both stand in subscripts, or as whole arguments, as two indices of a sum do."""
    lists = [x.sub or () for row in rows(body) for x in row]
    lists += [x.inside for row in rows(body) for x in row if x.is_bracket]
    plain = [x for x in lists if not has(x, "+-")]
    return all(any(y.key == letter.key for x in plain for y in x) for letter in (one, other))


def _is_summed(context: TermContext, piece: Items) -> bool:
    r"""Whether this is the subscript of a ``\sum`` or a ``\prod``."""
    return _is_under(context, piece, r"\sum", r"\prod")


def _is_under(context: TermContext, piece: Items, *operators: str) -> bool:
    return context.text[: piece[0].start].replace(r"\limits", "").rstrip("_{ ").endswith(operators)


def _listed_ends(items: Items) -> tuple[Items, ...]:
    r"""Those of ``1, 2, \dots, n``, if it goes in steps of 1."""
    *firsts, last = split(items, ",")[0]
    if last[1:] and last[0].key == r"\dots":
        firsts, last = [*firsts, last[:1]], last[1:]
    is_listed = bool(firsts and last and all(firsts)) and key(firsts[-1]) == r"\dots"
    is_range = is_listed and counts_up([*firsts, last]) and not has(items, (*RELATIONS, ":"))
    return (firsts[0], last) if is_range else ()


def _membership(context: TermContext, letter: Item, among: Items, piece: Items) -> Domain:
    sort, _ = space_of(among)
    [first, *_] = among
    if len(among) == 1 and first.kind == "fence" and not first.scripted:
        ends = split(first.inside, ",")[0]
        if first.text == "[ ]" and len(ends) == 1 and not has(ends[0], ":"):
            return Domain(letter, ((replace(first, kind="number", text="1", parts=()),), ends[0]))
        if first.text == r"\{ \}" and (limits := _listed_ends(first.inside)):
            return Domain(letter, limits)
        if sort == "scalar":
            return Domain(letter, conditions=(piece,))
    if (
        sort in ("scalar", "vector")
        and first.kind == "marked"
        and first.sub is None
        and key(first.sup or ()) != "+"
    ):
        return Domain(letter, limits=(among,))  # all of the space
    return Domain(letter, members=among)
