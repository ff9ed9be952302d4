"""What holds of every norm, at the vectors of one goal, for a norm that is not read further."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, permutations, product

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax, call, compare, flattened, joined
from pacproof.tex.posing.instances import under
from pacproof.tex.terms.habits import Habits
from pacproof.tex.terms.sizes import ANY_NORM, SEVERAL, is_coefficient
from pacproof.tex.terms.symbols import number, placed, stem_in

_MOST = 8
_ONE = number(1)
_DUALS = ("*", r"\star")


def laws_of_norms(nodes: Sequence[Syntax], habits: Habits) -> Iterator[Syntax]:
    """Homogeneity, the triangle inequality, and the bound of an inner product by dual norms."""
    places = {part: around for node in nodes for part, around in placed(node)}
    norms = [part for part in places if stem_in(part).startswith(ANY_NORM)][:_MOST]
    laws = []
    for norm in norms[:]:
        if scaled := _scaled(norm, habits):
            size, inner = scaled
            laws.append((compare(norm, "==", joined("mul", "*", [size, inner])), [norm]))
            norms += [inner] * (inner not in norms)
            places.setdefault(inner, places[norm])
    for pair in combinations(norms, 2):
        if _are_of_one_kind(pair) and _cancel([x.args[-1] for x in pair]):
            laws.append((compare(pair[0], "==", pair[1]), [*pair]))
    for three in combinations(norms, 3):
        if _are_of_one_kind(three) and _cancel([x.args[-1] for x in three]):
            for place, side in enumerate(three):
                others = joined("add", "+", three[:place] + three[place + 1 :])
                laws.append((compare(side, "<=", others), [*three]))
    duals = [pair for pair in permutations(norms, 2) if _are_dual(*pair)]
    for inner, pair in product((x for x in places if x.text == "dot"), duals):
        vectors = [norm.args[-1] for norm in pair]
        if any(
            all(map(_cancel, zip(inner.args, way, strict=True))) for way in (vectors, vectors[::-1])
        ):
            bound = compare(call("abs", inner), "<=", joined("mul", "*", pair))
            laws.append((bound, [inner, *pair]))
    for law, parts in laws:
        with suppress(FormulaError):
            yield under(law, [binder for part in parts for binder in places[part]])


def _scaled(norm: Syntax, habits: Habits) -> tuple[Syntax, Syntax] | None:
    """The size of a factor that comes out of it, and what is left."""
    *indices, vector = norm.args
    factors = list(flattened(vector)) if vector.kind == "mul" else []
    rest = [pair for pair in factors if not is_coefficient(pair[1], habits)]
    if len(rest) != 1 or rest[0][0] != "*":
        return None
    signs, args = zip(*((s, _ONE if (s, x) == rest[0] else x) for s, x in factors), strict=True)
    return call("abs", Syntax("mul", "", args, signs[1:])), norm.of((*indices, rest[0][1]))


def _are_of_one_kind(norms: Sequence[Syntax]) -> bool:
    return len({(norm.text, norm.args[:-1]) for norm in norms}) == 1


def _are_dual(norm: Syntax, other: Syntax) -> bool:
    own, theirs = (stem_in(x).removeprefix(ANY_NORM) for x in (norm, other))
    is_dual = theirs == f"{own} ^ {{ - 1 }}" or (not own and theirs in _DUALS)
    return is_dual and not own.startswith(SEVERAL) and norm.args[:-1] == other.args[:-1]


def _cancel(vectors: Sequence[Syntax]) -> bool:
    """Whether they add up to nothing, each with one sign or the other."""
    for signs in product((1, -1), repeat=len(vectors) - 1):
        total: Counter[Syntax] = Counter()
        for vector, sign in zip(vectors, (1, *signs), strict=True):
            for term, count in _terms(vector, sign):
                total[term] += count
        if not any(total.values()):
            return True
    return False


def _terms(vector: Syntax, sign: int) -> Iterator[tuple[Syntax, int]]:
    if vector.kind == "neg":
        yield from _terms(vector.args[0], -sign)
    elif vector.kind == "add":
        for operator, term in flattened(vector):
            yield from _terms(term, sign if operator == "+" else -sign)
    else:
        yield vector, sign
