"""Events and other claims: quantifiers, unions, membership, and words for a function's shape."""

from __future__ import annotations

import re
from dataclasses import replace

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax, call, compare
from pacproof.tex.formulas import propositions
from pacproof.tex.formulas.context import Ambiguous, FormulaContext
from pacproof.tex.formulas.events import is_event, unbracketed
from pacproof.tex.formulas.items import DIVIDERS, Item, Items, has, has_relation, key, split
from pacproof.tex.formulas.laws import law
from pacproof.tex.terms import binders
from pacproof.tex.terms.context import TermContext
from pacproof.tex.terms.stems import is_capital, stem_of, stems_in
from pacproof.tex.terms.survey import counts_up, space_of
from pacproof.tex.terms.symbols import all_of, number

_QUANTIFIERS = {r"\forall": "forall", r"\exists": "exists"}
_JOINS = {r"\bigcup": "exists", r"\bigvee": "exists", r"\bigcap": "forall", r"\bigwedge": "forall"}
_JOINS |= {r"\cup": "exists", r"\cap": "forall"}
_COMPLEMENT = re.compile(r"c|C|\\complement|\\math\w+ \{ [cC] \}")
_SUCH_THAT = re.compile(
    r"(?i)\\text (s \. ?t \.?|such that|with|we have) \\endtext|\\mathrm \{ s \. t (\. )?\}"
)
_LOGIC = (r"\implies", r"\land", r"\lor", r"\iff")
_PROPERTIES = ("independent", "iid", "convex", "concave")


def formula(context: FormulaContext, items: Items) -> Syntax:
    """A number or a claim."""
    assert isinstance(context, TermContext)
    if len(items) == 2 and items[0].text in _PROPERTIES and items[1].is_bracket:
        return call(items[0].text, *map(context.number, split(items[1].inside, ",")[0]))
    pieces, signs = split(items, (r"\perp",))
    if (
        (
            signs
            and not has_relation(items)
            and len(sides := [piece for piece in pieces if piece]) == 2
        )
        and not has(items, (*_LOGIC, "|", r"\mid"))
        and all(is_capital(x) for x in stems_in(items))
    ):
        return call("independent", *map(context.number, sides))
    if items and items[0].text in _QUANTIFIERS:
        return _quantified(context, items)
    if len(sides := split(items, (r"\sim",))[0]) == 2 and all(sides):
        return Syntax("related", "~", (context.number(sides[0]), _law(context, sides[1])))
    sides, signs = split(items, (r"\in",))
    if len(signs) == 1 and (found := _chain_into_an_interval(context, sides, signs[0])):
        return found
    is_single = len(signs) == 1 and all(sides) and not has_relation((*sides[0], *sides[1]))
    if is_single and (found := _membership(context, *sides)):
        return found
    return propositions.formula(context, items)


def _chain_into_an_interval(context: TermContext, sides: list[Items], sign: Item) -> Syntax | None:
    r"""``x = a/b \in [0, 1]``."""
    chain, among = sides
    terms = split(chain, "=")[0]
    is_interval = len(among) == 1 and among[0].kind == "fence" and space_of(among)[0] == "scalar"
    if not is_interval or len(terms) != 2 or any(not x or has(x, DIVIDERS) for x in terms):
        return None
    return all_of([formula(context, chain), formula(context, (*terms[1], sign, *among))])


def _law(context: TermContext, items: Items) -> Syntax:
    *head, bracket = items
    if (
        bracket.is_bracket
        and re.fullmatch(r"(\S*:)?Lap(lace)?", key(head))
        and not has(bracket.inside, ",")
    ):
        return call("Laplace", number(0), context.number(bracket.inside))
    return law(context, items)


