"""Input far past any real use is refused, or answered, within 4 GB."""

import io
import json

import pytest

from pacproof import FormulaError, Theorem
from pacproof.cli import batch, run
from pacproof.syntax.meaning import MAX_EXPANDED_DEPTH
from pacproof.tex.formulas import Notation
from pacproof.vc import reading

BRACKETS = "(" * 20_000 + "1" + ")" * 20_000
HUGE = ["10^10^10^10", "factorial(10^12)", "binomial(10^12, 10^11)", "Sum(i, (i, 1, 10^12))"]
HUGE += ["2 + (x^2 + 2)^(10^9)", "floor(exp(10^12))", "exp(exp(exp(exp(10))))", "9e9999^9e9999"]
HUGE_LATEX = ["10^{10^{10^{10}}}", "(10^{12})!", r"\binom{10^{12}}{10^{11}}", "10^{999999999}"]
THEOREM = 'from pacproof import Theorem\nt = Theorem("Large")\nt.let(x="real")\n'


def verdicts(ran):
    return [json.loads(line)["verdict"] for line in ran.out.splitlines()]


def write_batch(folder, claims):
    (folder / "claims.jsonl").write_text("\n".join(map(json.dumps, claims)))
    return "claims.jsonl"


@pytest.mark.parametrize(("flags", "numbers"), [([], HUGE), (["--latex"], HUGE_LATEX)])
def test_a_huge_number_is_never_computed_and_never_called_small(pacproof, tmp_path, flags, numbers):
    claims = [{"claim": f"{number} < 3"} for number in (*numbers, BRACKETS)]
    ran = pacproof("prove", "--batch", write_batch(tmp_path, claims), "--timeout", 1, *flags)
    *answered, deep = verdicts(ran)
    assert (len(answered), deep, ran.code) == (len(numbers), "error", 2)
    assert set(answered) <= {"refuted", "unknown"}


def test_a_binomial_law_may_have_a_trillion_trials(pacproof):
    law = "S:Binomial(10^12, 1/2)"
    assert pacproof("prove", "P(S >= 5*10^11) < 1/3", "--var", law, "--timeout", 0.2).code in (1, 3)


@pytest.mark.parametrize("number", HUGE[:2])
def test_tighten_ends_on_a_huge_number(pacproof, number):
    assert pacproof("tighten", f"{number} <= c", "--minimize", "c", "--timeout", 0.5).code == 3


@pytest.mark.parametrize(
    "command", [["prove"], ["parse"], ["tighten", "--minimize", "c"], ["parse", "--latex"]]
)
def test_deep_brackets_are_refused(command, capsys):
    assert run([*command, f"{BRACKETS} <= c"]) == 2
    assert "at most" in capsys.readouterr().err


@pytest.mark.parametrize("number", ["1e999999999", BRACKETS], ids=["digits", "brackets"])
def test_a_theorem_file_is_refused_at_the_line(tmp_path, capsys, number):
    (tmp_path / "large.py").write_text(f'{THEOREM}t.conclude("{number} > 3")')
    assert run(["check", str(tmp_path / "large.py")]) == 2
    assert "large.py:4:" in capsys.readouterr().err


def test_a_document_is_checked_past_its_huge_links(pacproof, tmp_path):
    links = "".join(f"\\[ {side} < 3 \\]\n" for side in (BRACKETS, *HUGE_LATEX[:2], "2"))
    (tmp_path / "large.tex").write_text(links)
    assert "4 links: 1 proved" in pacproof("check", "large.tex", "--timeout", 3).out


@pytest.mark.parametrize("opening", ["ceil(", "max(1, 2, 3, 4, 5, 6, 7, 8, "])
def test_depth_is_counted_once_a_formula_is_written_out(opening, capsys):
    assert run(["prove", f"{opening * 97}x{')' * 97} > 0"]) == 2
    assert "written out in full" in capsys.readouterr().err


