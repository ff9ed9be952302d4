"""``tighten FILE:LINE``."""

import json

import pytest

THEOREM = """from pacproof import Theorem
t = Theorem("T")
t.let(x="real", n="int")
t.define(K="3", y="x/2")
t.unspecified("c")
t.given("x > 0", "n > 0")
with t.suppose("x <= 1"):
    t.have("x^2 <= 5*x")
    t.calc("y", "<= K*x",
           "<= 9")
with t.fix("k", "k > 0", kind="int"):
    t.have("k >= 0.25")
t.have("c <= 2*c^2 + 2")
t.conclude("2*n + 2 >= 2")
"""
PAPER = r"""\documentclass{article}
\newcommand{\eps}{\varepsilon}
\begin{document}
\input{one}
\section{B}
Let $a, b > 0$ and set $C = 5$. Then $(a+b)^2 \le C(a^2+b^2)$.
\[ \Pr[A] \le 2\eps \]
\[ a + 1 \le 7a \]
\section{C}
We have \[ z_T \le y^2 \]
and so \[ 2z_T \le 5y^2. \]
\end{document}
"""
CHAPTER = r"""\section{A}
Choosing $\eps = D/\sqrt{T}$, we get
\[ \frac{D^2}{\eps} + \eps T \le 3D\sqrt{T}. \]
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"t.py": THEOREM, "paper.tex": PAPER, "one.tex": CHAPTER}.items():
        (tmp_path / name).write_text(text)


@pytest.mark.parametrize(
    ("arguments", "statement", "exact"),
    [
        ("t.py:8 --minimize 5", "x^2 <= C*x", "1"),
        ("t.py:9 --minimize K", "y <= K*x", "1/2"),
        ("t.py:10 --minimize 9", "K*x <= C", "3"),
        ("t.py:12 --maximize 0.250", "k >= C", "1"),
        ("t.py:14 --maximize 2 --nth 3", "2*n + 2 >= C", "4"),
        ("one.tex:3 --minimize 3", "D^2/epsilon + epsilon*T <= C*D*sqrt(T)", "2"),
        ("paper.tex:6 --minimize C", "(a + b)^2 <= C*(a^2 + b^2)", "2"),
    ],
)
def test_the_step_is_tightened_under_its_hypotheses(pacproof, arguments, statement, exact):
    ran = pacproof("tighten", *arguments.split(), "--json", "--timeout", 60)
    found = json.loads(ran.out)
    assert (ran.code, found["statement"], found["exact"]) == (0, statement, exact)


def test_a_constant_that_needs_an_earlier_link_rests_on_it(pacproof):
    found = json.loads(pacproof("tighten", "paper.tex:11", "--minimize", 5, "--json").out)
    assert (found["proved"], [x["id"] for x in found["rests_on"]]) == ("2", ["paper.tex:10"])


def test_a_link_of_a_paper_never_fails(pacproof):
    ran = pacproof("tighten", "paper.tex:8", "--minimize", 7)
    assert (ran.code, "the text may say more" in ran.out) == (3, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("t.py:14 --maximize 2", "2 stands 3 times on this line\n    --nth 1: C*n + 2 >= 2"),
        ("t.py:8 --minimize 5 --nth 2", "5 stands once on this line"),
        ("t.py:8 --minimize 7", "t.py:8: error: no step on this line has the constant 7"),
        ("t.py:7 --minimize 5", "there is no step on this line; the nearest is on line 8"),
        ("t.py:13 --minimize 2", "t.py:13: error: this step is about an unspecified quantity"),
        ("paper.tex:7 --minimize 2", "nothing that was read bounds"),
        ("gone.tex:1 --minimize 2", "there is no file gone.tex"),
        ("t.py:8 --minimize 5 --var x:int", "the kinds of the variables come from the file"),
        ("x<C --minimize C --nth 1", "go with FILE:LINE"),
    ],
)
def test_what_cannot_be_tightened_gets_a_message(pacproof, arguments, message):
    ran = pacproof("tighten", *arguments.split())
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err
