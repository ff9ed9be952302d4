"""An author's LaTeX, from the file to its verdicts."""

import json
import re
import shutil
from pathlib import Path

import pytest

DRAFT = Path(__file__).parents[1] / "cases" / "draft.tex"
MANUAL = Path(__file__).parents[2] / "docs" / "checking-latex.md"


def lemma(annotations, *displays, label="", stated=""):
    lines = [r"\begin{lemma}"]
    lines += [rf"\label{{{label}}}"] * bool(label)
    lines += [f"% pacproof: {line}" for line in annotations.split("; ") if line]
    lines += [rf"\[ {stated} \]"] * bool(stated)
    lines += [r"\end{lemma}", r"\begin{proof}"]
    for display in displays:
        formula, _, directive = display.partition(" % ")
        lines.append(rf"\[ {formula} \]" + (f" % pacproof: {directive}" if directive else ""))
    return "\n".join([*lines, r"\end{proof}", ""])


def paper(*parts, preamble=""):
    head = "\\documentclass{article}\n\\newtheorem{lemma}{Lemma}\n"
    body = "".join(parts)
    return f"{head}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


@pytest.fixture
def check(pacproof, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*parts, preamble="", timeout=10):
        (tmp_path / "paper.tex").write_text(paper(*parts, preamble=preamble))
        done = pacproof("check", "paper.tex", "--json", "--timeout", timeout)
        done.scopes = json.loads(done.out)["theorems"] if done.out else []
        done.steps = [step for scope in done.scopes for step in scope["steps"]]
        done.verdicts = " ".join(step["verdict"] for step in done.steps)
        return done

    return run


def test_the_draft_gives_its_expected_verdicts_at_their_lines(pacproof):
    lines = enumerate(DRAFT.read_text().splitlines(), 1)
    expected = {n: found[1] for n, line in lines if (found := re.search(r"expect: (\w+)", line))}
    done = pacproof("check", DRAFT, "--json")
    scopes = json.loads(done.out)["theorems"]
    assert {s["line"]: s["verdict"] for scope in scopes for s in scope["steps"]} == expected
    assert [scope["verdict"] for scope in scopes] == ["holds", "fails", "fails"]
    assert [found["source"] for found in scopes[0]["rests_on"]] == ["the union bound"]
    assert done.code == 1
    again = json.loads(pacproof("check", DRAFT, "--json").out)["theorems"]
    assert all(s["cached"] for t in again for s in t["steps"] if s["verdict"] != "skipped")


def test_the_text_shows_each_reading_and_counts_all_links(pacproof):
    out = pacproof("check", DRAFT).out
    assert "draft.tex:34: refuted: (E/4)^(n*p) <= exp(-n*p/2)" in out
    assert out.endswith("8 links: 4 proved, 1 assumed, 2 refuted, 1 skipped\n")


