"""Neither a ``let`` nor a suggestion can hide a false link."""

import pytest

VARIANCES = r"\mathrm{Var}(U+V) = \mathrm{Var}(U) + \mathrm{Var}(V)"


@pytest.mark.parametrize(
    "equation",
    [
        VARIANCES,
        r"\operatorname{Var}(X) = 2X",
        r"\Pr[A] = 1/2",
        r"P(A) = 1 - P(B)",
        r"\mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y]",
        r"\mathbb{E}(X) = X",
        r"E(X) = 2X",
        r"P(A) = |A|/6",
        r"\mathrm{Cov}(X, Y) = \mathbb{E}[XY]",
        r"\|u + v\| = \|u\| + \|v\|",
        r"\sum_{i=1}^9 a_i = 1",
        r"\sup_x f(x) = 1",
        r"\mathrm{Cov}(X, Y) = 0",
        r"f(x + y) = f(x) + f(y)",
        r"f(0) = 1",
        r"g(x, x) = x",
        r"H(X, Y) = H(X) + H(Y)",
        r"(a + b)^2 = a^2 + b^2",
        r"e^x = 1 + x",
        r"\sqrt{x^2} = x",
        r"n - 1 = m",
        r"x = 2x - 1",
        r"p = \Pr[X > p]",
        r"a_{t+1} = a_t + 1",
        r"\mathbf{w}^\top x = 1",
    ],
)
def test_a_link_that_repeats_a_let_of_no_name_is_only_assumed(links, equation):
    [result] = links(f"let {equation}", equation)
    assert result.verdict == "assumed"
    assert [found.statement for found in result.rests_on] == [result.step.statement.text]


def test_only_what_uses_such_a_let_rests_on_it(links):
    displays = [r"\mathrm{Var}(V) + \mathrm{Var}(U) = \mathrm{Var}(U+V)", r"x^2 \ge 0"]
    displays += [
        r"\mathrm{Var}(U+V) \ge \mathrm{Var}(U)",
        r"2 \mathrm{Var}(U+V) \ge \mathrm{Var}(U)",
    ]
    found = [(r.verdict, len(r.rests_on)) for r in links(f"let {VARIANCES}", *displays)]
    assert found == [("assumed", 1), ("proved", 0), ("proved", 1), ("proved", 1)]


def test_lets_in_a_circle_are_assumed(links):
    [result] = links("let x = 2y; let y = x - 1; let z = x", "z = 2")
    assert (result.verdict, len(result.rests_on)) == ("proved", 2)


@pytest.mark.parametrize(
    "equation",
    [
        *("y = 2x", r"\hat{p}_n = k/2", "x = x' + 1", "x^* = 2x", r"\mathrm{OPT} = 3k", "a_t = 2t"),
        *("x = x_1 + x_2", "g(k, n) = k + n", r"\Delta t = 2h", r"\hat\sigma^2 = 2v", "P(x) = x^2"),
    ],
)
def test_a_name_is_defined_on_nothing(links, equation):
    [result] = links(f"let {equation}", equation)
    assert (result.verdict, result.rests_on) == ("proved", [])


@pytest.mark.parametrize(
    ("displays", "defining"),
    [
        ([r"m = 2k + 1"], [0]),
        ([r"g := 2k + 1"], [0]),
        ([r"m = 2k + 1", r"m = 3k - 1"], [0]),
        ([r"\Pr[X > m] \le 1", r"m = 2k + 1"], []),
        ([r"a + b \le m = 2k"], []),
        ([r"m = a + b \le 2k"], []),
        ([VARIANCES, r"\Pr[U \ge 1] = \Pr[U^2 \ge 1]", r"\|w\| = 2k", r"\mathbb{E}[X] = np"], []),
    ],
)
def test_only_a_new_name_is_taken_to_be_defined(links, displays, defining):
    results = links("", *displays)
    assert [n for n, result in enumerate(results) if result.role == "definition"] == defining
    assert not any("let" in result.suggestion for result in results)


@pytest.mark.parametrize(
    ("first", "second"),
    [(r"w := w - \eta g", r"\eta g = 0"), (r"x = 2x - 1", "x^2 = 1"), (VARIANCES, VARIANCES)],
)
def test_an_update_or_an_equation_is_no_definition_to_build_on(links, first, second):
    result = links("", first, second)[-1]
    assert result.fact is None or result.rests_on


@pytest.mark.parametrize(
    "display",
    [
        r"\Pr[|T| \ge \epsilon] \le 2 e^{-\frac{\epsilon^2}{2 m w^2}}",
        r"\Pr[A] \le \Pr[B] + n",
        r"\Pr[A] \ge 1 - n",
        r"\Pr[A] \le \Pr[A]^2 + n",
        r"\|w\| \ge -t",
        r"\delta \le 2 m",
        r"e^{-n t} \le m",
        r"\sum_{i=1}^{\alpha} i \le \alpha^9 - \alpha^{10}",
        r"\lfloor \epsilon \rfloor = \lfloor \epsilon^2 \rfloor",
        r"\sqrt{a - b} + \sqrt{b - a} + a \le b",
        r"m \ge 2k + 1",
        r"m \ge 1",
        r"q + \sqrt{3aq} \le q + \sqrt{3} a",
        r"1 - \delta > 0",
    ],
)
def test_no_hypothesis_is_suggested_that_trivialises_or_restates_the_link(links, display):
    [result] = links("", display)
    assert result.verdict == "unknown"
    assert result.suggestion in ("", "cite REASON")


@pytest.mark.parametrize(
    "display",
    [r"\sqrt{ab} \le \frac{a+b}{2}", r"(1-p)^m \le e^{-pm}", r"\|w\| \le \|w\| \cdot (1 + t)"],
)
def test_a_suggestion_that_leaves_something_to_prove_is_made_and_works(links, display):
    [result] = links("", display)
    assert result.advice == "it is proved with"
    assert links(result.suggestion.replace("\n", "; "), display)[0].verdict == "proved"
