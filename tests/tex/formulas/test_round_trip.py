"""What is printed as LaTeX reads back as the same formula, given the declarations."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from pacproof.proofs.loading.finding import bundled
from pacproof.proofs.loading.theorem_files import load_file
from pacproof.proofs.model.proof import Declaration, Step
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.latex import to_latex
from pacproof.syntax.tree import CONSTANTS, FUNCTIONS, Syntax, flattened, name
from pacproof.tex.formulas import Notation

NUMBERS = ["x", "n", "d", "e", "T", "P", "eps", "n0", "R_F", "rate", "lambda"]
NOT_READ = {"forall", "exists", "convex", "integrable", "independent", "iid", "norm", "dot", "Prod"}
"""The reader takes the last three for unspecified quantities, and refuses the others."""
UNARY = [
    *("(-{})", "({})^2", "({})^T", "E^({})", "f({})", "Mean(S*{})", "Var(S + {})"),
    *(f + "({})" for f in ("abs", "floor", "ceil", "sqrt", "exp", "ln", "log", "log2", "Phi")),
    *("factorial({})", "cosh({})", "P(S > {})", "Ind(x <= {})", "Sum({}, (i, 0, oo))"),
]
BINARY = [
    *("({} + {})", "({} - {})", "{} - {}", "{}*{}", "({}*{})", "{}/{}", "({}/{})", "({})^({})"),
    *("min({}, {})", "binomial({}, {})", "log({}, {})", "P(S > {} | S < {})"),
    *("Sum({}, (i, 1, {}))", "Sum(k*{}, (k, {}, n))", "Integral(t*{}, (t, 0, {}))"),
]


def filled(templates, *parts):
    return st.builds(str.format, st.sampled_from(templates), *parts)


leaves = st.sampled_from([*NUMBERS, "i", "1", "2", "12", "0.5", "pi", "E"])
numbers = st.recursive(leaves, lambda n: filled(UNARY, n) | filled(BINARY, n, n), max_leaves=10)
claims = st.recursive(
    filled(["{} < {}", "{} = {}", "0 <= {} != {}", "{} >= {}"], numbers, numbers),
    lambda c: filled(["({} and {})", "({} or {})", "({} implies {})", "((not {}) or {})"], c, c),
    max_leaves=3,
)


def declared(roles, symbols):
    notation = Notation()
    for word, role in roles:
        notation.declare(to_latex(name(word), symbols), role, word)
    return notation


def factors(node, power=1):
    """Each factor with its exponent, 1 or -1. A minus sign is the factor "-"."""
    if node.kind == "neg":
        return ["-", *factors(node.args[0], power)]
    if node.kind != "mul":
        return [(shape(node), power)]
    pairs = zip(("*", *node.operators), node.args, strict=True)
    return [f for sign, arg in pairs for f in factors(arg, power if sign == "*" else -power)]


def shape(node):
    """The formula, up to where a product has its brackets and signs, and two pairs of synonyms."""
    if node.kind == "call" and node.text == "exp":
        return shape(Syntax("pow", "", (name("E"), *node.args)))
    if node.kind == "call" and node.text == "log2":
        return shape(Syntax("call", "log", (*node.args, Syntax("number", "2"))))
    if node.kind in ("mul", "neg"):
        found = factors(node)
        return "mul", found.count("-") % 2, [factor for factor in found if factor != "-"]
    if node.kind == "add":
        return "add", [(sign, shape(term)) for sign, term in flattened(node)]
    parts = []
    for arg in node.args:
        nested = arg.kind == node.kind and node.kind in ("and", "or")
        parts += shape(arg)[-1] if nested else [shape(arg)]
    return node.kind, node.text, node.operators, parts


@settings(
    max_examples=300,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(numbers | claims)
@example("Sum(i, (i, 1, n)) - x")
@example("Sum(i, (i, 1, n)) + (-Sum(2, (i, 1, n)))")
def test_a_printed_formula_reads_back(text):
    roles = [(word, "number") for word in (*NUMBERS, "i", "k", "t")]
    notation = declared([*roles, ("S", "random"), ("f", "function"), ("Phi", "function")], {})
    assert shape(notation.read(to_latex(parse(text)))) == shape(parse(text))
    assert not notation.opaque


UNREAD_KINDS = ("truth", "predicate", "forall", "at", "coordinate")


def roles_in(proof, syntax):
    """The role of each name in `syntax`, as the theorem declares it."""
    kinds = {}
    for entry in proof.entries:
        if isinstance(entry, Declaration):
            with suppress(FormulaError):
                kinds[parse(entry.signature).text] = parse(entry.meaning)

    def is_random(word):
        parts = list(kinds[word].walk()) if word in kinds else []
        laws = {"Binomial", "Bernoulli", "Normal", "Laplace", "Rademacher", "Uniform"}
        return any(
            p.text in (*laws, "random", "event")
            or p.kind == "random"
            or (p.text != word and is_random(p.text))
            for p in parts
        )

    for node in syntax.walk():
        word = node.text
        built_in = node.kind == "call" and word in {*FUNCTIONS, "O", "Omega", "Theta"} - {"Phi"}
        if node.kind in ("name", "call") and word not in CONSTANTS and not built_in:
            yield word, "function" if node.args else "number"
            if is_random(word):
                yield word, "random"
            body = kinds.get(word, name(""))
            logical = body.kind in ("chain", "and", "or", "not", "implies")
            if logical or body.text in ("event", "forall", "exists"):
                yield word, "event"


@pytest.mark.parametrize("theorem", sorted(bundled()))
def test_a_bundled_theorem_reads_back(theorem):
    proof = load_file(bundled()[theorem]).proof
    steps = [entry.statement for entry in proof.entries if isinstance(entry, Step)]
    for statement in (*proof.hypotheses, *steps):
        syntax = statement.formula.syntax
        in_words = any(n.kind in UNREAD_KINDS for n in syntax.walk())
        calls = [n for n in syntax.walk() if n.kind == "call"]
        unread = any(n.text in NOT_READ for n in calls)
        averaged = any(n.text == "Mean" and n.args[0].kind == "given" for n in calls)
        events = (part for n in calls if n.text == "P" for part in n.walk())
        largest = any(part.text == "max" for part in events)
        if not (statement.check or in_words or unread or averaged or largest):
            notation = declared(roles_in(proof, syntax), proof.symbols)
            assert shape(notation.read(to_latex(syntax, proof.symbols))) == shape(syntax)
