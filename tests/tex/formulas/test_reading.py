"""LaTeX formulas are read as their authors mean them, or refused with the cause."""

import json
import pickle
from pathlib import Path

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproof.syntax.bridges.sympy_bridge import term_to_sympy
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import parse
from pacproof.syntax.scope import Scope
from pacproof.tex.formulas import Ambiguous, Notation

CASES = Path(__file__).parents[2] / "cases" / "latex-forms.jsonl"
FORMS = [json.loads(line) for line in CASES.read_text().splitlines()]


def table(text):
    return [tuple(map(str.strip, line.split(" ==> "))) for line in text.strip().splitlines()]


def sides(syntax):
    parts = syntax.args if syntax.kind == "chain" else [syntax]
    return [term_to_sympy(Scope(implicit=True).term(part)) for part in parts]


def notation_with(**roles):
    notation = Notation()
    for role, symbols in roles.items():
        for symbol in symbols.split():
            notation.declare(symbol, role)
    return notation


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form["id"])
def test_a_sample_form_is_read_right_or_found_ambiguous(form):
    if "ambiguous" in form:
        with pytest.raises(Ambiguous) as caught:
            Notation().read(form["latex"])
        assert len(set(caught.value.readings)) == 2
        return
    found = Notation().read(form["latex"])
    meant = parse(form["means"].replace("lambda_", "lambda").replace("**", "^"))
    assert found.kind != "chain" or found.operators == meant.operators
    for ours, theirs in zip(sides(found), sides(meant), strict=True):
        assert sympy.simplify(ours - theirs) == 0


READINGS = r"""
\frac12 x + \frac1n + \tfrac xy ==> 1/2*x + 1/n + x/y
{n \choose k} + {a \over b + 1} + \nicefrac{1}{2} ==> binomial(n, k) + a/(b + 1) + 1/2
\sqrt[3]{x} \sqrt n ==> x^(1/3)*sqrt(n)
\Bigl[ a + \bigl\{ b - c \bigr\} \Bigr] \big{(} 1 - x \big{)} ==> (a + b - c)*(1 - x)
\left( a + \right. \left. b \right) ==> a + b
|a| - 2|b| + |a||b| ==> abs(a) - 2*abs(b) + abs(a)*abs(b)
\bigl| |a| - |b| \bigr| + ||a| - |b|| ==> abs(abs(a) - abs(b)) + abs(abs(a) - abs(b))
\frac{n!}{k!(n-k)!} ==> factorial(n)/(factorial(k)*factorial(n - k))
\log_2 n + \lg n + \log_{10}(n) + \log^2 n ==> log2(n) + log2(n) + log(n, 10) + log(n)^2
\log n / \log 2 + \log n^2 + \log n! ==> log(n)/log(2) + log(n^2) + log(factorial(n))
\exp{-x} + \exp\{-x\} + \exp[-x] + \mathrm{e}^{-x} ==> exp(-x) + exp(-x) + exp(-x) + exp(-x)
\min\{a, b\} + \operatorname{max}(a, b) + max(a, 1) ==> min(a, b) + max(a, b) + max(a, 1)
x \le a \wedge b ==> x <= min(a, b)
(x - 1)_+ + (x)^+ ==> max(x - 1, 0) + max(x, 0)
\sum_{1 \le i < n} i + \sum\limits_{i \in [n]} i ==> Sum(i, (i, 1, n - 1)) + Sum(i, (i, 1, n))
\sum_{k \ge 0} 2^{-k} ==> Sum(2^(-k), (k, 0, oo))
\sum_{i=1}^n (i + 1) - t ==> Sum(i + 1, (i, 1, n)) - t
\int_0^\infty e^{-t} \, dt + 1 ==> Integral(exp(-t), (t, 0, oo)) + 1
\int_{t=1}^n \frac{dt}{t} ==> Integral(1/t, (t, 1, n))
\int_0^1 \int_0^x d + y \mathrm dy \mathrm dx ==> Integral(Integral(d + y, (y, 0, x)), (x, 0, 1))
10{,}000 + 1\,000 + 5\% + .5 ==> 10000 + 1000 + 5/100 + .5
\int_0^1 \frac{\int_0^x t dt}{2} dx ==> Integral(Integral(t, (t, 0, x))/2, (x, 0, 1))
T^{2/3}(K T)^{1/3} + sqrt(x) ==> T^(2/3)*(K*T)^(1/3) + sqrt(x)
ε² ≤ 2·α − x₁ ==> epsilon^2 <= 2*alpha - x_1
\displaystyle \textcolor{red}{2x} + {\color{blue} y} + \boxed{z} ==> 2*x + y + z
\underbrace{a + b}_{\le 1} + c \stackrel{\text{(i)}}{=} d ==> a + b + c == d
x > 0 \text{ and } y > 0 \implies xy > 0 ==> x > 0 and y > 0 implies x*y > 0
x > 0 \wedge y > 0 ==> x > 0 and y > 0
x > 0 \iff y > 0 ==> (x > 0 implies y > 0) and (y > 0 implies x > 0)
x \in (0, 1] ==> 0 < x <= 1
x \in [1, \infty) ==> 1 <= x
n^2 + n = \mathcal{O}(n^2) ==> n^2 + n == O(n^2)
x' + x^{\prime} + x^{'} ==> x_prime + x_prime + x_prime
\hat p + w^* + \sigma_{\max}^2 ==> p_hat + w_star + sigma_max^2
R_{\text{emp}} + {x^*}^2 + \mathrm{OPT} + E ==> R_emp + x_star^2 + OPT + E_
n2^n + x{}^2 + \pi ==> n*2^n + x^2 + pi
a_1 + \sum_{i=2}^n a_{i+1} ==> a(1) + Sum(a(i + 1), (i, 2, n))
\mathbf{1}\{x > 0\} + 1_{\{x > 0\}} ==> Ind(x > 0) + Ind(x > 0)
\mathrm{err}(h)^2 + \cot x ==> err(h)^2 + cot(x)
"""


