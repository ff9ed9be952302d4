"""The span of a link, and the edit that makes a repair of it, in an author's own macros."""

import pytest

from pacproof.lsp.repairs import edit_for
from pacproof.lsp.spans import Texts, lexed
from pacproof.tex.document import read_document
from pacproof.tex.judging.edits import edits
from pacproof.tex.theorems import Scopes

PREAMBLE = r"""\newcommand{\eps}{\varepsilon}\newcommand{\abs}[1]{\lvert #1\rvert}
\newcommand{\sq}[1]{#1 \cdot #1}\newcommand{\first}[2]{#1}
\newcommand{\al}[1]{\begin{align}#1\end{align}}
\newcommand{\half}{\frac{1}{2}}\newcommand{\E}[1][X]{\mathbb{E}(#1)}\newcommand{\lesser}{\le}
"""


def links_in(path, text):
    path.write_text(text, encoding="utf-8")
    scopes = Scopes(read_document(str(path)), str(path))
    proofs = filter(None, map(scopes.proof, scopes.by_part))
    readings = [step.reading for proof in proofs for step in proof.steps if step.reading]
    return [reading.link.written for reading in sorted(readings, key=lambda x: x.order)]


@pytest.mark.parametrize(
    ("source", "spans"),
    [
        (r"\[ a \le \abs{x + y}. \]", [r"a \le \abs{x + y}"]),
        (r"\[ \abs{x} = \eps < \first{b}{c}, \]", [r"\abs{x} = \eps", r"< \first{b}{c}"]),
        (r"\[ a \lesser \E[Y] \label{x} \]", [r"a \lesser \E[Y]"]),
        ("\\al{a &= \\half \\\\ % }\n &\\le \\abs{b\n}}", [r"a &= \half", "\\le \\abs{b\n}"]),
        (r"\[ a + b =: c \]", ["a + b =: c"]),
        ("Let $x > 0$. Then $2x > \\abs{x}\n \\geq 0$.", [r"2x > \abs{x}", r"\geq 0"]),
        (r"If $2x > x$, we stop. Then $2x > x$.", ["2x > x"]),
        (r"Hence \(a, b \le c\).", [r"a, b \le c", r"b \le c"]),
    ],
)
def test_a_span_is_the_links_own_source(tmp_path, source, spans):
    links, texts = links_in(tmp_path / "a.tex", PREAMBLE + source), Texts("utf-16")
    found = [texts.of_link(link) for link in links]
    assert list(map(texts.text, found)) == spans
    if "\n" not in source:
        assert found[-1].start.column == source.rindex(spans[-1])


def edited(text, link, repair):
    texts = Texts("utf-16")
    if (edit := edit_for(link, repair, texts)) is None:
        return None
    span, new = edit
    lines = text.split("\n")
    start, end = (sum(len(x) + 1 for x in lines[:row]) + at for row, at in (span.start, span.end))
    return text[:start] + new + text[end:]


@pytest.mark.parametrize(
    ("source", "repair", "result"),
    [
        (r"\eps \leq 2\abs{x}", r"\varepsilon \le 3\lvert x\rvert", r"\eps \leq 3\abs{x}"),
        (r"\eps \leq \abs{2x}", r"\varepsilon \le \lvert 3x\rvert", r"\eps \leq \abs{3x}"),
        (r"a \overset{(i)}{\leq} b", r"a \ge b", r"a \overset{(i)}{\ge} b"),
        (r"a \leq b", r"a \le 2 b", r"a \leq 2 b"),
        (r"a = \eps2", r"a = \varepsilon x", r"a = \eps x"),
        (r"a = \half x", r"a = \frac{1}{4} x", r"a = \frac{1}{4} x"),
        (r"a = \sq{x}", r"a = x \cdot y", r"a = x \cdot y"),
        (r"a = \abs x", r"a = \lvert 2x\rvert", r"a = \lvert 2x\rvert"),
    ],
)
def test_a_repair_changes_as_little_as_it_can(tmp_path, source, repair, result):
    path, text = tmp_path / "a.tex", rf"{PREAMBLE}\[ {source} \]"
    [link] = links_in(path, text)
    assert edited(text, link, repair) == rf"{PREAMBLE}\[ {result} \]"


def words(link):
    return [[x.text for x in lexed(side)] for side in (link.left, link.right)], link.relation


SAMPLE = r"""Let $x > 0$. Then $2\abs{x - 1} \leq \sq{x+3} + \E$, and
\al{ \half \abs x + 3\eps &\lesser \first{2a}{b} - \frac{\sq{y}}{4} \\ % 2
  &\quad + \E[2Y]^2 \label{a} \\
  &= \abs{\abs{a} - 2} }
"""


def test_whatever_edit_is_offered_gives_the_repair(tmp_path):
    path, text, offered, tried = tmp_path / "a.tex", PREAMBLE + SAMPLE, 0, 0
    for number, link in enumerate(links_in(path, text)):
        for edit in edits(link.left, link.relation, link.right, None, set()):
            path.write_text(text)
            tried += 1
            if new := edited(text, link, edit.latex):
                offered += 1
                assert words(links_in(path, new)[number]) == words(edit), new
    assert offered > 0.9 * tried > 100
