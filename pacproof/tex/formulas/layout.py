"""Tokens into items, by TeX's rules for groups, arguments and scripts."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache
from string import ascii_letters

from pacproof.syntax.errors import FormulaError
from pacproof.tex.formulas.bars import paired
from pacproof.tex.formulas.items import (
    ACCENTS,
    COMPUTED,
    DIVIDERS,
    MARKS,
    OPERATORS,
    UPRIGHT,
    Item,
    ItemKind,
    Items,
    has,
    key,
    split,
)
from pacproof.tex.formulas.tokens import (
    BLANK,
    LETTERS,
    TOUCHING,
    FormulaToken,
    commands,
    spellings,
    tokenize,
    words,
)

MAX_NESTING = 40
TOO_DEEP = f"a formula is nested at most {MAX_NESTING} levels deep"

_CLOSERS = {
    "(": (")", "]"),
    "[": ("]", ")"),
    r"\{": (r"\}",),
    **{rf"\l{w}": (rf"\r{w}",) for w in ("vert", "Vert", "floor", "ceil", "angle")},
}
_CLOSING = {closer for closers in _CLOSERS.values() for closer in closers} | {"}"}
_WRAPPERS = commands(
    "boxed ensuremath smash mathop mathrel mathbin mathord mathinner mathopen mathclose mathclap"
)
_OVERLAYS = commands("only uncover visible invisible onslide action alt temporal")
_SWITCHES = spellings(r"\mathrm \rm; \mathbf \bf; \mathcal \cal; \mathit \it; \mathsf \sf")
_PREFIXES = commands("nabla partial cdot")
_INFIX = {r"\over": r"\frac", r"\choose": r"\binom"}
_CONNECTIVES = {"and": r"\land", "or": r"\lor", "implies": r"\implies", "iff": r"\iff"}
_BARE = words("ln log exp max min sup inf lim sin cos tan cosh sinh tanh det sqrt Pr Var")
_LATIN = frozenset(ascii_letters)
_NUMBER = re.compile(r"[1-9]\d{0,2}(?:(?:\{,\}|\\,)\d{3})+(?!\d)(?:\.\d+)?|\d*\.\d+|\d+", re.ASCII)
_MISLEADING = re.compile(r"\{,\}\d|[eE][-+]?\d")


@lru_cache(maxsize=8192)
def layout(text: str) -> Items:
    """The items of a formula, less its closing punctuation."""
    builder = _Builder(text)
    items = builder.row()
    if builder.next:
        raise builder.error("this bracket was never opened")
    while items and items[-1].key in (".", ",", ";"):
        items = items[:-1]
    return items


class _Builder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = [*tokenize(text), FormulaToken("", len(text), len(text), BLANK)]
        self.index = self.depth = 0

    @property
    def next(self) -> str:
        return self.tokens[self.index].text

    @property
    def end(self) -> int:
        return self.tokens[self.index - 1].end

    def take(self) -> FormulaToken:
        token = self.tokens[self.index]
        if not token.text:
            raise self.error("the formula ends too soon")
        self.index += 1
        return token

    def error(self, cause: str, at: FormulaToken | Item | None = None) -> FormulaError:
        return FormulaError(cause, self.text, (at or self.tokens[self.index]).start)

    def row(self) -> Items:
        items: list[Item] = []
        while (text := self.next) and text not in _CLOSING:
            item = self.scripts(self.nucleus())
            if item.kind != "group":
                items.append(item)
            elif _is_a_raised_value(item):
                head, bracket = item.inside
                head = replace(head, start=item.start, gap=max(item.gap, BLANK))
                items += [head, replace(bracket, end=item.end, sup=item.sup, raised=item.raised)]
            elif item.inside:
                items.append(item)
            elif item.scripted:
                raise self.error("this script belongs to nothing", item)
        for place, item in enumerate(items):
            if item.text == r"\nabla" and item.sub and _stands_alone(item, items[place + 1 :][:1]):
                items[place] = replace(item, kind="letter")
            elif item.key == "." and place and _are_factors(*items[place - 1 : place + 2 : 2]):
                items[place] = replace(item, text=r"\cdot")
        if all(item.kind not in ("sign", "group") for item in items):
            return tuple(items)
        pieces, signs = split(tuple(items), _INFIX)
        if len(signs) > 1:
            raise self.error("this needs braces to show what is above and below", signs[1])
        parts = tuple(paired(_ungrouped(piece)) for piece in pieces)
        if not signs:
            return parts[0]
        return (Item("built", _INFIX[signs[0].text], items[0].start, self.end, BLANK, parts),)

    def nucleus(self, single: bool = False) -> Item:
        """With `single`, as the argument of a command: one digit or letter, and no bracket."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.error(TOO_DEEP)
        token = self.take()
        is_command = token.text == "{" or token.text[0] == "\\"
        item = (self._command(token) if is_command else None) or self._simple(token, single)
        self.depth -= 1
        return item

    def item(self, kind: ItemKind, text: str, first: FormulaToken, *parts: Items) -> Item:
        return Item(kind, text, first.start, self.tokens[self.index - 1].end, first.gap, parts)

    def _simple(self, token: FormulaToken, single: bool) -> Item:
        text = token.text
        if text in ("^", "_", "'") or (single and (text in _CLOSING or text in _CLOSERS)):
            raise self.error(f"{text} is out of place: put braces around a whole argument", token)
        if text in _CLOSERS:
            inside = self.row()
            if self.next not in _CLOSERS[text]:
                raise self.error("this bracket is never closed", token)
            return self.item("fence", f"{text} {self.take().text}", token, inside)
        number = None if text[0] == "\\" else _NUMBER.match(self.text, token.start)
        if single and number and number.end() > token.end:
            cause = f"without braces TeX takes only the first digit of {number[0]} here"
            raise self.error(cause, token)
        if number:
            if _MISLEADING.match(self.text, number.end()):
                cause = r"write a decimal with a point, and a power of ten as \cdot 10^{k}"
                raise self.error(cause, token)
            while self.next and self.tokens[self.index].start < number.end():
                self.index += 1
            return self.item("number", re.sub(r"[^\d.]", "", number[0]), token)
        if text.isascii() and text.isdigit():
            raised = self.item("number", text, token)
            while self.next.isdigit() and self.tokens[self.index].start == token.start:
                raised = replace(raised, text=raised.text + self.take().text)
            return raised
        if _is_latin(text) and not single and (word := self._bare_word(token)):
            return self.item("operator", "\\" + word, token)
        if _is_latin(text) or text in LETTERS:
            return self.item("letter", text, token)
        return self.item("operator" if text in OPERATORS else "sign", text, token)

    def _bare_word(self, first: FormulaToken) -> str:
        """A well-known function that lacks its backslash."""
        if first.gap == TOUCHING and _is_latin(self.tokens[self.index - 2].text):
            return ""
        word = first.text
        for token in self.tokens[self.index : self.index + 4]:
            if token.gap != TOUCHING or not _is_latin(token.text):
                break
            word += token.text
        if word not in _BARE:
            return ""
        self.index += len(word) - 1
        return word

    def _command(self, token: FormulaToken) -> Item | None:
        text = token.text
        if text == "{":
            inside = self.row()
            if self.next != "}":
                cause = "this bracket was never opened" if self.next else "a brace is not closed"
                raise self.error(cause, None if self.next else token)
            self.take()
            return self.item("group", "{}", token, inside)
        if text in (r"\frac", r"\binom"):
            return self.item("built", text, token, self.argument(True), self.argument())
        if text == r"\sqrt":
            degree = [self.nucleus().inside] if self.next == "[" else []
            return self.item("built", text, token, self.argument(), *degree)
        if text in (r"\overset", r"\stackrel", r"\underset"):
            return self._stacked(token)
        if text in (r"\underbrace", r"\overbrace"):
            inside = self.argument()
            if self.next == ("_" if text == r"\underbrace" else "^"):
                self.take()
                self.raw_argument()
            return self.item("group", "{}", token, inside)
        if text in _WRAPPERS:
            return self.item("group", "{}", token, self.argument())
        if text in _SWITCHES:
            first = self.index
            return self._marked(_SWITCHES[text], token, self.row(), first)
        if text in MARKS:
            first = self.index
            return self._prose(token) or self._marked(text, token, self.argument(), first)
        if text in _OVERLAYS:
            raise self.error(f"with {text}, this formula differs from slide to slide", token)
        if text == r"\begin":
            raise self.error("cases and matrices are not read: state each case by itself", token)
        return None

    def _stacked(self, token: FormulaToken) -> Item:
        first = self.index
        self.raw_argument()
        inside = self.argument()
        if len(inside) == 1 and inside[0].text in DIVIDERS:
            return self.item("sign", inside[0].text, token)
        if (
            [item.kind for item in inside] not in (["operator"], ["marked"], ["word"])
            or inside[0].scripted
            or token.text != r"\underset"
        ):
            raise self.error(f"{token.text} is read only on a relation or an operator", token)
        last, self.index = self.index, first
        below, self.index = self.argument(), last
        return replace(inside[0], sub=below, start=token.start, end=self.end)

    def _prose(self, token: FormulaToken) -> Item | None:
        """Upright text of one word or more, which need not be well-formed mathematics."""
        if token.text not in UPRIGHT or self.next != "{":
            return None
        first = self.index
        inside = self.raw_argument()
        written = self.text[self.tokens[first].end : self.tokens[self.index - 1].start]
        written = re.sub(r"\\[ ,;!]|~|\\(rm|normalfont|upshape)\b", " ", written).strip()
        written = re.sub(r"^\{+\s*([^{}]*?)\s*\}+$", r"\1", written)
        if len(inside) > 2 and inside[1].text in MARKS | {r"\bf", r"\cal"}:
            self.index = first
            return None
        if not written:
            return self.item("group", "{}", token, ())
        if written in _CONNECTIVES:
            return self.item("sign", _CONNECTIVES[written], token)
        if "\\" + written in OPERATORS or written in ("var", "Prob"):
            return self.item(
                "operator", "\\" + {"var": "Var", "Prob": "Pr"}.get(written, written), token
            )
        if re.fullmatch(r"[A-Za-z](?:[A-Za-z0-9#]|\\[_#]|-(?=[A-Za-z]{2}))+", written):
            font = "" if token.text in (r"\mathrm", r"\operatorname") else token.text + ":"
            return self.item("word", font + written, token)
        if re.search(r"[A-Za-z]{2}|\$", re.sub(r"\\[A-Za-z]+", "", written)):
            return self.item("text", rf"\text {_spaced(written)} \endtext", token)
        self.index = first
        return None

    def _marked(self, mark: str, token: FormulaToken, inside: Items, first: int) -> Item:
        mark = r"\mathrm" if mark == r"\operatorname" else mark
        word = "".join(t.text for t in self.tokens[first : self.index]).strip("{}")
        if "\\" + word in OPERATORS and mark not in ACCENTS:
            return self.item("operator", "\\" + word, token)
        if mark in UPRIGHT:
            if len(word) > 1 and word.isalpha():
                return self.item("word", word, token)
            # The inner font wins, as in \operatorname{\mathbb{E}}.
            if mark == r"\mathit" or not any(item.kind == "letter" for item in inside):
                return self.item("group", "{}", token, inside)
        if len(inside) == 1 and inside[0].is_symbol and (mark not in ACCENTS or not inside[0].sup):
            # \hat{p_i} is \hat{p}_i.
            only = inside[0]
            marked = self.item("marked", mark, token, (only.nucleus,))
            return replace(marked, sub=only.sub, sup=only.sup, primes=only.primes)
        return self.item("marked", mark, token, inside)

    def argument(self, digit_may_follow: bool = False) -> Items:
        if self.next.isascii() and self.next.isdigit() and digit_may_follow:
            token = self.take()
            return (self.item("number", token.text, token),)
        item = self.nucleus(single=True)
        return item.inside if item.kind == "group" else (item,)

    def raw_argument(self) -> list[FormulaToken]:
        first, depth = self.index, 0
        while True:
            text = self.take().text
            depth += (text == "{") - (text == "}")
            if depth <= 0 and text not in MARKS:
                return self.tokens[first : self.index]

    def _braced_primes(self) -> int:
        ahead = "".join(token.text for token in self.tokens[self.index : self.index + 5])
        found = re.match(r"\{('+)\}", ahead)
        self.index += found.end() if found else 0
        return len(found[1]) if found else 0

    def scripts(self, item: Item) -> Item:
        if self.next not in ("{", "^", "_", "'"):
            return item
        ahead = [token.text for token in self.tokens[self.index : self.index + 3]]
        if ahead[:2] == ["{", "}"] and ahead[2] in ("^", "_") and item.kind != "sign":
            self.index += 2  # x{}^2 only moves the script a little.
        if self.next not in ("^", "_", "'"):
            return item
        if item.kind == "group" and len(item.inside) == 1:
            item = replace(item.inside[0], start=item.start, gap=item.gap)
        while self.next in ("^", "_", "'"):
            sign = self.take()
            primes = 1 if sign.text == "'" else self._braced_primes() if sign.text == "^" else 0
            script = () if primes else self.argument()
            while sign.text == "^" and key(script[:1]) == r"\prime":
                script, primes = script[1:], primes + 1
            if script and (item.sub if sign.text == "_" else item.sup) is not None:
                if self.text[item.start] != "{":
                    raise self.error("a second script needs braces around the first", sign)
                item = Item("group", "{}", item.start, item.end, item.gap, ((item,),))
            sub, sup, raised = item.sub, item.sup, item.raised
            if script and sign.text == "_":
                sub = script
            elif script:
                sup, raised = script, (sign.start, self.end)
            own = item.kind, item.text, item.start, self.end, item.gap, item.parts
            item = Item(*own, sub, sup, item.primes + primes, raised)
        return item