@pytest.mark.parametrize(
    ("annotations", "displays", "verdicts", "code"),
    [
        ("assume x > 0", [r"x \Pr[A] \le x", r"\|w\| + x > 0"], "proved proved", 0),
        ("assume x > 0", [r"\Pr[A] \le x", r"\Pr[B] \le 1/2"], "unjustified unjustified", 1),
        ("assume x > 0", [r"\mathbb{E}[Z] + x > 0"], "unjustified", 1),
        ("assume x > 0", [r"\Pr[A] \le x % cite Markov", r"x \le 1"], "assumed refuted", 1),
        ("assume x > 0", [r"\Pr[A] \le x % cite it", r"2 \Pr[A] < 3x"], "assumed proved", 0),
        ("assume x > 0", [r"x \le 1 % cite it"], "refuted", 1),
        ("assume x > 0", [r"\Pr[A] \le -x % cite it"], "vacuous", 1),
        (r"integer n \ge 1", [r"\Pr[A] = 1/n % cite counting"], "assumed", 0),
        (r"integer n \ge 1", [r"\|w\| = O(1)"], "unknown", 3),
        (r"integer n \ge 1", [r"3n + 1 = O(n)"], "proved", 0),
        ("assume x > 0", [r"x \approx 1 % cite Taylor", r"x \le 1"], "assumed refuted", 1),
        ("assume x > 0", [r"x \approx 1", r"x^2 > 0"], "skipped proved", 3),
        ("assume x > 0", [r"x = 1 % skip", r"x^2 > 0"], "skipped proved", 0),
        ("assume x > 0", [r"x = 1 % skip", r"x \le 1"], "skipped refuted", 1),
        ("assume x > 0", [r"y := 2x", r"y > 0"], "skipped proved", 0),
        ("assume x > 0; let y = 2x", [r"y := 2x", r"y > 0"], "proved proved", 0),
        ("let z = 2y; let y = x^2", [r"z \ge 0"], "proved", 0),
        ("let g(k) = k^2", [r"g(2x) = 4 g(x)"], "proved", 0),
        ("assume x > 0", [r"x > 1 \implies x^2 > 1", r"x > 1 \iff x > 2"], "proved refuted", 1),
        ("assume x > 1, x < 0", [r"x > 5"], "vacuous", 1),
        ("assume x > 0", [r"\ln(x - 1) \le x"], "undefined", 1),
        (r"let S \sim \mathrm{Bin}(4, 1/2); let Y = 2S", [r"\mathbb{E}[Y] = 4"], "proved", 0),
        (r"let g(k) = k + \Pr[X > k]", ["g(2) - g(1) = 1"], "unjustified", 1),
        (r"let \sigma^2 = 4", [r"\sigma^2 > 3", r"\sigma^4 = 16"], "proved proved", 0),
        ("log base 2", [r"\log 8 = 3", r"\ln 8 = 3"], "proved refuted", 1),
        ("assume 0 < e < 1", [r"e^2 < e"], "proved", 0),
        (r"assume n \ge e", [r"\ln n \ge 1"], "proved", 0),
        (r"integer k \le n", [r"k(k - 1) \ge 0", r"n(n - 1) \ge 0"], "proved refuted", 1),
        (r"integer m, n \ge 1", [r"m n \ge 1"], "proved", 0),
        ("function L", [r"L(h) - L(g) + L(g) = L(h)", r"L(h) = L(g)"], "proved unjustified", 1),
        (r"symbol \|w\| \ge 1", [r"\|w\| \ge 2"], "refuted", 1),
    ],
)
def test_an_annotated_scope(check, annotations, displays, verdicts, code):
    done = check(lemma(annotations, *displays))
    assert (done.verdicts, done.code) == (verdicts, code)


@pytest.mark.parametrize(
    ("annotations", "display", "proved"),
    [
        ("", r"\sum_{i=1}^n x_i = n x_i", False),
        ("", r"\sum_{i=1}^n \Pr[A_i] = n \Pr[A_i]", False),
        ("", r"\sum_{i=1}^n \Pr[A_i] \le n", True),
        ("", r"\sum_{t=1}^n (a_{t+1} - a_t) = a_{n+1} - a_1", True),
        ("symbol x_i", r"\sum_{i=1}^n x_i = n x_i", False),
        ("let a = 2i", r"\sum_{i=1}^n a = n a", False),
        ("let a_i = 2i", r"\sum_{i=1}^n a_i = n(n+1)", True),
        (r"assume x_i \ge 0", r"\sum_{i=1}^n x_i \ge 0", True),
        (r"assume x_i \ge 0; integer i", r"\sum_{i=1}^n x_i \ge 0", False),
        (r"assume x_t \ge 0", r"x_{t+1} \ge 0", False),
    ],
)
def test_a_term_with_an_index_varies_with_it(check, annotations, display, proved):
    done = check(lemma(rf"integer n \ge 1; {annotations}", display), timeout=10 if proved else 2)
    assert done.verdicts in (["proved"] if proved else ["unjustified", "unknown", "skipped"])


