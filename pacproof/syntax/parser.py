"""Text into `Syntax`, by precedence climbing. Nothing is ever run as Python."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache

from pacproof.logic.signature import LAWS
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tokens import Token, tokenize
from pacproof.syntax.tree import (
    ALIASES,
    AVERAGES,
    FUNCTIONS,
    OF_ITEMS,
    OVER_ALL,
    RANGES,
    RESERVED,
    Kind,
    Syntax,
)

MAX_DEPTH = 100
"""Levels of nesting. Everything that walks a formula recurses, and Python's stack is short."""

_IMPLIES, _OR, _AND, _NOT, _CHAIN, _ADD, _MUL, _NEG = range(8)
_INFIX: dict[str, tuple[int, Kind]] = {
    "implies": (_IMPLIES, "implies"),
    "or": (_OR, "or"),
    "and": (_AND, "and"),
    **dict.fromkeys(("<", "<=", "==", "!=", ">=", ">"), (_CHAIN, "chain")),
    **dict.fromkeys("+-", (_ADD, "add")),
    **dict.fromkeys("*/", (_MUL, "mul")),
}
_ROUNDING = {"⌊": ("floor", "⌋"), "⌈": ("ceil", "⌉")}
_OPENING = ("(", "√", *_ROUNDING)
_MISPLACED = {
    "|": "'|' stands only in P(A | B), Mean, Var and Cov: for an absolute value write abs(x)",
    "->": "'->' stands only in a function such as x -> x^2: otherwise write implies",
    ":": "':' stands only after a parameter or an index, as in forall(A, k: int)",
    "[": "'[' opens a coordinate, as in v[1]: to group, use round brackets",
}
_NO_OPERAND = {
    "<": "expected a number, a name or '(' before '<': an inner product is dot(u, v)",
    "]": "expected a number, a name or '(' before ']': a vector has at least one coordinate",
}


