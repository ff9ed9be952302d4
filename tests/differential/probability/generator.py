"""Formulas about probability: true ones at other terms, and near misses of those.

A near miss may still be true, and an instance may have lost a mean. The judge does not ask.
"""

import json
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from random import Random

from tests.differential.generator import LOOSER, declared, put, relinked, several
from tests.differential.probability.meaning import is_event, member_kind, random_name
from tests.differential.trees import (
    CONDITIONAL,
    INT,
    OF_ITEMS,
    OVER_RANGES,
    PROPERTIES,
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
    "real": "c; p; x; a(i); f(x)",
    "int": "m; n",
    "vector": "u; w(i)",
    "event": "A; B; C; F(i)",
    "random": "X; Y; Z; U(i)",
    "random int": "H",
    "random vector": "G; W",
    "Rademacher": "R; s(i)",
    "Bernoulli(p)": "K(i)",
    "Bernoulli(1/2)": "L(h, i)",
    "Binomial(n, p)": "S",
}
_KINDS = dict(declaration(head, kind) for kind in _HEADS for head in _HEADS[kind].split(";"))
_FINITE = ("random", "event", "Rademacher", "Bernoulli", "Binomial")
_INSTANCES = {
    ("random",): "-u; 2*u; u - 1; u^2; abs(u); max(u, 0); Ind(u > 0); u + v; u*v; v",
    ("event",): "not u; u and v; u or v; v",
    ("random", ("vector",)): "-u; u/2; u + v",
    INT: "u + 1; u - 1; 2; 3",
    ("real",): "2*u; u^2; -u; 1/2",
}


def written(line):
    """A case from ``hypothesis; ... |- claim``."""
    given, _, claim = line.partition("|-")
    return declared(Case(read(claim), several(given), _KINDS, on_spaces=True))


def is_finite(case):
    kinds = map(member_kind, case.kinds.values())
    return all(kind[0] in (*_FINITE, "real", "int", "vector", "function") for kind in kinds)


_LINES = (Path(__file__).parent / "truths.txt").read_text().splitlines()
TRUTHS = [written(line) for line in _LINES if line and not line.startswith("#")]
_LINES = (Path(__file__).parents[2] / "cases" / "probability.jsonl").read_text().splitlines()
_STEPS = [asked(case) for case in map(json.loads, _LINES) if case["expect"] == "proved"]
_KNOWN = [*TRUTHS, *TRUTHS, *filter(is_finite, _STEPS)]


def generate(seed, index):
    """The origin is `true`, or the way in which the formula was spoiled."""
    rng = Random(f"probability/{seed}/{index}")
    case = replace(rng.choice(_KNOWN), origin="true", on_spaces=True)
    if rng.random() < 0.45:
        case = _instantiated(rng, case)
    return declared(case if rng.random() < 0.35 else _spoiled(rng, case))


def _pick(rng, shapes, **terms):
    return substituted(rng.choice(several(shapes)), terms)


def _instantiated(rng, case):
    """One name gives way to a formula in it, wherever it stands."""
    kinds = case.kinds
    free = [name for name in kinds if member_kind(kinds[name]) in _INSTANCES]
    if not (free := sorted({*free} - names(*kinds.values()))):
        return case
    name = rng.choice(free)
    kind = member_kind(kinds[name])
    other = rng.choice([var(x) for x in free if kinds[x] == kind and x != name] or [var("u'")])
    shape = _pick(rng, _INSTANCES[kind], u=var("u'"), v=other)

    def replaced(tree):
        if tree == var(name):
            return substituted(shape, {"u'": tree})
        if tree[:2] == ("call", var(name)):
            return substituted(shape, {"u'": (*tree[:2], *map(replaced, tree[2:]))})
        if tree[0] in SCOPES and tree[2] == var(name):
            return (*tree[:3], *map(replaced, tree[3:]))
        return (tree[0], *map(replaced, tree[1:])) if children(tree) else tree

    claim, *given = map(replaced, (case.claim, *case.hypotheses))
    changed = replace(case, claim=claim, hypotheses=tuple(given))
    return changed if all(map(_uses_its_indices, (claim, *given))) else case


def _places(tree, path=()):
    yield path, tree
    if tree[0] not in (*PROPERTIES, "all", "some"):
        for k, arg in enumerate(children(tree), 1):
            if (tree[0], k) != ("call", 1) and not (tree[0] in SCOPES and k == 2):
                yield from _places(arg, (*path, k))


def _is_vector(tree, kinds):
    if tree[0] in ("var", "call"):
        kind = kinds.get(tree[1] if tree[0] == "var" else tree[1][1], ())
        return ("vector",) in (member_kind(kind or INT), *member_kind(kind or INT)[1:2])
    if tree[0] in ("Sum", "Mean", "Mean|"):
        return _is_vector(tree[1], kinds)
    return tree[0] in ("+", "-", "*", "/", "neg") and any(_is_vector(x, kinds) for x in tree[1:])


def _in_pairs(items):
    match items:
        case [("each", member, index, lo, hi)] if member[0] != "each":
            other = var(f"{index[1]}2")
            pair = ("independent", member, substituted(member, {index[1]: other}))
            inner = ("forall", ("implies", ("!=", index, other), pair), other, lo, hi)
            return [("forall", inner, index, lo, hi)]
    pairs = [("independent", *pair) for pair in combinations(items, 2)]
    return [("and", *pairs)] if len(items) > 2 else []