def test_a_statement_follows_from_the_chain_in_its_proof(check):
    chain = r"\Pr[A] \le \|w\| \le \|v\| \le \|u\| \le x % cite four lemmas"
    done = check(lemma("assume x > 0", chain, stated=r"\Pr[A] < 2x"))
    assert done.verdicts == "proved assumed assumed assumed assumed"
    assert len(done.steps[0]["rests_on"]) == 4


def test_nothing_fails_without_annotations_and_each_suggestion_works(check):
    displays = [
        r"(a+b)^2 \ge 4ab",
        r"m = 2/\delta",
        r"\sqrt{x^2} = 2x - x",
        r"\ln(1 + n) \le n + 1",
    ]
    displays += [r"\sum_{i=1}^n 1 = n + 0", r"\Pr[A] \le 1/2", r"a/2b = 1", r"m \ge 2 k + 1"]
    done = check(*(lemma("", display) for display in displays))
    assert done.verdicts == "proved skipped unknown proved proved unknown skipped unknown"
    assert done.code == 3
    assert done.steps[1]["role"] == "definition"
    assert all(step.get("suspect") for step in done.steps if "counterexample" in step)
    assert {taken["from"] for n in (3, 4) for taken in done.steps[n]["taking"]} == {"convention"}
    lines = [[s.removeprefix("% pacproof: ") for s in x.get("suggestion", [])] for x in done.steps]
    assert [n for n, line in enumerate(lines) if line] == [2]
    assert check(lemma("; ".join(lines[2]), displays[2])).verdicts == "proved"


def test_a_suggestion_is_in_the_authors_notation(check):
    done = check(lemma("", r"\sqrt{\hat{\mu}^2} + a = \hat{\mu} + a"))
    assert done.steps[0]["suggestion"] == [r"% pacproof: assume \hat{\mu} > 0"]


def test_only_the_annotated_links_decide_the_exit_code(check, pacproof):
    done = check(lemma("assume x > 1", "x^2 > x"), lemma("", "x^2 > x"))
    assert (done.verdicts, done.code) == ("proved unknown", 0)
    assert [scope["annotated"] for scope in done.scopes] == [True, False]
    assert "1 with no annotation, which cannot fail: 1 suspect" in pacproof("check", ".").out


def test_the_preamble_is_global_and_binds_the_links_that_it_covers(check):
    displays = (r"\delta^2 < \delta", r"\delta < 1/2", r"m \delta = 2")
    done = check(lemma("", *displays), preamble=r"% pacproof: assume 0 < \delta < 1")
    assert (done.verdicts, done.code) == ("proved refuted unknown", 1)


def test_a_section_reaches_over_its_statements_and_no_further(check):
    first = "\\section{One}\n% pacproof: assume x > 1\n"
    done = check(first, lemma("", "x > 0", "x > 2"), r"\section{Two}", lemma("", "x > 0"))
    assert done.verdicts == "proved refuted unknown"


def test_use_brings_a_scopes_annotations_and_what_it_showed(check):
    base = lemma("assume x > 1", r"\|w\| \le x % cite a book", label="base")
    done = check(base, lemma("use base", r"\|w\| < x^2"))
    assert (done.verdicts, done.code) == ("assumed proved", 0)
    assert done.scopes[1]["hypotheses"] == ["x > 1"]
    assert [found["source"] for found in done.scopes[1]["rests_on"]] == ["a book"]
    broken = lemma("assume x > 1", r"\|w\| \le x", label="base")
    assert "proved" not in check(broken, lemma("use base", r"\|w\| < x^2")).verdicts


@pytest.mark.parametrize(
    ("annotations", "message"),
    [
        ("asume x > 0", "did you mean assume"),
        ("assume a/2b > 0", r"a/\(2\*b\)|2b"),
        ("assume x + 1", "proposition"),
        ("let x", "write let NAME"),
        (r"let x = S; let S \sim \mathrm{Ber}(x)", "circle"),
        ("let x = 1; let x = 2", "defined already"),
        (r"let S \sim \mathrm{Zipf}(2)", "Bin"),
        ("log base 1", "above 1"),
        ("use nowhere", "label nowhere"),
        ("integer 3", "name what is meant"),
    ],
)
def test_a_bad_annotation_is_one_message_at_its_line(check, annotations, message):
    done = check(lemma(annotations, "x = x"))
    assert done.code == 2
    assert re.match(rf"paper\.tex:[67](:\d+)?: error: .*({message})", done.err), done.err


