"""Formulas from a seed: true ones in disguise, near misses of those, and random ones.

Nothing here needs to be right. The judge never asks how a formula was made.
"""

from dataclasses import replace
from fractions import Fraction
from itertools import count, pairwise
from pathlib import Path
from random import Random

from tests.differential.closed_forms import MEANS, TOTALS
from tests.differential.trees import (
    BINDERS,
    ORDERS,
    RELATIONS,
    Case,
    children,
    names,
    num,
    parts,
    read,
    substituted,
    var,
)

_KINDS = {
    **dict.fromkeys("kmn", ("int",)),
    **dict.fromkeys("XY", ("random",)),
    **dict.fromkeys("AB", ("event",)),
    "S": read("Binomial(n, p)"),
    "T": read("Binomial(4, 1/3)"),
    "C": read("Bernoulli(p)"),
    "Z": read("Normal(a, b)"),
    "W": read("Normal(0, 1)"),
}
_CONSTANTS, _EXPONENTS = (
    [*map(Fraction, numbers.split())]
    for numbers in (
        "0 0 1 1 1 2 2 3 -1 -1 -2 1/2 1/2 1/3 3/2 -1/2 5 1/100",
        "2 2 2 3 0 -1 -2 1/2 1/3 3/2 -1/2",
    )
)
_OPS = "+ + + - - - * * * / / ^ ^ neg abs min max sqrt sqrt log exp"
_RARE = "floor ceil floor power log2 cosh sinh tanh Phi factorial binomial Ind Sum"
LOOSER = {"<": ["<="], "<=": ["<", "=="], ">": [">="], ">=": [">", "=="], "==": ["<", ">", "!="]}
_MIRROR = dict(zip(RELATIONS, (">", ">=", "==", "!=", "<=", "<"), strict=True))
_OPPOSITE = dict(zip(RELATIONS, (">=", ">", "!=", "==", "<", "<="), strict=True))
# Each keeps "u <= v" as it is, if w is defined.
_BOTH_SIDES = ["u + w", "u - w", "3*u", "u/7", "u*(1 + w^2)", "exp(u)", "u^3", "u*exp(w)"]
# These are u only where they are defined, which is what a careless simplifier forgets.
_DISGUISES = "u + 0*w; u + w - w; u*w/w; u*w^0; sqrt(u)^2; exp(log(u)); 1/(1/u); sqrt(u^2); -(-u)"
_EVENTS = "A; B; X > c; X <= Y; X == c; T >= c; T == c; S > c; C == 1; W < c; abs(W) >= c"
_MEANS = "X; X*Y; X^2 + c; T*c; (T - c)^2; 1/(T - c); S; C*T; sqrt(C - c); min(T, c); c^C; Ind(A)"
_INTEGRANDS = "t*c; t^2 - c; exp(c*t); t*exp(t); (t - c)^3; c; cosh(t)"


def written(line, **kinds):
    """A case from ``hypothesis; ... |- claim @ mark; ...``."""
    given, _, rest = line.partition("|-")
    claim, _, marks = rest.partition("@")
    kinds = _KINDS | {name: (kind,) for name, kind in kinds.items()}
    return declared(Case(read(claim), several(given), kinds, several(marks)))


def several(sources):
    return tuple(read(source) for source in sources.split(";") if source.strip())


def declared(case):
    """With a kind for each name in use, and for no other."""
    kinds = _KINDS | case.kinds
    used = names(case.claim, *case.hypotheses)
    used |= names(*(kinds[name] for name in used & kinds.keys()))
    return replace(case, kinds={name: kinds.get(name, ("real",)) for name in sorted(used)})


_LINES = (Path(__file__).parent / "truths.txt").read_text().splitlines()
TRUTHS = [written(line) for line in _LINES if line and not line.startswith("#")]


def distinct_cases(seed, start=0, make=None):
    """Each case with its number, but for those that have come up before."""
    seen = set()
    for index in count(start):
        case = (make or generate)(seed, index)
        if (asked := str(case.question())) not in seen:
            seen.add(asked)
            yield index, case


def generate(seed, index):
    rng = Random(f"{seed}/{index}")
    way = rng.random()
    if way < 0.25:
        case = replace(_random_case(rng), origin="random")
    else:
        case = varied(rng, rng.choice(TRUTHS), is_spoiled=way >= 0.55)
    return declared(replace(case, pasted=rng.random() < 0.1))


def varied(rng, truth, is_spoiled):
    """`truth` at other terms and in other words, or a near miss of that."""
    case = _rewritten(rng, _instantiated(rng, truth))
    return _spoiled(rng, case) if is_spoiled else replace(case, origin="true")


def _constant(rng):
    return num(rng.choice(_CONSTANTS))


