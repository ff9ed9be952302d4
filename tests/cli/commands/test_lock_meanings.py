"""Edits that leave the text of a claim as it was, and change what it says."""

import json
from pathlib import Path

import pytest

HEAD = """\
from pacproof import Theorem, load
t = Theorem("T")
t.let(n="int", m="int", y="real")
t.unspecified("f(n)")
t.define(half="1/2")
"""


@pytest.fixture(params=["today's lock", "an older lock"])
def lost(request, pacproof, tmp_path, monkeypatch):
    """Locks the files `before`, and gives the kinds of regression of the first of them `after`."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, text in files.items():
            Path(name).write_text(HEAD + text if name.endswith(".py") else text)

    def regressions(target):
        run = pacproof("check", target, "--locked", "--json", "--jobs", 1)
        return sorted({found["kind"] for found in json.loads(run.out)["regressions"]})

    def compare(before, after):
        write(before)
        target = next(iter(before))
        older = request.param == "an older lock"
        assert pacproof("lock", *(before if older else [target]), "--jobs", 1).code == 0
        if older:
            lock = json.loads(Path("pacproof.lock").read_text())
            for entry in lock["theorems"].values():
                for claim in (*entry["assumptions"], *entry["conclusions"], *entry["errata"]):
                    claim.pop("given", None)
                    claim.pop("built_in", None)
            Path("pacproof.lock").write_text(json.dumps(lock))
        assert regressions(target) == []
        write({name: f"{text}\n\n" for name, text in (before | after).items()})
        return regressions(target)

    compare.older = request.param == "an older lock"
    return compare


@pytest.mark.parametrize("order", ["O", "Omega", "Theta"])
@pytest.mark.parametrize("reverse", [False, True])
def test_an_order_that_is_hidden_or_uncovered_changes_the_conclusion(lost, order, reverse):
    rest = cited("n >= 1", claim="n <= f(n) <= 3*n") + f't.conclude("f(n) == {order}(n)")'
    texts = [rest, f't.define("{order}(k)", "f(k)")\n{rest}'][:: -1 if reverse else 1]
    assert lost({"t.py": texts[0]}, {"t.py": texts[1]}) == ["statement changed"]


CITED = 't.given("n >= 1")\nt.cite("f(n) == O(n)", source="S")\n'
HIDING = 't.unspecified("O(k)")\n'


def test_a_hidden_order_changes_an_assumption(lost):
    assert lost({"t.py": CITED}, {"t.py": HIDING + CITED}) == ["assumption added"]


def test_a_hidden_order_changes_an_erratum(lost):
    erratum = 't.given("n >= 1")\nt.erratum("n^2 == O(n)", where="W", fix="F")'
    hidden = f't.define("O(k)", "k")\n{erratum}'
    assert lost({"t.py": hidden}, {"t.py": erratum}) == ["erratum gone"]


def test_a_declaration_after_a_claim_does_not_hide_its_order(lost):
    assert lost({"t.py": CITED}, {"t.py": CITED + HIDING}) == []


def test_moving_a_declaration_above_a_claim_hides_its_order(lost):
    found = lost({"t.py": CITED + HIDING}, {"t.py": HIDING + CITED})
    assert found == ([] if lost.older else ["assumption added"])


def test_a_variable_p_does_not_hide_a_probability(lost):
    text = 't.let(A="event")\nt.conclude("P(A) <= 1")'
    assert lost({"t.py": text}, {"t.py": f't.let(P="real")\n{text}'}) == []


def cited(*hypotheses, under="", claim="f(n) <= half"):
    step = f't.cite("{claim}", source="S")'
    if under:
        step = f'with t.suppose("{under}"):\n    {step}'
    return f"t.given(*{hypotheses})\n{step}\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (cited("n >= 1", "n >= 100"), cited("n >= 1")),
        (cited("n >= m", "m >= y", "y >= 100"), cited("n >= m", "m >= y")),
        (cited("n >= 100", claim="f <= half"), cited(claim="f <= half")),
        (cited("m >= 100", under="n >= m"), cited(under="n >= m")),
        (cited("n > 0", "n >= 0"), cited("n >= 0")),
        (cited(under="n >= 100"), cited(under="n >= 99")),
        ('t.define(z="n*y")\n' + cited("z >= 1"), 't.define(z="n*y")\n' + cited()),
    ],
)
def test_an_assumption_for_more_values_is_a_regression(lost, before, after):
    assert lost({"t.py": before}, {"t.py": after}) == ["assumption added"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (cited("n >= 100", "y >= half"), cited("n >= 100")),
        (cited("n >= 1", "100 <= n"), cited("100 <= n")),
        (cited("n >= 100"), cited(under="n >= 100")),
        (cited(under="n >= 100"), cited(under="n >= 200")),
        (cited("m >= 1", "n >= 1", claim="f(m) <= 1"), cited("m >= 1", claim="f(m) <= 1")),
    ],
)
def test_an_assumption_for_no_more_values_is_none(lost, before, after):
    assert lost({"t.py": before}, {"t.py": after}) == []


def base(*hypotheses, kind="int"):
    return f't.let(k="{kind}")\n{cited(*hypotheses)}t.conclude("f(n) <= 1")'


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (base("n >= k", "y > 0"), ["assumption added"]),
        (base("n >= k", "k >= 1", "y > 0"), ["assumption added"]),
        (base("n >= k", "k >= 100", "y > 0", kind="real"), ["assumption added"]),
        (base("n >= k", "k >= 100"), []),
    ],
)
def test_an_inherited_assumption_keeps_the_hypotheses_of_its_own_theorem(lost, after, expected):
    top = (
        'other = load("base")\nt.share(other, "g")\n'
        't.given("n >= 100")\nt.conclude("g(n) <= 1", by=other(k=100, y=1, m=0))'
    )
    before = base("n >= k", "k >= 100", "y > 0")
    before, after = (
        't.unspecified("g(n)")\n' + text.replace("f(", "g(") for text in (before, after)
    )
    assert lost({"top.py": top, "base.py": before}, {"base.py": after}) == expected


def draft(*annotations, display):
    lines = [r"\documentclass{article}\newtheorem{lemma}{Lemma}\begin{document}"]
    lines += [r"\begin{lemma}\label{a}", *(f"% pacproof: {line}" for line in annotations)]
    formula, _, cite = display.partition(" % ")
    lines += [r"\end{lemma}\begin{proof}", rf"\[ {formula} \]" + (cite and f" % pacproof: {cite}")]
    return {"paper.tex": "\n".join([*lines, r"\end{proof}\end{document}"])}


BOUNDS = (r"assume n \ge 100", "assume y > 0")


@pytest.mark.parametrize("claim", [r"f(n) \le 1/2", r"\Pr[E_n] \le 1/2"])
@pytest.mark.parametrize(("kept", "expected"), [(0, []), (1, ["assumption added"])])
def test_a_drafts_citation_keeps_its_hypotheses(lost, claim, kept, expected):
    display = f"{claim} % cite S"
    before = draft("function f", *BOUNDS, display=display)
    assert lost(before, draft("function f", BOUNDS[kept], display=display)) == expected


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize(
    ("annotation", "display"),
    [
        ("let f(k) = k", r"f(n) \le f(n) + 1"),
        ("let O(k) = k", "n = O(n)"),
        (r"symbol \Pr[A]", r"\Pr[A] \le \Pr[A] + n"),
        (r"let \pi = 3", r"\pi \le 4 + n"),
    ],
)
def test_an_annotation_that_gives_a_name_a_meaning_changes_a_draft(
    lost, annotation, display, reverse
):
    drafts = [draft("function f", BOUNDS[0], *more, display=display) for more in ([], [annotation])]
    assert lost(*drafts[:: -1 if reverse else 1]) == ["statement changed"]


@pytest.mark.parametrize("use", ['t.given("sin(y) > 0")', 't.define(s="sin(y)")\nt.given("s > 0")'])
def test_a_built_in_that_is_hidden_sooner_changes_the_statement(lost, use):
    own, end = 't.define("sin(x)", "x")', 't.conclude("y^2 >= 0")'
    found = lost({"t.py": f"{use}\n{own}\n{end}"}, {"t.py": f"{own}\n{use}\n{end}"})
    assert found == ["statement changed"]


def test_an_index_is_no_use_of_a_variable_of_its_name(lost):
    rest = 't.given("forall(i > 0, (i, 1, n))")\nt.conclude("y^2 >= 0")'
    assert lost({"t.py": rest}, {"t.py": f'{rest}\nt.let(i="real")\nt.have("i^2 >= 0")'}) == []
