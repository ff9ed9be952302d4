"""Learning to accuracy 2*eta + Delta under nasty noise takes Omega(VCdim/Delta) examples.

Of d shattered queries the first is heavy, the last has weight 2*eta, and the other d - 2 are
light. A small sample misses half of the light ones, and the adversary hides the last label.
"""

from pacproof import Theorem, load, step
from pacproof.adversary import Adversary
from pacproof.lemmas import markov

claim_2_7 = load("claim_2_7")

# The light queries are never flipped, so the model takes them together.
adversary = Adversary(
    {"first": "1 - 2*eta - 8*Delta", "light": "(d - 2)*w", "last": "2*eta"}, flips={"last": "1/2"}
)

t = Theorem("Theorem 2.6", source="Zhao 2025, Contrastive Learning with Nasty Noise")
t.let(d="int", eta="real", Delta="real", delta="real", n="int")
t.define(eps="2*eta + Delta", w="8*Delta/(d - 2)", n0="(d - 2)/(32*Delta)")
t.given("d >= 3", "0 < Delta < eps <= 1/8", "0 < delta < 1/12", "n >= 0")
t.define(rate=adversary.rate, TV=adversary.distance({"last"}, set()))

t.unspecified("risk(n, d, eta, Delta)")

t.note(
    "risk is the probability of an error of at least eps: for the best learner of any class of VC "
    "dimension d, against its worst target, distribution and adversary."
)
t.have(adversary.valid, name="distribution")
allowed = t.have("rate == eta", name="rate")
hidden = t.have("TV == 0", name="last_label_hidden")

t.note(
    "BAD1: at most half of the light queries are seen, so k are not, with k rounded up for odd d. "
    "BAD2: (d - 2)/8 of those are misclassified. BAD3: so is the last query. The paper's sentence "
    'on success has lost its "< eps".'
)
costly = t.have("(d - 2)/8*w + 2*eta == eps", name="error")

with t.suppose("n <= n0"):
    t.let(M="Binomial(n, 8*Delta)")  # draws of light queries: at least as many as are seen
    t.define(k="ceil((d - 2)/2)")
    t.let(H="Binomial(k, 1/2)")  # wrong guesses on k unseen queries
    t.define(bad1="P(M <= (d - 2)/2)", bad2="P(H >= (d - 2)/8)")
    product = t.argued(
        "rate == eta and TV == 0 and (d - 2)/8*w + 2*eta >= eps implies risk >= bad1*bad2*(1/2)",
        why="Under a uniformly random target, the labels of the unseen queries and of the last "
        "are fair coins, independent of each other and of the sample. Some target is no easier.",
        name="three_events",
    )
    t.have("risk >= bad1*bad2/2", using=[product, allowed, hidden, costly], name="product")

    t.note(
        "The paper takes a strict bound from Claim 2.7, which it cites as 3.7. The weak one is "
        "enough, because delta is strictly below 1/12."
    )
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
    t.calc(
        "risk",
        step(">= bad1*bad2/2", using="product"),
        step(">= (1/2)*(1/3)*(1/2)", using=[unseen, guesses]),
        "== 1/12",
    )

t.conclude("n <= n0 implies risk >= 1/12", name="every_learner_fails")
with t.suppose("risk <= delta"):
    t.calc("n", "> n0", ">= d/(96*Delta)")
t.conclude(
    "risk <= delta implies n > d/(96*Delta)", asymptotic="Omega(VCdim/Delta)", name="sample_size"
)
