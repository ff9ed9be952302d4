"""A paper in an editor, through the protocol."""

import pytest

ERROR, WARNING, NOTE = 1, 2, 3
PAPER = r"""\documentclass{article}
\newtheorem{lemma}{Lemma}
\newcommand{\eps}{\varepsilon}
\begin{document}
\begin{lemma}\label{lem:miss}
% pacproof: assume 0 < \eps < 1
\begin{align*}
\Pr[A] &\le \eps^3 \\ % pacproof: cite independence
  &\le \eps^2 \\
  &\le \eps/2.
\end{align*}
\end{lemma}
\section{Squares}
Let $x > 1$. Then
\[ (x+\eps)^2 = x^2 - 2x\eps + \eps^2. \]
\section{Means}
\[ \sqrt{ab} \le \frac{a+b}{2} \]
\end{document}
"""


def summary(editor, path):
    return [(x["severity"], editor.text_at(path, x["range"])) for x in editor.diagnostics(path)]


def hints(editor, path):
    return [(hint["position"]["line"] + 1, hint["label"]) for hint in editor.hints(path)]


@pytest.fixture
def paper(editor, tmp_path):
    """It has never been saved."""
    editor.open(path := tmp_path / "my paper é.tex", PAPER)
    editor.settle()
    return path


def test_a_failure_is_an_error_a_suspect_a_warning_and_the_rest_is_quiet(editor, paper):
    assert summary(editor, paper) == [
        (ERROR, r"\le \eps/2"),
        (WARNING, r"(x+\eps)^2 = x^2 - 2x\eps + \eps^2"),
    ]
    error, warning = (each["message"] for each in editor.diagnostics(paper))
    assert error.startswith("refuted: epsilon^2 <= epsilon/2\nat epsilon = ")
    assert "the left side is" in error
    assert "and the right side is" in warning
    assert hints(editor, paper) == [(8, "assumed"), (9, "proved")]
    assert editor.hints(paper)[1]["position"] == editor.position(paper, r"\le \eps^2", past=True)


def test_hovering_tells_the_reading_the_hypotheses_and_the_method(editor, paper):
    shown = editor.hover(paper, r"\eps^2 \\")
    assert "**proved**" in shown
    assert "read as epsilon^3 <= epsilon^2" in shown
    assert "given at line 6: 0 < epsilon < 1" in shown
    assert "method: " in shown
    assert "taking from line 14: x > 1" in editor.hover(paper, "2x")
    assert "cited: independence" in editor.hover(paper, r"\Pr")
    assert editor.hover(paper, "Squares") is None


def test_an_authors_text_cannot_leave_the_hovers_block_of_code(editor, paper):
    editor.edit(paper, "independence", "``` [x](http://a) \x1b[2J\u202e<b>")
    editor.settle()
    _, _, opener, *body, closer = editor.hover(paper, r"\Pr").split("\n")
    assert (opener, closer) == ("````text", "````")
    assert "cited: ``` [x](http://a)  [2J <b>" in body


def test_the_repair_keeps_the_authors_macros_and_is_then_proved(editor, paper):
    fixes = editor.fixes(paper, "2x")
    [repair] = (fix for title, fix in fixes.items() if title.startswith("Repair"))
    editor.apply_fix(paper, repair)
    editor.settle()
    assert r"(x+\eps)^2 = x^2 + 2x\eps + \eps^2." in editor.texts[paper]
    assert (15, "proved") in hints(editor, paper)
    assert [severity for severity, _ in summary(editor, paper)] == [ERROR]


def test_a_suspect_can_be_ignored_and_a_suggested_annotation_inserted(editor, paper):
    editor.apply_fix(paper, editor.fixes(paper, "2x")["Ignore this line"])
    editor.settle()
    [(title, fix)] = editor.fixes(paper, r"\sqrt").items()
    assert title.startswith("Add % pacproof: assume")
    editor.apply_fix(paper, fix)
    editor.settle()
    assert "\\section{Means}\n% pacproof: assume" in editor.texts[paper]
    assert (18, "proved") in hints(editor, paper)
    assert [severity for severity, _ in summary(editor, paper)] == [ERROR]


