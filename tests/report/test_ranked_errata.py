"""An error counts once, the worst comes first, and only what is printed is called so."""

import json

import pytest

from pacproof import Theorem, TheoremError
from pacproof.cli import run
from pacproof.report.latex.errata import errata_report
from pacproof.report.referee import referee_page
from pacproof.report.wording.errata import by_rank, by_source

SQUARE = "A square can be small"


def theorem(title):
    t = Theorem(title, source="A draft")
    t.let(x="real")
    t.given("x >= 1")
    return t


@pytest.fixture(scope="module")
def results():
    late, early = theorem("Lemma 10"), theorem("Lemma 9")
    early.erratum("x > 1", error="Not strict", rank="edge case", where="(1)", fix="Write >=.")
    early.erratum("x^2 >= x", given=["x > 0"], error=SQUARE, where="(2)", fix="Assume x >= 1.")
    early.conclude("x >= 1")
    late.unspecified("c", about="the constant of R_S")
    known = late.cite("c >= 1", source="Folklore & 100%")
    fix = late.conclude("c*x^2 >= x", using=known)
    late.erratum(
        "x^2 >= x",
        given=["x > 0"],
        error=SQUARE,
        where="the statement",
        printed="Markov's x_i grows",
        construction="Take one term.",
        fix="Assume x >= 1.",
        fixed=fix,
        affects="statement",
    )
    return [late.check(), early.check()]


def test_an_error_has_all_its_places_in_the_order_of_the_source_and_its_worst_rank(results):
    errors = by_source(results)["A draft"]
    assert [(e.title, e.rank, e.theorems) for e in errors] == [
        (SQUARE, "false statement", ["Lemma 9", "Lemma 10"]),
        ("Not strict", "edge case", ["Lemma 9"]),
    ]
    assert by_rank(errors) == "1 false statement and 1 edge case"


def test_a_reconstruction_is_not_called_printed(results):
    lines = [line.strip() for line in referee_page(results)]
    assert "- Our formula: `x^2 >= x`, given `x > 0`" in lines
    assert lines.count("- As printed: `x^2 >= x`, given `x > 0`") == 1
    assert not any("%" in line for line in lines if "Folklore" not in line)


def test_the_report_shows_the_checked_fix_and_what_it_assumes(results):
    text = "\n".join(errata_report(results, fragment=False))
    assert text.count(r"\begin{pacerratum}") == 2
    assert r"\item[As printed] {}Markov's \(x_{i}\) grows" in text
    assert r"be the constant of \(R_{S}\)" in text
    assert r"\item[Assuming] {}A1." in text
    assert r"\item[A1] {}Folklore \& 100\%." in text


def test_a_fix_that_is_a_chain_names_what_its_links_assume():
    t = theorem("Lemma 1")
    t.unspecified("c")
    t.cite("c >= x", source="Folklore")
    chain = t.calc("c", ">= x", ">= 1")
    t.conclude("c >= 1")
    t.erratum("x > 1", where="(1)", fix="Write >=.", fixed=chain)
    assert r"\item[Assuming] {}A1." in "\n".join(errata_report([t.check()], fragment=False))


def test_a_family_shows_only_the_variables_of_its_claim():
    t = theorem("Rates")
    t.let(n="int")
    t.erratum("n^2 = O(n)", given=["n >= 1"], where="(3)", fix="Square it.")
    t.conclude("x >= 1")
    (found,) = (line for line in referee_page([t.check()]) if "grows" in line)
    assert "x =" not in found


def test_the_json_has_the_new_fields(tmp_path, capsys):
    file = tmp_path / "mine.py"
    file.write_text(
        "from pacproof import Theorem\nt = Theorem('T')\nfix = t.conclude('2 > 1', name='right')\n"
        "t.erratum('1 > 2', error='Reversed', rank='typo', where='(1)', fix='Swap.', fixed=fix)\n"
    )
    assert run(["check", str(file), "--json"]) == 0
    (found,) = json.loads(capsys.readouterr().out)["theorems"][0]["errata"]
    assert (found["error"], found["rank"], found["fixed"]) == ("Reversed", "typo", ["right"])


def test_misuse_is_refused():
    t = theorem("T")
    with pytest.raises(TheoremError, match="rank is one of"):
        t.erratum("x > 1", where="", fix="", rank="blunder")
    with pytest.raises(TheoremError, match="construction="):
        t.erratum("x > 1", where="", fix="", printed="x is large")
    with pytest.raises(TheoremError, match="an assumed step checks nothing"):
        t.erratum("x > 1", where="", fix="", fixed=t.argued("x >= 0", why="Clear."))
