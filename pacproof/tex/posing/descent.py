"""What a link comes down to, once all that its two sides share is taken off.

A step mostly changes one part of a formula. That ``log(Sum(a_i)) / n <= log(Sum(b_i)) / n``
follows from ``1/n >= 0`` and ``a_i <= b_i`` for each i, wherever its terms are defined. The core
only ever suffices, so a point against it says nothing of the link.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence, Set

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax, call, compare, flattened, name, scoping
from pacproof.tex.posing.abstraction import compounds
from pacproof.tex.terms.symbols import (
    all_of,
    free_texts,
    index_of,
    is_binder,
    is_measure,
    is_symbol,
    limits_of,
    number,
    over,
    stem_in,
    substituted,
    symbol,
)

_INCREASING = ("exp", "ln", "log", "log2", "sqrt", "floor", "ceil")
_NEUTRAL = {"add": ("+", number(0)), "mul": ("*", number(1))}
_OO = name("oo")
_Operands = Sequence[tuple[str, Syntax]]


def core_of(claim: Syntax, random: Set[str] = frozenset()) -> Syntax | None:
    """Nothing, if the sides share nothing that can be taken off."""
    if claim.kind != "chain" or claim.operators not in (("==",), ("<=",), (">=",)):
        return None
    left, right = claim.args[::-1] if claim.operators == (">=",) else claim.args
    sign = "==" if claim.operators == ("==",) else "<="
    parts = _within(left, sign, right) or _under_one_mean(left, sign, right, random)
    return all_of(parts) if parts else None


def _under_one_mean(left: Syntax, sign: str, right: Syntax, random: Set[str]) -> list[Syntax]:
    """Where both sides are linear in means of extremes, with coefficients that are not random."""
    means = [x for side in (left, right) for x in compounds(side)]
    is_hard = any(x.text in ("max", "min") and is_binder(x) for m in means for x in m.walk())
    if not is_hard or any(x.text != "Mean" or x.args[0].kind == "given" for x in means):
        return []
    if len({x.args[1:] for x in means}) > 1 or compounds(left) == compounds(right):
        return []

    def bare(node: Syntax) -> Syntax | None:
        if node.text == "Mean":
            return node.args[0]
        if not compounds(node):
            return node if random.isdisjoint(free_texts(node)) else None
        signs = [sign for sign, x in flattened(node) if compounds(x)] if node.kind == "mul" else []
        args = [x for x in map(bare, node.args) if x]
        is_linear = node.kind in ("add", "neg") or signs == ["*"]
        return node.of(args) if is_linear and len(args) == len(node.args) else None

    mine, theirs = bare(left), bare(right)
    return [compare(mine, sign, theirs)] if mine and theirs else []


def _needs(left: Syntax, sign: str, right: Syntax) -> list[Syntax]:
    """Claims that together give this one. The sign is == or <=."""
    if left == right:
        return []
    return _within(left, sign, right) or [compare(left, sign, right)]


def _within(left: Syntax, sign: str, right: Syntax) -> list[Syntax]:
    """Nothing, where the prover does as well with the whole."""
    if _hard_parts(left) == _hard_parts(right):
        return []
    if sign == "<=" and (parts := _at_each_value(left, right)):
        return parts
    if left.kind == right.kind == "add":
        return _in_terms(left, sign, right)
    if left.kind == right.kind == "mul":
        return _in_factors(left, sign, right)
    shapes = [(x.kind, x.text, x.operators, len(x.args)) for x in (left, right)]
    if shapes[0] != shapes[1]:
        return []
    if is_binder(left):
        return _in_bodies(left, sign, right)
    if is_measure(left) or left.text == "Ind":
        return _at_outcomes(left, sign, right)
    if sign == "==" and left.kind in ("call", "neg", "pow"):
        pairs = zip(left.args, right.args, strict=True)
        return [part for a, b in pairs for part in _needs(a, sign, b)]
    if left.kind == "neg":
        return _needs(right.args[0], sign, left.args[0])
    if left.text in _INCREASING and len(left.args) == 1:
        return _needs(left.args[0], sign, right.args[0])
    if left.kind == "pow" and left.args[1] == right.args[1] and left.args[1].kind == "number":
        return [compare(left.args[0], ">=", number(0)), *_needs(left.args[0], sign, right.args[0])]
    return []


def _at_each_value(left: Syntax, right: Syntax) -> list[Syntax]:
    """What is below each value is below their infimum, and so for a supremum."""
    if left.text == right.text:
        return []
    for extreme, other, function in ((right, left, "Inf"), (left, right, "Sup")):
        if extreme.text == function and is_binder(extreme):
            (body, *conditions), index = scoping(extreme)[1], index_of(extreme)
            if index.text not in free_texts(other):
                sides = (other, body) if extreme is right else (body, other)
                claim = all_of(_needs(sides[0], "<=", sides[1]) or [compare(body, "<=", body)])
                claim = Syntax("implies", "", (all_of(conditions), claim)) if conditions else claim
                return [call("forall", claim, index)]
    return []


def _hard_parts(node: Syntax) -> set[Syntax]:
    """Its means, sums and norms, and the values of functions at a computed point."""
    applied = (x for x in node.walk() if is_symbol(x) and any(not is_symbol(a) for a in x.args))
    return compounds(node) | {x for x in applied if x.depth > 3}


def _apart(left: Syntax, right: Syntax) -> tuple[_Operands, _Operands, _Operands]:
    """The operands that both have, and those of each alone."""
    mine, theirs = (
        Counter(x for x in flattened(y) if x != _NEUTRAL[y.kind]) for y in (left, right)
    )
    return (
        [*(mine & theirs).elements()],
        [*(mine - theirs).elements()],
        [*(theirs - mine).elements()],
    )


def _whole(kind: str, operands: _Operands) -> Syntax:
    neutral = _NEUTRAL[kind]
    first = [] if operands and operands[0][0] == neutral[0] else [neutral]
    signs, args = zip(*first, *operands, strict=True)
    return Syntax("add" if kind == "add" else "mul", "", args, signs[1:]) if args[1:] else args[0]


def _in_terms(left: Syntax, sign: str, right: Syntax) -> list[Syntax]:
    shared, mine, theirs = _apart(left, right)
    if [x for x, _ in mine] == [x for x, _ in theirs] == ["-"]:
        return _needs(theirs[0][1], sign, mine[0][1])
    if not shared or not (mine and theirs):
        return []
    return _needs(_whole("add", mine), sign, _whole("add", theirs))


def _in_factors(left: Syntax, sign: str, right: Syntax) -> list[Syntax]:
    shared, mine, theirs = _apart(left, right)
    if sign == "==" and mine and [x for x, _ in mine] == [x for x, _ in theirs] == ["/"]:
        return _needs(mine[0][1], sign, theirs[0][1])
    if not shared or not (mine and theirs):
        return []
    signs = [compare(_whole("mul", shared), ">=", number(0))] if sign == "<=" else []
    return [*signs, *_needs(_whole("mul", mine), sign, _whole("mul", theirs))]


def _in_bodies(left: Syntax, sign: str, right: Syntax) -> list[Syntax]:
    """Of a sum, a product, an extreme or an integral."""
    index, other = index_of(left), index_of(right)
    if index != other and index.text in free_texts(right):
        return []
    try:
        bodies = [substituted(x, {other.text: index}) for x in scoping(right)[1]]
    except FormulaError:
        return []
    (body, *conditions), limits = scoping(left)[1], limits_of(left)
    ends = left.args[2:] if left.kind == "integral" else ()
    if conditions != bodies[1:] or limits != limits_of(right) or (ends and ends != right.args[2:]):
        return []
    parts = _needs(body, sign, bodies[0])
    if not parts:
        return []
    if left.text == "Prod" and sign == "<=":
        parts.append(compare(body, ">=", number(0)))
    if limits:
        return [over("forall", all_of(parts), index, *limits)]
    ordered = []
    if ends:
        low, high = ends
        if any(index.text in free_texts(end) for end in ends) or _OO in (low, *high.args):
            return []
        real = symbol("plain", f"{stem_in(index)} real")  # its letter may count rounds elsewhere
        parts, index = [substituted(part, {index.text: real}) for part in parts], real
        conditions = [compare(low, "<", index)] * (_OO not in low.args)
        conditions += [compare(index, "<", high)] * (high != _OO)
        ordered = [compare(low, "<=", high)] * (len(conditions) == 2)
    claim = all_of(parts)
    claim = Syntax("implies", "", (all_of(conditions), claim)) if conditions else claim
    return [*ordered, call("forall", claim, index)]


def _at_outcomes(left: Syntax, sign: str, right: Syntax) -> list[Syntax]:
    """What holds at almost every outcome holds of the means, whatever they are conditional on."""
    (mine, *rest), (theirs, *others) = left.args, right.args
    if mine.kind == theirs.kind == "given":
        rest, others = [*rest, *mine.args[1:]], [*others, *theirs.args[1:]]
        mine, theirs = mine.args[0], theirs.args[0]
    if rest != others or "given" in (mine.kind, theirs.kind):
        return []
    if left.text in ("P", "Ind"):
        ways = [(mine, theirs), (theirs, mine)][: 1 + (sign == "==")]
        return [Syntax("implies", "", pair) for pair in ways]
    return _needs(mine, sign, theirs) if sign == "==" or left.text == "Mean" else []
