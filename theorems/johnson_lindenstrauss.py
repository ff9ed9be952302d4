"""A random projection to about log(n)/eps^2 dimensions keeps all the distances among n points.

The points are distinct, and x(p, j) is coordinate j of point p. They are multiplied by a k by d
matrix G of independent standard normal entries, and divided by sqrt(k). With
probability 1 - delta, no squared distance changes by a fraction eps or more. For any delta below 1,
that shows that such a linear map exists.
"""

from pacproof import Theorem, load

t = Theorem(
    "The Johnson-Lindenstrauss lemma",
    source="Johnson and Lindenstrauss, Extensions of Lipschitz mappings into a Hilbert space "
    "(1984); Dasgupta and Gupta, An elementary proof of a theorem of Johnson and Lindenstrauss "
    "(2003)",
)
t.let(n="int", d="int", k="int", eps="real", delta="real")
t.let("x(p: int, j: int)", "real")
t.let("G(i: int, j: int)", "Normal(0, 1)")
t.define("before(p: int, q: int)", "Sum((x(p, j) - x(q, j))^2, (j, 1, d))")
t.define("row(p: int, q: int, i: int)", "Sum(G(i, j)*(x(p, j) - x(q, j)), (j, 1, d))")
t.define("after(p: int, q: int)", "Sum(row(p, q, i)^2, (i, 1, k))/k")
t.define(
    "off(p: int, q: int)",
    "after(p, q) >= (1 + eps)*before(p, q) or after(p, q) <= (1 - eps)*before(p, q)",
)
t.given("n >= 2", "k >= 1", "0 < eps < 1", "delta > 0")
t.given("forall(forall(before(p, q) > 0, (q, 1, p - 1)), (p, 1, n))")
t.given("independent(G(i, j), (j, 1, d), (i, 1, k))")
t.define(rate="eps^2/4 - eps^3/6")

t.note("For one pair, the squared distance becomes a multiple of a chi-square variable.")
with t.fix("p", "1 <= p <= n"), t.fix("q", "1 <= q <= p - 1"):
    t.define(V="before(p, q)", total="Sum(row(p, q, i)^2, (i, 1, k))")
    t.define("Q(i: int)", "row(p, q, i)^2")
    rows = t.have("independent(Q(i), (i, 1, k))")
    with t.fix("i", "1 <= i <= k"), t.fix("s", "2*s*V < 1", kind="real"):
        squares = t.have(
            "integrable(exp(s*Q(i))) and Mean(exp(s*Q(i))) == 1/sqrt(1 - 2*s*V)",
            by=load("normal_square")(G="j -> G(i, j)", v="j -> x(p, j) - x(q, j)", d="d", s="s"),
        )
    t.define(longer="total >= (1 + eps)*k*V", shorter="total <= (1 - eps)*k*V")
    t.have(
        "P(longer) <= exp(-k*rate) and P(shorter) <= exp(-k*rate)",
        by=load("chi_square")(Q="Q", k="k", V="V", eps="eps"),
        using=[rows, squares],
    )
    pair = t.calc("P(off(p, q))", "<= P(longer) + P(shorter)", "<= 2*exp(-k*rate)")

t.note("There are fewer than n^2/2 pairs.")
t.define("lost(p: int)", "exists(off(p, q), (q, 1, p - 1))")
with t.fix("p", "1 <= p <= n"):
    t.calc("P(lost(p))", "<= Sum(P(off(p, q)), (q, 1, p - 1))", "<= 2*(p - 1)*exp(-k*rate)")
t.define(distorted="exists(lost(p), (p, 1, n))")
t.calc(
    "P(distorted)",
    "<= Sum(P(lost(p)), (p, 1, n))",
    "<= Sum(2*(p - 1)*exp(-k*rate), (p, 1, n))",
    "<= n^2*exp(-k*rate)",
)
with t.suppose("k*rate >= log(n^2/delta)"):
    enough = t.have("n^2*exp(-k*rate) <= delta")
t.conclude("k*rate >= log(n^2/delta) implies P(distorted) <= delta", using=enough)