def _term(rng, leaves, depth):
    if depth == 0:
        return var(rng.choice(leaves)) if leaves and rng.random() < 0.7 else _constant(rng)
    op = rng.choice((_RARE if rng.random() < 0.25 else _OPS).split())
    u, v = _term(rng, leaves, depth - 1), _term(rng, leaves, rng.randrange(depth))
    match op:
        case "^":
            return ("^", u, num(rng.choice(_EXPONENTS)))
        case "power":
            return ("^", u, _term(rng, leaves, 0))
        case "Ind":
            return ("Ind", (rng.choice(RELATIONS), u, v))
        case "factorial":
            return (op, _integer(rng))
        case "binomial":
            return (op, _integer(rng), _integer(rng))
        case "Sum":
            body = _term(rng, ["i", "i", *leaves[:1]], 1)
            return (op, body, var("i"), num(rng.randint(-1, 2)), _integer(rng))
        case "+" | "-" | "*" | "/" | "min" | "max":
            return (op, *rng.sample([u, v], 2))
    return (op, u)


def _integer(rng):
    shape = rng.choice(["n", "n", "n + c", "c - n", "2*n", "c", "c", "n^2", "floor(x)", "abs(n)"])
    return substituted(read(shape), {"c": num(rng.randint(0, 4))})


def _pick(rng, shapes, **terms):
    return substituted(rng.choice(several(shapes)), terms)


def _formula(rng, comparison, depth):
    if depth == 0:
        return comparison()
    op = rng.choice(["and", "or", "or", "implies", "implies", "not"])
    return (
        op,
        *(_formula(rng, comparison, rng.randrange(depth)) for _ in range(1 + (op != "not"))),
    )


def _bound(rng, name):
    lo, hi = map(num, sorted(rng.sample(_CONSTANTS, 2)))
    links = (rng.choice(["<", "<="]), lo, var(name)), (rng.choice(["<", "<="]), var(name), hi)
    return rng.choice([*links, links[0], ("chain", *links)])


def _quantity(rng, leaves):
    """A probability, a mean, a series or an integral."""

    def small():
        return _term(rng, leaves[:1] if rng.random() < 0.4 else [], 0)

    def event():
        return _formula(rng, lambda: _pick(rng, _EVENTS, c=small()), rng.choice([0, 0, 1]))

    match rng.randrange(7):
        case 0:
            return ("P", event())
        case 1:
            return ("given", event(), event())
        case 2:
            return (rng.choice(["Mean", "Mean", "Var"]), _pick(rng, _MEANS, c=small()))
        case 3:
            return ("Integral", _pick(rng, _INTEGRANDS, c=small()), var("t"), small(), small())
    terms = {"a": small(), "b": small(), "k": num(rng.randint(-1, 2)), "Z": var("W")}
    return substituted(rng.choice(TOTALS + MEANS)[0], terms)


def _random_case(rng):
    leaves = rng.choice([["x"], ["x"], ["n"], ["x", "y"], ["x", "n"], []])

    def comparison():
        sides = _term(rng, leaves, rng.choice([1, 1, 2])), _term(rng, leaves, rng.choice([0, 0, 1]))
        return (rng.choice(["<", "<=", ">", ">=", *RELATIONS]), *sides)

    given = [_bound(rng, name) for name in leaves if rng.random() < 0.7]
    if rng.random() < 0.3:
        quantity = _quantity(rng, leaves)
        other = _quantity(rng, leaves) if rng.random() < 0.15 else _constant(rng)
        claim = (rng.choice(["<", "<=", ">", ">=", *RELATIONS]), quantity, other)
        needs = {"X": "0 <= X <= 1", "Y": "0 <= Y <= 1", "C": "0 <= p <= 1"}
        needs["S"] = "0 <= n <= 3 and 0 <= p <= 1"
        given += [read(needs[name]) for name in sorted(names(claim) & needs.keys())]
    else:
        claim = _formula(rng, comparison, rng.choice([0, 0, 0, 1, 1, 2]))
        given += [comparison() for _ in range(rng.choice([0, 0, 0, 1, 1, 2]))]
    return Case(claim, tuple(given), {})


def _instantiated(rng, case):
    """Terms for some variables. One that is partial mostly comes with its domain."""
    terms, guards = {}, []
    for name, kind in case.kinds.items():
        if kind == ("int",) and rng.random() < 0.35:
            terms[name] = _integer(rng)
        elif kind == ("real",) and rng.random() < 0.5:
            terms[name] = _term(rng, [name, name, name, "z", "n"], rng.choice([0, 1, 1, 1, 2]))
    for op, *args in parts(*terms.values()):
        if op in ("/", "log", "log2", "sqrt", "factorial", "binomial") and rng.random() < 0.9:
            guards.insert(0, ("!=", args[1], num(0)) if op == "/" else (">", args[0], num(0)))

    def each(trees):
        return tuple(substituted(tree, terms) for tree in trees)

    kinds = dict(zip(case.kinds, each(case.kinds.values()), strict=True))
    given = (*(guard for guard in guards if names(guard)), *each(case.hypotheses))
    return Case(substituted(case.claim, terms), given, kinds, each(case.marks))


