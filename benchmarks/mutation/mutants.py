"""Small wrong edits of a module, and their installation in a running process."""

from __future__ import annotations

import ast
import copy
import gc
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, reduce
from inspect import unwrap
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any
from unittest.mock import patch

from pacproof.kernel.axioms import AXIOMS
from pacproof.logic.signature import LAWS, OPS, Law, Op

KINDS = ("guard", "premise", "comparison", "dual", "sign", "constant")

_COMPARISONS: dict[type[ast.cmpop], tuple[type[ast.cmpop], ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
}
_STRICTNESS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_PAIRS = [
    ("all", "any"),
    ("min", "max"),
    ("minimum", "maximum"),
    ("lower", "upper"),
    ("lo", "hi"),
    ("floor", "ceil"),
    ("conjunction", "disjunction"),
    ("both", "either"),
]
_DUALS = dict(_PAIRS) | {b: a for a, b in _PAIRS}
_JOINS = ("conjunction", "disjunction", "both", "either")
_ASSIGNMENTS = (ast.Assign, ast.AnnAssign)
_COLLECTING = ("append", "extend", "add", "update")
_NOT_RUN = ("annotation", "returns", "decorator_list", "defaults", "kw_defaults", "pattern")

Edit = tuple[str, ast.AST, ast.AST]
"""Its kind, the node, and what takes the node's place."""


@dataclass(frozen=True)
class Mutant:
    name: str
    """Holds no line number, so that a log outlives edits elsewhere in the file."""
    kind: str
    module: ModuleType
    owner: tuple[str, ...]
    """The function or the class and method; empty for a table at the top of the module."""
    definition: ast.stmt
    old: ast.AST
    new: ast.AST
    line: int
    reach: range
    """A test that runs none of these lines cannot notice the edit."""
    on_refusal: bool
    """Nor can a test in which the `require` on those lines lets everything through."""


def _called(node: ast.AST) -> str:
    node = node.value if isinstance(node, ast.Expr) else node
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def _with(node: Any, **fields: object) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _shortened(node: Any, field: str) -> Iterator[ast.AST]:
    items = getattr(node, field)
    for k in range(len(items)):
        rest = items[:k] + items[k + 1 :]
        alone = isinstance(node, ast.BoolOp) and len(rest) == 1
        yield rest[0] if alone else _with(node, **{field: rest})


def _guards(node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Expr(ast.Call(ast.Name("require"), [condition, *_])):
            yield "guard", node, ast.Expr(condition)
        case ast.Expr(ast.Call()) if _called(node) not in (*_COLLECTING, "axioms"):
            yield "guard", node, ast.Pass()
        case ast.Raise():
            yield "guard", node, ast.Pass()
        case ast.If(body=[ast.Raise()]):
            pass
        case ast.If(test=test):
            yield "guard", test, ast.Constant(False)
        case ast.IfExp(body=body, orelse=orelse):
            yield from (("guard", node, branch) for branch in (body, orelse))
        case ast.match_case(guard=ast.expr() as test) | ast.comprehension(ifs=[test]):
            yield "guard", test, ast.Constant(True)
        case ast.BoolOp():
            yield from (("guard", node, rest) for rest in _shortened(node, "values"))
        case ast.Compare(left, [first, second], [middle, right]):
            yield "guard", node, ast.Compare(left, [first], [middle])
            yield "guard", node, ast.Compare(middle, [second], [right])


def _premises(node: ast.AST, table: bool) -> Iterator[Edit]:
    match node:
        case ast.Call(ast.Name(name)) if name in _JOINS:
            yield from (("premise", node, rest) for rest in _shortened(node, "args"))
        case ast.Call(ast.Name("implies"), [_, conclusion]):
            yield "premise", node, conclusion
        case ast.Call(ast.Name("derive" | "mint"), [_, *carried]):
            for part in carried:
                if not isinstance(part, ast.List):
                    yield "premise", part, ast.List([], ast.Load())
        case ast.List(ctx=ast.Load()):
            yield from (("premise", node, rest) for rest in _shortened(node, "elts"))
        case ast.Expr() if _called(node) in _COLLECTING:
            yield "premise", node, ast.Pass()
        case ast.AugAssign():
            yield "premise", node, ast.Pass()
        case ast.Lambda(body=ast.Tuple([domain, _])) | ast.Return(ast.Tuple([domain, _])) if table:
            if ast.unparse(domain) != "TRUE":
                yield "premise", domain, ast.Name("TRUE", ast.Load())


def _operators(node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Compare(ops=ops):
            for k, op in enumerate(ops):
                for other in _COMPARISONS.get(type(op), ()):
                    yield "comparison", node, _with(node, ops=[*ops[:k], other(), *ops[k + 1 :]])
        case ast.Constant(str(text)) if text in _STRICTNESS:
            yield "comparison", node, ast.Constant(_STRICTNESS[text])
        case ast.BoolOp(op):
            yield "dual", node, _with(node, op=ast.Or() if isinstance(op, ast.And) else ast.And())
        case ast.Name(name, ast.Load()) if name in _DUALS:
            yield "dual", node, _with(node, id=_DUALS[name])
        case ast.Attribute(_, name, ast.Load()) if name in _DUALS:
            yield "dual", node, _with(node, attr=_DUALS[name])
        case ast.BinOp(op=ast.Add() | ast.Sub() as sign):
            opposite = ast.Sub() if isinstance(sign, ast.Add) else ast.Add()
            yield "sign", node, _with(node, op=opposite)
        case ast.UnaryOp(ast.USub(), operand):
            yield "sign", node, operand
        case ast.Constant(bool(truth)):
            yield "constant", node, ast.Constant(not truth)
        case ast.Constant(int(number)) if number <= 12:
            yield from (("constant", node, ast.Constant(number + step)) for step in (1, -1))


def _walk(node: ast.AST, path: tuple[ast.AST, ...] = ()) -> Iterator[tuple[ast.AST, ...]]:
    """The path to each node that is run, leaving out the wording of messages."""
    path = (*path, node)
    yield path
    if isinstance(node, ast.Raise | ast.JoinedStr):
        return
    for field, value in ast.iter_fields(node):
        children = value if isinstance(value, list) else [value]
        if field == "args" and _called(node) == "require":
            children = children[:1]
        for child in children:
            if field not in _NOT_RUN and isinstance(child, ast.AST):
                yield from _walk(child, path)


def _definitions(body: list[ast.stmt], *owner: str) -> Iterator[tuple[tuple[str, ...], ast.stmt]]:
    for node in body:
        if isinstance(node, ast.ClassDef):
            if not {"Exception", "Refused"} & set(map(ast.unparse, node.bases)):
                yield from _definitions(node.body, *owner, node.name)
        elif isinstance(node, ast.FunctionDef):
            yield (*owner, node.name), node
        elif not owner and (isinstance(node, _ASSIGNMENTS) or _called(node) == "axioms"):
            yield (), node


def _lines(node: Any) -> range:
    return range(node.lineno, node.end_lineno + 1)


def _reach(path: tuple[ast.AST, ...], old: ast.AST) -> range:
    last = path[-1]
    if isinstance(last, ast.If) and old is last.test:
        return _lines(last.body[0])
    within = next(node for node in path[::-1] if isinstance(node, ast.stmt | ast.Lambda))
    return _lines(old if hasattr(within, "body") and isinstance(within, ast.stmt) else within)


def _loosens(path: tuple[ast.AST, ...]) -> bool:
    """Whether the node is a `require`, or the conjunction that one demands."""
    last = path[-1]
    if isinstance(last, ast.BoolOp):
        return isinstance(last.op, ast.And) and _called(path[-2]) == "require"
    return isinstance(last, ast.Expr) and _called(last) == "require"


@cache
def _statements(module: ModuleType) -> list[ast.stmt]:
    return ast.parse(Path(str(module.__file__)).read_text(encoding="utf-8")).body


def _gives_an_axiom(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef) and ast.unparse(node.returns or node) == "Axiom"


def mutants(module: ModuleType) -> Iterator[Mutant]:
    stem, seen = module.__name__.removeprefix("pacproof."), Counter[str]()
    for owner, definition in _definitions(_statements(module)):
        table = _called(definition) == "axioms" or _gives_an_axiom(definition)
        for path in _walk(definition):
            node = path[-1]
            edits = (*_guards(node), *_premises(node, table), *_operators(node))
            for kind, old, new in edits:
                name = f"{'.'.join((stem, *owner))}: {ast.unparse(old)} => {ast.unparse(new)}"
                seen[name] += 1
                name += f" #{seen[name]}" if seen[name] > 1 else ""
                place = _lines(old).start, _reach(path, old), kind == "guard" and _loosens(path)
                yield Mutant(name, kind, module, owner, definition, old, new, *place)


def _inner(code: CodeType, name: str) -> CodeType:
    return next(c for c in code.co_consts if isinstance(c, CodeType) and c.co_name == name)


def _with_both(new: Any, old: Any) -> ast.AST:
    """It runs `new`, and mentions the names of `old`: new code must have the old closure."""
    if isinstance(old, ast.stmt):
        return ast.If(ast.Constant(True), [new], [copy.deepcopy(old)])
    return ast.IfExp(ast.Constant(True), new, copy.deepcopy(old))


def _compiled(mutant: Mutant) -> CodeType:
    class Replace(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            return _with_both(mutant.new, node) if node is mutant.old else self.generic_visit(node)

    statement: Any = Replace().visit(mutant.definition)
    for name in mutant.owner[-2::-1]:
        statement = _with(ast.parse(f"class {name}: pass").body[0], body=[statement])
    tree = ast.fix_missing_locations(ast.Module([statement], []))
    return compile(tree, str(mutant.module.__file__), "exec")


def install(mutant: Mutant) -> None:
    """Make the edit in memory, for good: call this in a forked process, and then `rebuild`."""
    if mutant.owner:
        held: Any = mutant.module
        for name in mutant.owner:
            held = vars(held)[name]
        function = unwrap(getattr(held, "fget", None) or getattr(held, "func", held))
        old, function.__code__ = function.__code__, reduce(_inner, mutant.owner, _compiled(mutant))
        new = {_signature(code): code for code in _nested(function.__code__)}
        alike = Counter(map(_signature, _nested(old)))
        for code in _nested(old):
            if alike[_signature(code)] == 1 and _signature(code) in new:
                for closure in closures().get(id(code), ()):
                    closure.__code__ = new[_signature(code)]


def _nested(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def _signature(code: CodeType) -> tuple[object, ...]:
    return code.co_name, code.co_firstlineno, code.co_freevars


@cache
def closures() -> dict[int, list[FunctionType]]:
    """The inner functions that exist already, by the identity of their code."""
    gc.unfreeze()
    found: dict[int, list[FunctionType]] = {}
    for value in gc.get_objects():
        if type(value) is FunctionType and "<locals>" in value.__code__.co_qualname:
            found.setdefault(id(value.__code__), []).append(value)
    return found


def rebuild(mutant: Mutant) -> None:
    """Make anew the table that was edited, or what the edited function built on import."""
    names, file = vars(mutant.module), str(mutant.module.__file__)
    if not mutant.owner:
        _run_again(_compiled(mutant), names)
        return
    for node in _statements(mutant.module):
        if isinstance(node, ast.Assign) and _called(node.value) == mutant.owner[0]:
            _run_again(compile(ast.Module([node], []), file, "exec"), names)


def _run_again(code: CodeType, names: dict[str, Any]) -> None:
    """A table refuses a name twice, and terms hold their ops, so its rows are changed in place."""
    if "axioms" in names:
        names["axioms"] = AXIOMS.update
    before = dict(names)
    with (
        patch.object(Op, "__post_init__", lambda op: vars(OPS[op.name]).update(vars(op))),
        patch.object(Law, "__post_init__", lambda law: vars(LAWS[law.name]).update(vars(law))),
    ):
        exec(code, names)
    names |= {name: value for name, value in before.items() if isinstance(value, Op | Law)}
    changed = {name: value for name, value in before.items() if names[name] is not value}
    for other in list(sys.modules.values()):
        imported = getattr(other, "__dict__", {})
        for name, value in changed.items():
            if name in imported and imported[name] is value:
                imported[name] = names[name]
