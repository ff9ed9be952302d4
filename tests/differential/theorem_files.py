"""Theorem files in which a generated formula stands in cases, blocks and chains, or is a lemma.

Each step that has a name is judged as a formula of its own, under the hypotheses and conditions
that it stands under. Whatever leaks out of a block or a lemma thus shows as a wrong verdict.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from pacproof.lemmas import library
from pacproof.proofs.checking.run import check
from pacproof.proofs.loading.theorem_files import load_file
from pacproof.report.json_data import theorems_data
from tests.differential import generator
from tests.differential.generator import several
from tests.differential.trees import INT, ORDERS, REAL, names, parts, substituted, text

_SPLITS = ["u < 0; u >= 0", "u < 0; u > 0", "u <= 1; u >= 1", "u <= 0; u >= 1", "u > 1; u < 2"]
_VALUES = "u; u + 1; -u; 2*u; u^2; 0; 1; -1"
_MIDDLES = "u; v; (u + v)/2; min(u, v); max(u, v); v + 1/100"


@dataclass(frozen=True)
class TheoremFile:
    source: str
    lemma: str
    """The source of the file that it loads, if any."""
    steps: dict
    """For the name of each step, what it claims."""

    def question(self):
        return f"{self.lemma}\n{self.source}".strip()


def plain_case(rng):
    """One with some variables, all of them numbers, and with no order of growth."""
    while True:
        case = generator.generate("plain", rng.random())
        is_plain = case.kinds and {*case.kinds.values()} <= {REAL, INT}
        if is_plain and names(case.claim) and not any(x[0] in ORDERS for x in parts(case.claim)):
            return replace(case, pasted=False)


def generate(seed, index):
    rng = Random(f"theorems/{seed}/{index}")
    case = plain_case(rng)
    writer = _Writer(rng, case)
    shapes = [writer.cases, writer.supposed, writer.fixed, writer.lemma]
    rng.choice(shapes + [writer.chain] * (case.claim[0] in ("<", "<=", "==", ">=", ">")))()
    return TheoremFile("\n".join(writer.lines), "\n".join(writer.lemma_lines), writer.steps)


class _Writer:
    def __init__(self, rng, case):
        self.rng, self.case, self.lines, self.steps = rng, case, [], {}
        self.lemma_lines = []
        self.letter = rng.choice(sorted(names(case.claim)))

    def _begin(self, given, without=None):
        self.given = tuple(given)
        self.kinds = {name: kind for name, kind in self.case.kinds.items() if name != without}
        declared = ", ".join(f"{name}={kind[0]!r}" for name, kind in self.kinds.items())
        self.lines = ["from pacproof import Theorem, load", 't = Theorem("Generated")']
        self.lines += [f"t.let({declared})"] * bool(declared)
        self.lines += [f"t.given({text(x)!r})" for x in given]

    def _step(self, method, claim, *conditions, more=""):
        name = self._named(claim, *conditions)
        indent = "    " * (method == "have")
        self.lines.append(f"{indent}t.{method}({text(claim)!r}, name={name!r}{more})")

    def _named(self, claim, *conditions):
        name, given = f"s{len(self.steps)}", (*self.given, *conditions)
        kinds = {**self.kinds, **{x: self.case.kinds[x] for x in names(claim, *given)}}
        self.steps[name] = replace(self.case, claim=claim, hypotheses=given, kinds=kinds)
        return name

    def _value(self, letter):
        return substituted(self.rng.choice(several(_VALUES)), {"u": ("var", letter)})

    def cases(self):
        claim, given = self.case.claim, self.case.hypotheses
        self._begin(given[: len(given) - (self.rng.random() < 0.3)])
        for condition in several(self.rng.choice(_SPLITS)):
            condition = substituted(condition, {"u": ("var", self.letter)})
            self.lines.append(f"with t.case({text(condition)!r}):")
            self._step("have", claim, condition)
        self._step("conclude", claim)

    def supposed(self):
        *given, last = self.case.hypotheses or several(f"{self.letter} > 0")
        self._begin(given)
        self.lines.append(f"with t.suppose({text(last)!r}):")
        self._step("have", self.case.claim, last)
        claim = self.case.claim
        self._step("conclude", self.rng.choice([claim, claim, ("implies", last, claim)]))

    def fixed(self):
        letter, given = self.letter, self.case.hypotheses
        own = [x for x in given if letter in names(x)]
        self._begin([x for x in given if x not in own], without=letter)
        written = ", ".join(map(repr, [letter, *map(text, own)]))
        self.lines.append(f"with t.fix({written}, kind={self.case.kinds[letter][0]!r}):")
        self._step("have", self.case.claim, *own)
        value = self.rng.choice(several("0; 1; 2; -1; 1/2"))
        self._step("conclude", substituted(self.case.claim, {letter: value}))

    def lemma(self):
        claim, given = self.case.claim, self.case.hypotheses
        self._begin(given)
        self.lemma_lines = [*self.lines, f"t.conclude({text(claim)!r})"]
        values = {self.letter: self._value(self.letter)}
        instances = [substituted(x, values) for x in given]
        self._begin(self.rng.choice([instances, instances[1:], given]))
        reason = f", by=load('lemma')({self.letter}={text(values[self.letter])!r})"
        self._step("conclude", substituted(claim, values), more=reason)

    def chain(self):
        sign, left, right = self.case.claim
        self._begin(self.case.hypotheses)
        middle = substituted(self.rng.choice(several(_MIDDLES)), {"u": left, "v": right})
        weak = {"<": "<=", ">": ">="}.get(sign, sign)
        signs = self.rng.sample([sign, weak], 2)
        links = [f"{s} {text(x, level=6)}" for s, x in zip(signs, (middle, right), strict=True)]
        name = self._named(self.case.claim)
        self.lines.append(f"t.calc({text(left)!r}, {links[0]!r}, {links[1]!r}, name={name!r})")
        self._step("conclude", (self.rng.choice(["<", "<=", "==", ">="]), left, right))


def judged_steps(files, folder, timeout, jobs=1):
    """For each file, each of its named steps as a case, with pacproof's answer."""
    proofs = []
    for file in files:
        own = Path(mkdtemp(dir=folder))
        (own / "lemma.py").write_text(file.lemma)
        (own / "theorem.py").write_text(file.source)
        proofs.append(load_file(str(own / "theorem.py")).proof)
    results = check(proofs, library, timeout=timeout, jobs=jobs, cache=False)
    for file, data in zip(files, theorems_data(results)["theorems"], strict=True):
        yield [(file.steps[x["id"]], x) for x in data["steps"] if x["id"] in file.steps]
