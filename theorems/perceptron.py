"""The perceptron makes at most (R/gamma)^2 mistakes on examples that are separable with a margin.

Only the rounds with a mistake change anything, so k counts those.
"""

from pacproof import Theorem, induction

t = Theorem(
    "The perceptron's mistake bound",
    source="Novikoff, On convergence proofs for perceptrons (1962)",
)
t.let(M="int", R="real", gamma="real", u="vector")
t.let("x(k)", "vector")
t.let("y(k)", "real")
t.let("w(k)", "vector")
t.given("M >= 0", "gamma > 0", "norm(u) == 1")
t.given("forall(norm(x(k)) <= R and abs(y(k)) == 1 and y(k)*dot(u, x(k)) >= gamma, (k, 1, M))")
t.given("w(1) == 0", "forall(w(k + 1) == w(k) + y(k)*x(k), (k, 1, M))")
t.given("forall(y(k)*dot(w(k), x(k)) <= 0, (k, 1, M))")

t.note("A mistake moves the weights along u, and does not make them much longer.")
with t.fix("k", "1 <= k <= M"):
    t.have("dot(u, w(k + 1)) >= dot(u, w(k)) + gamma")
    t.calc(
        "norm(w(k + 1))^2",
        "== norm(w(k))^2 + 2*y(k)*dot(w(k), x(k)) + norm(x(k))^2",
        "<= norm(w(k))^2 + R^2",
    )
t.have("dot(u, w(M + 1)) >= M*gamma", by=induction("M"))
t.have("norm(w(M + 1))^2 <= M*R^2", by=induction("M"))
t.calc("(M*gamma)^2", "<= dot(u, w(M + 1))^2", "<= norm(w(M + 1))^2", "<= M*R^2")
t.conclude("M <= (R/gamma)^2")
