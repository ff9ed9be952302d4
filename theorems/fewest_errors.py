"""A hypothesis with the fewest errors on a corrupted sample has few on the clean one.

Each of these is 1 or 0 for example i: whether the adversary changed it, whether the target errs on
it as it is shown, and whether the learner's hypothesis errs on it as shown and as it was drawn.
That hypothesis has the true error err.
"""

from pacproof import Theorem

t = Theorem("The errors of the best fit")
t.let(err="random", n="int", budget="real", alpha="real", eps="real")
for name in ("changed", "noisy", "shown", "clean"):
    t.let(f"{name}(i: int)", "random")
t.define(M="Sum(changed(i), (i, 1, n))", wrong="Sum(clean(i), (i, 1, n))")
t.define(fit="Sum(shown(i), (i, 1, n))", target="Sum(noisy(i), (i, 1, n))")
t.given("n >= 1", "2*budget/n + alpha < eps", "fit <= target")
t.given("forall(noisy(i) <= changed(i) and abs(clean(i) - shown(i)) <= changed(i), (i, 1, n))")

t.note("The target errs only on changed examples. Any other error is one that the learner saw.")
with t.fix("i", "1 <= i <= n"):
    t.have("noisy(i) <= changed(i) and abs(clean(i) - shown(i)) <= changed(i)")
    each = t.have("clean(i) + noisy(i) <= 2*changed(i) + shown(i)")
t.have("wrong + target <= 2*M + fit", using=each)
t.have("wrong <= 2*M")
t.have("err >= eps implies M >= budget or abs(err - wrong/n) > alpha")
t.conclude("P(err >= eps) <= P(M >= budget) + P(abs(err - wrong/n) > alpha)")
