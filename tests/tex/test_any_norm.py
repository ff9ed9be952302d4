"""A norm with a subscript that is not read has the laws of all norms, and no others."""

import random

import pytest

VECTORS = {
    "x": lambda x, y, z: x,
    "y": lambda x, y, z: y,
    "x - y": lambda x, y, z: x - y,
    "y - x": lambda x, y, z: y - x,
    "x + y": lambda x, y, z: x + y,
    "y - z": lambda x, y, z: y - z,
    "x - z": lambda x, y, z: x - z,
    "2 x": lambda x, y, z: 2 * x,
    "-x": lambda x, y, z: -x,
}


def holds(names, chance):
    """Under a weighted sum of absolute values."""
    rows = [[chance.gauss(0, 1) * chance.choice([0, 1, 5]) for _ in "xyz"] for _ in range(2)]
    left, *right = (
        sum(weight * abs(VECTORS[name](*row)) for weight, row in zip((1, 3), rows, strict=True))
        for name in names
    )
    return left <= sum(right) + 1e-9


def test_no_random_bound_is_proved_that_some_norm_breaks(text):
    chance = random.Random(0)
    triples = [chance.sample(sorted(VECTORS), 3) for _ in range(40)]
    bounds = (r"\|{}\|_H \le \|{}\|_H + \|{}\|_H".format(*names) for names in triples)
    results = text("\n".join(rf"\section{{Part}} \[ {bound} \]" for bound in bounds))
    proved = [names for names, found in zip(triples, results, strict=True) if found.fact]
    assert all(holds(names, chance) for names in proved for _ in range(200))
    assert len(proved) >= 5
    assert not any(found.suspect for found in results)


@pytest.mark.parametrize(
    "link",
    [
        r"\|A + B\|_F \le \|A\|_F + \|B\|_F",
        r"\|\eta x\|_V = \eta \|x\|_V",
        r"\langle g, x - y \rangle \le \|g\|_* \|y - x\|",
        r"|\langle u, v \rangle| \le \|u\|_{V_t} \|v\|_{V_t^{-1}}",
    ],
)
def test_a_law_of_all_norms_is_proved(text, link):
    [result] = text(rf"\[ {link} \]")
    assert (result.verdict, result.rests_on) == ("proved", [])


@pytest.mark.parametrize(
    "link",
    [
        r"\|A B\|_F = \|B A\|_F",
        r"\|x + y\|_F \le \|x\|_F + \|y\|_H",
        r"\|x + y\|_{V_t} \le \|x\|_{V_s} + \|y\|_{V_t}",
        r"\|x + y\|_{1/2} \le \|x\|_{1/2} + \|y\|_{1/2}",
        r"\langle u, v \rangle \le \|u\|_* \|v\|_*",
        r"\langle u, v \rangle \le \|u\|_V \|v\|_V",
        r"\|x + y\|_*^2 + \|x - y\|_*^2 = 2 \|x\|_*^2 + 2 \|y\|_*^2",
    ],
)
def test_what_some_norm_breaks_is_not_proved(text, link):
    [result] = text(rf"\[ {link} \]")
    assert result.fact is None
