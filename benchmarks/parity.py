"""Random claims in z3's own language, to see whether pacproof decides all that z3 does.

    python benchmarks/parity.py [--count 300] [--seed 0] [--seconds 5]

Every term is defined, so the two must also agree. A claim's constant is close to the least value
that its other side was seen to take, which makes some claims true and others false, narrowly.
"""

from __future__ import annotations

import argparse
import math
from collections import Counter
from random import Random

from claims import rivals, run

FUNCTIONS = {"floor": math.floor, "abs": abs, "min": min, "max": max}


def polynomial(rng, names, degree, terms):
    def monomial():
        factors = rng.choices(names, k=rng.randint(1, degree))
        return "*".join([str(rng.choice([1, 1, 2, 3, -1, -1, -2, -5])), *factors])

    return " + ".join(monomial() for _ in range(terms))


def expression(rng, names, degree):
    def small():
        return polynomial(rng, names, min(degree, 2), 2)

    shapes = [
        lambda: polynomial(rng, names, degree, 3),
        lambda: f"({small()})**2",
        lambda: f"({small()})/(1 + ({rng.choice(names)})**2)",
        lambda: f"abs({small()})",
        lambda: f"{rng.choice(['min', 'max'])}({small()}, {small()})",
        lambda: f"floor(({polynomial(rng, names, 1, 2)})/{rng.randint(2, 5)})",
    ]
    chosen = rng.choices(shapes, weights=[5, 4, 2, 2, 1, 1], k=rng.randint(1, 3))
    return " + ".join(shape() for shape in chosen)


def case(rng):
    """Nothing, if no allowed point was drawn."""
    names, degree = list("abcdfg"[: rng.randint(2, 5)]), rng.randint(1, 4)
    kinds = {name: "int" if rng.random() < 0.25 else "real" for name in names}
    points = [
        {x: rng.randint(-4, 4) if kinds[x] == "int" else rng.uniform(-3, 3) for x in names}
        for _ in range(3000)
    ]
    assume = [rng.choice([f"{x} >= 0", f"-2 <= {x} <= 3", f"0 < {x} < 3"]) for x in names]
    assume += [f"{expression(rng, names, 2)} <= {rng.randint(0, 6)}"] * (rng.random() < 0.6)
    allowed = compile(" and ".join(assume), "hypotheses", "eval")
    side = expression(rng, names, degree)
    value = compile(side, "claim", "eval")
    seen = [eval(value, FUNCTIONS, p) for p in points if eval(allowed, FUNCTIONS, p)]
    if not seen:
        return None
    least = math.floor(min(seen) - rng.choice([0, 0.1, 0.3, 1]) * (1 + abs(min(seen))))
    return {"vars": kinds, "assume": assume, "claim": f"{side} >= {least}", "latex": False}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    rng, cases = Random(options.seed), []
    while len(cases) < options.count:
        cases += filter(None, [case(rng)])
    rivals.warm_up(["z3"])
    theirs = {id(c): verdict for c, verdict, _ in run("z3", cases, options.seconds, options.jobs)}
    counts = Counter()
    for claim, ours, _ in run("pacproof", cases, options.seconds, options.jobs):
        counts[theirs[id(claim)], ours] += 1
        if theirs[id(claim)] not in (ours, "unknown"):
            print(f"z3: {theirs[id(claim)]}, pacproof: {ours}: {claim}", flush=True)
    print("| z3 | pacproof | Claims |\n|---|---|---|")
    for (z3, ours), count in sorted(counts.items()):
        print(f"| {z3} | {ours} | {count} |")


if __name__ == "__main__":
    main()