def test_two_epsilons_in_one_scope_are_one_with_a_warning(check):
    done = check(lemma(r"assume \epsilon > 0", r"\varepsilon > 0"))
    assert done.verdicts == "proved"
    assert re.search(r"paper\.tex:\d+.*warning: .*varepsilon", done.err)


def test_a_link_is_not_borrowed_into_another_base_of_log(check):
    base = lemma("", r"\|w\| \le \log 4 % cite a book", label="base")
    done = check(base, lemma("use base; log base 10", r"\|w\| < 1"))
    assert (done.code, "log has another base" in done.err) == (2, True)


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        (r"\[ x = 1 \] % why % pacproof: skip", True),
        ("%% pacproof: assume x > 0", True),
        ("% Gone.\n%% pacproof: assume x > 0", False),
        (r"% \[ x = 1 \] % pacproof: skip", False),
    ],
)
def test_an_annotation_behind_another_comment_gets_a_warning(check, text, warned):
    assert ("annotation is not read" in check(f"\\[ y = y \\]\n{text}").err) == warned


def test_a_paper_with_no_display_is_not_a_success(check):
    done = check("Only $a = b$.")
    assert done.code == 2
    assert "no displayed relation" in done.err


def test_prove_and_parse_read_latex_with_the_authors_macros(pacproof, tmp_path):
    macros = tmp_path / "macros.tex"
    macros.write_text(r"\newcommand{\eps}{\varepsilon}")
    assert pacproof("parse", "--latex", "n(1-p)").out == "n*(1 - p)\n"
    assert pacproof("parse", "--latex", "a/2b").code == 2
    claim = (r"(1-\eps)^m \le e^{-\eps m}", "--assume", r"0 < \eps < 1", "--assume", r"m \ge 0")
    done = pacproof("prove", "--latex", "--preamble", macros, *claim)
    assert done.out.startswith("proved: (1 - epsilon)^m <= ")
    laws = ("--var", "n:int", "--var", "S:Binomial(n,1/2)", "--assume", r"n \ge 1")
    assert pacproof("prove", "--latex", r"\mathbb{E}[S] = n/2", *laws).code == 0
    assert pacproof("prove", "--latex", r"\Pr[A] \le 1/2").out.startswith("refuted")


def test_a_folder_yields_each_annotated_document_once(pacproof, tmp_path):
    (tmp_path / "main.tex").write_text(paper(r"\input{part}", preamble=r"\def\one{1}"))
    (tmp_path / "part.tex").write_text(lemma(r"assume x > \one", "x > 0"))
    (tmp_path / "letter.tex").write_text(paper(r"\[ a = b \]"))
    [scope] = json.loads(pacproof("check", tmp_path, "--json").out)["theorems"]
    assert (scope["verdict"], Path(scope["steps"][0]["file"]).name) == ("holds", "part.tex")


BEFORE = (lemma("assume x > 1", "x^3 > x^2 > x"), lemma("assume y > 0", "y + 1 > 1", label="two"))


