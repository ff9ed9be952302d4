"""Functions as arguments, and the words that stand for a `forall` about one, such as convex."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import TYPE_CHECKING

from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic.binding import bind, fresh
from pacproof.logic.domain import between
from pacproof.logic.signature import accepts
from pacproof.logic.term import INF, NEG_INF, ZERO, Term, conjunction, implies, indicator
from pacproof.syntax import vectors
from pacproof.syntax.binders import (
    check_for_each,
    check_marked,
    check_not_hiding,
    limit,
    marked_shape,
)
from pacproof.syntax.entries import Shape, shapes_of
from pacproof.syntax.errors import refusal
from pacproof.syntax.tree import FUNCTIONS, HIDEABLE, RESERVED, Syntax, unmarked
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.functions.symbols import function_of
from pacproof.theories.vectors.symbols import UNNAMED, minus, norm, plus, scaled

if TYPE_CHECKING:
    from pacproof.syntax.meaning import Reader

_OF_NUMBERS = {*FUNCTIONS, *HIDEABLE} - {"P", "Mean", "Var", "Ind", "integrable"}
_FORMS = "the name of a function, or a formula such as x -> x^2"


def value_at(reader: Reader, function: Syntax, *args: Term, event: bool = False) -> Term:
    """A function, given by its name or as ``x -> formula``, at some arguments.

    With `event`, its values are propositions.
    """
    if function.kind == "arrow":
        *parameters, body = function.args
        names = [unmarked(parameter).text for parameter in parameters]
        if len(names) != len(args):
            count = f"{len(args)} parameter{'s' * (len(args) > 1)}"
            raise refusal(f"a function of {count} is needed here", function)
        if len(set(names) - RESERVED) < len(names):
            raise refusal("each parameter must be a name of its own", function)
        for parameter, arg in zip(parameters, args, strict=True):
            wanted = marked_shape(reader, parameter).sort
            if parameter.kind == "marked" and not accepts(wanted, arg.sort):
                given = "a vector" if arg.sort == "vector" else "a number"
                raise refusal(f"this parameter stands for {given} here", parameter)
        inner = reader.knowing(dict(zip(names, args, strict=True)))
        value = inner.claim(body) if event else inner.value(body)
        for parameter in parameters:
            check_not_hiding(reader, unmarked(parameter), value, "parameter")
        return value
    if _parameters(reader, function) is None:
        raise refusal(f"what is needed here is {_FORMS}", function)
    local = {f"#{place}": arg for place, arg in enumerate(args)}
    names_of = tuple(replace(function, text=name) for name in local)
    least, most = FUNCTIONS.get(function.text, (1, None))
    if reader.entry(function.text) is None and not least <= len(args) <= (most or len(args)):
        raise refusal(f"{function} does not take {len(args)} of them: write {_FORMS}", function)
    inner, applied = reader.knowing(local), replace(function, kind="call", args=names_of)
    return inner.claim(applied) if event else inner.value(applied)


def _parameters(reader: Reader, function: Syntax) -> tuple[Shape, ...] | None:
    if function.kind == "arrow":
        return tuple(marked_shape(reader, parameter) for parameter in function.args[:-1])
    entry = reader.entry(function.text) if function.kind == "name" else None
    if entry is not None:
        return None if isinstance(entry, Term) else shapes_of(entry) or None
    if function == Syntax("name", "norm"):
        return (Shape("vector", UNNAMED),)
    built_in = function.kind == "name" and function.text in _OF_NUMBERS
    return (Shape(),) if built_in else None


def as_function(reader: Reader, function: Syntax, sorts: Sequence[str]) -> Term:
    """The term that stands for a lemma's function, whose parameters have these sorts."""
    parameters: list[Term] = []
    for sort in sorts:
        parameters.append(fresh(sort, reader.local.values(), parameters, stem="x"))
    # An index of the lemma's is real unless it is marked, and the author's may be an integer.
    own = _parameters(reader, function) or ()
    whole = [shape.sort == "int" for shape in own] if len(own) == len(sorts) else ()
    args = [
        floor(x) if x.sort == "real" and any(whole[i : i + 1]) else x
        for i, x in enumerate(parameters)
    ]
    body = value_at(reader, function, *args)
    if body.random:
        raise refusal("a function that a lemma is given must not be random", function)
    return function_of(parameters, body)


