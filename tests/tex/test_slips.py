"""Slips that are flagged for all the doubt around them, each with the edit that undoes it."""

import pytest

E = r"\mathbb{E}"
SLIPS = {
    "a chain that turns": (
        r"Let $h^*$ be given. Then \[ 0 \le \min_{h \in H} L(h) \ge L(h^*) \le 1 \]",
        r"\min_{h \in H} L(h) \le L(h^*)",
    ),
    "a number beside a unit vector": (
        r"Let $u$ be a unit vector. \[ \|u+v\|^2 = \|u\|^2 + 4\langle u, v\rangle + \|v\|^2 = c\]",
        r"2\langle u, v\rangle",
    ),
    "a sign beside a bar that may be a complement": (
        r"\[ \Pr[\bigcap_{i=1}^k E_i] = 1 + \Pr[\bigcup_{i=1}^k \overline{E}_i] \ge c \]",
        r"1 - \Pr",
    ),
    "a factor of an integral": (
        r"\[ \int_0^1 \beta t \|y - x\|^2 dt = \frac{\beta}{4} \|y - x\|^2 \]",
        r"\frac{\beta}{2}",
    ),
    "a fraction upside down": (
        rf"\[ \Pr[|Z - {E}[Z]| \ge t] \le \frac{{t^2}}{{\mathrm{{Var}}(Z)}} \]",
        r"\frac{\mathrm{Var}(Z)}{t^2}",
    ),
    "a letter under an accent": (
        r"\[ \frac{3LR / (n \overline{R})}{L/3} = \frac{9R}{n \overline{n}} \]",
        r"\overline{R}",
    ),
    "a random letter outside its mean": (
        rf"\[ \Pr[|Z - {E}[Z]|^2 \ge t^2] \le \frac{{{E}[(Z - {E}[Z])^2]}}{{Z^2}} \]",
        "{t^2}",
    ),
    "an index beside one that has a range": (
        r"Let $\Delta_i = \mu_1 - \mu_i$ for $2 \le i \le n$. Then"
        r"\[ \frac{(\mu_1 - \mu_i)^2}{8} + \Delta_i = \frac{\Delta_i^2}{4} + \Delta_i \]",
        "{8}",
    ),
}


@pytest.mark.parametrize(("body", "repair"), SLIPS.values(), ids=SLIPS)
def test_one_link_is_a_suspect_with_its_repair(text, body, repair):
    [suspect] = [result for result in text(body, seconds=60) if result.suspect]
    assert suspect.counterexample.verdict == "refuted"
    assert repair in suspect.repair


def test_a_tail_bound_is_not_repaired_by_emptying_its_event(text):
    [result] = text(r"\[ \Pr\left[|X| \ge \frac{\log(2/\delta)}{2n}\right] \le \delta \]")
    assert (result.suspect, result.repair) == (False, "")
