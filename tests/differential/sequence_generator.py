"""Formulas about sequences, functions and vectors: known ones, near misses, and random ones.

As in `generator`, nothing here needs to be right. But each formula must be well formed.
"""

import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

from tests.differential.generator import LOOSER, declared, put, relinked, several
from tests.differential.sequences import VECTORS
from tests.differential.trees import (
    INT,
    OVER_ALL,
    OVER_RANGES,
    PROPERTIES,
    REAL,
    RELATIONS,
    SCOPES,
    Case,
    asked,
    children,
    declaration,
    names,
    num,
    parts,
    read,
    substituted,
    var,
)

_HEADS = {
    "real": "c; x; y; a(i); b(i); M(i, k); f(x); g(x); F(q: vector)",
    "int": "d; m; n; N(i: int)",
    "vector": "u; v; w; U(i); V(i)",
    "Vector(d)": "X; Y; Z(i)",
}
_KINDS = dict(declaration(head, kind) for kind in _HEADS for head in _HEADS[kind].split(";"))
_TWINS = [
    ("Max", "Min"),
    ("Sup", "Inf"),
    ("forall", "exists"),
    ("all", "some"),
    ("convex", "concave"),
    ("increasing", "decreasing"),
    ("+", "-"),
]
_TWIN = {**dict(_TWINS), **{b: a for a, b in _TWINS}}
_OF_A_NUMBER = "u^2; abs(u); -u; 2*u; u + 1; u - c; c*u; max(u, 0); 1/u; sqrt(u); exp(u)"
_DISGUISES = "u*u/u; sqrt(u)^2; 1/(1/u); u + 0*log(u); sqrt(u^2); abs(u); u^2; 2*u; u/2"
_BODIES = "a(i); a(i); b(i); a(i)^2; abs(a(i)); a(i)*b(i); a(i + 1); a(i) - b(i); i*a(i); c; 1/a(i)"
_BODIES += "; N(i); norm(U(i)); dot(U(i), u); f(a(i))"
_RANGES = "1, n; 1, n; 1, n; 0, n; 1, n - 1; 2, n; 1, n + 1; m, n; 1, 2"
_VECTORS = "u; v; u + v; u - v; c*u; 2*u - w; U(n); Sum(U(i), (i, 1, n))"
_MEASURES = "norm(p); norm(p)^2; dot(p, q); abs(dot(p, q)); norm(p)*norm(q); norm(p) + norm(q)"
_IN_COORDINATES = "norm(X, 1); norm(X, oo); norm(X); norm(X, 3); norm(X, 1/2); X[1]; X[d]; X[m]"
_IN_COORDINATES += "; dot(X, Y); d*norm(X, oo); norm(X + Y, 1); Sum(X[i], (i, 1, d))"
_SUPREMA = "Sup(f(z), z); Inf(f(z), z); Sup(f(z), z, z < x); Sup(-z^2 + c*z, z); f(x); f(0); f(y)"
_SUPREMA += "; Inf(abs(f(k)), k: int); Sup(c*z, z, 0 <= z < 1)"
_GIVEN = "n >= 1; n >= 1; n >= 0; 1 <= m <= n; c >= 0; d >= 1; d >= 1; 1 <= m <= d; x <= y"
_GIVEN += "; forall(a(i) >= 0, (i, 1, n)); forall(0 < a(i) < 1, (i, 1, n)); increasing(f)"
_GIVEN += "; forall(a(i) <= b(i), (i, 1, n)); forall(abs(f(z)) <= 1, z); norm(u) <= 1"


def written(line):
    """A case from ``hypothesis; ... |- claim``."""
    given, _, claim = line.partition("|-")
    return declared(Case(read(claim), several(given), _KINDS))


_LINES = (Path(__file__).parent / "sequence_truths.txt").read_text().splitlines()
TRUTHS = [written(line) for line in _LINES if line and not line.startswith("#")]
_LINES = (Path(__file__).parents[1] / "cases" / "sequences.jsonl").read_text().splitlines()
_KNOWN = [*TRUTHS, *TRUTHS, *(asked(json.loads(line)) for line in _LINES)]


def generate(seed, index):
    rng = Random(f"sequences/{seed}/{index}")
    way = rng.random()
    if way < 0.15:
        return declared(replace(_random_case(rng), origin="random"))
    case = replace(rng.choice(_KNOWN), origin="known")
    if rng.random() < 0.55:
        case = _instantiated(rng, case)
    return declared(case if way < 0.4 else replace(_spoiled(rng, case), origin="near miss"))


def _pick(rng, shapes, **terms):
    return substituted(rng.choice(several(shapes)), terms)


def _random_case(rng):
    def fold():
        limits = map(read, rng.choice(_RANGES.split(";")).split(","))
        op = rng.choice(["Sum", "Sum", "Sum", "Prod", "Max", "Min"])
        return (op, _pick(rng, _BODIES), var("i"), *limits)

    def measure():
        return _pick(rng, _MEASURES, p=_pick(rng, _VECTORS), q=_pick(rng, _VECTORS))

    sides = [fold, fold, measure, lambda: _pick(rng, _IN_COORDINATES), lambda: _pick(rng, _SUPREMA)]
    side = rng.choice(sides)
    other = side() if rng.random() < 0.7 else _pick(rng, "0; 0; 1; c; a(1)")
    claim = (rng.choice(["<=", ">=", *RELATIONS]), side(), other)
    used = {*declared(Case(claim, (), _KINDS)).kinds}
    given = [h for h in several(_GIVEN) if names(h) <= used and rng.random() < 0.55]
    return Case(claim, tuple(dict.fromkeys(given)), _KINDS)