@pytest.mark.parametrize(
    ("after", "regression"),
    [
        (("Prose.\n", lemma("assume z > 2", "z > 0"), *BEFORE), None),
        ((lemma("assume x > 1", "x^3 > x^2 > x > 0"), BEFORE[1], lemma("", "a = b")), None),
        ((lemma("assume x > 2", "x^3 > x^2 > x"), BEFORE[1]), "hypothesis added"),
        ((lemma("assume x > 1", "x^3 > x^2 > 1"), BEFORE[1]), "statement changed"),
        ((lemma("assume x > 1", "x^3 > x^2 > x % skip"), BEFORE[1]), "statement changed"),
        ((lemma("assume x > 1", "x^3 > x^2 > x % cite Euclid"), BEFORE[1]), "now assumed"),
        ((BEFORE[0], lemma("", "y + 1 > 1", label="two")), "theorem gone"),
        (BEFORE[:1], "theorem gone"),
    ],
)
def test_the_lock_names_what_a_draft_has_lost(check, pacproof, after, regression):
    check(*BEFORE)
    assert pacproof("lock", "paper.tex").code == 0
    assert '"paper.tex#two"' in Path("pacproof.lock").read_text()
    Path("paper.tex").write_text(paper(*after))
    done = pacproof("check", "paper.tex", "--locked", "--json")
    kinds = {found["kind"] for found in json.loads(done.out)["regressions"]}
    assert (done.code, kinds) == ((1, {regression}) if regression else (0, set()))


def test_the_report_has_a_page_for_each_scope_and_keeps_latex_as_text(pacproof, tmp_path):
    shutil.copy(DRAFT, tmp_path)
    hostile = lemma("assume x > 0", r"x \approx \text{<script>}")
    (tmp_path / "other.tex").write_text(paper(hostile))
    assert pacproof("report", tmp_path, "-o", tmp_path / "site").code == 1
    pages = {page.name: page.read_text() for page in (tmp_path / "site").glob("*.html")}
    assert len(pages) == 7
    assert {"draft.html", "other.html"} < pages.keys()
    assert "the union bound" in pages["draft_lem_finite.html"]
    assert "&lt;script&gt;" in pages["other_lemma_1.html"]
    assert not any("<script>" in page for page in pages.values())


def without_method(line):
    """Which of two proofs is found first may depend on what a worker's z3 has done before."""
    return re.sub(r"(: proved: .*)  \[.*\]$", r"\1", line)


def test_the_manuals_example_prints_what_it_shows(pacproof, tmp_path, monkeypatch):
    blocks = re.findall(r"(?s)```(\w+)\n(.*?)```", MANUAL.read_text(encoding="utf-8"))
    monkeypatch.chdir(tmp_path)
    for language, text in blocks:
        if language == "latex":
            Path("paper.tex").write_text(text)
        else:
            command, *shown = text.splitlines()
            printed = pacproof(*command.split()[2:]).out
            lines = map(without_method, printed.splitlines())
            # Each search goes on from where the last one stopped, so the order counts.
            assert all(line == "..." or without_method(line) in lines for line in shown), printed


def test_a_let_of_no_name_shows_in_every_output(check, pacproof, tmp_path):
    done = check(lemma(r"let \|w\| = 2", r"\|w\| = 2", r"\|w\|^2 = 4"))
    assert (done.verdicts, done.code) == ("assumed proved", 0)
    for holder in (*done.scopes, *done.steps):
        assert [found["statement"] for found in holder["rests_on"]] == ["norm_w == 2"]
    assert pacproof("check", "paper.tex").out.count(r"rests on $\|w\|$ == 2") == 1
    assert pacproof("check", "paper.tex", "--verbose").out.count(r"rests on $\|w\|$ == 2") == 2
    assert pacproof("lock", "paper.tex").code == 0
    assert pacproof("check", "paper.tex", "--locked").code == 0
    assert pacproof("report", "paper.tex", "-o", "site").code == 0
    assert "defines no name" in (tmp_path / "site" / "paper_lemma_1.html").read_text()


def test_let_is_not_suggested_for_what_a_lemma_claims(check):
    assert "suggestion" not in check(lemma("", stated="R = 2k + 1")).steps[0]


def test_prove_reads_latex_into_the_whole_language(pacproof):
    assert pacproof("prove", "--latex", r"\|u + v\| \le \|u\| + \|v\|").code == 0
    assert pacproof("prove", "--latex", r"(\mathbb{E}[X])^2 \le \mathbb{E}[X^2]").code == 0
    assert pacproof("prove", "--latex", r"\epsilon + 1 > 1").out.startswith("refuted")
