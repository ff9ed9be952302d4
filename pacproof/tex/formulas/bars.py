"""Which plain bars open and which close. They are paired only if there is one way to do so."""

from __future__ import annotations

from dataclasses import replace

from pacproof.tex.formulas.items import Item, Items

UNCLEAR = "|?"
"""The sign that bars become if they can be paired in two ways."""

_MOST_DEPTH = 4
_PREFIXES = ("+", "-", r"\nabla", r"\partial", r"\#")


def paired(items: Items) -> Items:
    mids = [p for p, item in enumerate(items) if item.text == r"\mid"]
    if mids and not len(mids) % 2 and not _ends_operand(items[mids[0] - 1] if mids[0] else None):
        # No condition begins there, so they stand for plain bars.
        items = tuple(replace(x, text="|") if p in mids else x for p, x in enumerate(items))
    places = [
        p for p, item in enumerate(items) if item.kind == "sign" and item.text in ("|", r"\|")
    ]
    if len(places) < 2 or len(places) % 2:
        return items
    ways = _ways(items, places, signed=True)
    if len(ways) > 1:
        # In |a| - 2|b|, nobody means the second bar to open |-2|.
        flat = "()" * (len(places) // 2)
        if _ways(items, places, signed=False) != [flat]:
            bars = set(places)
            return tuple(
                replace(item, text=UNCLEAR) if p in bars else item for p, item in enumerate(items)
            )
        ways = [flat]
    return _nested(items, dict(zip(places, ways[0], strict=True))) if ways else items


def _ways(items: Items, places: list[int], signed: bool) -> list[str]:
    """Up to two pairings. With `signed`, a bar may open between an operand and a sign."""
    states: dict[tuple[tuple[str, ...], bool], list[str]] = {((), False): [""]}
    bars = set(places)
    for place in places:
        bar = items[place]
        before = items[place - 1] if place else None
        after = items[place + 1] if place + 1 < len(items) else None
        following: dict[tuple[tuple[str, ...], bool], list[str]] = {}
        for (stack, opened), ways in states.items():
            ended = not opened if place - 1 in bars else _ends_operand(before)
            moves = []
            if ended and stack[-1:] == (bar.text,):
                moves.append((stack[:-1], ")"))
            if after is not None and not bar.scripted and len(stack) < _MOST_DEPTH:
                prefix = after.text in _PREFIXES and (signed or not ended)
                if after.kind != "sign" or place + 1 in bars or prefix:
                    moves.append(((*stack, bar.text), "("))
            for deeper, move in moves:
                found = following.setdefault((deeper, move == "("), [])
                found += [way + move for way in ways][: 2 - len(found)]
        states = following
    return states.get(((), False), [])


def _ends_operand(item: Item | None) -> bool:
    if item is None or item.kind == "operator":
        return False
    return item.kind != "sign" or item.text in ("!", r"\dots", r"\%", r"\infty")


def _nested(items: Items, moves: dict[int, str]) -> Items:
    rows: list[list[Item]] = [[]]
    for place, item in enumerate(items):
        if moves.get(place) == "(":
            rows.append([item])
        elif place in moves:
            opening, *inside = rows.pop()
            text = r"\lvert \rvert" if item.text == "|" else r"\lVert \rVert"
            doubled = [inner.text for inner in inside] == [r"\lvert \rvert"]
            if item.text == "|" and doubled and not inside[0].scripted:
                text, inside = r"\lVert \rVert", list(inside[0].inside)
            fence = replace(item, kind="fence", text=text, parts=(tuple(inside),))
            rows[-1].append(replace(fence, start=opening.start, gap=opening.gap))
        else:
            rows[-1].append(item)
    return tuple(rows[0])
