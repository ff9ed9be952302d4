"""For the fuzzer: a small certificate for each rule, mutants of those, and a judge of the facts."""

from __future__ import annotations

import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any
from unittest.mock import patch

from flint import fmpq

from pacproof.kernel import certificate
from pacproof.kernel.axioms import AXIOMS
from pacproof.kernel.derivation import DATA, RULES, derivation, infer
from pacproof.kernel.fact import Assumption, Fact
from pacproof.kernel.oracles.interval import INFINITY, Interval
from pacproof.logic import ops
from pacproof.logic.binding import forall
from pacproof.logic.domain import domain
from pacproof.logic.signature import LAWS, OPS
from pacproof.logic.term import (
    INF,
    ONE,
    ZERO,
    Term,
    conjunction,
    implies,
    is_integer,
    num,
    ordered,
    subterms,
)
from pacproof.report.answers.replay import replayed_data, replayed_lines
from pacproof.report.certificates import _CertificateWriter
from pacproof.syntax.scope import Scope
from pacproof.theories.calculus.rules import Segment
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.independence.symbols import together
from pacproof.theories.probability.symbols import SURELY, surely
from tests.differential.arithmetic import Unsure
from tests.oracle import NoValue, Oracle

_REALS = tuple(map(Fraction, ("0", "1", "-1", "1/2", "1/3", "2", "-3/2", "3")))
_INTEGERS = (0, 1, 2, 3, -1, 5)
_BEYOND_THE_ORACLE = (
    NoValue,
    Unsure,
    ArithmeticError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)
_TRUE: set[Term] = set()
"""What has been judged."""


class FalseFact(Exception):
    pass


def certified(fact: Fact) -> str:
    """With its definedness assumed, so that any fact gets as far as being printed."""
    shown = fact
    if fact.claim.random or any(term.random for term in fact.hypotheses):
        shown = RULES["always"](RULES["discharge"](fact, *fact.hypotheses))
    defined = RULES["postulate"](domain(shown.claim), (), Assumption("defined", "", ""))
    inferences, positions = derivation([shown, defined])
    writer = _CertificateWriter()
    writer.write("theorem", "seed", "A seed", [])
    for name, arguments, options in inferences:
        named = {key: writer.value(value) for key, value in options}
        writer.write("infer", name, writer.value(arguments), named)
    writer.write("conclusion", "claim", *positions)
    return "\n".join([*writer.lines, certificate.checksum(writer.lines)])