def test_annotations_and_their_labels_complete_and_nothing_else_does(editor, paper):
    editor.edit(paper, "Then", "Then 𝔼 % pacproof: as\n% pacp\n% pacproof: use le\n% plain")
    offers = {x["label"]: x for x in editor.completions(paper, "𝔼 % pacproof: as")}
    assert {"assume", "let", "cite", "log base"} <= offers.keys()
    assert "pacproof: let" in [x["label"] for x in editor.completions(paper, "as\n% pacp")]
    assert [x["label"] for x in editor.completions(paper, "use le")] == ["lem:miss"]
    assert editor.completions(paper, "% plain") == editor.completions(paper, r"\sq") == []
    editor.apply(paper, offers["assume"]["textEdit"])
    assert "Then 𝔼 % pacproof: assume\n" in editor.texts[paper]
    assert not {"documentFormattingProvider", "definitionProvider"} & editor.offers.keys()


def test_an_edit_moves_the_marks_below_it_and_drops_its_own_at_once(editor, paper):
    editor.edit(paper, r"&\le \eps/2.", "&\\le\n\n  \\eps.")
    editor.catch_up()
    assert summary(editor, paper) == [(WARNING, r"(x+\eps)^2 = x^2 - 2x\eps + \eps^2")]
    editor.settle()
    assert (12, "proved") in hints(editor, paper)


def test_positions_are_right_with_accents_astral_characters_and_crlf(editor, tmp_path):
    lines = ["Let $x > 1$, é\u2028\f 𝔼𝔼. Then $x^2 > x$, and", r"𝔼é \[ (x+1)^2 = x^2 - 2x + 1 \] 𝔼"]
    editor.open(path := tmp_path / "a.tex", "\r\n".join([r"\section{É}", *lines, ""]))
    editor.settle()
    assert summary(editor, path) == [(WARNING, "(x+1)^2 = x^2 - 2x + 1")]
    [hint] = editor.hints(path)
    assert hint["position"] == editor.position(path, "x^2 > x", past=True)
    editor.replace(path, "\\section{É}\r\n\\[ \\sqrt{ab} \\le (a+b)/2 \\]\r\n")
    editor.settle()
    [fix] = editor.fixes(path, "ab").values()
    editor.apply_fix(path, fix)
    assert editor.texts[path].count("\r\n") == editor.texts[path].count("\n") == 3


MAIN = "\\documentclass{article}\n\\input{macros}\n\\begin{document}\n%s\n\\end{document}\n"
CHAPTER = "% pacproof: assume x > \\least\n\\[ x^2 \\ge x \\]\n"


@pytest.fixture
def chapter(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "paper.tex").write_text(MAIN % r"\input{parts/one}")
    (tmp_path / "macros.tex").write_text("\\newcommand{\\least}{1}\n")
    (tmp_path / "parts" / "one.tex").write_text(CHAPTER)
    return tmp_path / "parts" / "one.tex"


def test_a_chapter_is_checked_within_its_unsaved_project(editor, chapter, tmp_path):
    editor.open(chapter)
    editor.settle()
    assert hints(editor, chapter) == [(2, "proved")]
    editor.open(macros := tmp_path / "macros.tex")
    editor.edit(macros, "{1}", "{0}")
    editor.settle()
    assert summary(editor, chapter) == [(ERROR, r"x^2 \ge x")]
    editor.close(macros)
    editor.settle()
    assert (summary(editor, chapter), hints(editor, chapter)) == ([], [(2, "proved")])
    macros.write_text("\\newcommand{\\least}{0}\n")
    changes = [{"uri": macros.as_uri(), "type": 2}]
    editor.tell("workspace/didChangeWatchedFiles", {"changes": changes})
    editor.settle()
    assert summary(editor, chapter) == [(ERROR, r"x^2 \ge x")]


