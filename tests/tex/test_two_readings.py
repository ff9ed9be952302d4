"""A form with two readings gets a verdict only if both agree, or the scope settles it."""

import pytest

NO_VERDICT = ("unknown", "skipped")


@pytest.mark.parametrize(
    "quantity",
    [
        *(r"P[N]", r"P(N)", r"P[V_m]", r"P\{N\}", r"P[A]", r"P[X^2]", r"P[2A]", r"P[XY]"),
        *(r"P[N \mid X > 0]", r"P(x \mid y = 1)", r"P[\text{number of visits}]", r"P_n[f]"),
        *(r"P(\mathrm{loss}(h))", r"\mathbb{P}[N]", r"\mathbb{P}_n(f)", r"\mathbf{P}[X + Y]"),
        *(r"\mathsf{P}(\bar{X})", r"\mathbb{I}(U;V)", r"\mathbb{I}[A;B]", r"\mathbb{I}(A, B)"),
        *(r"\mathbb{I}(U;V \mid W = w)", r"I(X = x; Y)", r"I(X \to Y)", r"\mathbb{I}(X)"),
        *(r"\mathbb{I}_A(U;V)", r"\mathbb{I}_N", r"\mathbf{1}_N", r"\chi^2_{k=3}"),
        r"I(\theta \mid x = 1)",
    ],
)
def test_what_holds_no_event_is_not_taken_to_be_at_most_one(links, quantity):
    [result] = links("", rf"{quantity} \le 1")
    assert result.verdict in NO_VERDICT


@pytest.mark.parametrize(
    "quantity",
    [
        *(r"\Pr[N]", r"P[N > 1]", r"P(A)", r"P(A \mid B)", r"P[F \cap G]", r"P(G^c)", r"P(A, B)"),
        *(r"P(\text{it fails})", r"\mathbb{P}[\mathcal{E}_t]", r"\mathbb{P}(\bar{E})", "1_S"),
        *(r"\mathbb{P}\left(\bigcup_i G_i\right)", r"\mathbb{I}[x \in S]", r"\mathbb{I}(A)"),
        *(r"I(x > 0, y > 0)", r"\mathbf{1}_T(x)", r"\mathbb{I}_{\{X > 0\}}"),
    ],
)
def test_an_event_keeps_its_range(links, quantity):
    assert links("", rf"{quantity} \le 1")[0].verdict == "proved"


@pytest.mark.parametrize(
    ("annotations", "displays"),
    [
        ("assume m > 0", [r"\mathbb{P}(G) \le 1 + m"]),
        ("assume B > 0", [r"P(B) \le 1"]),
        ("", [r"E \ge 2k", r"\mathbb{P}(E) \le 1"]),
        ("assume m > 0", [r"\mathrm{Var}(X, Y) \ge 0"]),
        ("assume m > 0", [r"\mathbb{V}^\pi(s) \ge 0"]),
        # A letter that is applied anywhere is no factor, though it is a number too.
        ("assume G > 0", [r"G(u) - G(v) = G \cdot (u - v)"]),
        ("symbol G", [r"G(2u) = 2Gu"]),
        ("integer G", [r"G(u^2) = G u^2"]),
        ("let G = 2", [r"G(0) = 0"]),
        ("assume G > 0", [r"G^2(u) = G^2 u"]),
        ("assume G > 0", [r"\sup_u G(u) \le 1", r"G(u + v) = Gu + Gv"]),
        ("assume G > 0", [r"G(u + v) = Gu + Gv", r"G(w) \approx 1", r"G(u - v) = Gu - Gv"]),
        ("assume G > 0", [r"G(u/2) + G(v/2) = G((u + v)/2)"]),
        ("assume G > 0", [r"G(-u) + G(-v) = G(-u - v)"]),
        ("", [r"(f + g)(x) = fx + gx"]),
        # A letter that is only ever seen before a bracket may be a function.
        ("assume s > 0", [r"q(s + 1) = (s + 1)^2"]),
        ("", [r"f(x + 1) - f(x - 1) = f(y + 1) - f(y - 1)"]),
        ("", [r"R(f) \ge 0", r"f(x + y) + f(x - y) = f(x + z) + f(x - z)"]),
        ("", [r"f_t(x + y) + f_t(x - y) = f_t(x + z) + f_t(x - z)"]),
        ("assume s > 0", [r"c(s + 1)^2 \ge 0"]),
        ("", [r"k(n - 1)! \ge 1"]),
        (r"assume c(1 - p) \ge 5", [r"p \ne 1"]),
        ("let y = q(s + 1)", [r"y = 0"]),
        (r"assume \Delta u > 0, \Delta v > 0", [r"\frac{\Delta u}{\Delta v} = \frac{u}{v}"]),
        ("", [r"\Delta x \, y = x \, \Delta y"]),
        ("", [r"\delta u \cdot \delta u = u \cdot \delta u^2 \cdot \frac{\delta u}{u^2}"]),
        ("", [r"\pi (1 - \pi) \le 1/8"]),
        ("assume a > 0", [r"\pi a + (1 - \pi) a^2 \ge 3a - 3a^2"]),
        ("", [r"\pi(a \mid s) \le 1", r"\pi \ge 3"]),
        ("", [r"e(1 - e) \le 1/8"]),
        # The prose may say that a letter is a constant.
        (r"assume C > 0, m \ge 1", [r"C/m = O(1/m)"]),
        (r"assume 0 < \kappa, m \ge 1", [r"\kappa m = \Omega(m)"]),
        (r"assume c_1 > 0", [r"2 c_1 = O(1)"]),
    ],
)
def test_a_link_that_depends_on_the_reading_gets_no_verdict(links, annotations, displays):
    assert links(annotations, *displays)[-1].verdict in NO_VERDICT


