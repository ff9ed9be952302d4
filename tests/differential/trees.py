"""Formulas as tuples ``(op, *args)``: read by Python's parser, and written out for pacproof's."""

import ast
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

SIGNS = {ast.Lt: "<", ast.LtE: "<=", ast.Eq: "==", ast.NotEq: "!=", ast.GtE: ">=", ast.Gt: ">"}
RELATIONS = tuple(SIGNS.values())
ORDERS = ("O", "Omega", "Theta")
BINDERS = ("Sum", "Integral")
"""``(op, body, index, lo, hi)``. A chain is ``("chain", a < b, b < c)``, and P(A | B) `given`."""
OVER_RANGES = ("Sum", "Prod", "Max", "Min", "forall", "exists")
"""Likewise. ``a(i)`` is ``("call", a, i)``, ``v[i]`` is `coordinate`, and ``[x, y]`` is `list`."""
OVER_ALL = {"all": "forall", "some": "exists", "Sup": "Sup", "Inf": "Inf"}
"""``(op, body, variable, kind)``. The body of a Sup is ``("where", value, *condition)``."""
PROPERTIES = ("convex", "concave", "increasing", "decreasing", "lipschitz")
"""Of a name, or of ``("arrow", body, variable)``."""
CONDITIONAL = ("P|", "Mean|", "Var|")
"""``(op, body, *items)``. An item over a range is ``("each", item, index, lo, hi)``."""
OF_ITEMS = ("independent", "iid")
LAWS = (
    "Binomial",
    "Bernoulli",
    "Normal",
    "Uniform",
    "Exponential",
    "Laplace",
    "Poisson",
    "Geometric",
)
SCOPES = {*BINDERS, *OVER_RANGES, *OVER_ALL, "arrow", "each"}
REAL, INT, VECTOR = ("real",), ("int",), ("vector",)

_BUILT_IN = {
    *(*ORDERS, *PROPERTIES, "implies", "Ind", "P", "Mean", "Var", "dot", "norm", "Vector"),
    *("abs", "min", "max", "sqrt", "exp", "log", "log2", "floor", "ceil", "factorial", "binomial"),
    *("cosh", "sinh", "tanh", "Phi", "zeta", "Cov", "integrable", *LAWS),
    *("sin", "cos", "tan", "atan"),
}
_IN_PYTHON = [
    (r"\blambda\b", "lambda_"),
    (r"^random (\w.*)", r"random(\1)"),
    (r"\|", ", ...,"),
    (r"(\w+): (\w+(?:\([^()]*\))?)", r"marked(\1, \2)"),
    (r"(\w+) ->", r"lambda \1:"),
    (r" implies ", " if ... else "),
    (r"\^", "**"),
]
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_NUMERAL = re.compile(r"(?<![\w.])\d+(\.\d+)?(e[-+]?\d+)?")
_LEVELS = {"implies": 1, "or": 2, "and": 3, "not": 4, "chain": 5, **dict.fromkeys(RELATIONS, 5)}
_LEVELS |= {"+": 6, "-": 6, "*": 7, "/": 7, "neg": 8, "^": 9}
_PASTED = {"<=": "≤", ">=": "≥", "!=": "≠", "==": "=", "-": "−", "*": "·", "^": "**", "log": "ln"}
_PASTED |= {"and": "∧", "or": "∨", "implies": "⇒", "pi": "π", "oo": "∞", "abs": "Abs", "P": "Pr"}


@dataclass(frozen=True)
class Case:
    claim: tuple
    hypotheses: tuple
    kinds: dict
    """For each free name: ``("real",)``, ``("int",)``, ``("event",)``, ``("random",)``, a law,
    ``("vector",)``, ``("Vector", d)`` , ``("function", kind of its values, *of its parameters)``,
    ``("random", kind of its values)`` or ``("family", kind of its members, *indices)``.
    """
    marks: tuple = ()
    """Equations that hold where the claim is tight."""
    origin: str = "written"
    pasted: bool = False
    on_spaces: bool = False
    """Whether to judge it as `probability` does, even if it has only scalar variables."""
    where_defined: bool = False
    """Whether a point at which a term has no value is left out, as it is in a paper."""

    def question(self):
        """As a line of ``pacproof prove --batch``."""
        kinds = dict(_declaration(*pair) for pair in self.kinds.items() if pair[1] != REAL)
        assume = [text(hypothesis, self.pasted) for hypothesis in self.hypotheses]
        return {"vars": kinds, "assume": assume, "claim": text(self.claim, self.pasted)}