def _is_a_raised_value(item: Item) -> bool:
    """As the group ``{d(p, q)}^2``, which means the same whether the braces are seen or not."""
    if item.sub or item.primes or not item.sup or len(item.inside) != 2:
        return False
    head, bracket = item.inside
    if not bracket.is_bracket or bracket.scripted:
        return False
    return head.kind == "word" or (head.is_symbol and has(bracket.inside, ","))


def _stands_alone(nabla: Item, after: list[Item]) -> bool:
    r"""As in ``\|\nabla_t\|``, where it is the name of a gradient."""
    is_transposed = key(nabla.sup or ()) in (r"\top", "T")
    return is_transposed or all(x.kind == "sign" and x.text not in _PREFIXES for x in after)


def _are_factors(before: Item, after: Item | None = None) -> bool:
    """Whether a full stop between them is a product, and is not in s.t. or after a sentence."""
    is_operand = all(x and (x.is_symbol or x.kind in ("fence", "built")) for x in (before, after))
    return is_operand and not all(x and _is_latin(x.key) for x in (before, after))


def _is_latin(text: str) -> bool:
    return text in _LATIN


def _spaced(prose: str) -> str:
    """Its words. A letter of the mathematics in it is a word too, since it may be an index."""
    parts = re.split(r"\$|\\[()]", prose)
    found = (
        [token.text for token in tokenize(part)]
        if place % 2
        else re.findall(r"\\?[A-Za-z]+|\S", part)
        for place, part in enumerate(parts)
    )
    return " ".join(word for part in found for word in part)


def _ungrouped(items: Items) -> Items:
    """Without the braces that make no difference. The others are not seen on the page."""
    found: list[Item] = []
    for place, item in enumerate(items):
        if item.kind == "group" and not item.scripted:
            inside, before, after = item.inside, found[-1:], items[place + 1 : place + 2]
            lone = len(inside) == 1
            argument = bool(before) and before[0].text in COMPUTED
            loose = has(inside, DIVIDERS | {"+", "-"})
            free = all(i.text in DIVIDERS | {"+"} for i in before) and all(
                i.text in DIVIDERS | {"+", "-"} for i in after
            )
            if lone or (not argument and (free or not loose)):
                span = item if lone else inside[0]
                gap = max(item.gap, BLANK)
                found += [replace(inside[0], gap=gap, start=span.start, end=span.end), *inside[1:]]
                continue
        found.append(item)
    return tuple(found)
