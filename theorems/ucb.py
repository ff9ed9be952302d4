"""Pulling the arm with the largest upper confidence bound has logarithmic regret.

There are K arms. The first B have the largest mean reward, and any other arm a falls short by
Delta(a) > 0. The j-th pull of arm a pays X(a, j). In round s the learner pulls A(s), and N(a, s)
counts its pulls of a so far. It knows the horizon T. It pulls no arm twice before it has pulled
them all, and from then on one whose index I(a, s) is largest. It breaks ties in any way.
The regret is the sum of the gaps of the arms that it pulls, on average.
"""

from pacproof import Theorem, induction, load

sample_mean, pulls_of_one_arm = load("sample_mean"), load("ucb_pulls")

t = Theorem(
    "The regret of UCB",
    source="Auer, Cesa-Bianchi and Fischer, Finite-time analysis of the multiarmed bandit problem "
    "(2002), here for a known horizon",
)
t.let(K="int", B="int", T="int")
t.let("mu(a: int)", "real")
t.let("X(a: int, j: int)", "random")
t.let("A(s: int)", "random int")
t.let("N(a: int, s: int)", "random int")
t.let("I(a: int, s: int)", "random")
t.define("Delta(a: int)", "mu(1) - mu(a)")
t.define("average(a: int, k: int)", "Sum(X(a, j), (j, 1, k))/k")
t.define("bonus(k: int)", "sqrt(log(T)/k)")
t.define("U(a: int, k: int)", "average(a, k) + bonus(k)")
t.given("T >= 2", "1 <= B <= K")
t.given("forall(Delta(a) == 0, (a, 1, B))", "forall(Delta(a) > 0, (a, B + 1, K))")
t.given("forall(forall(0 <= X(a, j) <= 1, (j, 1, T)), (a, 1, K))")
t.given("forall(forall(Mean(X(a, j)) == mu(a), (j, 1, T)), (a, 1, K))")
t.given("forall(independent(X(a, j), (j, 1, T)), (a, 1, K))")
t.given("forall(N(a, 0) == 0, (a, 1, K))")
t.given("forall(forall(N(a, s) == N(a, s - 1) + Ind(A(s) == a), (s, 1, T)), (a, 1, K))")
t.given(
    "forall(forall(forall(N(a, s - 1) == k implies I(a, s) == U(a, k), "
    "(k, 1, T)), (s, 1, T)), (a, 1, K))"
)
t.given(
    "forall(forall(forall(A(s) == a and N(a, s - 1) >= 1 implies "
    "N(b, s - 1) >= 1 and I(a, s) >= I(b, s), (b, 1, K)), (a, 1, K)), (s, 1, T))"
)

t.note("An average is seldom further from its mean than the bonus.")
t.define("high(a: int, k: int)", "average(a, k) >= mu(a) + bonus(k)")
t.define("low(a: int, k: int)", "average(a, k) <= mu(a) - bonus(k)")
with t.fix("a", "1 <= a <= K"), t.fix("k", "1 <= k <= T"):
    t.have("exp(-2*k*bonus(k)^2) == 1/T^2")
    t.have(
        "P(high(a, k)) <= 1/T^2 and P(low(a, k)) <= 1/T^2",
        by=sample_mean(X="j -> X(a, j)", n="k", mu="mu(a)", eps="bonus(k)"),
    )
with t.fix("k", "1 <= k <= T"):
    optimism = t.calc("P(U(1, k) <= mu(1))", "<= P(low(1, k))", "<= 1/T^2")

t.note("Once its bonus is below half its gap, an arm is seldom pulled again.")
with t.fix("a", "1 <= a <= K"), t.fix("s", "0 <= s <= T"):
    counts = t.have("0 <= N(a, s) <= s", by=induction("s"))
with t.fix("a", "B + 1 <= a <= K"):
    with t.fix("u", "1 <= u <= T", "u*Delta(a)^2 >= 4*log(T)"):
        t.have("2*bonus(u) <= Delta(a)")
        rare = t.calc("P(U(a, u) >= mu(1))", "<= P(high(a, u))", "<= 1/T^2")
        pulls = t.have(
            "Mean(N(a, T)) <= u + T*(T + 1)/T^2",
            by=pulls_of_one_arm(
                pulled="s -> A(s) == a",
                N="s -> N(a, s)",
                M="s -> N(1, s)",
                I="s -> I(a, s)",
                J="s -> I(1, s)",
                U="U(a, u)",
                V="k -> U(1, k)",
                level="mu(1)",
                p="1/T^2",
                u="u",
            ),
            using=[counts, optimism, rare],
        )
    t.define(enough="4*log(T)/Delta(a)^2")
    with t.case("ceil(enough) <= T"):
        t.have("1 <= ceil(enough) and ceil(enough)*Delta(a)^2 >= 4*log(T)")
        t.have("Mean(N(a, T)) <= ceil(enough) + T*(T + 1)/T^2", using=[counts, pulls])
        t.have("Mean(N(a, T)) <= enough + 3", using=counts)
    with t.otherwise():
        t.have("Mean(N(a, T)) <= T", using=counts)
        t.have("Mean(N(a, T)) <= enough + 3", using=counts)
    each = t.have("Delta(a)*Mean(N(a, T)) <= 4*log(T)/Delta(a) + 3*Delta(a)", using=counts)

t.define(regret="Sum(Delta(a)*Mean(N(a, T)), (a, B + 1, K))")
t.conclude("regret <= Sum(4*log(T)/Delta(a) + 3*Delta(a), (a, B + 1, K))", using=[counts, each])
