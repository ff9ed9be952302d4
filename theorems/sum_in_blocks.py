"""A sum of K*m terms is a sum of m blocks of K, or of K columns of m."""

from pacproof import Theorem, induction

t = Theorem("A sum in blocks")
t.let(K="int", m="int")
t.let("f(s: int)", "real")
t.given("K >= 1", "m >= 0")
t.define("first(k: int)", "Sum(f(s), (s, 0, K*k - 1))")
t.define("blocks(k: int)", "Sum(Sum(f(K*s + x), (x, 0, K - 1)), (s, 0, k - 1))")
t.define(columns="Sum(Sum(f(K*s + x), (s, 0, m - 1)), (x, 0, K - 1))")

t.have("first(0) == blocks(0)")
with t.fix("k", "k >= 0"):
    t.define(block="Sum(f(K*k + x), (x, 0, K - 1))")
    t.have("K*k >= 0")
    t.calc("first(k + 1) - first(k)", "== Sum(f(s), (s, K*k, K*k + K - 1))", "== block")
    t.have("blocks(k + 1) - blocks(k) == block")
    with t.suppose("first(k) == blocks(k)"):
        t.have("first(k + 1) == blocks(k + 1)")
t.conclude("first(m) == blocks(m)", by=induction("m"), name="blocks")
t.have("blocks(m) == columns")
t.conclude("first(m) == columns", name="columns")
