import pytest

from pacproof import Formula, FormulaError
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.latex import latex_pieces, to_latex, with_own
from pacproof.syntax.printers.latex_names import check_symbol, name_to_latex
from pacproof.syntax.tree import Syntax

FORMS = {
    "a/2*b": r"\frac{a}{2} b",
    "a/(2*b)": r"\frac{a}{2 b}",
    "a/b/c": r"\frac{a}{b c}",
    "a/2/3": r"\frac{a}{2 \cdot 3}",
    "-a/b": r"-\frac{a}{b}",
    "a - (b - c)": "a - (b - c)",
    "a + ((b*c))": "a + b c",
    "a*-b": r"a \cdot (-b)",
    "-(a + b)": "-(a + b)",
    "(-x)^2 != -x^2": r"(-x)^{2} \ne -x^{2}",
    "(a^b)^c": "(a^{b})^{c}",
    "2*(1/3)": r"2 \cdot \frac{1}{3}",
    "n*(1 - p)": r"n \cdot (1 - p)",
    "2*(1 - p)*(1 + p)": "2 (1 - p) (1 + p)",
    "x^(1/2*n)": r"x^{\frac{1}{2} n}",
    "2^(-n/2)": "2^{-n/2}",
    "log(2*n) + log(n)": r"\log(2 n) + \log n",
    "log(n)*m": r"\log(n) \cdot m",
    "log(n)^2": r"(\log n)^{2}",
    "factorial(2*n)": "(2 n)!",
    "1e-3^2": "(10^{-3})^{2}",
    "floor(x) <= ceil(x)": r"\lfloor x \rfloor \le \lceil x \rceil",
    "P(A | B)": r"\Pr[A \mid B]",
    "Sum(i + 1, (i, 0, n))": r"\sum_{i = 0}^{n} (i + 1)",
    "Sum(i, (i, 0, n))*x": r"\left( \sum_{i = 0}^{n} i \right) x",
    "Integral(t, (t, 0, oo))": r"\int_{0}^{\infty} t \,\mathrm{d}t",
    "f == Omega(n*risk)": r"f = \Omega(n \cdot \mathrm{risk})",
}


@pytest.mark.parametrize(("text", "latex"), FORMS.items())
def test_a_formula_keeps_its_form_and_is_never_ambiguous(text, latex):
    assert to_latex(parse(text)) == latex
    assert " ".join(latex_pieces(parse(text))) == latex


def test_pieces_start_at_top_level_signs():
    pieces = latex_pieces(parse("a + b <= sqrt(c + d) - 1"))
    assert pieces == ["a", "+ b", r"\le \sqrt{c + d}", "- 1"]


def test_names_get_greek_letters_and_subscripts():
    names = ["eps1", "R_F", "d_max", "metric_vc", "E", "E1", "C'1"]
    assert [name_to_latex(name) for name in names] == [
        r"\varepsilon_{1}",
        "R_{F}",
        r"d_{\mathrm{max}}",
        r"\mathrm{metric\_vc}",
        r"\mathrm{e}",
        "E_{1}",
        "C'_{1}",
    ]


def test_descriptive_nodes_are_words():
    whole = Syntax("predicate", "is an integer", (parse("k"),))
    latex = to_latex(Syntax("forall", "real", (whole, parse("k"))))
    assert latex == r"\text{for every real}\ k,\; k \ \text{is an integer}"


def test_a_symbol_with_a_superscript_can_be_raised_to_a_power():
    assert to_latex(parse("h^2"), {"h": "h^*"}) == "{h^*}^{2}"


@pytest.mark.parametrize("symbol", [r"\widehat{R}_n^*", r"\mathcal H", r"\eta_{\min}", "x''"])
def test_ordinary_symbols_are_accepted(symbol):
    check_symbol(symbol)
    assert to_latex(parse("x"), {"x": symbol}) == symbol


@pytest.mark.parametrize(
    "symbol",
    [r"\input{a}", "^^5cinput", "a$b", "a%", "a}{", "{a", r"a\\", r"\)", "a_", "a_1_2", "", "a\nb"],
)
def test_a_symbol_cannot_read_files_or_leave_math(symbol):
    with pytest.raises(FormulaError):
        check_symbol(symbol)


def test_a_formula_displays_as_mathematics():
    assert Formula("1/n")._repr_latex_() == r"$\displaystyle \frac{1}{n}$"


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("Prod(1 + a(i), (i, 1, n))", r"\prod_{i = 1}^{n} (1 + a(i))"),
        ("Max(a(i), (i, 1, n)) + 1", r"\left( \max_{1 \le i \le n} a(i) \right) + 1"),
        ("2*Min(a(i), (i, 1, n))^2", r"2 \left( \min_{1 \le i \le n} a(i) \right)^{2}"),
        ("Sup(f(x), x, x > 0)", r"\sup_{x > 0} f(x)"),
        ("Sup(f(x), x, y > x)", r"\sup_{x \,:\, y > x} f(x)"),
        ("Inf(f(v), v: Vector(d))", r"\inf_{v \in \mathbf{R}^{d}} f(v)"),
        ("dot(u, v) <= norm(u, 1)^2", r"\langle u, v \rangle \le \lVert u \rVert_{1}^{2}"),
        ("v[i]^2 + w0[1] + g(t)[2]", r"v_{i}^{2} + (w_{0})_{1} + g(t)_{2}"),
        ("[1/2, x]", "(1/2, x)"),
        ("forall(i > 0, (i, 1, n))", r"\forall i \in \{1, \dots, n\}\colon\; i > 0"),
        (
            "forall(exists(k > x, k: int), x)",
            r"\forall x\; \exists k \in \mathbf{Z}\colon\; k > x",
        ),
        (
            "forall(x > y, x) implies y > 0",
            r"(\forall x\colon\; x > y) \;\Longrightarrow\; y > 0",
        ),
        ("convex(f)", r"f \ \text{is convex}"),
        ("not increasing(f)", r"\neg (f \ \text{is nondecreasing})"),
        ("concave(x -> -x, 0, oo)", r"(x \mapsto -x) \ \text{is concave} \ \text{on}\ (0, \infty)"),
        ("lipschitz(f, 2*L)", r"f \ \text{is}\ (2 L)\text{-Lipschitz}"),
        ("dot(u)", r"\mathrm{dot}(u)"),
    ],
)
def test_sequences_and_vectors_are_set_as_in_a_paper(text, latex):
    assert to_latex(parse(text)) == latex


@pytest.mark.parametrize("text", ["norm(v)", "dot(u, v)", "convex(f)", "Sup(f, x)", "sin(x)"])
def test_a_hidden_name_is_an_ordinary_call(text):
    name, _, rest = text.partition("(")
    assert to_latex(parse(text), with_own({}, [name])) == rf"\mathrm{{{name}}}({rest}"
