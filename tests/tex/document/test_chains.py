import pytest

from pacproof.proofs.model.errors import TheoremError
from pacproof.tex.document import read_document


@pytest.fixture
def links(tmp_path):
    def read(body):
        (tmp_path / "a.tex").write_text(body, encoding="utf-8")
        scopes = read_document(str(tmp_path / "a.tex")).scopes
        return [link for scope in scopes for link in scope.stated + scope.links]

    return read


def align(rows):
    return "\\begin{align*}\n" + rows + "\n\\end{align*}"


def shown(links):
    return " ; ".join(f"{k.left}{k.relation}{k.right}".replace(" ", "") for k in links)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (r"a &= b \le c \\ &< d.", "a==b ; b<=c ; c<d"),
        (r"a &= b \\[2pt] &\quad + c \\ &\ge d", "a==b+c ; b+c>=d"),
        (r"a &= b + \\ & c \\ &\ge d", "a==b+c ; b+c>=d"),
        (r"a &= b \\ &\qquad - c \le d", "a==b-c ; b-c<=d"),
        (r"a &= b \\ -c &= d", "a==b ; -c==d"),
        (r"a &= b = \\ &= c", "a==b ; b==c"),
        (r"& a \\ &\le b", "a<=b"),
        (r"a = b, \quad c = d", "a==b ; c==d"),
        (r"a = b \quad\text{and}\quad c \le d", "a==b ; c<=d"),
        (r"a &= b & c &= d", "a==b ; c==d"),
        (r"a &=& b", "a==b"),
        (r"a &\le b \quad\text{(by Jensen)} \\ &\le c && \text{union bound}", "a<=b ; b<=c"),
        (r"a &\le b && \text{since } x > 0 \\ &\le c && (1+x \le e^x)", "a<=b ; b<=c"),
        (r"a &\le b \quad\text{(Jensen)}\quad \le c", "a<=b ; b<=c"),
        (r"a &\le b \\ \text{(by Jensen)} &\le c", "a<=b ; b<=c"),
        (r"a &\le b \tag{1} \label{x} \nonumber \\ \intertext{so $x=1$} &\le c", "a<=b ; b<=c"),
        (r"a \overset{(a)}{\le} b \stackrel{\text{Jensen}}{=} c", "a<=b ; b==c"),
        (r"a := b \triangleq c \overset{\text{def}}{=} d =: e", "a:=b ; b:=c ; c:=d ; e:=d"),
        (r"n! = m {}={} k <= l", "n!==m ; m==k ; k<=l"),
        (r"P(X \le 1) = \sum_{i=1}^n x_i", r"P(X\le1)==\sum_{i=1}^nx_i"),
        (r"a = \frac{ax}{by} + P(\text{from x})", r"a==\frac{ax}{by}+P(\text{fromx})"),
        (
            r"a &= \left( b \right. \\ &\left. + c \right) \le d",
            r"a==\left(b+c\right) ; \left(b+c\right)<=d",
        ),
        (r"a &= \Big( b \\ &+ c \Big)", r"a==\Big(b+c\Big)"),
        (r"a = \begin{cases} 1 & x<0 \\ 2 \end{cases}", r"a==\begin{cases}1&x<0\\2\end{cases}"),
        (r"a = \underbrace{b}_{\le 1} + c", "a=={b}+c"),
        (r"\begin{split} a &= b \\ &= c \end{split}", "a==b ; b==c"),
        (r"\boxed{a \le b}", "a<=b"),
        (r"a \le b \implies c \le d", r"a\lebimpliesc\led"),
        (r"a \le b \\ \Leftarrow c \le d", r"c\ledimpliesa\leb"),
        (r"a &= 1 \\ &\vdots \\ z &= 2", "a==1 ; z==2"),
    ],
)
def test_a_display_is_split_at_its_outermost_signs(links, rows, expected):
    found = links(align(rows))
    assert shown(found) == expected
    assert [link.trouble for link in found if link.trouble] == []