def asked(question):
    """The case of a line of ``pacproof prove --batch`` that declares all its names."""
    kinds = dict(declaration(*pair) for pair in question["vars"].items())
    return Case(read(question["claim"]), tuple(map(read, question["assume"])), kinds)


def declaration(head, kind):
    name, parameters = signature(head)
    kind = _kind(read(kind))
    if parameters and kind[0] not in ("real", "int", "vector", "Vector"):
        return name, ("family", kind, *map(var, parameters))
    return name, ("function", kind, *parameters.values()) if parameters else kind


def signature(head):
    """The name, and the kind of each parameter."""
    name, *parameters = tree[1:] if (tree := read(head))[0] == "call" else [tree]
    return name[1], {x[1]: kind for x, kind in map(_marked, parameters)}


def _declaration(name, kind):
    if kind[0] == "family":
        return text(("call", var(name), *kind[2:])), text(kind[1])
    if kind[0] != "function":
        return name, text(kind)
    parameters = (_with_kind(f"x{k}", each) for k, each in enumerate(kind[2:], 1))
    return f"{name}({', '.join(parameters)})", text(kind[1])


def _kind(tree):
    if tree[:2] == ("call", var("random")):
        return ("random", _kind(tree[2]))
    return (tree[1],) if tree[0] == "var" else tree


def _marked(tree):
    return (tree[2], _kind(tree[3])) if tree[:2] == ("call", var("marked")) else (tree, REAL)


def _with_kind(name, kind):
    return name if kind == REAL else f"{name}: {text(kind)}"


def num(value):
    value = Fraction(value)
    return ("num", value) if value >= 0 else ("neg", ("num", -value))


def var(name):
    return ("var", name)


@cache
def read(source):
    """The syntax is pacproof's, and also ``implies(A, B)``."""
    source = _NUMERAL.sub(lambda numeral: repr(numeral[0]), source.strip())
    for pattern, replacement in _IN_PYTHON:
        source = re.sub(pattern, replacement, source)
    return _tree(ast.parse(source, mode="eval").body)


def _tree(node):
    match node:
        case ast.Constant(value):
            return num(value)
        case ast.Name(name):
            return (name,) if name in ("E", "pi", "oo") else var(name.replace("lambda_", "lambda"))
        case ast.UnaryOp(op, operand):
            return ("not" if isinstance(op, ast.Not) else "neg", _tree(operand))
        case ast.BinOp(left, op, right):
            return (_OPERATORS[type(op)], _tree(left), _tree(right))
        case ast.BoolOp(op, values):
            return ("and" if isinstance(op, ast.And) else "or", *map(_tree, values))
        case ast.Compare(left, ops, rest):
            sides = [_tree(side) for side in (left, *rest)]
            links = [(SIGNS[type(op)], *sides[k : k + 2]) for k, op in enumerate(ops)]
            return links[0] if len(links) == 1 else ("chain", *links)
        case ast.Call(ast.Name(name), args) if name in OF_ITEMS:
            return (name, *_items(args))
        case ast.Call(ast.Name(name), [body, ast.Constant(bar), *rest]) if bar is ...:
            items = _items(rest)
            one = name == "P" and len(rest) == 1
            return ("given" if one else f"{name}|", _tree(body), *items)
        case ast.Call(ast.Name(name), [body, ast.Tuple(limits)]):
            return (name.title() if name in ("max", "min") else name, *map(_tree, [body, *limits]))
        case ast.Call(ast.Name("forall" | "exists" as name), [body, bound]):
            return ("all" if name == "forall" else "some", _tree(body), *_marked(_tree(bound)))
        case ast.Call(ast.Name("Sup" | "Inf" as name), [body, bound, *condition]):
            return (name, ("where", *map(_tree, [body, *condition])), *_marked(_tree(bound)))
        case ast.IfExp(_, condition, claim):
            return ("implies", _tree(condition), _tree(claim))
        case ast.Lambda(ast.arguments(args=[parameter]), body):
            return ("arrow", _tree(body), var(parameter.arg))
        case ast.List(coordinates):
            return ("list", *map(_tree, coordinates))
        case ast.Subscript(vector, place):
            return ("coordinate", _tree(vector), _tree(place))
        case ast.Call(ast.Name(name), args):
            return (*([name] if name in _BUILT_IN else ["call", var(name)]), *map(_tree, args))
    raise ValueError(ast.dump(node))


def _items(nodes):
    items = []
    for node in nodes:
        ranged = isinstance(node, ast.Tuple)
        items.append(("each", items.pop(), *map(_tree, node.elts)) if ranged else _tree(node))
    return items


