"""An arm is seldom pulled once its index has fallen below a level that a rival's stays above.

The arm is pulled N(s) times up to round s, and its rival M(s) times. In round s their indices are
I(s) and J(s). That of the arm is U after u pulls, and that of the rival is V(k) after k pulls.
"""

from pacproof import Theorem, load

t = Theorem("The pulls of one arm")
t.let(T="int", u="int", level="real", p="real", U="random")
t.let("pulled(s: int)", "event")
for count in ("N(s: int)", "M(s: int)"):
    t.let(count, "random int")
for index in ("I(s: int)", "J(s: int)", "V(k: int)"):
    t.let(index, "random")
t.given("T >= 1", "u >= 1", "N(0) == 0", "forall(N(s) == N(s - 1) + Ind(pulled(s)), (s, 1, T))")
t.given("forall(M(s) <= s, (s, 0, T))", "forall(N(s - 1) == u implies I(s) == U, (s, 1, T))")
t.given("forall(forall(M(s - 1) == k implies J(s) == V(k), (k, 1, T)), (s, 1, T))")
t.given("forall(pulled(s) and N(s - 1) >= 1 implies M(s - 1) >= 1 and I(s) >= J(s), (s, 1, T))")
t.given("P(U >= level) <= p", "forall(P(V(k) <= level) <= p, (k, 1, T))")
t.define(low="exists(V(k) <= level, (k, 1, T))")
t.define(bad="U >= level or low")
with t.fix("s", "1 <= s <= T"):
    t.define(more="pulled(s) and N(s - 1) == u")
    t.have("more implies 1 <= M(s - 1) <= T and U >= J(s)")
    t.have("1 <= M(s - 1) <= T implies exists(M(s - 1) == k, (k, 1, T))")
    t.have("exists(M(s - 1) == k, (k, 1, T)) and J(s) <= level implies low")
    capped = t.have("more implies bad")
mean = t.have(
    "integrable(N(T)) and Mean(N(T)) <= u + T*P(bad)",
    by=load("capped_count")(N="N", counted="pulled", bad="bad", u="u", T="T"),
    using=capped,
)
t.calc("P(low)", "<= Sum(P(V(k) <= level), (k, 1, T))", "<= T*p")
rare = t.calc("P(bad)", "<= P(U >= level) + P(low)", "<= (T + 1)*p")
t.conclude("Mean(N(T)) <= u + T*(T + 1)*p", using=[mean, rare])