def _weaker(part, kinds, way):
    """What a statement of independence may become."""
    op, *items = part
    plain = all(
        x[0] != "each" and not is_event(x, kinds) and not _is_vector(x, kinds) for x in items
    )
    if way == "pairwise":
        return _in_pairs(items)
    if way == "uncorrelated" and plain and len(items) == 2:
        return [("==", ("Cov", *items), num(0))]
    if way == "other laws" and op == "iid":
        return [("independent", *items)]
    if way == "fewer members" and len(items) > 2:
        return [(op, *fewer) for fewer in combinations(items, len(items) - 1)]
    return []


def _conditions(part, kinds):
    """The same mean, given less, or given something else."""
    op, body, *items = part
    found = [(op.rstrip("|") if op != "given" else "P", body)]
    if len(items) > 1:
        fewer = combinations(items, len(items) - 1)
        found += [
            ("given" if op == "P|" and len(x) == 1 and x[0][0] != "each" else op, body, *x)
            for x in fewer
        ] * 3
    if items[0][0] != "each" and not is_event(items[0], kinds) and not _is_vector(items[0], kinds):
        found += [
            (op, body, substituted(x, {"u": items[0]}), *items[1:])
            for x in several("u^2; Ind(u > 0)")
        ]
    return found


def _edits(rng, part, kinds, way):
    """What `part` may become."""
    op, *args = part
    compares = op in RELATIONS and not any(_is_vector(arg, kinds) for arg in args)
    name, step = random_name(part, kinds), rng.choice("+-")
    if op in OF_ITEMS:
        return _weaker(part, kinds, way)
    if way == "range" and op in (*OVER_RANGES, "each"):
        return [put(part, (k,), (step, part[k], num(1))) for k in (3, 4)]
    if way == "index" and name and op == "call":
        return [put(part, (k,), (step, part[k], num(1))) for k in range(2, len(part))]
    if way == "overlap" and name:
        twins = [x for x in kinds if x != name and kinds[x] == kinds[name] and op == "var"]
        return [var(x) for x in twins] + [(*part[:-1], num(1))] * (op == "call")
    if way == "choice" and name and op == "call" and kinds.get("H", _KINDS["H"]) == _KINDS["H"]:
        return [put(part, (2,), var("H"))] * (part[2] != var("H"))
    if way == "condition" and op in ("given", *CONDITIONAL):
        return _conditions(part, kinds)
    if way == "constant" and compares:
        hair = num(1 + Fraction(rng.choice([1, -1]), 10 ** rng.randint(2, 5)))
        return [(op, args[0], ("*", rng.choice([hair, num(2), read("1/2")]), args[1]))]
    if way == "constant" and op == "/" and args[1][0] == "num":
        return [(op, args[0], num(2 * args[1][1]))]
    if way == "strictness" and compares:
        return [(other, *args) for other in LOOSER.get(op, ())]
    return []


_OF_HYPOTHESES = "pairwise; pairwise; pairwise; uncorrelated; other laws; other laws; fewer members"
_OF_CLAIMS = "overlap; overlap; choice; constant; strictness"
_OF_EITHER = "range; range; index; condition; condition; condition"
_DROPS = "no independence; no independence; no mean; dropped"
WAYS = "; ".join([_OF_HYPOTHESES, _OF_CLAIMS, _OF_EITHER, _DROPS]).split("; ")


def _dropped(rng, case, way):
    sought = {"no independence": OF_ITEMS, "no mean": ("integrable",)}.get(way)
    given = case.hypotheses
    found = [h for h in given if not sought or any(part[0] in sought for part in parts(h))]
    gone = rng.choice(found) if found else None
    return gone and replace(case, hypotheses=tuple(h for h in given if h is not gone), origin=way)


def _uses_its_indices(tree):
    """A range after an item that does not depend on it is refused."""
    return all(x[2][1] in names(x[1]) for x in parts(tree) if x[0] == "each")


def _spoiled(rng, case):
    trees = [case.claim, *case.hypotheses]
    for way in rng.sample(WAYS, len(WAYS)):
        if way in _DROPS.split("; "):
            if dropped := _dropped(rng, case, way):
                return dropped
            continue
        first = way in _OF_HYPOTHESES.split("; ")
        options = [
            (k, path, new)
            for k, tree in enumerate(trees[:1] if way in _OF_CLAIMS.split("; ") else trees)
            for path, part in (_places(tree) if k >= first else ())
            for new in _edits(rng, part, case.kinds, way)
            if _uses_its_indices(put(tree, path, new))
        ]
        if options:
            k, path, new = rng.choice(options)
            trees[k] = relinked(put(trees[k], path, new))
            kinds = case.kinds
            if way == "choice":
                kinds, trees = kinds | {"H": _KINDS["H"]}, [*trees, read("1 <= H <= 2")]
            given = tuple(dict.fromkeys(trees[1:]))
            return replace(case, claim=trees[0], hypotheses=given, kinds=kinds, origin=way)
    return case
