"""Learning to accuracy 2*eta + Delta under nasty noise takes Omega(VCdim/Delta) examples.

Of d shattered queries the first is heavy, the last has weight 2*eta, and the other d - 2 are
light. A small sample misses most of the light ones, and the adversary hides the last label.

It assumes only what "shattered" and "a learner" mean.
"""

from pacproof import Theorem, load, step
from pacproof.adversary import Adversary
from pacproof.lemmas import markov
from pacproof.samples import drawn, light_points, over_samples, shattered

claim_2_7, hidden_label = load("claim_2_7"), load("hidden_label")
KINDS = "2*L + 3"

# The light queries are never flipped, so the model takes them together.
adversary = Adversary(
    {"first": "1 - 2*eta - 8*Delta", "light": "(d - 2)*w", "last": "2*eta"}, flips={"last": "1/2"}
)

t = Theorem("Theorem 2.6", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(d="int", eta="real", Delta="real", delta="real", n="int")
t.define(eps="2*eta + Delta", w="8*Delta/(d - 2)", n0="(d - 2)/(32*Delta)")
t.given("d >= 3", "0 < Delta < eps <= 1/8", "0 < delta < 1/12", "n >= 0")
t.define(rate=adversary.rate, TV=adversary.distance({"last"}, set()))
t.unspecified(
    "risk(n, d, eta, Delta)",
    about="the probability that the best learner of a class of VC dimension d errs by eps or more, "
    "against its worst target, distribution and adversary",
)

t.have(adversary.valid, name="distribution")
t.have("rate == eta", name="rate")
t.have("TV == 0", name="last_label_hidden")

t.note("The L light queries are numbered from 1, and the last one is 0. Its true label is y.")
t.unspecified("targets(d)", "labeling(d, c, j)", "neighbour(d, c, j)", kind="int")
t.unspecified("answer(n, d, eta, Delta, s, j)", kind="int", about="the learner's label for query j")
t.unspecified("shown(d, eta, Delta, c, x)", about="the probability of the example x under target c")
t.unspecified("likelihood(d, eta, Delta, c, k, s)", about="that of the sample s")
t.define(L="d - 2", T="targets(d)")
t.define("label(c: int, j: int)", "labeling(d, c, j)")
t.define("other(c: int, j: int)", "neighbour(d, c, j)")
t.define("law(c: int, x: int)", "shown(d, eta, Delta, c, x)")
t.define("chance(c: int, k: int, s: int)", "likelihood(d, eta, Delta, c, k, s)")
t.define("says(s: int, j: int)", "answer(n, d, eta, Delta, s, j)")
t.define("light(c: int, s: int)", "w*Sum(abs(says(s, j) - label(c, j)), (j, 1, L))")
t.define("fails(c: int, y, s: int)", "Ind(light(c, s) + 2*eta*abs(says(s, 0) - y) >= eps)")
t.define("failure(c: int, y)", over_samples(KINDS, "c", "fails(c, y, s)"))
t.define("total(c: int)", over_samples(KINDS, "c", "1"))
t.define(all_labelings=shattered(), weighted=light_points("eta"), sampled=drawn(KINDS))

with t.suppose("n <= n0"):
    model = t.argued(
        "all_labelings and weighted",
        why='The meaning of "shattered": the class gives the d queries every labeling. The '
        "examples then have the law of this distribution and adversary.",
        name="shattered",
    )
    learner = t.argued(
        "sampled and forall(total(c) == 1, (c, 1, T))"
        " and forall(forall(0 <= says(s, j) <= 1, s: int), (j, 0, L))"
        " and forall(failure(c, 0) <= risk and failure(c, 1) <= risk, (c, 1, T))",
        why='The meaning of "a learner": any function from a sample of n independent examples to '
        "labels for the queries.",
        name="learner",
    )
    t.have(
        "risk >= 1/7",
        by=hidden_label(
            "n", "L", "T", "w", "eta", "eps", "risk", "law", "chance", "says", "label", "other"
        ),
        using=[model, learner],
        name="random_target",
    )

    t.note(
        "The paper gets 1/12 from three events, and its numbers are right. BAD1: at most half of "
        "the light queries are seen, so k are not. BAD2: (d - 2)/8 of those are misclassified. "
        'BAD3: so is the last query. Its sentence on success has lost its "< eps", and it cites '
        "Claim 2.7 as 3.7."
    )
    t.let(M="Binomial(n, 8*Delta)")  # draws of light queries: at least as many as are seen
    t.define(k="ceil((d - 2)/2)")
    t.let(H="Binomial(k, 1/2)")  # wrong guesses on k unseen queries
    t.define(bad1="P(M <= (d - 2)/2)", bad2="P(H >= (d - 2)/8)")
    t.have("(d - 2)/8*w + 2*eta == eps", name="error")
    t.have("k >= 1 and k/4 >= (d - 2)/8")
    guesses = t.calc(
        "bad2",
        ">= P(H >= k/4)",
        step(">= (1/2 - 1/4)/(1 - 1/4)", by=claim_2_7("H", N="k", alpha="1/2", beta="1/4")),
        "== 1/3",
    )
    t.calc("Mean(M)", "== (d - 2)*w*n", "<= (d - 2)/4")
    t.calc(
        "P(M >= (d - 2)/2)",
        step("<= Mean(M)/((d - 2)/2)", by=markov("M", "(d - 2)/2")),
        "<= 1/2",
    )
    unseen = t.calc("bad1", ">= 1 - P(M >= (d - 2)/2)", ">= 1/2")
    t.have("bad1*bad2/2 >= 1/12", using=[unseen, guesses], name="product")

t.conclude("n <= n0 implies risk >= 1/12", using="random_target", name="every_learner_fails")
with t.suppose("risk <= delta"):
    t.calc("n", "> n0", ">= d/(96*Delta)")
t.conclude(
    "risk <= delta implies n > d/(96*Delta)", asymptotic="Omega(VCdim/Delta)", name="sample_size"
)
