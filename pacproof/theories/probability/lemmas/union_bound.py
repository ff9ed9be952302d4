"""One of two events is no likelier than their probabilities added up."""

from pacproof import Theorem

t = Theorem("The union bound")
t.let(A="event", B="event")
t.conclude("P(A or B) <= P(A) + P(B)")