def as_random(reader: Reader, node: Syntax, declared: Term) -> Term:
    """The term that stands for a lemma's random variable, or for the general member of a family."""
    indices, is_event = (
        declared.args[len(declared.value[1].parameters) :],
        declared.law is ops.EVENT,
    )
    if indices and _parameters(reader, node) is None:
        letters = ", ".join(index.name.rstrip("'") for index in indices)
        head = letters if len(indices) == 1 else f"({letters})"
        forms = f"the name of a family, or a formula such as {head} -> {declared.name}({letters})"
        raise refusal(f"{declared.name} is a family: what is needed here is {forms}", node)
    if indices:
        value = value_at(reader, node, *indices, event=is_event)
    else:
        value = reader.read(node) if is_event else reader.value(node)
    if not value.is_proposition:
        return (vectors.as_vector if declared.sort == "vector" else vectors.as_number)(value, node)
    check_for_each(indicator(value), node)
    # An event holds where its variable is positive.
    positive = value.op is ops.REL and value.value == ">" and value.args[1] is ZERO
    return value.args[0] if positive else indicator(value)


def stated(reader: Reader, node: Syntax) -> Term:
    """``convex(f)``, ``lipschitz(f, L, lower, upper)`` and so on, each in its weak form."""
    word, (function, *rest) = node.text, node.args
    counted = word == "lipschitz"
    if len(rest) - counted not in (0, 2):
        short = f"{word}(f{', L' * counted}"
        raise refusal(f"write {short}), or {short}, lower, upper) for an open interval", node)
    match _parameters(reader, function):
        case [shape]:
            if function.kind == "arrow":
                check_marked(reader, function.args[0])
        case None:
            cause = f"{word} takes {_FORMS}"
            if function.kind == "name" and function.text not in FUNCTIONS:
                cause += f": {function} is not declared as one, as f(x) is"
            raise refusal(cause, function)
        case _:
            cause = (
                f"{word} is said of a function of one argument: write x -> f(t, x) to fix the rest"
            )
            raise refusal(cause, function)
    constant = [reader.number(each) for each in rest[:counted]]
    lower, upper = [limit(reader, end) for end in rest[counted:]] or (NEG_INF, INF)
    if shape.sort == "vector" and (rest[counted:] or word in ("increasing", "decreasing")):
        raise refusal(f"{function} is a function of a vector, and vectors have no order", function)
    if shape.sort == "int" and word in ("convex", "concave"):
        raise refusal(f"{function} is a function of an integer, so it cannot be {word}", function)
    if (
        lower is INF
        or upper is NEG_INF
        or (lower.op is upper.op is ops.NUM and lower.value >= upper.value)
    ):
        raise refusal("this interval is empty: its lower end comes first", rest[counted])
    f = partial(value_at, reader, function)
    around = reader.local.values()
    if f(shape.of(fresh(shape.sort, around))).sort == "vector" and not counted:
        raise refusal(f"the values of {function} are vectors, so it cannot be {word}", function)
    claim = spelled_out(word, f, shape, constant, (lower, upper), around)
    if claim.random:
        raise refusal(f"a function that is said to be {word} must not be random", node)
    return claim


def spelled_out(
    word: str,
    f: Callable[[Term], Term],
    shape: Shape,
    constant: Sequence[Term] = (),
    interval: tuple[Term, Term] = (NEG_INF, INF),
    around: Collection[Term] = (),
) -> Term:
    """The `forall` that a word stands for. `around` has any primed variable that `f` may use."""
    variables: list[Term] = []
    for stem, sort in (("x", shape.sort), ("y", shape.sort), ("t", "real")):
        variables.append(fresh(sort, around, variables, stem=stem))
    x, y, t = *map(shape.of, variables[:2]), variables[2]
    lower, upper = interval
    inside = [between(lower, z, upper, strict=True) for z in (x, y) if shape.sort != "vector"]
    if word == "lipschitz":
        claim = _distance(f(x), f(y)) <= constant[0] * _distance(x, y)
    elif word in ("increasing", "decreasing"):
        inside.append(x <= y)
        claim = f(x) <= f(y) if word == "increasing" else f(x) >= f(y)
    else:
        inside += [t >= 0, t <= 1]
        between_them = (
            plus(scaled(t, x), scaled(1 - t, y)) if shape.sort == "vector" else t * x + (1 - t) * y
        )
        chord = t * f(x) + (1 - t) * f(y)
        claim = f(between_them) <= chord if word == "convex" else f(between_them) >= chord
    claim = implies(conjunction(*inside), claim)
    used = variables if word in ("convex", "concave") else variables[:2]
    return reduce(lambda body, z: bind(ops.FORALL, z, body), reversed(used), claim)


def _distance(a: Term, b: Term) -> Term:
    return norm(minus(a, b)) if "vector" in (a.sort, b.sort) else absolute(a - b)
