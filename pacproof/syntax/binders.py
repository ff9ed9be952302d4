"""What declares an index of its own: sums, integrals, products, extremes and quantifiers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic.binding import bind, fresh
from pacproof.logic.domain import between, is_infinite
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import INF, NEG_INF, TRUE, Term, implies, is_integer, negation
from pacproof.syntax import vectors
from pacproof.syntax.entries import Arbitrary, RandomFamily, Shape
from pacproof.syntax.errors import refusal
from pacproof.syntax.tree import OVER_ALL, OVER_RANGES, RESERVED, Syntax, unmarked
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.elementary.symbols import ceil
from pacproof.theories.functions.symbols import greatest, infimum, least, product, supremum
from pacproof.theories.probability.symbols import SURELY, surely
from pacproof.theories.sums.symbols import summation
from pacproof.theories.vectors.symbols import UNNAMED, dimension, vector_sum

if TYPE_CHECKING:
    from pacproof.syntax.meaning import Reader

SORTS = {"real": "real", "int": "int", "integer": "int"}

NOT_RANDOM = "what stands in a Sup, or in a forall over reals or vectors, must not be random"
NO_VERSION = "a conditional mean is fixed only almost surely, at one real or vector at a time"
_BY_INTEGERS = "index the class by integers, and write"

_FOLDS = {"Prod": product, "max": greatest, "min": least}
_ROUNDINGS: dict[str, Callable[[Term], Term]] = {"floor": floor, "ceil": ceil}


def shape_of(reader: Reader, kind: Syntax) -> Shape | None:
    """What a kind such as ``int`` or ``Vector(d)`` says. That of a random variable has none."""
    if kind.kind == "name" and kind.text in (*SORTS, "vector"):
        return Shape("vector", UNNAMED) if kind.text == "vector" else Shape(SORTS[kind.text])
    if kind.text != "Vector":
        return None
    if len(kind.args) != 1:
        raise refusal("write Vector(d), or vector if the dimension needs no name", kind)
    size = reader.number(kind.args[0])
    if not is_integer(size) or size.random or (size.op is ops.NUM and size.value < 1):
        hint = f": declare {kind.args[0]} an int" if size.op is ops.VAR else ""
        raise refusal(f"a dimension is an integer, at least 1 and not random{hint}", kind.args[0])
    return Shape("vector", size)


def marked_shape(reader: Reader, node: Syntax) -> Shape:
    """That of a parameter or a bound variable, which is real unless it is marked."""
    shape = shape_of(reader, node.args[1]) if node.kind == "marked" else Shape()
    if shape is None:
        raise refusal("the kind here is real, int, vector or Vector(d)", node.args[1])
    return shape


class Binder:
    """A fresh index, and the reader for what stands under it."""

    def __init__(self, outer: Reader, name: Syntax, shape: Shape) -> None:
        if name.text in RESERVED:
            raise refusal(f"{name.text} has a meaning already and cannot be an index", name)
        self._outer, self._name = outer, name
        # Declared names have no prime, so only a local one could be captured.
        self.index = fresh(shape.sort, outer.local.values(), UNNAMED, stem=name.text)
        self.reader = outer.knowing({name.text: shape.of(self.index)})

    def checked(self, body: Term) -> Term:
        check_not_hiding(self._outer, self._name, body, "index")
        return body


def check_not_hiding(outer: Reader, name: Syntax, body: Term, role: str) -> None:
    """With S ~ Bin(n, p), some would take P(S > 0) to vary with a bound p, and some not."""
    text, entry = name.text, outer.entry(name.text)
    hidden = entry.variable if isinstance(entry, Arbitrary) and not entry.parameters else entry
    passed = (hidden in value.free for value in outer.local.values())
    if isinstance(hidden, Term) and hidden in body.free and not any(passed):
        cause = (
            f"the {role} {text} hides the variable {text}, on which the body depends: "
            f"rename the {role}, or give the body's names a parameter"
        )
        raise refusal(cause, name)


def check_marked(reader: Reader, variable: Syntax) -> None:
    """One that is not marked is real, which would surprise if its name is declared otherwise."""
    if variable.kind == "name" and (kind := _declared_kind(reader, variable.text)):
        name = variable.text
        cause = f"{name} is declared {kind}: write {name}: {kind}, or {name}: real, to say which"
        raise refusal(f"{cause} is meant here", variable)


def limit(reader: Reader, node: Syntax) -> Term:
    unsigned = node.args[0] if node.kind == "neg" else node
    if unsigned.kind == "name" and unsigned.text == "oo":
        return INF if unsigned is node else NEG_INF
    return reader.number(node)


def total(reader: Reader, node: Syntax) -> Term:
    """A sum, of numbers or of vectors, or an integral."""
    written, name, *limits = node.args
    binder = Binder(reader, name, Shape("int" if node.kind == "sum" else "real"))
    body = binder.checked(binder.reader.value(written))
    lower, upper = (limit(reader, end) for end in limits)
    if node.kind == "integral":
        if lower is upper and is_infinite(lower):
            raise refusal("the limits cannot be the same infinity", limits[1])
        if has_versions(body, binder.index):
            raise refusal(f"{NO_VERSION}, so it has no integral over {name}", written)
        return integral(binder.index, vectors.as_number(body, written), lower, upper)
    if lower is INF or upper is NEG_INF:
        raise refusal("a sum cannot start at oo or end at -oo", limits[lower is not INF])
    if node.operators:
        lower, upper = map(_rounded, node.operators, (lower, upper))
    if body.sort != "vector":
        return summation(binder.index, body, lower, upper)
    _check_fixed("a sum of vectors", (lower, upper), limits, finite=True)
    return vector_sum(binder.index, body, lower, upper)


def has_versions(body: Term, index: Term) -> bool:
    """Whether `body` has a conditional mean for each value of `index`."""
    return any(part.op.conditional and index in part.free for part in random_variables(body))


def _rounded(function: str, end: Term) -> Term:
    return end if is_integer(end) or is_infinite(end) else _ROUNDINGS[function](end)


def _check_fixed(what: str, ends: Sequence[Term], nodes: Sequence[Syntax], finite: bool) -> None:
    for end, node in zip(ends, nodes, strict=True):
        if end.random or (finite and is_infinite(end)):
            raise refusal(f"the range of {what} is {'finite and ' * finite}not random", node)


def fixed_range(reader: Reader, what: str, limits: Sequence[Syntax]) -> list[Term]:
    """Limits that are not random, and may be infinite."""
    ends = [limit(reader, end) for end in limits]
    _check_fixed(what, ends, limits, finite=False)
    if ends[0] is INF or ends[1] is NEG_INF:
        raise refusal("a range cannot start at oo or end at -oo", limits[ends[0] is not INF])
    return ends


def is_ranged(reader: Reader, node: Syntax) -> bool:
    """Whether a max or a min is meant to bind an index, and not to compare its arguments."""
    if any(arg.kind in ("range", "marked") for arg in node.args):
        return True
    if len(node.args) != 4 or node.args[1].kind != "name":
        return False
    # Max(a(i), i, 1, n) lacks its brackets, and as the largest of four would get a verdict.
    body, index = node.args[:2]
    calls = (part for part in body.walk() if part.kind == "call" and index in part.args)
    indexed = any(isinstance(reader.entry(part.text), Arbitrary | RandomFamily) for part in calls)
    return indexed and reader.entry(index.text) is None


def bound(reader: Reader, node: Syntax) -> Term:
    """A call whose second argument binds a name."""
    function, args = node.text, node.args
    binding = args[1].kind if len(args) > 1 else None
    if args[0].kind in ("range", "marked"):
        raise refusal(f"the index comes second: write {_usage(function)}", args[0])
    if len(args) > 2 and args[1].kind == args[2].kind and function not in ("Sup", "Inf"):
        cause = f"write {_usage(function)}; for two indices, write one inside the other"
        raise refusal(cause, args[2])
    if function in OVER_RANGES and binding == "range" and len(args) == 2:
        return _over_range(reader, node)
    most = 3 if function in ("Sup", "Inf") else 2
    if function in OVER_ALL and binding in ("name", "marked") and len(args) <= most:
        return _over_all(reader, node)
    raise refusal(f"write {_usage(function)}", args[1] if binding else node)


def _usage(function: str) -> str:
    if function in ("Sup", "Inf"):
        extreme = "Max" if function == "Sup" else "Min"
        forms = f"{function}(f, x) or {function}(f, x, condition)"
        return f"{forms}; over a finite range, {extreme}(f, (i, lower, upper))"
    if function in ("forall", "exists"):
        return f"{function}(A, (i, lower, upper)), {function}(A, x) or {function}(A, k: int)"
    return f"{function.title()}(f, (i, lower, upper))"


def _over_range(reader: Reader, node: Syntax) -> Term:
    function, (written, span) = node.text, node.args
    name, *limits = span.args
    binder = Binder(reader, name, Shape("int"))
    if function in _FOLDS:
        ends = [limit(reader, end) for end in limits]
        _check_fixed(function.title(), ends, limits, finite=True)
        return _FOLDS[function](binder.index, binder.checked(binder.reader.number(written)), *ends)
    ends = fixed_range(reader, function, limits)
    claim = binder.checked(binder.reader.claim(written))
    return _quantified(function, binder.index, between(ends[0], binder.index, ends[1]), claim)


def _quantified(function: str, index: Term, guard: Term, claim: Term) -> Term:
    if function == "forall":
        return bind(ops.FORALL, index, implies(guard, claim))
    return negation(bind(ops.FORALL, index, implies(guard, negation(claim))))


def _over_all(reader: Reader, node: Syntax) -> Term:
    function, (written, variable, *rest) = node.text, node.args
    name, shape = unmarked(variable), marked_shape(reader, variable)
    if getattr(reader.entry(name.text), "parameters", ()) and any(
        part.kind == "call" and part.text == name.text for part in written.walk()
    ):
        cause = f"{function} ranges over numbers or vectors, and {name} is a function"
        raise refusal(f"{cause}: a claim is about every function already", name)
    check_marked(reader, variable)
    binder = Binder(reader, name, shape)
    if function in ("forall", "exists"):
        claim = binder.checked(binder.reader.claim(written))
        if claim.random and shape.sort != "int" and function == "exists":
            cause = "what stands in an exists over reals or vectors must not be random"
            raise refusal(f"{cause}: {_BY_INTEGERS} exists(A, (i, lower, upper))", written)
        # Z != x holds almost surely for each real x, and at no outcome for all x at once.
        body = claim if shape.sort == "int" else surely(claim)
        return _quantified(function, binder.index, TRUE, body)
    body = binder.checked(binder.reader.number(written))
    condition = binder.checked(binder.reader.claim(rest[0])) if rest else TRUE
    if body.random or condition.random:
        cause = f"what stands in {'a Sup' if function == 'Sup' else 'an Inf'} must not be random"
        advice = f"{_BY_INTEGERS} {'Max' if function == 'Sup' else 'Min'}(f, (i, lower, upper))"
        raise refusal(f"{cause}: {advice}", written if body.random else rest[0])
    return (supremum if function == "Sup" else infimum)(binder.index, body, condition)


def check_for_each(term: Term, node: Syntax) -> None:
    """A `forall` that means "for each, almost surely" is no event, and must not pass for one.

    Nothing else in a formula makes a `SURELY`. The parts of `term` have been checked already.
    """
    if SURELY not in term.ops or term.op in (ops.AND, ops.FORALL):
        return
    if term.op is not ops.IMPLIES or term.args[0].random or SURELY in term.args[0].ops:
        raise refusal(
            'a forall over reals or vectors with a random body means "for each, almost surely", '
            "so it stands only under and, forall and guards that are not random: "
            f"for an event, {_BY_INTEGERS} forall(A, (i, lower, upper))",
            node,
        )


def _declared_kind(reader: Reader, name: str) -> str | None:
    """If an unmarked variable of this name would hide an integer or a vector."""
    entry = reader.entry(name)
    if isinstance(entry, Arbitrary) and not entry.parameters:
        entry = entry.result.of(entry.variable)
    if isinstance(entry, RandomFamily) and not entry.parameters:
        return vectors.kind_of(UNNAMED if (size := entry.result.dimension) is None else size)
    if isinstance(entry, Term) and entry.sort == "vector":
        return vectors.kind_of(UNNAMED if (size := dimension(entry)) is None else size)
    return "int" if isinstance(entry, Term) and is_integer(entry) and not entry.random else None