def _places(tree, kinds, path=()):
    """Each part that is a number, a vector or a proposition, with the kinds of its names."""
    op = tree[0]
    if op not in ("where", "arrow", "oo") and tree != read("-oo"):
        yield path, tree, kinds
    inner = kinds
    if op in SCOPES:
        inner = kinds | {tree[2][1]: tree[3] if op in OVER_ALL else REAL if op == "arrow" else INT}
    for k, arg in enumerate(children(tree) if tree != read("-oo") else (), 1):
        named = k == 1 and arg[0] == "var" and (op == "call" or op in PROPERTIES)
        if not (named or (op in SCOPES and k == 2) or (op in OVER_ALL and k == 3)):
            yield from _places(arg, inner if k == 1 else kinds, (*path, k))


def _kind(tree, kinds):
    """Of a name or a function's value. Of any other term, only whether it is a vector."""
    match tree:
        case "var", name:
            return kinds.get(name, REAL)
        case "call", (_, name), *_:
            return kinds[name][1]
        case "+" | "-" | "*" | "/" | "neg" | "Sum", *args:
            found = (_kind(arg, kinds) for arg in (args[:1] if tree[0] == "Sum" else args))
            return next((kind for kind in found if kind[0] in VECTORS), REAL)
    return REAL


def _instantiated(rng, case):
    """One name gives way to a formula in it, wherever it stands."""
    trees, kinds = (case.claim, *case.hypotheses), case.kinds
    fixed = names(*kinds.values(), *(part[1] for part in parts(*trees) if part[0] in PROPERTIES))
    if not (free := sorted(kinds.keys() - fixed)):
        return case
    name = rng.choice(free)
    kind = kinds[name][1] if kinds[name][0] == "function" else kinds[name]
    alike = [var(other) for other in free if kinds[other] == kind] or [num(0)]
    shapes = {"real": _OF_A_NUMBER, "int": "u + 1; u - 1; 2*u; 3"}.get(kind[0], "-u; u/2; u + v")
    shape = _pick(rng, shapes, u=var("u'"), v=rng.choice(alike), c=num(rng.choice([3, -2])))

    def replaced(tree):
        if tree == var(name):
            return substituted(shape, {"u'": tree})
        if tree[:2] == ("call", var(name)):
            return substituted(shape, {"u'": (*tree[:2], *map(replaced, tree[2:]))})
        if tree[0] in SCOPES and tree[2] == var(name):
            return (*tree[:3], *map(replaced, tree[3:]))
        return (tree[0], *map(replaced, tree[1:])) if children(tree) else tree

    claim, *given = map(replaced, trees)
    return replace(case, claim=claim, hypotheses=tuple(given))


def _edits(rng, part, kinds, way):
    """What `part` may become."""
    op, *args = part
    hair = num(Fraction(rng.choice([1, -1]), 10 ** rng.randint(1, 9)))
    compares = op in RELATIONS and all(_kind(arg, kinds)[0] not in VECTORS for arg in args)
    kind, step = _kind(part, kinds), rng.choice("+-")
    if way == "limit" and op in OVER_RANGES:
        ends = [k for k in (3, 4) if ("oo",) not in parts(part[k])]
        return [put(part, (k,), (step, part[k], num(1))) for k in ends]
    if way == "shift" and op == "var" and kind == INT:
        return [(step, part, num(1))]
    if way == "side" and compares:
        return [
            (op, args[0], (how, args[1], x)) for how, x in [("+", hair), ("*", ("+", num(1), hair))]
        ]
    if way == "strictness" and compares:
        return [(other, *args) for other in LOOSER.get(op, ())]
    if way == "twin" and op in _TWIN:
        return [(_TWIN[op], *args)]
    if way == "disguise" and op in ("var", "call") and kind == REAL:
        return [_pick(rng, _DISGUISES, u=part)]
    if way == "norm" and op == "norm" and _kind(args[0], kinds)[0] == "Vector":
        return [(op, args[0], _pick(rng, "1; 2; 3; oo; 1/2"))]
    if way == "integers" and op in OVER_ALL and args[2] == REAL:
        return [(op, *args[:2], INT)]
    if way == "interval" and op in PROPERTIES and len(args) == 1 + (op == "lipschitz"):
        of_numbers = args[0][0] == "arrow" or kinds[args[0][1]][2] == REAL
        return [(*part, num(0), _pick(rng, "1; oo"))] * of_numbers
    return []


def _spoiled(rng, case):
    trees = [case.claim, *case.hypotheses]
    ways = "limit limit limit shift shift side side strictness twin disguise norm integers interval"
    for way in rng.sample([*ways.split(), "drop", "drop"], len(ways.split()) + 2):
        k = rng.randrange(len(trees)) if rng.random() < 0.75 else 0
        if way == "drop" and k:
            return replace(case, hypotheses=(*trees[1:k], *trees[k + 1 :]))
        places = _places(trees[k], case.kinds)
        options = [(path, new) for path, *part in places for new in _edits(rng, *part, way)]
        if options:
            trees[k] = relinked(put(trees[k], *rng.choice(options)))
            return replace(case, claim=trees[0], hypotheses=tuple(trees[1:]))
    return case