def test_the_deepest_term_can_be_checked_and_one_level_more_is_refused():
    t = Theorem("Deep")
    t.let(x="real")
    t.define("g(k)", "exp(" * 10 + "k" + ")" * 10)
    tens, ones = divmod(MAX_EXPANDED_DEPTH - 2, 10)
    deepest = "g(" * tens + "exp(" * ones + "x" + ")" * (tens + ones)
    with pytest.raises(FormulaError, match="levels deep"):
        t.have(f"exp({deepest}) > 0")
    t.conclude(f"{deepest} > 0")
    assert t.check(timeout=1).steps[0].verdict in ("proved", "unknown")


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "zero.py"],
        ["check", "zero.tex"],
        ["check", "--locked", "theorem_2_4"],
        ["shatter", "/dev/zero"],
        ["prove", "--batch", "/dev/zero"],
    ],
    ids=" ".join,
)
def test_an_endless_file_is_refused(pacproof, tmp_path, arguments):
    for name in ("zero.py", "zero.tex", "pacproof.lock"):
        (tmp_path / name).symlink_to("/dev/zero")
    ran = pacproof(*arguments)
    assert ran.code == 2
    assert "larger than" in ran.err or "not a regular file" in ran.err


def test_a_lock_with_an_endless_number_is_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pacproof.lock").write_text(f'{{"format": {"1" * 5000}}}')
    assert run(["check", "--locked", "theorem_2_4"]) == 2
    assert "not a lock" in capsys.readouterr().err


def test_a_batch_has_a_limit_on_its_lines(tmp_path, capsys):
    (tmp_path / "claims.jsonl").write_text("{}\n" * (batch.MAX_LINES + 1))
    assert run(["prove", "--batch", str(tmp_path / "claims.jsonl")]) == 2
    assert "split it" in capsys.readouterr().err


def test_an_id_that_json_cannot_hold_is_an_error(tmp_path, capsys):
    (tmp_path / "claims.jsonl").write_text('{"id": 1e999999999, "claim": "1 < 2"}')
    assert run(["prove", "--batch", str(tmp_path / "claims.jsonl")]) == 2
    assert json.loads(capsys.readouterr().out)["id"] == 1


@pytest.mark.parametrize(
    ("row", "count", "what"),
    [(b"a,b,c\r", reading.MAX_LINES, "lines"), (b"a,", reading.MAX_CELLS, "cells")],
)
def test_a_sheet_has_a_limit_on_its_lines_and_cells(row, count, what):
    with pytest.raises(reading.TripletError, match=f"at most {count:,} {what}"):
        reading.read_file(io.BytesIO(row * (count + 1)))


def test_a_pile_of_accents_is_refused_and_a_long_name_is_not():
    assert reading.read_triplets(f"a,b,{'点' * 100}".encode()).triplets == [("a", "b", "点" * 100)]
    with pytest.raises(reading.TripletError, match="line 2: a letter has at most 30 accents"):
        reading.read_triplets(("a,b,c\nb,c,d" + "\u0301\u0316" * 100_000).encode())


def test_thousands_of_bars_that_pair_in_two_ways_are_refused():
    with pytest.raises(FormulaError):
        Notation().read("|x|" * 6000)


def test_a_million_points_get_a_bracket(pacproof):
    ran = pacproof("vc", "--points", 10**6, "--dim", 3)
    assert ran.code == 3
    assert "and 499999499999" in ran.out


def test_a_huge_dimension_or_count_of_jobs_costs_nothing(pacproof):
    ran = pacproof("vc", "--points", 4, "--dim", 10**12, "--jobs", 10**6, "--tries", 10**30)
    assert "the VC dimension is 5" in ran.out


@pytest.mark.parametrize("p", ["1001", "1/1001", "1e999999999", "9" * 5000], ids=lambda p: p[:12])
def test_a_huge_p_is_refused(p):
    assert run(["vc", "--points", "4", "--dim", "2", "--p", p]) == 2


def test_formulas_and_documents_run_no_code(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "__import__('os').mkdir('ran')"
    lines = [r"\immediate\write18{mkdir ran}", r'\input{|"mkdir ran"}', r"\input{code.py}"]
    (tmp_path / "code.py").write_text(code)
    (tmp_path / "paper.tex").write_text("\n".join([*lines, r"\[ 1 < 2 \]"]))
    assert run(["prove", f"{code} > 0"]) == 2
    assert run(["check", "paper.tex"]) == 0
    assert not (tmp_path / "ran").exists()