def examples() -> Iterator[str]:
    """A certificate for each rule, and for each axiom."""
    scope = Scope(implicit=True)
    laws = {"S": "Binomial(n, p)", "T": "Binomial(3, 1/2)", "R": "Binomial(3, 1/2)"}
    scope.declare_all({"n": "int", "m": "int", "X": "random", "A": "event", **laws})
    scope.declare_all({"Z": "Normal(x, 2)", "U": "Uniform(0, 2)"})
    t = scope.number
    x, y, n, m, big, small, z, u = map(t, "xynmSTZU")
    finite, area = t("Sum(i*x, (i, 1, n))"), t("Integral(v^2, (v, 0, y))")

    def by(name: str, *arguments: Any, **options: Any) -> Fact:
        return RULES[name](*arguments, **options)

    def positive(term: Term) -> int:
        return 1

    square, above = by("arithmetic", x**2 >= 0), by("suppose", x > 1)
    general, support = by("generalize", square, x), by("binomial_support", small)
    facts = [
        by(
            "cut", by("arithmetic", x > 0, [above]), by("arithmetic", x > 1, [by("suppose", x > 2)])
        ),
        by("detach", by("discharge", by("arithmetic", x**2 > x, [above]), x > 1), above),
        by("alongside", by("conjunct", by("conjoin", square, above), 0), square),
        by("specialize", general, small),
        by("instantiate", by("arithmetic", n**2 >= n, engine="integers"), {n: m + 1}),
        by("instantiate", support, {small: t("R")}),
        by("instantiate", by("null_mean", t("X")), {t("X"): small - 1}),
        by("outcomewise", square, [(x, small)]),
        by("pointwise", by("always", support)),
        by("generalize", by("suppose", forall(y, y**2 >= x)), n),
        by("arithmetic", t("exp(x) + 1") > t("exp(x)"), opaque=[t("exp(x)")], effort=5000),
        by("arithmetic", t("(x^3 + y)^2") >= 0, by_signs=True, engine="default"),
        by("orthant", t("x^2 - x*y + y^2"), [x, y], [(0, 1)]),
        by("indicator_axiom", small > x),
        by("ring", t("(x^2 - 1)/(x - 1)"), x + 1),
        by("rewrite", t("Sum(x/i, (i, 1, 3))"), [by("suppose", scope.term("x == 2*y"))]),
        by("compute", t("Sum(1/i, (i, 1, 5)) + log(3)") > t("Mean(T^2)"), (96,)),
        by("compute", t("Integral(sin(v), (v, 0, 2))") > t("P(U > 1/2) + atan(1/2)"), (64, 96)),
        by("subdivide", t("exp(x)") > x, {x: Interval(fmpq(-1), fmpq(2))}, [x > 0], 50),
        by("subdivide", t("1/n") <= 1, {n: Interval(fmpq(1), INFINITY)}, boxes=50),
        by("induction", n**2 >= n, n, ONE),
        by("short_sum", finite),
        by("split", finite, m),
        by("split", area, x),
        by("reindex", finite, -1, m),
        by("termwise", [(ONE, finite), (-x, t("Sum(i, (i, 1, n))"))], "=="),
        by("telescope", finite, "<=", x * m * (m - 1) / 2, m, positive),
        by("telescope", t("Sum(1/(i*(i + 1)), (i, 1, oo))"), "==", -1 / m, m, positive),
        by("monotone", x**3, Segment(x, ZERO, y), ">", positive),
        by("monotone", t("exp(-y*x)"), Segment(x, ZERO, INF, (False, True)), "<", lambda _: -1),
        by("antiderivative", area, "==", x**3 / 3, x, (False, False), positive),
        by("convergence", t("Sum(1/i^2, (i, 1, oo))"), (False, True), positive),
        by("convergence", t("Integral(1/v, (v, 0, 1))"), (True, False), positive),
        by("reverse_integral", area),
        by("expectation", [(ONE, small), (num(-3), ONE)], "<="),
        by("linear_mean", 2 * big + x, [(num(2), big), (x, ONE)]),
        by("dominated", small**2, [(num(3), small)]),
        by("finitely_many_values", big * small),
        by("binomial_mass", big, big**2 + t("Mean(S)")),
        by("binomial_generating", big, x),
        by("binomial_moment", big, 2),
        by("binomial_order", small, big, x, True),
        by("normal_distribution", z, y),
        by("normal_generating", z, y),
        by("normal_moment", z, 3),
        by("normal_deviation", z),
        by("uniform_support", u),
        by("uniform_distribution", u, x),
        by("uniform_moment", u, 2),
        by("uniform_mean", u, u**2 * x),
        by("postulate", t("P(A)") < x, [x > 1], Assumption("a", "as written", "a book")),
    ]
    facts += _of_vectors_and_laws()
    for name, row in AXIOMS.items():
        facts.append(by("axiom", name, *(x, num(2), y)[: row.__code__.co_argcount]))
    return map(certified, facts)


