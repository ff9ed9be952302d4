"""What `check` prints for a paper, its exit code, and its certificates."""

import json
from pathlib import Path

import pytest

SLIP = r"""Let $x > 1$. Then
\[ (x+1)^2 = x^2 + 2x + 1 \]
and
\[ x^2 + 2x + 1 \le 4x. \]
"""
STAND_INS = r"""\section{Misses}
% pacproof: assume 0 < \delta < 1, \Pr[\text{hit}] \ge 1/2
% pacproof: let \|w\| = 2
\[ \Pr[\text{miss}] \le \delta \] % pacproof: cite independence
\[ 2 \Pr[\text{miss}] \le \|w\| \delta \]
\[ \Pr[\text{hit}] \le \delta \]
"""


@pytest.fixture
def check(pacproof, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)

    def run(text, *options):
        Path("paper.tex").write_text(text)
        return pacproof("check", "paper.tex", "--jobs", 1, *options)

    return run


def test_a_suspect_comes_first_with_all_that_is_needed_to_check_it(check):
    done = check(SLIP)
    lines = done.out.splitlines()
    assert lines[:2] == [
        r"paper.tex:4: suspect: x^2 + 2x + 1 \le 4x",
        "    read as x^2 + 2*x + 1 <= 4*x",
    ]
    assert lines[2].startswith("    so read, it seems false at x = ")
    assert lines[3].startswith("    the left side is ")
    assert "    taking from line 1: x > 1" in lines
    assert "one edit would make it proved" in done.out
    assert "% pacproof: ignore" in done.out
    assert "paper.tex: 2 links: 1 proved, 1 suspect" in lines
    assert "any real value" not in done.out
    assert "paper.tex:2" not in done.out
    assert done.code == 3


def test_verbose_lists_every_link_with_what_it_takes(check):
    out = check("Let $x > 1$. Then\n\\[ x^3 > x. \\]\n", "--verbose").out
    assert "paper.tex:2: proved: x^3 > x" in out
    assert "    taking from line 1: x > 1\n" in out


@pytest.mark.parametrize(
    ("options", "level", "code"), [((), "warning", 3), (("--strict",), "error", 1)]
)
def test_a_suspect_fails_only_a_strict_check(check, monkeypatch, options, level, code):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    done = check(SLIP, *options)
    assert f"::{level} file=paper.tex,line=4,title=suspect::" in done.err
    assert done.code == check(SLIP, "--json", *options).code == code


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (r"Hence $(a+b)^2 \ge 4ab$.", 0),
        (r"Hence $(a+b)^2 \ge 4ab$. Hence $f(a) \le g(b) + 1$.", 3),
        (r"Hence $f(a) \le g(b) + 1$. Moreover \[ (a+b)^2 \ge 4ab. \]", 0),
        (r"Define \[ m := 2n. \]", 3),
        ("Only words.", 2),
    ],
)
def test_inline_steps_decide_only_where_no_claim_is_displayed(check, text, code):
    assert check(text).code == code


def test_one_annotation_is_offered_for_all_the_links_that_it_settles(check):
    lines = [r"\section{Roots}", r"\[ z + 1 > \sqrt{z^2} \]", r"\[ \sqrt{z^2} = z \]"]
    [offer] = [line for line in check("\n".join(lines)).out.splitlines() if "settles" in line]
    place, _, rest = offer.partition(": ")
    assert place == "paper.tex:1"
    annotation, _, gain = rest.partition("  [")
    assert gain == "settles 2 links: line 2, line 3]"
    lines.insert(1, annotation)
    assert check("\n".join(lines)).out.endswith("2 links: 2 proved\n")


def test_an_undecided_link_that_others_rest_on_is_named(check):
    out = check("We have\n\\[ f(a) \\le g(a). \\]\nHence\n\\[ 2f(a) + 1 \\le 2g(a) + 1. \\]").out
    assert "1 proved (1 resting on undecided links), 1 unknown" in out
    assert r"paper.tex:2: f(a) \le g(a)  [undecided; 1 proved link rests on it]" in out


def test_a_cause_of_skipping_that_the_author_can_mend_is_told_once(check):
    out = check("\\[ w/2s \\le w \\]\n\\[ u/2v \\le u \\]").out
    assert "paper.tex:1: skipped, like 1 more: w/2s can mean" in out
    assert "u/2v" not in out


def test_an_annotated_scope_shows_what_keeps_it_open_and_what_it_rests_on(check):
    rows = [r"\[ \Pr[A] \le x \] % pacproof: cite Markov", r"\[ x \approx 1 \]"]
    done = check("\n".join([r"\section{S}", "% pacproof: assume x > 0", *rows]))
    assert "paper.tex:4: skipped" in done.out
    assert r"  rests on paper.tex:3: \Pr[A] \le x, cited: Markov" in done.out
    assert done.code == 3


@pytest.mark.parametrize("options", [(), ("--verbose",)])
def test_no_made_up_name_is_shown(check, options):
    out = check(STAND_INS, *options).out
    assert r"$\Pr[\text{hit}]$ >= 1/2" in out
    assert not any(name in out for name in ("Pr_hit", "Pr_miss", "norm_w"))


def test_prove_shows_the_authors_latex_for_a_quantity(pacproof):
    out = pacproof("prove", "--latex", r"\Pr[\text{miss}] \le \lim_n a_n").out
    assert out.startswith(r"unjustified: $\Pr[\text{miss}]$ <= $\lim_n a_n$")
    assert "Pr_miss" not in out
    assert "lim_n_a" not in out


def test_a_certificate_leaves_out_what_is_proved_from_the_text(check, pacproof):
    text = "\\section{Both} Let $x > 1$. Then \\[ (a+b)^2 \\ge 4ab \\] and \\[ x^3 > x. \\]\n"
    text += "\\section{Text} Let $y > 1$. Then \\[ y^3 > y. \\]"
    done = check(text, "--certificates", "certs")
    assert done.code == 0
    assert "section_text is proved only from the paper's text" in done.err
    [certificate] = Path("certs").iterdir()
    replayed = pacproof("replay", certificate, "--json")
    assert replayed.code == 0
    assert "x^3" not in replayed.out
    assert '"conditions": []' in json.dumps(json.loads(replayed.out))
    assert "4*a*b" in replayed.out


def test_a_scope_that_only_unannotated_links_keep_open_names_them(check):
    head = "\\documentclass{article}\n% pacproof: assume x > 1\n\\begin{document}\n"
    done = check(head + "\\[ x^2 > x \\]\n\\[ f(a) \\le g(b) \\]\n\\end{document}")
    assert "  only for links with no annotation: line 5\n" in done.out
    assert "  1 annotated: 1 proved\n" in done.out
    assert done.code == 0
