"""`Syntax` as LaTeX for math mode, in the order and form in which it was written."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from pacproof.logic.operators import Function
from pacproof.logic.signature import OPS
from pacproof.syntax.printers.latex_names import name_to_latex
from pacproof.syntax.printers.text import binds_tighter
from pacproof.syntax.tree import (
    OF_ITEMS,
    OVER_ALL,
    PROPERTIES,
    UNRESERVED,
    Syntax,
    flattened,
    unmarked,
)

_NO_SYMBOLS: Mapping[str, str] = MappingProxyType({})
RELATIONS = {"<": "<", "<=": r"\le", "==": "=", "!=": r"\ne", ">=": r"\ge", ">": ">"}
_LOGARITHMS = {"log": r"\log", "ln": r"\ln", "log2": r"\log_{2}"}
_OPERATORS = {name: "\\" + name for name in ("cosh", "sinh", "tanh")}
_OPERATORS |= {name: op.latex for name, op in OPS.items() if isinstance(op, Function) and op.latex}
_FENCES = {"abs": ("|", "|"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}
_MEASURES = {"P": r"\Pr", "Mean": r"\mathbf{E}", "Var": r"\operatorname{Var}", "Ind": r"\mathbf{1}"}
_TALL = re.compile(r"\\((frac|binom|sum|prod|int|left)(?![a-z])|(max|min|sup|inf)_)")
_OPENS = ("(", r"\left(")
_BIG = {"Prod": r"\prod", "max": r"\max", "min": r"\min", "Sup": r"\sup", "Inf": r"\inf"}
_QUANTIFIERS = {"forall": r"\forall", "exists": r"\exists"}
_ADJECTIVES = {"increasing": "nondecreasing", "decreasing": "nonincreasing"}
_SETS = {"real": r"\mathbf{R}", "int": r"\mathbf{Z}", "integer": r"\mathbf{Z}"}
_SAID_OF_ITEMS = {"independent": "are independent", "iid": "are i.i.d."}
_ANY = "*"
_WITH_A_DOT = {"abs": r"|{\cdot}|", "norm": r"\|{\cdot}\|"}


def with_own(symbols: Mapping[str, str], hiding: Iterable[str]) -> Mapping[str, str]:
    """`symbols`, and one for each name that hides a built-in call, which then looks ordinary."""
    return {name: name_to_latex(name) for name in hiding} | dict(symbols)


def to_latex(syntax: Syntax, symbols: Mapping[str, str] = _NO_SYMBOLS) -> str:
    r"""LaTeX that needs only amsmath. `symbols` gives the LaTeX of some names.

    A name that has a symbol is the author's own, and no built-in call such as ``norm``.

    >>> from pacproof.syntax.parser import parse
    >>> print(to_latex(parse("n0 >= log(2/delta)/(2*eps^2)")))
    n_{0} \ge \frac{\log(2/\delta)}{2 \varepsilon^{2}}
    """
    return _Writer(symbols).whole(syntax)


def latex_pieces(syntax: Syntax, symbols: Mapping[str, str] = _NO_SYMBOLS) -> list[str]:
    """`to_latex`, cut where a line may break: joined with spaces, the pieces are the same text.

    Each is balanced, and each but the first starts with its relation, sign or connective, or is
    a further factor.
    """
    return _Writer(symbols).pieces(syntax)


class _Writer:
    def __init__(self, symbols: Mapping[str, str], small: bool = False) -> None:
        self.symbols = symbols
        self.small = small
        """In a script or a fraction, where a simple quotient reads better with a slash."""

    @property
    def smaller(self) -> _Writer:
        return _Writer(self.symbols, small=True)

    def whole(self, node: Syntax) -> str:
        return " ".join(self.pieces(node))

    def pieces(self, node: Syntax) -> list[str]:
        kind, args = node.kind, node.args
        match kind:
            case "add":
                return self.sum(node)
            case "mul":
                return self.product(node)
            case "neg":
                (operand,) = args
                if operand.kind == "add" or _is_negative(operand):
                    return ["-" + self.bracketed(operand)]
                return _after("-", self.pieces(operand), "")
            case "chain":
                found = self.operand(args[0], kind)
                for relation, side in zip(node.operators, args[1:], strict=True):
                    found += _after(RELATIONS[relation], self.operand(side, kind))
                return found
            case "and" | "or":
                # Words have no precedence that a reader could rely on, so mixtures get brackets.
                first, *rest = (
                    self.pieces(arg) if arg.kind == kind else self.operand(arg, "and")
                    for arg in args
                )
                return first + [p for part in rest for p in _after(_words(kind), part)]
            case "implies":
                condition, claim = (self.operand(arg, kind) for arg in args)
                return condition + _after(r"\;\Longrightarrow\;", claim)
            case "given":
                return self.pieces(args[0]) + _after(r"\mid", self.listed(args[1:]))
            case "each":
                return [*self.item(args[0]), rf"\ {_fenced(self.parameter(args[1]))}"]
            case "only" | "related":
                left, right = (self.operand(arg, kind) for arg in args)
                return left + _after(_words(node.text or "if"), right)
            case "call" if self.built_in(node) in OF_ITEMS:
                return [*self.listed(args), rf"\ \text{{{_SAID_OF_ITEMS[node.text]}}}"]
            case "predicate":
                return [*self.operand(args[0], kind), rf"\ \text{{{node.text}}}"]
            case "forall":
                sort = "integer" if node.text == "int" else "real"
                opening = rf"\text{{for every {sort}}}\ {self.whole(args[1])},\;"
                return [opening, *self.pieces(args[0])]
            case "arrow":
                parameters = ", ".join(map(self.parameter, args[:-1]))
                head = _fenced(parameters) if len(args) > 2 else parameters
                return [head, *_after(r"\mapsto", self.pieces(args[-1]))]
            case "call" if self.built_in(node) in _QUANTIFIERS:
                return self.quantified(node)
            case "call" if self.built_in(node) in PROPERTIES:
                return self.described(node)
        return [self.unbroken(node)]

    def built_in(self, node: Syntax) -> str:
        """The name of a call with a notation of its own, unless it is hidden or malformed."""
        function, args = node.text, node.args
        if node.kind != "call":
            return ""
        if function in (*OF_ITEMS, "Cov"):
            return function if args and function not in self.symbols else ""
        binding = args[1].kind if len(args) > 1 else ""
        most = 3 if function in ("Sup", "Inf") else 2
        if function in (*_BIG, *_QUANTIFIERS) and len(args) <= most:
            named = binding == "name" and function not in self.symbols
            unbounded = function in OVER_ALL and (named or binding == "marked")
            return function if unbounded or (binding == "range" and most == 2) else ""
        counts = {"dot": (2,), "norm": (1, 2), "lipschitz": (2, 4)}
        fits = len(args) in counts.get(function, (1, 3) if function in PROPERTIES else ())
        return function if fits and function not in self.symbols else ""

    def parameter(self, node: Syntax) -> str:
        """A bound name, with the set that it ranges over if that has a symbol."""
        text = self.whole(unmarked(node))
        if node.kind == "range":
            low, high = ([] if _is_infinite(e) else [self.smaller.whole(e)] for e in node.args[1:])
            members = ", ".join([*low, r"\dots", *high])
            over = _fenced(members, r"\{", r"\}") if low or high else _SETS["int"]
        elif node.kind == "marked" and (kind := node.args[1]).args:
            over = rf"{_SETS['real']}^{{{self.smaller.whole(kind.args[0])}}}"
        else:
            over = _SETS.get(node.args[1].text, "") if node.kind == "marked" else ""
        return rf"{text} \in {over}" if over else text

    def listed(self, items: Sequence[Syntax]) -> list[str]:
        """With commas between them."""
        found: list[str] = []
        for item in items:
            if found:
                found[-1] += r",\,"
            found += self.item(item) if len(items) > 1 else self.pieces(item)
        return found

    def item(self, node: Syntax) -> list[str]:
        return self.pieces(node) if node.kind in ("each", "only") else self.operand(node, "and")

    def quantified(self, node: Syntax) -> list[str]:
        claim, index = node.args
        joint = r"\;" if self.built_in(claim) in _QUANTIFIERS else r"\colon\;"
        return [f"{_QUANTIFIERS[node.text]} {self.parameter(index)}{joint}", *self.pieces(claim)]

    def described(self, node: Syntax) -> list[str]:
        """As in "f is convex on (0, 1)"."""
        function, *rest = node.args
        subject = self.operand(function, "predicate")
        if function.kind == "name" and function.text not in self.symbols:
            subject = [_WITH_A_DOT.get(function.text, subject[0])]
        said = rf"\ \text{{is {_ADJECTIVES.get(node.text, node.text)}}}"
        if node.text == "lipschitz":
            constant = rest.pop(0)
            write = self.whole if constant.kind in ("name", "number") else self.bracketed
            said = rf"\ \text{{is}}\ {write(constant)}\text{{-Lipschitz}}"
        ends = ", ".join(map(self.smaller.whole, rest))
        return [*subject, said, *([rf"\ \text{{on}}\ {_fenced(ends)}"] if rest else [])]

    def big(self, node: Syntax) -> str:
        """A product, or an extreme, over what its second argument binds."""
        body, index, *conditions = node.args
        head, small = _BIG[node.text], self.smaller
        if index.kind == "range":
            letter, low, high = map(small.whole, index.args)
            below = (
                f"{letter} = {low}" if node.text == "Prod" else rf"{low} \le {letter} \le {high}"
            )
            head += f"_{{{below}}}" + f"^{{{high}}}" * (node.text == "Prod")
        elif conditions and _is_bound_on(index, conditions[0]):
            head += f"_{{{small.whole(conditions[0])}}}"
        else:
            below = r" \,:\, ".join([self.parameter(index), *map(small.whole, conditions)])
            head += f"_{{{below}}}"
        return f"{head} {self.factor(body, last=True)}"

    def measured(self, node: Syntax) -> str:
        if node.text == "dot":
            return _fenced(", ".join(map(self.whole, node.args)), r"\langle", r"\rangle")
        vector, *p = node.args
        below = f"_{{{self.smaller.whole(p[0])}}}" if p else ""
        return _fenced(self.whole(vector), r"\lVert", r"\rVert") + below

    def coordinate(self, vector: Syntax, place: Syntax) -> str:
        text = self.whole(vector)
        closed = vector.kind in ("call", "list") or (vector.kind == "name" and "_" not in text)
        return f"{text if closed else _fenced(text)}_{{{self.smaller.whole(place)}}}"

    def unbroken(self, node: Syntax) -> str:
        args = node.args
        match node.kind:
            case "number":
                digits, _, exponent = node.text.lower().partition("e")
                if not exponent:
                    return digits
                power = f"10^{{{int(exponent)}}}"
                return power if digits == "1" else rf"{digits} \cdot {power}"
            case "name":
                return self.name(node.text)
            case "truth":
                return rf"\text{{{node.text}}}"
            case "not":
                return r"\neg " + self.base(args[0])
            case "pow":
                return f"{self.base(args[0])}^{{{self.smaller.whole(args[1])}}}"
            case "at":
                value = f"{self.whole(args[1])} = {self.whole(args[2])}"
                return _fenced(" ".join([*self.operand(args[0], "predicate"), _words("at"), value]))
            case "coordinate":
                return self.coordinate(*args)
            case "list" | "range":
                return _fenced(", ".join(map(self.smaller.whole, args)))
            case "marked":
                return self.parameter(node)
            case "block":
                return _fenced(" ".join(self.listed(args)), r"\{", r"\}")
            case "random":
                return rf"\text{{random}}\ {self.whole(args[0])}"
            case "sum" | "integral":
                body, index = self.factor(args[0], last=True), self.whole(args[1])
                low, high = map(self.smaller.whole, args[2:])
                if node.kind == "sum":
                    return rf"\sum_{{{index} = {low}}}^{{{high}}} {body}"
                return rf"\int_{{{low}}}^{{{high}}} {body} \,\mathrm{{d}}{index}"
        return self.call(node)

    def name(self, text: str) -> str:
        return self.symbols[text].strip() if text in self.symbols else name_to_latex(text)

    def call(self, node: Syntax, closed: bool = False) -> str:
        """With `closed`, more follows, which must not look like part of the argument."""
        function, args = node.text, node.args
        if (special := self.built_in(node)) in _BIG:
            return self.big(node)
        if special in ("dot", "norm"):
            return self.measured(node)
        if function in UNRESERVED and function in self.symbols:
            return self.name(function) + _argument(", ".join(map(self.whole, args)))
        if function == "factorial":
            return self.base(args[0]) + "!"
        if function == "binomial":
            return r"\binom{{{}}}{{{}}}".format(*map(self.smaller.whole, args))
        if function in _LOGARITHMS:
            head, inner = _LOGARITHMS[function], self.whole(args[0])
            if len(args) == 2:
                head += f"_{{{self.smaller.whole(args[1])}}}"
            bare = _is_atom(args[0]) or (_is_fraction(args[0]) and inner.startswith(r"\frac"))
            return f"{head} {inner}" if bare and not closed else head + _argument(inner)
        inner = ", ".join(map(self.whole, args))
        if function == "sqrt":
            return rf"\sqrt{{{inner}}}"
        if function in _FENCES:
            return _fenced(inner, *_FENCES[function])
        if special == "Cov":
            return r"\operatorname{Cov}" + _argument(inner, "[", "]")
        if function in _MEASURES:
            return _MEASURES[function] + _argument(inner, "[", "]")
        if function in ("min", "max"):
            return "\\" + function + _argument(inner, r"\{", r"\}")
        # The built-in Phi keeps its letter, whatever a variable of that name is set to.
        head = r"\Phi" if function == "Phi" else _OPERATORS.get(function) or self.name(function)
        return head + _argument(inner)

    def bracketed(self, node: Syntax) -> str:
        return _fenced(self.whole(node))

    def operand(self, node: Syntax, kind: str) -> list[str]:
        loose = self.built_in(node) in _QUANTIFIERS or not binds_tighter(node, kind)
        loose = loose or (self.built_in(node) in OF_ITEMS and kind != "implies")
        return [self.bracketed(node)] if loose else self.pieces(node)

    def base(self, node: Syntax) -> str:
        """What a power, a factorial or a negation applies to."""
        text = self.whole(node)
        if _is_atom(node):
            return f"{{{text}}}" if "^" in text or "'" in text else text
        open_ended = (*_LOGARITHMS, *_OPERATORS, *_MEASURES, "factorial", "sqrt")
        if node.kind == "coordinate":
            return f"{{{text}}}" if "^" in text or "'" in text else text
        is_closed = self.built_in(node) in ("", "dot", "norm") and node.text not in open_ended
        if node.kind == "at" or (node.kind == "call" and is_closed):
            return text
        return _fenced(text)

    def sum(self, node: Syntax) -> list[str]:
        signs, terms = zip(*flattened(node), strict=True)
        found: list[str] = []
        for place, (sign, term) in enumerate(zip(signs, terms, strict=True)):
            # What follows a sum would seem to be under it, unless it is a sum over the same index.
            index = self.open_index(term)
            reaching = index and any(
                index == _ANY or self.open_index(later) != index or _is_negative(later)
                for later in terms[place + 1 :]
            )
            closed = reaching or (place and _is_negative(term))
            pieces = [self.bracketed(term)] if closed else self.operand(term, "add")
            found += _after(sign, pieces) if place else pieces
        return found

    def open_index(self, node: Syntax) -> str:
        """The index of the sum with which this term ends. Another big operator has `_ANY`."""
        while node.kind == "neg" or (node.kind == "mul" and node.operators[-1] == "*"):
            node = node.args[-1]
        if self.built_in(node) in _BIG:
            return _ANY
        return node.args[1].text if node.kind == "sum" else ""

    def product(self, node: Syntax) -> list[str]:
        first, *rest = node.args
        if first.kind == "neg" and not _is_negative(first.args[0]):
            unsigned = Syntax("mul", "", (first.args[0], *rest), node.operators)
            return _after("-", self.product(unsigned), "")
        groups = _quotients(node)
        if len(groups) == 1 and groups[0][1]:
            return [self.fraction(*groups[0], slash=self.small)]
        factors: list[Syntax] = []
        for above, below in groups:
            operators = ("*",) * (len(above) - 1) + ("/",) * len(below)
            factors += [Syntax("mul", "", (*above, *below), operators)] if below else above
        return self.juxtaposed(factors)

    def fraction(self, above: Sequence[Syntax], below: Sequence[Syntax], slash: bool) -> str:
        inner = self.smaller
        top, bottom = (
            inner.whole(part[0]) if len(part) == 1 else " ".join(inner.juxtaposed(part))
            for part in (above, below)
        )
        simple = all(_is_atom(f.args[0] if f.kind == "pow" else f) for f in (*above, *below))
        if slash and simple and len(below) == 1:
            return f"{top}/{bottom}"
        return rf"\frac{{{top}}}{{{bottom}}}"

    def juxtaposed(self, factors: Sequence[Syntax]) -> list[str]:
        flat = [part for factor in factors for part in _factors(factor)]
        texts = [self.factor(f, last=place == len(flat)) for place, f in enumerate(flat, 1)]
        found = texts[:1]
        for left, right, before, text in zip(flat, flat[1:], texts, texts[1:], strict=False):
            found.append(rf"\cdot {text}" if _needs_dot(left, before, right, text) else text)
        return found

    def factor(self, node: Syntax, last: bool) -> str:
        if self.built_in(node) in _BIG and not last:
            return self.bracketed(node)
        if node.kind == "call":
            return self.call(node, closed=not last)
        if node.kind == "add" or _is_negative(node) or (node.kind == "sum" and not last):
            return self.bracketed(node)
        # A slash beside another factor would be ambiguous.
        return (_Writer(self.symbols) if node.kind == "mul" else self).whole(node)


def _quotients(node: Syntax) -> list[tuple[list[Syntax], list[Syntax]]]:
    """A product as a row of numerators, each with the divisors that follow it."""
    groups: list[tuple[list[Syntax], list[Syntax]]] = []
    for operator, factor in zip(("*", *node.operators), node.args, strict=True):
        if not groups or (operator == "*" and groups[-1][1]):
            groups.append(([], []))
        groups[-1][operator == "/"].append(factor)
    return groups


def _factors(node: Syntax) -> list[Syntax]:
    if node.kind == "mul" and "/" not in node.operators:
        return [part for factor in node.args for part in _factors(factor)]
    return [node]


def _needs_dot(left: Syntax, before: str, right: Syntax, after: str) -> bool:
    """Whether two factors side by side could be read as one number, one word or a call."""
    if after[0] in "0123456789." or after.startswith(r"\frac"):
        return True
    if left.kind == "number":
        return False
    if after.startswith(_OPENS) and left.kind != "add":
        return not before.startswith(_OPENS) and not before.startswith((r"\frac", r"\binom"))
    if left.kind == "call" and left.text in (*_LOGARITHMS, "abs", "factorial"):
        return True
    return left.kind == "integral" or _is_word(left, before) or _is_word(right, after)


def _is_word(node: Syntax, text: str) -> bool:
    named = node.kind in ("name", "pow", "call", "coordinate")
    return named and re.match(r"\{?(\\math(rm|it|sf|tt)\{)?[A-Za-z]{2}", text) is not None


def _is_atom(node: Syntax) -> bool:
    return node.kind == "name" or (node.kind == "number" and "e" not in node.text.lower())


def _is_fraction(node: Syntax) -> bool:
    return node.kind == "mul" and node.operators[-1] == "/" and len(_quotients(node)) == 1


def _is_negative(node: Syntax) -> bool:
    return node.kind == "neg" or (node.kind == "mul" and _is_negative(node.args[0]))


def _is_infinite(limit: Syntax) -> bool:
    return (limit.args[0] if limit.kind == "neg" else limit) == Syntax("name", "oo")


def _is_bound_on(index: Syntax, condition: Syntax) -> bool:
    """Whether the condition alone shows which letter varies, as ``x > 0`` and ``a < x < b`` do."""
    sides = condition.args if condition.kind == "chain" and index.kind == "name" else ()
    return len(sides) in (2, 3) and sides[len(sides) - 2] == index


def _after(sign: str, pieces: list[str], space: str = " ") -> list[str]:
    return [sign + space + pieces[0], *pieces[1:]]


def _words(text: str) -> str:
    return rf"\ \text{{{text}}}\ {{}}"


def _fenced(inner: str, opening: str = "(", closing: str = ")") -> str:
    # Plain bars would be spaced as if a leading minus sign were a subtraction.
    if opening == "|" or (opening == r"\lVert" and inner.startswith("-")) or _TALL.search(inner):
        return rf"\left{opening} {inner} \right{closing}"
    return f"{opening} {inner} {closing}" if opening[-1].isalpha() else opening + inner + closing


def _argument(inner: str, opening: str = "(", closing: str = ")") -> str:
    text = _fenced(inner, opening, closing)
    return rf"\!{text}" if text.startswith(r"\left") else text