def _of_vectors_and_laws() -> Iterator[Fact]:
    scope = Scope(implicit=True)
    scope.declare_all({"n": "int", "d": "int", "a(i: int)": "real", "u": "Vector(d)"})
    scope.declare_all({"v": "Vector(d)", "w(i)": "Vector(d)", "V": "random Vector(d)"})
    scope.declare_all({"X": "random", "Y": "random", "U(i: int)": "random", "A": "event"})
    scope.declare_all({"R": "Rademacher", "Q": "Rademacher", "T": "Binomial(3, 1/2)"})
    scope.declare_all({"N": "Poisson(x)", "G": "Geometric(x)", "F": "Exponential(x)"})
    scope.declare_all({"L": "Laplace(x, 2)", "Z": "Normal(x, 2)", "W": "Laplace(x, 2)"})
    scope.define("g(k: int)", "U(k) + Mean(k*R)")
    t = scope.term
    x, y, n, d, u, v, r, q, big = map(t, "xynduvRQT")
    general, family = scope.names["U"], t("independent(U(i), (i, 1, n))")
    top, both = t("Sup(-z^2, z, z > x)"), together(r, q)
    bound = RULES["arithmetic"](t("a(n)^2 + y^2 >= 0"))
    arguments: dict[str, tuple[Any, ...]] = {
        "fold": (t("Prod(x + i, (i, 1, n))"),),
        "upper_bound": (top,),
        "least_upper_bound": (top, y),
        "bilinear": (t("x*u + v"), t("u - v")),
        "summed_dot": (t("Sum(w(i), (i, 1, n))"), u),
        "euclidean": (u,),
        "exchange": (t("norm(u)"), u, v),
        "coordinates": (t("norm(u, 1)"), d),
        "orthonormal": (n, ONE, d),
        "tonelli": (t("Sum(y/2^i, (i, 1, oo))"), [(y, big)], t("Sum(3/2^i, (i, 1, oo))")),
        "vector_mean": (t("V"), u),
        "instantiate_families": (RULES["null_mean"](t("U(n)")), {general: general.args[0] * r}),
        "pathwise": (bound, [(scope.names["a"], general.args, general), (y, (), r)]),
        "unfolded": (t("g(T)"),),
        "composed": (r * q, both),
        "contained": (both, big),
        "itself": (r,),
        "in_turn": (r, both, big),
        "copied": (r, q, big),
        "grouped": (family, [((d,), d <= 1)]),
        "coarsened": (r**2, q, r, big),
        "mutual": (t("independent(R, Q, T)"),),
        "independent_events": (r > 0, big > 1),
        "product_mean": (r, big),
        "identical": (t("iid(R, Q)"),),
        "same_law": (r, q, y, y**3 + x),
        "same_declaration": (t("L"), t("W")),
        "same_generating_function": (r, q),
        "conditional_expectation": ([(r, big), (ONE, q)], "<=", r),
        "total_mean": (big, r),
        "tower": (big, both, r),
        "conditional_dot": (t("V"), u, r),
        "freeze": (x * y + x**2, [(x, r)], [(y, big)], r),
        "rademacher_support": (r,),
        "rademacher_mean": (r, x * r + r**2),
        "normal_mean": (t("Z"), t("Z^2")),
    }
    for law, letter in {
        "poisson": "N",
        "geometric": "G",
        "exponential": "F",
        "laplace": "L",
    }.items():
        own = t(letter)
        arguments |= {f"{law}_distribution": (own, y), f"{law}_generating": (own, y)}
        arguments[f"{law}_moment"] = own, 2
        arguments[f"{law}_mean"] = own, own + y, *[ONE] * (law == "laplace")
        arguments |= {f"{law}_support": (own,)} if law != "laplace" else {}
    return (RULES[name](*given) for name, given in arguments.items())


def mutant(text: str, chance: random.Random) -> str:
    """With a few values or lines changed, and the checksum repaired."""
    first, *rest, _ = text.rstrip().split("\n")
    pairs = (line.split(" ", 1) for line in rest if not line.startswith("#"))
    lines = [[keyword, json.loads(parts)] for keyword, parts in pairs]
    for _ in range(chance.choice((1, 1, 1, 2, 2, 4))):
        at = chance.randrange(len(lines))
        if chance.random() < 0.3:
            at = chance.choice([n for n, line in enumerate(lines) if line[0] == "infer"] or [at])
        counts = Counter(keyword for keyword, _ in lines[:at])
        if chance.random() < 0.03:
            lines.insert(chance.randrange(len(lines)), lines.pop(at))
        else:
            lines[at][1] = _Mutator(chance, counts["term"], counts["infer"]).line(*lines[at])
    written = [first, *(f"{keyword} {json.dumps(parts)}" for keyword, parts in lines)]
    if chance.random() < 0.02:
        at = chance.randrange(len(written))
        written[at] = written[at][: chance.randrange(len(written[at]))]
    return "\n".join([*written, certificate.checksum(written)])


