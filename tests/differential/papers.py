"""Short papers whose meaning is known: a generated formula, with its hypotheses in prose.

The prose also mentions hypotheses that do not hold at the link. A link that is proved must hold
wherever its terms are defined and the conventions that the verdict lists are met. A suspect must be
false at the point that is shown.
"""

import re
from dataclasses import dataclass, replace
from random import Random

from pacproof.lemmas import library
from pacproof.proofs.checking.run import check
from pacproof.report.json_data import theorems_data
from pacproof.tex.loading import load_document
from tests.differential.generator import several
from tests.differential.theorem_files import plain_case
from tests.differential.trees import INT, REAL, RELATIONS, Case, names, parts, read, substituted

_FORMS = {
    "+": "{0} + {1}",
    "-": "{0} - [1]",
    "*": r"[0] \cdot [1]",
    "/": r"\frac<{0}><{1}>",
    "neg": "-[0]",
    "^": "[0]^<{1}>",
    "sqrt": r"\sqrt<{0}>",
    "abs": r"\lvert {0} \rvert",
    "exp": r"\exp({0})",
    "log": r"\ln({0})",
    "min": r"\min({0}, {1})",
    "max": r"\max({0}, {1})",
    "floor": r"\lfloor {0} \rfloor",
    "ceil": r"\lceil {0} \rceil",
    "binomial": r"\binom<{0}><{1}>",
    "factorial": "[0]!",
    "Sum": r"\left(\sum_<{1} = {2}>^<{3}> [0]\right)",
    "call": "{0}_<{1}>",
    "E": "e",
    "pi": r"\pi",
    "oo": r"\infty",
}
_SIGNS = dict(zip(RELATIONS, ("<", r"\le", "=", r"\ne", r"\ge", ">"), strict=True))
_GIVEN = ["Assume that @.", "Suppose @.", "Throughout, we assume @."]
_TRAILING = ["provided that @.", "whenever @.", "if @."]
_NOT_GIVEN = [
    r"\begin{lemma} Assume that @. Then $0 \le 1$. \end{lemma}",
    "We do not assume that @.",
    "Other authors assume @, but we do not.",
    r"If @, then $0 \le 1$. We now turn to the general case.",
    "We would like to know whether @.",
]
_RANGED = [
    r"Assume that $a_i \ge 0$ for all $LO \le i \le HI$.",
    r"Assume that $a_i \ge 0$ for $i = LO, \dots, HI$.",
    r"Suppose $a_i \ge 0$ for every $i \in \{LO, \dots, HI\}$.",
    r"Let $a_{LO}, \dots, a_{HI} \ge 0$.",
    r"Let $a_{LO}, \dots, a_{HI}$ be nonnegative.",
]
_LOWER, _UPPER = several("0; 1; 1; 2"), several("n; n; n - 1; n + 1; 2*n; m; 3")
_DEFINED = re.compile(r"converges|is defined|is an integer|isint|for every|true|false")


@dataclass(frozen=True)
class Paper:
    source: str
    case: Case

    def question(self):
        return self.source


def latex(tree):
    op, *args = tree
    if op == "num":
        value = args[0]
        return (
            str(value)
            if value.denominator == 1
            else rf"\frac{{{value.numerator}}}{{{value.denominator}}}"
        )
    if op == "var":
        return args[0]
    if op in RELATIONS:
        return f"{latex(args[0])} {_SIGNS[op]} {latex(args[1])}"
    if op == "chain":
        return " ".join([latex(args[0][1]), *(f"{_SIGNS[x[0]]} {latex(x[2])}" for x in args)])
    written = [*map(latex, args)]

    def filled(found):
        place = int(found[1] or found[2])
        is_single = args[place][0] == "var" or written[place].isdigit()
        is_bare = found[1] and (args[place][0] != "neg" or op != "+" or not place)
        return written[place] if is_single or is_bare else rf"\left({written[place]}\right)"

    form = re.sub(r"\{(\d)\}|\[(\d)\]", filled, _FORMS[op].replace("<", "\1").replace(">", "\2"))
    return form.replace("\1", "{").replace("\2", "}")


