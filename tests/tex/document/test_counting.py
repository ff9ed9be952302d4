"""No relation in a display goes uncounted, whatever stands around it."""

import random

import pytest

from pacproof.tex.document import read_document


@pytest.fixture
def links(tmp_path):
    def read(body):
        (tmp_path / "a.tex").write_text(body, encoding="utf-8")
        return [
            link for scope in read_document(str(tmp_path / "a.tex")).scopes for link in scope.links
        ]

    return read


OPENINGS = ["", "", "w.h.p.,", r"\forall g,", r"\text{so }", r"\text{(i)}\quad", "f, g,", "&"]
OPENINGS += [r"\text{if } x > 0 \text{ then }", r"\exists c:", r"\text{a.s.},\quad", "x > 0,"]
ENDINGS = ["", "", ".", r"\quad\text{(by Jensen)}", r"\quad \forall x", r"&& \text{union bound}"]
ENDINGS += [r"\quad (x > 0)", r"\text{ for } x \ge 1", r"\label{a}", r"\quad\text{a.s.}"]
JOINTS = [r"\\", r"\\", r",\quad", r",\quad\text{and}\quad", r"\quad\text{hence}\quad", r";\ "]
WRAPPERS = ["@", "@", "@", "{@}", r"\boxed{@}", r"\textcolor{red}{@}", r"\begin{cases}@\end{cases}"]
WRAPPERS += [r"\left\{\begin{aligned}@\end{aligned}\right.", r"\displaylines{@}"]
DISPLAYS = [r"\[@\]", "$$@$$", r"\begin{align}@\end{align}", r"\begin{multline*}@\end{multline*}"]
DISPLAYS += [
    r"\begin{empheq}[box=\fbox]{gather}@\end{empheq}",
    r"\begin{numcases}{}@\end{numcases}",
]


@pytest.mark.parametrize("seed", range(10))
def test_every_relation_has_a_link_on_its_line(links, seed):
    choose = random.Random(seed).choice
    for _ in range(100):
        claims = [
            choose(WRAPPERS).replace("@", f"{a} + {b}\n{choose(['=', '<', '≥'])} {b} {a}\n")
            for a, b in ["ab", "pq", "uv"][: choose([1, 2, 3])]
        ]
        parts = [f"{choose(OPENINGS)} {claim} {choose(ENDINGS)}" for claim in claims]
        body = parts[0] + "".join(f" {choose(JOINTS)} {part}" for part in parts[1:])
        found = links(source := choose(DISPLAYS).replace("@", body))
        for index, letter in enumerate("apu"[: len(claims)]):
            own = any(link.place.line == 2 * index + 2 for link in found)
            within = any(
                f"{letter} +" in link.left + link.right and link.relation for link in found
            )
            assert own or within, source


@pytest.mark.parametrize(
    "body",
    [
        r"\[ w.h.p., \quad \forall g, \quad a \le b \]",
        r"\[ \text{$a \le b$} \]",
        r"\[ \begin{matrix} a \le b \end{matrix} \]",
        r"$$ \eqalign{a &\le b \cr} $$",
        r"\[ a \lneqq b \]",
        r"\def\r{\ifx\a\b\le\fi} \[ a \r b \]",
        r"\def\eq#1;{\[#1\]} \eq a \le b.",
        r"\def\inner#1{\[#1\]} \def\eq#1{\ifodd\a\else\inner{#1}\fi} \eq{a = b}",
        r"\newenvironment{eq}{\ifx\a\b\fi\begin{equation}}{\end{equation}} \begin{eq}a=b\end{eq}",
        r"\NewEnviron{eq}{\[\scalebox{2}{\BODY}\]} \begin{eq} a = b \end{eq}",
        r"\begin{myequation} a = b \end{myequation}",
        r"\begin{unheardof} a \le b \end{unheardof}",
        r"\beq a \le b \eeq",
    ],
)
def test_what_cannot_be_read_is_one_link_that_is_not_checked(links, body):
    [link] = links(body)
    assert link.trouble
    [link] = links(body + " % pacproof: skip")
    assert link.directive


@pytest.mark.parametrize(
    "body",
    [
        r"\begin{empheq}[box=\fbox]{align*} a &\le b \end{empheq}",
        r"\begin{xalignat}{2} a &\le b \end{xalignat}",
        r"\NewEnviron{eq}{\begin{align}\BODY\end{align}} \begin{eq} a &\le b \end{eq}",
        r"\newenvironment{proofstep}{\[}{\]} \begin{proofstep} a \le b \end{proofstep}",
        r"\begin{equationbox} \[ a \le b \] \end{equationbox}",
    ],
)
def test_other_displays_are_read_like_the_usual_ones(links, body):
    assert [(k.left, k.relation, k.right, k.trouble) for k in links(body)] == [("a", "<=", "b", "")]


def test_a_remark_does_not_swallow_the_claim_after_it(links):
    first, second = links(r"\[ a \le b \quad\text{by Jensen},\quad p + q \le r \]")
    assert (bool(first.trouble), bool(second.trouble)) == (False, True)


@pytest.mark.parametrize(
    "body",
    [
        r"\[ \sum_{i=1}^n P(X_i \le 1) \] \[ \left\{ x : x \ge 0 \right\} \]",
        r"$a \le b$, \(a \le b\), $\text{if $a \le b$}$, \ensuremath{a \le b}",
        r"\begin{math} a \le b \end{math} \begin{tabular}{>{$}c<{$}} a \le b \end{tabular}",
    ],
)
def test_a_term_or_an_inline_formula_is_no_link(links, body):
    assert links(body) == []