class _Mutator:
    """For a line that comes after so many terms and facts."""

    def __init__(self, chance: random.Random, terms: int, facts: int) -> None:
        self.chance, self.terms, self.facts = chance, max(terms, 1), max(facts, 1)

    def line(self, keyword: str, parts: Any) -> Any:
        pick, roll = self.chance.choice, self.chance.random()
        match keyword, parts:
            case "term", _ if roll < 0.35:
                return self.term()
            case "term", [op, value, first, *more] if roll < 0.6:
                args = [first, *more]
                args[self.chance.randrange(len(args))] = self.chance.randrange(self.terms)
                return [op, value, *args]
            case "infer", [name, list(arguments), dict(options)] if roll < 0.9:
                if roll < 0.1:
                    return [pick(sorted(RULES)), arguments, options]
                if roll < 0.2:
                    key = pick(("opaque", "engine", "effort", "model", "precisions", "guards"))
                    return [name, arguments, {**options, key: self.odd()}]
                return [name, self.changed(arguments), options]
        return self.changed(parts)

    def term(self) -> list[Any]:
        pick = self.chance.choice
        a, b, c = (self.chance.randrange(self.terms) for _ in range(3))
        sort = pick(("int", "real"))
        name = pick(("x", "y", "n", "S", "t'", "i'", "s'", "outcome'", "#0", "", "pi", "x0"))
        leaves = [["var", [name, sort]], ["num", self.rational()], ["bound", [pick((0, 1)), sort]]]
        others = [
            ["random", [name, {"law": pick(sorted(LAWS))}], a, b],
            ["unspecified", [name, "1", sort], a],
            [pick(("add", "mul", "pow")), None, a, b],
            [pick(sorted(OPS)), None, *(a, b)[: pick((0, 1, 1, 1, 2))]],
            pick((["sum", "int", a, b, c], ["integral", "real", a, b, c], ["at", sort, a, b])),
        ]
        return pick(leaves + others)

    def changed(self, value: Any) -> Any:
        pick, roll = self.chance.choice, self.chance.random()
        match value:
            case _ if roll < 0.08:
                pass
            case [_, *_]:
                at = self.chance.randrange(len(value))
                inner = [[], [value[at]] * 2][roll < 0.12] if roll < 0.16 else None
                new = [self.changed(value[at])] if inner is None else inner
                return [*value[:at], *new, *value[at + 1 :]]
            case {"term": _}:
                return {"term": self.chance.randrange(self.terms)}
            case {"fact": _}:
                return {"fact": self.chance.randrange(self.facts)}
            case {"rational": _}:
                return self.rational()
            case {"law": _}:
                return {"law": pick(sorted(LAWS))}
            case {"make": kind, "of": parts}:
                return {"make": kind, "of": self.changed(parts)}
            case bool():
                return not value
            case int():
                return pick((value - 1, value + 1, -value, 0, 2, 16))
            case str():
                kinds = (("<", "<=", "==", "!=", ">=", ">"), ("int", "real"), AXIOMS, OPS)
                return pick(sorted(next((k for k in kinds if value in k), ("x", "n", "S", "t'"))))
        return self.odd()

    def rational(self) -> dict[str, str]:
        pick = self.chance.choice
        return {"rational": f"{pick((0, 1, -1, 2, -2, 3, 7, 33))}/{pick((1, 1, 1, 2, 3))}"}

    def odd(self) -> Any:
        pick = self.chance.choice
        term = {"term": self.chance.randrange(self.terms)}
        fact = {"fact": self.chance.randrange(self.facts)}
        plain = [None, True, False, 0, 1, -1, 2, 2**70, 0.5, "", "<>", "integers", "reordered"]
        plain += [") (assert false) (", "\n\x1b[2J\ud800", [], [2], [8, 0], [True, 2], {}]
        made = [
            {"make": pick(sorted(DATA)), "of": [term, self.rational()][: pick((0, 1, 2))]},
            {"make": "dict", "of": [[term, term], [0, True], [1, False]][pick((0, 1)) :]},
            {"make": "Answers", "of": [[[term, pick((-1, 0, 1, True))]]]},
            {"make": "Infinity", "of": [pick((-1, 0, 1, 2, True))]},
        ]
        others = [term, fact, [term], [fact], [[term, term]], self.rational(), {"law": "Normal"}]
        return pick(pick((plain, plain, made, others)))