def _rewritten(rng, case):
    claim, given = case.claim, case.hypotheses
    if claim[-1][0] in ORDERS:
        return case
    way = rng.randrange(10)
    if way < 2 and claim[0] in RELATIONS:
        shape, w = read(rng.choice(_BOTH_SIDES)), _term(rng, ["x", "z"], 0)
        claim = (claim[0], *(substituted(shape, {"u": side, "w": w}) for side in claim[1:]))
    elif way == 2 and claim[0] in RELATIONS:
        claim = (_MIRROR[claim[0]], num(0), ("-", *claim[1:]))
    elif way == 3 and claim[0] in RELATIONS:
        claim = ("not", (_OPPOSITE[claim[0]], *claim[1:]))
    elif way == 4 and given:
        claim = rng.choice([("implies", given[-1], claim), ("or", ("not", given[-1]), claim)])
        given = given[:-1]
    elif way == 5 and (free := sorted(names(claim) - _KINDS.keys())):
        given = (*given, _bound(rng, rng.choice(free)))
    elif way == 6 and len(given) > 1:
        given = rng.choice([given[::-1], (("and", *given),)])
    return replace(case, claim=claim, hypotheses=given)


def _places(tree, path=()):
    """Paths to the parts that may change. The evaluator knows some terms by their shape only."""
    yield path, tree
    if tree[0] in BINDERS:
        ends = [k for k in (3, 4) if ("oo",) not in parts(tree[k])]
        yield from (((*path, k), tree[k]) for k in ends)
    elif not (tree[0] in ("Mean", "Var", "P", "given") and names(tree) & {"Z", "W"}):
        for k, arg in enumerate(children(tree), 1):
            yield from _places(arg, (*path, k))


def put(tree, path, part):
    if not path:
        return part
    return (*tree[: path[0]], put(tree[path[0]], path[1:], part), *tree[path[0] + 1 :])


def relinked(tree):
    """A chain whose links no longer share their sides is a conjunction."""
    if not children(tree):
        return tree
    op, *args = tree[0], *map(relinked, tree[1:])
    broken = op == "chain" and any(a[2] != b[1] for a, b in pairwise(args))
    return ("and" if broken else op, *args)


def _changed(rng, tree, way):
    """`tree` with one part changed in this way, or None if it has no such part."""
    hair = Fraction(rng.choice([1, -1]), 10 ** rng.randint(3, 12))
    options = []
    for path, part in _places(tree):
        op, *args = part
        compares = op in RELATIONS and args[1][0] not in ORDERS
        if way == "constant" and op == "num":
            options.append((path, num(args[0] + hair)))
        elif way == "side" and compares:
            options.append((path, (op, args[0], ("+", args[1], num(hair)))))
        elif way == "strictness" and compares and op in LOOSER:
            options.append((path, (rng.choice(LOOSER[op]), *args)))
        elif way == "limit" and op in BINDERS:
            ends = [k for k in (3, 4) if ("oo",) not in parts(part[k])]
            options += [((*path, k), (rng.choice("+-"), part[k], num(1))) for k in ends]
        elif way == "guard" and op in ("and", "or"):
            options.append((path, (op, *args[::-1])))
        elif way == "order" and op in ORDERS:
            options.append((path, (rng.choice(ORDERS), _pick(rng, "u; u^2; sqrt(u)", u=args[0]))))
        elif way == "disguise" and op == "var" and args[0] not in "ABWZ":
            options.append((path, _pick(rng, _DISGUISES, u=part, w=_term(rng, ["x"], 1))))
    return relinked(put(tree, *rng.choice(options))) if options else None


def _spoiled(rng, case):
    given = case.hypotheses
    integers = sorted(n for n, kind in declared(case).kinds.items() if kind == ("int",))
    case = replace(case, origin="near miss")
    ways = "constant side strictness limit limit guard order order disguise drop loosen loosen real"
    for way in rng.sample(ways.split(), len(ways.split())):
        k = rng.randrange(len(given)) if given else None
        if way == "real" and integers:
            return replace(case, kinds=case.kinds | {rng.choice(integers): ("real",)})
        if way == "drop" and given:
            return replace(case, hypotheses=given[:k] + given[k + 1 :])
        if way == "loosen" and given:
            looser = _changed(rng, given[k], rng.choice(["side", "strictness", "strictness"]))
            if looser:
                return replace(case, hypotheses=(*given[:k], looser, *given[k + 1 :]))
        if claim := _changed(rng, case.claim, way):
            return replace(case, claim=claim)
    return case
