"""A link that is proved from the one part which it changes, against plain floating point."""

import math
import random

import pytest

from pacproof.tex.posing.descent import core_of
from pacproof.tex.posing.known import claims_of
from pacproof.tex.posing.question import Question
from pacproof.tex.posing.sharing import shared_parts
from tests.sweeps import exhaustive

# Each puts something around a part, which is a function of the index and the point.
OUTER = [
    (r"c - \left(@\right)", lambda part, at: at["c"] - part(at)),
    (r"c \cdot \left(@\right)", lambda part, at: at["c"] * part(at)),
    (r"\frac{@}{1 + c^2}", lambda part, at: part(at) / (1 + at["c"] ** 2)),
    (r"\frac{1}{@}", lambda part, at: 1 / part(at)),
    (r"\exp\left(@\right)", lambda part, at: math.exp(part(at))),
    (r"\left(@\right)^2", lambda part, at: part(at) ** 2),
    (r"\left|@\right|", lambda part, at: abs(part(at))),
    (r"-\left(@\right)", lambda part, at: -part(at)),
]
FOLDS = [
    (r"\sum_{i=1}^n \left(@\right)", sum),
    (r"\prod_{i=1}^n \left(@\right)", math.prod),
    (r"\max_{1 \le i \le n} \left(@\right)", max),
    (r"\min_{1 \le i \le n} \left(@\right)", min),
]
TERMS = [
    ("2 a_i", lambda a: 2 * a),
    ("a_i^2 + 1", lambda a: a * a + 1),
    ("(a_i - 1)^2 + 2 a_i", lambda a: a * a + 1),
    ("-|a_i|", lambda a: -abs(a)),
]


def drawn(seed):
    chance = random.Random(seed)
    (outer, around), (fold, folded) = chance.choice(OUTER), chance.choice(FOLDS)
    terms, sign = chance.sample(TERMS, 2), chance.choice(["=", r"\le", r"\ge"])
    left, right = (outer.replace("@", fold.replace("@", latex)) for latex, _ in terms)

    def holds(at):
        a, b = (around(lambda at, f=f: folded(map(f, at["a"])), at) for _, f in terms)
        return math.isclose(a, b) or (sign == r"\le" and a < b) or (sign == r"\ge" and a > b)

    points = [
        {"c": chance.uniform(-2, 2), "a": [chance.uniform(-2, 2) for _ in range(1 + k % 3)]}
        for k in range(200)
    ]
    return f"{left} {sign} {right}", all(map(holds, points))


@pytest.mark.parametrize(("count", "least"), [(18, 2), exhaustive(36, 5)])
def test_no_random_link_is_proved_that_fails_at_some_point(text, count, least):
    links = [drawn(seed) for seed in range(count)]
    results = text("\n".join(rf"\section{{Part}} \[ {latex} \]" for latex, _ in links))
    proved = [link for link, found in zip(links, results, strict=True) if found.fact]
    assert [latex for latex, is_true in proved if not is_true] == []
    assert len(proved) >= least


@pytest.mark.parametrize(
    "body",
    [
        r"For $s > 0$, \[ \frac1s \ln \mathbb{E}[\max_{1 \le i \le d} e^{s X_i}] \le "
        r"\frac1s \ln \mathbb{E}[\sum_{i=1}^d e^{s X_i}] \]",
        r"\[ \Pr(\sum_{j=1}^n W_j > n - i) = \Pr(\sum_{j=1}^n W_j > n(1 - i/n)) \]",
        r"\[ \int_0^1 (f(t) + 1)^2 dt \ge \int_0^1 4 f(t) dt \]",
        r"\[ \int p(x) \log \frac{p(x)}{q(x)} dx = -\int p(x) \log \frac{q(x)}{p(x)} dx \]",
        r"\[ \sum_{i,j=1}^n |a_{ij} + b_{ij}| \le \sum_{i,j=1}^n (|a_{ij}| + |b_{ij}|) \]",
        r"\[ \sum (a_i + b_i) = \sum a_i + \sum b_i \]",
    ],
)
def test_a_step_inside_a_formula_is_proved(text, body):
    [result] = text(body)
    assert (result.verdict, result.rests_on) == ("proved", [])


@pytest.mark.parametrize(
    "link",
    [
        r"\int_1^0 t^2 f(t)^2 dt \ge \int_1^0 -f(t)^2 dt",
        r"\mathrm{Var}(-|X|) \le \mathrm{Var}(0 \cdot X)",
        r"\sum_{i=1}^n a_i^2 \le \sum_{i=1}^m (a_i^2 + 1)",
        r"\mathbb{E}_{P}[X^2] \le \mathbb{E}_{Q}[X^2 + 1]",
        r"\mathbb{E}[X^2 \mid Y] \le \mathbb{E}[X^2 + 1 \mid Z]",
        r"\sum_{i=1}^n a_j < \sum_{j=1}^n a_j + 1",
        r"\mathbb{E}[(X + Y + 1)^2 (Y + 2)] = (Y + 2) \cdot \mathbb{E}[(X + Y + 1)^2]",
    ],
)
def test_what_two_sides_only_seem_to_share_proves_nothing(text, link):
    [result] = text(rf"\[ {link} \]")
    assert result.fact is None


def read(left, relation, right):
    [found] = claims_of(Question(left, relation, right))
    return found.syntax


def test_a_strict_bound_has_no_core_as_a_sum_may_be_empty():
    sides = r"\sum_{i=1}^n a_i", r"\sum_{i=1}^n (a_i + 1)"
    assert core_of(read(sides[0], "<=", sides[1])) is not None
    assert core_of(read(sides[0], "<", sides[1])) is None


def test_the_name_of_a_shared_part_keeps_its_index():
    part = r"(a_i + b_i + c_i + d_i)"
    claim = read(rf"\sum_{{i=1}}^n 2 {part}", "==", rf"2 \sum_{{i=1}}^n {part}")
    [name] = shared_parts(claim).values()
    assert len(name.args) == 1