def _membership(context: TermContext, subject: Items, among: Items) -> Syntax | None:
    """Of anything but an interval."""
    fence, sort = among[0], space_of(among)[0]
    plain = len(among) == 1 and fence.kind == "fence" and not fence.scripted
    if plain and sort == "scalar":
        return None
    value, members = context.number(subject), split(fence.inside, ",")[0] if plain else []
    if plain and fence.text == "[ ]" and len(members) == 1:
        return Syntax("chain", "", (number(1), value, context.number(members[0])), ("<=", "<="))
    if plain and len(members) > 2 and key(members[-2]) == r"\dots" and counts_up(members):
        low, high = context.number(members[0]), context.number(members[-1])
        return Syntax("chain", "", (low, value, high), ("<=", "<="))
    if plain and key(fence.inside) == r"\pm 1":
        return Syntax(
            "or",
            "",
            tuple(compare(value, "==", x) for x in (Syntax("neg", "", (number(1),)), number(1))),
        )
    if (
        plain
        and fence.text == r"\{ \}"
        and 1 < len(members) < 5
        and not has(fence.inside, (r"\dots",))
    ):
        return Syntax("or", "", tuple(compare(value, "==", context.number(x)) for x in members))
    if sort in ("scalar", "integer"):
        signed = key(fence.sub or fence.sup or ())
        if signed in ("+", ">= 0", "> 0", "+ +") or "N" in fence.nucleus.key.split():
            return compare(value, ">" if signed in ("> 0", "+ +") else ">=", number(0))
    if sort == "vector" and fence.sup and fence.kind == "marked" and fence.sub is None:
        return Syntax("related", "has the dimension", (value, context.number(fence.sup)))
    if sort is None:
        return Syntax("related", "in", (value, context.standing_for("count", among)))
    raise context.error("this says only what the letter is", fence)


def _quantified(context: TermContext, items: Items) -> Syntax:
    head, rest = items[0], items[1:]
    if head.sub is not None:
        place, below = -1, head.sub
    else:
        marks = [
            p
            for p, x in enumerate(rest)
            if x.text in (":", r"\colon") or _SUCH_THAT.fullmatch(x.key)
        ]
        commas = [p for p, x in enumerate(rest) if x.text == ","]
        inner = [p for p, x in enumerate(rest) if x.text in _QUANTIFIERS]
        if not (marks or commas):
            raise context.error("it is unclear what this quantifier says", head)
        place = marks[0] if marks else commas[-1]
        place = min(place, inner[0] - (rest[inner[0] - 1].text == ",")) if inner else place
        below = rest[:place]
        place -= rest[place].text in _QUANTIFIERS
    body = rest[place + 1 :]
    domains = binders.domains_of(context, below, None, body)
    if not domains or not body:
        raise context.error("it is unclear what this quantifier ranges over", head)
    return binders.bound(
        context,
        _QUANTIFIERS[head.text],
        domains,
        lambda: event(context, body) if context.averaging else context.claim(body),
    )


def event(context: TermContext, items: Items) -> Syntax:
    """What cannot be read is some event, which is the same wherever it is written alike."""
    items = unbracketed(items)
    if not items:
        raise context.error("an event is missing here")
    doubts = set(context.doubts)
    try:
        return _event(context, items)
    except FormulaError as error:
        if isinstance(error, Ambiguous) and error.end:
            raise
        context.doubts = doubts | ({"unread"} if len(items) > 1 else set())
        return context.standing_for("event", items)