def text(tree, pasted=False, level=0):
    """With no more brackets than the manual's table of operators calls for."""
    op, *args = tree
    own = _LEVELS.get(op, 10)

    def part(arg, level=0):
        return text(arg, pasted, level)

    def sign(op):
        return _PASTED.get(op, op) if pasted else op

    match op:
        case "num":
            written = _numeral(args[0])
            own = 7 if "/" in written else 10
        case "var":
            written = args[0]
        case "neg":
            written = f"-{part(args[0], 9)}"
        case "not":
            written = f"not {part(args[0], 4)}"
        case "^":
            written = f"{part(args[0], 10)}{sign(op)}{part(args[1], 8)}"
        case "implies":
            written = f"{part(args[0], 2)} {sign(op)} {part(args[1], 1)}"
        case "+" | "-" | "*" | "/":
            written = f"{part(args[0], own)} {sign(op)} {part(args[1], own + 1)}"
        case "chain":
            links = (f"{sign(link[0])} {part(link[2], 6)}" for link in args)
            written = " ".join([part(args[0][1], 6), *links])
        case "log" if len(args) == 2:  # ln takes no base
            written = f"log({part(args[0])}, {part(args[1])})"
        case "given":
            written = f"P({part(args[0])} | {part(args[1])})"
        case _ if op in CONDITIONAL:
            written = f"{op[:-1]}({part(args[0])} | {', '.join(map(part, args[1:]))})"
        case "each":
            written = f"{part(args[0])}, ({', '.join(map(part, args[1:]))})"
        case "random" if args:
            written = f"random {part(args[0])}"
        case "call":
            written = f"{part(args[0])}({', '.join(map(part, args[1:]))})"
        case "coordinate":
            written = f"{part(args[0], 10)}[{part(args[1])}]"
        case "list":
            written = f"[{', '.join(map(part, args))}]"
        case "arrow":
            written = f"{part(args[1])} -> {part(args[0])}"
        case _ if op in OVER_ALL:
            body, *condition = map(part, args[0][1:] if args[0][0] == "where" else args[:1])
            bound = _with_kind(part(args[1]), args[2])
            written = f"{OVER_ALL[op]}({', '.join([body, bound, *condition])})"
        case _ if op in SCOPES:
            written = f"{op}({part(args[0])}, ({', '.join(map(part, args[1:]))}))"
        case _ if op in _LEVELS:
            written = f" {sign(op)} ".join(part(arg, own + 1) for arg in args)
        case _:
            written = f"{sign(op)}({', '.join(map(part, args))})" if args else sign(op)
    return f"({written})" if own < level else written


def _numeral(value):
    places = len(str(value.denominator)) - 1
    if places < 2 or value.denominator != 10**places:
        return str(value)
    if value.numerator == 1:
        return f"1e-{places}"
    whole, rest = divmod(value.numerator, value.denominator)
    return f"{whole}.{rest:0{places}}"


def children(tree):
    return () if tree[0] in ("num", "var") else tree[1:]


def parts(*trees):
    for tree in trees:
        yield tree
        yield from parts(*children(tree))


def names(*trees):
    """The free names."""
    found = set()
    for tree in trees:
        if tree[0] == "var":
            found.add(tree[1])
        elif tree[0] == "family":
            found |= names(tree[1]) - names(*tree[2:])
        elif tree[0] in SCOPES:
            found |= (names(tree[1]) - {tree[2][1]}) | names(*tree[3:])
        else:
            found |= names(*children(tree))
    return found


def substituted(tree, terms):
    """An index keeps its name, so a term may be captured. That only gives another formula."""
    if tree[0] == "var":
        return terms.get(tree[1], tree)
    if tree[0] in SCOPES:
        inner = {name: term for name, term in terms.items() if name != tree[2][1]}
        limits = (substituted(limit, terms) for limit in tree[3:])
        return (tree[0], substituted(tree[1], inner), tree[2], *limits)
    if tree[0] == "num":
        return tree
    return (tree[0], *(substituted(arg, terms) for arg in tree[1:]))


def matches(pattern, tree, found):
    """Whether terms for the pattern's names give `tree`. They are added to `found`."""
    if pattern[0] == "var":
        return found.setdefault(pattern[1], tree) == tree
    if pattern[0] == "num" or pattern[0] != tree[0] or len(pattern) != len(tree):
        return pattern == tree
    return all(matches(*pair, found) for pair in zip(pattern[1:], tree[1:], strict=True))
