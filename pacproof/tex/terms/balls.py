r"""The supremum of an inner product over a ball, which is a multiple of the dual norm."""

from __future__ import annotations

from pacproof.syntax.tree import Syntax, call, flattened, joined, name
from pacproof.tex.formulas.items import Item, Items
from pacproof.tex.terms.context import TermContext
from pacproof.tex.terms.stems import is_capital, stem_of
from pacproof.tex.terms.symbols import free_texts, is_measure, kind_of, number

_DUAL_ORDERS: dict[tuple[Syntax, ...], tuple[Syntax, ...]] = {
    (): (),
    (number(1),): (name("oo"),),
    (name("oo"),): (number(1),),
}


def over_a_ball(context: TermContext, letter: Item, condition: Items, body: Items) -> Syntax | None:
    r"""``\sup_{\|w\| \le B} c \langle w, x \rangle`` as ``|c| B \|x\|``. Else nothing."""
    if "other products" in context.habits.styles or is_capital(stem_of(letter)):
        return None  # the norm of a matrix need not be its own dual
    with context.bind(letter) as point:
        ball, value = context.claim(condition), context.number(body)
    if ball.operators != ("<=",) or ball.args[0].text != "norm":
        return None
    size, radius = ball.args
    factors = list(flattened(value)) if value.kind == "mul" else [("*", value)]
    varying = [pair for pair in factors if point.text in free_texts(pair[1])]
    if size.args[0] != point or size.args[1:] not in _DUAL_ORDERS or len(varying) != 1:
        return None
    [(sign, product)] = varying
    others = [x for x in product.args if x != point]
    if sign != "*" or product.text != "dot" or len(others) != 1:
        return None
    if any(point.text in free_texts(x) for x in (radius, *others)) or _may_hide(value):
        return None
    dual = call("norm", *others, *_DUAL_ORDERS[size.args[1:]])
    rest = [pair for pair in factors if pair not in varying]
    scale = Syntax("mul", "", (number(1), *(x for _, x in rest)), tuple(x for x, _ in rest))
    return joined("mul", "*", [*[call("abs", scale)] * bool(rest), radius, dual])


def _may_hide(value: Syntax) -> bool:
    """Whether it may depend on the point in a way that is not written."""
    return any(is_measure(x) or kind_of(x) == "unread" for x in value.walk())