def _event(context: TermContext, items: Items) -> Syntax:
    first = items[0]
    items = tuple(  # between two events, a large sign is the small one
        replace(x, text=x.text.replace("big", "")) if place and x.key in _JOINS else x
        for place, x in enumerate(items)
    )
    if first.text in _QUANTIFIERS:
        return _quantified(context, items)
    for signs, kind in (((",",), "and"), ((r"\lor", r"\cup"), "or"), ((r"\land", r"\cap"), "and")):
        pieces, marks = split(items, signs)
        if marks and all(pieces):
            of_sets = marks[0].text in (r"\cup", r"\cap")
            if of_sets and (has_relation(items) or (kind == "or" and has(items, (r"\cap",)))):
                break
            if any(piece[0].text in _QUANTIFIERS for piece in pieces):
                break
            if not all(
                has_relation(unbracketed(p)) or len(p) == 1 or p[0].text in (*_JOINS, r"\neg")
                for p in pieces
            ):
                break
            if (
                has_relation(items)
                and kind == "and"
                and not all(
                    has_relation(unbracketed(p)) or is_named_event(context, p) for p in pieces
                )
            ):
                break
            parts = [event(context, piece) for piece in pieces]
            return all_of(parts) if kind == "and" else Syntax("or", "", tuple(parts))
    if first.text in _JOINS and (below := first.sub or binders.only_index(context, items[1:])):
        domains = binders.domains_of(context, below, first.sup, items[1:]) if items[1:] else None
        if domains and not has_relation(items[1:]):
            return binders.bound(
                context, _JOINS[first.text], domains, lambda: event(context, items[1:])
            )
    if len(items) == 3 and items[1].text == r"\setminus" and first.text != r"\Omega":
        return all_of([event(context, items[:1]), Syntax("not", "", (event(context, items[2:]),))])
    if first.key == r"\neg" and len(items) == 2:
        return Syntax("not", "", (event(context, items[1:]),))
    if len(items) == 1 and _COMPLEMENT.fullmatch(key(first.sup or ())):
        return Syntax("not", "", (event(context, (first.unraised,)),))
    if len(items) == 1 and first.text in (r"\overline", r"\bar") and first.sup is None:
        context.doubts |= set() if _complemented(context, first) else {"reading"}
        if plain := _complemented(context, first, surely=first.text == r"\overline"):
            return Syntax("not", "", (event(context, (plain,)),))
    if found := _in_several_sets(context, items):
        return found
    if not has_relation(items):
        raise context.error("this is no relation", first)
    claim = context.claim(items)
    if any(node.kind == "related" for node in claim.walk()):
        raise context.error("this set is not read", first)
    return claim


def _in_several_sets(context: TermContext, items: Items) -> Syntax | None:
    r"""``X \in A \cup B``, ``X \notin A`` and the like, by the events ``X \in A``."""
    sides, signs = split(items, (r"\in", r"\notin"))
    if len(signs) != 1 or not all(sides) or any(map(has_relation, sides)) or _is_listed(items):
        return None
    (point, among), sign = sides, replace(signs[0], text=r"\in")
    if has(point, (r"\cup", r"\cap")):
        return None
    if signs[0].text == r"\notin" and len(among) == 1:
        return Syntax("not", "", (event(context, (*point, sign, *among)),))
    sets, marks = split(among, (r"\cup", r"\cap", r"\setminus"))
    is_plain = all(len(x) == 1 and x[0].is_symbol for x in sets) and signs[0].text == r"\in"
    if len(marks) != 1 or not is_plain:
        return None
    first, second = (event(context, (*point, sign, *each)) for each in sets)
    if marks[0].text == r"\setminus":
        second = Syntax("not", "", (second,))
    return Syntax("or" if marks[0].text == r"\cup" else "and", "", (first, second))


def _is_listed(items: Items) -> bool:
    """Whether there may be several points, or several events."""
    return has(items, (*DIVIDERS - {r"\in", r"\notin"}, r"\wedge", r"\vee", r"\neg")) or any(
        x.kind == "text" or x.text.startswith(r"\big") for x in items
    )


def _complemented(context: TermContext, item: Item, surely: bool = False) -> Item | None:
    """The capital under a bar, if that is an event in this link."""
    if item.text not in (r"\overline", r"\bar") or len(item.inside) != 1 or item.sup:
        return None
    plain = item.inside[0].with_scripts(item.sub, None, item.primes)
    is_event_ = surely or context.habits.has(stem_of(plain), "event")
    is_event_ &= not context.habits.has(
        stem_of(item), "worded", "bounded"
    )  # it has its own meaning
    return plain if is_event_ and is_capital(stem_of(item)) else None


def is_named_event(context: TermContext, items: Items) -> bool:
    if len(items) == 1 and items[0].is_symbol:
        if context.habits.has(stem_of(items[0]), "event") or _complemented(context, items[0]):
            return True
        filtration = "F" in items[0].nucleus.key.split() or "H" in items[0].nucleus.key.split()
        if filtration or context.habits.has(stem_of(items[0]), "random", "averaged", "scalar"):
            return False
    return is_event(context, items)