@pytest.mark.parametrize(("latex", "text"), table(READINGS))
def test_a_form_is_read(latex, text):
    assert str(Notation().read(latex)) == text


AMBIGUOUS = r"""
\log 1/\delta
\log(n)^2
\log n (1 + x)
\ln{2}n
1/2\sqrt{n}
1\frac12
f(x)
f(1 - x) + f(x)
err(1 - h)
loss + 1
\Gamma(n + 1)
F^c(t + x)
w^T x
\mu^1 - \mu^2
u^0
uv^T
p^{(n-k)}
\sup_x a - b
\sum_{i=1}^n a_i + \sum_{j=1}^n b_i
\sum_{i=1}^n (a + 1) - i
\mathbb{E}(X - a)^2
\mathbb{E}(X - a)(Y - b)
0 \le a \wedge b \le 1
|a/2b|
"""


@pytest.mark.parametrize("latex", AMBIGUOUS.strip().splitlines())
def test_an_ambiguous_form_is_refused_with_both_readings(latex):
    with pytest.raises(Ambiguous) as caught:
        Notation().read(latex)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert len(copy.readings) == 2
    assert all(" ".join(reading.split()) in copy.cause for reading in copy.readings)


REFUSALS = r"""
x^23 ==> first digit
\frac123 ==> first digit
2 3 ==> sign is missing
1e-3 ==> power of ten
0{,}5 ==> decimal
007 ==> leading zeros
1 + \dots + n ==> dots
1 \pm x ==> two formulas
x^\top y ==> transposes
x^{\mathsf T} y ==> transposes
\mathbf{w} + 1 ==> vector
\mathcal{H} + 1 ==> a set
\frac{d}{dx} x ==> derivatives
\frac{\mathrm{d}y}{\mathrm{d}x} ==> derivatives
\nabla x ==> derivatives
\log^{-1} x ==> inverse
\log \mathbb{E} X / n ==> brackets
|a|b|c| ==> two ways
2{a + b} ==> braces
-\underbrace{a + b}_c ==> braces
{ab}^2 ==> braces
\frac{a}{b}^2 ==> brackets
x != y ==> factorial
\mathsf{poly}(n) ==> definite
n!! ==> factorial
a + b \wedge c ==> reaches
x \le 1 \quad (1) ==> wide space
x \le 1 \; y \le 2 ==> comma
x \le 1 + O(n) ==> whole right side
n \in \mathbb{N} ==> integer
x \approx y ==> relations are
x < \infty ==> limit
\int_0^1 dx \, x ==> differential
\mathrm{poly}(n) ==> definite
x \text{ for all } y ==> words
\foo x ==> macro
(a + b ==> never closed
a + b) ==> never opened
a + ==> missing
(a < b) + 1 ==> number is needed
"""


@pytest.mark.parametrize(("latex", "cause"), table(REFUSALS))
def test_a_form_is_refused_with_its_cause(latex, cause):
    notation = Notation()
    with pytest.raises(FormulaError, match=cause) as caught:
        notation.read(latex)
    assert caught.value.text == latex
    assert not notation.spellings


@pytest.mark.parametrize(
    "latex",
    ["(" * 5000 + "x" + ")" * 5000, r"\log" * 4000 + " x", r"\sqrt" * 3000 + " x", "x+" * 20_000],
    ids=["brackets", "logarithms", "roots", "length"],
)
def test_a_huge_formula_is_refused(latex):
    with pytest.raises(FormulaError, match="at most"):
        Notation().read(latex)


def test_declarations_settle_what_a_letter_is():
    notation = notation_with(number=r"e h |\mathcal{H}| \mathbf{w}", function="L")
    found = notation.read(r"e h(t/2) + |\mathcal H|^2 \mathbf w + L(1 - x) + L_S(h) + \mathrm{e}")
    assert str(found) == "e*h*t/2 + size_H^2*w + L(1 - x) + L_S(h) + E"
    assert list(notation.opaque) == ["L_S"]
    for latex in ("L^{-1}(x)", "L'(x)"):
        with pytest.raises(FormulaError):
            notation.read(latex)