@lru_cache(maxsize=4000)
def parse(text: str) -> Syntax:
    """Read a formula, or raise `FormulaError`.

    >>> print(parse("0 < ε ≤ (1/2)**n"))
    0 < epsilon <= (1/2)^n
    """
    return _Parser(text).formula()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokenize(text)
        self.index = 0
        self.nesting = 0

    @property
    def token(self) -> Token:
        return self.tokens[self.index]

    def take(self) -> Token:
        self.index += 1
        return self.tokens[self.index - 1]

    def accept(self, symbol: str) -> bool:
        found = self.token.text == symbol
        self.index += found
        return found

    def error(self, cause: str, at: Token | Syntax | None = None) -> FormulaError:
        return FormulaError(cause, self.text, (at or self.token).position)

    def node(
        self,
        kind: Kind,
        at: Token | Syntax,
        args: Sequence[Syntax] = (),
        text: str = "",
        operators: Sequence[str] = (),
    ) -> Syntax:
        node = Syntax(kind, text, tuple(args), tuple(operators), self.text, at.position)
        self.check_depth(node.depth, at)
        return node

    def check_depth(self, depth: int, at: Token | Syntax) -> None:
        if depth > MAX_DEPTH:
            raise self.error(f"a formula is nested at most {MAX_DEPTH} levels deep", at)

    def formula(self) -> Syntax:
        if self.token.kind == "end":
            raise self.error("the formula is empty")
        if self.token.text == "random" and self.ahead(1).kind == "name":
            tree = self.node("random", self.take(), [self.atom()], "random")
        else:
            tree = self.argument() if self.is_arrow() else self.expression()
        if self.index < len(self.tokens) - 1:
            raise self.unexpected("an operator")
        return tree

    def expression(self, floor: int = _IMPLIES) -> Syntax:
        """As much as can be read with operators of level `floor` and tighter."""
        self.nesting += 1
        self.check_depth(self.nesting, self.token)
        left = self.operand(floor)
        while (infix := _INFIX.get(self.token.text)) and infix[0] >= floor:
            level, kind = infix
            operands, operators = [left], []
            while _INFIX.get(self.token.text) == infix:
                operators.append(self.take().text)
                operands.append(self.expression(level if kind == "implies" else level + 1))
            left = self.node(kind, left, operands, operators=operators if level > _NOT else ())
        self.nesting -= 1
        return left

    def operand(self, floor: int) -> Syntax:
        start = self.token
        if floor <= _NOT and self.accept("not"):
            return self.node("not", start, [self.expression(_NOT)])
        if self.accept("-"):
            return self.node("neg", start, [self.expression(_NEG)])
        if self.accept("+"):
            return self.expression(_NEG)
        if self.accept("√"):
            root = self.node("call", start, [self.atom()], "sqrt")
            if self.token.text == "^" or self.token.kind == "superscript":
                raise self.error("it is unclear how far the root reaches: write sqrt(...)", start)
            return root
        base = self.atom()
        while self.token.text == "[" and base.kind != "number":
            base = self.coordinate(base, start)
        if self.accept("^"):
            return self.node("pow", start, [base, self.expression(_NEG)])
        if self.token.kind == "superscript":
            raised = self.take()
            exponent = self.node("number", raised, text=raised.text.removeprefix("-"))
            if raised.text.startswith("-"):
                exponent = self.node("neg", raised, [exponent])
            return self.node("pow", start, [base, exponent])
        return base

    def coordinate(self, vector: Syntax, start: Token) -> Syntax:
        if vector.kind == "name" and vector.text in RESERVED:
            meant = "Mean" if vector.text == "E" else vector.text
            product = "*" * (meant in ("pi", "oo"))
            raise self.error(f"use round brackets here: write {meant}{product}(...)")
        opening, place = self.take(), self.expression()
        if self.token.text == ",":
            cause = "a coordinate has one index: a sequence takes round brackets, as in w(t, i)"
            raise self.error(cause)
        self.close(opening, "]")
        return self.node("coordinate", start, [vector, place])

    def atom(self) -> Syntax:
        start = self.take()
        if start.kind == "number":
            return self.node("number", start, text=start.text)
        if start.kind == "name":
            if self.token.text != "(":
                return self.node("name", start, text=start.text)
            return self.ranged(start) if start.text in RANGES else self.call(start)
        if start.text == "(":
            inner = self.expression()
            if self.token.text == ",":
                forms = "a vector is written [1, 2], and a range f, (i, lower, upper)"
                raise self.error(f"expected ')', not ',': {forms}")
            self.close(start)
            return inner
        if start.text == "[":
            coordinates = self.several(self.expression)
            self.close(start, "]")
            return self.node("list", start, coordinates)
        if start.text in _ROUNDING:
            function, closing = _ROUNDING[start.text]
            inner = self.expression()
            self.close(start, closing)
            return self.node("call", start, [inner], function)
        if start.kind == "end":
            raise self.error("the formula ends too soon", start)
        cause = f"expected a number, a name or '(' before {start.text!r}"
        raise self.error((_MISPLACED | _NO_OPERAND).get(start.text, cause), start)

    def several(self, read: Callable[[], Syntax]) -> list[Syntax]:
        found = [read()]
        while self.accept(","):
            found.append(read())
        return found

    def ahead(self, count: int) -> Token:
        return self.tokens[min(self.index + count, len(self.tokens) - 1)]

    def is_arrow(self) -> bool:
        """Whether the parameters of a function come next: ``x ->`` or ``(t, x: int) ->``."""
        if self.token.text != "(":
            return self.token.kind == "name" and self.ahead(1).text == "->"
        count = 1
        while self.ahead(count).kind == "name" and self.ahead(count + 1).text == ",":
            count += 2
        ending = [self.ahead(count + step).text for step in (1, 2)]
        return self.ahead(count).kind == "name" and (ending[0] == ":" or ending == [")", "->"])

    def parameter(self) -> Syntax:
        """A name, perhaps with its kind."""
        start = self.take()
        if start.kind != "name":
            raise self.error("each parameter must be a name of its own", start)
        name = self.node("name", start, text=start.text)
        if not self.accept(":"):
            return name
        if self.token.kind != "name":
            raise self.error(f"a kind follows the colon, as in {name.text}: int")
        return self.node("marked", start, [name, self.expression(_NEG)])

    def argument(self) -> Syntax:
        """An expression, or what stands only in a call: a range, a marked name or a function."""
        start = self.token
        if self.is_arrow():
            bracketed = self.accept("(")
            parameters = self.several(self.parameter) if bracketed else [self.parameter()]
            if (bracketed and not self.accept(")")) or not self.accept("->"):
                raise self.error(_MISPLACED[":"], start)
            return self.node("arrow", start, [*parameters, self.expression()])
        if start.kind == "name" and self.ahead(1).text == ":":
            marked = self.parameter()
            if self.token.text == "->":
                raise self.error(f"put brackets around the parameter: ({marked}) -> ...", start)
            return marked
        if (start.text, self.ahead(1).kind, self.ahead(2).text) == ("(", "name", ","):
            self.take()
            parts = self.several(self.expression)
            if len(parts) != 3:
                raise self.error(f"a range is written ({parts[0].text}, lower, upper)", start)
            self.close(start)
            return self.node("range", start, parts)
        return self.expression()

    def items(self) -> list[Syntax]:
        """Arguments, each with the ranges that follow it."""
        found: list[Syntax] = []
        for arg in self.several(self.argument):
            if arg.kind == "range" and found:
                found[-1] = self.node("each", found[-1], [found[-1], arg])
            else:
                found.append(arg)
        return found

    def call(self, head: Token) -> Syntax:
        function = ALIASES.get(head.text, head.text)
        opening = self.take()
        if self.token.text == ")" and function in LAWS and not LAWS[function].parameters:
            raise self.error(f"{function} has no parameters: leave out the brackets", opening)
        args = self.items() if function in OF_ITEMS else self.several(self.argument)
        # E is no function, but whoever writes E(X | Y) is best told that.
        if function in (*AVERAGES, "E") and self.accept("|"):
            args[-1] = self.node("given", args[-1], [args[-1], *self.items()])
            if self.token.text == "|":
                advice = "put commas between conditions, and for an absolute value write abs(x)"
                raise self.error(f"{function} has one '|' at most: {advice}")
        self.close(opening)
        least, most = FUNCTIONS.get(function, (1, None))
        if not least <= len(args) <= (most or len(args)):
            wanted = least if most == least else f"{least} or {most or 'more'}"
            plural = "" if most == 1 else "s"
            cause = f"{function} takes {wanted} argument{plural}, not {len(args)}"
            if function in ("min", "max"):
                cause += f": over a range, write {function.title()}(f, (i, lower, upper))"
            raise self.error(cause, head)
        return self.node("call", head, args, function)

    def ranged(self, head: Token) -> Syntax:
        usage = f"write {head.text}(f, ({'i' if head.text == 'Sum' else 't'}, lower, upper))"
        opening = self.take()
        args = [self.expression()]
        if self.token.text not in (",", ")"):
            self.close(opening)
        if not (self.accept(",") and self.accept("(") and self.token.kind == "name"):
            raise self.error(usage)
        index = self.take()
        args.append(self.node("name", index, text=index.text))
        while self.accept(","):
            args.append(self.expression())
        if len(args) != 4:
            raise self.error(usage)
        self.close(opening)
        if self.token.text == ",":
            raise self.error(f"{head.text} takes one range: for two, write one inside the other")
        self.close(opening)
        return self.node(RANGES[head.text], head, args)

    def close(self, opening: Token, closing: str = ")") -> None:
        if self.token.kind == "end":
            raise self.error("this bracket is never closed", opening)
        if not self.accept(closing):
            raise self.unexpected(repr(closing))

    def unexpected(self, wanted: str) -> FormulaError:
        """The error for a token that follows a whole operand."""
        token, previous = self.token, self.tokens[self.index - 1]
        if token.kind in ("number", "name") or token.text in _OPENING:
            if previous.text in FUNCTIONS:
                return self.error(f"a function needs brackets: write {previous.text}(...)")
            if previous.text in OVER_ALL and token.kind == "name":
                form = f"{previous.text}(..., {token.text})"
                product = f"{previous.text}*{token.text}"
                return self.error(f"an operator is missing: write {form}, or {product}")
            if token.text in OF_ITEMS and self.ahead(1).text != "(":
                forms = f"{token.text}(X, Y) or {token.text}(X(i), (i, 1, n))"
                return self.error(f"an operator is missing: write {forms}, or * for a product")
            hint = "write * for a product"
            if previous.kind in ("number", "name") and token.kind == "name":
                hint = f"for a product write {previous.text}*{token.text}"
            return self.error(f"an operator is missing: {hint}")
        if token.text == ")" and not self.nesting:
            return self.error("this bracket was never opened")
        return self.error(_MISPLACED.get(token.text, f"expected {wanted}, not {token.text!r}"))