def facts_of(text: str, tally: Counter[str]) -> list[Fact]:
    """All that a replay makes, though the certificate is refused further on."""
    made: list[Fact] = []

    def listening(*arguments: Any) -> Fact:
        made.append(infer(*arguments))
        return made[-1]

    try:
        with patch.object(certificate, "infer", listening):
            data = replayed_data(certificate.replay_certificate(text))
        list(replayed_lines(data))
        for claim in data["proved"] + data["rests_on"]:
            assert re.fullmatch(r"[ -~]+", claim["statement"]), "a formula is not plain"
            assert "#" not in claim["statement"], "an index has no binder"
        tally["accepted"] += 1
    except certificate.Invalid:
        tally["refused by the kernel"] += 1
    except certificate.Unreadable:
        tally["unreadable"] += 1
    return made


def judge(facts: list[Fact], tally: Counter[str]) -> None:
    for fact in facts:
        statement = surely(implies(conjunction(*ordered(fact.hypotheses)), fact.claim))
        if not fact.rests_on and statement not in _TRUE:
            tally["facts judged" if _judged(statement) else "facts beyond the oracle"] += 1
            _TRUE.add(statement)


def _judged(statement: Term) -> bool:
    """Whether the oracle could tell, at one of a few points. It raises if the answer is no."""
    chance, told = random.Random(statement.key[1]), False
    dense = {part for part in subterms(statement) if part.law and part.law.mass is None}
    slow = len(dense) + sum(part.op.name in ("integral", "inf") for part in subterms(statement))
    # Its grid for a forall, and its quadrature of a density, reach only so far.
    far = any(part.op is ops.NUM and abs(part.value) > 7 for part in subterms(statement))
    beyond = far and (dense or ops.FORALL in statement.ops)
    if beyond or len(dense) > 1 or ops.UNSPECIFIED in statement.ops:
        return False
    statement = _loosened(statement) if slow else statement
    reals = [value for value in _REALS if not dense or abs(value) <= 1]
    for attempt in range(2 if slow else 6):
        point = {
            x: chance.choice(_INTEGERS if is_integer(x) else reals) if attempt else 0
            for x in ordered(statement.free)
        }
        try:
            holds = any(Oracle(point, total=True, digits=n).value(statement) for n in (60, 2000))
        except _BEYOND_THE_ORACLE:
            continue
        if not holds:
            raise FalseFact(f"{statement!r} at {point}")
        told = True
    return told


def _loosened(claim: Term) -> Term:
    """The oracle's quadrature gives too few digits to confirm an equation."""
    if claim.op in (ops.AND, SURELY):
        return claim.rebuilt(map(_loosened, claim.args))
    if claim.op is ops.IMPLIES:
        return implies(claim.args[0], _loosened(claim.args[1]))
    if claim.op is ops.REL and claim.value == "==":
        left, right = claim.args
        return absolute(left - right) <= (1 + absolute(left)) / 10**9
    return claim
