"""If no learner does well on both of two targets that differ at one point, some target is hard.

The targets are numbered 1 to T, and other(c, j) is target c with the label of point j changed. The
learner mislabels point j with probability wrong(c, j). This is Assouad's argument: a uniformly
random target is as likely to be c as other(c, j).
"""

from pacproof import Theorem, step

t = Theorem("A random target")
t.let(T="int", L="int", pair="real", B="real")
t.let("other(c: int, j: int)", "int")
t.let("wrong(c: int, j: int)", "real")
t.define("paired(c: int, j: int)", "1 <= other(c, j) <= T and other(other(c, j), j) == c")
t.given("T >= 1", "L >= 0", "forall(forall(paired(c, j), (j, 1, L)), (c, 1, T))")
t.given("forall(forall(wrong(c, j) + wrong(other(c, j), j) >= pair, (j, 1, L)), (c, 1, T))")
t.given("forall(Sum(wrong(c, j), (j, 1, L)) <= B, (c, 1, T))")
t.define("total(j: int)", "Sum(wrong(c, j), (c, 1, T))")

with t.fix("j", "1 <= j <= L"):
    t.note("Changing one label permutes the targets.")
    t.define("cell(c: int, b: int)", "Ind(b == other(c, j))*wrong(b, j)")
    with t.fix("c", "1 <= c <= T"):
        t.have("paired(c, j)")
        both = t.have("wrong(c, j) + wrong(other(c, j), j) >= pair")
        t.have("wrong(other(c, j), j) == Sum(cell(c, b), (b, 1, T))")
    with t.fix("b", "1 <= b <= T"):
        t.have("paired(b, j)")
        with t.fix("c", "1 <= c <= T"):
            t.have("paired(c, j)")
            t.have("b == other(c, j) implies other(b, j) == other(other(c, j), j)")
            t.have("c == other(b, j) implies other(c, j) == other(other(b, j), j)")
            t.have("Ind(b == other(c, j)) == Ind(c == other(b, j))")
            t.have("cell(c, b) == Ind(c == other(b, j))*wrong(b, j)")
        t.calc(
            "Sum(cell(c, b), (c, 1, T))",
            "== Sum(Ind(c == other(b, j))*wrong(b, j), (c, 1, T))",
            "== wrong(b, j)",
        )
    t.calc(
        "Sum(wrong(other(c, j), j), (c, 1, T))",
        "== Sum(Sum(cell(c, b), (b, 1, T)), (c, 1, T))",
        "== Sum(Sum(cell(c, b), (c, 1, T)), (b, 1, T))",
        "== total(j)",
    )
    t.have("total(j) + Sum(wrong(other(c, j), j), (c, 1, T)) >= T*pair", using=both)
    each = t.have("total(j) >= T*pair/2")

t.note("Average over the targets.")
with t.fix("c", "1 <= c <= T"):
    t.have("Sum(wrong(c, j), (j, 1, L)) <= B")
t.calc(
    "L*T*pair/2",
    step("<= Sum(total(j), (j, 1, L))", using=each),
    "== Sum(Sum(wrong(c, j), (j, 1, L)), (c, 1, T))",
    "<= T*B",
)
t.conclude("B >= L*pair/2")