@pytest.mark.parametrize(
    "condition",
    [
        r"\quad \forall x > 0",
        r"\quad \text{if } x>0",
        r"\text{ for all } x \ge 1",
        r"\quad\text{with probability } 1-\delta",
        r"\quad\text{(by Hoeffding, with probability $1-\delta$)}",
        r"\quad\mathrm{s.t.}\quad x \le 1",
        r"\quad (x>0)",
        r"\ (x>0)",
        r"&& (x>0)",
        r"&& \text{($x>0$)}",
        r"&& \text{for } x>0",
        r", \quad x > 0",
        r"\quad -1 < x < 1",
        r", \quad x \in A",
        r", \quad i = 1, \dots, n",
        r"\pmod{n}",
        r"\qquad\text{as }x\rightarrow0",
        r"&& \text{($x\ge0$)}",
        r"\quad \text{a.s.}",
        r"\\ \text{for all } x > 0",
    ],
)
def test_a_side_condition_is_no_link_and_troubles_the_chain(links, condition):
    found = links(align(r"f(x) &\le g(x) \\ &\le h(x, i) " + condition))
    assert shown(found) == "f(x)<=g(x) ; g(x)<=h(x,i)"
    assert all("side condition" in link.trouble for link in found)


def test_a_relation_after_or_counts_as_a_link_that_is_not_checked(links):
    found = links(align(r"f(x) &\le g(x) \\ &\le h(x, i) \quad\text{or}\quad c \le d"))
    assert ["side condition" in link.trouble for link in found] == [True] * 3


@pytest.mark.parametrize(
    "rows",
    [
        r"a \overset{d}{=} b",
        r"a \overset{!}{\le} b",
        r"a \stackrel{\text{a.s.}}{=} b",
        r"a =_d b",
        r"a \not\le b",
        r"a \approx b",
        r"a << b",
        r"\forall x > 0: \quad f(x) \le g(x)",
        r"x > 0, \quad f(x) \le g(x)",
        r"a, b \ge 0",
        r"a \le b \land c \le d",
        r"a &= b \\ &\quad (c + d) \\ &\le e",
        r"a &= b & c &= d \\ &= e & &= f",
        r"a = b, c = d \implies e = f",
        r"a = b \quad \text{(by Jensen)} + c",
        r"2<x, y> z",
        r"a = (b \le c",
        r"a = \frac{b \le c",
        r"a \ifx\p\q \le b \else \ge b \fi = c",
    ],
)
def test_what_may_mean_something_else_is_no_claim(links, rows):
    found = [link for link in links(align(rows)) if shown([link]) != "a==b" or "&" not in rows]
    assert found
    assert all(link.trouble for link in found)


def test_a_display_that_begins_with_a_relation_carries_on_the_last(links):
    found = links(r"\[ a = b \] and so $$ \le c. $$")
    assert shown(found) == "a==b ; b<=c"
    assert [link.first for link in found] == [True, False]


def test_a_sum_over_two_displays_is_no_claim(links):
    assert all(link.trouble for link in links(r"\[ a = b \] \[ + c \le d \]"))


@pytest.mark.parametrize("broken", [r"\[ a = b", "$$ a = b\n", r"\begin{align} a = {b \end{align}"])
def test_a_broken_display_does_not_stop_the_next(links, broken):
    bad, good = links(broken + "\n" + r"\[ c \le d \]")
    assert "cannot be split" in bad.trouble
    assert (shown([good]), good.trouble) == ("c<=d", "")


def test_adjacent_inline_formulas_are_no_display(links):
    assert shown(links(r"$a=b$$c=d$ costs \$1 \\[2pt] $$e=f$$")) == "e==f"


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        (align("a &= b \\\\ % pacproof: skip\n&= c"), [True, False]),
        (align("a &= b % pacproof: skip\n\\\\ &= c"), [True, False]),
        (align("a &= b \\\\\n&= c = d % pacproof: skip"), [False, True, True]),
        (align("a &= b \\\\\n&+ c \\\\ % pacproof: skip\n&= d"), [True, False]),
        (align("a &= b \\\\\n&= c") + " % pacproof: skip", [False, True]),
        ("\\[ a = b % pacproof: skip\n = c \\]", [True, False]),
        ("\\def\\eq#1{\\[#1\\]}\\eq{\na = b\n} % pacproof: skip", [True]),
    ],
)
def test_a_skip_applies_to_the_links_of_its_row(links, body, marked):
    assert [link.directive is not None for link in links(body)] == marked


@pytest.mark.parametrize(
    "body", ["\\[ a = b \\]\n% pacproof: skip", align("a \\\\ % pacproof: cite Jensen\n&= b")]
)
def test_a_cite_or_skip_needs_a_link(links, body):
    with pytest.raises(TheoremError, match="belongs to no link") as error:
        links(body)
    assert error.value.place.line == 2