def test_a_chapter_is_not_checked_alone_when_its_main_file_is_broken(editor, chapter, tmp_path):
    (main := tmp_path / "paper.tex").write_text(MAIN % "% pacproof: asume x\n\\input{parts/one}")
    editor.open(chapter)
    editor.settle()
    assert summary(editor, main) == [(ERROR, "% pacproof: asume x")]
    [note] = editor.diagnostics(chapter)
    assert note["severity"] == NOTE
    assert "did you mean assume?" in note["message"]


def test_a_chapter_joins_the_paper_that_comes_to_include_it(editor, tmp_path):
    editor.open(part := tmp_path / "one.tex", "% pacproof: assume x > 0\n\\[ x^2 \\ge x \\]\n")
    editor.open(main := tmp_path / "paper.tex", "\\documentclass{a}\n% pacproof: assume x > 1\n")
    editor.settle()
    assert summary(editor, part) == [(ERROR, r"x^2 \ge x")]
    for path, old, new in ((main, "1\n", "1\n\\begin{document}\\input{one}"), (part, "^2", "^3")):
        editor.edit(path, old, new)
        editor.settle()
        assert (summary(editor, part), hints(editor, part)) == ([], [(2, "proved")])


def test_a_magic_comment_names_the_main_file(editor, chapter, tmp_path):
    (tmp_path / "far").mkdir()
    other = (MAIN % r"\input{../parts/one}").replace(r"\input{macros}", r"\def\least{0}")
    (tmp_path / "far" / "other.tex").write_text(other)
    editor.open(chapter, "% !TEX root = ../far/other.tex\n" + CHAPTER)
    editor.settle()
    assert summary(editor, chapter) == [(ERROR, r"x^2 \ge x")]
    editor.edit(chapter, "far/other.tex", "paper.tex")
    editor.settle()
    assert (summary(editor, chapter), hints(editor, chapter)) == ([], [(3, "proved")])
    editor.edit(chapter, "paper.tex", "gone.tex")
    editor.settle()
    assert summary(editor, chapter) == [(ERROR, "% !TEX root = ../gone.tex")]


def test_the_projects_defaults_apply(editor, tmp_path):
    (tmp_path / "macros.sty").write_text(r"\newcommand{\two}{2}")
    (settings := tmp_path / "pacproof.toml").write_text('strict = true\npreamble = "macros.sty"\n')
    editor.open(
        path := tmp_path / "a.tex", "Let $x > 1$. Then\n\\[ (x+1)^2 = x^2 - \\two x + 1 \\]"
    )
    editor.settle()
    assert [(x["severity"], x["code"]) for x in editor.diagnostics(path)] == [(ERROR, "suspect")]
    settings.write_text("strict = true\ntimeuot = 3\n")
    editor.save(path)
    editor.settle()
    assert summary(editor, settings) == [(ERROR, "timeuot = 3")]


def test_the_link_at_the_edit_is_answered_first(editor, tmp_path):
    section = "\\section{{S}}\nLet $x > 1$. Then\n\\[ (x+{0})^2 = x^2 - {1}x + {2} \\]\n"
    editor.open(path := tmp_path / "a.tex", "")
    editor.settle()
    text = "".join(section.format(n, 2 * n, n * n) for n in range(1, 7))
    editor.replace(path, text)
    editor.edit(path, "- 10x", "- 10 x")
    editor.until(lambda: editor.diagnostics(path))
    first = next(x["params"]["diagnostics"] for x in editor.heard if "diagnostics" in str(x))
    assert [editor.text_at(path, x["range"]) for x in first] == ["(x+5)^2 = x^2 - 10 x + 25"]


def test_no_half_typed_text_is_a_fault_and_the_whole_is_checked_again(editor, paper):
    before = editor.diagnostics(paper)
    for end in range(60, len(PAPER), 13):
        editor.replace(paper, PAPER[:end])
        editor.settle()
        assert not [x for x in editor.diagnostics(paper) if "fault in pacproof" in x["message"]]
    editor.replace(paper, "\0" + PAPER)
    editor.settle()
    assert "is not a text file" in editor.diagnostics(paper)[0]["message"]
    editor.replace(paper, PAPER)
    editor.settle()
    assert (editor.diagnostics(paper), editor.shown()) == (before, [])
