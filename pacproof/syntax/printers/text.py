"""`Syntax` as one line of ASCII."""

from __future__ import annotations

from pacproof.syntax.tree import Syntax, flattened

_LOOSEST_FIRST = (
    ("given", "forall", "arrow", "marked", "each", "only"),
    ("implies",),
    ("or",),
    ("and",),
    ("not",),
    ("predicate", "related"),
    ("chain",),
    ("add",),
    ("mul",),
    ("neg",),
    ("pow",),
)
_LEVELS = {kind: level for level, kinds in enumerate(_LOOSEST_FIRST) for kind in kinds}


def binds_tighter(node: Syntax, kind: str) -> bool:
    """Whether `node` can stand without brackets as an operand of a node of this kind."""
    return _LEVELS.get(node.kind, len(_LOOSEST_FIRST)) > _LEVELS[kind]


def to_text(node: Syntax) -> str:
    """Text that parses back to the same meaning.

    The only brackets that the parser could do without keep two signs apart, as in ``2^(-n)``,
    or show how a tower of powers is read.
    """
    kind, args = node.kind, node.args
    match kind:
        case "number" | "name" | "truth":
            return node.text
        case "call":
            return f"{node.text}({', '.join(map(to_text, args))})"
        case "sum" | "integral":
            body, *limits = map(to_text, args)
            return f"{kind.capitalize()}({body}, ({', '.join(limits)}))"
        case "range":
            return f"({', '.join(map(to_text, args))})"
        case "list":
            return f"[{', '.join(map(to_text, args))}]"
        case "marked":
            return ": ".join(map(to_text, args))
        case "coordinate":
            return f"{_operand(args[0], 'pow')}[{to_text(args[1])}]"
        case "arrow":
            parameters = ", ".join(map(to_text, args[:-1]))
            bare = len(args) == 2 and args[0].kind == "name"
            return f"{parameters if bare else f'({parameters})'} -> {to_text(args[-1])}"
        case "neg":
            return f"-{_operand(args[0], kind)}"
        case "add" | "mul":
            return _arithmetic(node)
        case "pow":
            return f"{_operand(args[0], kind)}^{_operand(args[1], kind)}"
        case "chain":
            first, *rest = (_operand(arg, kind) for arg in args)
            links = zip(node.operators, rest, strict=True)
            return first + "".join(f" {relation} {side}" for relation, side in links)
        case "not" if args[0].kind in ("predicate", "related"):  # or it seems to negate the subject
            return f"not ({to_text(args[0])})"
        case "not":
            return f"not {_operand(args[0], 'and')}"
        case "and" | "or":
            parts = (to_text(arg) if arg.kind == kind else _operand(arg, kind) for arg in args)
            return f" {kind} ".join(parts)
        case "implies":
            return f"{_operand(args[0], kind)} implies {_operand(args[1], 'given')}"
        case "given":
            return f"{to_text(args[0])} | {', '.join(map(to_text, args[1:]))}"
        case "each":
            return ", ".join(map(to_text, args))
        case "random":
            return f"random {to_text(args[0])}"
        case "block":
            return f"{{{', '.join(map(to_text, args))}}}"
        case "only":
            return f"{_operand(args[0], kind)} if {_operand(args[1], kind)}"
        case "related":
            return f"{_operand(args[0], kind)} {node.text} {_operand(args[1], kind)}"
        case "predicate":
            return f"{_operand(args[0], kind)} {node.text}"
        case "forall":
            sort = "integer" if node.text == "int" else node.text
            return f"for every {sort} {args[1].text}, {to_text(args[0])}"
        case "at":
            return f"({_operand(args[0], 'predicate')} at {args[1].text} = {to_text(args[2])})"


def _operand(node: Syntax, kind: str) -> str:
    return to_text(node) if binds_tighter(node, kind) else f"({to_text(node)})"


def _arithmetic(node: Syntax) -> str:
    (_, first), *rest = flattened(node)
    pieces = [_operand(first, node.kind)]
    for operator, operand in rest:
        text = _operand(operand, node.kind)
        pieces += [operator, f"({text})" if text.startswith("-") else text]
    return (" " if node.kind == "add" else "").join(pieces)