def _is_printable(tree):
    sides = [x for link in (tree[1:] if tree[0] == "chain" else [tree]) for x in link[1:]]
    known = all(x[0] in (*_FORMS, "num", "var") for x in parts(*sides))
    is_whole = all(len(x) == {"log": 2, "min": 3, "max": 3}.get(x[0], len(x)) for x in parts(tree))
    return tree[0] in (*RELATIONS, "chain") and known and is_whole


def generate(seed, index):
    rng = Random(f"papers/{seed}/{index}")
    words, case, after = (_about_a_range if rng.random() < 0.2 else _about_numbers)(rng)
    head = r"\documentclass{article}\newtheorem{lemma}{Lemma}\begin{document}"
    lines = [head, *words, "Then", rf"\[ {latex(case.claim)} \]", after, r"\end{document}"]
    return Paper("\n".join(lines), replace(case, where_defined=True))


def _about_numbers(rng):
    while True:
        case = plain_case(rng)
        is_printable = all(_is_printable(x) and names(x) for x in (case.claim, *case.hypotheses))
        if is_printable and case.claim[0] in RELATIONS and {*map(len, case.kinds)} == {1}:
            break
    given, words, after = [*case.hypotheses], [], ""
    if given and rng.random() < 0.4:
        dropped = given.pop(rng.randrange(len(given)))
        words.append(rng.choice(_NOT_GIVEN).replace("@", f"${latex(dropped)}$"))
    words += [f"Let ${name}$ be an integer." for name, kind in case.kinds.items() if kind == INT]
    stated = [f"${latex(x)}$" for x in given]
    if stated and rng.random() < 0.3:
        after = rng.choice(_TRAILING).replace("@", stated.pop())
    words += [rng.choice(_GIVEN).replace("@", " and ".join(stated))] * bool(stated)
    return words, replace(case, hypotheses=tuple(given)), after


def _about_a_range(rng):
    ends = dict(zip(("LO", "HI", "lo", "hi"), map(rng.choice, [_LOWER, _UPPER] * 2), strict=True))
    claim = rng.choice(several("Sum(a(i), (i, lo, hi)) >= 0; a(hi) >= 0; a(lo) + a(HI) >= 0"))
    given = [
        substituted(x, ends) for x in several("n >= 3; m >= 3; forall(a(i) >= 0, (i, LO, HI))")
    ]
    words = rng.choice(_RANGED).replace("LO", latex(ends["LO"])).replace("HI", latex(ends["HI"]))
    kinds = {"a": ("function", REAL, REAL), "m": INT, "n": INT}
    case = Case(substituted(claim, ends), tuple(given), kinds)
    return [r"Let $n \ge 3$ and $m \ge 3$ be integers.", words], case, ""


def judged_links(papers, folder, timeout, jobs=1):
    """For each paper, its last link as a case, with pacproof's answer."""
    proofs = []
    for paper in papers:
        path = folder / f"paper_{len([*folder.iterdir()])}.tex"
        path.write_text(paper.source)
        proofs.append(load_document(str(path))[0])
    results = iter(
        check([x for own in proofs for x in own], library, timeout=timeout, jobs=jobs, cache=False)
    )
    for paper, own in zip(papers, proofs, strict=True):
        scopes = theorems_data([next(results) for _ in own])["theorems"]
        links = [x for scope in scopes for x in scope["steps"] if not x.get("inline")]
        yield [_as_taken(paper.case, link) for link in links[-1:]]


def _as_taken(case, link):
    if link.get("suspect"):
        point = {name: "1" for name in case.kinds if name not in names(case.claim)}
        given = tuple(
            x
            for x in case.hypotheses
            if names(x).isdisjoint(point.keys() - link["counterexample"].keys())
        )
        answer = {"verdict": "refuted", "counterexample": point | link["counterexample"]}
        return replace(case, hypotheses=given), answer
    if link["verdict"] != "proved" or link.get("rests_on"):
        return case, {"verdict": "unknown", "advice": link.get("advice", "")}
    conventions = [x["statement"] for x in link.get("taking", ()) if x["from"] == "convention"]
    whole = {x.split()[0]: INT for x in conventions if re.fullmatch(r"\w is an integer", x)}
    more = [read(x) for x in conventions if not _DEFINED.search(x)]
    more = [x for x in more if names(x) <= case.kinds.keys()]
    return replace(case, hypotheses=(*case.hypotheses, *more), kinds=case.kinds | whole), link