@pytest.mark.parametrize(
    ("annotations", "display", "verdict"),
    [
        ("", r"n(n + 1)/2 = \frac{n^2 + n}{2}", "proved"),
        ("", r"\eta(1 - \eta) \le 1/4", "proved"),
        ("", r"a(b + c) = ab + ac", "proved"),
        ("", r"f(x + y) = f(y + x)", "proved"),
        ("assume n > 0, p < 1", r"n(1 - p) > 0", "proved"),
        ("assume n > 0", r"n(1 - p) > 0", "refuted"),
        ("assume m > 0", r"2m(\epsilon/2)^2 \ge 0", "proved"),
        ("assume m > 0", r"m(\epsilon/2) = m \epsilon/2", "proved"),
        ("assume G > 0", r"G \cdot (u) = Gu", "proved"),
        ("let g(k) = k(1 + c)", r"g(2) = 2 + 2c", "proved"),
        (r"assume \Delta > 0, v > 0", r"\frac{\Delta u}{\Delta v} = \frac{u}{v}", "proved"),
        (r"assume \Delta u > 0", r"2 \Delta u > \Delta u", "proved"),
        (r"symbol \Delta u > 0", r"\Delta u > 1", "refuted"),
        ("", r"\pi(1 - \pi) \le 1/4", "proved"),
        ("", r"1 - \pi/4 < \pi^2/6", "proved"),
        ("", r"\frac{1 - e^2}{1 - e} > 3", "proved"),
        (r"assume m \ge 1", r"m^2 = O(m)", "refuted"),
        (r"assume m \ge 1", r"m = O(1)", "refuted"),
        (r"assume 0 < C < 5, m \ge 1", r"C/m = O(1/m)", "proved"),
    ],
)
def test_what_the_scope_settles_or_both_readings_share_is_decided(
    links, annotations, display, verdict
):
    assert links(annotations, display)[-1].verdict == verdict


@pytest.mark.parametrize(
    ("annotations", "display", "verdict"),
    [
        (r"symbol \ell_1(u) \ge 0, \ell_2(u) \ge 0", r"\ell_2(u) \le \ell_1(u)", "unjustified"),
        (r"symbol \|u\|_1 > 0, \|u\|_2 > 0", r"\|u\|_2 \le \|u\|_1", "proved"),
        (r"symbol \|u\| > 0, \|v\| > 0", r"\|u\| \le \|v\|", "refuted"),
        (r"symbol \|w\| \le B", r"\|w\|^2 \le B^2", "proved"),
        (r"symbol \|w\| \le B", r"\|w\|^2 \le B", "refuted"),
        (r"symbol \Pr[A] > 0", r"\Pr[A]^2 \le \Pr[A]", "proved"),
    ],
)
def test_a_symbol_is_not_refuted_at_values_that_it_cannot_have(
    links, annotations, display, verdict
):
    assert links(annotations, display)[-1].verdict == verdict
