"""A theorem about independence and conditioning goes through every command."""

import json

import pytest

THEOREM = """
from pacproof import Theorem

t = Theorem("A chosen hypothesis")
t.let(n="int", d="int", H="random int", X="random")
t.let("L(h, i)", "random")
t.let("G(k: int)", "random Vector(d)")
t.given("d >= 1", "independent(X, G(i), (i, 1, n))", "iid(L(H, i), (i, 1, n))", "integrable(X)")
t.given("Mean(X | G(j), (j, 1, n - 1)) <= 1/2")
t.conclude("Mean(X | G(j), (j, 1, n - 1)) <= 1/2")
t.conclude("iid(L(H, i), (i, 1, n))")
"""


@pytest.fixture
def chosen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "chosen.py").write_text(THEOREM)
    return file


def test_its_certificate_replays_and_says_what_it_proves(pacproof, chosen):
    checked = pacproof("check", chosen, "--certificates", "out", "--jobs", 1)
    assert checked.code == 0
    assert "let G(k) be a random vector of dimension d for every integer k" in checked.out
    replayed = pacproof("replay", *(chosen.parent / "out").iterdir())
    assert replayed.code == 0
    assert "G: random Vector(d)" in replayed.out
    assert "iid(L(H, i), (i, 1, n))" in replayed.out


def test_independence_that_it_does_not_need_is_listed(pacproof, chosen):
    unused = pacproof("check", chosen, "--unused", "--jobs", 1, "--timeout", 3).out
    assert "independent(X, G(i), (i, 1, n))" in unused.rpartition("holds")[2]


@pytest.mark.parametrize(
    "edit", [('H="random int"', 'H="int"'), ("random Vector(d)", "random Vector(d + 1)")]
)
def test_the_lock_notices_another_kind(pacproof, chosen, edit):
    assert pacproof("lock", chosen, "--jobs", 1).code == 0
    assert pacproof("check", chosen, "--locked", "--jobs", 1).code == 0
    chosen.write_text(THEOREM.replace(*edit))
    assert json.loads(pacproof("check", chosen, "--locked", "--json", "--jobs", 1).out)[
        "regressions"
    ]


def test_it_is_typeset_and_reported(pacproof, chosen):
    assert r"\text{are i.i.d.}" in pacproof("latex", chosen, "--jobs", 1).out
    assert pacproof("report", chosen, "-o", "site", "--jobs", 1).code == 0
    pages = "".join(page.read_text() for page in (chosen.parent / "site").rglob("*.html"))
    assert "a random integer" in pages
    assert "independent</mtext>" in pages
    assert r"\mid" not in pages


def test_the_command_line_takes_a_kind_of_two_words(pacproof):
    arguments = ("--var", "K(i: int):random int", "--assume", "K(1) > 0")
    assert pacproof("prove", "K(1) >= 1", *arguments).code == 0
