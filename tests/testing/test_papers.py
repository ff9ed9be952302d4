"""A paper's links as tests."""

PAPER = r"""\section{Loose}
Let $x > 1$. Define \[ m := 2n. \] Then
\[ x^3 > x \] and
\[ (x+1)^2 \le 4x. \]
\section{Annotated}
% pacproof: assume y > 0
Suppose that \[ y \ge 2k. \] Hence $f(y) \le g(y) + 1$.
\[ \Pr[\text{miss}] \le y \] % pacproof: cite Markov
"""


def test_suspects_definitions_hypotheses_and_open_inline_steps_are_skipped(python, write):
    write("paper.tex", PAPER)
    run = python("pytest", "paper.tex", "-rs")
    assert "2 passed, 4 skipped" in run.stdout
    assert run.returncode == 0
    for said in ("suspect: (x+1)^2", "it seems false at x = ", "definition: ", "hypothesis: "):
        assert said in run.stdout
    assert r"paper.tex:8: \Pr[\text{miss}] \le y" in run.stdout.partition("rest on")[2]