def test_the_base_of_log_can_be_set():
    assert str(Notation(parse("2")).read(r"\log x + \ln x")) == "log2(x) + ln(x)"


def test_a_probability_is_computed_only_if_its_randomness_is_declared():
    notation = notation_with(random="S")
    found = notation.read(r"\Pr[S > t \mid S > 0] + \operatorname{\mathbb{E}}[S^2] + E[S]")
    assert str(found) == "P(S > t | S > 0) + Mean(S^2) + Mean(S)"
    for latex in (r"\Pr[S > Y]", r"\Pr[S > \hat p]", r"\Pr_x[S > 0]", r"\Pr[t > 0]"):
        assert notation.opaque[notation.read(latex).text].kind == "probability"


def test_no_fixed_number_stands_for_a_random_quantity():
    for latex in (r"\|S\|", r"\mathbb{E}[Y \mid S]", r"\max_i S"):
        with pytest.raises(FormulaError, match="random"):
            notation_with(random="S").read(latex)


@pytest.mark.parametrize(
    ("latex", "kind"),
    table(
        r"""
        \Pr[\text{it fails}] ==> probability
        P(A) ==> probability
        P(x) ==> real
        \mathbb{1}[h(x) \ne y] ==> indicator
        I_{\{\tau < \infty\}} ==> indicator
        \left|\left| w \right|\right| ==> nonnegative
        ||w||_2 ==> nonnegative
        |\mathcal{H}| ==> nonnegative
        |\mathbf{A}| ==> real
        \mathrm{Var}(X) ==> nonnegative
        \operatorname{\mathbb{E}}_x[f(x)] ==> real
        \langle u, v \rangle ==> real
        \sup_{h \in H} |L(h) - 1| ==> real
        x_{ij} ==> real
        """
    ),
)
def test_an_opaque_quantity_has_its_evident_sign(latex, kind):
    notation = Notation()
    found = notation.opaque[notation.read(latex).text]
    assert (found.kind, found.arity, found.latex) == (kind, 0, latex)


@pytest.mark.parametrize(
    "body",
    [r"\|x_i\|", r"\Pr[\text{test $2i$ fails}]", "x_{ij}", r"\max_j x_{ij}", r"\mathbf{1}_{A_i}"],
)
def test_an_opaque_quantity_depends_on_the_index_that_it_mentions(body):
    notation = Notation()
    assert notation.read(rf"\sum_{{i=1}}^n {body}").args[0].args == (parse("i"),)
    assert notation.read(body, parameters=["i"]).args == (parse("i"),)


@pytest.mark.parametrize("symbol", ["x_i", r"\|x_i\|", "L(i)"])
def test_a_declared_symbol_cannot_hide_an_index(symbol):
    with pytest.raises(FormulaError, match="varies"):
        notation_with(number=symbol).read(rf"\sum_{{i=1}}^n {symbol}")


def test_different_latex_never_shares_a_name():
    notation = Notation()
    spelled = r"x x_i x^{(i)} x_{i,j} x_{(i)} \mathrm{x} \|x\| \|x\|_1 \phi \varphi \mathrm{phi}"
    names = [notation.read(latex).text for latex in spelled.split()]
    assert len(set(names)) == len(names)
    assert notation.read(r"\left\lVert {x} \right\rVert_{1}") == notation.read(r"\|x\|_1")


def test_two_epsilons_are_one_letter_with_a_warning():
    notation = Notation()
    assert notation.read(r"\epsilon") == notation.read(r"\varepsilon")
    assert len(notation.warnings) == 1


def test_a_list_shares_out_its_relation():
    found = Notation().read_list(r"0 < \delta < 1, a, b > 0, p, q \in [0, 1]")
    assert list(map(str, found)) == [
        "0 < delta < 1",
        "a > 0",
        "b > 0",
        "0 <= p <= 1",
        "0 <= q <= 1",
    ]
    for latex in ("0 < a, b < 1", r"n \ge 1,500"):
        with pytest.raises(FormulaError):
            Notation().read_list(latex)


def test_a_normal_law_is_written_with_its_variance():
    assert str(Notation().law(r"\mathcal{N}(\mu, \sigma^2)")) == "Normal(mu, sqrt(sigma^2))"
    assert str(Notation().law(r"\mathrm{Bin}(n, p)")) == "Binomial(n, p)"
    assert str(Notation().law(r"\mathrm{Lap}(0, b)")) == "Laplace(0, b)"
    assert str(Notation().law(r"\mathrm{Rad}")) == "Rademacher"


PIECES = r"""x d e P E 1 2 . , + - / = < ! ' ^ _ { } {} ( ) [ ] | \| \{ \}
\left \right \big \frac \sqrt \sum \sum_{i=1}^n \int_0^1 \log \max \Pr \mathbb \text \hat \over
\in \wedge \neg \underset \rm \infty \mathrm{d} \underbrace \quad \\ ² \implies"""


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=9).map(" ".join))
def test_any_input_is_refused_or_read_as_something_that_parses(latex):
    try:
        found = Notation().read_list(latex)
    except FormulaError:
        return
    assert all(parse(str(formula)) for formula in found)
