import re
import subprocess

import pytest

from pacproof.report.latex.pdf import typeset
from pacproof.report.latex.text import escape
from tests.typesetting import blemishes, needs_tex

AWKWARD = r"50% of a_b & x^2 \input{secret} #1 $5 ~ ] }"
SOUND = f"""
t = Theorem({AWKWARD!r}, source={AWKWARD!r})
t.let(x="real")
t.given("x >= 1")
t.note({AWKWARD!r} + " Erd\\u0151s \\u03b5 \\u2264 \\u4e2d " + "w" * 200)
t.erratum("x^2 >= x", given=["x > 0"], where={AWKWARD!r}, fix="[Assume] 2*x >= 2.")
t.calc("x^3", ">= x^2", ">= x")
t.have(" + ".join(f"x/{{k}}" for k in range(1, 40)) + " > 0")
t.have("1/(" + " + ".join(f"{{k}}*x" for k in range(1, 40)) + ") > 0")
t.conclude("x^3 >= x")
"""
FALSE = """
t = Theorem("Wrong")
t.let(x="real")
t.calc("x^2", ">= x", ">= x - 1")
t.conclude("x^2 >= x")
"""


@pytest.fixture
def theorem(tmp_path):
    def write(body):
        path = tmp_path / "mine.py"
        path.write_text(f"from pacproof import Theorem\n{body}")
        return path

    return write


def text_of(pdf):
    run = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    return " ".join(run.stdout.decode().split())


def test_what_fails_is_never_presented_as_proved(pacproof, theorem):
    run = pacproof("latex", theorem(FALSE))
    assert run.code == 1
    assert r"\pacfailed{Refuted}" in run.out
    assert r"\begin{proof}[Attempted proof]" in run.out
    assert r"\pacfailed{Not proved: its check fails}" in run.out
    assert "Therefore" not in run.out
    assert "This holds" not in run.out


@pytest.mark.usefixtures("shared_cache")
def test_assumed_and_finite_steps_are_marked(pacproof):
    run = pacproof("latex", "theorem_2_1", "--timeout", 120)
    assert run.code == 0
    assert r"\pacassumed{Assumed}" in run.out
    assert re.search(r"Finite check.*realises it \(for .*10.*that range only", run.out)


def test_the_errata_report_has_no_proofs(pacproof, theorem):
    out = pacproof("latex", theorem(SOUND), "--errata").out
    assert re.search(r"(?s)As printed.*Counterexample.*Fix", out)
    assert r"\begin{proof}" not in out
    assert "2*x" not in out


def test_a_step_that_uses_a_chain_refers_to_its_last_line(pacproof, theorem):
    path = theorem(
        't = Theorem("T")\nt.let(x="real")\n'
        't.calc("exp(x)", ">= 1 + x", "> x")\nt.conclude("exp(x) > x")'
    )
    out = pacproof("latex", path).out
    assert r"\eqref{pac:mine:2}" in out
    assert r"\label{pac:mine:2}" in out


def test_explain_adds_how_a_step_was_proved(pacproof, theorem):
    path = theorem('t = Theorem("T")\nt.let(x="real")\nt.conclude("exp(x) + exp(-x) >= 2 + x^2")')
    assert "was proved." in pacproof("latex", path, "--explain").out
    assert "was proved." not in pacproof("latex", path).out


def test_without_tex_it_says_what_to_install(pacproof, theorem, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    run = pacproof("latex", theorem(FALSE), "--pdf")
    assert run.code == 2
    assert "texlive-latex-base" in run.err


@pytest.mark.parametrize("options", [["--pdf", "--fragment"], ["-o", "no/such/folder.tex"]])
def test_impossible_outputs_are_bad_input(pacproof, theorem, options):
    assert pacproof("latex", theorem(FALSE), *options).code == 2


def test_any_character_becomes_ascii():
    assert escape("".join(map(chr, range(0x2400)))).isascii()


@needs_tex
def test_text_stays_text_and_long_lines_fit(pacproof, theorem, tmp_path):
    assert pacproof("latex", theorem(SOUND), "--pdf", "-o", tmp_path / "out.tex").code == 0
    text = text_of((tmp_path / "out.pdf").read_bytes())
    assert text.count(r"\input{secret}") == 5
    assert "50% of a_b &" in text
    assert not blemishes(typeset((tmp_path / "out.tex").read_text())[1])


@needs_tex
def test_fragments_need_only_the_ams_packages(pacproof, theorem):
    path = theorem(FALSE)
    pieces = [pacproof("latex", path, "--fragment", *more).out for more in ([], ["--errata"])]
    pdf, log = typeset(
        r"\documentclass{article}\usepackage{amsmath,amssymb,amsthm}\begin{document}"
        + "".join(pieces)
        + r"\end{document}"
    )
    assert "Refuted" in text_of(pdf)
    assert not blemishes(log)
